from django.urls import path

from canonniers_site.core.urls import for_codes_too, public
from canonniers_site.notifications import views

app_name = "notifications"

urlpatterns = [
    *for_codes_too(path("", views.notices, name="notices")),
    path("settings/", views.preferences, name="preferences"),
    path("push/", views.push, name="push"),
    *public(path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe")),
]
