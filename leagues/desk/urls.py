from django.urls import URLPattern, URLResolver, include, path

from leagues.desk.views import (
    codes,
    creating,
    draws,
    history,
    organising,
    rulings,
    scheduling,
    settings,
)

in_a_fixture = [
    path("move/", scheduling.move, name="move_fixture"),
    path("start/", scheduling.start_now, name="start_fixture"),
    path("postpone/", scheduling.postpone, name="postpone"),
    path("more-time/answer/", scheduling.answer_more_time, name="answer_more_time"),
    path("pin/", scheduling.pin, name="pin"),
    path("adjourn/", scheduling.adjourn, name="adjourn"),
    path("result/", rulings.set_result, name="set_result"),
    path("replay/", rulings.order_replay, name="order_replay"),
    path("protests/<int:protest>/ruling/", rulings.rule_on_protest, name="rule_on_protest"),
    path("cancel/", rulings.cancel, name="cancel_fixture"),
]

in_a_competition: list[URLPattern | URLResolver] = [
    path("draw/", draws.make_draw, name="draw"),
    path("draw/the-rest/", draws.draw_the_rest, name="draw_the_rest"),
    path("draw/take-back/", draws.take_back_draw, name="take_back_draw"),
    path("log/<int:pk>/reason/", organising.publish_reason, name="publish_reason"),
    path("address/", organising.renew_address, name="renew_address"),
    path("organise/", organising.desk, name="desk"),
    path("delete/", organising.delete, name="delete_competition"),
    path("adjustments/new/", organising.adjust, name="adjust"),
    path("adjustments/<int:pk>/cancel/", organising.cancel_adjustment, name="cancel_adjustment"),
    path("tie/", rulings.decide_tie, name="decide_tie"),
    path("ties/<int:pk>/take-back/", rulings.reopen_tie, name="reopen_tie"),
    path("teams/<int:pk>/bring-back/", rulings.reinstate, name="reinstate"),
    path("rounds/<int:number>/results/", rulings.round_results, name="round_results"),
    path("teams/<int:pk>/withdraw/", rulings.withdraw, name="withdraw"),
    path("rounds/<int:number>/move/", scheduling.shift_round, name="shift_round"),
    path("rounds/<int:number>/start/", scheduling.start_round, name="start_round"),
    path("seasons/next/", settings.next_season, name="next_season"),
    path("seasons/earlier/", history.link_earlier, name="link_season"),
    path("seasons/unlink/", history.unlink, name="unlink_season"),
    path("seasons/winners/", history.past_winners, name="past_winners"),
    path("hand-over/", settings.hand_over, name="hand_over"),
    path("codes/", codes.of_competition, name="competition_codes"),
    path("reopen/", settings.reopen, name="reopen"),
    path("teams/seeds/", settings.seeds, name="seeds"),
    path("organisers/new/", settings.add_co_organiser, name="add_co_organiser"),
    path("organisers/<int:pk>/remove/", settings.remove_co_organiser, name="remove_co_organiser"),
    path("settings/cards/", settings.cards, name="cards"),
    path("settings/<slug:group>/", settings.settings, name="settings"),
    path("fixtures/<int:pk>/", include(in_a_fixture)),
]

urlpatterns = [
    path("competitions/new/", creating.create, name="create_competition"),
    path("clubs/<slug:slug>/codes/", codes.of_club, name="club_codes"),
    path("competitions/<slug:slug>/", include(in_a_competition)),
]
