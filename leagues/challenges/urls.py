from django.urls import path

from canonniers_site.core.urls import for_codes_too, public
from leagues.challenges import views

urlpatterns = [
    *public(path("competitions/<slug:slug>/ladder/", views.history, name="ladder_history")),
    *for_codes_too(
        path("competitions/<slug:slug>/teams/<int:pk>/challenge/", views.climb, name="challenge")
    ),
    path("clubs/<slug:slug>/challenge/", views.challenge_club, name="challenge_club"),
]
