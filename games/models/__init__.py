from games.models.advice import Advice
from games.models.block import Block
from games.models.daily import DailyDeal, DailyTry
from games.models.game import Game, Move
from games.models.heartbeat import Heartbeat
from games.models.review import Review
from games.models.seat import Level, Phrase, Seat

__all__ = [
    "Advice",
    "Block",
    "DailyDeal",
    "DailyTry",
    "Game",
    "Heartbeat",
    "Level",
    "Move",
    "Phrase",
    "Review",
    "Seat",
]
