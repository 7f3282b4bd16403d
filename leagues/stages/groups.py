"""Round robins side by side, whose best teams go through."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leagues.models import Entry
from leagues.rules.bracket import bracket_size
from leagues.rules.groups import Levels, below_the_line, levels_in, rank_across, straddling
from leagues.rules.outcomes import Outcome
from leagues.rules.standings import Rulebook
from leagues.rules.standings import Standings as Placed
from leagues.stages import tables, zones
from leagues.stages.kind import Setting
from leagues.stages.league import League
from leagues.stages.ranking import Ranking
from leagues.stages.table_rows import LeagueTable, Row, Standings, levels


def _number(label: Any, lowest: int, highest: int, help_text: Any = "") -> forms.Field:
    return forms.IntegerField(label=label, min_value=lowest, max_value=highest, help_text=help_text)


class Groups(League):
    settings = ("groups", "legs", "qualifiers", "best_of_the_rest")
    can_be_imported = can_be_forecast = False

    groups = Setting(2, _number(_("groups"), 1, 26, _("One group makes a league with play-offs.")))
    qualifiers = Setting(2, _number(_("teams that go through from each group"), 1, 64))
    best_of_the_rest = Setting(0, _number(_("best next-placed teams that also go through"), 0, 25))

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        through = self.going_through(len(teams))
        if len(teams) < (needed := max(2 * self.groups, through)):
            raise ValidationError(
                _("These groups need at least %(needed)s teams. Add teams, or change the format.")
                % {"needed": needed}
            )
        if through < 2 or self.best_of_the_rest >= self.groups:
            raise ValidationError(
                _(
                    "At least two teams must go through, "
                    "and fewer next-placed ones than there are groups."
                )
            )
        self.draw_in_groups(teams, self.groups, only)

    def going_through(self, teams: int) -> int:
        return self.groups * self.qualifiers + self.best_of_the_rest

    def read(self, shown: Standings) -> Ranking:
        groups, each, extra = _in_the_running(shown.tables), self.qualifiers, self.best_of_the_rest
        qualified = each * len(groups) + extra
        byes = bracket_size(qualified) - qualified
        # A bye takes a team through a round, so with byes the order of the qualifiers decides too.
        cuts = range(1 if byes else each, each + 1 + bool(extra))
        ties = [straddling(levels(rows), cut) for rows in groups for cut in cuts]
        if len(groups) == 1:
            order, seeds = levels(groups[0]), [row.team.id for row in groups[0][:each]]
        else:
            order, seeds = [], []
            for place, ranked in enumerate(map(levels_in, self._across(shown))):
                teams = [team for level in ranked for team in level]
                room = len(teams) if place < each else extra if place == each else 0
                ties += [straddling(ranked, cut) for cut in (room, byes - len(seeds))]
                seeds += teams[:room]
                order += ranked
        _down, relegation_ties = self._going_down(shown.tables, order)
        gone = [row.team.id for row in shown.rows if row.team.withdrew_early]
        return Ranking(
            order=[level for level in [*order, gone] if level],
            safe=zones.staying_up(self.competition, shown.rows),
            seeds=seeds,
            group_of={row.team.id: number for number, rows in enumerate(groups) for row in rows},
            is_one_table=self.groups == 1,
            ties_at_the_top=ties,
            other_open_ties=relegation_ties if self.competition.relegated else [],
        )

    def lines(self, rows: Sequence[Row]) -> zones.Lines:
        safe = zones.staying_up(self.competition, rows) if self.groups == 1 else len(rows)
        return zones.Lines(0, self.qualifiers, safe)

    def mark_zones(
        self, tables: Sequence[LeagueTable], outcomes: Sequence[Outcome], rulebook: Rulebook
    ) -> None:
        super().mark_zones(tables, outcomes, rulebook)
        if len(tables) > 1 and self.competition.relegated:
            places = rank_across(_ids(tables), outcomes, rulebook)
            overall = [level for place in places for level in levels_in(place)]
            down, _ties = self._going_down(tables, overall)
            for row in (row for table in tables for row in table.rows):
                if row.team.id in down or (row.team.withdrew_early and not row.team.was_replaced):
                    row.zone = "relegation"

    def next_placed(self, shown: Standings) -> LeagueTable | None:
        """The teams placed just below the qualifiers in each group, ranked against each other."""
        places = self._across(shown)[self.qualifiers :] if self.best_of_the_rest else []
        if not places:
            return None
        rows = [Row(each.rank, shown.teams[each.team], each.tally, 0) for each in places[0].places]
        ranks_left_out = {row.rank for row in rows[self.best_of_the_rest :]}
        for row in rows:
            row.zone = "" if row.rank in ranks_left_out else "play_offs"
        return LeagueTable("", rows, places[0].ties, [])

    def _across(self, shown: Standings) -> list[Placed]:
        """For each place in a group, the order of the teams that hold it."""
        rulebook = tables.rulebook_of(self.competition)
        return rank_across(_ids(shown.tables), tables.outcomes_of(self), rulebook)

    def _going_down(self, shown: Sequence[LeagueTable], overall: Levels) -> tuple[set[int], Levels]:
        """Who surely does, and the ties that leave it open."""
        safe = zones.staying_up(self.competition, [row for table in shown for row in table.rows])
        return below_the_line(overall, list(map(levels, _in_the_running(shown))), safe)


def _in_the_running(shown: Sequence[LeagueTable]) -> list[list[Row]]:
    return [[row for row in table.rows if not row.team.withdrew_early] for table in shown]


def _ids(shown: Sequence[LeagueTable]) -> list[list[int]]:
    return [[row.team.id for row in rows] for rows in _in_the_running(shown)]
