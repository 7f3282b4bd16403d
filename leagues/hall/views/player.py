"""A player's own page in a competition. The QR code leads to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from canonniers_site.accounts import codes
from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.accounts.permissions import require
from canonniers_site.core.views import action, back, form_page, is_htmx, posted
from canonniers_site.live import channels
from leagues.common.limits import ENTRIES_BY_NAME, INVITATIONS
from leagues.common.lookups import competition_at, entry_at
from leagues.common.permissions import may_organise
from leagues.competitions.forms.people import TakePartForm
from leagues.competitions.services import check_in, entries, late_entries, people, withdrawals
from leagues.competitions.views.tabs import tab_page
from leagues.hall.services.own_page import OwnPage
from leagues.models import Competition


def take_part(request: HttpRequest, slug: str) -> HttpResponse:
    competition, user = competition_at(slug), user_of(request)
    if not competition.is_for_people:
        return redirect(competition)
    if user and (entry := people.entry_of(user, competition)):
        if request.method == "POST":
            return redirect(request.path)
        return tab_page(request, competition, "own_page", entry=entry, own=OwnPage(entry, user))
    return HttpResponseClientRefresh() if is_htmx(request) else _enter(request, competition)


def _enter(request: HttpRequest, competition: Competition) -> HttpResponse:
    user = user_of(request)

    def save(form: TakePartForm) -> str:
        (INVITATIONS if user and not user.code else ENTRIES_BY_NAME).spend(request)
        entrant = people.enter(competition, user, **form.answers())
        if entrant != user:
            codes.sign_in(request, entrant)
        return request.path

    is_on_the_day = check_in.is_open(competition)
    # On the day, someone whose name was typed can check in although entries have closed.
    has_room = not competition.is_drawn or late_entries.vacancy(competition)
    is_closed = not (has_room and (is_on_the_day or may_organise(user, competition)))
    return form_page(
        request,
        TakePartForm(posted(request), competition, user),
        save,
        "leagues/hall/enter.html",
        title=_("Enter and check in") if is_on_the_day else _("Take part"),
        about=competition,
        needs_to_sign_in=not (user or people.takes_a_name_alone(competition)),
        refusal=(user and people.why_not_for(user, competition))
        or (is_closed and entries.why_closed(competition)),
        invitations=competition.entries.filter(partner=user) if user else (),
    )


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Not the competition's own, or every score would make every phone in the hall ask again."""
    competition = competition_at(slug)
    entry = people.entry_of(user_of(request), competition)
    return channels.stream(request, competition.hall_channel, *([entry.channel] if entry else []))


@action
def say_here(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    check_in.say(entry_at(slug, pk), request.user, is_here=request.POST.get("on") == "1")
    return back(request)


@action
def sit_out(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    check_in.sit_out(entry_at(slug, pk), request.user, sits_out=request.POST.get("on") == "1")
    return back(request)


@action
def leave(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    if entry.competition.is_drawn and entry.competition.entries.admitted().contains(entry):
        withdrawals.leave(entry, request.user)
    else:
        entries.remove(entry, request.user)
        messages.success(request, _("%(name)s is no longer entered.") % {"name": entry})
    return back(request)


@action
def answer_partner(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    require(entry.partner_id == request.user.pk)
    people.answer_partner(entry, request.user, accept=request.POST.get("on") == "1")
    return redirect("leagues:take_part", slug)
