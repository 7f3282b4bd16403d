"""The organiser's pages."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, back, posted
from leagues.common.lookups import competition_at, desk_url, own_competition
from leagues.common.permissions import (
    is_officer,
    may_find,
    may_organise,
    may_start_next_season,
    owns,
)
from leagues.competitions.services import addresses, competitions, seasons, tie_decisions
from leagues.competitions.views.tabs import tab_page
from leagues.desk.forms.settings import AdjustmentForm
from leagues.desk.services import agenda
from leagues.desk.views.previews import previewed_form_page
from leagues.desk.views.settings import groups_for
from leagues.models import Adjustment
from leagues.planning.services import plans


@require_safe
def desk(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    adjustments = Adjustment.objects.filter(entry__competition=competition)
    return tab_page(
        request,
        competition,
        "desk",
        settings=groups_for(competition),
        adjustments=adjustments.select_related("entry"),
        decisions=agenda.decisions(competition),
        has_ties=bool(tie_decisions.level_teams(competition)),
        broken_ties=tie_decisions.in_words(competition),
        uneven_exchanges=[
            pair
            for pair in seasons.uneven_exchanges(competition.divisions())
            if all(may_organise(request.user, each) for each in pair)
        ],
        may_start_next_season=may_start_next_season(request.user, competition),
        next_season=may_find.all(request.user).filter(previous_season=competition).first(),
        owns_it=owns(request.user, competition),
        own_federations=is_officer.all(request.user),
        can_be_planned=plans.can_be_planned(competition),
        can_redraw=not competition.has_begun(),
        link=request.build_absolute_uri(competition.get_absolute_url()),
    )


@action
def renew_address(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    addresses.renew(competition, request.user)
    messages.success(request, _("The old link no longer works."))
    return redirect(desk_url(competition))


@action
def publish_reason(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    line = get_object_or_404(competition_at(slug).log, pk=pk)
    competitions.publish_reason(line, request.user, is_public="publish" in request.POST)
    return back(request)


@action
def delete(request: UserRequest, slug: str) -> HttpResponse:
    competitions.delete(competition_at(slug), request.user)
    return redirect("leagues:competitions")


def adjust(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    return previewed_form_page(
        request,
        AdjustmentForm(posted(request), competition),
        lambda form: competitions.adjust_points(form.instance, request.user),
        competition,
        title=_("Adjust a team's points"),
        about=competition,
    )


def cancel_adjustment(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    competition = own_competition(request, slug)
    adjustment = get_object_or_404(Adjustment, entry__competition=competition, pk=pk)
    return previewed_form_page(
        request,
        forms.Form(posted(request)),
        lambda form: competitions.cancel_adjustment(adjustment, request.user),
        competition,
        then=desk_url(competition),
        title=_("Take back an adjustment"),
        lead=str(adjustment),
        about=competition,
    )
