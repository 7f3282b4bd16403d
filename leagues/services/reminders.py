from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from canonniers_site.notifications.models import Kind
from leagues.models import Fixture
from leagues.services import journal

# The nearest first: a fixture that is already close skips the earlier reminder.
REMINDERS = ((2, timedelta(minutes=15), Kind.JUST_BEFORE), (1, timedelta(days=1), Kind.DAY_BEFORE))


MOST_AT_A_TIME = 2000


def send_due() -> None:
    now = timezone.now()
    coming = Fixture.objects.filter(
        status__in=[Fixture.Status.SCHEDULED, Fixture.Status.OPEN], time_known=True
    )
    for count, ahead, kind in REMINDERS:
        due = coming.filter(starts_at__range=(now, now + ahead), reminders_sent__lt=count)
        settled = due.filter(competition__is_being_written=False)
        for fixture in settled.for_display().select_related("competition")[:MOST_AT_A_TIME]:
            with transaction.atomic():
                row = due.filter(pk=fixture.pk, revision=fixture.revision)
                is_free = row.select_for_update(skip_locked=True, no_key=True).exists()
                if is_free and row.update(reminders_sent=count):
                    occasion = f"{fixture.revision}:{count}"
                    journal.tell(
                        fixture, kind, "reminder", occasion=occasion, starts_at=fixture.starts_at
                    )
