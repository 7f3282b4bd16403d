"""Clubs that the computer plays, to fill a competition's places."""

from collections.abc import Iterator
from itertools import count, islice

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Member
from leagues.rules.names import name_key
from leagues.services import clubs, entries
from leagues.services.guards import organising

STYLES = ("Dynamo", "Racing", "Stade", "Olympique", "Sporting", "Union", "Étoile", "Rapid")
PARTS = (
    "Bielle",
    "Piston",
    "Pignon",
    "Ressort",
    "Turbine",
    "Soupape",
    "Manivelle",
    "Boulon",
    "Bobine",
    "Poulie",
    "Rivet",
)


def add(competition: Competition, by: User, number: int) -> None:
    with organising(competition, by):
        taken = set(competition.entries.values_list("club__name_key", flat=True))
        free = ((name, part) for name, part in _names() if name_key(name) not in taken)
        for name, part in islice(free, number):
            club = clubs.kept_club(competition.organiser or by, name, kind=Club.Kind.COMPUTER)
            shirts = range(club.members.count(), competition.players_a_side)
            Member.objects.bulk_create(
                Member(club=club, name=f"{part} {shirt + 9}") for shirt in shirts
            )
            entries.admit_own(competition, club)


def _names() -> Iterator[tuple[str, str]]:
    for index in count():
        style, part = STYLES[index % len(STYLES)], PARTS[index % len(PARTS)]
        generation = index // (len(STYLES) * len(PARTS))
        yield f"{style} {part} {1960 + generation}" if generation else f"{style} {part}", part
