"""The home page, which follows whoever reads it."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import user_of
from canonniers_site.accounts.models import User
from games.models import Game
from games.services import friendlies, open_tables
from games.views.visitors import visitor_of
from leagues.clubs.services import careers
from leagues.common.permissions import belongs_to, captains, follows, may_find, organises
from leagues.common.scores import with_live_scores
from leagues.competitions.services import entries, people
from leagues.desk.services import agenda
from leagues.models import Club, Competition, Entrants, Fixture, Venue
from leagues.models.fixtures import FixtureQuerySet
from leagues.pages import demo
from leagues.stages import formats

SHOWN = 6


def _fixtures() -> FixtureQuerySet:
    return Fixture.objects.for_display().select_related("competition")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user, visitor = user_of(request), visitor_of(request)
    if user and user.code:
        return render(request, "pages/own_matches.html", _for_a_code(user))
    # A typed player's name is shown within their competition only.
    live = _fixtures().live()
    live = live.filter(status="playing", competition__listed=True, home__club__isnull=False)
    organised = organises.among(user, Competition.objects.exclude(status="finished"))
    others = may_find.among(user, Competition.objects.exclude(pk__in=organised))
    to_enter = _open_to(user, others)
    finished = visitor.seats().filter(game__status=Game.Status.OVER).select_related("game")
    last_seat = finished.order_by("game__finished_at").last()
    own: dict[str, Any] = {
        "organised": organised.for_display()[:SHOWN],
        "last_match": last_seat and careers.played(last_seat),
        **(_for_an_account(user) if user else {}),
    }
    context = own | {
        "is_a_regular": any(own.values()),
        "demo": demo.captain_to_play_as(),
        "unfinished_game": friendlies.unfinished_game_of(visitor),
        "to_enter": to_enter,
        "competitions": others.exclude(pk__in=[e.pk for e in to_enter]).for_display()[:SHOWN],
        "live_fixtures": with_live_scores(live[:SHOWN]),
    }
    if user and user.username != demo.CAPTAIN:
        context["demo_warning"] = _("This signs you out, and in as the demo's captain. Go on?")
    return render(request, "pages/home.html", context)


def _for_a_code(user: User) -> dict[str, object]:
    theirs = Competition.objects.filter(Q(roster_places__user=user) | Q(club__members__user=user))
    return {
        "next_fixtures": with_live_scores(_fixtures().of_teams(follows.all(user)).pending()[:3]),
        "competitions": Competition.objects.filter(pk__in=theirs).for_display()[:SHOWN],
    }


def _for_an_account(user: User) -> dict[str, object]:
    mine = _fixtures().of_teams(follows.all(user)).pending()
    mine = mine.exclude(status__in=["challenged", "postponed", "reported", "disputed"])
    coming = with_live_scores(mine[:3])
    challenges = [
        agenda.Item(_("Answer a challenge"), game.seats.all()[0], game.get_absolute_url())
        for game in open_tables.challenges_to(user).prefetch_related("seats")[:SHOWN]
    ]
    return {
        "next_fixtures": coming,
        "is_called": any(
            e.venue == Venue.ONLINE and e.status in {"open", "playing"} for e in coming[:1]
        ),
        "agenda": challenges + agenda.for_user(user),
        "my_clubs": Club.objects.filter(members__user=user, members__left_at=None),
    }


def _open_to(user: User | None, findable: QuerySet[Competition]) -> list[Competition]:
    """Those for players and, for a captain, those for clubs."""
    at_any_time = Q(format__in=formats.beginning_with(lambda kind: not kind.has_calendar))
    taking = findable.filter(Q(status="entries") | Q(at_any_time, status="running"))
    taking = taking.exclude(entry_policy=Competition.Policy.INVITATION)
    taking = taking.exclude(pk__in=belongs_to.all(user).values("competition"))
    if not captains.all(user).exists():
        taking = taking.exclude(entrants=Entrants.CLUBS)
    latest = Competition.objects.filter(pk__in=taking).for_display()[: 2 * SHOWN]
    allowed = (e for e in latest if not (people.why_not_for(user, e) or entries.why_closed(e)))
    return list(allowed)[:SHOWN]
