from games.models.advice import Advice
from games.models.game import Game, Move
from games.models.pulse import Pulse
from games.models.seat import Level, Phrase, Seat

__all__ = ["Advice", "Game", "Level", "Move", "Phrase", "Pulse", "Seat"]
