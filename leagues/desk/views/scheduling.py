"""The organiser's changes to the calendar."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, next_page, posted
from leagues.common.lookups import fixture_at, own_fixture, round_at, round_url
from leagues.common.permissions import may_organise
from leagues.desk.forms.scheduling import MoveForm, RoundForm
from leagues.desk.views.previews import previewed_form_page
from leagues.fixtures.services import deadlines, scheduling
from leagues.models import Entry, Venue


def move(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = own_fixture(request, slug, pk)

    form = MoveForm(
        posted(request), initial={"starts_at": fixture.starts_at, "venue": fixture.venue}
    )
    return previewed_form_page(
        request,
        form,
        lambda form: scheduling.move(fixture_at(slug, pk), request.user, **form.cleaned_data),
        fixture.competition,
        only_with_a_warning=True,
        title=_("Move the fixture"),
        about=fixture,
    )


@action
def start_now(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scheduling.start_now(fixture, request.user)
    return redirect(fixture)


@action
def start_round(request: UserRequest, slug: str, number: int) -> HttpResponse:
    round_ = round_at(slug, number)
    scheduling.start_round_now(round_, request.user)
    teams = Entry.objects.filter(roster__user=request.user)
    own = round_.fixtures.of_teams(teams).filter(venue=Venue.ONLINE).pending().first()
    return redirect(own) if own else back(request)


@action
def postpone(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scheduling.postpone(fixture, request.user)
    return redirect(fixture)


@action
def pin(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scheduling.pin(fixture, request.user, is_pinned=request.POST.get("pin") == "1")
    return redirect(fixture)


@action
def adjourn(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    scheduling.adjourn(fixture, request.user)
    return redirect(fixture)


@action
def answer_more_time(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    deadlines.answer(fixture, request.user, is_granted=request.POST.get("grant") == "1")
    return redirect(next_page(request) or fixture)


def shift_round(request: UserRequest, slug: str, number: int) -> HttpResponse:
    round_ = round_at(slug, number)
    may_organise.require(request.user, round_.competition)

    initial = {"starts_at": round_.starts_at, "deadline": round_.deadline}
    return previewed_form_page(
        request,
        RoundForm(posted(request), initial=initial),
        lambda form: scheduling.shift_round(
            round_at(slug, number), request.user, **form.cleaned_data
        ),
        round_.competition,
        only_with_a_warning=True,
        then=round_url(round_),
        title=round_,
        lead=_("Its fixtures move too, except those whose sides agreed a time that still fits."),
        about=round_.competition,
    )
