"""What a player may do at each point of a turn.

There are only a few hundred such points, so each is built once, with the cards that lead on from
it. A hand's legal actions depend on few of its cards, and are remembered by those.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from games.engine.actions import END, Action
from games.engine.cards import Card
from games.engine.holding import EVERY, ONE, Holding, discards_from, mask_of
from games.engine.house_rules import HouseRules
from games.engine.succession import (
    SUCCESSION,
    WHISTLES,
    Position,
    Situation,
    cards_allowed,
    position_after,
)

CARDS_PER_TURN = 3


@dataclass(slots=True, eq=False)
class Turn:
    position: Position
    owns: bool
    """Whether the player's team laid the exposed card."""
    laid: int
    kicked_off: bool
    rules: HouseRules
    finished: bool
    """Whether a turn may close on this position."""
    after: "dict[Card, Turn]"
    """The cards that may come next, and where each leads."""
    watched: Holding
    """A mask for the cards on which `legal_actions` depends."""
    scored: bool
    """Whether the card just laid was a goal."""
    row: int = field(init=False)
    """The position's row in the succession."""
    legal_actions: Callable[[Holding], list[Action]] = field(init=False)
    """Empty when the player is forced to discard. Callers share the list and must not change it."""

    def __post_init__(self) -> None:
        self.row = list(SUCCESSION).index(self.position)
        self.legal_actions = lru_cache(maxsize=2**12)(partial(_legal_actions, self))

    def playable(self, hand: Iterable[Card]) -> list[Card]:
        """The cards of `hand` that may be laid."""
        # No turn uses more copies than this, and a whole stock could overflow a holding.
        usable = (ONE[card] * min(count, CARDS_PER_TURN) for card, count in Counter(hand).items())
        return playable(self, sum(usable))


def playable(turn: Turn, holding: Holding) -> list[Card]:
    """The cards that may be laid: those from which the turn can be finished."""
    return [
        card
        for card, then in turn.after.items()
        if holding & EVERY[card]
        and (then.finished or then.legal_actions((holding - ONE[card]) & then.watched))
    ]


def _legal_actions(turn: Turn, holding: Holding) -> list[Action]:
    actions: list[Action] = [*playable(turn, holding)]
    if turn.laid:
        if turn.finished:
            actions.append(END)
    elif turn.rules.free_discard:
        actions += discards_from(holding)
    return actions


@cache
def openings(rules: HouseRules) -> list[list[Turn]]:
    """The start of a turn, by the row of its position and by whether the player's team owns it."""
    return [[turn_at(position, owns, rules) for owns in (False, True)] for position in SUCCESSION]


def without(hand: Sequence[Card], card: Card) -> list[Card]:
    rest = list(hand)
    rest.remove(card)
    return rest


@cache
def turn_at(
    position: Position, owns: bool, rules: HouseRules, laid: int = 0, kicked_off: bool = False
) -> Turn:
    situation = position.situation
    goal_is_barred = situation is not Situation.LUCKY_SHOT and (
        kicked_off or (rules.keepers_turn and laid > 0)
    )
    after = {
        card: turn_at(
            position_after(position, card, owns=owns),
            True,
            rules,
            laid + 1,
            kicked_off or situation is Situation.KICK_OFF,
        )
        for card in cards_allowed(position, owns=owns)
        if laid < CARDS_PER_TURN and not (card is Card.BUT and goal_is_barred)
    }
    unfinished = situation is Situation.HALF_SAVE or (
        situation in WHISTLES and not rules.open_whistles
    )
    watched = mask_of(Card if rules.free_discard and not laid else after)
    for then in after.values():
        if not then.finished:
            watched |= then.watched
    scored = laid > 0 and situation is Situation.KICK_OFF
    return Turn(position, owns, laid, kicked_off, rules, not unfinished, after, watched, scored)
