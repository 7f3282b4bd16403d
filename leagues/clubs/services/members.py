"""Joining and leaving a club."""

from collections.abc import Collection, Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.core import long_writes
from leagues.clubs.services import codes, players, rosters
from leagues.clubs.services.teams import update_entries
from leagues.common import log
from leagues.common.barred_names import refuse_barred_name
from leagues.common.permissions import may_remove_member, may_run_club
from leagues.models import Appearance, Club, Competition, Entry, Member, NotedGoal
from leagues.rules.names import name_key

MOST_MEMBERS = 300
ADDED_IN_A_MOMENT = 5


def lock(club: Club) -> None:
    """Changes to a club's members go one at a time, so that it never loses its last captain."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


def club_of(member: Member) -> Club:
    assert member.club, "only a club's own pages lead here"
    return member.club


def add_by_names(
    club: Club, by: User, names: Sequence[str], competitions: Collection[Competition]
) -> None:
    """All of them, or none."""
    with long_writes.atomic(is_long=len(names) > ADDED_IN_A_MOMENT):
        for name in names:
            add_by_name(club, by, name, competitions)


@transaction.atomic
def add_by_name(
    club: Club, by: User, name: str, competitions: Collection[Competition] | None = None
) -> Member:
    """A member without an account, who can claim the name on joining."""
    may_run_club.require(by, club)
    lock(club)
    if any(name_key(member.name) == name_key(name) for member in club.members.current()):
        raise ValidationError(_("%(name)s is already a member.") % {"name": name})
    refuse_barred_name(club, name)
    by_captain = club.kind == Club.Kind.REGISTERED
    member = Member(
        club=club,
        name=name,
        typed_by_captain=by_captain,
        awaits_a_roster=by_captain and not competitions,
    )
    _welcome(member, competitions)
    member.typed_for.add(*competitions or ())  # even where the roster has no room
    return member


def imported_newcomers(entry: Entry, players: Mapping[str, str]) -> list[str]:
    """Those whom `add_imported` would add. Refuses any that it may not."""
    club = entry.club
    if club is None:
        raise ValidationError(_("This club takes no new members."))
    known = {name_key(member.name) for member in club.members.all()}
    newcomers = [name for key, name in players.items() if key not in known]
    if entry.is_registered and newcomers:
        raise ValidationError(
            _("%(name)s is not a member of %(club)s, and only its captain can add one.")
            % {"name": newcomers[0], "club": club}
        )
    for name in newcomers:
        refuse_barred_name(club, name)
    return newcomers


def add_imported(entry: Entry, players: Mapping[str, str]) -> None:
    """The players that a file gives a team, by the keys of their names."""
    newcomers = imported_newcomers(entry, players)
    Member.objects.bulk_create(Member(club=entry.club, name=name) for name in newcomers)


def place_imported(entry: Entry, players: Collection[str]) -> None:
    if (club := entry.club) is None or entry.is_registered:
        return
    others = club.members.exclude(typed_for=entry.competition)
    named = [member for member in others if name_key(member.name) in players]
    entry.competition.typed_names.add(*named)
    if named or not entry.roster.exists():
        rosters.fill(entry)


def join_by_invitation(club: Club, by: User, token: str, claim: Member | None = None) -> Member:
    require(constant_time_compare(token, club.invitation))
    return admit(club, by, claim)


@transaction.atomic
def admit(club: Club, user: User, claim: Member | None = None) -> Member:
    lock(club)
    if club.archived_at or club.kind != Club.Kind.REGISTERED:
        raise ValidationError(_("This club takes no new members."))
    member = club.members.filter(user=user).first()
    if member and not member.left_at:
        return member
    if claim:
        claimed = club.members.current().filter(pk=claim.pk, user=None).first()
        if claimed is None:
            raise ValidationError(_("Someone else has just claimed this name."))
        if member:
            _merge(member, into=claimed)
        member = claimed
    member = member or Member(club=club, name=user.username)
    member.user, member.left_at = user, None
    club.applications.filter(user=user).delete()
    return _welcome(member)


def _merge(former: Member, into: Member) -> None:
    """Someone who left, and has played under a typed name since, keeps the goals of both."""
    former.roster_places.filter(competition__in=into.roster_places.values("competition")).delete()
    former.roster_places.update(member=into)
    former.goal_piles.update(scorer=into)
    NotedGoal.objects.filter(scorer=former).update(scorer=into)
    Appearance.objects.filter(member=former).update(member=into)
    former.registrations.exclude(federation__in=into.registrations.values("federation")).update(
        member=into
    )
    for registration in former.registrations.all():  # so that no suspension goes with it
        kept = into.registrations.get(federation=registration.federation_id)
        registration.suspensions.update(registration=kept)
        registration.departures.exclude(destination=kept).update(origin=kept)
        registration.arrivals.exclude(origin=kept).update(destination=kept)
    former.delete()
    update_entries(club_of(into))


def _welcome(member: Member, only: Collection[Competition] | None = None) -> Member:
    if club_of(member).members.current().exclude(pk=member.pk or 0).count() >= MOST_MEMBERS:
        raise ValidationError(_("A club has at most %(limit)s members.") % {"limit": MOST_MEMBERS})
    member.save()
    rosters.place_newcomer(member, only)
    players.follow(member)
    return member


@transaction.atomic
def remove(member: Member, by: User) -> None:
    """Leave, or be shown out by a captain. Past matches and goals stay."""
    may_remove_member.require(by, member)
    lock(club_of(member))
    _keep_a_captain(member)
    retire(member)


def retire(member: Member) -> None:
    member.is_captain, member.left_at = False, timezone.now()
    member.save(update_fields=["is_captain", "left_at"])
    places = member.roster_places.exclude(competition__status=Competition.Status.FINISHED)
    places = places.exclude(entry__club=None)
    for place in places.filter(competition__status=Competition.Status.RUNNING):
        log.write_about(member, place.entry, "roster_left", None)
    places.delete()
    member.roster_requests.all().delete()
    for entry in players.entries_of(member):
        if member.club_id and entry.competition.club_id == member.club_id:
            players.drop_out(entry)
    codes.take_away(member)


@transaction.atomic
def set_captain(member: Member, by: User, *, is_captain: bool) -> None:
    may_run_club.require(by, club_of(member))
    lock(club_of(member))
    member.refresh_from_db()
    if not member.has_a_full_account or member.left_at:
        raise ValidationError(_("Only a member with an account can be a captain."))
    if not is_captain:
        _keep_a_captain(member)
    member.is_captain = is_captain
    member.save(update_fields=["is_captain"])


def _keep_a_captain(leaving: Member) -> None:
    if list(club_of(leaving).members.filter(is_captain=True)) == [leaving]:
        raise ValidationError(_("The club needs a captain. Make someone else a captain first."))
