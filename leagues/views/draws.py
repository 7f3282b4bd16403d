"""Drawing fixtures, always after a preview."""

import secrets
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, posted
from leagues.forms.competitions import DrawForm, RestOfSeasonForm
from leagues.models import Competition, Entry, Fixture
from leagues.services import draw, rest_of_season, rosters
from leagues.views.lookups import competition_at, own_competition
from leagues.views.previews import confirmed_form_page


@login_required
def make_draw(request: UserRequest, slug: str) -> HttpResponse:
    """The preview is the real draw, undone. Publishing repeats it, and keeps it if unchanged."""
    competition = own_competition(request, slug)
    sent = DrawForm(posted(request))
    seed = sent.cleaned_data["seed"] if sent.is_valid() else secrets.randbelow(10**9)
    context: dict[str, object] = {"competition": competition, "has_changed": sent.is_bound}
    try:
        with transaction.atomic():
            draft = competition_at(slug)
            draw.publish(draft, request.user, seed)
            digest = _digest_of(draft)
            if sent.is_valid() and sent.cleaned_data["previewed"] == digest:
                messages.success(request, _("The fixtures are published."))
                return redirect(competition)
            fixtures = Prefetch("fixtures", Fixture.objects.for_display())
            rounds = draft.rounds.prefetch_related(fixtures)
            context |= {
                "form": DrawForm(initial={"seed": seed, "previewed": digest}),
                "preview": [(each, each.fixtures.all()) for each in rounds],
                "byes": draw.byes(draft),
                "is_late": draft.fixtures.filter(status=Fixture.Status.POSTPONED).exists(),
            }
            transaction.set_rollback(True)
    except ValidationError as error:
        context["refusal"] = error.messages[0]
    context |= {
        "unmanned": rosters.unmanned(competition),
        "left_out": competition.entries.filter(status__in=Entry.UNCONFIRMED).select_related("club"),
    }
    return render(request, "leagues/competitions/draw.html", context)


def _digest_of(drawn: Competition) -> str:
    teams = drawn.entries.active().order_by("drawn_as").values_list("pk", "group")
    rounds = drawn.rounds.values_list("starts_at", "teams_left")
    fixtures = drawn.fixtures.values_list("home", "away", "venue")
    return sha256(repr([*teams, *rounds, *fixtures]).encode()).hexdigest()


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
