from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.utils import timezone, translation

from canonniers_site.core import long_writes
from canonniers_site.jobs.kinds import Ids
from canonniers_site.live import presence
from canonniers_site.notifications.models import Delivery, Notice, Reach

LOOK_AGAIN = timedelta(minutes=1)


class Channel(ABC):
    name: str
    """Of its deliveries and of its job."""
    reaches: set[Reach]
    """The preferences that ask for it."""
    retry_after: Sequence[int]

    @abstractmethod
    def deliveries_for(self, notices: Sequence[Notice]) -> Iterable[Delivery]: ...

    @abstractmethod
    def not_before(self, notice: Notice, now: datetime) -> datetime: ...

    @abstractmethod
    def send(self, delivery: Delivery) -> None:
        """In the reader's language and zone. OSError means "try again later"."""

    def owed(self) -> list[Ids]:
        due = Delivery.objects.filter(channel=self.name, due_at__lte=timezone.now())
        return list(due.order_by("pk").values_list("pk"))

    def deliver(self, delivery_id: int) -> None:
        if long_writes.is_under_way():  # it may yet be taken back, with the notices that it made
            raise long_writes.BusyError
        row, now = Delivery.objects.filter(pk=delivery_id, channel=self.name), timezone.now()
        if (delivery := row.select_related("notice__user", "subscription").first()) is None:
            return
        notice, user = delivery.notice, delivery.notice.user
        if user.is_active and not (notice.expires_at and notice.expires_at <= now):
            if (later := self.not_before(notice, now)) > now:
                row.update(due_at=later)
                return
            with translation.override(user.language), timezone.override(user.time_zone):
                self.send(delivery)
        row.delete()

    def give_up(self, delivery_id: int) -> None:
        Delivery.objects.filter(pk=delivery_id, channel=self.name).delete()


def is_on_screen(notice: Notice) -> bool:
    return presence.is_looking_at(notice.user_id, notice.url)
