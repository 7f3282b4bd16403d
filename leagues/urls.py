from django.urls import URLPattern, URLResolver, include, path

from leagues.views import clubs, competitions, entries, fixtures, members, organising, scheduling

app_name = "leagues"

in_a_club = [
    path("", clubs.club, name="club"),
    path("edit/", clubs.edit, name="edit_club"),
    path("invitation/", clubs.renew_invitation, name="renew_invitation"),
    path("join/<slug:token>/", members.join, name="join_club"),
    path("members/new/", members.add, name="add_member"),
    path("members/<int:pk>/remove/", members.remove, name="remove_member"),
    path("members/<int:pk>/captain/", members.set_captain, name="set_captain"),
]

in_a_fixture = [
    path("", fixtures.fixture, name="fixture"),
    path("stream/", fixtures.stream, name="fixture_stream"),
    path("check-in/", fixtures.check_in, name="check_in"),
    path("move/", scheduling.move, name="move_fixture"),
    path("start/", scheduling.start_now, name="start_fixture"),
]

in_a_competition: list[URLPattern | URLResolver] = [
    path("", competitions.overview, name="competition"),
    path("stream/", competitions.stream, name="competition_stream"),
    path("fixtures/", competitions.fixtures, name="fixtures"),
    path("fixtures/<int:pk>/", include(in_a_fixture)),
    path("rounds/<int:number>/start/", scheduling.start_round, name="start_round"),
    path("scorers/", competitions.scorers, name="scorers"),
    path("teams/", competitions.teams, name="teams"),
    path("teams/enter/", entries.enter, name="enter"),
    path("teams/find/", entries.find_clubs, name="find_clubs"),
    path("teams/invite/", entries.invite, name="invite"),
    path("teams/type-in/", entries.type_in, name="type_in"),
    path("teams/computer/", entries.add_computer_clubs, name="add_computer_clubs"),
    path("teams/<int:pk>/accept/", entries.accept, name="accept_entry"),
    path("teams/<int:pk>/remove/", entries.remove, name="remove_entry"),
    path("teams/<int:pk>/roster/", entries.roster, name="roster"),
    path("organise/", organising.desk, name="desk"),
    path("settings/cards/", organising.cards, name="cards"),
    path("settings/<slug:group>/", organising.settings, name="settings"),
    path("draw/", organising.make_draw, name="draw"),
    path("draw/take-back/", organising.take_back_draw, name="take_back_draw"),
    path("delete/", organising.delete, name="delete_competition"),
    path("adjustments/new/", organising.adjust, name="adjust"),
    path("adjustments/<int:pk>/cancel/", organising.cancel_adjustment, name="cancel_adjustment"),
]

urlpatterns = [
    path("clubs/", clubs.directory, name="clubs"),
    path("clubs/new/", clubs.register, name="register_club"),
    path("clubs/<slug:slug>/", include(in_a_club)),
    path("competitions/", competitions.index, name="competitions"),
    path("competitions/new/", organising.create, name="create_competition"),
    path("competitions/<slug:slug>/", include(in_a_competition)),
]
