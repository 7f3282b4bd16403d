"""Keeping search engines away from whatever is reached only by its link."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from canonniers_site.core.middleware import Handler
from leagues.models import Club, Competition
from leagues.rules.names import tidy


def is_unlisted(request: HttpRequest) -> bool:
    if (match := request.resolver_match) is None:
        return False
    if {"key", "token"} & {*match.kwargs}:  # a table, an invitation, a calendar
        return True
    slug = tidy(match.kwargs.get("slug", ""))
    if slug and "competitions/" in match.route:
        return Competition.objects.filter(slug=slug, listed=False).exists()
    return (
        bool(slug)
        and "clubs/" in match.route
        and not Club.objects.in_directory().filter(slug=slug).exists()
    )


def noindex_for_pages(request: HttpRequest) -> dict[str, Any]:
    """A function, so that fragments and cached pages cost no query."""
    return {"is_unlisted": partial(is_unlisted, request)}


def noindex_for_files(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_a_file = not response.get("Content-Type", "text/html").startswith(
            ("text/html", "text/event-stream")
        )
        if is_a_file and response.status_code == 200 and is_unlisted(request):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
