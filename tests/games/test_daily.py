from datetime import timedelta

import pytest

from games.models import DailyDeal, Game
from games.services import breaks, daily
from games.services.visitors import Visitor
from tests.support.jobs import work_through
from tests.support.pages import browser_of
from tests.support.tables import play_to_the_end

SHOWING_CARDS = "", "stream/", "report/", "replay/", "review/", "record.json"


def start(user):
    return daily.start(Visitor(user), Visitor(user).new_seat())


def finished(user, clock):
    play_to_the_end(game := start(user), clock)
    return game


def statuses(client, game):
    url = game.get_absolute_url()
    asked = [client.get(url + each) for each in SHOWING_CARDS]
    asked += [client.post(url + each) for each in ("replay/advice/", "review/again/?move=0")]
    asked.append(client.post(f"{url}move/", headers={"HX-Request": "true"}))
    return {each.status_code == 403 or each.get("Location") == "/play/daily/" for each in asked}


def test_the_same_moves_give_everyone_the_same_match_and_a_shared_place(
    clock, captain, rival, mate
):
    one, other = finished(captain, clock), finished(rival, clock)
    assert one.record() == other.record()
    breaks.resign(start(mate), Visitor(mate))
    places = [(each.rank, each.user) for each in daily.board(daily.today())]
    assert places == [(1, captain), (1, rival), (3, mate)]
    assert start(captain) == one
    page = browser_of(captain).get("/play/daily/").text
    assert f"I finished {one.blanc_goals}–{one.vert_goals}." in page


def test_it_stays_closed_to_those_who_have_not_finished_until_the_day_is_over(
    clock, captain, rival, mate
):
    game, _under_way = finished(captain, clock), start(rival)
    browser_of(captain).post(f"{game.get_absolute_url()}review/again/?move=0")
    breaks.resign(again := Game.objects.get(kind="retry"), Visitor(captain))
    for user in (None, rival, mate):
        assert statuses(browser_of(user), game) == statuses(browser_of(user), again) == {True}
    assert game.key not in browser_of(rival).get("/play/daily/").text
    finished(rival, clock)
    assert statuses(browser_of(rival), game) == {False}
    clock.run(days=1)
    assert statuses(browser_of(), game) == {False}
    assert daily.todays_deal().deck != game.deck


def test_there_are_no_hints(clock, captain):
    url = start(captain).get_absolute_url()
    assert 'id="hint"' not in browser_of(captain).get(url).text
    assert browser_of(captain).post(f"{url}hint/").status_code == 403


def test_a_guest_plays_but_gets_no_counted_try_by_signing_in(clock, captain):
    client = browser_of()
    url = client.post("/play/daily/start/")["Location"]
    assert client.get(url).status_code == 200
    client.post("/accounts/login/", {"login": "captain", "password": "a long password"})
    assert client.post("/play/daily/start/")["Location"] == url
    client.post(f"{url}resign/")
    assert (Game.objects.get().status, daily.board(daily.today())) == ("over", [])
    assert client.get(f"{url}record.json").status_code == 403  # resigning earns no deck


@pytest.mark.parametrize(("days", "streak"), [("xxx", 3), ("xx-", 2), ("x-x", 1), ("x--", 0)])
def test_a_streak_is_the_days_running(clock, captain, days, streak):
    for day in days:
        clock.run(days=1)
        if day == "x":
            finished(captain, clock)
        else:
            breaks.resign(start(captain), Visitor(captain))
    assert daily.streak(captain) == streak


def test_a_try_finished_after_its_day_does_not_count(clock, captain):
    game = start(captain)
    clock.run(hours=13)
    play_to_the_end(game, clock)
    assert (daily.board(daily.today() - timedelta(days=1)), daily.streak(captain)) == ([], 0)


def test_the_expert_plays_the_deal_for_a_score_to_beat(clock, client):
    assert client.get("/play/daily/").context["expert_score"] is None
    work_through("daily_expert")
    ours, theirs = DailyDeal.objects.get().expert_score
    assert f'id="expert-score">{ours}–{theirs}<' in client.get("/play/daily/").text
