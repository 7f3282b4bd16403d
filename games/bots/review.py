"""Judging the decisions of a finished match, each on what its seat knew.

The expert's search picks the best way to play a turn. What was played is then compared with that
on fresh redeals, since the search's own figures flatter whichever line it picked.
"""

from collections.abc import Collection
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from games.bots import expert
from games.bots.club import Line
from games.bots.reasons import Prospects, why_worse
from games.bots.redeal import Redeal, redeals
from games.engine.cards import team_of
from games.engine.record import Record
from games.engine.turn import CARDS_PER_TURN
from games.engine.turns import turns_of
from games.engine.view import View, view_of

BUDGET = 1_000
"""Imagined matches for each search."""
REDEALS = 200
DOUBT = 3
"""Standard errors that a gap must exceed. A match has dozens of gaps, so two would not do."""
LEAST_GAP = 0.01


class Decision(NamedTuple):
    """One turn. Its figures are shares of a win, of which a draw is half."""

    move: int
    """How many moves came before it."""
    seat: int
    played: Line
    other: Line
    """What the expert prefers or, if that is what was played, the next best."""
    is_the_experts: bool
    gain: float
    """Of what was played over the other."""
    noise: float
    reason: str
    """Why the worse of the two is worse."""
    facts: dict[str, str | int]

    @property
    def loss(self) -> float:
        """It can be below zero, so that the noise in many of them cancels out."""
        return 0 if self.is_the_experts else -self.gain

    @property
    def is_clear(self) -> bool:
        return abs(self.gain) > max(DOUBT * self.noise, LEAST_GAP)

    @property
    def is_a_mistake(self) -> bool:
        return self.is_clear and self.loss > 0


def decisions_in(record: Record) -> list[int]:
    """The number of moves before each turn that could be played in more than one way."""
    return [
        len(match.actions)
        for match, _played in turns_of(record)
        if expert.candidates(view_of(match, match.seat))[1:]
    ]


def judge_decisions(record: Record, moves: Collection[int]) -> list[Decision]:
    return [
        judge_decision(view_of(match, match.seat), played, len(match.actions))
        for match, played in turns_of(record)
        if len(match.actions) in moves
    ]


def judge_decision(view: View, played: Line, move: int) -> Decision:
    assert view.seat is not None
    rng, lines = Random(move), expert.candidates(view)
    # First, so that it wins a tie.
    lines = [played, *(line for line in lines if line != played)]
    best, second, *_rest = expert.search(view, lines, rng, BUDGET, CARDS_PER_TURN + 1)
    other = second if best == played else best
    deals = list(islice(redeals(view, rng), REDEALS))
    (ours, after_ours), (theirs, after_theirs) = (_try(view, e, deals) for e in (played, other))
    gaps = [(one - another) / 2 for one, another in zip(ours, theirs, strict=True)]
    gain, noise = fmean(gaps), sqrt(variance(gaps) / len(gaps))
    worse, better = sorted(
        [after_theirs, after_ours], key=lambda e: (e is after_ours) == (gain >= 0)
    )
    reason, facts = why_worse(view, worse, better)
    figures = round(gain, 4), round(noise, 4)
    return Decision(move, view.seat, played, other, best == played, *figures, reason, facts)


def _try(view: View, line: Line, deals: list[Redeal]) -> tuple[list[float], Prospects]:
    assert view.seat is not None
    matches, team = [expert.imagine(view, each, line) for each in deals], team_of(view.seat)
    scorers = [{team_of(pile.seat) for pile in each.goal_piles} for each in matches]
    scores, concedes = (fmean(side in each for each in scorers) for side in (team, team.rival))
    return expert.judge(view, matches), Prospects(line, scores, concedes)
