"""Clubs of robots, to fill a competition's places."""

from collections.abc import Iterator
from itertools import count

from canonniers_site.accounts.models import User
from leagues.clubs.services import clubs, rosters
from leagues.clubs.services.owners import Owner
from leagues.models import Club, Competition, Entry, Member
from leagues.rules.names import name_key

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


def clubs_for(competition: Competition, keeper: User) -> Iterator[Club]:
    """One after another, with enough players, and under names that are free there."""
    taken = set(competition.entries.values_list("name_key", flat=True))
    for name in _names():
        if name_key(name) not in taken:
            club = clubs.kept_club(Owner(keeper), name, kind=Club.Kind.ROBOT)
            _recruit(club, competition.players_a_side)
            yield club


def make_up_numbers(competition: Competition) -> None:
    for club in Club.objects.filter(kind=Club.Kind.ROBOT, entries__competition=competition):
        _recruit(club, competition.players_a_side)
    for entry in competition.entries.filter(kind=Entry.Kind.ROBOT):
        rosters.fill(entry)


def _recruit(club: Club, players: int) -> None:
    shirts = range(club.members.count(), players)
    surname = club.name.split()[-1]
    Member.objects.bulk_create(Member(club=club, name=f"N°{9 + each} {surname}") for each in shirts)


def _names() -> Iterator[str]:
    for index in count():
        style, part = STYLES[index % len(STYLES)], PARTS[index % len(PARTS)]
        generation = index // (len(STYLES) * len(PARTS))
        yield f"{style} {part} {1960 + generation}" if generation else f"{style} {part}"
