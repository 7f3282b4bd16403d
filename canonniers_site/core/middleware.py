from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from canonniers_site.core.long_writes import BusyError

Handler = Callable[[HttpRequest], HttpResponse]

RETRY_SECONDS = 3


def refuse_absurd_requests(get_response: Handler) -> Handler:
    """A body is judged by its stated length, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return HttpResponse(render_to_string("413.html"), status=413)
        # PostgreSQL cannot even be asked about a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponse(render_to_string("400.html"), status=400)
        return get_response(request)

    return middleware


class ComeBackWhenFree(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return busy_page(request, error.message) if isinstance(error, BusyError) else None


def busy_page(request: HttpRequest, explanation: object) -> HttpResponse:
    retry = RETRY_SECONDS if request.method == "GET" else None
    page = render_to_string("503.html", {"explanation": explanation, "retry": retry})
    return HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
