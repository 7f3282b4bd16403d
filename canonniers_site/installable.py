"""What lets a phone install the site: its manifest, its service worker, and a page for offline."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from canonniers_site.core.release import release


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{n}.png"), "sizes": f"{n}x{n}", "type": "image/png", "purpose": p}
        for n in (192, 512)
        for p in ("any", "maskable")
    ]
    described = {
        "name": "Canonniers",
        "short_name": "Canonniers",
        "description": _("The football card game, club against club"),
        "lang": get_language(),
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "theme_color": "#14532d",
        "background_color": "#fbf4e2",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, since a worker serves only the addresses below its own."""
    script = render_to_string("installable/service-worker.js", {"release": str(release())})
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The same for everyone, since it is kept on the device."""
    languages = {"languages": ["fr", "en"]}
    return HttpResponse(render_to_string("installable/offline.html", languages))
