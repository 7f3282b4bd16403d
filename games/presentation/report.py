"""A finished match, with every card face up."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from games.engine.actions import END
from games.engine.cards import Card, Team
from games.engine.events import Happening
from games.engine.view import view_of
from games.models import Game, Seat
from games.presentation.board import Board, Line
from games.presentation.hand import ORDER
from games.presentation.table import last_real_move, verdict_of

MINUTES = 90


class Highlight(NamedTuple):
    line: Line
    minute: int
    """The match's moves, spread over ninety minutes."""
    score: tuple[int, int]
    cards: tuple[Card, ...]
    denied: Seat | None
    """Whose goal it was, if it is disallowed."""


class Report(NamedTuple):
    board: Board
    verdict: str
    highlights: list[Highlight]


def report_of(game: Game) -> Report:
    seats = list(game.seats.all())
    board = Board(view_of(game.record().replay(), None), seats)
    piles = {pile.move: pile.cards for pile in board.view.goal_piles}
    length = max(last_real_move(game), 1)
    goals = dict.fromkeys(Team, 0)
    highlights = []
    for before, event in pairwise(board.view.events):
        if event.what in {Happening.SCORED, Happening.DISALLOWED}:
            line = board.line(event)
            goals[line.team] += event.what is Happening.SCORED
            minute = max(1, MINUTES * event.move // length)
            score = goals[board.left], goals[board.left.rival]
            denied = seats[before.seat] if event.what is Happening.DISALLOWED else None
            highlights.append(Highlight(line, minute, score, piles.get(event.move, ()), denied))
    return Report(board, verdict_of(game, seats), highlights)


@dataclass
class Replay:
    board: Board
    hands: list[tuple[Seat, list[Card]]]
    move: int
    last: int
    to_move: Seat | None
    dealer: Seat
    ends_a_turn: bool
    verdict: str
    me: None = None
    """A replay is seen from no seat."""
    speakers: tuple[Seat, ...] = ()


def replay_at(game: Game, move: int) -> Replay:
    seats, record = list(game.seats.all()), game.record()
    # Once no goal is possible the referee plays the cards out, which nobody at the table saw.
    last = game.version if game.stoppage else last_real_move(game)
    move = min(move, last)
    if move < game.version:
        record = replace(record, actions=record.actions[:move], ended=None)
    match = record.replay()
    return Replay(
        board=Board(view_of(match, None), seats, celebrates=1),
        hands=[(seat, sorted(match.hands[seat.number], key=ORDER.index)) for seat in seats],
        move=move,
        last=last,
        to_move=None if move == last else seats[match.seat],
        ends_a_turn=record.actions[-1:] == (END,),
        dealer=seats[game.dealer],
        verdict=verdict_of(game, seats) if move == last else "",
    )
