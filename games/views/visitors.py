from django.http import HttpRequest

from canonniers_site.accounts.http import user_of
from games.services.visitors import Visitor

GUEST_KEY = "guest"


def visitor_of(request: HttpRequest) -> Visitor:
    return Visitor(user_of(request), request.session.get(GUEST_KEY, ""))
