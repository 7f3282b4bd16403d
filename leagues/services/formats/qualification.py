"""Who goes through from a table, and the ties that must be broken to know it."""

from dataclasses import dataclass, field
from itertools import groupby

from leagues.models import Competition
from leagues.rules import standings as rules
from leagues.rules.bracket import bracket_size
from leagues.rules.groups import straddling
from leagues.services import standings
from leagues.services.standings import Row, Table


@dataclass
class Qualification:
    seeds: list[int] = field(default_factory=list)
    """The teams that go through, the best first."""
    group_of: dict[int, int] = field(default_factory=dict)
    others: list[list[int]] = field(default_factory=list)
    """The rest, in runs that share a final rank."""
    open_ties: list[list[int]] = field(default_factory=list)


def levels(rows: list[Row]) -> list[list[int]]:
    return [[row.team.id for row in level] for _, level in groupby(rows, lambda row: row.rank)]


def from_league(competition: Competition) -> Qualification:
    rows = standings.compute(competition).rows
    staying = levels([row for row in rows if not row.team.withdrawn])
    cuts = standings.zone_cuts(competition, len(rows))
    ties = [straddling(staying, cut) for cut in cuts]
    gone = levels([row for row in rows if row.team.withdrawn])
    return Qualification(others=staying + gone, open_ties=_distinct(ties))


def in_the_running(tables: list[Table]) -> list[list[Row]]:
    return [[row for row in table.rows if not row.team.withdrew_early] for table in tables]


def from_groups(competition: Competition) -> Qualification:
    tables = standings.compute(competition).tables
    groups = in_the_running(tables)
    out = {row.team.id for table in tables for row in table.rows if row.team.withdrew_early}
    through, extra = competition.qualifiers, competition.best_of_the_rest
    qualified = through * len(groups) + extra
    byes = bracket_size(qualified) - qualified
    # A bye takes a team through a round, so with byes the order of the qualifiers decides too.
    cuts = [*range(1 if byes else through, through + 1 + bool(extra))]
    if len(groups) == 1:
        cuts.append(len(tables[0].rows) - competition.relegated)
    found = Qualification(
        group_of={row.team.id: number for number, rows in enumerate(groups) for row in rows},
        open_ties=[straddling(levels(rows), cut) for rows in groups for cut in cuts],
    )
    if len(groups) == 1:
        found.seeds = [row.team.id for row in groups[0][:through]]
        found.others = levels(groups[0][through:])
    else:
        for place, ranked in enumerate(across_groups(competition, groups)):
            teams = [each.team for each in ranked.places]
            room = len(teams) if place < through else extra if place == through else 0
            runs = groupby(ranked.places, lambda each: each.rank)
            level_teams = [[each.team for each in run] for _, run in runs]
            found.open_ties += [
                straddling(level_teams, cut) for cut in (room, byes - len(found.seeds))
            ]
            found.seeds += teams[:room]
            found.others.append(teams[room:])
    found.others = [level for level in [*found.others, sorted(out)] if level]
    found.open_ties = _distinct(found.open_ties)
    return found


def across_groups(competition: Competition, groups: list[list[Row]]) -> list[rules.Standings]:
    """For each place, its teams ranked. A larger group drops the matches against its last team."""
    smallest = min((len(rows) for rows in groups if len(rows) > 1), default=0)
    outcomes, rulebook = standings.outcomes_of(competition), standings.rulebook_of(competition)
    ranked = []
    for place in range(max(map(len, groups))):
        dropped = {row.team.id for rows in groups for row in rows[max(smallest, place + 1) :]}
        counted = [each for each in outcomes if not {each.home, each.away} & dropped]
        teams = [rows[place].team.id for rows in groups if place < len(rows)]
        ranked.append(rules.standings(teams, counted, rulebook))
    return ranked


def _distinct(ties: list[list[int]]) -> list[list[int]]:
    return [list(tie) for tie in dict.fromkeys(map(tuple, ties)) if tie]
