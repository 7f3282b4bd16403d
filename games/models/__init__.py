from games.models.game import Game, Level, Move, Seat
from games.models.pulse import Pulse

__all__ = ["Game", "Level", "Move", "Pulse", "Seat"]
