from collections import Counter
from datetime import date, time, timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from leagues.common.clashes import warnings
from leagues.common.surroundings import day_of
from leagues.competitions.services import draw, entries
from leagues.fixtures.services import negotiation, scheduling
from leagues.models import Club, Fixture, TeamDates
from leagues.planning.services import grid, plans, team_dates
from leagues.planning.services.lines import key_of, lines_of
from tests.support.calendars import (
    FRIDAY,
    MONDAY,
    THURSDAY,
    TUESDAY,
    division_of,
    plan_for,
    planned,
    share_a_room,
)
from tests.support.leagues import club_of, competition_of, fresh, score, team
from tests.support.pages import browser_of, forms_in, open_form

EVENINGS = {"A": FRIDAY, "B": FRIDAY, "C": MONDAY, "D": TUESDAY}
WEEK = timedelta(weeks=1)


@pytest.fixture
def division(clock, organiser):
    return division_of(organiser, EVENINGS)


def everything():
    return list(Fixture.objects.pending().for_display().select_related("competition"))


def times(competition):
    return dict(competition.fixtures.values_list("pk", "starts_at"))


def cannot_play(entry, *days):
    TeamDates.objects.update_or_create(entry=entry, defaults={"cannot": list(map(str, days))})


def test_the_plan_that_was_shown_is_published_on_home_evenings(division):
    plan = plan_for(division)
    assert not Fixture.objects.exists()
    plans.publish(plan, plan.user)
    assert {key_of(f): f.starts_at for f in everything()} == {
        e.key: e.starts_at for e in lines_of(plan)
    }
    for fixture in everything():
        local = timezone.localtime(fixture.starts_at)
        assert (local.weekday(), local.time()) == (EVENINGS[fixture.home.name], time(19))
        assert fixture.starts_at < fixture.deadline


def test_with_nothing_entered_a_plan_is_the_plain_draw(clock, organiser):
    league = competition_of(organiser, legs=2)
    entries.type_in(league, organiser, [(name, "") for name in "ABCDEF"])
    assert not plans.has_wishes(league)
    planned(league)
    assert all(each.starts_at == each.round.starts_at for each in everything())


def test_each_round_can_be_kept_within_its_week(division):
    division.first_date = date(2027, 3, 22)
    division.save()
    planned(division, keeps_weeks=True, days_between_meetings=7)
    assert {day_of(each).isocalendar().week - each.round.number for each in everything()} == {11}


@pytest.mark.parametrize("seed", range(4))
def test_divisions_and_a_cup_that_share_rooms_and_clubs_never_clash(federation, organiser, seed):
    rng, inside = Random(seed), {"federation": federation}
    one = division_of(organiser, {name: rng.randrange(5) for name in "ABCDE"}, **inside)
    two = division_of(organiser, {name: rng.randrange(5) for name in "AFGH"}, "D2", **inside)
    cup = competition_of(organiser, format="cup", venue="in_person", days_between=21, **inside)
    for source in (one, two):
        entries.enter_all_of(source, cup, organiser)
    share_a_room("A", "B", "F")
    federation.closed_periods.create(
        name="Easter", first_day=date(2027, 4, 5), last_day=date(2027, 4, 18)
    )
    away = [date(2027, 3, 24) + timedelta(days=rng.randrange(90)) for _ in range(12)]
    cannot_play(team(one, "C"), *away)
    planned(one, two, cup, last_date=date(2027, 12, 1))
    for tie in list(cup.fixtures.for_display()):
        score(cup, f"{tie.home} 1-0 {tie.away}")
    dated = [each for each in everything() if each.status == "scheduled"]
    assert len(dated) >= 32
    assert warnings(dated) == []
    in_the_room = Counter(day_of(each) for each in dated if each.home.name in "ABF")
    assert max(in_the_room.values()) == 1
    for fixture in dated:
        assert not date(2027, 4, 5) <= day_of(fixture) <= date(2027, 4, 18)
        assert fixture.tie or "C" not in str(fixture) or day_of(fixture) not in away


def test_a_cups_later_round_is_given_a_date_that_is_free(federation, organiser):
    league = division_of(organiser, dict.fromkeys("ABCD", THURSDAY), federation=federation)
    cup = competition_of(
        organiser, format="cup", venue="in_person", days_between=14, federation=federation
    )
    entries.enter_all_of(league, cup, organiser)
    planned(cup)
    planned(league)
    league.fixtures.filter(starts_at__date=date(2027, 4, 8)).update(status="postponed", due_at=None)
    for tie in list(cup.fixtures.for_display()):
        score(cup, f"{tie.home} 1-0 {tie.away}")
    assert day_of(cup.fixtures.pending().get()) == date(2027, 4, 8)
    assert warnings([each for each in everything() if each.status == "scheduled"]) == []


def test_teams_that_share_a_player_never_play_on_one_day(federation, organiser, captain):
    club = club_of(captain, "A")
    both = [
        division_of(organiser, dict.fromkeys(n, FRIDAY), n, federation=federation)
        for n in ("BC", "DE")
    ]
    for each in both:
        entries.enter(each, club, captain)
    Club.objects.update(home_weekday=FRIDAY)
    planned(*both)
    days = [day_of(each) for each in everything() if "A" in str(each)]
    assert len(set(days)) == len(days) == 8


def test_a_match_that_cannot_be_placed_is_explained_and_then_waits_on_the_desk(division, organiser):
    cannot_play(team(division, "A"), *(date(2027, 3, 29) + n * WEEK for n in range(20)))
    plan = plan_for(division)
    ((fixture, why),) = grid.preview_of(plan).left_out
    assert str(fixture) == "C – A"
    assert why.startswith("Every date on which C can host is ruled out: A cannot play (9).")
    assert "It would fit if C could host on " in why
    plans.publish(plan, organiser)
    desk = browser_of(organiser).get(f"{division.get_absolute_url()}organise/")
    assert [str(each.about) for each in desk.context["decisions"]] == ["C – A"]


class TestPlanningAgain:
    def test_with_nothing_changed_nothing_moves(self, division):
        before = times(planned(division))
        assert grid.preview_of(plan_for(division)).moved == 0
        assert times(planned(division)) == before

    def test_only_what_must_moves_and_never_what_is_played_agreed_or_pinned(
        self, division, organiser
    ):
        played, agreed, pinned, *_rest, free = planned(
            division, last_date=date(2027, 9, 1)
        ).fixtures.all()
        score(division, f"{played.home} 1-0 {played.away}", fixture=played)
        negotiation.offer(agreed, organiser, [agreed.starts_at + timedelta(hours=1)])
        negotiation.accept(agreed.messages.get(), organiser, 0)
        scheduling.pin(pinned, organiser, is_pinned=True)
        before = times(division)
        for each in (agreed, pinned, free):
            known = TeamDates.objects.filter(entry=each.away).first()
            cannot_play(each.away, day_of(each), *(known.cannot if known else ()))
        plan = plan_for(division, last_date=date(2027, 9, 1))
        assert {each.pk for each, _words in grid.preview_of(plan).clashing} == {
            agreed.pk,
            pinned.pk,
        }
        plans.publish(plan, organiser)
        assert [pk for pk, at in times(division).items() if at != before[pk]] == [free.pk]
        assert str(division.log.first()) == "The calendar is planned again. Matches moved: 1."

    def test_a_postponed_match_is_offered_three_dates_in_one_tap(self, division, organiser):
        fixture = planned(division, last_date=date(2027, 9, 1)).fixtures.first()
        scheduling.postpone(fixture, organiser)
        browser = browser_of(organiser)
        page = browser.get(fixture.get_absolute_url())
        (form,) = [each for each in forms_in(page) if "third" in each.fields]
        assert browser.post(form.action, form.fields).status_code == 302
        offered = fixture.messages.get().times
        assert len(offered) == 3
        assert fixture.starts_at not in offered
        negotiation.accept(fixture.messages.get(), organiser, 2)
        assert (fresh(fixture).starts_at, warnings(everything())) == (offered[2], [])


@pytest.mark.parametrize(
    "change", ["a team enters", "a team cannot play", "it is drawn", "days pass"]
)
def test_a_plan_that_is_out_of_date_publishes_nothing(clock, division, organiser, change):
    plan = plan_for(division)
    line = lines_of(plan)[0]
    if change == "a team enters":
        entries.type_in(division, organiser, [("E", "")])
    elif change == "a team cannot play":
        cannot_play(division.entries.get(pk=line.away), timezone.localdate(line.starts_at))
    elif change == "it is drawn":
        draw.publish(division, organiser, 1)
    else:
        clock.run_until(line.starts_at)
    before = times(division)
    with pytest.raises(ValidationError):
        plans.publish(plan, organiser)
    assert times(division) == before


def test_a_plan_is_for_whoever_asked_and_still_organises_it_all(division, organiser, stranger):
    plan = plan_for(division)
    with pytest.raises(PermissionDenied):
        plans.start([division], stranger)
    division.organiser = stranger
    division.save()
    for user in (organiser, stranger):
        assert browser_of(user).get(plan.get_absolute_url()).status_code == 403


def test_a_competition_that_cannot_be_drawn_says_why(clock, organiser):
    plan = plan_for(division_of(organiser, {"A": FRIDAY}))
    assert "at least two entries" in browser_of(organiser).get(plan.get_absolute_url()).text


def test_a_teams_marks_are_kept_as_differences_from_its_home_evenings(division, organiser):
    entry, browser = team(division, "A"), browser_of(organiser)
    url = f"{division.get_absolute_url()}teams/{entry.pk}/dates/"
    form = open_form(browser, url)
    hosts = form.fields["hosts"][0].replace("2027-03-26", "2027-03-27").replace("2027-04-02", "")
    assert (
        browser.post(url, form.data(hosts=hosts, cannot="2027-04-02 1999-01-01")).status_code == 302
    )
    dates = TeamDates.objects.get()
    assert (dates.also_hosts, dates.does_not_host, dates.cannot) == (
        ["2027-03-27"],
        ["2027-03-26"],
        ["2027-04-02"],
    )
    Club.objects.update(home_weekday=MONDAY)
    assert sorted(team_dates.marks_of(entry)[0])[:2] == [date(2027, 3, 27), date(2027, 3, 29)]
    assert browser.get(f"{division.get_absolute_url()}plan/").text.count("no answer") == 3


def test_the_organiser_asks_a_captain_for_dates_and_cannot_give_them(division, organiser, captain):
    entry = entries.enter(division, club_of(captain, "E"), captain)
    team_dates.ask_the_captains(division, organiser)
    url = captain.notices.get(code="dates_wanted").url
    assert url.endswith(f"/teams/{entry.pk}/dates/")
    assert [browser_of(each).get(url).status_code for each in (captain, organiser)] == [200, 403]


@pytest.fixture
def spread_out(division):
    """Planned, with one match of the first round after all the others, and its other one played."""
    planned(division)
    late, first = division.fixtures.filter(round__number=1).for_display()
    last = division.fixtures.latest("starts_at").starts_at
    late.move_within_plan(last + WEEK, division.calendar)
    late.save()
    score(division, f"{first.home} 1-0 {first.away}")
    return division


def test_the_pages_open_on_the_round_of_the_next_match(spread_out, client):
    coming = spread_out.fixtures.filter(status="scheduled")
    soonest = coming.earliest("starts_at", "round__number").round
    assert soonest.number > 1
    address = spread_out.get_absolute_url()
    assert client.get(address).context["day"].round == soonest
    assert client.get(f"{address}fixtures/").context["round"] == soonest


def test_a_round_shows_its_deadline_only_if_all_its_matches_have_it(spread_out, client):
    address = f"{spread_out.get_absolute_url()}fixtures/?round=1"
    assert "To be played by" not in client.get(address).text
    spread_out.fixtures.update(extended_to=None)
    assert "To be played by" in client.get(address).text
