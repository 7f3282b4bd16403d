"""Ranking teams, and keeping the reason for every place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from leagues.rules.outcomes import Outcome, Scoring
from leagues.rules.tally import Tally, tally
from leagues.rules.tiebreaks import (
    DEFAULT_PRESET,
    LOWEST_FIRST,
    MEASURED_BY,
    PRESETS,
    Criterion,
)


@dataclass(frozen=True)
class Rulebook:
    scoring: Scoring = field(default_factory=Scoring)
    criteria: Sequence[Criterion] = PRESETS[DEFAULT_PRESET]
    adjustments: Mapping[int, int] = field(default_factory=dict)
    rulings: Mapping[Criterion, Sequence[Sequence[int]]] = field(default_factory=dict)
    """The orders given by drawing lots or by decision, the latest first."""


@dataclass(frozen=True)
class Split:
    """One criterion that told some level teams apart."""

    criterion: Criterion
    values: dict[int, int]
    """By team, best first."""
    mini_table: dict[int, Tally] | None


@dataclass(frozen=True)
class Tie:
    points: int
    teams: list[int]
    splits: list[Split]
    unbroken: list[list[int]]


@dataclass(frozen=True)
class Place:
    rank: int
    team: int
    tally: Tally


@dataclass(frozen=True)
class Standings:
    places: list[Place]
    ties: list[Tie]


def standings(
    teams: Sequence[int],
    outcomes: Sequence[Outcome],
    rulebook: Rulebook,
    *,
    home: bool = True,
    away: bool = True,
) -> Standings:
    """Teams that nothing separates share a rank, and keep the order in which they were given."""
    tallies = tally(teams, outcomes, rulebook.scoring, home=home, away=away)
    judge = _Judge(tallies, outcomes, rulebook)
    for team, points in rulebook.adjustments.items():
        if team in tallies:
            tallies[team].points += points

    places: list[Place] = []
    ties = []
    for level in _levels({team: tallies[team].points for team in teams}):
        splits: list[Split] = []
        groups = judge.separate(level, tuple(rulebook.criteria), splits)
        for group in groups:
            rank = len(places) + 1
            places += [Place(rank, team, tallies[team]) for team in group]
        if len(level) > 1:
            ranked = [team for group in groups for team in group]
            unbroken = [group for group in groups if len(group) > 1]
            ties.append(Tie(tallies[level[0]].points, ranked, splits, unbroken))
    return Standings(places, ties)


def _levels(values: dict[int, int], *, lowest_first: bool = False) -> list[list[int]]:
    ordered = sorted(values, key=values.__getitem__, reverse=not lowest_first)
    return [list(level) for _, level in groupby(ordered, key=values.__getitem__)]


class _Judge:
    def __init__(
        self, tallies: dict[int, Tally], outcomes: Sequence[Outcome], rulebook: Rulebook
    ) -> None:
        self.tallies = tallies
        self.rulebook = rulebook
        self.earned = {team: each.points for team, each in tallies.items()}
        self.at_home: defaultdict[int, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            self.at_home[outcome.home].append(outcome)

    def separate(
        self,
        level: list[int],
        criteria: tuple[Criterion, ...],
        splits: list[Split],
        mini_table: dict[int, Tally] | None = None,
        applied: tuple[Criterion, ...] = (),
    ) -> list[list[int]]:
        """A run of head-to-head criteria (`applied` so far) shares the mini-table it began with."""
        if len(level) == 1 or not criteria:
            return [level]
        criterion, rest = criteria[0], criteria[1:]
        if criterion is Criterion.H2H_AGAIN:
            narrowed = mini_table is not None and len(level) < len(mini_table)
            return self.separate(level, applied + criteria if narrowed else rest, splits)
        if criterion.is_head_to_head:
            mini_table, applied = mini_table or self._mini_table(level), (*applied, criterion)
        else:
            mini_table, applied = None, ()

        values = self._measure(criterion, level, mini_table or self.tallies)
        groups = _levels(values, lowest_first=criterion in LOWEST_FIRST)
        if len(groups) > 1:
            ranked = {team: values[team] for group in groups for team in group}
            splits.append(Split(criterion, ranked, mini_table))
        return [
            part
            for group in groups
            for part in self.separate(group, rest, splits, mini_table, applied)
        ]

    def _mini_table(self, level: list[int]) -> dict[int, Tally]:
        tied = set(level)
        among = (each for team in level for each in self.at_home[team] if each.away in tied)
        return tally(level, among, self.rulebook.scoring)

    def _measure(
        self, criterion: Criterion, level: list[int], table: dict[int, Tally]
    ) -> dict[int, int]:
        if criterion is Criterion.BUCHHOLZ:
            return {
                team: sum(self.earned.get(rival, 0) for rival in table[team].opponents)
                for team in level
            }
        if criterion in MEASURED_BY:
            return {team: getattr(table[team], MEASURED_BY[criterion]) for team in level}
        # A ruling counts only if it covered every team that is now level.
        for order in self.rulebook.rulings.get(criterion, ()):
            if set(level) <= set(order):
                return {team: order.index(team) + 1 for team in level}
        return dict.fromkeys(level, 0)
