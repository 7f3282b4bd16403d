from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from django.utils import timezone

from canonniers_site.notifications import services, web_push
from canonniers_site.notifications.channels.channel import LOOK_AGAIN, Channel, is_on_screen
from canonniers_site.notifications.models import Delivery, Kind, Notice, PushSubscription, Reach

LONGEST_WAIT = timedelta(days=7)
"""For a phone that is off."""
# Someone with a match at 22:30 wants to be called to it.
URGENT = {Kind.JUST_BEFORE, Kind.TABLE}


class Push(Channel):
    """A push that is sent twice shows once, since it replaces itself."""

    name = "push"
    reaches = {Reach.MAIL, Reach.PUSH}
    retry_after = (15, 60, 300, 900)

    def deliveries_for(self, notices: Sequence[Notice]) -> Iterable[Delivery]:
        browsers = defaultdict(list)
        for each in PushSubscription.objects.filter(user__in={each.user_id for each in notices}):
            browsers[each.user_id].append(each)
        for notice in notices:
            yield from (Delivery(notice=notice, subscription=s) for s in browsers[notice.user_id])

    def not_before(self, notice: Notice, now: datetime) -> datetime:
        if is_on_screen(notice):
            # They may yet leave without moving. Anything else, they have now seen.
            return now + LOOK_AGAIN if notice.kind == Kind.TURN else now
        return now if notice.kind in URGENT else notice.user.quiet_hours.morning(now)

    def send(self, delivery: Delivery) -> None:
        notice, subscription = delivery.notice, delivery.subscription
        assert subscription
        if _is_old_news(notice):
            return
        topic = sha256(notice.topic.encode()).hexdigest()[:32]
        shown = {"title": notice.heading or "Canonniers", "body": str(notice), "url": notice.url}
        lasts = notice.expires_at - timezone.now() if notice.expires_at else LONGEST_WAIT
        try:
            is_taken = web_push.send(
                subscription, shown | {"tag": topic}, topic=topic, lasts=min(lasts, LONGEST_WAIT)
            )
        except web_push.DeadSubscriptionError:
            services.remove(PushSubscription.objects.filter(pk=subscription.pk))
            return
        if is_taken and notice.kind == Kind.TURN:
            notice.deliveries.exclude(channel=self.name).delete()


def _is_old_news(notice: Notice) -> bool:
    if notice.kind == Kind.TURN:
        return False
    later = notice.user.notices.filter(url=notice.url, pk__gt=notice.pk)
    return notice.is_read or is_on_screen(notice) or notice.topic in {e.topic for e in later}
