"""Who goes through from a table, and the ties that must be broken to know it."""

from dataclasses import dataclass, field

from leagues.models import Competition
from leagues.rules.bracket import bracket_size
from leagues.rules.groups import Levels, straddling
from leagues.stages import zones
from leagues.stages.zones import levels
from leagues.standings import standings


@dataclass
class Qualification:
    order: Levels
    """Everyone, as the tables rank them, with those who withdrew last."""
    safe: int
    """How many stay up."""
    above: int = 0
    """How many at the top have no need of the knock-out."""
    seeds: list[int] = field(default_factory=list)
    """The teams that go through, the best first."""
    group_of: dict[int, int] = field(default_factory=dict)
    ties_at_the_top: Levels = field(default_factory=list)
    """Those that leave the seeds open. An empty one is no tie."""
    ties_at_the_bottom: Levels = field(default_factory=list)
    """Those that leave only relegation open, and so hold up no knock-out."""

    @property
    def open_ties(self) -> Levels:
        ties = [*self.ties_at_the_top, *self.ties_at_the_bottom]
        return [list(tie) for tie in dict.fromkeys(map(tuple, ties)) if tie]

    def among(self, teams: set[int]) -> Levels:
        return [kept for level in self.order if (kept := [each for each in level if each in teams])]

    def around(self, placings: Levels) -> Levels:
        """The final order, given that of the knock-out."""
        everyone = [team for level in self.order for team in level]
        others = set(everyone[self.above :]) - set(self.seeds)
        return [*self.among(set(everyone[: self.above])), *placings, *self.among(others)]


def from_league(competition: Competition) -> Qualification:
    rows = standings.compute(competition).rows
    staying = [row for row in rows if not row.team.withdrew_early]
    promoted, play_offs, safe = zones.cuts(competition, rows)
    seeds = [row.team.id for row in staying[promoted:play_offs]]
    byes = bracket_size(len(seeds)) - len(seeds) if seeds else 0
    return Qualification(
        order=levels(staying) + levels([row for row in rows if row.team.withdrew_early]),
        safe=safe,
        above=promoted if seeds else 0,
        seeds=seeds,
        ties_at_the_top=[
            straddling(levels(staying), cut) for cut in (promoted, promoted + byes, play_offs)
        ],
        ties_at_the_bottom=[straddling(levels(staying), safe)],
    )


def from_groups(competition: Competition) -> Qualification:
    shown = standings.compute(competition)
    groups = zones.in_the_running(shown.tables)
    through, extra = competition.qualifiers, competition.best_of_the_rest
    qualified = through * len(groups) + extra
    byes = bracket_size(qualified) - qualified
    # A bye takes a team through a round, so with byes the order of the qualifiers decides too.
    cuts = range(1 if byes else through, through + 1 + bool(extra))
    ties = [straddling(levels(rows), cut) for rows in groups for cut in cuts]
    if len(groups) == 1:
        order, seeds = levels(groups[0]), [row.team.id for row in groups[0][:through]]
    else:
        order, seeds = [], []
        outcomes, rulebook = standings.outcomes_of(competition), standings.rulebook_of(competition)
        for place, ranked in enumerate(zones.across_groups(shown.tables, outcomes, rulebook)):
            teams = [team for level in ranked for team in level]
            room = len(teams) if place < through else extra if place == through else 0
            ties += [straddling(ranked, cut) for cut in (room, byes - len(seeds))]
            seeds += teams[:room]
            order += ranked
    _down, relegation_ties = zones.relegation_from_groups(competition, shown.tables, order)
    gone = [row.team.id for row in shown.rows if row.team.withdrew_early]
    return Qualification(
        order=[level for level in [*order, gone] if level],
        safe=zones.staying_up(competition, shown.rows),
        seeds=seeds,
        group_of={row.team.id: number for number, rows in enumerate(groups) for row in rows},
        ties_at_the_top=ties,
        ties_at_the_bottom=relegation_ties if competition.relegated else [],
    )
