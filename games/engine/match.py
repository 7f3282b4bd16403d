"""A match in progress: the true state, hidden cards included."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY, Action
from games.engine.cards import HAND_SIZE, TEAMS, Card, Team
from games.engine.events import Event, Happening, ScoredPile
from games.engine.holding import EVERY, ONE, Holding, cards_in, discards_from, holding_of
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.refusals import IllegalActionError, Refusal, refusal_of
from games.engine.succession import KICK_OFF, Ball
from games.engine.turn import Turn, openings, turn_at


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
        self.goal_piles: list[ScoredPile] = []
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
        # Few matches are ever watched, so events are worked out on request from these notes.
        self._movers: list[int] = []
        self._turns: list[Turn] = []
        self._refusers: dict[int, int] = {}
        self._events: list[Event] = []
        self._openings = openings(rules)
        self._pass_turn(dealer)

    @classmethod
    def taken_up(
        cls, holdings: list[Holding], stock: list[Card], seat: int, turn: Turn, owner: Team | None
    ) -> Self:
        """A match with no past and no score, in which `seat` has drawn and stands at `turn`."""
        match = cls((), len(holdings), seat, turn.rules)
        match.holdings, match.stock = holdings, stock
        match.turn, match.owner, match.over = turn, owner, False
        holding = holdings[seat]
        match.legal = turn.legal_actions(holding & turn.watched) or discards_from(holding)
        return match

    def copy(self) -> Self:
        """One that can be played on without changing this one."""
        twin = copy(self)
        for name in ("holdings", "stock", "pile", "discards", "goal_piles", "actions"):
            setattr(twin, name, getattr(self, name)[:])
        twin._movers, twin._turns = self._movers[:], self._turns[:]
        twin._refusers, twin._events = dict(self._refusers), self.events[:]
        return twin

    @property
    def hands(self) -> list[list[Card]]:
        return [cards_in(holding) for holding in self.holdings]

    @property
    def events(self) -> list[Event]:
        told = self._events[-1].move if self._events else 0
        for move in range(told + 1, len(self.actions) + 1):
            self._events += self._events_of(move)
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
        seat, turn = self.seat, self.turn
        self._movers.append(seat)
        self._turns.append(turn)
        if action in turn.after:
            card = CARD_LAID_BY[action]
            holding = self.holdings[seat] = self.holdings[seat] - ONE[card]
            self.pile.append(card)
            self.owner = TEAMS[seat % 2]
            turn = self.turn = turn.after[card]
            if turn.scored:
                self._judge_goal(seat)
            else:
                self.legal = turn.legal_actions(holding & turn.watched)
            return
        if not turn.laid:
            card = CARD_DISCARDED_BY[action]
            self.holdings[seat] -= ONE[card]
            self.discards.append(card)
        elif turn.laid > 1:
            # The draw that opened the turn has already made up for one card.
            self._draw(seat, turn.laid - 1)
        self._pass_turn((seat + 1) % self.seats)

    def stop(self) -> None:
        """Blow the final whistle, whatever cards are left."""
        self.over = True
        self.legal = []

    def _refusal(self, action: Action) -> Refusal:
        if self.over:
            return Refusal.MATCH_OVER
        return refusal_of(action, self.turn, self.hands[self.seat])

    def _events_of(self, move: int) -> Iterator[Event]:
        action, seat, turn = self.actions[move - 1], self._movers[move - 1], self._turns[move - 1]
        if card := CARD_DISCARDED_BY.get(action):
            yield Event(Happening.DISCARDED, seat, card, turn.position.situation, move)
        elif card := CARD_LAID_BY.get(action):
            situation = turn.after[card].position.situation
            yield Event(Happening.LAID, seat, card, situation, move)
            if move in self._refusers:
                refuser = self._refusers[move]
                yield Event(Happening.DISALLOWED, refuser, Card.BUT_REFUSE, situation, move)
            elif card is Card.BUT:
                yield Event(Happening.SCORED, seat, card, situation, move)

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
            self.goal_piles.append(ScoredPile(scorer, tuple(self.pile), move))
            self.pile = []
            self._pass_turn(scorer)
        else:
            self.holdings[refuser] -= ONE[Card.BUT_REFUSE]
            self.pile.append(Card.BUT_REFUSE)
            self._refusers[move] = refuser
            self._draw(refuser, 1)
            self._pass_turn(refuser)

    def _refuser_of(self, scorer: int) -> int | None:
        refusal = EVERY[Card.BUT_REFUSE]
        for step in range(1, self.seats, 2):
            rival = (scorer + step) % self.seats
            if self.holdings[rival] & refusal:
                return rival
        return None

    def _draw(self, seat: int, cards: int) -> None:
        while cards and self.stock:
            self.holdings[seat] += ONE[self.stock.pop()]
            cards -= 1
