"""What a page shows of a table. Each part is worked out on demand."""

from dataclasses import dataclass
from functools import cached_property

from leagues.models import Competition, Round
from leagues.stages import progress
from leagues.stages.formats import Format
from leagues.stages.table_rows import LeagueTable, Scope, Standings
from leagues.standings import charts, forecasts, standings
from leagues.standings.explanations import Explanation, explanations

Explained = list[tuple[LeagueTable, list[Explanation]]]

VIEWS = ("home", "away", "live")


@dataclass
class Overview:
    competition: Competition
    view: str
    """Which matches count: one of VIEWS or, if empty, all that are over."""
    asked_round: int | None

    def __post_init__(self) -> None:
        self.view = self.view if self.view in VIEWS else ""

    @cached_property
    def rounds_played(self) -> list[int]:
        return charts.rounds_played(self.competition)

    @cached_property
    def after(self) -> Round | None:
        if self.asked_round is None or self.asked_round not in self.rounds_played:
            return None
        return self.competition.rounds.get(number=self.asked_round)

    @cached_property
    def shown(self) -> Standings:
        if self.view == "live":
            return standings.as_it_stands(self.competition)
        last = self.after.number if self.after else None
        return standings.of(self.competition, Scope(self.view != "away", self.view != "home", last))

    @property
    def main(self) -> Explained:
        return [(table, explanations(table)) for table in self.shown.tables]

    @property
    def next_placed(self) -> Explained:
        stage = Format(self.competition).first
        rest = None if self.view or self.after else stage.next_placed(self.shown)
        return [(rest, explanations(rest))] if rest else []

    @cached_property
    def zones(self) -> list[str]:
        return list(dict.fromkeys(row.zone for row in self.shown.rows if row.zone))

    @property
    def awaits_a_tie_break(self) -> bool:
        return bool(progress.open_ties(self.competition))

    @property
    def prospects(self) -> list[forecasts.Prospect]:
        return forecasts.prospects(self.competition)
