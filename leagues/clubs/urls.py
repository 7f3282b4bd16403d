from django.urls import include, path

from canonniers_site.core.urls import not_for_codes, public
from leagues.clubs.views import applications, clubs, members, ratings

in_a_club = [
    *public(
        path("", clubs.club, name="club"),
        path("crest.png", clubs.crest, name="crest"),
        *not_for_codes(path("join/<slug:token>/", members.join, name="join_club")),
    ),
    path("edit/", clubs.edit, name="edit_club"),
    path("home/", clubs.set_home, name="club_home"),
    path("crest/", clubs.change_crest, name="change_crest"),
    path("delete/", clubs.retire, name="retire_club"),
    path("restore/", clubs.restore, name="restore_club"),
    path("requests/new/", applications.apply, name="apply"),
    path("requests/<int:pk>/", applications.answer, name="answer_application"),
    path("invitation/", clubs.renew_invitation, name="renew_invitation"),
    path("members/new/", members.add, name="add_member"),
    path("members/<int:pk>/remove/", members.remove, name="remove_member"),
    path("members/<int:pk>/captain/", members.set_captain, name="set_captain"),
]

urlpatterns = [
    *public(
        path("ratings/", ratings.leaderboard, name="leaderboard"),
        path("players/<str:username>/", ratings.player, name="player"),
        path("clubs/", clubs.directory, name="clubs"),
    ),
    path("clubs/new/", clubs.register, name="register_club"),
    path("clubs/<slug:slug>/", include(in_a_club)),
]
