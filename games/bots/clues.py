"""What the play so far says about the cards in each hand.

A hand is followed as a row of face-down cards, oldest first. Each keeps the clues that its holder
gave while it was in the hand; a card drawn since is bound by none of them.
"""

from dataclasses import dataclass, field

from games.bots.club import WORTH
from games.engine.cards import HAND_SIZE, Card, team_of
from games.engine.events import Event, Happening
from games.engine.succession import KICK_OFF
from games.engine.turn import Turn, turn_at
from games.engine.view import View

KEPT_A_WORSE_CARD = 0.3
"""How believable it is that a player discarded a card while holding one of far less worth."""


@dataclass
class HiddenCard:
    odds: dict[Card, float] = field(default_factory=lambda: dict.fromkeys(Card, 1.0))
    """From 0 for a card that it cannot be, to 1 for one that nothing speaks against."""
    stuck_at: set[Turn] = field(default_factory=set)
    """The turns at which its holder could lay nothing."""


def hidden_hands(view: View) -> list[list[HiddenCard]]:
    table = _Table(view)
    for event in view.events:
        table.watch(event)
    if not view.turn.laid:
        table.refill()
    return [
        # A seat that has drawn for its turn, and not yet played, holds one card more.
        hand + [HiddenCard() for _ in range(size - len(hand))]
        for hand, size in zip(table.hands, view.hand_sizes, strict=True)
    ]


class _Table:
    """Follows the draws, which no event reports, from the cards that were played."""

    def __init__(self, view: View) -> None:
        self.hands = [[HiddenCard() for _ in range(HAND_SIZE)] for _ in view.hand_sizes]
        self.stock = view.box.total() - HAND_SIZE * len(self.hands)
        self.turn = turn_at(KICK_OFF, False, view.turn.rules)
        self.last: Event | None = None
        self.last_laid: Event | None = None

    def watch(self, event: Event) -> None:
        match event.what:
            case Happening.LAID:
                self._follow_turn(event)
                self._take(event)
                self.turn = self.turn.after[event.card]
                self.last_laid = event
            case Happening.DISCARDED:
                self._follow_turn(event)
                self._learn_from_discard(event)
                self._take(event)
            case Happening.SCORED:
                self.last_laid = None
                for hand in self.hands[1 - event.seat % 2 :: 2]:
                    for hidden in hand:
                        hidden.odds[Card.BUT_REFUSE] = 0
            case Happening.DISALLOWED:
                self.last_laid = None
                self.refill()
                self._take(event)
        self.last = event

    def refill(self) -> None:
        if self.last:
            self._draw(self.last.seat, HAND_SIZE - len(self.hands[self.last.seat]))

    def _follow_turn(self, event: Event) -> None:
        last = self.last
        # An `end` is a move with no event, so it leaves a gap in the numbers.
        if last and last.what is Happening.LAID and event.move == last.move + 1:
            return
        self.refill()
        self._draw(event.seat, 1)
        owner = team_of(self.last_laid.seat) if self.last_laid else None
        self.turn = turn_at(self.turn.position, team_of(event.seat) is owner, self.turn.rules)

    def _learn_from_discard(self, event: Event) -> None:
        worse = [card for card in Card if 2 * WORTH[card] < WORTH[event.card]]
        for hidden in self.hands[event.seat]:
            for card in worse:
                hidden.odds[card] = min(hidden.odds[card], KEPT_A_WORSE_CARD)
            if not self.turn.rules.free_discard:
                hidden.stuck_at.add(self.turn)
                for card, then in self.turn.after.items():
                    if then.finished:
                        hidden.odds[card] = 0

    def _take(self, event: Event) -> None:
        # The oldest candidate has the most clues: dropping it leaves only clues that surely hold.
        hand = self.hands[event.seat]
        del hand[next((age for age, hidden in enumerate(hand) if hidden.odds[event.card]), 0)]

    def _draw(self, seat: int, cards: int) -> None:
        cards = min(cards, self.stock)
        self.stock -= cards
        self.hands[seat] += [HiddenCard() for _ in range(cards)]
