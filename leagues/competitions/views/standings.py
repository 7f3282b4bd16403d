"""The pages that show where a competition stands."""

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from canonniers_site.core.compression import accepts_gzip, compressed
from canonniers_site.core.views import is_htmx, number_in
from leagues.common.lookups import competition_at
from leagues.competitions.views.competitions import teams
from leagues.competitions.views.page_cache import PageCache
from leagues.competitions.views.tabs import tab_page
from leagues.stages.formats import Format
from leagues.stages.kind import StageKind
from leagues.standings import charts
from leagues.standings.match_day import MatchDay
from leagues.standings.overview import Overview
from leagues.standings.scorers import top_scorers

TOP_SCORERS = 5


def stage_context(stage: StageKind, view: str = "", after: int | None = None) -> dict[str, object]:
    """For any partial of any kind's template. Nothing is read until it is used."""
    competition = stage.competition
    scorers = TOP_SCORERS if Format(competition).has_scorers else 0
    return {
        "competition": competition,
        "format": Format(competition),
        "stage": stage,
        "overview": Overview(competition, view, after),
        "day": MatchDay(competition),
        "scorers": SimpleLazyObject(lambda: top_scorers(competition)[:scorers] if scorers else []),
        "ranked": competition.entries.exclude(final_rank=None).order_by("final_rank", "name_key"),
    }


def _stage_page(request: HttpRequest, stage: StageKind, cache: PageCache) -> HttpResponse:
    def draw() -> str:
        context = stage_context(stage, request.GET.get("view", ""), number_in(request, "after"))
        return render_to_string(f"{stage.template}#page", context | {"cache": cache}, request)

    return tab_page(request, stage.competition, "stage", drawn=cache.get("stage", draw))


@require_safe
def front_page(request: HttpRequest, slug: str) -> HttpResponse:
    cache = PageCache(request, slug)

    def draw() -> HttpResponse:
        competition = competition_at(slug)
        if not competition.is_drawn:
            return teams(request, slug)
        return _stage_page(request, Format(competition).first, cache)

    if not is_htmx(request) and (request.user.is_authenticated or get_messages(request)):
        return draw()
    part = f"page:{is_htmx(request)}:{accepts_gzip(request)}"
    return cache.get(part, lambda: compressed(request, draw()))


@require_safe
def last_stage(request: HttpRequest, slug: str) -> HttpResponse:
    cache = PageCache(request, slug)
    return _stage_page(request, Format(competition_at(slug)).last, cache)


@require_safe
def statistics(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    drawn = charts.of(competition) if Format(competition).has_table else []
    return tab_page(request, competition, "statistics", charts=drawn, most=charts.MOST_TEAMS_DRAWN)
