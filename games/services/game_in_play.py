"""A game loaded for play: the one place where moves are made and saved."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from canonniers_site.jobs.queue import run_soon
from canonniers_site.live.channels import announce
from games.engine.actions import END, Action
from games.engine.cards import Card, Team, team_of
from games.engine.events import Happening, Stoppage
from games.engine.outlook import is_settled
from games.engine.succession import Situation
from games.models import Game, Move, Seat
from games.models.quick_queries import save_moves
from games.services import matches
from games.signals import game_finished

logger = logging.getLogger(__name__)

# Someone who lays a card at the last moment still gets to finish the turn.
SECONDS_TO_FINISH_A_TURN = 10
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

    @property
    def on_turn(self) -> Seat:
        return self.seats[self.match.seat]

    @property
    def server_moves_next(self) -> bool:
        seat, match = self.on_turn, self.match
        must_discard = not match.turn.laid and not match.turn.playable(match.hands[match.seat])
        return bool(seat.bot) or seat.has_stand_in or (seat.auto_discard and must_discard)

    def act(self, action: Action, by: Move.By) -> None:
        """Make a move, and then those that nobody need be asked about."""
        self._move(action, by)
        if self.match.legal == [END]:
            self._move(END, Move.By.REFEREE)
        if self.game.golden_goal and self.match.goal_piles:
            self.stop(Stoppage.GOLDEN_GOAL, team_of(self.match.goal_piles[0].seat).rival)
        elif is_settled(self.match):
            while not self.match.over:
                self._move(self.match.legal[-1], Move.By.REFEREE)

    def stop(self, reason: Stoppage, loser: Team) -> None:
        self.match.stop()
        self._changes |= {"stoppage": reason, "stopped_against": loser}

    def save(self, **still: Any) -> None:
        """Store what was played, provided the game is as it was read and matches `still`."""
        game = self.game
        if self.match.over:
            with transaction.atomic():
                self._store(still)
                self._count_feats()
                game_finished.send(Game, game=game)
            logger.info("Match %s is over, %s–%s", game.key, game.blanc_goals, game.vert_goals)
            return
        self._store(still)
        matches.keep(game, self.match)
        if game.due_at and not game.on_clock:
            countdown = (game.due_at - timezone.now()).total_seconds()
            run_soon("advance_game", game.pk, game.version, countdown=max(countdown, 0))

    def _store(self, still: dict[str, Any]) -> None:
        game, score = self.game, self.match.score
        scored = score != {team: game.goals_of(team) for team in Team}
        changes = self._changes | self._what_is_next()
        changes |= {
            "version": len(self.match.actions),
            "blanc_goals": score[Team.BLANC],
            "vert_goals": score[Team.VERT],
        }
        # Of a double click, a second tab and a repeated task, only the first gets past this.
        as_read = {"version": game.version, "status": game.status, **still}
        if not save_moves(game, as_read, changes, self._moves):
            raise StaleError
        for field, value in changes.items():
            setattr(game, field, value)
        self._moves = []
        announce(game.channel, *(game.parent_channels.split() if scored else ()))

    def _move(self, action: Action, by: Move.By) -> None:
        self.match.play(action)
        self._moves.append((len(self.match.actions), str(action), by.value))

    def _count_feats(self) -> None:
        laid = [event for event in self.match.events if event.what is Happening.LAID]
        keepers = [event.seat for event in laid if event.situation is Situation.SAVE]
        for seat in self.seats:
            piles = [len(pile.cards) for pile in self.match.goal_piles if pile.seat == seat.number]
            seat.goals, seat.longest_pile = len(piles), max(piles, default=0)
            seat.saves = keepers.count(seat.number)
        Seat.objects.bulk_update(self.seats, ["goals", "saves", "longest_pile"])

    def _what_is_next(self) -> dict[str, Any]:
        now = timezone.now()
        if self.match.over:
            return {
                "status": Game.Status.OVER,
                "finished_at": now,
                "due_at": None,
                "on_clock": False,
            }
        if self.server_moves_next:
            return {"status": Game.Status.PLAYING, "due_at": now + self._pause(), "on_clock": False}
        deadline = self._deadline(now)
        return {"status": Game.Status.PLAYING, "due_at": deadline, "on_clock": bool(deadline)}

    def _pause(self) -> timedelta:
        events = self.match.events
        on_show = not events or events[-1].card in {Card.BUT, Card.BUT_REFUSE}
        return timedelta(milliseconds=self.game.pace_ms * (CELEBRATION if on_show else 1))

    def _deadline(self, now: datetime) -> datetime | None:
        game = self.game
        if not game.turn_seconds and sum(not seat.bot for seat in self.seats) < 2:
            return None
        same_turn = self.match.turn.laid or not self._moves
        if not (same_turn and game.status == Game.Status.PLAYING and game.on_clock and game.due_at):
            return now + timedelta(seconds=game.clock_seconds)
        if not self._moves:
            return game.due_at
        grace = timedelta(seconds=min(SECONDS_TO_FINISH_A_TURN, game.clock_seconds))
        return max(game.due_at, now + grace)
