"""What one seat, or a spectator, may know of a match.

A view lists what is visible and keeps no reference to the match, so nothing built from it can
give a hidden card away.
"""

from collections import Counter
from typing import NamedTuple

from games.engine.actions import Action
from games.engine.cards import Card, Team
from games.engine.events import Event, ScoredPile
from games.engine.holding import cards_in
from games.engine.match import Match
from games.engine.turn import Turn


class View(NamedTuple):
    seat: int | None
    """The viewer's seat, or None for a spectator."""
    hand: tuple[Card, ...]
    legal: tuple[Action, ...]
    """Empty unless the viewer is on turn."""
    drawn: Card | None
    """The card that the viewer has just drawn, until they lay or discard."""
    to_move: int | None
    turn: Turn
    owner: Team | None
    ball: Team | None
    score: dict[Team, int]
    hand_sizes: tuple[int, ...]
    stock: int
    pile: tuple[Card, ...]
    discards: tuple[Card, ...]
    goal_piles: tuple[ScoredPile, ...]
    events: tuple[Event, ...]
    box: Counter[Card]
    """How many of each card the match is played with."""

    def unseen(self) -> Counter[Card]:
        """The cards in the stock and in the other hands, taken together."""
        in_goal_piles = (card for pile in self.goal_piles for card in pile.cards)
        return self.box - Counter([*self.hand, *self.pile, *self.discards, *in_goal_piles])


def view_of(match: Match, seat: int | None) -> View:
    public = View(
        seat=None,
        hand=(),
        legal=(),
        drawn=None,
        to_move=None if match.over else match.seat,
        turn=match.turn,
        owner=match.owner,
        ball=match.ball,
        score=match.score,
        hand_sizes=tuple(map(len, match.hands)),
        stock=len(match.stock),
        pile=tuple(match.pile),
        discards=tuple(match.discards),
        goal_piles=tuple(match.goal_piles),
        events=tuple(match.events),
        # Sorted, since the order of a counter's keys would follow the order of the deck.
        box=Counter(sorted(match.deck)),
    )
    return public if seat is None else from_seat(public, match, seat)


def from_seat(public: View, match: Match, seat: int) -> View:
    """A spectator's view of the match, with what this seat knows besides."""
    on_turn = seat == match.seat and not match.over
    return public._replace(
        seat=seat,
        hand=tuple(sorted(cards_in(match.holdings[seat]))),
        legal=tuple(sorted(match.legal)) if on_turn else (),
        drawn=match.drawn if on_turn and not match.turn.laid else None,
    )
