"""A game loaded for play: the one place where moves are made and saved."""

import logging
from contextlib import nullcontext
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from canonniers_site.jobs.queue import run_soon
from canonniers_site.live import presence
from canonniers_site.live.channels import announce
from games.bots.club import least_useful_first
from games.engine.actions import DISCARD, END, Action
from games.engine.cards import Card, Team, team_of
from games.engine.events import Happening, Stoppage
from games.engine.outlook import is_settled
from games.engine.succession import Situation
from games.engine.view import view_of
from games.models import Game, Move, Seat
from games.models.quick_queries import save_moves
from games.services import matches, turn_notices
from games.services.time_controls import TimeControl, Wait, time_control_of
from games.signals import game_finished

logger = logging.getLogger(__name__)

# Bots wait this many times longer while the dice or a goal are on show.
CELEBRATION = 3


class StaleError(Exception):
    """The game has moved on since it was read."""


class GameInPlay:
    def __init__(self, game: Game, seats: list[Seat] | None = None) -> None:
        self.game = game
        self.seats = seats or list(Seat.objects.filter(game=game))
        self.match = matches.match_of(game)
        self._moves: list[tuple[int, str, str]] = []
        self._changes: dict[str, Any] = {}
        self._moved: set[Seat] = set()

    @property
    def on_turn(self) -> Seat:
        return self.seats[self.match.seat]

    @property
    def server_moves_next(self) -> bool:
        seat, game = self.on_turn, self.game
        if seat.bot or seat.has_stand_in:
            return True
        return self.automatic_discard is not None and not (
            game.is_over_days and presence.is_looking_at(seat.person, game.get_absolute_url())
        )

    @property
    def automatic_discard(self) -> Action | None:
        """If the person on turn must discard, and leaves that to the server: the least useful."""
        seat, match = self.on_turn, self.match
        if not seat.auto_discard or match.turn.laid or match.turn.playable(match.hands[match.seat]):
            return None
        cards = least_useful_first(view_of(match, match.seat))
        return next((DISCARD[card] for card in cards if card not in seat.kept_cards), None)

    def act(self, action: Action, by: Move.By) -> None:
        """Make a move, and then those that nobody need be asked about."""
        if self.game.is_over_days and by is Move.By.PLAYER:
            self.on_turn.last_move = len(self.match.actions) + 1
            self._moved.add(self.on_turn)
        self._move(action, by)
        if self.match.legal == [END]:
            self._move(END, Move.By.REFEREE)
        if self.game.golden_goal and self.match.goal_piles:
            self.stop(Stoppage.GOLDEN_GOAL, team_of(self.match.goal_piles[0].seat).rival)
        elif is_settled(self.match):
            while not self.match.over:
                self._move(self.match.legal[-1], Move.By.REFEREE)

    def copy_moves(self, actions: list[Action]) -> None:
        for action in actions:
            self._move(action, Move.By.COPIED)

    def stop(self, reason: Stoppage, loser: Team) -> None:
        self.match.stop()
        self._changes |= {"stoppage": reason, "stopped_against": loser}

    def save(self, **still: Any) -> None:
        """Store what was played, provided the game is as it was read and matches `still`."""
        game = self.game
        with transaction.atomic() if self.match.over or game.is_over_days else nullcontext():
            self._store(still)
            if game.is_over_days:
                self._tell_the_players()
            if self.match.over:
                self._count_feats()
                game_finished.send(Game, game=game)
        if self.match.over:
            logger.info("Match %s is over, %s–%s", game.key, game.blanc_goals, game.vert_goals)
            return
        matches.keep(game, self.match)
        if game.due_at and not game.on_clock:
            countdown = (game.due_at - timezone.now()).total_seconds()
            run_soon("advance_game", game.pk, game.version, countdown=max(countdown, 0))

    def _store(self, still: dict[str, Any]) -> None:
        game, score = self.game, self.match.score
        scored = score != {team: game.goals_of(team) for team in Team}
        time_control = time_control_of(game, self.seats)
        changes = self._changes | self._what_is_next(time_control)
        changes |= {
            "version": len(self.match.actions),
            "blanc_goals": score[Team.BLANC],
            "vert_goals": score[Team.VERT],
        }
        # Of a double click, a second tab and a repeated task, only the first gets past this.
        as_read = {"version": game.version, "status": game.status} | time_control.as_read() | still
        if not save_moves(game, as_read, changes, self._moves):
            raise StaleError
        for field, value in changes.items():
            setattr(game, field, value)
        self._moves = []
        announce(game.channel, *(game.parent_channels.split() if scored else ()))

    def _move(self, action: Action, by: Move.By) -> None:
        self.match.play(action)
        self._moves.append((len(self.match.actions), str(action), by.value))

    def _tell_the_players(self) -> None:
        game = self.game
        Seat.objects.bulk_update(self._moved, ["last_move"])
        is_needed = game.on_clock and self.automatic_discard is None
        turn_notices.call(game, self.seats, self.on_turn if is_needed else None)
        if self.match.over:
            turn_notices.tell_the_end(game, self.seats)

    def _count_feats(self) -> None:
        laid = [event for event in self.match.events if event.what is Happening.LAID]
        keepers = [event.seat for event in laid if event.situation is Situation.SAVE]
        for seat in self.seats:
            piles = [len(pile.cards) for pile in self.match.goal_piles if pile.seat == seat.number]
            seat.goals, seat.longest_pile = len(piles), max(piles, default=0)
            seat.saves = keepers.count(seat.number)
        Seat.objects.bulk_update(self.seats, ["goals", "saves", "longest_pile"])

    def _what_is_next(self, time_control: TimeControl) -> dict[str, Any]:
        now, match, wait = timezone.now(), self.match, None
        columns: dict[str, Any] = {"status": Game.Status.PLAYING, "due_at": None}
        if match.over:
            columns |= {"status": Game.Status.OVER, "finished_at": now}
        elif self.server_moves_next:
            columns["due_at"] = now + self._pause()
        else:
            may_discard = self.automatic_discard is not None
            wait = Wait(self.on_turn, bool(self._moves), bool(match.turn.laid), may_discard)
        timed = time_control.columns(wait, now)
        return columns | timed | {"on_clock": "due_at" in timed}

    def _pause(self) -> timedelta:
        events = self.match.events
        on_show = not events or events[-1].card in {Card.BUT, Card.BUT_REFUSE}
        return timedelta(milliseconds=self.game.pace_ms * (CELEBRATION if on_show else 1))
