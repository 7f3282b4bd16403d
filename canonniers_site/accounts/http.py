from django.http import HttpRequest

from canonniers_site.accounts.models import User


class UserRequest(HttpRequest):
    """A request to a route that is not public. For type checking only."""

    user: User


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
