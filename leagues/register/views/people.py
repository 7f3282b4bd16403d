"""The register, and a person's page in it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, back, form_page, posted
from leagues.clubs.services import careers
from leagues.common.downloads import download
from leagues.common.lookups import federation_at, own_federation
from leagues.common.permissions import may_find, may_run_federation
from leagues.models import Entry, Member, Person, Suspension
from leagues.register.forms import LicenceForm, SuspensionForm, TransferForm
from leagues.register.services import people, suspensions, transfers

PER_PAGE, MOST_NAMESAKES = 50, 20


@require_safe
def register(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)
    found = people.matching(people.everyone(federation), request.GET.get("q", ""))
    context = {
        "federation": federation,
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "namesakes": people.namesakes(found)[:MOST_NAMESAKES],
    }
    return render(request, "leagues/register/people.html", context)


@require_safe
def export(request: UserRequest, slug: str, extension: str) -> HttpResponse:
    lines = people.everyone(own_federation(request, slug))
    rows = [{"club": e.clubs[-1], "player": e.name, "licence": e.licence} for e in lines]
    name = f"{slug}-people.{extension}"
    return download(request, name, _("Players"), ("club", "player", "licence"), lambda: rows)


@require_safe
def person(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    federation, user = federation_at(slug), user_of(request)
    person, runs_it = (
        get_object_or_404(federation.people, pk=pk),
        may_run_federation(user, federation),
    )
    records = Member.objects.filter(registrations__person=person).select_related("club", "user")
    teams = Entry.objects.admitted().filter(
        competition__in=may_find.among(user, federation.competitions.all())
    )
    seen = Q(roster_places__entry__in=teams) | Q(registrations__departures__teams_left__in=teams)
    shown = list((records if runs_it else records.filter(seen)).distinct().order_by("pk"))
    if not shown:
        raise Http404
    matches = careers.matches_of(shown, user).filter(competition__federation=federation)
    context = {
        "federation": federation,
        "person": person,
        "name": shown[-1],
        "account": next((each.user for each in shown if each.has_a_full_account), None),
        "clubs": dict.fromkeys(each.club for each in shown),
        "transfers": transfers.of(person).filter(
            origin__member__in=shown, destination__member__in=shown
        ),
        "suspensions": suspensions.of(person),
        "mergers": person.mergers.filter(into=None) if runs_it else (),
        "runs_it": runs_it,
        "page": Paginator(matches, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "leagues/register/person.html", context)


def own_person(request: UserRequest, slug: str, pk: int) -> Person:
    registered = own_federation(request, slug).people.exclude(registrations=None)
    return get_object_or_404(registered, pk=pk)


def set_licence(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    person = own_person(request, slug, pk)

    def save(form: LicenceForm) -> Person:
        people.set_licence(person, request.user, form.cleaned_data["licence"])
        return person

    form = LicenceForm(posted(request), initial={"licence": person.licence})
    return form_page(request, form, save, title=_("Licence number"), about=person)


@action
def tell_apart(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    people.tell_apart(own_person(request, slug, pk), request.user)
    return back(request)


def transfer(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    person = own_person(request, slug, pk)

    def save(form: TransferForm) -> Person:
        transfers.record(by=request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return person

    return form_page(
        request,
        TransferForm(posted(request), person),
        save,
        title=_("Record a transfer"),
        lead=_(
            "On that day they leave the old club's rosters, and go on the new club's. "
            "If it has their name on its list already, that is taken to be them."
        ),
        about=person,
    )


@action
def take_back_transfer(request: UserRequest, slug: str, pk: int, number: int) -> HttpResponse:
    person = own_person(request, slug, pk)
    if transfer := transfers.of(person).filter(pk=number).first():
        transfers.take_back(transfer, request.user)
    return redirect(person)


def suspend(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    person = own_person(request, slug, pk)

    def save(form: SuspensionForm) -> Person:
        suspensions.suspend(person, request.user, form.instance, form.cleaned_data["first_day"])
        return person

    return form_page(
        request,
        SuspensionForm(posted(request)),
        save,
        title=_("Suspend this player"),
        lead=_(
            "It holds in all the federation's competitions, and each match of their teams counts."
        ),
        submit=_("Suspend"),
        about=person,
    )


@action
def lift(request: UserRequest, slug: str, pk: int, number: int) -> HttpResponse:
    person = own_person(request, slug, pk)
    if suspension := Suspension.objects.filter(registration__person=person, pk=number).first():
        suspensions.lift(suspension, request.user)
    return redirect(person)
