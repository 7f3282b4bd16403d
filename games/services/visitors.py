from dataclasses import dataclass

from canonniers_site.accounts.models import User
from games.models import Seat


@dataclass(frozen=True)
class Visitor:
    """Whoever is asking: a user, a guest known by a key in their session, both, or neither."""

    user: User | None = None
    guest: str = ""

    def holds(self, seat: Seat) -> bool:
        if seat.user_id:
            return self.user is not None and seat.user_id == self.user.pk
        return bool(self.guest) and seat.guest == self.guest

    def seat_among(self, seats: list[Seat]) -> Seat | None:
        return next(filter(self.holds, seats), None)
