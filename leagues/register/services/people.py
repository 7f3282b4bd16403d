"""Reading and keeping a federation's register."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import register
from leagues.common.locks import changed
from leagues.common.permissions import may_run_federation
from leagues.models import Federation, Person, Registration
from leagues.rules.names import name_key


@dataclass
class Line:
    """A person, under the name that their present club has. That club comes last."""

    pk: int
    licence: str
    is_told_apart: bool
    name: str = ""
    clubs: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.clubs)})"


def everyone(federation: Federation) -> list[Line]:
    """But for those whose name was erased."""
    has_left = Q(pk__in=register.at_other_clubs(federation.pk)) | Q(member__left_at__isnull=False)
    named = federation.registrations.exclude(member__name="").annotate(has_left=has_left)
    named = named.order_by("-has_left", "member")
    own = "person", "person__licence", "person__is_told_apart"
    lines: dict[int, Line] = {}
    for pk, licence, is_told_apart, name, club in named.values_list(
        *own, "member__name", "member__club__name"
    ):
        line = lines.setdefault(pk, Line(pk, licence, is_told_apart))
        line.name, line.clubs = name, [*(each for each in line.clubs if each != club), club]
    return sorted(lines.values(), key=lambda line: (name_key(line.name), line.pk))


def clubs_now(person: Person) -> QuerySet[Registration]:
    elsewhere = register.at_other_clubs(person.federation_id)
    return person.registrations.exclude(pk__in=elsewhere).select_related("member__club")


def matching(lines: list[Line], words: str) -> list[Line]:
    keys = [name_key(word) for word in words[:100].split()]
    return [each for each in lines if all(k in name_key(f"{each} {each.licence}") for k in keys)]


def words_of(name: str) -> tuple[str, ...]:
    """The same for “Odile Martin” and “MARTIN Odile”."""
    return tuple(sorted(map(name_key, name.replace(",", " ").split())))


def namesakes(lines: list[Line]) -> list[list[Line]]:
    """Records that may be one person's."""
    alike = defaultdict(list)
    for line in lines:
        alike[words_of(line.name)].append(line)
    return [
        group
        for group in alike.values()
        if group[1:] and not all(each.is_told_apart or each.licence for each in group)
    ]


def tell_apart(person: Person, by: User) -> None:
    """From all who bear the same name today."""
    may_run_federation.require(by, person.federation)
    for group in namesakes(everyone(person.federation)):
        if person.pk in (ids := [each.pk for each in group]):
            Person.objects.filter(pk__in=ids).update(is_told_apart=True)
    outdate_pages(person)


def tidy_licence(licence: str) -> str:
    return "".join(licence.split()).upper()


def set_licence(person: Person, by: User, licence: str) -> None:
    may_run_federation.require(by, person.federation)
    person.licence = tidy_licence(licence)
    try:
        with transaction.atomic():
            person.save(update_fields=["licence"])
    except IntegrityError:
        holder = person.federation.people.get(licence=person.licence)
        raise ValidationError(
            _("This licence number is that of %(name)s. If they are one person, merge the records.")
            % {"name": holder}
        ) from None


def outdate_pages(person: Person) -> None:
    """Of every competition that their clubs have entered in the federation."""
    theirs = person.federation.competitions.filter(
        entries__club__members__registrations__person=person
    )
    for competition in theirs.distinct().order_by("pk"):
        changed(competition)
