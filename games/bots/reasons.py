"""Why one way to play a turn is worse than another, as a code and the facts that bear it out."""

from collections import Counter
from typing import NamedTuple

from games.bots.club import WORTH, Line
from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY
from games.engine.cards import Card
from games.engine.view import View

SHOTS = frozenset({Card.TIR_AU_BUT, Card.BOULET_DE_CANON, Card.COUP_DE_CHANCE, Card.PENALTY})
NOTABLE = 0.06
"""A difference in the share of redeals with a goal."""


class Prospects(NamedTuple):
    """A line, and the shares of redeals in which each side scores within the expert's horizon."""

    line: Line
    scores: float
    concedes: float


def cards_of(line: Line) -> list[Card]:
    cards = (CARD_LAID_BY.get(each) or CARD_DISCARDED_BY.get(each) for each in line)
    return [card for card in cards if card]


def why_worse(view: View, worse: Prospects, better: Prospects) -> tuple[str, dict[str, str | int]]:
    left, kept = (Counter(view.hand) - Counter(cards_of(e.line)) for e in (worse, better))
    unseen, shots = view.unseen(), SHOTS.intersection(worse.line)
    they_can_score = unseen[Card.BUT] and any(unseen[card] for card in SHOTS)
    if Card.BUT in better.line and Card.BUT not in worse.line:
        return "no_goal", {}
    if kept[Card.ARRET] and not left[Card.ARRET] and they_can_score:
        return "no_keeper", {}
    if shots - {*better.line} and Card.BUT not in view.hand:
        return "nothing_to_follow", {}
    if worse.concedes - better.concedes >= NOTABLE:
        return "concedes", _in_percent(worse.concedes, better.concedes)
    if better.scores - worse.scores >= NOTABLE:
        return "scores", _in_percent(worse.scores, better.scores)
    if spent := kept - left:
        card = max(spent, key=WORTH.__getitem__)
        return "spends_a_copy" if left[card] else "spends_the_last", {"card": card.value}
    if held := left - kept:
        return "holds_back", {"card": max(held, key=WORTH.__getitem__).value}
    return "order", {}


def _in_percent(worse: float, better: float) -> dict[str, str | int]:
    return {"worse": round(100 * worse), "better": round(100 * better)}
