from django.urls import path

from canonniers_site.notifications import views

app_name = "notifications"

urlpatterns = [
    path("", views.notices, name="notices"),
    path("settings/", views.preferences, name="preferences"),
]
