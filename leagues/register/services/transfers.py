"""A person's change of club. On its day, they leave the old rosters and go on the new ones."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import members, rosters
from leagues.clubs.services.teams import unions_in
from leagues.common import log
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import changing
from leagues.models import Club, Competition, Entry, Member, Person, Registration, Transfer
from leagues.register.services import mergers, people, suspensions
from leagues.rules.names import name_key


def of(person: Person) -> QuerySet[Transfer]:
    theirs = Transfer.objects.filter(origin__person=person)
    return theirs.select_related("origin__member__club", "destination__member__club")


def record(origin: Registration, club: Club, day: date, by: User) -> Transfer:
    person = origin.person
    with mergers.officiating(origin.federation, by):
        if club == origin.member.club or not people.clubs_now(person).contains(origin):
            raise ValidationError(_("Choose the club that they leave, and another that they join."))
        if (last := of(person).last()) and (last.day > day or not last.is_made):
            raise ValidationError(
                _("Their transfer of %(date)s comes first. Take it back, or wait until after it.")
                % {"date": date_format(last.day)}
            )
        transfer = Transfer(origin=origin, day=day)
        _find_them_in(club, transfer, by)
        transfer.save()
        _log(transfer, "transferred", by)
        make(transfer.pk, by)
        suspensions.tell_and_unpick(person, "transferred", by, transfer.pk, **_facts(transfer))
        return transfer


def _find_them_in(club: Club, transfer: Transfer, by: User) -> None:
    """The club may have them on its list already. If not, they go on it as a typed name."""
    origin = transfer.origin
    members.lock(club)
    member = _on_the_list(club, origin)
    transfer.added_the_member = member is None or member.left_at is not None
    if member is None:
        refuse_barred_name(club, origin.member.name)
    transfer.destination, _is_new = origin.federation.registrations.get_or_create(
        member=member or club.members.create(name=origin.member.name),
        defaults={"person": origin.person},
    )
    if transfer.destination.person != origin.person:
        transfer.merger = mergers.make_one_person(origin.person, transfer.destination.person, by)


def _on_the_list(club: Club, origin: Registration) -> Member | None:
    old, person = origin.member, origin.person
    if known := club.members.filter(registrations__person=person).order_by("pk").last():
        return known
    told_apart = origin.federation.registrations.filter(person__is_told_apart=True)
    listed = club.members.current()
    namesakes = listed.exclude(registrations__in=told_apart) if person.is_told_apart else listed
    same_account = listed.filter(user=old.user_id).first() if old.user_id else None
    return same_account or next(
        (e for e in namesakes if name_key(e.name) == name_key(old.name)), None
    )


def due() -> list[tuple[int]]:
    waiting = Transfer.objects.filter(is_made=False, day__lte=_today())
    return list(waiting.values_list("pk"))


def _today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


@transaction.atomic
def make(pk: int, by: User | None = None) -> None:
    if Transfer.objects.filter(pk=pk, is_made=False, day__lte=_today()).update(is_made=True):
        transfer = Transfer.objects.get(pk=pk)
        for registration in _in_the_same_club(transfer.origin):
            transfer.teams_left.add(*_leave(registration, by))
        club = members.club_of(transfer.destination.member)
        teams = rosters.open_teams(club).filter(
            competition__federation=transfer.origin.federation_id
        )
        transfer.teams_joined.set(_arrive(transfer.destination.member, teams, by))


def _in_the_same_club(registration: Registration) -> list[Registration]:
    """After a union, someone is on the lists of both the old club and the new."""
    unions = unions_in(registration.federation_id)

    def club_now(each: Registration) -> Club | None:
        return unions.get(each.member.club_id or 0, each.member.club)

    theirs = registration.person.registrations.select_related("member__club")
    return [each for each in theirs if club_now(each) == club_now(registration)]


def _take_off(member: Member, teams: QuerySet[Entry], by: User | None) -> list[Entry]:
    playing = teams.filter(roster__member=member).exclude(competition__status="finished")
    left = list(playing.select_related("competition").order_by("competition"))
    for team in left:
        with changing(team.competition):
            team.roster.filter(member=member).delete()
            if team.competition.is_drawn:
                log.write_about(member, team, "roster_left", by)
    return left


def _leave(registration: Registration, by: User | None) -> list[Entry]:
    """A club with a captain keeps its own list, since it may play elsewhere too."""
    member, club = registration.member, members.club_of(registration.member)
    left = _take_off(
        member, club.entries.filter(competition__federation=registration.federation), by
    )
    if club.federation_id == registration.federation_id:
        members.retire(member)
    return left


def _arrive(member: Member, teams: QuerySet[Entry], by: User | None) -> list[Entry]:
    """The officers' word overrides a roster's lock date and its size."""
    joined = []
    if member.left_at and not member.has_a_full_account:
        member.left_at = None
        member.save(update_fields=["left_at"])
    for team in teams.select_related("competition").order_by("competition", "-number"):
        with changing(team.competition):
            if not (member.left_at or rosters.place_of(member, team.competition)):
                rosters.add_place(team, member)
                if team.competition.is_drawn:
                    log.write_about(member, team, "roster_joined", by)
                joined.append(team)
    return joined


def take_back(transfer: Transfer, by: User) -> None:
    origin = transfer.origin
    with mergers.officiating(origin.federation, by):
        if (last := of(origin.person).last()) is None or last != transfer:
            raise ValidationError(_("Only their latest transfer can be taken back."))
        _log(last, "transfer_taken_back", by)
        arrived = last.destination.member
        _take_off(arrived, last.teams_joined.all(), by)
        if last.added_the_member and not arrived.has_a_full_account:
            members.retire(arrived)
        if last.merger:
            mergers.undo(last.merger, by)
        unfinished = last.teams_left.exclude(competition__status=Competition.Status.FINISHED)
        for each in _in_the_same_club(origin) if last.is_made else ():
            _arrive(each.member, unfinished.filter(club=each.member.club), by)
        Transfer.objects.filter(pk=last.pk).delete()


def _facts(transfer: Transfer) -> dict[str, object]:
    old, new = transfer.origin.member.club, transfer.destination.member.club
    return {"old": old, "new": new, "first_day": transfer.day}


def _log(transfer: Transfer, code: str, by: User) -> None:
    log.write_in_register(transfer.origin, code, by, **_facts(transfer))
