from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone

from canonniers_site.accounts.models import User
from games.models import Seat


@dataclass(frozen=True)
class Visitor:
    """Whoever is asking: a user, a guest known by a key in their session, both, or neither."""

    user: User | None = None
    guest: str = ""

    def shares(self, seat: Seat) -> bool:
        """A shared device is one of its seats at a time, whoever is signed in on it."""
        return bool(seat.device) and seat.device == self.guest

    def holds(self, seat: Seat) -> bool:
        if seat.device:
            return seat.has_device and self.shares(seat)
        if seat.user_id:
            return self.user is not None and seat.user_id == self.user.pk
        return bool(self.guest) and seat.guest == self.guest

    def seat_among(self, seats: list[Seat]) -> Seat | None:
        return next(filter(self.holds, seats), None)

    def own_seat(self, seats: list[Seat]) -> Seat:
        if seat := self.seat_among(seats):
            return seat
        raise PermissionDenied

    def seats(self) -> QuerySet[Seat]:
        own = Q(user=self.user) if self.user else Q(pk__in=[])
        return Seat.objects.filter(own | Q(guest=self.guest) if self.guest else own)

    def new_seat(self, name: str = "", **fields: Any) -> Seat:
        fields["time_zone"] = timezone.get_current_timezone_name()
        if self.user:
            return Seat(user=self.user, name=str(self.user), **fields)
        return Seat(guest=self.guest, name=name, **fields)
