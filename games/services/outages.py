"""Knowing when the site was down, so that nobody pays for it.

The sweep and the web processes each leave a mark every second. After a gap in either, every time
control makes up for it; and a deadline passes only once the site is known to have been up then.
"""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from canonniers_site.live.channels import announce
from games.models import Game, Heartbeat, Seat
from games.models.heartbeat import OUTAGE
from games.models.quick_queries import save_moves
from games.services.tables import SECONDS_TO_CHOOSE
from games.services.time_controls import time_control_of

logger = logging.getLogger(__name__)

OTHERS_BEAT_WITHIN = timedelta(seconds=3)


class Uptime(NamedTuple):
    """A span in which people could play. Nobody's absence counts outside it."""

    since: datetime
    until: datetime


def note_sweep() -> None:
    _note("swept_at")


def note_serving(*, silent_since: datetime | None = None, **kwargs: object) -> bool:
    """A process that has been silent tells of an outage, unless another has served meanwhile.

    It returns False, and leaves no mark, while it is too early to know.
    """
    now, interrupted = timezone.now(), False
    if silent_since:
        last = Heartbeat.objects.values_list("served_at", flat=True).first()
        interrupted = last is None or last < silent_since
        if interrupted and last and now - last < OTHERS_BEAT_WITHIN:
            return False
    _note("served_at", interrupted=interrupted)
    return True


def uptime() -> Uptime:
    heartbeat = Heartbeat.objects.filter(swept_at__gte=timezone.now() - OUTAGE).first()
    if heartbeat is None:
        # The caller has itself sat out an outage in the queue.
        note_sweep()
        heartbeat = Heartbeat.objects.get()
    return Uptime(heartbeat.up_since, heartbeat.served_at or heartbeat.up_since)


def _note(mark: str, *, interrupted: bool = False) -> None:
    now = timezone.now()
    steady = Heartbeat.objects.filter(**{f"{mark}__gte": now - OUTAGE})
    if interrupted or not steady.update(**{mark: now}):
        with transaction.atomic():
            last = Heartbeat.objects.select_for_update().first()
            Heartbeat.objects.update_or_create(id=1, defaults={mark: now, "up_since": now})
            _make_up_for_outage(last.down_since if last else now, now)


def _make_up_for_outage(down_since: datetime, now: datetime) -> None:
    waiting = Game.objects.select_for_update().filter(on_clock=True).order_by("pk")
    games = list(waiting.defer("deck").prefetch_related("seats"))
    for game in games:
        if game.status == Game.Status.TOSS:
            columns = {"due_at": now + timedelta(seconds=SECONDS_TO_CHOOSE)}
        else:
            columns = time_control_of(game, list(game.seats.all())).after_outage(down_since, now)
        save_moves(game, {}, columns, ())
    announce(*(game.channel for game in games))
    Seat.objects.filter(away_since__isnull=False, game__finished_at=None).update(away_since=now)
    if games:
        logger.warning("The site was interrupted, so %s clocks are put back", len(games))
