"""What a general meeting needs: a season's report, diplomas, the all-time table and the log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import number_in
from leagues.common.log import read_by
from leagues.common.lookups import competition_at, federation_at, own_federation
from leagues.federations.services import reports
from leagues.models import Competition, Entrants, Entry, Federation
from leagues.standings import all_time


def _season(
    request: HttpRequest, federation: Federation
) -> tuple[int, dict[int, list[Competition]]]:
    seasons, asked = reports.by_season(federation, user_of(request)), number_in(request, "season")
    return asked if asked and asked in seasons else max(seasons, default=0), seasons


@require_safe
def season_report(request: HttpRequest, slug: str) -> HttpResponse:
    federation = federation_at(slug)
    year, seasons = _season(request, federation)
    chapters = list(map(reports.Chapter, seasons.get(year, ())))
    context = {
        "federation": federation,
        "year": year,
        "season": reports.name_of(federation, year),
        "seasons": {each: reports.name_of(federation, each) for each in seasons},
        "chapters": chapters,
        "has_winners": any(each.winners for each in chapters),
    }
    return render(request, "leagues/federations/report.html", context)


def _diplomas(request: HttpRequest, about: object, competitions: list[Competition]) -> HttpResponse:
    winners = Entry.objects.filter(competition__in=competitions, final_rank=1)
    shown = winners.select_related("competition__federation").prefetch_related("roster__member")
    context = {"about": about, "winners": shown.order_by("competition__name_key", "name_key")}
    return render(request, "leagues/print/diplomas.html", context)


@require_safe
def season_diplomas(request: HttpRequest, slug: str) -> HttpResponse:
    federation = federation_at(slug)
    year, seasons = _season(request, federation)
    return _diplomas(request, federation, seasons.get(year, []))


@require_safe
def diplomas(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    return _diplomas(request, competition, [competition])


@require_safe
def all_time_table(request: HttpRequest, slug: str) -> HttpResponse:
    federation = federation_at(slug)
    between_clubs = reports.drawn_in(federation, user_of(request)).filter(entrants=Entrants.CLUBS)
    context = {"federation": federation, "all_time": all_time.table(list(between_clubs))}
    return render(request, "leagues/federations/all_time.html", context)


@require_safe
def log(request: UserRequest, slug: str) -> HttpResponse:
    federation = own_federation(request, slug)
    page = Paginator(read_by(request.user, federation.log.all()), 50)
    context = {"federation": federation, "page": page.get_page(request.GET.get("page"))}
    return render(request, "leagues/federations/log.html", context)
