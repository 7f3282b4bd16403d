"""The pages that show where a competition stands."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from canonniers_site.core.views import live_page, number_in
from leagues.clubs.services.teams import top_scorers
from leagues.common import scores
from leagues.common.lookups import competition_at
from leagues.competitions.views.competitions import teams
from leagues.competitions.views.page_cache import cached_for_visitors
from leagues.competitions.views.tabs import current_round, tab_page
from leagues.models import Competition, Fixture
from leagues.stages import bracket_boxes
from leagues.standings import charts
from leagues.standings.overview import Overview

TOP_SCORERS = 5


def _match_day(competition: Competition) -> dict[str, object]:
    round_ = current_round(competition)
    shown = Q(round=round_) | Q(status__in=[Fixture.Status.PLAYING, Fixture.Status.OPEN])
    fixtures = scores.with_live_scores(competition.fixtures.filter(shown).in_force().for_display())
    return {
        "round": round_,
        "fixtures": [each for each in fixtures if each.round == round_],
        "other_live": [each for each in fixtures if each.round != round_],
        "any_live": any(each.status == Fixture.Status.PLAYING for each in fixtures),
    }


@require_safe
@cached_for_visitors
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    if not competition.is_drawn:
        return teams(request, slug)
    if not competition.has_table:
        return knockout(request, slug)
    return tab_page(
        request,
        competition,
        "overview",
        overview=Overview(competition, request.GET.get("view", ""), number_in(request, "after")),
        scorers=top_scorers(competition)[:TOP_SCORERS],
        **_match_day(competition),
    )


@require_safe
def knockout(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    ranked = competition.entries.exclude(final_rank=None)
    return tab_page(
        request,
        competition,
        "bracket",
        bracket=bracket_boxes.rounds_of(competition),
        ranking=ranked.order_by("final_rank", "name_key"),
    )


@require_safe
def statistics(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    pictures = charts.pictures(competition) if competition.has_table else []
    return tab_page(
        request, competition, "statistics", pictures=pictures, most=charts.MOST_TEAMS_DRAWN
    )


@require_safe
def big_screen(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    knockout = bracket_boxes.rounds_of(competition)
    context = {
        "competition": competition,
        "bracket": knockout,
        "tables": [] if knockout else charts.as_it_stands(competition).tables,
        **_match_day(competition),
    }
    return live_page(request, "leagues/competitions/big_screen.html", context)
