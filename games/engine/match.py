"""A match in progress: the true state, hidden cards included."""

from collections.abc import Sequence

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY, END, Action
from games.engine.cards import HAND_SIZE, TEAMS, Card, Team
from games.engine.events import Event, GoalPile, Happening
from games.engine.holding import EVERY, ONE, Holding, cards_in, holding_of
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.refusals import IllegalActionError, Refusal, refusal_of
from games.engine.succession import KICK_OFF, Ball
from games.engine.turn import Turn, discards_from, openings, turn_at

# Looking a member up on its enum is slow, and these two are needed for most actions.
_LAID, _DISCARDED = Happening.LAID, Happening.DISCARDED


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
        self.holdings = [
            holding_of(deck[(seat - dealer - 1) % seats : dealt : seats]) for seat in range(seats)
        ]
        self.stock = list(reversed(deck[dealt:]))
        self.pile: list[Card] = []
        self.discards: list[Card] = []
        self.goal_piles: list[GoalPile] = []
        self.actions: list[Action] = []
        self.owner: Team | None = None
        self.over = False
        self.seat = dealer
        """The seat on turn. It means nothing once the match is over."""
        self.drawn: Card | None = None
        """The card that opened this turn, if the stock still had one."""
        self.turn = turn_at(KICK_OFF, False, rules)
        self.legal: list[Action] = []
        """Shared between matches, so never to be changed in place."""
        # Few matches are ever watched, so an event is only noted until someone asks for it.
        self._notes: list[tuple[Happening, int, Card, Turn, int]] = []
        self._events: list[Event] = []
        self._openings = openings(rules)
        self._pass_turn(dealer)

    @classmethod
    def taken_up(
        cls, holdings: list[Holding], stock: list[Card], seat: int, turn: Turn, owner: Team | None
    ) -> "Match":
        """A match with no past and no score, in which `seat` has drawn and stands at `turn`."""
        match = cls((), len(holdings), seat, turn.rules)
        match.holdings, match.stock = holdings, stock
        match.turn, match.owner, match.over = turn, owner, False
        holding = holdings[seat]
        match.legal = turn.legal_actions(holding & turn.watched) or discards_from(holding)
        return match

    @property
    def hands(self) -> list[list[Card]]:
        return [cards_in(holding) for holding in self.holdings]

    @property
    def events(self) -> list[Event]:
        self._events += [
            Event(what, seat, card, turn.position.situation, move)
            for what, seat, card, turn, move in self._notes[len(self._events) :]
        ]
        return self._events

    @property
    def ball(self) -> Team | None:
        """The team in whose half the ball lies, or None at the centre."""
        if self.owner is None:
            return None
        return self.owner if self.turn.position.ball is Ball.BACK else self.owner.rival

    @property
    def score(self) -> dict[Team, int]:
        vert = sum([pile.seat % 2 for pile in self.goal_piles])
        return {TEAMS[0]: len(self.goal_piles) - vert, TEAMS[1]: vert}

    def play(self, action: Action) -> None:
        if action not in self.legal:
            raise IllegalActionError(action, self._refusal(action))
        self.actions.append(action)
        seat = self.seat
        if action == END:
            # The draw that opened the turn has already made up for one card.
            if self.turn.laid > 1:
                self._draw(seat, self.turn.laid - 1)
        elif card := CARD_DISCARDED_BY.get(action):
            self.holdings[seat] -= ONE[card]
            self.discards.append(card)
            self._notes.append((_DISCARDED, seat, card, self.turn, len(self.actions)))
        else:
            card = CARD_LAID_BY[action]
            holding = self.holdings[seat] = self.holdings[seat] - ONE[card]
            self.pile.append(card)
            self.owner = TEAMS[seat % 2]
            turn = self.turn = self.turn.after[card]
            self._notes.append((_LAID, seat, card, turn, len(self.actions)))
            if turn.scored:
                self._judge_goal(seat)
            else:
                self.legal = turn.legal_actions(holding & turn.watched)
            return
        self._pass_turn((seat + 1) % self.seats)

    def stop(self) -> None:
        """Blow the final whistle, whatever cards are left."""
        self.over = True
        self.legal = []

    def _refusal(self, action: Action) -> Refusal:
        if self.over:
            return Refusal.MATCH_OVER
        return refusal_of(action, self.turn, self.hands[self.seat])

    def _pass_turn(self, seat: int) -> None:
        holdings = self.holdings
        if self.stock:
            card = self.drawn = self.stock.pop()
            holdings[seat] += ONE[card]
        else:
            self.drawn = None
            self.over = not any(holdings)
            while not (holdings[seat] or self.over):
                seat = (seat + 1) % self.seats
        self.seat = seat
        turn = self.turn = self._openings[self.turn.row][TEAMS[seat % 2] is self.owner]
        holding = holdings[seat]
        self.legal = turn.legal_actions(holding & turn.watched) or discards_from(holding)

    def _judge_goal(self, scorer: int) -> None:
        self._draw(scorer, self.turn.laid - 1)
        self.owner = None
        move = len(self.actions)
        refuser = self._refuser_of(scorer)
        if refuser is None:
            self.goal_piles.append(GoalPile(scorer, tuple(self.pile), move))
            self.pile = []
            self._notes.append((Happening.SCORED, scorer, Card.BUT, self.turn, move))
            self._pass_turn(scorer)
        else:
            self.holdings[refuser] -= ONE[Card.BUT_REFUSE]
            self.pile.append(Card.BUT_REFUSE)
            self._notes.append((Happening.DISALLOWED, refuser, Card.BUT_REFUSE, self.turn, move))
            self._draw(refuser, 1)
            self._pass_turn(refuser)

    def _refuser_of(self, scorer: int) -> int | None:
        for step in range(1, self.seats, 2):
            rival = (scorer + step) % self.seats
            if self.holdings[rival] & EVERY[Card.BUT_REFUSE]:
                return rival
        return None

    def _draw(self, seat: int, cards: int) -> None:
        while cards and self.stock:
            self.holdings[seat] += ONE[self.stock.pop()]
            cards -= 1
