"""The organiser's pages."""

import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from leagues.forms.competitions import AdjustmentForm, DrawForm, RestOfSeasonForm
from leagues.models import Adjustment, Competition, Entry, Fixture, Venue
from leagues.services import (
    agenda,
    competitions,
    draw,
    rest_of_season,
    rosters,
    seasons,
    tie_decisions,
)
from leagues.views.lookups import competition_at, desk_url, own_competition
from leagues.views.previews import confirmed_form_page
from leagues.views.settings import groups_for
from leagues.views.tabs import tab_page


@login_required
@require_safe
def desk(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    adjustments = Adjustment.objects.filter(entry__competition=competition)
    return tab_page(
        request,
        competition,
        "desk",
        settings=groups_for(competition),
        adjustments=adjustments.select_related("entry__club"),
        decisions=agenda.decisions(competition),
        has_ties=bool(tie_decisions.level_teams(competition)),
        uneven_exchanges=seasons.uneven_exchanges(seasons.divisions(competition)),
        can_redraw=not competition.has_begun(),
    )


@login_required
def make_draw(request: UserRequest, slug: str) -> HttpResponse:
    """The preview is the real draw, undone; publishing repeats it from the same seed."""
    competition = own_competition(request, slug)

    def save(form: DrawForm) -> Competition:
        draw.publish(competition, request.user, form.cleaned_data["seed"])
        messages.success(request, _("The fixtures are published."))
        return competition

    seed = secrets.randbelow(10**9)
    form = DrawForm(posted(request), initial={"seed": seed})
    preview, byes, refusal = [], [], ""
    if not form.is_bound:
        try:
            with transaction.atomic():
                draft = competition_at(slug)
                draw.publish(draft, request.user, seed)
                fixtures = Prefetch("fixtures", Fixture.objects.for_display())
                rounds = draft.rounds.prefetch_related(fixtures)
                preview = [(each, each.fixtures.all()) for each in rounds]
                byes = draw.byes(draft)
                transaction.set_rollback(True)
        except ValidationError as error:
            refusal = error.messages[0]
    template = "leagues/competitions/draw.html"
    return form_page(
        request,
        form,
        save,
        template,
        competition=competition,
        preview=preview,
        byes=byes,
        refusal=refusal,
        starts_at_once=competition.venue == Venue.ONLINE
        and competition.first_kick_off < timezone.now(),
        unmanned=rosters.unmanned(competition),
        left_out=competition.entries.filter(status__in=Entry.UNCONFIRMED).select_related("club"),
    )


@login_required
def draw_the_rest(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    initial = rest_of_season.suggestions(competition)
    return confirmed_form_page(
        request,
        RestOfSeasonForm(posted(request), instance=competition_at(slug), initial=initial),
        lambda form: rest_of_season.plan(form.instance, form.instance.first_date),
        lambda form: rest_of_season.publish(form.instance, request.user, form.instance.first_date),
        "leagues/competitions/draw_the_rest.html",
        _("The fixtures are published."),
        title=_("Draw the rest of the season"),
        lead=_("The missing matches are added in new rounds. Return matches swap the sides."),
        about=competition,
    )


@login_required
@action
def take_back_draw(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    draw.take_back(competition, request.user)
    return redirect(competition)


@login_required
@action
def delete(request: UserRequest, slug: str) -> HttpResponse:
    competitions.delete(competition_at(slug), request.user)
    return redirect("leagues:competitions")


@login_required
def adjust(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: AdjustmentForm) -> Competition:
        competitions.adjust_points(form.instance, request.user)
        return competition

    return form_page(
        request,
        AdjustmentForm(posted(request), competition),
        save,
        title=_("Adjust a team's points"),
        lead=_("The reason is shown under the table."),
        about=competition,
    )


@login_required
@action
def cancel_adjustment(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    adjustment = get_object_or_404(Adjustment, entry__competition__slug=slug, pk=pk)
    competitions.cancel_adjustment(adjustment, request.user)
    return redirect(desk_url(adjustment.entry.competition))
