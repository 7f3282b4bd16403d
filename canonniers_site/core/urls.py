from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver


def public(*routes: URLPattern | URLResolver) -> list[URLPattern | URLResolver]:
    """Open these to visitors. Any other route asks them to sign in first."""
    for route in routes:
        if isinstance(route, URLResolver):
            public(*route.url_patterns)
        else:
            login_not_required(route.callback)
    return list(routes)
