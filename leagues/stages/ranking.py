"""How a stage ended: who goes through, and the ties that must be broken to know it."""

from dataclasses import dataclass, field

from leagues.rules.groups import Levels


@dataclass
class Ranking:
    order: Levels
    """Everyone, the best first. An empty first level means that there is no champion."""
    safe: int = 0
    """How many stay up."""
    above: int = 0
    """How many at the top have no need of the next stage."""
    seeds: list[int] = field(default_factory=list)
    """The teams that go through, the best first."""
    group_of: dict[int, int] = field(default_factory=dict)
    is_one_table: bool = True
    ties_in_tables: Levels = field(default_factory=list)
    """Whether or not a place depends on them."""
    ties_at_the_top: Levels = field(default_factory=list)
    """Those that leave the seeds open. An empty one is no tie."""
    other_open_ties: Levels = field(default_factory=list)
    """Those that leave only promotion or relegation open, and so hold up no later stage."""

    @property
    def open_ties(self) -> Levels:
        ties = [*self.ties_at_the_top, *self.other_open_ties]
        return [list(tie) for tie in dict.fromkeys(map(tuple, ties)) if tie]

    def among(self, teams: set[int]) -> Levels:
        return [kept for level in self.order if (kept := [each for each in level if each in teams])]

    def around(self, placings: Levels) -> Levels:
        """The final order, given that of the teams that went through."""
        everyone = [team for level in self.order for team in level]
        others = set(everyone[self.above :]) - set(self.seeds)
        return [*self.among(set(everyone[: self.above])), *placings, *self.among(others)]
