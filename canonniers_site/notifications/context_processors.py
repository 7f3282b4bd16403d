from typing import Any

from django.http import HttpRequest


def unread_notices(request: HttpRequest) -> dict[str, Any]:
    """A function, so that only the pages that show the count pay for it."""

    def count() -> int:
        return (
            request.user.notices.filter(is_read=False).count()
            if request.user.is_authenticated
            else 0
        )

    return {"unread_notices": count}
