"""A computed table. It is cached, so it holds plain values and no model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from leagues.models import Entry
from leagues.rules import standings as rules
from leagues.rules.groups import Levels
from leagues.rules.tally import Tally

FORM_LENGTH = 5


class TeamLabel(NamedTuple):
    """Enough to show a team, without a query."""

    id: int
    name: str
    slug: str
    main_colour: str
    second_colour: str
    crest: str
    withdrawn: bool
    withdrew_early: bool
    was_replaced: bool = False
    short_name: str = ""
    member_of: str = ""
    """Of a player, who has no `slug` and no crest."""
    crest_key: str = ""

    @property
    def ranks_last(self) -> bool:
        """A club that withdraws wins nothing. A player who goes home keeps what they have won."""
        return self.withdrew_early and bool(self.slug)

    @classmethod
    def of(cls, entry: Entry) -> "TeamLabel":
        looks = entry.club_slug, entry.main_colour, entry.second_colour, entry.crest
        gone = entry.status == Entry.Status.WITHDRAWN, entry.withdrew_early
        short_name = "" if entry.has_namesake else entry.short_name
        label = cls(entry.pk, str(entry), *looks, *gone, crest_key=entry.crest_key)
        return label._replace(short_name=short_name, member_of=entry.member_of)


@dataclass
class Row:
    rank: int
    team: TeamLabel
    tally: Tally
    adjustment: int
    zone: str = ""
    climb: int = 0
    """Places gained if the matches in progress ended now."""

    @property
    def form(self) -> list[str]:
        return self.tally.letters[-FORM_LENGTH:]


class Bye(NamedTuple):
    team: TeamLabel
    round: int


class Note(NamedTuple):
    team: TeamLabel
    points: int
    reason: str


@dataclass(frozen=True)
class LeagueTable:
    group: str
    """A letter, or nothing where there is one table."""
    rows: list[Row]
    ties: list[rules.Tie]
    notes: list[Note]
    byes: Sequence[Bye] = ()


@dataclass(frozen=True)
class Standings:
    tables: list[LeagueTable]
    teams: dict[int, TeamLabel]

    @property
    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table.rows]


class Scope(NamedTuple):
    """Which results count."""

    home: bool = True
    away: bool = True
    up_to_round: int | None = None


EVERYTHING = Scope()


def levels(rows: Sequence[Row]) -> Levels:
    return [[row.team.id for row in level] for _, level in groupby(rows, lambda row: row.rank)]
