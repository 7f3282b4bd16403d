import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from canonniers_site.notifications.models import Notice
from games.models import Game
from games.services import clocks
from leagues.competitions.services import consequences, corrections, withdrawals
from leagues.desk.services import agenda
from leagues.fixtures.services import scheduling, timekeeper
from leagues.models import Club, Fixture, Result, Side
from tests.support.leagues import (
    competition_of,
    drawn,
    fixture_between,
    forfeit,
    ranking,
    score,
    team,
    to_play,
)
from tests.support.races import at_once


@pytest.fixture
def cup(clock, organiser):
    """Seeds in the order given, so that with "ACDB" the semi-finals are A v B and C v D."""

    def make(teams="ACDB", **options):
        return drawn(
            organiser, *teams, seeded=True, **{"format": "cup", "venue": "in_person"} | options
        )

    return make


def test_a_seed_that_withdraws_hands_over_its_semi_final(cup, organiser):
    five = cup("12345")
    assert [each.round.teams_left for each in five.fixtures.all()].count(8) == 1
    assert to_play(five) == ["23", "45"]
    withdrawals.withdraw(team(five, "3"), organiser, "keep")
    score(five, "4 1-0 5", "1 1-0 4")
    assert to_play(five) == ["12"]
    score(five, "2 1-0 1")
    assert ranking(five) == {"2": 1, "1": 2, "3": 3, "4": 3, "5": 5}


def test_when_both_miss_a_semi_final_the_other_winner_takes_the_cup(cup):
    four = cup()
    forfeit(fixture_between(four, "A", "B"), *Side)
    score(four, "C 1-0 D")
    assert ranking(four) == {"C": 1, "A": 2, "B": 2, "D": 2}


def test_when_both_miss_the_final_the_organiser_decides(cup):
    four = cup()
    score(four, "A 1-0 B", "C 1-0 D")
    forfeit(fixture_between(four, "A", "C"), *Side)
    four.refresh_from_db()
    assert (four.status, len(agenda.decisions(four))) == ("running", 1)
    score(four, "C 3-0 A")
    assert ranking(four) == {"C": 1, "A": 2, "B": 3, "D": 3}


def test_a_cancelled_final_has_no_winner(cup, organiser):
    final = cup("AB")
    corrections.cancel(final.fixtures.get(), organiser, "Neither came")
    assert ranking(final) == {"A": 2, "B": 2}


def test_a_team_that_withdrew_wins_nothing_by_walkover(cup, organiser):
    four = cup()
    score(four, "A 1-0 B")
    withdrawals.withdraw(team(four, "A"), organiser, "keep")
    forfeit(fixture_between(four, "C", "D"), *Side)
    assert 1 not in ranking(four).values()


def test_on_one_day_a_tie_between_two_byes_waits_for_the_opening(cup):
    five = cup("12345", days_between=0, first_date="2027-03-01")
    assert {each.starts_at for each in five.fixtures.all()} == {five.first_kick_off}


def test_online_a_match_that_ends_level_is_followed_by_its_decider_at_once(cup, clock):
    final = cup("AB", venue="online")
    leg = final.fixtures.get()
    clock.skip_to(leg.starts_at)
    timekeeper.look_after(leg.pk)
    clocks.advance(Game.objects.get().pk, 0)
    Game.objects.update(blanc_goals=2, vert_goals=2)
    timekeeper.look_after(leg.pk)
    assert final.fixtures.get(is_decider=True).starts_at == leg.starts_at


def test_third_place_is_played_for(cup):
    four = cup(third_place=True)
    score(four, "A 1-0 B", "C 1-0 D", "A 1-0 C")
    assert to_play(four) == ["BD"]
    score(four, "D 1-0 B")
    assert ranking(four) == {"A": 1, "C": 2, "D": 3, "B": 4}


def test_two_legs_add_up_and_a_level_tie_goes_to_a_decider(cup):
    four = cup(tie_legs=2)
    assert [each.home.club.name for each in four.fixtures.filter(tie=2)] == ["B", "A"]
    score(four, "A 3-0 B", "B 2-0 A", "C 2-0 D", "D 2-0 C")
    assert four.fixtures.pending().get().is_decider
    with pytest.raises(ValidationError, match="needs a winner"):
        score(four, "C 0-0 D")
    score(four, "D 1-0 C")
    assert to_play(four) == ["AD"]


def test_online_a_level_tie_is_a_fresh_deal_that_the_first_goal_wins(cup, clock):
    final = cup("AB", venue="online")
    score(final, "A 2-2 B")
    clock.run(hours=12)
    assert to_play(final) == ["AB"]  # levelled by a correction, so nobody is at the table
    clock.run(days=1)
    decider = final.fixtures.order_by("leg").last()
    assert decider.tables.get().game.stoppage == "golden_goal"
    assert decider.result.home_goals + decider.result.away_goals == 1
    assert sorted(ranking(final).values()) == [1, 2]


class TestCorrections:
    @pytest.fixture
    def four(self, cup):
        four = cup()
        score(four, "A 2-1 B", "C 1-0 D")
        return four

    def test_before_the_final_starts_it_changes_hands(self, four):
        preview, *_ = consequences.what_if(four, four.organiser, lambda: score(four, "A 1-2 B"))
        assert (preview.matches_lost, preview.matches_made) == (["Final, A – C"], ["Final, C – B"])
        assert to_play(four) == ["AC"]
        score(four, "A 1-2 B")
        assert to_play(four) == ["BC"]

    def test_afterwards_it_is_refused_unless_the_final_is_reset(self, four):
        score(four, "A 1-0 C")
        with pytest.raises(ValidationError, match="already begun"):
            score(four, "A 1-2 B")
        assert ranking(four)["A"] == 1
        score(four, "A 3-1 B")
        score(four, "A 1-2 B", reset=True)
        assert to_play(four) == ["BC"]
        assert [line.code for line in four.log.all()[:3]] == ["reset", *["result_corrected"] * 2]

    def test_resetting_a_final_in_progress_closes_its_table(self, four, clock, organiser, settings):
        settings.BOT_PACE_MS = 1000
        scheduling.start_now(fixture_between(four, "A", "C"), organiser)
        clock.run(seconds=10)
        score(four, "A 1-2 B", reset=True)
        assert Game.objects.get().status == "closed"

    def test_a_cancelled_tie_sends_neither_team_through(self, four, organiser):
        corrections.cancel(fixture_between(four, "A", "B"), organiser, "Both cheated")
        assert ranking(four)["C"] == 1


@pytest.mark.django_db(transaction=True)
def test_semi_finals_ending_at_once_make_one_final_and_tell_everyone_once(organiser, captain):
    options = {"format": "cup", "first_date": "2099-01-01"}
    four = drawn(organiser, "A", "B", "C", "D", **options)
    for entry in four.entries.all():
        entry.club.members.create(user=captain, is_captain=True)
    semis = list(four.fixtures.all())
    for semi in semis:
        scheduling.start_now(semi, organiser)
        timekeeper.look_after(semi.pk)
    for game in Game.objects.all():
        clocks.advance(game.pk, game.version)
    Game.objects.update(blanc_goals=1, vert_goals=0)

    deliveries = [lambda semi=semi: timekeeper.look_after(semi.pk) for semi in semis * 2]
    assert at_once(*deliveries) == [None] * 4

    assert (Result.objects.count(), Fixture.objects.filter(tie=1).count()) == (2, 1)
    assert [Notice.objects.filter(code=code).count() for code in ("result", "fixture_set")] == [
        2,
        1,
    ]


def test_an_organisers_clubs_are_ticked_into_a_cup_whose_preview_names_the_byes(
    clock, organiser, client
):
    league = drawn(organiser, "A", "B", name="League")
    url = competition_of(organiser, format="cup").get_absolute_url()
    client.force_login(organiser)
    own = [entry.club_id for entry in league.entries.all()]
    client.post(reverse("leagues:type_in", args=[url.split("/")[2]]), {"own": own, "clubs": "C"})
    page = client.get(f"{url}draw/")
    (_round, (fixture,), (bye,)), _final = page.context["preview"]
    assert {str(fixture.home), str(fixture.away), str(bye)} == {"A", "B", "C"}
    assert Club.objects.count() == 3


def test_a_co_organiser_neither_sees_nor_takes_the_clubs_of_other_competitions(
    clock, organiser, mate, client
):
    drawn(organiser, "Secret", "B", name="League", listed=False)
    cup = competition_of(organiser, format="cup")
    cup.co_organisers.add(mate)
    client.force_login(mate)
    url = reverse("leagues:type_in", args=[cup.slug])
    assert "Secret" not in client.get(url).text
    assert "Only its organiser" in client.post(url, {"clubs": "Secret"}).text
    client.post(url, {"clubs": "New"})
    assert [str(entry) for entry in cup.entries.all()] == ["New"]


def test_a_decider_at_a_real_table_follows_its_match_and_is_offered_for_entry(
    clock, organiser, client
):
    cup = drawn(organiser, "A", "B", format="cup", venue="in_person")
    score(cup, "A 1-1 B")
    match, decider = cup.fixtures.all()
    assert (decider.is_decider, decider.starts_at) == (True, match.starts_at)
    client.force_login(organiser)
    page = client.get(reverse("leagues:fixtures", args=[cup.slug])).text
    assert (f"{decider.pk}/result/" in page, "Enter the results" in page) == (True, False)
