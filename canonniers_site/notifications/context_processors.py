from typing import Any

from django.http import HttpRequest

from canonniers_site.accounts.http import user_of
from canonniers_site.notifications.models import Kind


def notices(request: HttpRequest) -> dict[str, Any]:
    """Functions, so that only the pages that ask pay for them."""

    def unread() -> int:
        """A turn is not counted: the header lists those apart."""
        user = user_of(request)
        return user.notices.filter(is_read=False).exclude(kind=Kind.TURN).count() if user else 0

    def takes_push() -> bool:
        user = user_of(request)
        return user is not None and user.push_subscriptions.exists()

    return {"unread_notices": unread, "takes_push": takes_push}
