"""The organiser's pages."""

import secrets
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from games.forms import BoxForm
from leagues.forms.competitions import (
    SETTINGS,
    AdjustmentForm,
    CompetitionForm,
    DrawForm,
    NewCompetitionForm,
)
from leagues.models import Adjustment, Competition
from leagues.services import competitions, draw
from leagues.views.competitions import tab_page
from leagues.views.lookups import competition_at, own_competition


def desk_url(competition: Competition) -> str:
    return reverse("leagues:desk", args=[competition.slug])


@login_required
def create(request: UserRequest) -> HttpResponse:
    initial = {
        "first_date": timezone.localdate() + timedelta(days=7),
        "time_zone": timezone.get_current_timezone_name(),
    }
    return form_page(
        request,
        NewCompetitionForm(posted(request), initial=initial),
        lambda form: competitions.create(form.instance, request.user),
        title=_("Organise a competition"),
        lead=_("All of this, and more, can be changed afterwards."),
        submit=_("Create the competition"),
    )


@login_required
@require_safe
def desk(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    adjustments = Adjustment.objects.filter(entry__competition=competition)
    return tab_page(
        request,
        competition,
        "desk",
        settings={group: form.title for group, form in SETTINGS.items()},
        adjustments=adjustments.select_related("entry__club"),
        can_redraw=not competition.has_begun(),
    )


@login_required
def settings(request: UserRequest, slug: str, group: str) -> HttpResponse:
    competition = own_competition(request, slug)
    if group not in SETTINGS:
        raise Http404

    def save(form: CompetitionForm) -> str:
        competitions.update(form.instance, request.user, form.fields)
        messages.success(request, _("Saved."))
        return desk_url(competition)

    form = SETTINGS[group](posted(request), instance=competition_at(slug))
    return form_page(request, form, save, title=form.title, about=competition)


@login_required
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


@login_required
def make_draw(request: UserRequest, slug: str) -> HttpResponse:
    """The preview is the real draw, undone; publishing repeats it from the same seed."""
    competition = own_competition(request, slug)

    def save(form: DrawForm) -> Competition:
        draw.publish(competition, request.user, form.cleaned_data["seed"])
        return competition

    seed = secrets.randbelow(10**9)
    form = DrawForm(posted(request), initial={"seed": seed})
    preview, refusal = [], ""
    if not form.is_bound:
        try:
            with transaction.atomic():
                draft = competition_at(slug)
                draw.publish(draft, request.user, seed)
                preview = list(draft.fixtures.for_display().select_related("round__stage"))
                transaction.set_rollback(True)
        except ValidationError as error:
            refusal = error.messages[0]
    template = "leagues/competitions/draw.html"
    return form_page(
        request, form, save, template, competition=competition, preview=preview, refusal=refusal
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
