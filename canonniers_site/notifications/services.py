from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core import sentences
from canonniers_site.notifications.models import Delivery, Kind, Notice, Preference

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
    **facts: object,
) -> None:
    """Saved in the caller's transaction, so that a change that is undone tells nobody."""
    readers = set(user_ids)
    if not readers:
        return
    chosen = Preference.objects.filter(user__in=readers, kind=kind).values_list("user", "delivery")
    delivery = dict.fromkeys(readers, Delivery.MAIL.value) | dict(chosen)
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
            awaits_mail=way == Delivery.MAIL,
        )
        for user_id, way in delivery.items()
        if way != Delivery.OFF
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
