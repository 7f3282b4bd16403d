"""Who may play for each team."""

from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.clubs.services import register, roster_changes, typed_names
from leagues.common import log
from leagues.common.locks import changing, organising
from leagues.common.permissions import captains, may_change_entry, may_organise, may_see_member
from leagues.models import Club, Competition, Entry, Member, RosterPlace, Venue
from leagues.models.competitions import FRIENDLY
from leagues.models.entries import RosterRequest


def place_of(member: Member, competition: Competition) -> RosterPlace | None:
    """Someone who belongs to two clubs is still one person."""
    same = Q(member=member) | Q(user=member.user_id) if member.user_id else Q(member=member)
    if competition.federation_id:
        same |= Q(member__in=register.same_person(member, competition.federation_id))
    return competition.roster_places.filter(same).select_related("entry").first()


def add_place(entry: Entry, member: Member) -> None:
    entry.roster.create(member=member, competition_id=entry.competition_id, user_id=member.user_id)
    if member.club_id and not (entry.is_robot or member.has_a_full_account):
        member.typed_for.add(entry.competition_id)
    if member.club_id and not entry.is_robot and (federation := entry.competition.federation_id):
        register.note_place(member, entry, federation)
    if member.awaits_a_roster:
        Member.objects.filter(pk=member.pk).update(awaits_a_roster=False)


def _captains_of_other_clubs(entry: Entry) -> QuerySet[Member]:
    """Its members who may want to play for a club of their own, and so choose for themselves."""
    leaders = Member.objects.filter(is_captain=True, club__archived_at=None)
    others = leaders.exclude(club=entry.club_id).values("user")
    ours = Member.objects.current().filter(club=entry.club_id or 0)
    return ours.filter(is_captain=False, user__in=others)


def tell_those_left_off(entry: Entry) -> None:
    competition = entry.competition
    placed = competition.roster_places.exclude(user=None).values("user")
    left_off = _captains_of_other_clubs(entry).exclude(user__in=placed)
    notify(
        left_off.values_list("user", flat=True) if entry.is_registered else (),
        Kind.INVITATIONS,
        "left_off_the_roster",
        occasion=str(entry.pk),
        url=reverse("leagues:teams", args=[competition.slug]),
        club=entry,
        competition=competition,
    )


def teams_to_choose_from(competition: Competition, user: User) -> set[int]:
    """For a captain who is on no roster here, the teams of the other clubs that they belong to."""
    is_closed = competition.status == Competition.Status.FINISHED or competition.has_passed(
        competition.roster_lock
    )
    if is_closed or not captains.all(user) or user.roster_places.filter(competition=competition):
        return set()
    clubs = user.memberships.current().filter(is_captain=False).values("club")
    return set(competition.entries.active().filter(club__in=clubs).values_list("pk", flat=True))


def play_for(entry: Entry, by: User) -> None:
    with changing(entry.competition):
        require(entry.pk in teams_to_choose_from(entry.competition, by))
        if not _has_room(entry):
            raise ValidationError(
                _("A roster has at most %(limit)s players.")
                % {"limit": entry.competition.roster_size}
            )
        with roster_changes.watched(entry, by):
            add_place(entry, by.memberships.get(club=entry.club_id))


def taken_elsewhere(club: Club, user: User) -> QuerySet[RosterPlace]:
    """The places that would keep someone off this club's rosters."""
    places = user.roster_places.filter(competition__in=open_teams(club).values("competition"))
    return places.exclude(entry__club=club).select_related("competition", "entry")


def fill(entry: Entry) -> None:
    """Start a roster with the members who are free, so that most captains never have to edit it."""
    competition = entry.competition
    willing = typed_names.members_for_roster(entry).exclude(pk__in=_captains_of_other_clubs(entry))
    willing = willing.exclude(registrations__in=register.at_other_clubs(competition.federation_id))
    members = sorted(willing, key=lambda member: member.user_id is None)
    free = [member for member in members if not place_of(member, competition)]
    for member in free[: max(competition.roster_size - entry.roster.count(), 0)]:
        add_place(entry, member)


def open_teams(club: Club) -> QuerySet[Entry]:
    teams = club.entries.filter(status__in=[Entry.Status.CONFIRMED, Entry.Status.REQUESTED])
    unanswered = Q(competition__format=FRIENDLY, competition__listed=False)
    return teams.exclude(unanswered | Q(competition__status=Competition.Status.FINISHED))


def place_newcomer(member: Member, only: Collection[Competition] | None = None) -> None:
    """Put a new member on the club's rosters that have room, and link a claimed name's places."""
    assert member.club
    teams = open_teams(member.club).filter(Q() if only is None else Q(competition__in=only))
    for entry in teams.select_related("competition").order_by("competition", "-number"):
        competition = entry.competition
        with changing(competition):
            own = competition.roster_places.filter(member=member)
            elsewhere = competition.roster_places.filter(user=member.user_id).exclude(member=member)
            if member.roster_requests.filter(entry__competition=competition).exists():
                continue
            if member.user_id and elsewhere.exists():
                own.delete()
            elif own.update(user=member.user) or place_of(member, competition):
                continue
            elif _has_room(entry):
                with roster_changes.watched(entry, None):
                    add_place(entry, member)


def _has_room(entry: Entry) -> bool:
    competition = entry.competition
    is_locked = competition.has_passed(competition.roster_lock)
    return not is_locked and entry.roster.count() < competition.roster_size


def candidates(entry: Entry, by: User) -> list[Member]:
    """Those whom someone who edits the roster may choose from."""
    members = Member.objects.current()
    shown = may_see_member.among(by, members.filter(club=entry.club_id or 0))
    return [*shown, *members.filter(roster_places__entry=entry)]


def set_roster(entry: Entry, by: User, members: Sequence[Member]) -> None:
    """The captain's choice or, even after the lock date, the organiser's."""
    competition = entry.competition
    may_change_entry.require(by, entry)
    last_day = competition.roster_lock
    if last_day and competition.has_passed(last_day) and not may_organise(by, competition):
        raise ValidationError(
            _("Rosters could be changed until %(date)s. Ask the organiser.")
            % {"date": date_format(last_day)}
        )
    with changing(competition):
        unasked = (
            _captains_of_other_clubs(entry).exclude(roster_places__entry=entry).exclude(user=by)
        )
        if member := next(
            (each for each in unasked if each in members and not place_of(each, competition)), None
        ):
            raise ValidationError(
                _("%(name)s captains another club, and chooses their team on the Teams page.")
                % {"name": member}
            )
        with roster_changes.watched(entry, by):
            replace(entry, members)
        entry.roster_requests.exclude(member__in=members).delete()


def answer_request(asked: RosterRequest, by: User, *, is_approved: bool) -> None:
    entry, member = asked.entry, asked.member
    with organising(entry.competition, by):
        if not RosterRequest.objects.filter(pk=asked.pk).delete()[0]:
            return
        if is_approved:
            with roster_changes.watched(entry, by):
                replace(entry, [*Member.objects.filter(roster_places__entry=entry), member])
        else:
            log.write_about(member, entry, "roster_refused", by)
        code = "roster_joined" if is_approved else "roster_refused"
        roster_changes.tell_answer(entry, code, by, asked.pk)


def replace(entry: Entry, members: Sequence[Member]) -> None:
    competition = entry.competition
    if len(members) > competition.roster_size:
        raise ValidationError(
            _("A roster has at most %(limit)s players.") % {"limit": competition.roster_size}
        )
    entry.roster.all().delete()
    for member in members:
        if entry.club_id not in {None, member.club_id} or member.left_at:
            raise ValidationError(_("%(name)s is not a member of this club.") % {"name": member})
        if taken := place_of(member, competition):
            raise ValidationError(
                _("%(name)s already plays for %(team)s in this competition.")
                % {"name": member, "team": taken.entry}
            )
        add_place(entry, member)


def unmanned(competition: Competition) -> QuerySet[Entry]:
    """Teams that would forfeit online, since nobody on their roster can sign in."""
    if competition.venue == Venue.IN_PERSON or competition.is_friendly:
        return Entry.objects.none()
    registered = competition.entries.active().filter(kind=Entry.Kind.REGISTERED)
    return registered.exclude(roster__user__isnull=False)
