"""A finished match, with every card face up."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from games.bots import expert
from games.bots.review import Decision
from games.engine.actions import CARD_DISCARDED_BY, END
from games.engine.cards import Card, Team
from games.engine.events import Happening
from games.engine.record import Record
from games.engine.turns import turns_of
from games.engine.view import view_of
from games.models import Game, Review, Seat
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


def minute_of(move: int, length: int) -> int:
    return max(1, MINUTES * move // max(length, 1))


def report_of(game: Game) -> Report:
    seats = list(game.seats.all())
    board = Board(view_of(game.record().replay(), None), seats)
    piles = {pile.move: pile.cards for pile in board.view.goal_piles}
    length = last_real_move(game)
    goals = dict.fromkeys(Team, 0)
    highlights = []
    for before, event in pairwise(board.view.events):
        if event.what in {Happening.SCORED, Happening.DISALLOWED}:
            line = board.line(event)
            goals[line.team] += event.what is Happening.SCORED
            minute = minute_of(event.move, length)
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
    decisions: list[int]
    """The moves after which someone had a choice of what to lay, or made a mistake."""
    me: None = None
    """A replay is seen from no seat."""
    speakers: tuple[Seat, ...] = ()


def replay_at(game: Game, move: int) -> Replay:
    seats, record = list(game.seats.all()), game.record()
    # Once no goal is possible the referee plays the cards out, which nobody at the table saw.
    last = game.version if game.stoppage else last_real_move(game)
    move, decisions = min(move, last), _decisions(game, record)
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
        decisions=decisions,
    )


def _decisions(game: Game, record: Record) -> list[int]:
    """Most turns are a forced discard, and stepping through those would take all evening."""
    judged = Review.objects.filter(game=game).values_list("decisions", flat=True).first() or ()
    mistakes = {each["move"] for each in judged if Decision(**each).is_a_mistake}
    return [
        len(match.actions)
        for match, played in turns_of(record)
        if len(match.actions) in mistakes
        or (
            played[0] not in CARD_DISCARDED_BY and expert.candidates(view_of(match, match.seat))[1:]
        )
    ]
