"""A competition's tables, computed from its results and cached by its version."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import groupby
from threading import RLock
from typing import NamedTuple, TypeVar, cast

from django.core.cache import cache
from django.db.models import F, Max

from leagues.models import Adjustment, Competition, Entry, Result
from leagues.rules import standings as rules
from leagues.rules.outcomes import Outcome, Verdict
from leagues.rules.tally import Tally
from leagues.rules.tiebreaks import Criterion
from leagues.stages import zones

T = TypeVar("T")

FORM_LENGTH = 5

_one_at_a_time = RLock()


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
    was_replaced: bool = False

    @classmethod
    def of(cls, entry: Entry) -> "TeamLabel":
        looks = entry.club_slug, entry.main_colour, entry.second_colour, entry.crest
        gone = entry.status == Entry.Status.WITHDRAWN, entry.withdrew_early
        return cls(entry.pk, str(entry), *looks, *gone)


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


class Bye(NamedTuple):
    team: TeamLabel
    round: int


class Note(NamedTuple):
    team: TeamLabel
    points: int
    reason: str


@dataclass(frozen=True)
class LeagueTable:
    group: str
    """A letter, or nothing where there is one table."""
    rows: list[Row]
    ties: list[rules.Tie]
    notes: list[Note]
    byes: Sequence[Bye] = ()


@dataclass(frozen=True)
class Standings:
    tables: list[LeagueTable]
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
        # Several at once would take the interpreter from the live tables, and much memory.
        with _one_at_a_time if competition.is_large() else nullcontext():
            value = cast(T, cache.get_or_set(key, make, 24 * 3600))
    return value


def of(competition: Competition, scope: Scope = EVERYTHING) -> Standings:
    name = "standings:{}:{}:{}".format(*scope)
    return cached(competition, name, lambda: compute(competition, scope))


def compute(
    competition: Competition, scope: Scope = EVERYTHING, provisional: Sequence[Outcome] = ()
) -> Standings:
    entries = list(competition.entries.admitted())
    teams = {entry.pk: TeamLabel.of(entry) for entry in entries}
    for replaced in filter(None, (entry.replaces_id for entry in entries)):
        teams[replaced] = teams[replaced]._replace(was_replaced=True)
    outcomes = [*outcomes_of(competition, scope.up_to_round), *provisional]
    whole = scope.home and scope.away
    made = Adjustment.objects.filter(entry__competition=competition)
    if scope.up_to_round is not None:
        made = made.filter(from_round__lte=scope.up_to_round)
    adjustments = list(made) if whole else []
    rulebook = rulebook_of(competition, adjustments)
    byes = [Bye(teams[team], number) for team, number in _byes(competition, scope.up_to_round)]
    is_final = competition.status == Competition.Status.FINISHED and scope == EVERYTHING
    groups = sorted({entry.group for entry in entries})
    tables = []
    for group in groups:
        members = [entry.pk for entry in entries if entry.group == group]
        ranked = rules.standings(members, outcomes, rulebook, home=scope.home, away=scope.away)
        rows = [
            Row(place.rank, teams[place.team], place.tally, rulebook.adjustments.get(place.team, 0))
            for place in ranked.places
        ]
        notes = [
            Note(teams[a.entry_id], a.points, a.public_reason)
            for a in adjustments
            if a.entry_id in members
        ]
        letter = chr(ord("A") + group) if len(groups) > 1 else ""
        tables.append(
            LeagueTable(letter, _leavers_last(rows) if is_final else rows, ranked.ties, notes, byes)
        )
    if whole and tables:
        zones.mark(competition, tables, outcomes, rulebook)
    return Standings(tables, teams)


def _leavers_last(rows: list[Row]) -> list[Row]:
    """A team that withdrew wins nothing, so in the end it ranks below all who stayed."""
    ordered = sorted(rows, key=lambda row: row.team.withdrew_early)
    levels = [list(run) for _, run in groupby(ordered, lambda r: (r.team.withdrew_early, r.rank))]
    rank = 1
    for level in levels:
        for row in level:
            row.rank = rank
        rank += len(level)
    return ordered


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
    """The results that count in a table, the oldest first. A knock-out's do only in a cup."""
    rounds = (
        competition.rounds.filter(teams_left=None)
        if competition.has_table
        else competition.rounds.all()
    )
    if up_to_round is not None:
        rounds = rounds.filter(number__lte=up_to_round)
    finished = competition.fixtures.filter(result__isnull=False, round__in=rounds)
    finished = finished.order_by(F("starts_at").asc(nulls_last=True), "round__number", "pk")
    columns = (
        f"result__{name}" for name in ("home_goals", "away_goals", "verdict", "kind", "source")
    )
    outcomes = [
        Outcome(team, None, competition.forfeit_goals, 0, Verdict.HOME, shows_form=False)
        for team, _round in _byes(competition, up_to_round)
    ]
    return outcomes + [
        Outcome(
            home,
            away,
            scored,
            conceded,
            Verdict(verdict),
            kind == "forfeit",
            source != "withdrawal",
        )
        for home, away, scored, conceded, verdict, kind, source in finished.values_list(
            "home", "away", *columns
        ).iterator()
    ]


def _byes(competition: Competition, up_to_round: int | None) -> list[tuple[int, int]]:
    """The team and the round of each. They go with the results that a withdrawal undoes."""
    if competition.format != Competition.Format.SWISS:
        return []
    rounds = competition.rounds.filter(bye__fate__in=["", Entry.Fate.KEEP])
    byes = rounds.values_list("bye", "number")
    return [(team, number) for team, number in byes if up_to_round is None or number <= up_to_round]


def last_round_played(competition: Competition) -> int:
    played = competition.fixtures.in_tables().exclude(result=None)
    played = played.exclude(result__source=Result.Source.WITHDRAWAL)
    return int(played.aggregate(last=Max("round__number", default=0))["last"])
