"""The organiser's page on the day: who is here, and which tables are still playing."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, valid
from leagues.common.lookups import competition_at, own_competition, own_fixture
from leagues.competitions.services import check_in, corrections, open_ended, people
from leagues.competitions.views.tabs import tab_page
from leagues.fixtures.forms import ScoreForm
from leagues.hall.services import tables_in_play
from leagues.hall.services.tables_in_play import TablesInPlay
from leagues.models import Entry
from leagues.stages import progress
from leagues.stages.formats import Format


@require_safe
def hall(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    entries = competition.entries.filter(status__in=[Entry.Status.CONFIRMED, Entry.Status.ABSENT])
    everyone = [(each, not competition.checks_in or check_in.is_in(each)) for each in entries]
    return tab_page(
        request,
        competition,
        "hall",
        tables=TablesInPlay(competition),
        everyone=everyone,
        here=sum(is_in for _entry, is_in in everyone),
        can_check_out=competition.checks_in and check_in.can_check_out(competition),
        can_sit_out=Format(competition).first.can_be_sat_out,
        requests=competition.entries.filter(status=Entry.Status.REQUESTED),
        has_a_tie=bool(progress.open_ties(competition)),
        clubs_to_bring=people.clubs_to_bring(competition, request.user),
    )


@action
def start_or_pair(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    open_ended.start_or_pair(competition, request.user)
    return redirect("leagues:hall", slug) if competition.is_in_a_hall else redirect(competition)


@action
def start_the_clock(request: UserRequest, slug: str) -> HttpResponse:
    tables_in_play.start_the_clock(competition_at(slug), request.user)
    return back(request)


@action
def check_everyone_in(request: UserRequest, slug: str) -> HttpResponse:
    check_in.everyone(competition_at(slug), request.user)
    return back(request)


@action
def enter_score(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture, score = own_fixture(request, slug, pk), valid(ScoreForm(request.POST))
    if corrections.needs_a_reason(fixture) or fixture.table_count > 1:
        raise ValidationError(
            _("%(fixture)s can now be changed on its own page only.") % {"fixture": fixture}
        )
    corrections.enter_scores({fixture: [(score["home"], score["away"])]}, request.user)
    return back(request)


@action
def set_ended(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    open_ended.set_ended(competition, request.user, is_ended=request.POST.get("on") == "1")
    return redirect(competition)
