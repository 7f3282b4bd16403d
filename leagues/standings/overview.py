"""A league's front page. Each part is worked out on demand, since most are already drawn."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language

from leagues.models import Competition, Forecast, Round
from leagues.stages import progress
from leagues.standings import charts, forecasts, standings
from leagues.standings.standings import LeagueTable, Scope, Standings

Explained = list[tuple[LeagueTable, list[charts.Explanation]]]

VIEWS = ("home", "away", "live")


@dataclass
class Overview:
    competition: Competition
    view: str
    """Which matches count: one of VIEWS or, if empty, all that are over."""
    asked_round: int | None

    def __post_init__(self) -> None:
        self.view = self.view if self.view in VIEWS else ""

    @property
    def stamp(self) -> tuple[object, ...]:
        """It changes with the results, but not with the goals of a match in play."""
        competition = self.competition
        return get_language(), competition.slug, competition.created_at, competition.version

    @property
    def forecast_stamp(self) -> str | None:
        found = Forecast.objects.filter(competition=self.competition)
        return found.values_list("basis", flat=True).first()

    @cached_property
    def rounds_played(self) -> list[int]:
        return charts.rounds_played(self.competition)

    @cached_property
    def after(self) -> Round | None:
        if self.asked_round is None or self.asked_round not in self.rounds_played:
            return None
        return self.competition.rounds.get(number=self.asked_round)

    @cached_property
    def _shown(self) -> Standings:
        if self.view == "live":
            return charts.as_it_stands(self.competition)
        last = self.after.number if self.after else None
        return standings.of(self.competition, Scope(self.view != "away", self.view != "home", last))

    @property
    def main(self) -> Explained:
        return [(table, charts.explanations(table)) for table in self._shown.tables]

    @property
    def next_placed(self) -> Explained:
        rest = None if self.view or self.after else charts.best_of_the_rest(self.competition)
        return [(rest, charts.explanations(rest))] if rest else []

    @cached_property
    def zones(self) -> list[str]:
        return list(dict.fromkeys(row.zone for row in self._shown.rows if row.zone))

    @property
    def awaits_a_tie_break(self) -> bool:
        return bool(progress.open_ties(self.competition))

    @property
    def prospects(self) -> list[forecasts.Prospect]:
        return forecasts.prospects(self.competition)
