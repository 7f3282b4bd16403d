from django.urls import path

from leagues.imports import views

urlpatterns = [
    path("competitions/import/", views.choose_file, name="import"),
    path("competitions/<slug:slug>/import/", views.choose_file, name="import_into"),
    path("imports/<int:pk>/", views.upload, name="upload"),
]
