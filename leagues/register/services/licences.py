"""The licence numbers in an imported list of players."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import register
from leagues.models import Competition, Entry, Person
from leagues.register.services import mergers, people
from leagues.rules.names import name_key
from leagues.spreadsheets.contents import Membership


def _licensed(rows: Iterable[Membership]) -> list[Membership]:
    return [
        row._replace(licence=people.tidy_licence(row.licence))
        for row in rows
        if row.player and name_key(row.licence)
    ]


def check(competition: Competition, rows: Iterable[Membership]) -> list[str]:
    """Refuses a number that has two holders, and gives warnings."""
    if not (licensed := _licensed(rows)):
        return []
    if competition.federation is None:
        return [_("Licence numbers are kept only in a federation, so these are not read.")]
    lines = people.everyone(competition.federation)
    holders = {each.licence: each for each in lines if each.licence}
    held = {(name_key(club), name_key(e.name)): e.licence for e in lines for club in e.clubs}
    names = {licence: each.name for licence, each in holders.items()}
    numbers: dict[tuple[str, str], str] = {}
    warnings = []
    for club, _town, player, licence in licensed:
        key, holder = (name_key(club), name_key(player)), holders.get(licence)
        facts = {"name": player, "licence": licence, "other": names.setdefault(licence, player)}
        if people.words_of(facts["other"]) != people.words_of(player):
            text = _("Licence %(licence)s is given to both %(other)s and %(name)s.")
            raise ValidationError(text % facts)
        before = held.get(key) or licence
        if numbers.setdefault(key, licence) != licence or (holder and before != licence):
            raise ValidationError(_("%(name)s has two licence numbers in one club.") % facts)
        if before != licence:
            warnings.append(_("The licence number of %(name)s becomes %(licence)s.") % facts)
        elif holder and key[0] not in map(name_key, holder.clubs):
            text = _(
                "By their licence, %(name)s is the player of %(clubs)s. "
                "If they have changed club, record the transfer in the register."
            )
            warnings.append(text % {"name": player, "clubs": ", ".join(holder.clubs)})
    return warnings


def record(entry: Entry, rows: Iterable[Membership], by: User | None) -> None:
    """For one team's rows, once its players are members. A known number is a known person."""
    federation = entry.competition.federation_id
    if federation is None or entry.club is None:
        return
    members = {name_key(each.name): each for each in entry.club.members.order_by("pk")}
    for row in _licensed(rows):
        person = register.enrol(members[name_key(row.player)], federation).person
        holder = Person.objects.filter(federation=federation, licence=row.licence).first()
        if holder and holder != person and holder.registrations.exists():
            mergers.make_one_person(holder, person, by)
        elif holder != person:
            Person.objects.filter(pk=holder.pk if holder else 0).update(licence="")
            Person.objects.filter(pk=person.pk).update(licence=row.licence)
