from django.urls import include, path

app_name = "leagues"

# `competitions/new/` and `competitions/import/` come before any competition's own address.
urlpatterns = [
    path("", include("leagues.imports.urls")),
    path("", include("leagues.desk.urls")),
    path("", include("leagues.federations.urls")),
    path("", include("leagues.register.urls")),
    path("", include("leagues.planning.urls")),
    path("", include("leagues.hall.urls")),
    path("", include("leagues.challenges.urls")),
    path("", include("leagues.competitions.urls")),
    path("", include("leagues.fixtures.urls")),
    path("", include("leagues.clubs.urls")),
    path("", include("leagues.publishing.urls")),
]
