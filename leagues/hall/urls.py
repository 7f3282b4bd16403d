from django.urls import include, path

from canonniers_site.core.urls import for_codes_too, public
from leagues.hall.views import organiser, player, screen

of_an_entry = for_codes_too(
    path("here/", player.say_here, name="say_here"),
    path("sit-out/", player.sit_out, name="sit_out"),
    path("leave/", player.leave, name="leave_competition"),
    path("partner/", player.answer_partner, name="answer_partner"),
)

in_a_competition = [
    *public(
        path("me/", player.take_part, name="take_part"),
        path("me/stream/", player.stream, name="player_stream"),
        path("screen/", screen.big_screen, name="big_screen"),
        path("qr.svg", screen.qr_code, name="competition_qr_code"),
        path("poster/", screen.poster, name="poster"),
        path("pairings/", screen.pairings, name="print_pairings"),
        path("slips/", screen.slips, name="print_slips"),
    ),
    path("hall/", organiser.hall, name="hall"),
    path("hall/pair/", organiser.start_or_pair, name="start_or_pair"),
    path("hall/clock/", organiser.start_the_clock, name="start_the_clock"),
    path("hall/everyone/", organiser.check_everyone_in, name="check_everyone_in"),
    path("hall/score/<int:pk>/", organiser.enter_score, name="enter_score"),
    path("end/", organiser.set_ended, name="set_ended"),
    path("teams/<int:pk>/", include(of_an_entry)),
]

urlpatterns = [path("competitions/<slug:slug>/", include(in_a_competition))]
