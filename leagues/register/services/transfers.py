"""A person's change of club. On its day, they leave the old rosters and go on the new ones."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import members, register, rosters
from leagues.common import log
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import changing
from leagues.models import Club, Competition, Entry, Member, Person, Registration, Transfer
from leagues.register.services import mergers, suspensions
from leagues.rules.names import name_key


def of(person: Person) -> QuerySet[Transfer]:
    theirs = Transfer.objects.filter(origin__person=person)
    return theirs.select_related("origin__member__club", "destination__member__club")


def clubs_now(person: Person) -> QuerySet[Registration]:
    elsewhere = register.at_other_clubs(person.federation_id)
    return person.registrations.exclude(pk__in=elsewhere).select_related("member__club")


def record(origin: Registration, club: Club, day: date, by: User) -> Transfer:
    person = origin.person
    with mergers.officiating(origin.federation, by):
        if club == origin.member.club or not clubs_now(person).contains(origin):
            raise ValidationError(_("Choose the club that they leave, and another that they join."))
        if (last := of(person).last()) and (last.day > day or not last.is_made):
            raise ValidationError(
                _("Their transfer of %(date)s comes first. Take it back, or wait until after it.")
                % {"date": date_format(last.day)}
            )
        destination = _record_in(club, origin, by)
        transfer = origin.departures.create(destination=destination, day=day)
        _log(transfer, "transferred", by)
        make(transfer.pk, by)
        suspensions.tell_and_unpick(person, "transferred", by, transfer.pk, **_facts(transfer))
        return transfer


def _record_in(club: Club, origin: Registration, by: User) -> Registration:
    """The club may have them on its list already. If not, they go on it as a typed name."""
    person, old = origin.person, origin.member
    if known := person.registrations.filter(member__club=club).last():
        return known
    members.lock(club)
    listed = list(club.members.current())
    twins = [each for each in listed if old.user_id and each.user_id == old.user_id]
    twins += [each for each in listed if name_key(each.name) == name_key(old.name)]
    if not twins:
        refuse_barred_name(club, old.name)
    member = twins[0] if twins else club.members.create(name=old.name)
    registration, _is_new = origin.federation.registrations.get_or_create(
        member=member, defaults={"person": person}
    )
    if registration.person != person:
        mergers.make_one_person(person, registration.person, by)
        registration.refresh_from_db()
    return registration


def due() -> list[tuple[int]]:
    waiting = Transfer.objects.filter(is_made=False, day__lte=_today())
    return list(waiting.values_list("pk"))


def _today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


@transaction.atomic
def make(pk: int, by: User | None = None) -> None:
    if Transfer.objects.filter(pk=pk, is_made=False, day__lte=_today()).update(is_made=True):
        transfer = Transfer.objects.get(pk=pk)
        transfer.teams_left.set(_leave(transfer.origin, by))
        club = members.club_of(transfer.destination.member)
        teams = rosters.open_teams(club).filter(
            competition__federation=transfer.origin.federation_id
        )
        _arrive(transfer.destination.member, teams, by)


def _leave(registration: Registration, by: User | None) -> list[Entry]:
    """A club with a captain keeps its own list, since it may play elsewhere too."""
    member = registration.member
    theirs = Entry.objects.filter(
        club=member.club, roster__member=member, competition__federation=registration.federation_id
    )
    teams = list(theirs.exclude(competition__status=Competition.Status.FINISHED))
    for team in sorted(teams, key=lambda each: each.competition_id):
        with changing(team.competition):
            team.roster.filter(member=member).delete()
            if team.competition.is_drawn:
                log.write_about(member, team, "roster_left", by)
    if members.club_of(member).federation_id == registration.federation_id:
        members.retire(member)
    return teams


def _arrive(member: Member, teams: QuerySet[Entry], by: User | None) -> None:
    """The officers' word overrides a roster's lock date and its size."""
    if member.left_at and not member.has_a_full_account:
        member.left_at = None
        member.save(update_fields=["left_at"])
    for team in teams.select_related("competition").order_by("competition", "-number"):
        with changing(team.competition):
            if not (member.left_at or rosters.place_of(member, team.competition)):
                rosters.add_place(team, member)
                if team.competition.is_drawn:
                    log.write_about(member, team, "roster_joined", by)


def take_back(transfer: Transfer, by: User) -> None:
    origin = transfer.origin
    with mergers.officiating(origin.federation, by):
        if (last := of(origin.person).last()) is None or last != transfer:
            raise ValidationError(_("Only their latest transfer can be taken back."))
        _log(last, "transfer_taken_back", by)
        if last.is_made:
            _leave(last.destination, by)
            unfinished = last.teams_left.exclude(competition__status=Competition.Status.FINISHED)
            _arrive(origin.member, unfinished, by)
        elif not last.destination.member.roster_places.exists():
            _leave(last.destination, by)
        last.delete()


def _facts(transfer: Transfer) -> dict[str, object]:
    old, new = transfer.origin.member.club, transfer.destination.member.club
    return {"old": old, "new": new, "first_day": transfer.day}


def _log(transfer: Transfer, code: str, by: User) -> None:
    log.write_in_register(transfer.origin, code, by, **_facts(transfer))
