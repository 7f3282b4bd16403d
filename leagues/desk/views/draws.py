"""Drawing fixtures, always after a preview."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, number_in, posted
from games.services.tables import secure_random
from leagues.clubs.services import rosters
from leagues.common import clashes, previews
from leagues.common.lookups import competition_at, own_competition
from leagues.competitions.services import draw, draw_previews, rest_of_season
from leagues.desk.forms.settings import DrawForm, RestOfSeasonForm
from leagues.models import Competition, Entry
from leagues.planning.services import plans
from leagues.stages.formats import Format


def make_draw(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)
    if not Format(competition).first.has_calendar:
        return redirect("leagues:teams", slug)
    remembered = f"draw:{competition.pk}:{draw_previews.usual_seed(competition)}"
    if "again" in request.POST:
        request.session[remembered] = secure_random.randrange(10**9)
        return redirect(request.path)
    sent = DrawForm(posted(request))
    seed = request.session.get(remembered, draw_previews.usual_seed(competition))
    context: dict[str, object] = {"competition": competition, "has_changed": sent.is_bound}
    try:
        if sent.is_valid():
            seed, digest = sent.cleaned_data["seed"], sent.cleaned_data["previewed"]
            if draw_previews.publish(competition_at(slug), request.user, seed, digest):
                messages.success(request, _("The fixtures are published."))
                return redirect(competition)
        page = number_in(request, "page") or 1
        drawn, digest, _is_kept = draw_previews.preview(competition_at(slug), seed, page)
        context |= {
            "form": DrawForm(initial={"seed": seed, "previewed": digest}),
            "preview": drawn.rounds,
            "page": drawn.page,
            "is_late": drawn.is_late,
            "clashes": drawn.clashes,
            "can_be_planned": plans.can_be_planned(competition) and not competition.is_drawn,
            "has_wishes": plans.has_wishes(competition),
        }
    except ValidationError as error:
        context["refusal"] = error.messages[0]
    context |= {
        "unmanned": rosters.unmanned(competition),
        "left_out": competition.entries.filter(status__in=Entry.UNCONFIRMED),
        "absent": competition.checks_in and competition.entries.filter(checked_in_at=None),
    }
    return render(request, "leagues/competitions/draw.html", context)


def draw_the_rest(request: UserRequest, slug: str) -> HttpResponse:
    competition, template = (
        own_competition(request, slug),
        "leagues/competitions/draw_the_rest.html",
    )
    context: dict[str, Any] = {
        "title": _("Draw the rest of the season"),
        "lead": _("The missing matches are added in new rounds. Return matches swap the sides."),
        "about": competition,
    }

    def save(form: RestOfSeasonForm) -> Competition | HttpResponse:
        teams = list(competition.entries.active())
        gone = list(competition.entries.filter(status=Entry.Status.WITHDRAWN))

        def draw_it() -> tuple[dict[str, object], object]:
            planned = rest_of_season.publish(form.instance, request.user, form.instance.first_date)
            pairs = [(f.starts_at, f.home_id, f.away_id) for _round, each in planned for f in each]
            facts = sorted(form.cleaned_data.items()), pairs, gone
            found = clashes.warnings([fixture for _round, each in planned for fixture in each])
            return {
                "preview": draw_previews.with_those_resting(planned, teams),
                "clashes": found,
            }, facts

        tried = previews.attempt(competition, draw_it, request.POST.get("previewed", ""))
        if tried.is_kept:
            messages.success(request, _("The fixtures are published."))
            return competition
        shown = tried.shown | {"form": form, "answers": tried.digest, "withdrawn": gone}
        return render(request, template, context | shown)

    initial = rest_of_season.suggestions(competition)
    form = RestOfSeasonForm(posted(request), instance=competition_at(slug), initial=initial)
    return form_page(request, form, save, template, **context)


@action
def take_back_draw(request: UserRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    draw.take_back(competition, request.user)
    return redirect(competition)
