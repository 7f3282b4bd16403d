"""What the server does by itself: bots' moves, and turns that ran out of time."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from canonniers_site.core import logs
from canonniers_site.jobs.queue import run_soon
from canonniers_site.live.channels import announce
from games.bots import next_action
from games.engine.cards import Team
from games.engine.events import Stoppage
from games.models import Game, Level, Move
from games.services import outages, over_days, tutorial
from games.services.breaks import resume
from games.services.game_in_play import GameInPlay, StaleError
from games.services.tables import secure_random

logger = logging.getLogger(__name__)

# A countdown may fire a touch early; the sweep leaves it a moment before taking it for lost.
EARLY = timedelta(milliseconds=100)
LOST = timedelta(seconds=1)
LAST_CALL = timedelta(seconds=10)
WALK_OUT = timedelta(minutes=5)
# Absence must never pay.
STAND_IN = Level.BEGINNER


def sweep() -> list[tuple[int, int]]:
    outages.note_sweep()
    give_last_calls()
    return overdue()


def overdue() -> list[tuple[int, int]]:
    """The id and version of each game that is waiting for the server."""
    now = timezone.now()
    due = Game.objects.filter(Q(on_clock=True) | Q(due_at__lte=now - LOST), due_at__lte=now)
    return list(due.values_list("pk", "version"))


def give_last_calls() -> None:
    """Announce again the turns that are running out, in case the first announcement was lost."""
    soon = timezone.now() + LAST_CALL
    waiting = Game.objects.filter(on_clock=True, due_at__range=(soon - 2 * LOST, soon))
    announce(*(game.channel for game in waiting.only("pk")))


def advance(game_id: int, version: int) -> None:
    # First, since noticing an outage moves the deadlines.
    up_until = outages.uptime().until
    game = _if_due(game_id, version)
    if game is None or (game.on_clock and game.due_at and game.due_at > up_until):
        return
    with logs.about(f"the match {game.get_absolute_url()}"), suppress(StaleError):
        in_play = GameInPlay(game)
        if game.status == Game.Status.PAUSED:
            resume(game)
        elif game.status == Game.Status.TOSS:
            in_play.save(due_at=game.due_at)
        elif game.on_clock and game.is_over_days:
            over_days.pass_the_deadline(in_play)
        elif deserters := _walked_out(in_play, up_until):
            in_play.stop(Stoppage.WALKED_OUT, deserters)
            in_play.save(due_at=game.due_at)
        elif _needs_thought(in_play):
            run_soon("expert_move", game_id, version)
        elif game.on_clock:
            _play_missed_turn(in_play)
        else:
            play_for_server(in_play)


def _if_due(game_id: int, version: int) -> Game | None:
    due = Game.objects.filter(pk=game_id, version=version, due_at__lte=timezone.now() + EARLY)
    return due.first()


def _walked_out(in_play: GameInPlay, now: datetime) -> Team | None:
    """The team whose people have all been gone for too long; of two, the one that left first."""
    gone_since = {}
    for team in Team if in_play.game.walk_outs else ():
        people = [seat for seat in in_play.seats if seat.team is team and not seat.bot]
        # With a long clock, the time can pass before a second turn has even come round.
        absences = [seat.away_since for seat in people if seat.away_since and seat.missed_turns > 1]
        if people and len(absences) == len(people) and max(absences) <= now - WALK_OUT:
            gone_since[team] = max(absences)
    return min(gone_since, key=gone_since.__getitem__, default=None)


def _needs_thought(in_play: GameInPlay) -> bool:
    return in_play.on_turn.bot == Level.EXPERT and len(in_play.match.legal) > 1


def play_for_server(in_play: GameInPlay) -> None:
    match = in_play.match
    while in_play.server_moves_next and not match.over and not _needs_thought(in_play):
        seat = in_play.on_turn
        if scripted := tutorial.next_step(in_play.game, match.actions):
            in_play.act(scripted.action, Move.By.BOT if seat.bot else Move.By.AUTOMATIC)
        elif seat.bot:
            in_play.act(next_action(match, seat.bot, secure_random), Move.By.BOT)
        elif seat.has_stand_in:
            in_play.act(next_action(match, STAND_IN, secure_random), Move.By.STAND_IN)
        elif discard := in_play.automatic_discard:
            in_play.act(discard, Move.By.AUTOMATIC)
        if in_play.game.pace_ms:
            break
    in_play.save(due_at=in_play.game.due_at)


@transaction.atomic
def _play_missed_turn(in_play: GameInPlay) -> None:
    match, seat = in_play.match, in_play.on_turn
    seat.missed_turns += 1
    seat.away_since = seat.away_since or timezone.now()
    in_play.act(next_action(match, STAND_IN, secure_random), Move.By.STAND_IN)
    while match.turn.laid and not match.over:
        in_play.act(next_action(match, STAND_IN, secure_random), Move.By.STAND_IN)
    in_play.save(due_at=in_play.game.due_at)
    seat.save(update_fields=["missed_turns", "away_since"])
    logger.info("Match %s: seat %s ran out of time", in_play.game.key, seat.number)
