from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import user_of
from leagues.models import Club, Competition, Entry, Fixture
from leagues.services.scores import with_live_scores

SHOWN = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    fixtures = Fixture.objects.for_display().select_related("competition")
    live = fixtures.filter(status=Fixture.Status.PLAYING, competition__listed=True)
    context = {
        "demo": settings.DEMO,
        "competitions": Competition.objects.shown_to(user).for_display()[:SHOWN],
        "live_fixtures": with_live_scores(live[:SHOWN]),
    }
    if user:
        mine = fixtures.of_teams(Entry.objects.filter(roster__user=user)).pending()
        context["next_fixtures"] = with_live_scores(mine[:3])
        context["my_clubs"] = Club.objects.filter(members__user=user, members__left_at=None)
    return render(request, "pages/home.html", context)


@login_required
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/account.html")


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """The site can serve without Redis, but not without its database."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
