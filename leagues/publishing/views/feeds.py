from hashlib import sha256
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.views.decorators.http import require_safe

from canonniers_site.accounts.models import User
from canonniers_site.core.release import release
from leagues.common.lookups import club_at, competition_at
from leagues.common.permissions import follows, may_find
from leagues.models import Club, Fixture
from leagues.models.fixtures import FixtureQuerySet
from leagues.publishing.services.calendar import feed, fingerprint

KEPT_SECONDS = 6 * 3600


def _calendar(request: HttpRequest, name: object, fixtures: FixtureQuerySet) -> HttpResponse:
    state = (
        request.build_absolute_uri(request.path),
        translation.get_language(),
        str(name),
        fingerprint(fixtures),
    )
    key = f"feed:{sha256(repr(state).encode()).hexdigest()}"
    body = cache.get_or_set(
        key, lambda: feed(str(name), fixtures, request.build_absolute_uri), KEPT_SECONDS, release()
    )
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
def of_own_club(request: HttpRequest, slug: str, key: UUID) -> HttpResponse:
    """With its unlisted fixtures, for as long as the key's owner may see them."""
    user = get_object_or_404(User, feed_key=key, is_active=True)
    club = get_object_or_404(Club, slug=slug)
    teams = club.entries.filter(competition__in=may_find.all(user))
    with translation.override(user.language):
        return _calendar(request, club, Fixture.objects.of_teams(teams))


@require_safe
def of_player(request: HttpRequest, key: UUID) -> HttpResponse:
    """A calendar program cannot sign in, so the address itself is the secret."""
    user = get_object_or_404(User, feed_key=key, is_active=True)
    with translation.override(user.language):
        teams = follows.all(user)
        return _calendar(request, "Canonniers", Fixture.objects.of_teams(teams))
