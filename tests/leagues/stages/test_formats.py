from datetime import date, timedelta
from itertools import combinations

import pytest
from django.core.exceptions import ValidationError

from games.models import Game
from leagues.competitions.services import (
    competitions,
    consequences,
    entries,
    seasons,
    tie_decisions,
    withdrawals,
)
from leagues.desk.services import agenda
from leagues.fixtures.services import scoresheets
from leagues.models import Adjustment, Entry, Side
from leagues.stages import progress
from leagues.stages.formats import Format
from leagues.stages.table_rows import Scope
from leagues.standings import charts, standings
from tests.support.leagues import (
    club_of,
    drawn,
    fixture_between,
    fresh,
    points,
    ranking,
    rows,
    score,
    team,
    to_play,
)
from tests.support.pages import confirm

CIRCLE = ("A 1-0 B", "B 3-0 C", "C 2-1 A", "A 4-0 D", "B 1-0 D", "C 1-0 D")


@pytest.fixture
def make(clock, organiser):
    def make(teams, **options):
        return drawn(organiser, *teams, seeded=True, **{"venue": "in_person"} | options)

    return make


def by_the_alphabet(competition):
    """Play what is pending; the first letter wins."""
    score(competition, *(f"{one} 1-0 {other}" for one, other in to_play(competition)))


class TestGroups:
    def test_the_best_third_goes_through_and_nobody_meets_a_group_rival(self, make):
        groups = make("ABCDEFGHI", format="groups", groups=3, best_of_the_rest=2)
        by_the_alphabet(groups)
        assert len(progress.open_ties(groups)[0]) == 3  # the thirds have the same record
        score(groups, "A 9-0 G")
        groups.refresh_from_db()
        assert len(to_play(groups)) == 4
        assert [
            row.zone for row in Format(groups).first.next_placed(standings.of(groups)).rows
        ] == ["play_offs"] * 2 + [""]
        assert "G" not in "".join(to_play(groups))
        assert all(each.home.group != each.away.group for each in groups.fixtures.pending())

    def test_the_final_changes_nothing_in_the_groups_table(self, make):
        play_offs = make("ABC", format="groups", groups=1)
        score(play_offs, "A 1-1 B", "A 1-0 C", "B 1-0 C")
        before = points(play_offs)
        score(play_offs, "B 5-0 A")
        assert (points(play_offs), rows(play_offs)["B"].rank) == (before, 1)
        assert ranking(play_offs) == {"B": 1, "A": 2, "C": 3}

    def test_a_tie_for_the_last_place_waits_for_a_recorded_decision(self, make, organiser, client):
        play_offs = make("ABC", format="groups", groups=1)
        score(play_offs, "A 1-0 B", "A 1-0 C", "B 0-0 C")
        assert to_play(play_offs) == []
        assert [item.text for item in agenda.decisions(play_offs)] == [
            "Break a tie that decides a place"
        ]
        order = [team(play_offs, name).pk for name in "CB"]
        tie_decisions.decide(play_offs, organiser, order, by_lots=False)
        assert to_play(play_offs) == ["AC"]
        assert "The organiser&#x27;s decision" in client.get(play_offs.get_absolute_url()).text

    def test_lots_are_drawn_and_logged_where_the_rulebook_says_so(self, make):
        play_offs = make("ABC", format="groups", groups=1, tiebreaks=["lots"])
        score(play_offs, "A 1-0 B", "A 1-0 C", "B 0-0 C")
        assert to_play(play_offs) in (["AB"], ["AC"])
        assert play_offs.log.filter(code="lots_drawn").count() == 1

    def test_a_tie_for_relegation_below_the_play_offs_waits_too(self, make):
        play_offs = make("ABCD", format="groups", groups=1, relegated=1)
        score(play_offs, "A 1-0 B", "A 1-0 C", "A 1-0 D", "B 1-0 C", "B 1-0 D", "C 0-0 D")
        assert progress.open_ties(play_offs) == [[team(play_offs, name).pk for name in "CD"]]

    def test_too_few_teams_are_refused_with_the_number_needed(self, make):
        with pytest.raises(ValidationError, match="at least 4 teams"):
            make("ABC", format="groups")


class TestSwiss:
    def test_seven_clubs_over_five_rounds(self, make):
        event = make("ABCDEFG", format="swiss", swiss_rounds=5)
        for _ in range(5):
            by_the_alphabet(event)
        assert len({each.bye for each in event.rounds.all()}) == 5
        assert len({frozenset((f.home_id, f.away_id)) for f in event.fixtures.all()}) == 15
        assert (rows(event)["G"].tally.points, rows(event)["G"].tally.played) == (3, 5)
        assert (event.tiebreaks[0], ranking(event)["A"]) == ("buchholz", 1)

    def test_on_one_day_the_next_round_follows_the_last_table(self, make, clock):
        event = make("ABCD", format="swiss", days_between=0, venue="online")
        clock.run_until(event.first_kick_off + timedelta(minutes=2))
        assert len(ranking(event)) == 4


class TestSeveralTables:
    def test_each_has_its_own_shuffle_and_their_goals_add_up(self, make, clock):
        fixture = make("AB", tables=3, venue="online").fixtures.get()
        clock.run_until(fixture.starts_at)
        result = fresh(fixture).result
        assert len({tuple(game.deck) for game in Game.objects.all()}) == 3
        scores = [table.score for table in fixture.tables.in_play()]
        assert [result.home_goals, result.away_goals] == list(map(sum, zip(*scores, strict=True)))

    @pytest.mark.parametrize(("decided_by", "verdict"), [("goals", "home"), ("tables", "away")])
    def test_are_decided_by_goals_or_by_tables(self, make, organiser, decided_by, verdict):
        fixture = make("AB", tables=3, decided_by=decided_by).fixtures.get()
        goals = [(Side.HOME, 1)] * 3 + [(Side.AWAY, 2), (Side.AWAY, 3)]
        for seen, (side, table) in enumerate(goals):
            scoresheets.note_goal(fixture, organiser, side, None, seen, table)
        scoresheets.submit(fixture, organiser)
        assert fresh(fixture).result.verdict == verdict


class TestWithdrawals:
    @pytest.fixture
    def league(self, make):
        league = make("ABCD")
        score(league, "A 2-0 D", "B 1-1 C", "D 1-0 B", "A 0-0 C")
        return league

    @pytest.mark.parametrize(
        ("fate", "table"),
        [
            ("keep", {"C": 5, "A": 4, "D": 3, "B": 1}),
            ("void", {"C": 2, "A": 1, "B": 1, "D": 0}),
            ("forfeit", {"C": 5, "A": 4, "B": 4, "D": 0}),
        ],
    )
    def test_its_results_are_kept_voided_or_forfeited(self, league, organiser, fate, table):
        before = points(league)

        def withdraw():
            withdrawals.withdraw(team(league, "D"), organiser, fate)

        foreseen = {
            new.team.name: new.tally.points
            for _, new in consequences.what_if(league, league.organiser, withdraw).shown.rows
        }
        assert points(league) == before
        withdraw()
        assert dict(points(league)) == table
        assert foreseen.items() <= table.items()
        assert to_play(league) == ["AB"]

    def test_two_late_clubs_meet_each_other(self, make, organiser):
        league = make("ABCD")
        for name in "AB":
            withdrawals.withdraw(team(league, name), organiser, "keep")
        entries.type_in(league, organiser, [("X", ""), ("Y", "")])
        assert to_play(league) == ["CD", "CX", "CY", "DX", "DY", "XY"]

    def test_a_level_team_that_withdrew_neither_wins_nor_blocks_a_decision(self, make, organiser):
        league = make("ABC", promoted=1)
        score(league, "A 1-0 B", "B 1-0 C", "C 1-0 A")
        withdrawals.withdraw(team(league, "C"), organiser, "keep")
        order = [team(league, name).pk for name in "BA"]
        tie_decisions.decide(league, organiser, order, by_lots=False)
        assert ranking(league) == {"B": 1, "A": 2, "C": 3}
        assert organiser.notices.filter(code="decision_needed").exists()

    def test_a_late_club_takes_over_the_matches_that_were_not_played(self, league, organiser):
        withdrawals.withdraw(team(league, "D"), organiser, "keep")
        entries.type_in(league, organiser, [("E", "")])
        assert (to_play(league), dict(points(league))["C"]) == (["AB", "CE"], 2)
        with pytest.raises(ValidationError, match="no place left"):
            entries.type_in(league, organiser, [("F", "")])

    def test_a_late_club_fills_the_bye_with_its_captains_consent(
        self, make, clock, organiser, captain
    ):
        league = make("ABC", venue="online")
        clock.run_until(league.first_kick_off + timedelta(days=1))
        entry = entries.invite(league, club_of(captain, "D"), organiser)
        entries.accept(entry, captain)
        assert [each.fixtures.count() for each in league.rounds.all()] == [2, 2, 2]
        statuses = [each.status for each in league.fixtures.of_team(entry)]
        assert statuses == ["postponed", "scheduled", "scheduled"]


class TestViewsOfATable:
    def test_a_tie_says_what_broke_it_with_its_mini_table(self, make, client, organiser):
        league = make("ABCD")
        score(league, *CIRCLE)
        assert list(rows(league)) == list("ABCD")
        client.force_login(organiser)
        confirm(
            client, f"/competitions/{league.slug}/settings/tiebreaks/", {"preset": "head-to-head"}
        )
        assert list(rows(league)) == list("BACD")
        page = client.get(league.get_absolute_url()).text
        assert all(
            each in page for each in ("Goal difference between them", "only the matches between")
        )

    def test_the_organiser_orders_the_criteria(self, make, client, organiser):
        league = make("AB")
        client.force_login(organiser)
        url = f"/competitions/{league.slug}/settings/tiebreaks/"
        assert "must come just after" in client.post(url, {"tiebreaks_0": "h2h_again"}).text
        client.post(
            url, {"tiebreaks_0": "wins", "tiebreaks_2": "away_goals", "tiebreaks_3": "wins"}
        )
        league.refresh_from_db()
        assert league.tiebreaks == ["wins", "away_goals"]

    def test_home_away_and_earlier_tables(self, make):
        league = make("ABCD")
        score(league, *CIRCLE)

        def played(scope):
            return sum(row.tally.played for row in standings.of(league, scope).rows)

        league.refresh_from_db()
        assert [
            played(each) for each in (Scope(away=False), Scope(home=False), Scope(up_to_round=1))
        ] == [6, 6, 4]
        (picture,) = charts.of(league)
        assert sum(len(cell) for _, cells in picture.cross for cell in cells if cell) == 6
        assert [line.y for line in picture.positions.lines] == [20, 40, 60, 80]

    def test_the_chart_stripes_a_line_whose_colour_is_taken(self, make):
        league = make("ABCD")
        for name, colour in zip("ABCD", ["#ff0000", "#0000ff", "#ff0000", "#00ff00"], strict=True):
            Entry.objects.filter(name=name).update(main_colour=colour)
        by_the_alphabet(league)
        league.refresh_from_db()
        (picture,) = charts.of(league)
        assert [line.team.name for line in picture.positions.lines if line.striped] == ["C"]

    def test_as_it_stands_counts_the_matches_in_progress(self, make, organiser):
        league = make("ABC")
        score(league, "A 1-0 B")
        fixture = fixture_between(league, "A", "C")
        side = Side.HOME if fixture.home.club.name == "C" else Side.AWAY
        for seen in range(3):
            scoresheets.note_goal(fixture, organiser, side, None, seen)
        league.refresh_from_db()
        live = [(row.team.name, row.climb) for row in standings.as_it_stands(league).rows]
        assert live == [("C", 1), ("A", -1), ("B", 0)]

    def test_a_deduction_shows_in_the_clubs_history(self, make, organiser, client):
        league = make("AB")
        score(league, "A 1-0 B")
        competitions.adjust_points(
            Adjustment(entry=team(league, "A"), points=-4, reason="Late", is_reason_public=True),
            organiser,
        )
        assert ranking(league) == {"B": 1, "A": 2}
        assert "−4 Pts · Late" in client.get("/clubs/a/").text


class TestNextSeason:
    def test_promotes_relegates_and_asks_captains_again(self, make, organiser, captain, client):
        first = make(
            [club_of(captain, "A"), "B", "C"], name="D1 2026-27", relegated=1, win_points=2
        )
        second = make("DEF", name="D2", promoted=1, division_above=first)
        by_the_alphabet(first)
        assert [row.zone for row in rows(first).values()] == ["", "", "relegation"]
        with pytest.raises(ValidationError, match="D2 is not finished"):
            seasons.start_next(first, organiser, date(2028, 3, 1))
        by_the_alphabet(second)

        top = seasons.start_next(type(first).objects.get(pk=first.pk), organiser, date(2028, 3, 1))

        teams = [{e.club.name: e.status for e in each.entries.all()} for each in top.divisions()]
        assert teams[0] == {"A": "invited", "B": "confirmed", "D": "confirmed"}
        assert set(teams[1]) == {"C", "E", "F"}
        assert (top.name, top.win_points, top.division_below.name) == ("D1 2027-28", 2, "D2 2028")
        history = f"/competitions/{top.slug}/seasons/"
        assert "D1 2026-27" in client.get(history).text
        assert "Draw the fixtures" not in client.get(history).text
        client.force_login(organiser)
        assert client.get(history).text.count("Draw the fixtures") == 2
        assert "Next season: D1 2027-28" in client.get(f"/competitions/{first.slug}/organise/").text

    def test_the_seasons_page_offers_it_while_it_can_be_started(self, make, organiser, client):
        league = make("AB", name="D1")
        client.force_login(organiser)

        def is_offered():
            return "Next season" in client.get("/competitions/d1/seasons/").text

        assert not is_offered()
        by_the_alphabet(league)
        assert is_offered()
        league.refresh_from_db()
        seasons.start_next(league, organiser, date(2028, 3, 1))
        assert not is_offered()

    def test_nobody_is_promoted_into_a_cup(self, make, organiser, client):
        first, _cup = make("AB", name="D1"), make("AB", name="Cup", format="cup")
        make("CD", name="D2")
        client.force_login(organiser)
        form = client.get("/competitions/d2/settings/zones/").context["form"]
        assert list(form.fields["division_above"].queryset) == [first]

    def test_a_tie_on_the_relegation_line_holds_the_season_open(self, make):
        league = make("ABC", relegated=1)
        score(league, *(f"{one} 0-0 {other}" for one, other in combinations("ABC", 2)))
        league.refresh_from_db()
        assert (league.status, len(progress.open_ties(league)[0])) == ("running", 3)

    def test_level_teams_get_no_mark_until_each_is_given_its_real_place(
        self, make, organiser, client
    ):
        league = make("ABC", promoted=1, relegated=1)
        score(league, "A 1-0 B", "A 1-0 C", "B 0-0 C")
        assert [row.zone for row in rows(league).values()] == ["promotion", "", ""]
        client.force_login(organiser)
        url = agenda.decisions(league)[0].url
        assert '<option value="2">3 – Relegation' in client.get(url).text
        confirm(
            client, url, {f"place_{team(league, 'B').pk}": 2, f"place_{team(league, 'C').pk}": 1}
        )
        assert (ranking(league)["B"], rows(league)["B"].zone) == (3, "relegation")

    def test_divisions_that_would_change_size_are_pointed_out(self, make, organiser, client):
        first = make("AB", name="D1")
        make("CD", name="D2", promoted=1, division_above=first)
        client.force_login(organiser)
        assert (
            "down from D1: 0. Going up from D2: 1" in client.get("/competitions/d2/organise/").text
        )

    @pytest.mark.parametrize(
        ("name", "expected"), [("D1 2026-27", date(2028, 3, 22)), ("D1", date(2027, 4, 28))]
    )
    def test_keeps_its_weekday(self, make, name, expected):
        assert seasons.suggested_start(make("ABCD", name=name)) == expected


@pytest.mark.parametrize("first", ["lots", "decision"])
def test_a_tie_is_broken_even_if_rulings_are_listed_before_goals(clock, organiser, first):
    league = drawn(organiser, *"ABC", tiebreaks=[first, "goal_difference"], relegated=1)
    score(league, "A 3-0 B", "B 2-0 C", "C 1-0 A")  # all on 3 points, and B and C on -1 too
    league.refresh_from_db()
    for tie in progress.open_ties(league):
        tie_decisions.decide(league, organiser, tie, by_lots=False)
    assert sorted(ranking(league).values()) == [1, 2, 3]


def test_lots_cover_both_those_who_left_and_those_who_stayed(clock, organiser):
    league = drawn(organiser, *"ABCD", venue="in_person", tiebreaks=["lots"])
    score(league, "A 1-0 B", "A 1-0 C", "A 1-0 D", "B 1-0 C", "B 1-0 D", "C 1-0 D")
    Entry.objects.filter(name__in="CD").update(status="withdrawn", withdrew_early=True)
    league.fixtures.update(status="void", result=None)
    withdrawals.withdraw(team(league, "B"), organiser, "void")
    assert sorted(ranking(league).values()) == [1, 2, 3, 4]
    assert league.rulings.count() == 1
