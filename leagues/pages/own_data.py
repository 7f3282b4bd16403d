"""Everything that the site holds about one user, for them to take away."""

from collections import defaultdict
from sys import intern
from typing import Any
from urllib.parse import urlsplit

from canonniers_site.accounts.models import User
from games.models import Game, Move
from leagues.models import (
    Announcement,
    Attendance,
    Entry,
    GoalPile,
    LogLine,
    Message,
    Person,
    Protest,
    Result,
    Suspension,
    Transfer,
)


def of(user: User) -> dict[str, Any]:
    account = ("username", "email", "language", "time_zone", "date_joined", "last_login")
    quiet_hours = ("quiet_from", "quiet_until")
    fixture = ("fixture", "fixture__competition__name")
    seats = user.seats.filter(game__status=Game.Status.OVER).select_related("game")
    actions = defaultdict(list)
    for game, action in (
        Move.objects.filter(game__in=seats.values("game")).values_list("game", "action").iterator()
    ):
        actions[game].append(intern(action))
    return {
        "format": 1,
        "account": {field: getattr(user, field) for field in (*account, *quiet_hours)},
        "notice_settings": dict(user.preferences.values_list("kind", "reach")),
        "push_subscriptions": [
            {"service": urlsplit(each.endpoint).hostname, "at": each.created_at}
            for each in user.push_subscriptions.all()
        ],
        "notices": [{"at": each.created_at, "text": str(each)} for each in user.notices.all()],
        "clubs": list(
            user.memberships.values("club__name", "name", "is_captain", "joined_at", "left_at")
        ),
        "entries": list(
            Entry.objects.filter(club=None, roster__user=user).values(
                "competition__name", "name", "member_of", "checked_in_at", "final_rank"
            )
        ),
        "requests": list(user.applications.values("club__name", "message", "created_at")),
        "blocked": list(user.blocks.values_list("user__username", flat=True)),
        "deals_of_the_day": list(user.daily_tries.values_list("deal__day", flat=True)),
        "clubs_kept": list(user.kept_clubs.values("name", "town")),
        "competitions_organised": [
            each.name for each in (*user.organised.all(), *user.co_organised.all())
        ],
        "federations": list(user.federations.values_list("name", flat=True)),
        "licences": list(
            Person.objects.filter(registrations__member__user=user)
            .values("federation__name", "licence")
            .distinct()
        ),
        "transfers": [
            {"day": each.day, "clubs": str(each)}
            for each in Transfer.objects.filter(
                origin__person__registrations__member__user=user
            ).distinct()
        ],
        "suspensions": list(
            Suspension.objects.filter(registration__person__registrations__member__user=user)
            .values("starts_at", "matches", "last_day", "reason")
            .distinct()
        ),
        "protests": list(Protest.objects.filter(by=user).values(*fixture, "grounds")),
        "answers_to_protests": list(
            Protest.objects.filter(answered_by=user).values(*fixture, "answer")
        ),
        "announcements": list(
            Announcement.objects.filter(author=user).values("title", "text", "created_at")
        ),
        "rosters": [
            {"competition__name": competition, "entry__club__name": club}
            for competition, club in user.roster_places.values_list(
                "competition__name", "member__club__name"
            )
        ],
        "availability": list(
            Attendance.objects.filter(member__user=user).values(*fixture, "available")
        ),
        "messages": list(
            Message.objects.filter(author=user).values(*fixture, "text", "offered", "created_at")
        ),
        "reports": list(user.reports.values("quoted", "reason", "created_at")),
        "decisions": [
            {"at": line.created_at, "text": str(line), "reason": line.reason}
            for line in LogLine.objects.filter(by=user)
        ],
        "results_recorded": list(
            Result.objects.filter(recorded_by=user).values(*fixture, "home_goals", "away_goals")
        ),
        "goals": list(
            GoalPile.objects.filter(scorer__user=user, result__stands_for__isnull=False).values(
                "result__fixture", "cards"
            )
        ),
        "matches": [
            {
                "at": seat.game.finished_at,
                "seat": seat.number,
                "record": seat.game.record_of(actions[seat.game_id]).to_json(),
            }
            for seat in seats
        ],
    }
