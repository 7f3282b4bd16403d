from games.models.advice import Advice
from games.models.game import Game, Move
from games.models.heartbeat import Heartbeat
from games.models.seat import Level, Phrase, Seat

__all__ = ["Advice", "Game", "Heartbeat", "Level", "Move", "Phrase", "Seat"]
