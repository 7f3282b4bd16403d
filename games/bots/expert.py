"""An expert: tries each way to play the turn on the same redeals, and keeps the one that wins."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt, tanh
from random import Random

from games.bots import club
from games.bots.club import Line
from games.bots.forecast import forecast
from games.bots.imagined import ImaginedMatch
from games.bots.playout import play_turn
from games.bots.redeal import Redeal, redeals
from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Team
from games.engine.holding import ONE, Holding, holding_of
from games.engine.match import Match
from games.engine.turn import Turn, playable
from games.engine.view import View

BUDGET = 7_000
"""Imagined turns after which no further batch of redeals is started."""
BATCH = 20
HORIZON = 3
"""Turns played after the line on trial, before the forecast takes over."""
ENDGAME = 4
"""With fewer cards than this in the stock, the forecast is too rough to use."""
DISCARDS_TRIED = 5
DOUBT = 2.4
"""Standard errors by which a line must trail the best to be dropped."""
SURPRISE = 0.15
"""A gap that is allowed for though none has shown, as a spare card matters only now and then."""
ALIKE = 40
"""Redeals after which a line that has always ended like the best one is dropped."""
SPREAD = 0.27
"""Goals by which the result strays from the forecast, for the square root of each card to come."""


def choose(view: View, rng: Random) -> Action:
    results: dict[Line, list[float]] = {line: [] for line in _candidates(view)}
    deals = redeals(view, rng)
    lead = view.score[Team.BLANC] - view.score[Team.VERT]
    side = -1 if view.seat and view.seat % 2 else 1
    work = 0
    while work < BUDGET and len({line[0] for line in results}) > 1:
        for redeal in islice(deals, BATCH):
            for line, outcomes in results.items():
                match, turns = _imagine(view, redeal, line)
                outcome = _outcome_for_blanc(match, lead)
                outcomes.append(side * outcome)
                work += turns
        best = max(results.values(), key=sum)
        results = {line: each for line, each in results.items() if not _trails(each, best)}
    return max(results, key=lambda line: sum(results[line]))[0]


def _candidates(view: View) -> list[Line]:
    """The club player's choice comes first, and so wins a tie."""
    holding = holding_of(view.hand)
    _, usual = club.best_line(view.turn, holding)
    lines = sorted(_lines(view.turn, holding), key=lambda line: line != usual)
    discards = [DISCARD[card] for card in club.least_useful_first(view)[:DISCARDS_TRIED]]
    return lines + [(discard,) for discard in discards if discard in view.legal]


def _lines(turn: Turn, holding: Holding) -> Iterator[Line]:
    if turn.laid and turn.finished:
        yield (END,)
    for card in playable(turn, holding):
        if turn.after[card].scored:
            yield (card,)
        else:
            yield from ((card, *rest) for rest in _lines(turn.after[card], holding - ONE[card]))


def _imagine(view: View, redeal: Redeal, line: Line) -> tuple[Match, int]:
    """Where the line leads, and in how many turns. An endgame is played out."""
    match = ImaginedMatch.of(view, redeal)
    for action in line:
        match.play(action)
    turns = 1
    while not match.over and (turns <= HORIZON or len(match.stock) < ENDGAME):
        play_turn(match)
        turns += 1
    return match, turns


def _outcome_for_blanc(match: Match, lead: float) -> float:
    """From -1 for a sure defeat to 1 for a sure win: goals count only as they bear on that."""
    for pile in match.goal_piles:
        lead += -1 if pile.seat % 2 else 1
    if match.over:
        return (lead > 0) - (lead < 0)
    cards_to_come = len(match.stock) + 2 * match.seats
    return tanh((lead + forecast(match)) / (SPREAD * sqrt(cards_to_come)))


def _trails(outcomes: list[float], best: list[float]) -> bool:
    gaps = [ahead - behind for ahead, behind in zip(best, outcomes, strict=True)]
    mean = sum(gaps) / len(gaps)
    standard_error = sqrt(SURPRISE**2 + sum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    if not any(gaps):
        return outcomes is not best and len(gaps) >= ALIKE
    return mean > DOUBT * standard_error
