"""Every route of the site, and every form that its links lead to."""

import re

from django.apps import apps
from django.urls import URLResolver, get_resolver

from tests.support.pages import forms_in

SIGN_UP = {"username": "odile", "email": "odile@example.org", "password1": "trois buts à un"}
TYPED = SIGN_UP | {"name": "Novel", "town": "Dax", "text": "Hello", "reason": "Why", "points": "-3"}
TYPED |= {"clubs": "Y\nZ", "pasted": "home,away\nY,Z", "objection": "No", "home_goals": "1"}
TYPED |= {"away_goals": "0", "first": "2027-03-25T20:00", "starts_at": "2027-03-25T20:00"}


def routes(patterns=None, namespace="", parameters=()):
    """The namespace, name and parameters of each."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *each.pattern.regex.groupindex)
        if getattr(each, "name", "") == "api-root":  # a mere anchor, which ninja reverses
            continue
        if not isinstance(each, URLResolver):
            yield namespace, each.name, names
        elif not str(each.pattern).startswith("accounts/"):  # allauth has its own tests
            yield from routes(each.url_patterns, each.namespace or namespace, names)


def forms_reached_by(client):
    """One for each route, found by following links."""
    waiting, seen, found = ["/", "/accounts/signup/"], set(), {}
    while waiting:
        url = waiting.pop(0)
        route = re.sub(r"\?.*", "", url)
        if route in seen or re.search(r"\.\w+$|^/static/|/stream/", route):
            continue
        seen.add(route)
        page = client.get(url)
        if page.status_code == 200:
            waiting += re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)
            for form in forms_in(page):
                found.setdefault(re.sub(r"\d+", "", form.action), form)
    return found.values()


def filled_in(form):
    """What a person would send, with its first button."""
    empty = {name for name, values in form.fields.items() if values == [""] and name in TYPED}
    return form.data(**{name: TYPED[name] for name in empty}, **next(iter(form.buttons), {}))


def everything_stored():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in models
    }
