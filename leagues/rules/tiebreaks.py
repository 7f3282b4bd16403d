"""The criteria that separate teams level on points, and the usual orders of them."""

from enum import StrEnum


class Criterion(StrEnum):
    GOAL_DIFFERENCE = "goal_difference"
    GOALS_FOR = "goals_for"
    WINS = "wins"
    AWAY_GOALS = "away_goals"
    FEWEST_FORFEITS = "fewest_forfeits"
    BUCHHOLZ = "buchholz"
    H2H_POINTS = "h2h_points"
    H2H_GOAL_DIFFERENCE = "h2h_goal_difference"
    H2H_GOALS_FOR = "h2h_goals_for"
    H2H_AWAY_GOALS = "h2h_away_goals"
    H2H_AGAIN = "h2h_again"
    """The head-to-head criteria just above, once more, among the teams that they left level."""
    LOTS = "lots"
    DECISION = "decision"

    @property
    def is_head_to_head(self) -> bool:
        return self.startswith("h2h_")


MEASURED_BY = {
    Criterion.GOAL_DIFFERENCE: "goal_difference",
    Criterion.GOALS_FOR: "goals_for",
    Criterion.WINS: "won",
    Criterion.AWAY_GOALS: "away_goals",
    Criterion.FEWEST_FORFEITS: "forfeits",
    Criterion.H2H_POINTS: "points",
    Criterion.H2H_GOAL_DIFFERENCE: "goal_difference",
    Criterion.H2H_GOALS_FOR: "goals_for",
    Criterion.H2H_AWAY_GOALS: "away_goals",
}
LOWEST_FIRST = frozenset({Criterion.FEWEST_FORFEITS, Criterion.LOTS, Criterion.DECISION})

_OVERALL = (Criterion.GOAL_DIFFERENCE, Criterion.GOALS_FOR)
_AMONG_THE_TIED = (Criterion.H2H_POINTS, Criterion.H2H_GOAL_DIFFERENCE, Criterion.H2H_GOALS_FOR)

DEFAULT_PRESET = "goal-difference"
PRESETS: dict[str, tuple[Criterion, ...]] = {
    "goal-difference": _OVERALL,
    "head-to-head": (Criterion.H2H_POINTS, Criterion.H2H_GOAL_DIFFERENCE, *_OVERALL),
    "uefa": (*_AMONG_THE_TIED, Criterion.H2H_AGAIN, *_OVERALL),
    "fifa": (*_OVERALL, *_AMONG_THE_TIED),
}
