"""Adding up results, team by team."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from leagues.rules.outcomes import Outcome, Scoring, Verdict

_LETTERS: dict[str, tuple[str, str]] = {
    Verdict.HOME: ("W", "L"),
    Verdict.AWAY: ("L", "W"),
    Verdict.DRAW: ("D", "D"),
    Verdict.BOTH_LOSE: ("L", "L"),
}


@dataclass(slots=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    away_goals: int = 0
    forfeits: int = 0
    points: int = 0
    letters: list[str] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against

    def add(self, outcome: Outcome, scoring: Scoring, *, at_home: bool) -> None:
        home, away, home_goals, away_goals, verdict, forfeit, shows_form = outcome
        letter = _LETTERS[verdict][not at_home]
        if shows_form:
            self.letters.append(letter)
        if at_home:
            self.goals_for += home_goals
            self.goals_against += away_goals
        else:
            self.goals_for += away_goals
            self.goals_against += home_goals
            self.away_goals += away_goals
        if away is not None:
            self.opponents.append(away if at_home else home)
        if letter == "W":
            self.won += 1
            self.points += scoring.win
        elif letter == "D":
            self.drawn += 1
            self.points += scoring.draw
        else:
            self.lost += 1
            self.forfeits += forfeit
            self.points += scoring.forfeit if forfeit else scoring.loss


def tally(
    teams: Iterable[int],
    outcomes: Iterable[Outcome],
    scoring: Scoring,
    *,
    home: bool = True,
    away: bool = True,
) -> dict[int, Tally]:
    """Turn off `home` or `away` to count only the other kind of match."""
    tallies = {team: Tally() for team in teams}
    for outcome in outcomes:
        if home and outcome.home in tallies:
            tallies[outcome.home].add(outcome, scoring, at_home=True)
        if away and outcome.away in tallies:
            tallies[outcome.away].add(outcome, scoring, at_home=False)
    return tallies
