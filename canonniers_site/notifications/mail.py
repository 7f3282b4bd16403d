"""Sending notices by mail."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation

from canonniers_site.core import long_writes
from canonniers_site.jobs.kinds import Ids
from canonniers_site.jobs.models import Job
from canonniers_site.notifications.models import Notice

LATE = timedelta(minutes=1)


def owed() -> list[Ids]:
    return list(Notice.objects.filter(awaits_mail=True).order_by("pk").values_list("pk"))


def send(notice_id: int) -> None:
    if long_writes.is_under_way():  # it may yet be taken back, with the notices that it made
        raise long_writes.BusyError
    row = Notice.objects.filter(pk=notice_id)
    notice = row.select_related("user").first()
    # Marked first: a worker that is killed loses this mail, rather than send it again.
    if notice and row.filter(awaits_mail=True).update(awaits_mail=False) and notice.user.takes_mail:
        try:
            _mail_for(notice).send()
        except OSError:
            row.update(awaits_mail=True)
            raise


def give_up(notice_id: int) -> None:
    Notice.objects.filter(pk=notice_id).update(awaits_mail=False)


def held_up() -> int:
    failed = [
        job.ids[0] for job in Job.objects.filter(name="mail", state="waiting", attempts__gt=0)
    ]
    is_late = Q(created_at__lte=timezone.now() - LATE)
    return Notice.objects.filter(is_late | Q(pk__in=failed), awaits_mail=True).count()


def _mail_for(notice: Notice) -> EmailMessage:
    user = notice.user
    with translation.override(user.language), timezone.override(user.time_zone):
        context = {"notice": notice, "site": settings.SITE_URL, "zone": user.time_zone}
        body = render_to_string("notifications/mail.txt", context)
        subject = " ".join(f"[Canonniers] {notice}".split())
    return EmailMessage(
        subject, body, to=[user.email], headers={"Auto-Submitted": "auto-generated"}
    )
