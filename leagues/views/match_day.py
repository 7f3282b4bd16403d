"""What captains and players do before a match: agree a time, say who comes, pick the team."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted, valid
from leagues.forms.fixtures import ChoiceForm, LineUpForm, MessageForm, OfferForm
from leagues.models import Fixture, Side
from leagues.services import line_ups, negotiation
from leagues.services.guards import require_captain
from leagues.services.roles import role_in
from leagues.views.limits import MESSAGES
from leagues.views.lookups import fixture_at


@login_required
def offer(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    if not role_in(fixture, request.user).captain_of:
        raise PermissionDenied

    def save(form: OfferForm) -> str:
        MESSAGES.spend(request)
        venue, text = form.cleaned_data["venue"], form.cleaned_data["text"]
        refusals = negotiation.offer(fixture, request.user, form.times, venue, text)
        for refusal in refusals:
            messages.warning(request, refusal)
        # The thread shows how the offer stands, where a message would soon be out of date.
        return fixture.get_absolute_url() + ("" if refusals else "#thread")

    return form_page(
        request,
        OfferForm(posted(request), initial={"venue": fixture.venue}),
        save,
        title=_("Offer other times"),
        lead=_(
            "The other captain accepts one or offers others. Until then, the present time stands."
        ),
        template="leagues/fixtures/offer.html",
        deadline=negotiation.deadline_for(fixture),
        submit=_("Send the offer"),
        about=fixture,
    )


@login_required
@action
def accept(request: UserRequest, slug: str, pk: int, message: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    offer = get_object_or_404(fixture.messages, pk=message)
    negotiation.accept(offer, request.user, **valid(ChoiceForm(request.POST)))
    return redirect(fixture)


@login_required
@action
def post(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    MESSAGES.spend(request)
    negotiation.post(fixture, request.user, **valid(MessageForm(request.POST)))
    return redirect(f"{fixture.get_absolute_url()}#thread")


@login_required
@action
def availability(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    line_ups.set_availability(fixture, request.user, available=request.POST.get("available") == "1")
    return redirect(fixture)


@login_required
def line_up(request: UserRequest, slug: str, pk: int, side: str) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    if side not in Side.values:
        raise Http404
    require_captain(fixture.team(side).club, request.user)

    def save(form: LineUpForm) -> Fixture:
        line_ups.pick(fixture, request.user, Side(side), form.chosen())
        return fixture

    return form_page(
        request,
        LineUpForm(posted(request), fixture, Side(side)),
        save,
        "leagues/fixtures/line_up.html",
        entry=fixture.team(side),
        title=_("Pick the team"),
        lead=ngettext(
            "Tick %(seats)s player. If you tick nobody, whoever comes plays.",
            "Tick %(seats)s players. If you tick nobody, whoever comes plays.",
            fixture.seats_a_side,
        )
        % {"seats": fixture.seats_a_side},
        about=fixture,
    )
