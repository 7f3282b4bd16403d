"""Who may play for each team."""

from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Entry, Member, RosterPlace, Venue
from leagues.services import typed_names
from leagues.services.guards import changing, require_captain


def _place_of(member: Member, competition: Competition) -> RosterPlace | None:
    """Someone who belongs to two clubs is still one person."""
    same = Q(member=member) | Q(user=member.user_id) if member.user_id else Q(member=member)
    return competition.roster_places.filter(same).select_related("entry__club").first()


def _place(entry: Entry, member: Member) -> None:
    entry.roster.create(member=member, competition_id=entry.competition_id, user_id=member.user_id)
    if member.user_id is None and entry.club.kind != Club.Kind.COMPUTER:
        member.typed_for.add(entry.competition_id)


def fill(entry: Entry) -> None:
    """Start a roster with the members who are free, so that most captains never have to edit it."""
    competition = entry.competition
    members = sorted(
        typed_names.members_for_roster(entry), key=lambda member: member.user_id is None
    )
    free = [member for member in members if not _place_of(member, competition)]
    for member in free[: max(competition.roster_size - entry.roster.count(), 0)]:
        _place(entry, member)


def open_teams(club: Club) -> QuerySet[Entry]:
    teams = club.entries.filter(status__in=[Entry.Status.CONFIRMED, Entry.Status.REQUESTED])
    return teams.exclude(competition__status=Competition.Status.FINISHED)


def place_newcomer(member: Member, only: Collection[Competition] | None = None) -> None:
    """Put a new member on the club's rosters that have room, and link a claimed name's places."""
    teams = open_teams(member.club).filter(Q() if only is None else Q(competition__in=only))
    for entry in teams.select_related("competition").order_by("competition", "-number"):
        competition = entry.competition
        with changing(competition):
            own = competition.roster_places.filter(member=member)
            elsewhere = competition.roster_places.filter(user=member.user_id).exclude(member=member)
            if member.user_id and elsewhere.exists():
                own.delete()
            elif not own.update(user=member.user) and _has_room(entry):
                _place(entry, member)


def _has_room(entry: Entry) -> bool:
    competition = entry.competition
    is_locked = competition.has_passed(competition.roster_lock)
    return not is_locked and entry.roster.count() < competition.roster_size


def set_roster(entry: Entry, by: User, members: Sequence[Member]) -> None:
    """The captain's choice or, even after the lock date, the organiser's."""
    competition = entry.competition
    if not competition.is_run_by(by):
        require_captain(entry.club, by)
        if competition.roster_lock and competition.has_passed(competition.roster_lock):
            raise ValidationError(
                _("Rosters could be changed until %(date)s. Ask the organiser.")
                % {"date": date_format(competition.roster_lock)}
            )
    with changing(competition):
        replace(entry, members)


def replace(entry: Entry, members: Sequence[Member]) -> None:
    competition = entry.competition
    if len(members) > competition.roster_size:
        raise ValidationError(
            _("A roster has at most %(limit)s players.") % {"limit": competition.roster_size}
        )
    entry.roster.all().delete()
    for member in members:
        if member.club_id != entry.club_id or member.left_at:
            raise ValidationError(_("%(name)s is not a member of this club.") % {"name": member})
        if taken := _place_of(member, competition):
            raise ValidationError(
                _("%(name)s already plays for %(team)s in this competition.")
                % {"name": member, "team": taken.entry}
            )
        _place(entry, member)


def unmanned(competition: Competition) -> QuerySet[Entry]:
    """Teams that would forfeit online, since nobody on their roster can sign in."""
    if competition.venue != Venue.ONLINE:
        return Entry.objects.none()
    registered = competition.entries.active().filter(club__kind=Club.Kind.REGISTERED)
    return registered.exclude(roster__user__isnull=False).select_related("club")
