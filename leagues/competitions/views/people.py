"""The pages on which an organiser enters players and pairs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, next_page, posted
from leagues.common.fields import UsernameForm
from leagues.common.limits import INVITATIONS
from leagues.common.lookups import own_competition
from leagues.common.permissions import may_bring
from leagues.competitions.forms.people import ClubPlayersForm, RenameForm, TypedPlayersForm
from leagues.competitions.services import people
from leagues.competitions.views.entries import teams_url


def type_in(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: TypedPlayersForm) -> str:
        people.type_in(competition, request.user, form.cleaned_data["players"], here=form.is_here)
        return next_page(request) or teams_url(competition)

    return form_page(
        request,
        TypedPlayersForm(posted(request), competition),
        save,
        title=_("Type in names"),
        lead=_("They need no account. To play online, each needs a code, which you can print."),
        submit=_("Enter them"),
        about=competition,
    )


def enter_members(request: UserRequest, slug: str, club_slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    club = get_object_or_404(may_bring.all(request.user), slug=club_slug)

    def save(form: ClubPlayersForm) -> str:
        people.enter_members(competition, request.user, club, form.sides(), here=form.is_here)
        return next_page(request) or teams_url(competition)

    return form_page(
        request,
        ClubPlayersForm(posted(request), competition, club),
        save,
        title=_("Members of %(club)s") % {"club": club},
        lead=_("Their names are shown to whoever can see the competition."),
        submit=_("Enter them"),
        about=competition,
    )


def invite(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: UsernameForm) -> str:
        INVITATIONS.spend(request)
        player = form.cleaned_data["username"]
        people.invite(competition, request.user, player)
        messages.success(request, _("%(person)s has been told.") % {"person": player})
        return teams_url(competition)

    form, title = UsernameForm(posted(request)), _("Invite a player")
    return form_page(request, form, save, title=title, submit=_("Invite"), about=competition)


def rename(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    competition = own_competition(request, slug)
    entry = get_object_or_404(competition.entries, pk=pk, club=None)

    def save(form: RenameForm) -> str:
        people.rename(entry, request.user, form.names(), form.cleaned_data["member_of"])
        return teams_url(competition)

    form = RenameForm(posted(request), entry)
    return form_page(request, form, save, title=_("Correct a name"), about=competition)
