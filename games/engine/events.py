"""What everyone at the table sees happen."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.succession import Situation


class Happening(StrEnum):
    LAID = "laid"
    DISCARDED = "discarded"
    SCORED = "scored"
    """A goal card stood, and its player took the pile."""
    DISALLOWED = "disallowed"


class Event(NamedTuple):
    what: Happening
    seat: int
    card: Card
    situation: Situation
    """The situation that holds afterwards."""
    move: int
    """The number, from 1, of the action that brought it about."""


class ScoredPile(NamedTuple):
    seat: int
    cards: tuple[Card, ...]
    move: int


class Stoppage(StrEnum):
    RESIGNED = "resigned"
    WALKED_OUT = "walked_out"
    GOLDEN_GOAL = "golden_goal"
