"""An expert: tries each way to play the turn on the same redeals, and keeps the one that wins."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt
from random import Random

from games.bots import club
from games.bots.club import Line
from games.bots.forecast import forecast, side_of, snapshot
from games.bots.imagined import ImaginedMatch
from games.bots.playout import play_turn
from games.bots.redeal import Redeal, redeals
from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card, Team
from games.engine.holding import ONE, Holding, holding_of
from games.engine.match import Match
from games.engine.outlook import goal_cards_remain
from games.engine.turn import Turn, playable
from games.engine.view import View

BUDGET = 2_000
"""Imagined matches after which no further batch of redeals is started."""
BATCH = 20
HORIZON = 3
"""Turns played after the line on trial, before the forecast takes over."""
DISCARDS_TRIED = 5
DOUBT = 2.4
"""Standard errors by which a line must trail the best to be dropped."""
SURPRISE = 0.15
"""A gap that is allowed for though none has shown, as a spare card matters only now and then."""
ALIKE = 40
"""Redeals after which a line that has always ended like the best one is dropped."""


def choose(view: View, rng: Random) -> Action:
    if Card.BUT not in view.hand and not view.unseen()[Card.BUT]:
        return club.choose(view, rng)
    return search(view, candidates(view), rng, BUDGET, actions=1)[0][0]


def search(view: View, lines: list[Line], rng: Random, budget: int, actions: int) -> list[Line]:
    """The lines, the best first. It stops once those in the running share so many first actions."""
    results: dict[Line, list[float]] = {line: [] for line in lines}
    deals = redeals(view, rng)
    tried, dropped = 0, list[Line]()
    while tried < budget and len({line[:actions] for line in results}) > 1:
        batch = list(islice(deals, BATCH))
        judged = iter(
            judge(view, [imagine(view, each, line) for line in results for each in batch])
        )
        for outcomes in results.values():
            outcomes += islice(judged, BATCH)
        tried += BATCH * len(results)
        best = max(results.values(), key=sum)
        dropped = [line for line in _in_order(results) if _trails(results[line], best)] + dropped
        results = {line: each for line, each in results.items() if line not in dropped}
    return _in_order(results) + dropped


def _in_order(results: dict[Line, list[float]]) -> list[Line]:
    return sorted(results, key=lambda line: -sum(results[line]))


def candidates(view: View) -> list[Line]:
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


def imagine(view: View, redeal: Redeal, line: Line) -> Match:
    match = ImaginedMatch.of(view, redeal)
    for action in line:
        match.play(action)
    for _ in range(HORIZON):
        if not match.over:
            play_turn(match)
    return match


def judge(view: View, matches: list[Match]) -> list[float]:
    """From -1 for a sure defeat to 1 for a sure win: goals count only as they bear on that."""
    assert view.seat is not None
    so_far = view.score[Team.BLANC] - view.score[Team.VERT]
    leads = [so_far + sum(side_of(pile.seat) for pile in each.goal_piles) for each in matches]
    snapshots = list(map(snapshot, matches, leads))
    expected = forecast(snapshots, len(view.hand_sizes)).tolist()
    return [
        side_of(view.seat)
        * (side_of(match.seat) * hope if goal_cards_remain(match) else (lead > 0) - (lead < 0))
        for match, lead, hope in zip(matches, leads, expected, strict=True)
    ]


def _trails(outcomes: list[float], best: list[float]) -> bool:
    gaps = [ahead - behind for ahead, behind in zip(best, outcomes, strict=True)]
    mean = sum(gaps) / len(gaps)
    standard_error = sqrt(SURPRISE**2 + sum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    if not any(gaps):
        return outcomes is not best and len(gaps) >= ALIKE
    return mean > DOUBT * standard_error
