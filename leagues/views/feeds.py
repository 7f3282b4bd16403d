from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.views.decorators.http import require_safe

from canonniers_site.accounts.models import User
from leagues.models import Entry, Fixture
from leagues.models.fixtures import FixtureQuerySet
from leagues.presentation.calendar import feed
from leagues.views.lookups import club_at, competition_at


def _calendar(request: HttpRequest, name: object, fixtures: FixtureQuerySet) -> HttpResponse:
    body = feed(str(name), fixtures, request.build_absolute_uri)
    return HttpResponse(body, content_type="text/calendar; charset=utf-8")


@require_safe
def of_competition(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    return _calendar(request, competition, competition.fixtures.all())


@require_safe
def of_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(request, slug)
    teams = club.entries.filter(competition__listed=True)
    return _calendar(request, club, Fixture.objects.of_teams(teams))


@require_safe
def of_player(request: HttpRequest, key: UUID) -> HttpResponse:
    """A calendar program cannot sign in, so the address itself is the secret."""
    user = get_object_or_404(User, feed_key=key, is_active=True)
    with translation.override(user.language):
        teams = Entry.objects.filter(roster__user=user)
        return _calendar(request, "Canonniers", Fixture.objects.of_teams(teams))
