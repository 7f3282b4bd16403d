"""What the whole hall reads: the screen, the poster and the printed pairings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from canonniers_site.core import qr_codes
from canonniers_site.core.views import live_page
from leagues.common.lookups import competition_at
from leagues.competitions.views.standings import stage_context
from leagues.hall.services.tables_in_play import TablesInPlay
from leagues.models import Competition
from leagues.stages.formats import Format


def _path_for_phones(competition: Competition) -> str:
    page = "leagues:take_part" if competition.is_for_people else "leagues:competition"
    return reverse(page, args=[competition.slug])


def _context(request: HttpRequest, competition: Competition) -> dict[str, object]:
    link = qr_codes.link_for_phones(request, _path_for_phones(competition))
    return {"competition": competition, "tables": TablesInPlay(competition), "link": link}


@require_safe
def big_screen(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    context = stage_context(Format(competition).current, "live") | _context(request, competition)
    entered = competition.entries.active()
    context["entered"] = entered.exclude(checked_in_at=None) if competition.checks_in else entered
    context["podium"] = competition.entries.podium()
    return live_page(request, "leagues/hall/screen.html", context)


@require_safe
def qr_code(request: HttpRequest, slug: str) -> HttpResponse:
    return qr_codes.picture(request, _path_for_phones(competition_at(slug)))


@require_safe
def poster(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "leagues/print/poster.html", _context(request, competition_at(slug)))


@require_safe
def pairings(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "leagues/print/pairings.html", _context(request, competition_at(slug)))


@require_safe
def slips(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "leagues/print/slips.html", _context(request, competition_at(slug)))
