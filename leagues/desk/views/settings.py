"""The pages on which an organiser sets a competition up."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from games.forms import BoxForm
from leagues.common.fields import UsernameForm
from leagues.common.limits import INVITATIONS
from leagues.common.lookups import competition_at, desk_url, own_competition
from leagues.common.permissions import may_start_next_season
from leagues.common.previews import digest_of
from leagues.competitions.forms.clubs import SeedsForm
from leagues.competitions.services import competitions, entries, handing_over, seasons
from leagues.desk.forms import settings as forms
from leagues.desk.forms.ranking import TiebreaksForm, ZonesForm
from leagues.desk.views.previews import previewed_form_page
from leagues.models import Competition, Entry
from leagues.stages.formats import Format

GROUPS: dict[str, type[forms.CompetitionForm]] = {
    "general": forms.GeneralForm,
    "format": forms.FormatForm,
    "entries": forms.EntriesForm,
    "calendar": forms.CalendarForm,
    "matches": forms.MatchesForm,
    "points": forms.PointsForm,
    "tiebreaks": TiebreaksForm,
    "zones": ZonesForm,
}
NEED_A_TABLE = {"tiebreaks", "zones"}
NEED_A_CALENDAR = {"calendar", "zones"}


def groups_for(competition: Competition) -> dict[str, str]:
    """The title of each group of settings that bears on this format."""
    format_ = Format(competition)
    idle = set() if format_.has_table else NEED_A_TABLE
    idle = idle if format_.first.has_calendar else idle | NEED_A_CALENDAR
    return {
        group: form.title_in(competition) for group, form in GROUPS.items() if group not in idle
    }


def settings(request: UserRequest, slug: str, group: str) -> HttpResponse:
    competition = own_competition(request, slug)
    if group not in GROUPS:
        raise Http404

    def change(form: forms.CompetitionForm) -> None:
        form.save_as(request.user)

    def save(form: forms.CompetitionForm) -> str:
        change(form)
        messages.success(request, _("Saved."))
        if form.instance.slug != slug:
            messages.info(request, _("It has a new, secret link. The old one no longer works."))
        return desk_url(form.instance)

    form = GROUPS[group](posted(request), instance=competition_at(slug), by=request.user)
    if form.changes_the_ranking and competition.has_begun():
        context: dict[str, Any] = {
            "title": form.title_in(competition),
            "about": competition,
            "then": desk_url(competition),
        }
        return previewed_form_page(request, form, change, competition, **context)
    return form_page(request, form, save, title=form.title_in(competition), about=competition)


def cards(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: BoxForm) -> str:
        competition.box = form.cleaned_data
        competitions.update(competition, request.user, ["box"])
        return desk_url(competition)

    return form_page(
        request,
        BoxForm(posted(request), competition.box),
        save,
        title=_("Cards in the box"),
        lead=_("Boxes differ. Give the number of copies of each card."),
        about=competition,
    )


def seeds(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: SeedsForm) -> str:
        entries.set_seeds(competition, request.user, form.seeds())
        return desk_url(competition)

    return form_page(
        request,
        SeedsForm(posted(request), competition),
        save,
        title=_("Seeds"),
        lead=_("1 is the top seed. At the next draw, those with no number are placed by lot."),
        about=competition,
    )


def add_co_organiser(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: UsernameForm) -> str:
        INVITATIONS.spend(request)
        competitions.add_co_organiser(competition, request.user, form.cleaned_data["username"])
        return desk_url(competition)

    return form_page(
        request,
        UsernameForm(posted(request)),
        save,
        title=_("Add a co-organiser"),
        lead=_("They can do all that you can do in this competition."),
        submit=_("Add"),
        about=competition,
    )


@action
def remove_co_organiser(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    competition = own_competition(request, slug)
    helper = get_object_or_404(competition.co_organisers, pk=pk)
    competitions.remove_co_organiser(competition, request.user, helper)
    return redirect(competition if helper == request.user else desk_url(competition))


def hand_over(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    family = handing_over.family(competition, request.user)

    def save(form: forms.HandOverForm) -> Competition:
        INVITATIONS.spend(request)
        heir, stays = form.cleaned_data["username"], form.cleaned_data["stays"]
        handing_over.hand_over(competition, request.user, heir, stays=stays)
        messages.success(request, _("%(name)s is now its organiser.") % {"name": heir})
        return competition

    return form_page(
        request,
        forms.HandOverForm(posted(request)),
        save,
        title=_("Hand it over"),
        lead=_("They become the organiser of %(names)s, with the clubs that were typed in.")
        % {"names": ", ".join(map(str, family))},
        submit=_("Hand it over"),
        about=competition,
    )


def next_season(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    if not may_start_next_season(request.user, competition):
        messages.info(
            request, _("The next season is started by someone who organises every division.")
        )
        return redirect(desk_url(competition))
    pyramid = competition.divisions()
    undecided = seasons.rank_anew(pyramid)

    def save(form: forms.NextSeasonForm) -> Competition | str:
        if request.POST.get("previewed", shown) != shown:
            raise ValidationError(_("The results have changed. Check the divisions again."))
        successor = seasons.start_next(competition, request.user, **form.cleaned_data)
        if len(pyramid) == 1:
            return successor
        messages.success(request, _("Every division has its new season. Each needs its own draw."))
        return reverse("leagues:history", args=[successor.slug])

    unfinished = [each for each in pyramid if each.status != Competition.Status.FINISHED]
    gone = Entry.objects.filter(competition__in=pyramid, status=Entry.Status.WITHDRAWN)
    first_date = seasons.suggested_start(competition)
    names = [seasons.next_name(each.name, first_date) for each in pyramid]
    teams = [] if unfinished or undecided else seasons.next_teams(pyramid)
    shown = digest_of([[entry.pk for entry in division] for division in teams])
    return form_page(
        request,
        forms.NextSeasonForm(posted(request), pyramid, first_date),
        save,
        "leagues/competitions/next_season.html",
        title=_("Next season"),
        lead=_(
            "Players with an account are invited to confirm. Typed names are carried over, "
            "but not to an open, nor from an unlisted season to a listed one."
        )
        if competition.is_for_people
        else _("Settings and clubs are carried over. Clubs with a captain are invited to confirm."),
        submit=_("Start the next season"),
        about=competition,
        divisions=zip(pyramid, names, teams, strict=False),
        unfinished=unfinished,
        undecided=undecided,
        shown=shown,
        uneven_exchanges=seasons.uneven_exchanges(pyramid),
        withdrawn=gone,
    )


def reopen(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    return previewed_form_page(
        request,
        Form(posted(request)),
        lambda form: seasons.reopen(competition_at(slug), request.user),
        competition,
        title=_("Decide who goes up and down"),
        lead=_("The competition goes on until its play-offs are played and its ties broken."),
        about=competition,
        then=desk_url(competition),
    )
