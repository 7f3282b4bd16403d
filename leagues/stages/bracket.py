"""A knock-out's bracket as the results make it, and each tie's fixtures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from leagues.models import Competition, Fixture, Result, Round
from leagues.rules.bracket import (
    FINAL,
    THIRD_PLACE,
    Open,
    Slot,
    Tie,
    ends_a_series,
    placings,
    resolve,
    single_elimination,
    teams_left,
    winner_over,
)
from leagues.rules.groups import Levels
from leagues.rules.outcomes import Outcome, Verdict


@dataclass
class Bracket:
    """Reading it changes nothing."""

    competition: Competition
    slots: Sequence[int | None]
    tie_legs: int
    """1, 2 for home and away, or else the best of so many."""
    final_legs: int
    third_place: bool = False
    fixtures: defaultdict[int, list[Fixture]] = field(default_factory=lambda: defaultdict(list))
    wanted: dict[int, int] = field(default_factory=dict)
    """How many fixtures each tie calls for: its legs, and a decider while it stays level."""

    def __post_init__(self) -> None:
        for fixture in self.competition.fixtures.exclude(tie=None).for_display().order_by("leg"):
            self.fixtures[fixture.tie or 0].append(fixture)
        self.ties = self._resolve() if self.slots else {}

    def _resolve(self) -> dict[int, Tie]:
        layout = single_elimination(len(self.slots), third_place=self.third_place)
        return resolve(layout, self.slots, self._decide)

    @property
    def final(self) -> int:
        return FINAL

    def legs(self, number: int) -> int:
        if number == FINAL:
            return self.final_legs
        return 1 if (number, self.tie_legs) == (THIRD_PLACE, 2) else self.tie_legs

    def round_of(self, number: int) -> Round:
        """Unsaved, with what tells it from the others."""
        return Round(teams_left=teams_left(number))

    def name_of(self, number: int) -> str:
        return _("Third place") if number == THIRD_PLACE else str(self.round_of(number))

    def placings(self) -> Levels:
        return placings(self.ties)

    def belonging(self, number: int, *teams: int) -> list[Fixture]:
        return [each for each in self.fixtures[number] if {each.home_id, each.away_id} == {*teams}]

    def _decide(self, number: int, first: int, second: int) -> Slot:
        fixtures, legs = self.belonging(number, first, second), self.legs(number)
        if legs > 2:
            legs = _length_of_series(fixtures, legs)
        self.wanted[number] = legs
        winner = self._winner(fixtures[:legs]) if len(fixtures) >= legs else None
        while winner is Open.NOT_YET:
            self.wanted[number] += 1
            decider = fixtures[self.wanted[number] - 1 : self.wanted[number]]
            winner = self._winner(decider) if decider else None
        return Open.NOT_YET if winner is None else winner

    def _winner(self, fixtures: Sequence[Fixture]) -> Slot | None:
        """None while one of them is still to be played; NOT_YET if they leave the teams level."""
        if any(map(_is_pending, fixtures)):
            return None
        if not (outcomes := _outcomes(fixtures)):
            return Open.NOBODY
        by_goals = not self.competition.by_tables and fixtures[0].best_of == 1
        return winner_over(outcomes, by_goals=by_goals)

    def undecided(self) -> list[Fixture]:
        """The matches that both sides missed, when that leaves the cup without a winner."""
        if not self.ties or self.ties[self.final].winner is not Open.NOBODY:
            return []
        matches = [tie for tie in self.ties.values() if tie.is_a_match and tie.number >= FINAL]
        left = {tie.number: self.round_of(tie.number).teams_left or 0 for tie in matches}
        last = min(left.values(), default=0)
        return [
            fixture
            for tie in matches
            if left[tie.number] == last
            for fixture in self.belonging(tie.number, *tie.teams)
            if fixture.result and fixture.result.verdict == Verdict.BOTH_LOSE
            if fixture.result.source != Result.Source.WITHDRAWAL
        ]

    @property
    def is_over(self) -> bool:
        played = bool(self.ties) and all(
            tie.winner is not Open.NOT_YET for tie in self.ties.values()
        )
        return played and not self.undecided()


def _is_pending(fixture: Fixture) -> bool:
    return fixture.result is None and fixture.status != Fixture.Status.VOID


def _length_of_series(fixtures: Sequence[Fixture], most: int) -> int:
    """How many of its matches are called for so far. Replaying one keeps those that follow it."""
    for count, fixture in enumerate(fixtures[:most], 1):
        if _is_pending(fixture):
            return len(fixtures[:most])
        if ends_a_series(_outcomes(fixtures[:count]), most - count):
            return count
    return min(len(fixtures) + 1, most)


def _outcomes(fixtures: Sequence[Fixture]) -> list[Outcome]:
    return [_outcome(each, each.result) for each in fixtures if each.result]


def _outcome(fixture: Fixture, result: Result) -> Outcome:
    forfeit = result.kind == Result.Kind.FORFEIT
    goals = result.home_goals, result.away_goals
    return Outcome(fixture.home_id, fixture.away_id, *goals, result.verdict, forfeit)
