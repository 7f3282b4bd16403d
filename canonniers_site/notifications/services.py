"""What the other apps use: telling people something, and taking it back."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core import sentences
from canonniers_site.notifications.models import Kind, Notice, Preference, PushSubscription, Reach

KEPT_FOR = timedelta(days=180)


def notify(
    user_ids: Iterable[int],
    kind: Kind,
    code: str,
    *,
    occasion: str,
    url: str,
    about: User | None = None,
    heading: str = "",
    expires_at: datetime | None = None,
    **facts: object,
) -> None:
    """Saved in the caller's transaction, so that a change that is undone tells nobody."""
    readers = set(user_ids)
    if not readers:
        return
    chosen = Preference.objects.filter(user__in=readers, kind=kind, reach=Reach.OFF)
    notices = [
        Notice(
            user_id=user_id,
            kind=kind,
            code=code,
            occasion=f"{code}:{occasion}",
            facts=sentences.storable(facts),
            heading=heading,
            url=url,
            about=about,
            expires_at=expires_at,
        )
        for user_id in readers - set(chosen.values_list("user", flat=True))
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def stop_sending(user_ids: Iterable[int], kinds: Collection[Kind], url: str) -> None:
    """These are no longer true. They stay on the site, but what has not left yet never does."""
    now = timezone.now()
    outdated = Notice.objects.filter(user__in=user_ids, kind__in=kinds, url=url, expires_at__gt=now)
    outdated.update(expires_at=now)


@transaction.atomic
def remove(rows: QuerySet[Notice] | QuerySet[PushSubscription]) -> None:
    """Locked first, or a delivery could be added to one while it goes."""
    if found := list(rows.select_for_update().values_list("pk", flat=True)):
        rows.filter(pk__in=found).delete()


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
