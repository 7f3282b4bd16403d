import pytest

from games.bots import review
from games.models import Game, Review
from games.services import breaks, reviews
from games.services.visitors import Visitor
from leagues.clubs.services import careers
from tests.support.jobs import work_through
from tests.support.pages import browser_of
from tests.support.tables import play_to_the_end, table_of


@pytest.fixture(autouse=True)
def _a_quick_search_in_this_process(monkeypatch):
    monkeypatch.setattr(review, "BUDGET", 1)
    monkeypatch.setattr(review, "REDEALS", 20)
    monkeypatch.setattr(reviews.child_process, "compute", lambda function, *rest: function(*rest))


def reviewed(game, user, **query):
    url = f"{game.get_absolute_url()}review/"
    assert "<progress" in browser_of(user).get(url).text
    work_through("review")
    return browser_of(user).get(url, query)


@pytest.mark.parametrize("others", [["beginner"], ["beginner", "club", "club"]])
def test_it_is_worked_out_once_and_opens_on_the_readers_seat(clock, captain, others):
    game = table_of(*others[:1], captain, *others[1:], turn_seconds=0)
    assert browser_of(captain).get(f"{game.get_absolute_url()}review/").status_code == 404
    play_to_the_end(game, clock)
    page = reviewed(game, captain).context["review"]
    assert (page.seat.user, reviews.owed()) == (captain, [])
    assert {each.decision.seat for each in (*page.costliest, page.best)} == {1}
    assert 50 + sum(page.shares) == {None: 50, "vert": 100, "blanc": 0}[game.winner]
    assert len(page.graph.goals) == game.blanc_goals + game.vert_goals
    assert Review.objects.count() == 1


def test_a_match_with_no_move_has_a_review(clock, captain):
    breaks.resign(game := table_of(captain, "club"), Visitor(captain))
    assert "nothing to do better" in reviewed(game, captain).text


def test_what_the_server_played_for_someone_is_not_their_decision(clock, captain):
    game = table_of(captain, "club", turn_seconds=5)
    clock.run(hours=1)
    page = reviewed(game, captain).context["review"]
    assert (page.costliest, page.best, page.shares.own_play) == ([], None, 0)


def test_trying_again_plays_on_from_that_turn_against_robots(clock, captain, rival):
    play_to_the_end(game := table_of(captain, rival), clock)
    move = review.decisions_in(record := game.record())[10]
    browser_of(captain).post(f"{game.get_absolute_url()}review/again/?move={move}")
    again = Game.objects.get(kind="retry")
    assert (again.record().deck, again.record().actions) == (record.deck, record.actions[:move])
    on_turn = again.record().replay().seat
    assert [seat.user for seat in again.seats.all()] == [
        captain if n == on_turn else None for n in (0, 1)
    ]
    play_to_the_end(again, clock)
    assert (again.status, careers.of(captain).matches) == ("over", 1)
    browser_of(captain).post(f"{game.get_absolute_url()}review/again/?move=9999")
    assert Game.objects.count() == 2
