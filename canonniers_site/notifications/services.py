import logging
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone, translation

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes, sentences
from canonniers_site.notifications.models import Delivery, Kind, Notice, Preference

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240, 720)]
MAILS_AT_A_TIME = 50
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
            mail_due_at=timezone.now() if way == Delivery.MAIL else None,
        )
        for user_id, way in delivery.items()
        if way != Delivery.OFF
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def send_due_mail() -> None:
    # One sender at a time, so that a slow mail server cannot tie up every worker.
    # And none while a long write, which may yet be taken back, is making notices.
    if long_writes.is_under_way() or not cache.add("sending-mail", True, 120):
        return
    try:
        due = Notice.objects.filter(mail_due_at__lte=timezone.now()).select_related("user")
        for notice in due.order_by("mail_due_at")[:MAILS_AT_A_TIME]:
            if not _send(notice):
                break
    finally:
        cache.delete("sending-mail")


def _send(notice: Notice) -> bool:
    # Claimed before it is sent: a worker killed in between loses one mail, but never doubles one.
    row = Notice.objects.filter(pk=notice.pk)
    claimed = row.filter(mail_due_at=notice.mail_due_at).update(
        mail_due_at=None, mail_attempts=F("mail_attempts") + 1
    )
    try:
        if claimed and notice.user.takes_mail:
            _mail_for(notice).send()
    except OSError as error:
        logger.warning("The mail for notice %s failed: %s", notice.pk, error)
        if notice.mail_attempts < len(RETRY_AFTER):
            row.update(mail_due_at=timezone.now() + RETRY_AFTER[notice.mail_attempts])
        return False
    return True


def _mail_for(notice: Notice) -> EmailMessage:
    user = notice.user
    with translation.override(user.language), timezone.override(user.time_zone):
        context = {"notice": notice, "site": settings.SITE_URL, "zone": user.time_zone}
        body = render_to_string("notifications/mail.txt", context)
        subject = " ".join(f"[Canonniers] {notice}".split())
    return EmailMessage(
        subject, body, to=[user.email], headers={"Auto-Submitted": "auto-generated"}
    )


def forget_old_notices() -> None:
    Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
