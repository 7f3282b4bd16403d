"""Clubs that the computer plays, to fill a competition's places."""

from collections.abc import Iterator
from itertools import count, islice

from canonniers_site.accounts.models import User
from leagues.clubs.services import clubs, rosters
from leagues.common.locks import organising
from leagues.competitions.services import entries
from leagues.models import Club, Competition, Member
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


def add(competition: Competition, by: User, number: int) -> None:
    with organising(competition, by, teams_added=number):
        taken = set(competition.entries.values_list("club__name_key", flat=True))
        for name in islice((name for name in _names() if name_key(name) not in taken), number):
            club = clubs.kept_club(competition.organiser or by, name, kind=Club.Kind.COMPUTER)
            _recruit(club, competition.players_a_side)
            entries.admit_own(competition, club)


def make_up_numbers(competition: Competition) -> None:
    for entry in competition.entries.filter(club__kind=Club.Kind.COMPUTER):
        _recruit(entry.club, competition.players_a_side)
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
