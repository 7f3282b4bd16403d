"""Whatever a fixture needs when its `due_at` comes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.services import clocks
from leagues.models import Fixture
from leagues.models.fixtures import OPENS_EARLY
from leagues.services import final_whistle, kick_off, scoresheets
from leagues.services.guards import locked

# How long a queued task has before the sweep takes it for lost, or failed, and queues another.
LEASE = timedelta(seconds=5)


@transaction.atomic
def claim_due() -> list[int]:
    now = timezone.now()
    due = Fixture.objects.filter(due_at__lte=now).select_for_update(skip_locked=True, no_key=True)
    ids = list(due.order_by("due_at").values_list("pk", flat=True))
    if ids:
        Fixture.objects.filter(pk__in=ids).update(due_at=now + LEASE)
    return ids


def look_after(fixture_id: int) -> None:
    """Harmless when early or repeated: it does what the fixture's state and the time call for."""
    fixture = Fixture.objects.select_related("competition").filter(pk=fixture_id).first()
    if fixture is None or fixture.due_at is None:
        return
    up_since = clocks.up_since()
    with locked(fixture.competition):
        if not Fixture.objects.filter(pk=fixture_id, due_at__isnull=False).exists():
            return
        fixture.reload()
        match fixture.status:
            case Fixture.Status.SCHEDULED if not _is_time_to_open(fixture):
                fixture.plan()
                fixture.save(update_fields=["due_at"])
            case Fixture.Status.SCHEDULED | Fixture.Status.OPEN:
                kick_off.watch_table(fixture, up_since)
            case Fixture.Status.PLAYING:
                final_whistle.collect(fixture)
            case Fixture.Status.REPORTED:
                scoresheets.confirm_by_silence(fixture, up_since)
            case _:
                fixture.due_at = None
                fixture.save(update_fields=["due_at"])


def _is_time_to_open(fixture: Fixture) -> bool:
    return fixture.starts_at is not None and timezone.now() >= fixture.starts_at - OPENS_EARLY
