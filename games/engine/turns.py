"""A match told turn by turn."""

from collections.abc import Iterator

from games.engine.actions import Action
from games.engine.match import Match
from games.engine.outlook import is_settled
from games.engine.record import Record


def turns_of(record: Record) -> Iterator[tuple[Match, tuple[Action, ...]]]:
    """The match at the start of each whole turn, and its actions, while the score can change."""
    match = Match(record.deck, record.seats, record.dealer, record.rules)
    start = match.copy()
    for action in record.actions:
        match.play(action)
        if not match.turn.laid:
            yield start, tuple(match.actions[len(start.actions) :])
            if is_settled(match):
                return
            start = match.copy()
