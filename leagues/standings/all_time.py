"""Every season added up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from leagues.models import Club, Competition, Entry, PastWinner
from leagues.rules.tally import Tally
from leagues.stages.formats import Format
from leagues.standings import standings

ADDED_UP = ("won", "drawn", "lost", "goals_for", "goals_against", "points")


@dataclass
class Line:
    name: str
    club: Club | None
    titles: int = 0
    seasons: set[int] = field(default_factory=set)
    tally: Tally = field(default_factory=Tally)


def table(competitions: Sequence[Competition]) -> list[Line]:
    """A club's teams count as one, under its present name. Points are as each season gave them."""
    teams = Entry.objects.admitted().filter(competition__in=competitions).select_related("club")
    lines: dict[int | str, Line] = {}
    line_of = {}
    for team in teams.order_by("pk"):
        line = line_of[team.pk] = lines.setdefault(team.origin, Line(team.name, team.club))
        line.titles += team.final_rank == 1
        line.seasons.add(team.competition_id)
    for competition in competitions:
        for row in standings.of(competition).rows if Format(competition).has_standings else ():
            for figure in ADDED_UP if row.team.id in line_of else ():
                total = line_of[row.team.id].tally
                setattr(total, figure, getattr(total, figure) + getattr(row.tally, figure))
    older = PastWinner.objects.filter(competition__in=competitions).values_list("club", flat=True)
    for club, titles in Counter(older).items():
        if club in lines:
            lines[club].titles += titles
    return sorted(
        lines.values(), key=lambda e: (-e.tally.points, -e.titles, -e.tally.goal_difference, e.name)
    )
