"""Who is waiting at a fixture's open table."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core.queue import enqueue
from canonniers_site.live.channels import announce
from games.models import Game, Seat
from leagues.models import Appearance, Attendance, Club, Entry, Fixture, Member, Side
from leagues.models.fixtures import OPENS_EARLY
from leagues.rules.match_night import Turnout

# A waiting page checks in far more often, but a background tab may manage only once a minute.
PRESENCE = timedelta(seconds=90)


@dataclass
class Player:
    member: Member
    attendance: Attendance
    present: bool
    came: bool
    """Has been at the table since it opened, and means to play."""
    elsewhere: bool


@dataclass
class Squad:
    side: Side
    entry: Entry
    players: list[Player]
    seats: int

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.member.user_id]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.line_up if player.present]

    @property
    def line_up(self) -> list[Player]:
        """Those who would be seated now. Someone who has stepped away comes before a robot."""

        def claim(player: Player) -> tuple[bool, ...]:
            answer = player.attendance
            return player.present, answer.picked, player.came, answer.ready

        there = [player for player in self.people if player.present or player.came]
        return sorted(there, key=claim, reverse=True)[: self.seats]

    @property
    def substitutes(self) -> list[Member]:
        """Those left out of a line-up that fills every seat."""
        others = [player.member for player in self.people if not player.attendance.picked]
        return others if len(self.people) - len(others) == self.seats else []

    @property
    def turnout(self) -> Turnout:
        if self.entry.club.kind != Club.Kind.REGISTERED:
            return Turnout(played_by_computer=True)
        missing = [player for player in self._expected() if not player.present]
        return Turnout(
            present=len(self.present),
            came=bool(self.line_up),
            complete=bool(self.present) and not missing,
            all_ready=all(player.attendance.ready for player in self.present),
            held_up=any(player.elsewhere for player in missing),
        )

    def _expected(self) -> list[Player]:
        picked = [player for player in self.people if player.attendance.picked]
        if sum(player.came for player in self.present) == self.seats:
            return picked
        coming = [player for player in self.people if player.attendance.available is not False]
        return picked if len(picked) == self.seats else coming


def squads(fixture: Fixture) -> tuple[Squad, Squad]:
    places = fixture.competition.roster_places.filter(entry__in=[fixture.home_id, fixture.away_id])
    roster = list(places.select_related("member"))
    begun_by = Appearance.objects.filter(table__fixture=fixture, table__set_aside=False)
    if seated := set(begun_by.values_list("member", flat=True)):
        # An adjourned match is finished by those who began it.
        roster = [place for place in roster if place.member_id in seated]
    attendances = {each.member_id: each for each in fixture.attendances.all()}
    recently = timezone.now() - PRESENCE
    opened_at = fixture.starts_at and fixture.starts_at - OPENS_EARLY
    users = [place.user_id for place in roster if place.user_id]
    busy = _seated_elsewhere(fixture, users, recently) if users else set()

    def player(member: Member) -> Player:
        attendance = attendances.get(member.pk) or Attendance(fixture=fixture, member=member)
        elsewhere = member.user_id in busy
        seen_at = None if elsewhere else attendance.seen_at
        is_willing = attendance.ready or attendance.available is not False
        came = bool(seen_at and opened_at and seen_at >= opened_at and is_willing)
        return Player(member, attendance, bool(seen_at and seen_at >= recently), came, elsewhere)

    def squad(side: Side) -> Squad:
        entry = fixture.team(side)
        players = [player(place.member) for place in roster if place.entry_id == entry.pk]
        return Squad(side, entry, players, fixture.seats_a_side)

    return squad(Side.HOME), squad(Side.AWAY)


def _seated_elsewhere(fixture: Fixture, users: list[int], recently: datetime) -> set[int]:
    if fixture.status != Fixture.Status.OPEN:
        return set()
    playing = Seat.objects.filter(
        user__in=users,
        game__table__fixture__status=Fixture.Status.PLAYING,
        game__status__in=[Game.Status.TOSS, Game.Status.PLAYING, Game.Status.PAUSED],
    )
    # Only an earlier table excuses them, or two tables could wait for each other for ever.
    earlier = Q(fixture__starts_at__lt=fixture.starts_at) | Q(
        fixture__starts_at=fixture.starts_at, fixture__lt=fixture.pk
    )
    waiting = Attendance.objects.filter(
        earlier, member__user__in=users, fixture__status=Fixture.Status.OPEN, seen_at__gte=recently
    ).exclude(
        member__user__in=fixture.attendances.filter(seen_at__gte=recently).values("member__user")
    )
    return {
        *playing.values_list("user", flat=True),
        *waiting.values_list("member__user", flat=True),
    }


def member_playing(fixture: Fixture, user: User | None) -> Member | None:
    if user is None:
        return None
    place = user.roster_places.filter(entry__in=[fixture.home_id, fixture.away_id]).first()
    return place.member if place else None


def attendance_of(fixture: Fixture, user: User) -> Attendance:
    member = member_playing(fixture, user)
    if member is None:
        raise PermissionDenied
    return Attendance.objects.get_or_create(fixture=fixture, member=member)[0]


def check_in(fixture: Fixture, by: User, *, ready: bool = False) -> None:
    """Say "I am here", and perhaps "I agree to start without waiting"."""
    attendance = attendance_of(fixture, by)
    if fixture.status != Fixture.Status.OPEN:
        return
    now = timezone.now()
    news = ready or attendance.seen_at is None or attendance.seen_at < now - PRESENCE
    changes = {"seen_at": now, "ready": True} if ready else {"seen_at": now}
    Attendance.objects.filter(pk=attendance.pk).update(**changes)
    if news:
        Fixture.objects.filter(pk=fixture.pk, status=Fixture.Status.OPEN).update(due_at=now)
        enqueue("leagues.tasks.look_after", fixture.pk)
        announce(fixture.channel)
