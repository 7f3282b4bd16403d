from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from canonniers_site.accounts.http import user_of
from canonniers_site.accounts.models import User
from canonniers_site.core.middleware import Handler
from canonniers_site.core.time_zones import known_zones
from canonniers_site.core.views import is_htmx


def local_time(get_response: Handler) -> Handler:
    """Show times in the zone that the browser reports, and remember it for the user's mail."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = user_of(request)
        zone = request.COOKIES.get("time_zone", "")
        if zone not in known_zones():
            zone = user.time_zone if user else settings.TIME_ZONE
        language = translation.get_language()
        # Only on pages that the user opens: two devices left open must not take turns at writing.
        opened = not is_htmx(request) and request.headers.get("Accept") != "text/event-stream"
        if user and opened and (user.language, user.time_zone) != (language, zone):
            User.objects.filter(pk=user.pk).update(language=language, time_zone=zone)
        with timezone.override(zone):
            return get_response(request)

    return middleware


def sign_in_on_a_whole_page(get_response: Handler) -> Handler:
    """After a sign-out, htmx would follow the redirect and put the sign-in page in a fragment."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_htmx(request) and response.get("Location", "").startswith(str(settings.LOGIN_URL)):
            return HttpResponseClientRefresh()
        return response

    return middleware


class KeepCodesToTheirMatches(MiddlewareMixin):
    """A code opens the public pages, and those that `urls.py` puts in `for_codes_too`."""

    def process_view(self, request: HttpRequest, view: Any, *given: Any) -> HttpResponse | None:
        is_open = getattr(view, "takes_codes", not getattr(view, "login_required", True))
        if is_open or not _has_a_code(request):
            return None
        return render(request, "account/needs_a_full_account.html", status=403)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """The next player must not find these pages with the back button."""
        if _has_a_code(request):
            patch_cache_control(response, no_store=True)
        return response


def _has_a_code(request: HttpRequest) -> bool:
    user = user_of(request)
    return user is not None and bool(user.code)
