"""A knock-out's bracket as the results make it, and each tie's fixtures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from leagues.models import Competition, Fixture, Result
from leagues.rules.bracket import (
    FINAL,
    Open,
    Slot,
    resolve,
    single_elimination,
    teams_left,
    winner_over,
)
from leagues.rules.outcomes import Outcome, Verdict


@dataclass
class Bracket:
    """Reading it changes nothing."""

    competition: Competition
    slots: Sequence[int | None]
    tie_legs: int
    third_place: bool
    fixtures: defaultdict[int, list[Fixture]] = field(default_factory=lambda: defaultdict(list))
    wanted: dict[int, int] = field(default_factory=dict)
    """How many fixtures each tie calls for: its legs, and a decider while it stays level."""

    def __post_init__(self) -> None:
        for fixture in self.competition.fixtures.exclude(tie=None).for_display().order_by("leg"):
            self.fixtures[fixture.tie or 0].append(fixture)
        layout = single_elimination(len(self.slots), third_place=self.third_place)
        self.ties = resolve(layout, self.slots, self._decide)

    def legs(self, number: int) -> int:
        return self.tie_legs if number > FINAL else 1

    def belonging(self, number: int, *teams: int) -> list[Fixture]:
        return [each for each in self.fixtures[number] if {each.home_id, each.away_id} == {*teams}]

    def _decide(self, number: int, first: int, second: int) -> Slot:
        fixtures, legs = self.belonging(number, first, second), self.legs(number)
        self.wanted[number] = legs
        winner = self._winner(fixtures[:legs]) if len(fixtures) >= legs else None
        while winner is Open.NOT_YET:
            self.wanted[number] += 1
            decider = fixtures[self.wanted[number] - 1 : self.wanted[number]]
            winner = self._winner(decider) if decider else None
        return Open.NOT_YET if winner is None else winner

    def _winner(self, fixtures: Sequence[Fixture]) -> Slot | None:
        """None while one of them is still to be played; NOT_YET if they leave the teams level."""
        if any(each.result is None and each.status != Fixture.Status.VOID for each in fixtures):
            return None
        outcomes = [_outcome(each, each.result) for each in fixtures if each.result]
        if not outcomes:
            return Open.NOBODY
        return winner_over(outcomes, by_goals=not self.competition.by_tables)

    def undecided(self) -> list[Fixture]:
        """The matches that both sides missed, when that leaves the cup without a winner."""
        if not self.ties or self.ties[FINAL].winner is not Open.NOBODY:
            return []
        matches = [tie for tie in self.ties.values() if tie.is_a_match and tie.number >= FINAL]
        last = min((teams_left(tie.number) for tie in matches), default=0)
        return [
            fixture
            for tie in matches
            if teams_left(tie.number) == last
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


def _outcome(fixture: Fixture, result: Result) -> Outcome:
    forfeit = result.kind == Result.Kind.FORFEIT
    goals = result.home_goals, result.away_goals
    return Outcome(fixture.home_id, fixture.away_id, *goals, result.verdict, forfeit)
