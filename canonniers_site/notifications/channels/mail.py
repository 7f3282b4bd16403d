from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core.mail import RETRY_AFTER, send_once
from canonniers_site.notifications import unsubscribing
from canonniers_site.notifications.channels.channel import LOOK_AGAIN, Channel, is_on_screen
from canonniers_site.notifications.models import Delivery, Kind, Notice, Reach

BETWEEN_TURN_MAILS = timedelta(hours=4)
STEPPED_AWAY = timedelta(minutes=2)


class Mail(Channel):
    """A turn is mailed only where no push got through, with all of that player's other turns."""

    name = "mail"
    reaches = {Reach.MAIL}
    retry_after = RETRY_AFTER

    def deliveries_for(self, notices: Sequence[Notice]) -> Iterable[Delivery]:
        return (Delivery(notice=notice) for notice in notices)

    def not_before(self, notice: Notice, now: datetime) -> datetime:
        if notice.kind != Kind.TURN:
            return now
        user, earliest = notice.user, [now, notice.created_at + STEPPED_AWAY]
        if user.turn_mailed_at:
            earliest.append(user.turn_mailed_at + BETWEEN_TURN_MAILS)
        if is_on_screen(notice) or notice.deliveries.exclude(channel=self.name).exists():
            earliest.append(now + LOOK_AGAIN)
        return user.quiet_hours.morning(max(earliest))

    def send(self, delivery: Delivery) -> None:
        notice, user = delivery.notice, delivery.notice.user
        if not user.takes_mail:
            return
        is_a_turn = notice.kind == Kind.TURN
        others = list(
            user.notices.filter(kind=Kind.TURN).exclude(pk=notice.pk) if is_a_turn else ()
        )
        send_once(_message(notice, others), Delivery.objects.filter(pk=delivery.pk))
        if is_a_turn:
            User.objects.filter(pk=user.pk).update(turn_mailed_at=timezone.now())
            Delivery.objects.filter(channel=self.name, notice__in=others).delete()


def _message(notice: Notice, others: list[Notice]) -> EmailMessage:
    user, site = notice.user, settings.SITE_URL
    way_out = site + unsubscribing.url_for(user, notice.kind)
    context = {
        "notices": [notice, *others],
        "site": site,
        "way_out": way_out,
        "zone": user.time_zone,
    }
    return EmailMessage(
        " ".join(f"[Canonniers] {notice}".split()),
        render_to_string("notifications/mail.txt", context),
        to=[user.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{way_out}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
