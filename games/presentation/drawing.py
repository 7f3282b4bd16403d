"""Putting a table together from its parts. What its viewers share is drawn once for them all."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from markupsafe import Markup

from games.engine.cards import Team, team_of
from games.models import Game
from games.presentation.macros import macros
from games.presentation.report import Replay
from games.presentation.table import TablePage
from games.wording.names import time_left


def _joined(parts: Iterable[str]) -> Markup:
    """Only for what macros have drawn, which is escaped already."""
    return Markup("".join(parts))


class BoardDrawing:
    """The part that everyone sees, in the active `language`. `shown` is any one viewer's."""

    def __init__(self, shown: TablePage | Replay, language: str, parent_url: str) -> None:
        self.parent_url, self.draw = parent_url, macros(language)
        board, view, draw = shown.board, shown.board.view, self.draw
        names, moment = board.names, board.moment.event if board.moment else None
        self._last_goal = moment and moment.move
        self._sides = tuple(
            (team, name, goals, tuple((pile, names[pile.seat]) for pile, _seat in piles))
            for team, name, goals, piles in board.sides
        )
        on_turn = shown.to_move and shown.to_move.number
        self._players = [
            (n, team_of(n), names[n], bool(seat.name), held, seat.has_stand_in, n == on_turn)
            for seat, held in board.players
            for n in [seat.number]
        ]
        throwers = board.seats if shown.dealer.dice and not view.events else ()
        dice = tuple((str(each), tuple(each.dice), each == shown.dealer) for each in throwers)
        speech = tuple(
            (each.number, str(each), each.spoke_at, each.get_phrase_display())
            for each in shown.speakers
        )
        ball = board.ball_description, view.ball, board.ball_spot
        self._pitch = draw.pitch(board.left, *ball, dice, speech, moment)
        self._pile = _joined(draw.pile_card(line.event, line.team) for line in board.pile)
        self._heaps = draw.heaps(view.stock, len(view.discards))

    def board(self, shown: TablePage | Replay) -> Markup:
        draw, board, owner = self.draw, shown.board, shown.board.view.owner
        number, team = (shown.me.number, shown.me.team) if shown.me else (None, None)
        follows = owner and draw.follows(
            board.replies, owner, team, board.name_of(owner), board.name_of(owner.rival)
        )
        players = _joined([draw.player(*each, each[0] == number) for each in self._players])
        return _joined(
            [
                draw.scoreboard(self.parent_url, self._sides, team, self._last_goal),
                draw.players(players),
                self._pitch,
                draw.piles(self._pile, bool(shown.verdict), follows, self._heaps),
            ]
        )


class TableDrawing(BoardDrawing):
    def __init__(self, table: TablePage, language: str, parent_url: str, title: str) -> None:
        super().__init__(table, language, parent_url)
        draw, board, view = self.draw, table.board, table.board.view
        told = [(line.event, line.team, board.names[line.event.seat]) for line in board.commentary]
        lines = _joined([draw.commentary_line(*each) for each in told])
        self._commentary = draw.commentary(title, parent_url, table.house_rules, lines)
        self._last_words = draw.comment(told[0][0], told[0][2]) if told else ""
        piles = (", ".join(map(draw.card_name, each)) for each in (view.pile, view.discards))
        self._read_piles = draw.read_piles(*piles)
        self._has_bots, self._is_solo = table.has_bots, table.is_solo

    def table(self, table: TablePage, csrf_token: object = "") -> Markup:
        draw, me, is_over = self.draw, table.me, bool(table.verdict)
        # Between two turns, nobody can tell who is looking.
        viewer = replace(table, me=None) if table.is_changing_hands else table
        felt = [self.board(viewer), self._prompt(table)]
        if table.request:
            felt.append(draw.request(table))
        if is_over:
            felt.append(draw.full_time(table, self.parent_url, csrf_token))
        elif table.status == Game.Status.TOSS:
            felt.append(draw.toss(table) if table.my_turn else "")
        elif table.is_changing_hands:
            felt.append(
                draw.pass_the_device(table.key, str(table.to_move)) if table.to_move else ""
            )
        elif me:
            felt.append(self._hand(table))
        panels, reading = [self._commentary], ""
        if me and viewer.me:
            switches = me.auto_discard, self._has_bots, table.fast, bool(me.wish), self._is_solo
            is_live = not table.banks
            panels.insert(0, draw.controls(table.key, table.status, is_over, is_live, *switches))
        if table.banks:
            panels.insert(0, self._over_days(table, table.banks))
        if table.view.hand and not is_over:
            reading = draw.read_hand(_joined(map(draw.full_card, dict.fromkeys(table.view.hand))))
        state = table.kind, table.version, table.status, me and not is_over, table.my_turn
        return Markup(
            draw.layout(*state, _joined(felt), _joined(panels), reading, self._read_piles)
        )

    def _prompt(self, table: TablePage) -> str:
        draw, me = self.draw, table.me
        news = table.news or ("" if table.verdict else self._last_words)
        mode = "lay" if table.my_turn and table.status == Game.Status.TOSS else table.hand.mode
        buttons = ""
        if me:
            is_away = me.has_stand_in and not (table.verdict or table.banks)
            offers = table.status == "paused", table.may_ask_for_hint, table.has_next_match
            buttons = draw.prompt_buttons(table.key, is_away, *offers)
        mover = table.to_move
        bank = (
            time_left(table.banks[mover.team]) if table.banks and mover and mover.has_a_say else ""
        )
        return str(
            draw.prompt(mode, news, table.prompt, table.my_turn, buttons, table.seconds_left, bank)
        )

    def _over_days(self, table: TablePage, banks: dict[Team, timedelta]) -> str:
        me, people = table.me, {seat.team for seat in table.seats if not seat.bot}
        sides = tuple(
            (s.name, time_left(banks[s.team])) for s in table.board.sides if s.team in people
        )
        held = dict.fromkeys(table.view.hand)
        cards = tuple((card, card in me.kept_cards) for card in held) if me else ()
        return str(self.draw.over_days(table.key, sides, me and me.auto_discard, cards))

    def _hand(self, table: TablePage) -> str:
        mode, held, *choices = table.hand
        cards = _joined([self.draw.held_card(each, mode) for each in held])
        return str(self.draw.hand(table.key, table.version, mode, cards, *choices))
