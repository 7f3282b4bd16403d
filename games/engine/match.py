"""A match in progress: the true state, hidden cards included."""

from collections.abc import Sequence

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY, END, Action
from games.engine.cards import HAND_SIZE, TEAMS, Card, Team, team_of
from games.engine.events import Event, GoalPile, Happening
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.refusals import IllegalActionError, Refusal, refusal_of
from games.engine.succession import KICK_OFF, Ball, Position, Situation
from games.engine.turn import Turn, turn_at


class Match:
    """Deals `deck` (top card first) and plays it, one action at a time."""

    def __init__(
        self, deck: Sequence[Card], seats: int, dealer: int, rules: HouseRules = STANDARD_RULES
    ) -> None:
        self.deck = tuple(deck)
        self.seats = seats
        self.dealer = dealer
        self.rules = rules
        dealt = HAND_SIZE * seats
        self.hands = [
            list(deck[(seat - dealer - 1) % seats : dealt : seats]) for seat in range(seats)
        ]
        self.stock = list(reversed(deck[dealt:]))
        self.pile: list[Card] = []
        self.discards: list[Card] = []
        self.goal_piles: list[GoalPile] = []
        self.actions: list[Action] = []
        self.events: list[Event] = []
        self.owner: Team | None = None
        self.over = False
        self.seat = dealer
        """The seat on turn. It means nothing once the match is over."""
        self.drawn: Card | None
        """The card that opened this turn, if the stock still had one."""
        self.turn: Turn
        self.legal: list[Action]
        self._open_turn(dealer, KICK_OFF)

    @property
    def ball(self) -> Team | None:
        """The team in whose half the ball lies, or None at the centre."""
        if self.owner is None:
            return None
        return self.owner if self.turn.position.ball is Ball.BACK else self.owner.rival

    @property
    def score(self) -> dict[Team, int]:
        scorers = [team_of(pile.seat) for pile in self.goal_piles]
        return {team: scorers.count(team) for team in TEAMS}

    def play(self, action: Action) -> None:
        if action not in self.legal:
            raise IllegalActionError(action, self._refusal(action))
        self.actions.append(action)
        if action == END:
            self._close_turn()
        elif action in CARD_DISCARDED_BY:
            self._discard(CARD_DISCARDED_BY[action])
        else:
            self._lay(CARD_LAID_BY[action])

    def stop(self) -> None:
        """Blow the final whistle, whatever cards are left."""
        self.over = True
        self.legal = []

    def _refusal(self, action: Action) -> Refusal:
        if self.over:
            return Refusal.MATCH_OVER
        return refusal_of(action, self.turn, self.hands[self.seat])

    def _open_turn(self, due: int, position: Position) -> None:
        seat = due % self.seats
        self.drawn = self.stock.pop() if self.stock else None
        if self.drawn:
            self.hands[seat].append(self.drawn)
        elif any(self.hands):
            while not self.hands[seat]:
                seat = (seat + 1) % self.seats
        else:
            self.over = True
        self.seat = seat
        self.turn = turn_at(position, team_of(seat) is self.owner, self.rules)
        self.legal = self.turn.legal_actions(self.hands[seat])

    def _close_turn(self) -> None:
        self._refill(self.seat)
        self._open_turn(self.seat + 1, self.turn.position)

    def _discard(self, card: Card) -> None:
        self.hands[self.seat].remove(card)
        self.discards.append(card)
        self._report(Happening.DISCARDED, self.seat, card)
        self._close_turn()

    def _lay(self, card: Card) -> None:
        hand = self.hands[self.seat]
        hand.remove(card)
        self.pile.append(card)
        self.owner = team_of(self.seat)
        self.turn = self.turn.after[card]
        self._report(Happening.LAID, self.seat, card)
        if self.turn.position.situation is Situation.KICK_OFF:
            self._judge_goal(self.seat)
        else:
            self.legal = self.turn.legal_actions(hand)

    def _judge_goal(self, scorer: int) -> None:
        self._refill(scorer)
        self.owner = None
        refuser = self._refuser_of(scorer)
        if refuser is None:
            self.goal_piles.append(GoalPile(scorer, tuple(self.pile), len(self.actions)))
            self.pile = []
            self._report(Happening.SCORED, scorer, Card.BUT)
            self._open_turn(scorer, KICK_OFF)
        else:
            self.hands[refuser].remove(Card.BUT_REFUSE)
            self.pile.append(Card.BUT_REFUSE)
            self._report(Happening.DISALLOWED, refuser, Card.BUT_REFUSE)
            self._refill(refuser)
            self._open_turn(refuser, KICK_OFF)

    def _refuser_of(self, scorer: int) -> int | None:
        rivals = ((scorer + step) % self.seats for step in range(1, self.seats, 2))
        return next((seat for seat in rivals if Card.BUT_REFUSE in self.hands[seat]), None)

    def _refill(self, seat: int) -> None:
        hand = self.hands[seat]
        while len(hand) < HAND_SIZE and self.stock:
            hand.append(self.stock.pop())

    def _report(self, what: Happening, seat: int, card: Card) -> None:
        situation = self.turn.position.situation
        self.events.append(Event(what, seat, card, situation, len(self.actions)))
