"""A competition's table, computed from its results and cached by its version."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, F, QuerySet

from leagues.models import Adjustment, Competition, Entry, Fixture, Member, Result
from leagues.rules import standings as rules
from leagues.rules.outcomes import Outcome
from leagues.rules.tally import Tally
from leagues.rules.tiebreaks import Criterion

FORM_LENGTH = 5


class TeamLabel(NamedTuple):
    """Enough to show a team, without a query."""

    id: int
    name: str
    slug: str
    main_colour: str
    second_colour: str
    withdrawn: bool

    @classmethod
    def of(cls, entry: Entry) -> "TeamLabel":
        club = entry.club
        withdrawn = entry.status == Entry.Status.WITHDRAWN
        return cls(entry.pk, str(entry), club.slug, club.main_colour, club.second_colour, withdrawn)


@dataclass(frozen=True)
class Row:
    rank: int
    team: TeamLabel
    tally: Tally
    adjustment: int

    @property
    def form(self) -> list[str]:
        return self.tally.letters[-FORM_LENGTH:]


class Note(NamedTuple):
    team: TeamLabel
    points: int
    reason: str


@dataclass(frozen=True)
class LeagueTable:
    rows: list[Row]
    notes: list[Note]


def table_of(competition: Competition) -> LeagueTable:
    key = f"table:{competition.pk}:{competition.created_at.timestamp()}:{competition.version}"
    table: LeagueTable | None = cache.get(key)
    if table is None:
        table = compute(competition)
        cache.set(key, table, 24 * 3600)
    return table


def compute(competition: Competition) -> LeagueTable:
    entries = competition.entries.admitted().select_related("club")
    teams = {entry.pk: TeamLabel.of(entry) for entry in entries}
    notes = [
        Note(teams[each.entry_id], each.points, each.reason)
        for each in Adjustment.objects.filter(entry__in=teams)
    ]
    adjustments: Counter[int] = Counter()
    for note in notes:
        adjustments[note.team.id] += note.points
    rulebook = rules.Rulebook(
        competition.scoring, [Criterion(each) for each in competition.tiebreaks], adjustments
    )
    ranked = rules.standings(list(teams), outcomes_of(competition.fixtures.all()), rulebook)
    rows = [
        Row(place.rank, teams[place.team], place.tally, adjustments[place.team])
        for place in ranked.places
    ]
    return LeagueTable(rows, notes)


def outcomes_of(fixtures: QuerySet[Fixture]) -> list[Outcome]:
    finished = fixtures.filter(result__isnull=False).order_by(
        F("starts_at").asc(nulls_last=True), "round__number", "pk"
    )
    columns = ("result__home_goals", "result__away_goals", "result__verdict", "result__kind")
    return [
        Outcome(home, away, home_goals, away_goals, verdict, kind == Result.Kind.FORFEIT)
        for home, away, home_goals, away_goals, verdict, kind in finished.values_list(
            "home", "away", *columns
        )
    ]


def scorers(competition: Competition) -> QuerySet[Member]:
    """Members with their `goals` in this competition, the best first."""
    scoring = Member.objects.filter(goal_piles__result__stands_for__competition=competition)
    return (
        scoring.annotate(goals=Count("goal_piles"))
        .select_related("club")
        .order_by("-goals", "name")
    )
