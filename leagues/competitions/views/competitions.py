"""A competition's public pages."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import user_of
from canonniers_site.core.views import number_in
from canonniers_site.live import channels
from leagues.clubs.services import rosters
from leagues.clubs.services.teams import clubs_to_enter
from leagues.common import scores
from leagues.common.log import read_by
from leagues.common.lookups import competition_at
from leagues.common.permissions import (
    is_officer,
    manages,
    may_find,
    may_organise,
    may_start_next_season,
    owns,
)
from leagues.competitions.services import corrections, entries, late_entries, people, seasons
from leagues.competitions.views.tabs import tab_page
from leagues.models import Competition, Entry, Federation, PastWinner
from leagues.stages.formats import Format
from leagues.standings import all_time
from leagues.standings.match_day import MatchDay
from leagues.standings.scorers import top_scorers

PER_PAGE = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    found = may_find.among(user_of(request), Competition.objects.for_display())
    found = found.matching(request.GET.get("q", ""))
    if "open" in request.GET:
        found = found.filter(status=Competition.Status.ENTRIES)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    shown = Q(pk__in={each.federation_id for each in page}) | is_officer.condition(user_of(request))
    context = {"page": page, "federations": Federation.objects.filter(shown)}
    return render(request, "leagues/competitions/index.html", context)


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    return channels.stream(request, competition_at(slug).channel)


@require_safe
def fixtures(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    rounds = list(competition.rounds.select_related("stage"))
    asked = number_in(request, "round")
    round_ = (
        next((each for each in rounds if each.number == asked), None) or MatchDay(competition).round
    )
    shown = scores.with_live_scores(
        competition.fixtures.filter(round=round_).in_force().for_display()
    )
    playing = {team for each in shown for team in (each.home_id, each.away_id)}
    resting = competition.entries.active().exclude(pk__in=playing)
    has_calendar = Format(competition).first.has_calendar
    return tab_page(
        request,
        competition,
        "fixtures",
        rounds=rounds,
        round=round_,
        fixtures=shown,
        share_a_deadline=round_ and all(each.deadline == round_.deadline for each in shown),
        resting=resting if shown and round_ and not round_.teams_left and has_calendar else (),
        can_enter=any(corrections.takes_a_plain_score(each) for each in shown),
        can_start=any(
            each.status in {"scheduled", "postponed"} and each.is_on_the_site for each in shown
        ),
    )


@require_safe
def scorers(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    page = Paginator(top_scorers(competition), 50).get_page(request.GET.get("page"))
    return tab_page(request, competition, "scorers", page=page)


@require_safe
def teams(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    page = "players" if competition.is_for_people else "teams"
    return tab_page(request, competition, page, **_teams(request, competition))


def _teams(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    user = user_of(request)
    return {
        "entries": competition.entries.select_related("replaced_by").prefetch_related(
            "roster__member__user"
        ),
        "my_clubs": clubs_to_enter(competition, user),
        "clubs_to_bring": people.clubs_to_bring(competition, user),
        "my_teams": set(manages.among(user, competition.entries.all())),
        "may_play_for": rosters.teams_to_choose_from(competition, user) if user else (),
        "unmanned": rosters.unmanned(competition),
        "vacancy": late_entries.vacancy(competition),
        "why_closed": entries.why_closed(competition),
    }


@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    lines = read_by(user_of(request), competition.log.all())
    page = Paginator(lines, 50).get_page(request.GET.get("page"))
    return tab_page(request, competition, "log", page=page)


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    user = user_of(request)
    past = seasons.findable(competition.seasons(), competition, user)
    divisions = seasons.findable(competition.divisions(), competition, user)
    drawn = [each for each in past if each.is_drawn and not each.is_being_written]
    winners = Entry.objects.filter(competition__in=past, final_rank=1)
    return tab_page(
        request,
        competition,
        "history",
        seasons=[
            (each, [won for won in winners if won.competition_id == each.pk]) for each in past[::-1]
        ],
        past_winners=PastWinner.objects.filter(competition__in=past),
        all_time=all_time.table(drawn) if drawn[1:] else (),
        owns_it=owns(user, competition),
        divisions=divisions,
        may_start_next_season=may_start_next_season(user, competition),
        to_draw=[each for each in divisions if not each.is_drawn and may_organise(user, each)],
    )
