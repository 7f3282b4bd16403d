"""What every merger shares: it remembers what it changes, so that it can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import clubs
from leagues.clubs.services.teams import update_entries
from leagues.common import log
from leagues.common.locks import locked
from leagues.common.permissions import may_run_federation
from leagues.models import (
    Club,
    Competition,
    Entry,
    Federation,
    Member,
    Merger,
    Person,
    Registration,
    RosterPlace,
    Suspension,
    Transfer,
)
from leagues.models.clubs import HAS_A_FULL_ACCOUNT
from leagues.register.services import people


@contextmanager
def officiating(federation: Federation, by: User) -> Iterator[None]:
    """One change at a time to a federation's records."""
    may_run_federation.require(by, federation)
    with transaction.atomic():
        Federation.objects.select_for_update(no_key=True).get(pk=federation.pk)
        yield


def change(merger: Merger, rows: QuerySet, *also: str, **values: object) -> None:
    """Set these values. The fields in `also` are remembered too, as they will follow."""
    for old in rows.values("pk", *values, *also):
        merger.changes.append([rows.model._meta.label, old.pop("pk"), old])
    rows.update(**values)


def why_two_people(kept: Person, other: Person) -> str:
    if kept.licence and other.licence:
        return _("They have two licence numbers. If one is wrong, remove it first.")
    records = Member.objects.filter(HAS_A_FULL_ACCOUNT, registrations__person__in=[kept, other])
    return _("They have two different accounts.") if len(records.accounts()) > 1 else ""


def absorb(merger: Merger, kept: Person, other: Person) -> None:
    merger.people.add(kept, other)
    change(merger, other.registrations.all(), person=kept.pk)
    if other.licence:
        change(merger, Person.objects.filter(pk=other.pk), licence="")
        change(merger, Person.objects.filter(pk=kept.pk), licence=other.licence)
        kept.licence = other.licence
    people.outdate_pages(kept)


def merge_people(kept: Person, other: Person, by: User) -> None:
    with officiating(kept.federation, by):
        make_one_person(kept, other, by)


def make_one_person(kept: Person, other: Person, by: User | None) -> Merger:
    """The caller checks the right."""
    kept.refresh_from_db()
    other.refresh_from_db()
    registration = other.registrations.last()
    if kept == other or not (registration and kept.registrations.exists()):
        raise ValidationError(_("These are one record already."))
    if refusal := why_two_people(kept, other):
        raise ValidationError(refusal)
    merger = kept.federation.mergers.create(kind=Merger.Kind.PEOPLE)
    absorb(merger, kept, other)
    merger.save()
    log.write_in_register(registration, "people_merged", by)
    return merger


def undo(merger: Merger, by: User) -> list[str]:
    """Gives warnings of what was done since, and stays as it is."""
    federation = merger.federation
    with officiating(federation, by):
        if not federation.mergers.contains(merger):
            return []
        gave_way, persons = list(merger.clubs.all()), list(merger.people.all())
        touched = [*gave_way, *filter(None, [merger.into])]
        shared = Q(clubs__in=touched) | Q(into__in=touched) | Q(people__in=persons)
        if Merger.objects.filter(shared, pk__gt=merger.pk).exists():
            raise ValidationError(_("A later merger rests on this one. Undo that one first."))
        wait_for_competitions(touched)
        warnings = _left_to_check(merger, persons)
        _put_back(merger)
        _log_undoing(merger, gave_way, persons, by)
        Merger.objects.filter(pk=merger.pk).delete()
        if merger.into and merger.kind == Merger.Kind.UNION:
            _delete_union(merger.into, by)
        for club in Club.objects.filter(pk__in=[each.pk for each in touched]):
            strays = RosterPlace.objects.filter(entry__club=club).exclude(
                member__club=F("entry__club")
            )
            strays.exclude(competition__status=Competition.Status.FINISHED).delete()
            update_entries(club)
        for person in persons:
            people.outdate_pages(person)
        return warnings


def _left_to_check(merger: Merger, persons: list[Person]) -> list[str]:
    begun_since = Competition.objects.filter(created_at__gte=merger.created_at)
    moved = [pk for model, pk, _old in merger.changes if model == Entry._meta.label]
    entered = Entry.objects.filter(club=merger.into or 0, competition__in=begun_since)
    text = _("In %(competition)s, %(team)s was entered since, and stays as it is.")
    warnings = [
        text % {"competition": each.competition, "team": each}
        for each in entered.exclude(pk__in=moved).select_related("competition")
    ]
    if Suspension.objects.filter(registration__person__in=persons).exists():
        warnings.append(_("Check that each suspension is with the right person."))
    return warnings


def wait_for_competitions(touched: list[Club]) -> None:
    """Takes their locks, which last as long as the caller's transaction."""
    theirs = Competition.objects.filter(entries__club__in=touched)
    for competition in theirs.distinct().order_by("pk"):
        with locked(competition):
            pass


def _put_back(merger: Merger) -> None:
    """A team that has been drawn since keeps the name that it was drawn under."""
    drawn = Entry.objects.filter(club=merger.into or 0, former_slug="")
    as_drawn = list(drawn.exclude(competition__status=Competition.Status.ENTRIES))
    try:
        with transaction.atomic():
            for model, pk, old in reversed(merger.changes):
                apps.get_model(model)._base_manager.filter(pk=pk).update(**old)
    except IntegrityError:
        raise ValidationError(
            _("Its licence number has since been given to someone else. Remove it there first.")
        ) from None
    for team in as_drawn:
        given_back = Entry.objects.filter(pk=team.pk).exclude(club=team.club_id)
        given_back.update(name=team.name, former_slug=team.crest_key)


def _log_undoing(merger: Merger, gave_way: list[Club], persons: list[Person], by: User) -> None:
    if merger.into:
        log.write(
            merger.federation, f"{merger.kind}_undone", by, club=merger.into, other=gave_way[0]
        )
    elif registration := merger.federation.registrations.filter(person__in=persons).last():
        log.write_in_register(registration, "people_undone", by)


def _delete_union(club: Club, by: User) -> None:
    records = Registration.objects.filter(member__club=club)
    moves = Transfer.objects.filter(Q(origin__in=records) | Q(destination__in=records))
    if club.kind != Club.Kind.TYPED or club.entries.exists() or moves.exists():
        text = _("%(club)s has an entry, a transfer or a captain. While it has, it stays.")
        raise ValidationError(text % {"club": club})
    for record in records:
        if other := record.person.registrations.exclude(member__club=club).first():
            record.suspensions.update(registration=other)
    clubs.retire(club, by)
