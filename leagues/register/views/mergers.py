"""Merging records and joining clubs, each after a preview."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, number_in, posted
from leagues.common.lookups import own_federation
from leagues.models import Competition, GoalPile
from leagues.register.forms import OtherPersonForm, TwoRecordsForm, UnionForm
from leagues.register.services import club_mergers, mergers
from leagues.register.views.people import own_person
from leagues.register.views.previews import merger_form_page

PER_PAGE = 100


@require_safe
def clubs(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)
    made = federation.mergers.select_related("into").prefetch_related("clubs")
    found = club_mergers.clubs_of(federation).matching(request.GET.get("q", ""))
    context = {
        "federation": federation,
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "mergers": made.exclude(into=None),
    }
    return render(request, "leagues/register/clubs.html", context)


def merge_people(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    person = own_person(request, slug, pk)

    def change(form: OtherPersonForm) -> list[str]:
        other = person.federation.people.get(pk=form.cleaned_data["other"])
        mergers.merge_people(person, other, request.user)
        goals = GoalPile.objects.filter(result__stands_for__competition__federation__slug=slug)
        text = _("%(record)s. Goals: %(goals)s.")
        return [
            _("These become one person, with one line among the scorers. No table changes."),
            *(
                text % {"record": each, "goals": goals.filter(scorer=each.member).count()}
                for each in person.registrations.select_related("member__club")
            ),
        ]

    form = OtherPersonForm(posted(request), person, number_in(request, "with"))
    title, then = _("Merge two records of one person"), person.get_absolute_url()
    return merger_form_page(request, form, change, then, title=title, about=person)


def merge_clubs(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)

    def change(form: TwoRecordsForm) -> list[str]:
        done = club_mergers.merge(federation, by=request.user, **form.cleaned_data)
        text = _("The page of %(other)s will lead to that of %(kept)s. No table changes.")
        return [text % form.cleaned_data, *done]

    return merger_form_page(
        request,
        TwoRecordsForm(posted(request), federation),
        change,
        reverse("leagues:mergers", args=[slug]),
        title=_("Merge two records of one club"),
        lead=_("For a club that was typed in twice. One gets the other's results and members."),
        about=federation,
    )


def join_clubs(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)

    def change(form: UnionForm) -> list[str]:
        data = form.cleaned_data
        both = data["one"], data["other"]
        union = club_mergers.join(federation, both, request.user, data["name"], data["town"])
        undrawn = federation.competitions.filter(
            status=Competition.Status.ENTRIES, entries__club__in=both
        )
        facts = data | {"club": union, "players": union.members.count()}
        still_entered = _("%(competition)s is not drawn yet: enter the new club there instead.")
        return [
            _("%(one)s and %(other)s join to form %(club)s.") % facts,
            _("Players who go on its list: %(players)s.") % facts,
            _("Next season, it takes the place of whichever of the two is higher."),
            *(still_entered % {"competition": each} for each in undrawn.distinct()),
        ]

    return merger_form_page(
        request,
        UnionForm(posted(request), federation),
        change,
        reverse("leagues:mergers", args=[slug]),
        title=_("Join two clubs into a new one"),
        lead=_("Each keeps its past, and finishes any season under way."),
        about=federation,
    )


@action
def undo(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    federation = own_federation(request, slug)
    merger = federation.mergers.filter(pk=pk).first()
    if merger:
        warnings = mergers.undo(merger, request.user)
        messages.success(request, _("The merger is undone."))
        for warning in warnings:
            messages.warning(request, warning)
    return redirect("leagues:mergers" if merger and merger.into_id else "leagues:people", slug)
