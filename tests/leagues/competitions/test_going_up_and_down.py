"""Who is promoted, relegated and qualified follows from the results, and never from an id."""

from datetime import date
from itertools import combinations, pairwise

import pytest

from leagues.clubs.services import rosters
from leagues.competitions.services import competitions, entries, seasons, tie_decisions, withdrawals
from leagues.models import Competition
from leagues.stages import progress
from tests.support.leagues import drawn, ranking, rows, score, team, to_play
from tests.support.pages import browser_of, confirm, open_form, preview

pytestmark = pytest.mark.usefixtures("clock")


def play_out(competition, margin=lambda loser: 1, *, only_tables=False):
    """The first in the alphabet wins every match."""
    pending = (competition.fixtures.in_tables() if only_tables else competition.fixtures).pending()
    while fixture := pending.for_display().first():
        winner, loser = sorted([fixture.home.club.name, fixture.away.club.name])
        score(competition, f"{winner} {margin(loser)}-0 {loser}", fixture=fixture)


def next_season(competition):
    pyramid = Competition.objects.get(pk=competition.pk).divisions()
    return ["".join(sorted(map(str, teams))) for teams in seasons.next_teams(pyramid)]


def last_in_each_group(competition):
    groups = competition.entries.values_list("group", "club__name")
    return [max(name for group, name in groups if group == each) for each in (0, 1)]


@pytest.mark.parametrize("worst", [0, 1])
def test_the_worse_of_two_last_placed_teams_goes_down(organiser, worst):
    upper = drawn(organiser, *"ABCDEF", format="groups", groups=2, qualifiers=1, relegated=1)
    lower = drawn(organiser, "X", "Y", name="D2", promoted=1, division_above=upper)
    down = last_in_each_group(upper)[worst]
    play_out(upper, lambda loser: 9 if loser == down else 1)
    play_out(lower)
    assert [name for name, row in rows(upper).items() if row.zone == "relegation"] == [down]
    assert next_season(upper)[1] == f"{down}Y"


def test_a_true_tie_between_groups_is_put_to_the_organiser(organiser):
    upper = drawn(organiser, *"ABCDEF", format="groups", groups=2, qualifiers=1, relegated=1)
    play_out(upper)
    upper.refresh_from_db()
    level = [team(upper, name).pk for name in last_in_each_group(upper)]
    assert (upper.status, [*map(sorted, progress.open_ties(upper))]) == ("running", [sorted(level)])
    tie_decisions.decide(upper, organiser, level[::-1], by_lots=False)
    play_out(upper)
    assert ranking(upper)[last_in_each_group(upper)[0]] == 6


def test_the_play_offs_are_played_and_their_winner_goes_up(organiser):
    upper = drawn(organiser, *"WXYZ", name="D1", relegated=2)
    lower = drawn(organiser, *"ABCD", promoted=1, play_off_places=2, division_above=upper)
    play_out(upper)
    play_out(lower, only_tables=True)
    assert to_play(lower) == ["BC"]
    score(lower, "C 1-0 B")
    assert ranking(lower) == {"A": 1, "C": 2, "B": 3, "D": 4}
    assert next_season(upper) == ["ACWX", "BDYZ"]


def test_a_tie_for_relegation_leaves_the_play_offs_alone(organiser):
    league = drawn(organiser, *"ABCD", play_off_places=2, relegated=1)
    play_out(league)
    score(league, "C 0-0 D")
    league.refresh_from_db()
    assert (league.status, len(progress.open_ties(league))) == ("running", 1)
    tie_decisions.decide(league, organiser, [team(league, name).pk for name in "DC"], by_lots=False)
    assert ranking(league) == {"A": 1, "B": 2, "D": 3, "C": 4}


def test_semi_finals_that_are_added_come_before_the_final(organiser):
    league = drawn(organiser, *"ABCD", play_off_places=2)
    play_out(league, only_tables=True)
    league.play_off_places = 4
    competitions.update(league, organiser, ["play_off_places"])
    semis, final = league.rounds.exclude(teams_left=None)
    assert (semis.teams_left, semis.number, final.teams_left, final.number) == (4, 4, 2, 5)
    assert {each.starts_at for each in league.fixtures.pending()} == {semis.starts_at}
    assert semis.starts_at < final.starts_at


def test_the_place_of_a_leader_that_leaves_during_the_play_offs_passes_down(organiser):
    upper = drawn(organiser, *"WXYZ", name="D1", relegated=2)
    lower = drawn(organiser, *"ABCD", promoted=1, play_off_places=2, division_above=upper)
    play_out(upper)
    play_out(lower, only_tables=True)
    withdrawals.withdraw(team(lower, "A"), organiser, "keep")
    score(lower, "C 1-0 B")
    assert next_season(upper) == ["BCWX", "DYZ"]


def test_zones_that_would_overlap_are_refused(organiser):
    url = f"{drawn(organiser, *'ABCD').get_absolute_url()}settings/zones/"
    page = browser_of(organiser).post(url, {"promoted": 1, "play_off_places": 2, "relegated": 2})
    assert "take 5 places, and there are only 4 teams" in page.text


class TestALeagueThatEndedWithoutItsPlayOffs:
    @pytest.fixture
    def league(self, organiser):
        league = drawn(organiser, *"ABCD", promoted=1)
        play_out(league)
        Competition.objects.update(play_off_places=2)
        return league

    def test_it_stays_finished_when_renamed(self, league, organiser):
        league.name = "Other"
        competitions.update(league, organiser, ["name"])
        assert ranking(league)["A"] == 1

    def test_next_season_offers_them_and_draws_nothing_unasked(self, league, organiser):
        client, url = browser_of(organiser), league.get_absolute_url()
        assert f"{url}reopen/" in client.get(f"{url}seasons/next/").text
        assert (ranking(league)["A"], to_play(league)) == (1, [])
        confirm(client, f"{url}reopen/")
        assert to_play(league) == ["BC"]


def test_a_replaced_club_leaves_the_divisions_their_sizes(organiser):
    upper = drawn(organiser, *"ABCDEF", name="D1", relegated=1)
    lower = drawn(organiser, *"UVWXYZ", name="D2", promoted=1, division_above=upper)
    withdrawals.withdraw(team(upper, "C"), organiser, "void")
    entries.type_in(upper, organiser, [("G", "")])
    play_out(upper)
    play_out(lower)
    assert next_season(upper) == ["ABDEFU", "GVWXYZ"]


def test_the_two_qualifiers_of_a_group_are_in_opposite_halves(organiser):
    cup = drawn(organiser, *"ABCDEFGHIJKL", format="groups", groups=4, qualifiers=2)
    play_out(cup, lambda loser: ord(loser) - 64, only_tables=True)
    groups = [cup.entries.get(pk=slot).group for slot in cup.stages.last().slots]
    assert sorted(groups[:4]) == sorted(groups[4:]) == [0, 1, 2, 3]


@pytest.mark.parametrize("teams", [8, 11, 16])
def test_no_swiss_team_is_at_home_or_away_three_times_running(organiser, teams):
    swiss = drawn(organiser, *"ABCDEFGHIJKLMNOP"[:teams], format="swiss", swiss_rounds=5)
    play_out(swiss)
    for entry in swiss.entries.all():
        theirs = swiss.fixtures.of_team(entry).order_by("round__number")
        venues = "".join("H" if each.home == entry else "A" for each in theirs)
        assert "HHH" not in venues
        assert "AAA" not in venues


def test_swiss_rounds_keep_their_previewed_times_when_scores_come_early(organiser):
    swiss = drawn(organiser, *"ABCDEFGH", format="swiss", venue="in_person")
    previewed = [each.starts_at for each in swiss.rounds.all()]
    play_out(swiss)
    assert [each.fixtures.first().starts_at for each in swiss.rounds.all()] == previewed
    assert all(one < following for one, following in pairwise(previewed))


class TestNextSeason:
    @pytest.fixture
    def upper(self, organiser):
        upper = drawn(organiser, *"ABC", name="D1", relegated=1)
        lower = drawn(organiser, *"XY", name="D2", promoted=1, division_above=upper, listed=False)
        play_out(upper)
        play_out(lower)
        return Competition.objects.get(pk=upper.pk)

    def test_a_late_deduction_says_that_it_exists_and_mends_it(self, upper, organiser):
        Competition.objects.update(listed=False)
        upper.refresh_from_db()
        rosters.replace(team(upper, "B"), [team(upper, "B").club.members.create(name="Odile")])
        successor = seasons.start_next(upper, organiser, date(2028, 3, 1))
        client, url = browser_of(organiser), f"{upper.get_absolute_url()}adjustments/new/"
        deduction = {"entry": team(upper, "B").pk, "points": -9, "reason": "Why", "mend": "on"}
        page = preview(client, url, deduction).text
        assert "Next season already exists" in page
        assert "Next season, B is in D1 2028, but now belongs in D2 2028." in page
        confirm(client, url, deduction)
        assert sorted(map(str, successor.entries.all())) == ["A", "C", "X"]
        assert list(map(str, team(successor.division_below, "B").roster.all())) == ["Odile"]

    def test_it_is_not_started_from_divisions_that_have_changed_since(self, upper, organiser):
        client = browser_of(organiser)
        form = open_form(client, f"{upper.get_absolute_url()}seasons/next/")
        score(upper, "C 9-0 B")
        assert "The results have changed" in client.post(form.action, form.fields).text
        assert Competition.objects.count() == 2

    def test_the_helper_of_one_division_is_shown_neither_it_nor_the_others(
        self, upper, organiser, mate
    ):
        competitions.add_co_organiser(upper, organiser, mate)
        for tab in ("organise/", "seasons/", "settings/zones/"):
            page = browser_of(mate).get(upper.get_absolute_url() + tab).text
            assert "seasons/next/" not in page
            assert "D2" not in page


def test_a_withdrawn_leader_ranks_below_the_winner(organiser):
    league = drawn(organiser, *"ABC")
    score(league, *(f"A 9-0 {other}" for other in "BC"))
    withdrawals.withdraw(team(league, "A"), organiser, "keep")
    score(league, *(f"{one} 1-0 {other}" for one, other in combinations("BC", 2)))
    assert {name: row.rank for name, row in rows(league).items()} == ranking(league)
    assert ranking(league) == {"B": 1, "C": 2, "A": 3}
