"""Saying who may open a route. By default it takes a full account."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver

Route = URLPattern | URLResolver


def _views(routes: Sequence[Route]) -> Iterator[Any]:
    for route in routes:
        if isinstance(route, URLResolver):
            yield from _views(route.url_patterns)
        else:
            yield route.callback


def public(*routes: Route) -> list[Route]:
    """Open these to visitors. Any other route asks them to sign in first."""
    for view in _views(routes):
        login_not_required(view)
    return list(routes)


def for_codes_too(*routes: Route) -> list[Route]:
    """Open these to players who have signed in with a code."""
    for view in _views(routes):
        view.takes_codes = True
    return list(routes)


def not_for_codes(*routes: Route) -> list[Route]:
    """Public routes that would lead such a player to strangers."""
    for view in _views(routes):
        view.takes_codes = False
    return list(routes)
