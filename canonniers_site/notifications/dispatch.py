"""Giving each new notice its deliveries, on the channels that its reader wants."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from canonniers_site.accounts.models import AccountMail
from canonniers_site.core import long_writes
from canonniers_site.jobs.kinds import Ids
from canonniers_site.jobs.models import Job
from canonniers_site.jobs.queue import run_soon
from canonniers_site.notifications.channels.mail import Mail
from canonniers_site.notifications.channels.push import Push
from canonniers_site.notifications.models import Delivery, Notice, Preference, Reach

CHANNELS = Push(), Mail()
MOST_AT_A_TIME = 500
LATE = timedelta(minutes=1)

_new = Notice.objects.filter(awaits_dispatch=True)


def owed() -> list[Ids]:
    return [()] if _new.exists() else []


def dispatch() -> None:
    if long_writes.is_under_way():  # it may yet be taken back, with the notices that it made
        raise long_writes.BusyError
    with transaction.atomic():
        notices = list(_new.select_for_update(skip_locked=True).order_by("pk")[:MOST_AT_A_TIME])
        preferences = Preference.objects.filter(user__in={each.user_id for each in notices})
        chosen = {(each.user_id, each.kind): each.reach for each in preferences}
        reach = {
            each: chosen.get((each.user_id, each.kind), Reach.usual_for(each.kind))
            for each in notices
        }
        for channel in CHANNELS:
            wanted = [each for each in notices if reach[each] in channel.reaches]
            if deliveries := list(channel.deliveries_for(wanted)):
                for delivery in deliveries:
                    delivery.channel, delivery.due_at = channel.name, timezone.now()
                Delivery.objects.bulk_create(deliveries)
                run_soon(channel.name)
        _new.filter(pk__in=[each.pk for each in notices]).update(awaits_dispatch=False)


def held_up(channel: str) -> int:
    """Those that have failed, or are late. Account mail counts as mail."""

    def has_failed(job: str) -> Q:
        failed = Job.objects.filter(name=job, state=Job.State.WAITING, attempts__gt=0)
        return Q(pk__in=[each.ids[0] for each in failed])

    late = timezone.now() - LATE
    stuck = Delivery.objects.filter(Q(due_at__lte=late) | has_failed(channel), channel=channel)
    links = AccountMail.objects.filter(Q(created_at__lte=late) | has_failed("account_mail"))
    return stuck.count() + (links.count() if channel == Mail.name else 0)
