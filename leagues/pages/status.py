"""The staff's view of whether the site is keeping up."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from canonniers_site.accounts.http import UserRequest
from canonniers_site.accounts.permissions import require
from canonniers_site.backups.saving import last_made
from canonniers_site.jobs.kinds import Lane
from canonniers_site.live import relay
from canonniers_site.notifications import dispatch
from games.models import Game, Heartbeat
from games.models.heartbeat import OUTAGE
from leagues.fixtures.services import timekeeper
from leagues.moderation.models import Report

LATE = timedelta(seconds=10)
LATE_BACKUP = timedelta(days=2)
LONGEST_QUEUE = 500
SHOWN = 20


class Check(NamedTuple):
    name: str
    finding: str
    is_fine: bool


@require_safe
@never_cache
def status(request: UserRequest) -> HttpResponse:
    require(request.user.is_staff)
    now = timezone.now()
    games = Game.objects.filter(due_at__lte=now - LATE).defer("deck")
    fixtures = timekeeper.overdue(now - LATE).for_display().select_related("competition")
    late = games.count() + fixtures.count()
    reports = Report.objects.filter(is_settled=False).count()
    checks = [
        Check(_("Database"), connection.display_name, True),
        _redis(),
        _sweep(now),
        Check(_("Overdue matches and fixtures"), str(late), not late),
        _mail(),
        _push(),
        _backup(now),
        Check(_("Reports to deal with"), str(reports), not reports),
    ]
    context = {
        "checks": checks,
        "overdue": [*games[:SHOWN], *fixtures[:SHOWN]],
        "playing": Game.objects.filter(status=Game.Status.PLAYING).count(),
        "heartbeat": Heartbeat.objects.first(),
    }
    return render(request, "pages/status.html", context)


def _redis() -> Check:
    if not settings.REDIS_URL:
        return Check("Redis", _("Not used: one process does everything."), True)
    try:
        with relay.client().pipeline() as pipeline:
            for lane in Lane:
                pipeline.llen(lane.value)
            queued = sum(pipeline.execute())
    except RedisError:
        return Check("Redis", _("No answer. People can move, but robots and clocks wait."), False)
    return Check("Redis", _("Tasks waiting: %(count)s") % {"count": queued}, queued < LONGEST_QUEUE)


def _sweep(now: datetime) -> Check:
    swept_at = Heartbeat.objects.values_list("swept_at", flat=True).first()
    name, advice = _("Last automatic check"), _("Are beat and a worker running?")
    if swept_at is None:
        return Check(name, advice, False)
    age = _("%(seconds)s s ago.") % {"seconds": round((now - swept_at).total_seconds())}
    is_fine = now - swept_at < OUTAGE
    return Check(name, age if is_fine else f"{age} {advice}", is_fine)


def _mail() -> Check:
    if not settings.HAS_MAIL_SERVER:
        return Check(_("Mail"), _("No mail server is set. Hand out password-reset links."), True)
    return _held_up(_("Mail"), "mail")


def _push() -> Check:
    name = _("Push notifications")
    if not settings.IS_PUBLIC:
        return Check(name, _("Phones take them only from a site with an https:// address."), True)
    return _held_up(name, "push")


def _held_up(name: str, channel: str) -> Check:
    stuck = dispatch.held_up(channel)
    return Check(name, _("Held up: %(count)s") % {"count": stuck}, not stuck)


def _backup(now: datetime) -> Check:
    made = last_made()
    finding = _("%(time)s ago.") % {"time": timesince(made, now)} if made else _("None yet.")
    is_recent = made is not None and now - made < LATE_BACKUP
    return Check(_("Last backup"), finding, is_recent or not settings.IS_PUBLIC)
