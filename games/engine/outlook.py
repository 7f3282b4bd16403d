"""Telling when the score can no longer change, so that nobody has to sit through dead turns."""

from collections import Counter

from games.engine.cards import Card, Team, team_of
from games.engine.holding import EVERY
from games.engine.match import Match
from games.engine.succession import Position
from games.engine.turn import Turn, turn_at


def is_settled(match: Match) -> bool:
    """True only if no sequence of legal actions leads to another goal."""
    if match.over:
        return True
    if match.turn.laid:
        return False
    return _nobody_can_lay_again(match) or not _goal_is_within_reach(match)


def goal_cards_remain(match: Match) -> bool:
    return Card.BUT in match.stock or any(each & EVERY[Card.BUT] for each in match.holdings)


def _nobody_can_lay_again(match: Match) -> bool:
    # While everyone discards, each turn draws exactly one card, so every draw is known.
    draws = match.stock[::-1]
    for seat, hand in enumerate(match.hands):
        first_draw = (seat - match.seat - 1) % match.seats
        turn = turn_at(match.turn.position, team_of(seat) is match.owner, match.rules)
        if turn.playable(hand + draws[first_draw :: match.seats]):
            return False
    return True


def _goal_is_within_reach(match: Match) -> bool:
    """Walk the succession as if every seat held the whole stock and never spent a card."""
    reach = [Counter(hand + match.stock) for hand in match.hands]
    start = (match.turn.position, match.owner)
    seen: set[tuple[Position, Team | None]] = {start}
    frontier = [start]
    while frontier:
        position, owner = frontier.pop()
        for seat, cards in enumerate(reach):
            team = team_of(seat)
            for card, then in _layable(turn_at(position, team is owner, match.rules), cards):
                if card is Card.BUT:
                    return True
                if then.finished and (then.position, team) not in seen:
                    seen.add((then.position, team))
                    frontier.append((then.position, team))
    return False


def _layable(turn: Turn, cards: Counter[Card]) -> list[tuple[Card, Turn]]:
    """Every card that could be laid at some point of this turn, and where it leads."""
    steps = []
    for card, then in turn.after.items():
        if cards[card]:
            cards[card] -= 1
            steps += [(card, then), *([] if card is Card.BUT else _layable(then, cards))]
            cards[card] += 1
    return steps
