"""A player's figures, over all their finished matches."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from canonniers_site.accounts.models import User
from games.models import Game, Seat
from leagues.common.permissions import may_find
from leagues.models import Appearance, Attendance, Entry, Fixture, GoalPile, Member

PARTNERS_SHOWN = 5
MATCHES_SHOWN = 10


class Played(NamedTuple):
    game: Game
    score: tuple[int, int]
    """The player's side first."""
    rivals: list[Seat]


@dataclass
class Career:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals: int = 0
    saves: int = 0
    longest_pile: int = 0
    partners: list[tuple[User, int]] = field(default_factory=list)
    latest: list[Played] = field(default_factory=list)

    @property
    def matches(self) -> int:
        return self.won + self.drawn + self.lost


def of(user: User) -> Career:
    """Online matches, friendlies included, and the goals noted at real tables."""
    at_real_tables = GoalPile.objects.filter(
        scorer__user=user, table=None, result__stands_for__isnull=False
    )
    career, partners = Career(goals=at_real_tables.count()), Counter[User]()
    seats = user.seats.filter(game__status=Game.Status.OVER).exclude(game__table__set_aside=True)
    seats = seats.exclude(game__kind=Game.Kind.RETRY)
    seats = seats.select_related("game").defer("game__deck").order_by("-game__finished_at")
    for seat in seats.prefetch_related("game__seats__user"):
        winner = seat.game.winner
        career.won += winner is seat.team
        career.drawn += winner is None
        career.lost += winner is seat.team.rival
        career.goals += seat.goals
        career.saves += seat.saves
        career.longest_pile = max(career.longest_pile, seat.longest_pile)
        mates = (each for each in seat.game.seats.all() if each.team is seat.team and each != seat)
        partners.update(each.user for each in mates if each.user and not each.user.code)
        if len(career.latest) < MATCHES_SHOWN:
            career.latest.append(played(seat))
    career.partners = partners.most_common(PARTNERS_SHOWN)
    return career


def played(seat: Seat) -> Played:
    game, team = seat.game, seat.team
    rivals = [each for each in game.seats.all() if each.team is not team]
    return Played(game, (game.goals_of(team), game.goals_of(team.rival)), rivals)


def matches_of(members: Collection[Member], reader: User | None) -> QuerySet[Fixture]:
    """Those for which they were seated or picked, or in which they scored, for any club.

    Each has the `goals` that they scored.
    """
    seated = Appearance.objects.filter(member__in=members, table__set_aside=False)
    picked = Attendance.objects.filter(member__in=members, picked=True, fixture__tables=None)
    goals = GoalPile.objects.filter(scorer__in=members)
    alone = Entry.objects.filter(club=None, roster__member__in=members)
    theirs = Fixture.objects.exclude(result=None).filter(
        Q(pk__in=seated.values("table__fixture"))
        | Q(pk__in=picked.values("fixture")) & ~Q(result__kind="forfeit", result__is_penalty=False)
        | Q(result__in=goals.values("result"))
        | Q(home__in=alone)
        | Q(away__in=alone),
        competition__in=may_find.all(reader),
    )
    scored = Count("result__goal_piles", filter=Q(result__goal_piles__scorer__in=members))
    latest_first = F("starts_at").desc(nulls_last=True), "-pk"
    shown = theirs.for_display().select_related("competition")
    return shown.annotate(goals=scored).order_by(*latest_first)
