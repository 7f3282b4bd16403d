from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, form_page, posted, valid
from leagues.clubs.services import rosters, sharing_out
from leagues.common.limits import INVITATIONS
from leagues.common.lookups import competition_at, entry_at, own_competition, posted_club
from leagues.common.permissions import may_change_entry
from leagues.competitions.forms.clubs import (
    RobotClubsForm,
    RosterForm,
    ShareOutForm,
    SourceForm,
    TypedClubsForm,
)
from leagues.competitions.services import entries
from leagues.models import Club, Competition
from leagues.models.entries import RosterRequest


def teams_url(competition: Competition) -> str:
    return reverse("leagues:teams", args=[competition.slug])


@action
def enter(request: UserRequest, slug: str) -> HttpResponse:
    INVITATIONS.spend(request)
    entry = entries.enter(competition_at(slug), posted_club(request), request.user)
    if entry.is_unconfirmed:
        messages.success(request, _("Your request is sent."))
    else:
        news = _("%(club)s is entered. You will be told when the fixtures are out.")
        messages.success(request, news % {"club": entry})
        if (
            len(sharing_out.sister_teams(entry, request.user)) > 1
            and entry.club
            and entry.club.members.current()[1:]
        ):
            return redirect("leagues:share_out", slug, entry.pk)
    return redirect(teams_url(entry.competition))


@require_safe
def find_clubs(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    clubs = Club.objects.in_directory().filter(kind=Club.Kind.REGISTERED)
    clubs = clubs.exclude(entries__competition=competition).matching(request.GET.get("q", ""))
    page = Paginator(clubs, 20).get_page(request.GET.get("page"))
    context = {"competition": competition, "page": page}
    return render(request, "leagues/competitions/find_clubs.html", context)


@action
def invite(request: UserRequest, slug: str) -> HttpResponse:
    INVITATIONS.spend(request)
    entry = entries.invite(own_competition(request, slug), posted_club(request), request.user)
    messages.success(request, _("%(club)s is invited.") % {"club": entry})
    return back(request)


def type_in(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: TypedClubsForm) -> str:
        entries.type_in(competition, request.user, form.cleaned_data["clubs"], form.ticked())
        return teams_url(competition)

    return form_page(
        request,
        TypedClubsForm(posted(request), competition, request.user),
        save,
        "leagues/competitions/type_in.html",
        title=_("Type in clubs"),
        lead=_(
            "These clubs will be your own, and need never sign in. Online, robots play for them."
        ),
        submit=_("Enter these clubs"),
        about=competition,
    )


@action
def enter_all_of(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    INVITATIONS.spend(request)
    asked = valid(SourceForm(request.POST, competition))
    if entries.enter_all_of(asked["source"], competition, request.user):
        messages.success(request, _("Typed clubs are entered. Those with a captain are invited."))
    else:
        messages.info(request, _("Its clubs are all here already."))
    return redirect(teams_url(competition))


def add_robot_clubs(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: RobotClubsForm) -> str:
        entries.add_robots(competition, request.user, form.cleaned_data["number"])
        return teams_url(competition)

    return form_page(
        request,
        RobotClubsForm(posted(request), initial={"number": 1 if competition.is_drawn else 3}),
        save,
        title=_("Add robot clubs"),
        lead=_("They play every match on time, so you can try a whole season alone."),
        submit=_("Add"),
        about=competition,
    )


@action
def accept(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entries.accept(entry_at(slug, pk), request.user)
    return back(request)


@action
def remove(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entries.remove(entry_at(slug, pk), request.user)
    return back(request)


def roster(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    competition = entry.competition
    may_change_entry.require(request.user, entry)
    if competition.is_for_people:
        raise Http404

    def save(form: RosterForm) -> str:
        rosters.set_roster(entry, request.user, form.chosen())
        return teams_url(competition)

    return form_page(
        request,
        RosterForm(posted(request), entry, request.user),
        save,
        "leagues/competitions/roster.html",
        entry=entry,
        has_sisters=len(sharing_out.sister_teams(entry, request.user)) > 1,
        title=_("Roster of %(team)s") % {"team": entry},
        lead=_("A roster has at most %(limit)s players.") % {"limit": competition.roster_size},
        about=competition,
    )


def share_out(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    may_change_entry.require(request.user, entry)
    teams = sharing_out.sister_teams(entry, request.user)

    def save(form: ShareOutForm) -> str:
        sharing_out.share_out(teams, request.user, form.chosen())
        return teams_url(entry.competition)

    return form_page(
        request,
        ShareOutForm(posted(request), teams, request.user),
        save,
        title=_("Share out the players"),
        lead=_("Teams that share a player are never planned for the same day."),
        about=entry.competition,
    )


@action
def answer_roster_request(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    competition = own_competition(request, slug)
    if asked := RosterRequest.objects.filter(entry__competition=competition, pk=pk).first():
        rosters.answer_request(asked, request.user, is_approved=request.POST.get("approve") == "1")
    return back(request)


@action
def play_for(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    entry = entry_at(slug, pk)
    rosters.play_for(entry, request.user)
    messages.success(request, _("You are on the roster of %(team)s.") % {"team": entry})
    return redirect(teams_url(entry.competition))
