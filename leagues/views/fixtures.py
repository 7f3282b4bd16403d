"""A fixture's page, which is also where its players wait for the match to start."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import is_htmx, live_page
from canonniers_site.live import channels
from leagues.models import Fixture, Result, Scoresheet, Side
from leagues.services import calls, kick_off, line_ups, lobby, scores, scoresheets
from leagues.services.roles import Role, role_in
from leagues.views.lookups import fixture_at
from leagues.wording.outcomes import in_words


@require_safe
def fixture(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    user = user_of(request)
    my_game = user and calls.game_of(user, fixture)
    if my_game and "X-Waiting" in request.headers:
        return HttpResponseClientRedirect(my_game.get_absolute_url())
    scores.with_live_scores([fixture])
    is_open = fixture.status == Fixture.Status.OPEN
    result = fixture.result
    piles = list(result.goal_piles.select_related("scorer", "table__game")) if result else []
    role, sheet = role_in(fixture, user), scoresheets.sheet_of(fixture)
    rest_of_tie = _rest_of_tie(fixture)
    context = {
        "competition": fixture.competition,
        "fixture": fixture,
        "role": role,
        "my_game": my_game,
        "squads": lobby.squads(fixture) if fixture.is_unplayed or sheet else (),
        "grace_ends": kick_off.grace_ends(fixture) if is_open else None,
        "tables": fixture.tables.in_play(),
        "goal_piles": piles,
        "goals_without_a_pile": _goals_in(result) - len(piles),
        "sheet": sheet,
        "may_keep": scoresheets.may_keep(fixture, role, sheet),
        "is_match_time": not scoresheets.is_early(fixture),
        "may_answer": scoresheets.may_answer(fixture, role, sheet),
        "table_numbers": range(1, fixture.table_count + 1) if fixture.competition.by_tables else (),
        "may_uphold": scoresheets.may_uphold(fixture, role, sheet),
        "rest_of_tie": rest_of_tie,
        "decider": next(
            (each for each in rest_of_tie if each.is_decider and each.is_unplayed), None
        ),
        "log": fixture.log.read_by(user, organises=role.organises),
        "outcome": _outcome(fixture, sheet),
        "answering_team": sheet and sheet.side and fixture.team(Side(sheet.side).other),
    }
    if role.is_involved:
        context |= _for_those_involved(fixture, role)
    return live_page(request, "leagues/fixtures/fixture.html", context)


def _outcome(fixture: Fixture, sheet: Scoresheet | None) -> str:
    """Where the score alone could be misread: a sheet to answer, or a forfeit."""
    if sheet and sheet.submitted_at:
        sheet.fixture = fixture
        return in_words(fixture, scoresheets.result_on(sheet))
    if fixture.result and fixture.result.kind == Result.Kind.FORFEIT:
        return in_words(fixture, fixture.result)
    return ""


def _goals_in(result: Result | None) -> int:
    if result is None or result.kind != Result.Kind.PLAYED:
        return 0
    return result.home_goals + result.away_goals


def _rest_of_tie(fixture: Fixture) -> list[Fixture]:
    if fixture.tie is None:
        return []
    legs = fixture.competition.fixtures.filter(tie=fixture.tie).exclude(pk=fixture.pk)
    return scores.with_live_scores(legs.for_display())


def _for_those_involved(fixture: Fixture, role: Role) -> dict[str, Any]:
    thread = list(fixture.messages.select_related("author"))
    # At an open table, the list of who is here says more.
    is_to_come = fixture.is_unplayed and fixture.status != Fixture.Status.OPEN
    offer = next((each for each in thread if each.is_open), None)
    return {
        "thread": thread,
        "offered": [(time, line_ups.clashes(fixture, time)) for time in offer.times]
        if offer
        else [],
        "offered_to": offer and fixture.team(Side(offer.side).other),
        "may_accept": offer and Side(offer.side).other in role.captain_of,
        "clashes": line_ups.clashes(fixture, fixture.starts_at) if is_to_come else [],
        "my_answer": fixture.attendances.filter(member=role.member).first(),
    }


@require_safe
def stream(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    return channels.stream(request, fixture.channel, fixture.competition.fixtures_channel)


@login_required
@require_safe
def call_to_the_table(request: UserRequest) -> HttpResponse:
    fixtures = calls.fixtures_soon(request.user)
    context = {"call": calls.call_among(fixtures, request.user)}
    status = 200 if fixtures else HTMX_STOP_POLLING
    return render(request, "leagues/fixtures/call.html#live", context, status=status)


@login_required
@require_POST
def check_in(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    lobby.check_in(fixture, request.user, ready="ready" in request.POST)
    return HttpResponse(status=204) if is_htmx(request) else redirect(fixture)
