"""A live table, as one visitor sees it."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.cards import Card, Team
from games.engine.events import Stoppage
from games.engine.succession import Situation
from games.engine.view import View, from_seat, view_of
from games.models import Advice, Game, Move, Seat
from games.presentation.board import Board, Line, side_name
from games.presentation.hand import Hand, Mode, advised, guided, on_turn, waiting
from games.services import expert, matches, over_days, tutorial
from games.services.time_controls import Banks
from games.services.tutorial import Step
from games.services.visitors import Visitor
from games.wording.commentary import advice_in_words
from games.wording.names import house_rules_in

PHRASE_ON_SHOW = timedelta(seconds=6)


@dataclass
class TablePage:
    key: str
    kind: str
    status: str
    version: int
    seats: list[Seat]
    me: Seat | None
    dealer: Seat
    view: View
    board: Board
    seconds_left: int | None
    verdict: str
    winner: Team | None
    house_rules: list[str]
    cut_short: bool
    """The view stops where the score could no longer change; the rest was played out."""
    fast: bool
    rematch_offered: bool
    step: Step | None
    may_ask_for_hint: bool
    hint: Advice | None
    lesson_just_ended: bool
    banks: dict[Team, timedelta] | None
    """In a match over days that is under way."""
    has_next_match: bool
    is_shared: bool
    """Both play on this device, so it shows a hand only to whoever has taken it for their turn."""

    @cached_property
    def since_last_turn(self) -> list[Line]:
        if not (self.banks and self.me):
            return []
        return [self.board.line(e) for e in self.view.events if e.move > self.me.last_move]

    @cached_property
    def hand(self) -> Hand:
        view, is_on = self.view, self.status == Game.Status.PLAYING
        if self.me is None:
            return waiting((), None, "")
        if not view.legal:
            return waiting(
                view.hand, view.drawn, _("It is not your turn.") if is_on else self.prompt
            )
        if self.hint and self.hint.action:
            return advised(on_turn(view), self.hint.action)
        return guided(on_turn(view), self.step) if self.step else on_turn(view)

    @cached_property
    def to_move(self) -> Seat | None:
        if self.status == Game.Status.TOSS:
            return self.dealer
        if self.status != Game.Status.PLAYING or self.view.to_move is None:
            return None
        return self.seats[self.view.to_move]

    @cached_property
    def my_turn(self) -> bool:
        return self.me is not None and self.me == self.to_move

    @property
    def is_changing_hands(self) -> bool:
        return self.is_shared and not self.my_turn

    @property
    def speakers(self) -> list[Seat]:
        recently = timezone.now() - PHRASE_ON_SHOW
        return [seat for seat in self.seats if seat.spoke_at and seat.spoke_at >= recently]

    @property
    def request(self) -> Seat | None:
        """Someone whose wish awaits the viewer's agreement."""
        me = self.me
        if me is None or self.status not in {Game.Status.PLAYING, Game.Status.PAUSED}:
            return None
        others = (seat for seat in self.seats if seat.wish and seat.wish != me.wish)
        return next(
            (seat for seat in others if (seat.team is me.team) == (seat.wish == Seat.Wish.RESIGN)),
            None,
        )

    @property
    def has_bots(self) -> bool:
        return not all(seat.has_a_say for seat in self.seats)

    @property
    def is_solo(self) -> bool:
        return sum(not seat.bot for seat in self.seats) == 1

    @property
    def picks_mates(self) -> bool:
        return self.kind == Game.Kind.FRIENDLY and len(self.seats) > 2

    @property
    def news(self) -> str:
        """What takes the place of the last line of commentary."""
        if self.banks and self.me and self.me.has_stand_in:
            return _("Your side's time has run out: a robot plays for it.")
        if self.lesson_just_ended:
            return _("Well done, the lesson is over. Play on!")
        return _("No more goals were possible.") if self.cut_short else ""

    @property
    def prompt(self) -> str:
        """What is happening, and what the viewer can do."""
        if self.verdict:
            return self.verdict
        if self.status == Game.Status.TOSS:
            if self.my_turn:
                return _("You won the dice: choose your side.")
            return _("%(player)s won the dice and is choosing a side.") % {"player": self.dealer}
        if self.status == Game.Status.PAUSED:
            return _("The match is paused.")
        if self.status == Game.Status.ADJOURNED:
            return _("The organiser has adjourned the match.")
        if self.step and self.me:
            return str(self.step.guidance)
        if self.my_turn:
            return advice_in_words(self.hint) or self._my_prompt()
        return self.board.to_play

    def _my_prompt(self) -> str:
        turn = self.view.turn
        at_kick_off = turn.position.situation is Situation.KICK_OFF
        if self.hand.mode is Mode.DISCARD:
            if at_kick_off:
                return _("No Pass to kick off with: tap a card to discard it.")
            return _("Nothing can be laid: tap a card to discard it.")
        if at_kick_off:
            return _("Your kick-off: lay a Pass.")
        if Card.BUT in self.view.legal:
            return _("You can score: lay your Goal!")
        if not turn.finished and turn.laid:
            return _("Finish the move: lay its follow-up.")
        if turn.laid:
            return _("Lay another card, or end your turn.")
        return _("Your turn: lay one of the bright cards.")


class GameSnapshot:
    """A game read once, to be shown to any number of visitors."""

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game, self.seats = game, seats
        if game.status == Game.Status.OVER and not game.stoppage:
            self._match = game.record_of(game.actions()[: last_real_move(game)]).replay()
        else:
            self._match = matches.match_of(game)
        self._public = view_of(self._match, None)
        is_timed = game.is_over_days and game.status == Game.Status.PLAYING
        self._banks = Banks(game, seats).left(timezone.now()) if is_timed else None
        # One for each language, since a board remembers its words.
        self._boards = defaultdict[str, Board](lambda: Board(self._public, seats))

    def page_for(self, visitor: Visitor, language: str) -> TablePage:
        game, seats, actions = self.game, self.seats, self._match.actions
        me, view = visitor.seat_among(seats), self._public
        # Seats can still change during the toss, so until the deal nobody is shown a hand.
        is_shared = me is not None and visitor.shares(me)
        is_theirs = me and game.status == Game.Status.PLAYING and view.to_move == me.number
        if me and game.is_dealt and (is_theirs or not is_shared):
            view = from_seat(view, self._match, me.number)
        if game.status != Game.Status.PLAYING:
            view = view._replace(legal=())
        step = None if game.has_ended else tutorial.next_step(game, actions)
        coached = bool(view.legal) and step is None and expert.is_practice(game, seats)
        return TablePage(
            key=game.key,
            kind=game.kind,
            status=game.status,
            version=game.version,
            seats=seats,
            me=me,
            dealer=seats[game.dealer],
            view=view,
            board=self._boards[language],
            # Over days, a short clock would tell the others that the player has nothing to lay.
            seconds_left=_seconds_left(game) if view.legal or not game.is_over_days else None,
            verdict=verdict_of(game, seats),
            winner=game.winner if game.status == Game.Status.OVER else None,
            house_rules=house_rules_in(game.options),
            cut_short=len(actions) < game.version - 1,
            fast=game.pace_ms < settings.BOT_PACE_MS,
            rematch_offered=game.has_ended and bool(game.rematch and not game.rematch.has_ended),
            step=step,
            may_ask_for_hint=coached,
            hint=game.advice.filter(move=game.version).first() if coached else None,
            lesson_just_ended=me is not None and tutorial.has_just_ended(game, actions),
            banks=self._banks,
            is_shared=is_shared,
            has_next_match=bool(game.is_over_days and me and not view.legal)
            and over_days.turns_of(visitor).exclude(game=game).exists(),
        )


def last_real_move(game: Game) -> int:
    last = game.moves.exclude(by=Move.By.REFEREE).last()
    return last.number if last else 0


def verdict_of(game: Game, seats: list[Seat]) -> str:
    if game.status == Game.Status.CLOSED:
        return _("This table was closed without a result.")
    if game.status != Game.Status.OVER:
        return ""
    low, high = sorted(map(game.goals_of, Team))
    # Without the joiner, a line can end between the two figures.
    score = f"{high}–\N{WORD JOINER}{low}"
    if game.winner is None:
        return _("Full time: a %(score)s draw.") % {"score": score}
    sentences: dict[str, str] = {
        "": _("Full time, %(score)s. Winners: %(winner)s."),
        Stoppage.RESIGNED: _("Winners: %(winner)s. Their rivals resigned."),
        Stoppage.WALKED_OUT: _("Winners: %(winner)s. Their rivals left the table."),
        Stoppage.GOLDEN_GOAL: _("Golden goal! Winners: %(winner)s."),
    }
    return sentences[game.stoppage] % {"score": score, "winner": side_name(seats, game.winner)}


def _seconds_left(game: Game) -> int | None:
    if not (game.on_clock and game.due_at):
        return None
    seconds = max(0, math.ceil((game.due_at - timezone.now()).total_seconds()))
    return seconds if seconds <= 60 or (game.turn_seconds and not game.is_over_days) else None
