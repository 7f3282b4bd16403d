"""Finding what an address names.

Everything in a competition is found through its slug, so an unlisted one cannot be reached by
counting through ids.
"""

import time

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from canonniers_site.accounts.http import user_of
from canonniers_site.core import long_writes
from leagues.common.permissions import may_organise, may_run_club, may_run_federation, may_see_club
from leagues.models import Club, Competition, Entry, Federation, Fixture, Round


def competition_at(slug: str) -> Competition:
    """Most long writes are over in a moment, and are worth waiting for."""
    for _try in range(10):
        competition = get_object_or_404(Competition, slug=slug)
        if not competition.is_being_written or long_writes.is_ours():
            return competition
        time.sleep(0.05)
    raise long_writes.BusyError


def federation_at(slug: str) -> Federation:
    return get_object_or_404(Federation, slug=slug)


def own_federation(request: HttpRequest, slug: str) -> Federation:
    federation = federation_at(slug)
    may_run_federation.require(user_of(request), federation)
    return federation


def own_competition(request: HttpRequest, slug: str) -> Competition:
    competition = competition_at(slug)
    may_organise.require(user_of(request), competition)
    return competition


def club_at(request: HttpRequest, slug: str) -> Club:
    return get_object_or_404(may_see_club.all(user_of(request)), slug=slug)


def own_club(request: HttpRequest, slug: str) -> Club:
    club = get_object_or_404(Club, slug=slug)
    may_run_club.require(user_of(request), club)
    return club


def fixture_at(slug: str, pk: int) -> Fixture:
    return get_object_or_404(competition_at(slug).fixtures.for_display(), pk=pk)


def entry_at(slug: str, pk: int) -> Entry:
    return get_object_or_404(competition_at(slug).entries, pk=pk)


def round_at(slug: str, number: int) -> Round:
    return get_object_or_404(competition_at(slug).rounds, number=number)


def posted_club(request: HttpRequest) -> Club:
    slug = request.POST.get("club", "")
    if "\0" in slug:
        raise Http404
    return get_object_or_404(Club, slug=slug)


def own_fixture(request: HttpRequest, slug: str, pk: int) -> Fixture:
    fixture = fixture_at(slug, pk)
    may_organise.require(user_of(request), fixture.competition)
    return fixture


def desk_url(competition: Competition) -> str:
    return reverse("leagues:desk", args=[competition.slug])


def round_url(round_: Round) -> str:
    query = {"round": round_.number}
    return reverse("leagues:fixtures", args=[round_.competition.slug], query=query)
