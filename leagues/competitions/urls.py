from django.urls import include, path

from canonniers_site.core.urls import public
from leagues.competitions.views import competitions, entries, people, standings

in_a_competition = [
    *public(
        path("", standings.front_page, name="competition"),
        path("bracket/", standings.last_stage, name="bracket"),
        path("statistics/", standings.statistics, name="statistics"),
        path("log/", competitions.log, name="log"),
        path("seasons/", competitions.history, name="history"),
        path("stream/", competitions.stream, name="competition_stream"),
        path("fixtures/", competitions.fixtures, name="fixtures"),
        path("scorers/", competitions.scorers, name="scorers"),
        path("teams/", competitions.teams, name="teams"),
    ),
    path("teams/enter/", entries.enter, name="enter"),
    path("teams/find/", entries.find_clubs, name="find_clubs"),
    path("teams/invite/", entries.invite, name="invite"),
    path("teams/type-in/", entries.type_in, name="type_in"),
    path("players/type-in/", people.type_in, name="type_in_players"),
    path("players/invite/", people.invite, name="invite_player"),
    path("players/of/<slug:club_slug>/", people.enter_members, name="enter_members"),
    path("players/<int:pk>/name/", people.rename, name="rename_player"),
    path("teams/all-of/", entries.enter_all_of, name="enter_all_of"),
    path("teams/computer/", entries.add_robot_clubs, name="add_robot_clubs"),
    path("teams/<int:pk>/accept/", entries.accept, name="accept_entry"),
    path("teams/<int:pk>/remove/", entries.remove, name="remove_entry"),
    path("teams/<int:pk>/roster/", entries.roster, name="roster"),
    path("teams/<int:pk>/share-out/", entries.share_out, name="share_out"),
    path("roster-requests/<int:pk>/", entries.answer_roster_request, name="answer_roster_request"),
    path("teams/<int:pk>/play/", entries.play_for, name="play_for"),
]

urlpatterns = [
    *public(path("competitions/", competitions.index, name="competitions")),
    path("competitions/<slug:slug>/", include(in_a_competition)),
]
