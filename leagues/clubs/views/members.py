from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, form_page, posted
from leagues.clubs.forms import JoinForm, MemberForm
from leagues.clubs.services import members, register, rosters
from leagues.common.lookups import own_club
from leagues.models import Club, Competition, Member, RosterPlace


def add(request: UserRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)

    def save(form: MemberForm) -> Club:
        members.add_by_names(club, request.user, form.cleaned_data["name"], form.chosen())
        added = set(form.cleaned_data["name"])
        for competition in form.chosen():
            for places in register.on_two_rosters(competition):
                if any(p.entry.club_id == club.pk and p.member.name in added for p in places):
                    messages.warning(request, _on_two_rosters(places, competition))
        return club

    return form_page(
        request,
        MemberForm(posted(request), club, request.user),
        save,
        title=_("Add members"),
        lead=_("They need no account. To play online, they claim this name with the club's link.")
        if club.kind == Club.Kind.REGISTERED
        else _("They need no account. To play online, the club first needs a captain."),
        submit=_("Add"),
        about=club,
    )


def _on_two_rosters(places: list[RosterPlace], competition: Competition) -> str:
    text = _(
        "In %(competition)s, the name %(name)s is on the rosters of %(teams)s. "
        "If that is one person, they can play for only one."
    )
    teams = ", ".join(str(each.entry) for each in places)
    return text % {"competition": competition, "name": places[0].member, "teams": teams}


def join(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug, invitation=token, kind=Club.Kind.REGISTERED)
    user = user_of(request)
    if user is None:
        return render(request, "leagues/clubs/invitation.html", {"club": club})
    if club.members.current().filter(user=user).exists():
        return redirect(club)

    def save(form: JoinForm) -> Club:
        members.join_by_invitation(club, user, token, **form.cleaned_data)
        messages.success(request, _("Welcome to the club! Your matches will be on the home page."))
        return club

    return form_page(
        request,
        JoinForm(posted(request), club.members.current(), user.username),
        save,
        title=_("Join %(club)s") % {"club": club},
        lead=" ".join(
            _("In %(competition)s you play for %(team)s, and stay on its roster.")
            % {"competition": place.competition, "team": place.entry}
            for place in rosters.taken_elsewhere(club, user)
        ),
        submit=_("Join the club"),
        about=club,
    )


def _member(slug: str, pk: int) -> Member:
    return get_object_or_404(Member.objects.current(), club__slug=slug, pk=pk)


@action
def remove(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    member = _member(slug, pk)
    members.remove(member, request.user)
    return redirect(members.club_of(member))


@action
def set_captain(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    member = _member(slug, pk)
    members.set_captain(member, request.user, is_captain=request.POST.get("captain") == "1")
    return redirect(members.club_of(member))
