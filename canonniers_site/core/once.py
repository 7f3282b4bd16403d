"""A form that is sent twice is acted on once, and both requests get the same answer.

Django masks the CSRF token afresh for each page, so the same fields with the same token are the
same form sent again. The browser shows only the second answer, so that one brings the cookies too.
"""

import time
from hashlib import sha256
from http import HTTPStatus

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.translation import gettext as _

from canonniers_site.core.middleware import Handler, busy_page

REMEMBERED_SECONDS = 30
LONGEST_ACTION_SECONDS = 120
PATIENCE_SECONDS = 10
UNDER_WAY = "under way"


def answer_twice_act_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = _key_of(request)
        if key is None:
            return get_response(request)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not cache.add(key, UNDER_WAY, LONGEST_ACTION_SECONDS):
            if isinstance(answer := cache.get(key), HttpResponse):
                return answer
            if time.monotonic() > deadline:
                return busy_page(request, _("You have already sent this, and it is being saved."))
            time.sleep(0.05)
        response = get_response(request)
        if response.status_code == HTTPStatus.FOUND:
            cache.set(key, response, REMEMBERED_SECONDS)
        else:  # a form that is shown again has done nothing
            cache.delete(key)
        return response

    return middleware


def _key_of(request: HttpRequest) -> str | None:
    """htmx's requests say which version or state they are for, and have no need of this."""
    if request.method != "POST" or "HX-Request" in request.headers:
        return None
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    files = [(each.name, each.size) for _field, sent in request.FILES.lists() for each in sent]
    # Or another site could have a visitor repeat its own sign-in, and be given its session.
    origin = [request.headers.get(name) for name in ("Origin", "Sec-Fetch-Site")]
    sent = request.get_full_path(), sorted(request.POST.lists()), files, origin
    return f"form:{sha256(ascii(sent).encode()).hexdigest()}"
