"""Whatever a fixture needs when its `due_at` comes."""

from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from canonniers_site.core import logs
from canonniers_site.core.long_writes import BusyError
from games.services import pulse
from leagues.models import Fixture
from leagues.models.fixtures import OPENS_EARLY, FixtureQuerySet
from leagues.services import final_whistle, kick_off, scoresheets
from leagues.services.guards import locked, may_end_a_stage

# How long a queued task has before the sweep takes it for lost, or failed, and queues another.
LEASE = timedelta(seconds=5)
REST_SECONDS = 3


def overdue(since: datetime) -> FixtureQuerySet:
    return Fixture.objects.filter(due_at__lte=since)


@transaction.atomic
def claim_due() -> list[int]:
    now = timezone.now()
    due = overdue(now).filter(Q(claimed_at=None) | Q(claimed_at__lte=now - LEASE))
    free = due.select_for_update(skip_locked=True, no_key=True)
    ids = list(free.order_by("due_at").values_list("pk", flat=True))
    if ids:
        Fixture.objects.filter(pk__in=ids).update(claimed_at=now)
    return ids


def look_after(fixture_id: int) -> None:
    """Harmless when early or repeated: it does what the fixture's state and the time call for."""
    fixture = Fixture.objects.select_related("competition").filter(pk=fixture_id).first()
    if fixture is None or fixture.due_at is None:
        return
    competition, uptime = fixture.competition, pulse.uptime()
    if cache.get(busy := f"busy:{competition.pk}"):
        return
    is_long = fixture.status != Fixture.Status.SCHEDULED and may_end_a_stage(competition)
    with logs.about(f"the fixture {fixture.get_absolute_url()}"):
        try:
            with locked(competition, is_long=is_long, wait=False):
                if Fixture.objects.filter(pk=fixture_id, due_at__isnull=False).update(
                    claimed_at=None
                ):
                    fixture.reload()
                    _attend_to(fixture, uptime)
        except BusyError:
            # Every table needs these workers. The sweep brings the competition's fixtures back.
            cache.set(busy, True, REST_SECONDS)


def _attend_to(fixture: Fixture, uptime: pulse.Uptime) -> None:
    match fixture.status:
        case Fixture.Status.SCHEDULED if not _is_time_to_open(fixture):
            fixture.plan()
            fixture.save(update_fields=["due_at"])
        case Fixture.Status.SCHEDULED | Fixture.Status.OPEN:
            kick_off.watch_table(fixture, uptime)
        case Fixture.Status.PLAYING:
            final_whistle.collect(fixture)
        case Fixture.Status.REPORTED:
            scoresheets.confirm_by_silence(fixture, uptime)
        case _:
            fixture.due_at = None
            fixture.save(update_fields=["due_at"])


def _is_time_to_open(fixture: Fixture) -> bool:
    return fixture.starts_at is not None and timezone.now() >= fixture.starts_at - OPENS_EARLY
