"""A competition's tables, computed from its results and cached by its version."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.core.cache import cache
from django.db.models import Count, F, QuerySet

from leagues.models import Adjustment, Competition, Entry, Member, Result
from leagues.rules import standings as rules
from leagues.rules.outcomes import Outcome, Verdict
from leagues.rules.tally import Tally
from leagues.rules.tiebreaks import Criterion

T = TypeVar("T")

FORM_LENGTH = 5


class TeamLabel(NamedTuple):
    """Enough to show a team, without a query."""

    id: int
    name: str
    slug: str
    main_colour: str
    second_colour: str
    crest: str
    withdrawn: bool
    withdrew_early: bool

    @classmethod
    def of(cls, entry: Entry) -> "TeamLabel":
        club = entry.club
        looks = club.main_colour, club.second_colour, club.crest.name or ""
        gone = entry.status == Entry.Status.WITHDRAWN, entry.withdrew_early
        return cls(entry.pk, str(entry), club.slug, *looks, *gone)


@dataclass
class Row:
    rank: int
    team: TeamLabel
    tally: Tally
    adjustment: int
    zone: str = ""
    climb: int = 0
    """Places gained if the matches in progress ended now."""

    @property
    def form(self) -> list[str]:
        return self.tally.letters[-FORM_LENGTH:]


class Note(NamedTuple):
    team: TeamLabel
    points: int
    reason: str


@dataclass(frozen=True)
class Table:
    group: str
    """A letter, or nothing where there is one table."""
    rows: list[Row]
    ties: list[rules.Tie]
    notes: list[Note]


@dataclass(frozen=True)
class Standings:
    tables: list[Table]
    teams: dict[int, TeamLabel]

    @property
    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table.rows]


class Scope(NamedTuple):
    """Which results count."""

    home: bool = True
    away: bool = True
    up_to_round: int | None = None


EVERYTHING = Scope()


def cached(competition: Competition, name: str, make: Callable[[], T]) -> T:
    # The time of creation tells this competition from one that had its id before a restore.
    key = f"{name}:{competition.pk}:{competition.created_at.timestamp()}:{competition.version}"
    value: T | None = cache.get(key)
    if value is None:
        value = make()
        cache.set(key, value, 24 * 3600)
    return value


def of(competition: Competition, scope: Scope = EVERYTHING) -> Standings:
    name = "standings:{}:{}:{}".format(*scope)
    return cached(competition, name, lambda: compute(competition, scope))


def compute(
    competition: Competition, scope: Scope = EVERYTHING, provisional: Sequence[Outcome] = ()
) -> Standings:
    entries = list(competition.entries.admitted().select_related("club"))
    teams = {entry.pk: TeamLabel.of(entry) for entry in entries}
    outcomes = [*outcomes_of(competition, scope.up_to_round), *provisional]
    whole = scope.home and scope.away
    adjustments = list(Adjustment.objects.filter(entry__competition=competition)) if whole else []
    rulebook = rulebook_of(competition, adjustments)
    groups = sorted({entry.group for entry in entries})
    tables = []
    for group in groups:
        members = [entry.pk for entry in entries if entry.group == group]
        ranked = rules.standings(members, outcomes, rulebook, home=scope.home, away=scope.away)
        rows = [
            Row(place.rank, teams[place.team], place.tally, rulebook.adjustments.get(place.team, 0))
            for place in ranked.places
        ]
        if whole:
            _mark_zones(competition, rows)
        notes = [
            Note(teams[a.entry_id], a.points, a.public_reason)
            for a in adjustments
            if a.entry_id in members
        ]
        letter = chr(ord("A") + group) if len(groups) > 1 else ""
        tables.append(Table(letter, rows, ranked.ties, notes))
    return Standings(tables, teams)


def rulebook_of(
    competition: Competition, adjustments: Sequence[Adjustment] | None = None
) -> rules.Rulebook:
    if adjustments is None:
        adjustments = list(Adjustment.objects.filter(entry__competition=competition))
    points: Counter[int] = Counter()
    for each in adjustments:
        points[each.entry_id] += each.points
    rulings = list(competition.rulings.all())
    # A recorded decision or drawing of lots is the last resort, whether it is listed or not.
    criteria = dict.fromkeys(
        [*map(Criterion, competition.tiebreaks), Criterion.DECISION, Criterion.LOTS]
    )
    orders = {
        Criterion.LOTS: [each.order for each in rulings if each.by_lots],
        Criterion.DECISION: [each.order for each in rulings if not each.by_lots],
    }
    return rules.Rulebook(competition.scoring, list(criteria), points, orders)


def outcomes_of(competition: Competition, up_to_round: int | None = None) -> list[Outcome]:
    """The results that count in a table, the oldest first. A knock-out's never do."""
    rounds = competition.rounds.filter(teams_left=None)
    if up_to_round is not None:
        rounds = rounds.filter(number__lte=up_to_round)
    finished = competition.fixtures.filter(result__isnull=False, round__in=rounds)
    finished = finished.order_by(F("starts_at").asc(nulls_last=True), "round__number", "pk")
    columns = ("result__home_goals", "result__away_goals", "result__verdict", "result__kind")
    outcomes = [
        Outcome(home, away, home_goals, away_goals, verdict, kind == Result.Kind.FORFEIT)
        for home, away, home_goals, away_goals, verdict, kind in finished.values_list(
            "home", "away", *columns
        )
    ]
    if competition.format != Competition.Format.SWISS:
        return outcomes
    byes = rounds.exclude(bye=None).values_list("bye", flat=True)
    return [
        Outcome(team, None, competition.forfeit_goals, 0, Verdict.HOME) for team in byes
    ] + outcomes


def zone_cuts(competition: Competition, teams: int) -> tuple[int, int, int]:
    """How many teams are above the lines of promotion, of the play-offs and of relegation."""
    safe = teams - competition.relegated
    if competition.format == Competition.Format.GROUPS:
        return 0, competition.qualifiers, safe if competition.groups == 1 else teams
    return competition.promoted, competition.promoted + competition.play_off_places, safe


def zones_by_place(competition: Competition, rows: list[Row]) -> dict[int, str]:
    """Each team's zone if the rows stay in this order.

    A team that withdrew takes a relegation place, wherever its points put it.
    """
    promoted, play_offs, safe = zone_cuts(competition, len(rows))
    zones = {}
    for index, row in enumerate(sorted(rows, key=lambda row: row.team.withdrew_early)):
        if index < play_offs and not row.team.withdrew_early:
            zones[row.team.id] = "promotion" if index < promoted else "play_offs"
        else:
            zones[row.team.id] = "relegation" if index >= safe else ""
    return zones


def _mark_zones(competition: Competition, rows: list[Row]) -> None:
    """Level teams on both sides of a line get no mark, as only the alphabet orders them."""
    zones = zones_by_place(competition, rows)
    possible: defaultdict[tuple[int, bool], set[str]] = defaultdict(set)
    for row in rows:
        possible[row.rank, row.team.withdrew_early].add(zones[row.team.id])
    for row in rows:
        if len(possible[row.rank, row.team.withdrew_early]) == 1:
            row.zone = zones[row.team.id]


def scorers(competition: Competition) -> QuerySet[Member]:
    """Members with their `goals` in this competition, the best first."""
    scoring = Member.objects.filter(goal_piles__result__stands_for__competition=competition)
    counted = scoring.annotate(goals=Count("goal_piles")).select_related("club")
    return counted.order_by("-goals", "name", "pk")
