"""A round robin."""

from collections.abc import Sequence
from typing import ClassVar

from leagues.models import Entry, Fixture
from leagues.rules.club_mates import kept_apart
from leagues.rules.groups import share_out
from leagues.rules.round_robin import line_up, round_robin
from leagues.stages import meetings
from leagues.stages.rounds import add_stage
from leagues.stages.table_stage import TableStage


class League(TableStage):
    settings: ClassVar[tuple[str, ...]] = ("legs",)
    can_be_imported = can_be_forecast = True

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        self.draw_in_groups(teams, 1, only)

    def draw_in_groups(self, teams: Sequence[Entry], groups: int, only: slice) -> None:
        competition, schedules = self.competition, []
        clubs = {team: team.affiliation for team in teams}
        for number, group in enumerate(share_out(clubs, groups)):
            competition.entries.filter(pk__in=[team.pk for team in group]).update(group=number)
            order = line_up({team: team.origin for team in group})
            if competition.is_for_people:
                order = _with_mates_apart(order)
            schedules.append(
                [
                    [(order[home], order[away]) for home, away in pairs]
                    for pairs in round_robin(len(group), self.legs)
                ]
            )
        rounds = add_stage(competition, [{}] * max(map(len, schedules)))
        for index, round_ in list(enumerate(rounds))[only]:
            pairs = (pair for each in schedules if index < len(each) for pair in each[index])
            Fixture.objects.bulk_create(Fixture.planned(competition, round_, *p) for p in pairs)

    @property
    def takes_late_entries(self) -> bool:
        return self.row is not None and not self.row.imported

    @property
    def lacks_fixtures(self) -> bool:
        """A file of the results so far is no whole season, although all its matches are played."""
        is_imported = self.row is not None and self.row.imported
        return is_imported and not meetings.are_all_there(self.competition, self.legs)


def _with_mates_apart(order: Sequence[Entry]) -> list[Entry]:
    """In the first round."""
    pairs, moved = round_robin(len(order), 1)[0], list(order)
    clubs = {place: team.affiliation for place, team in enumerate(order)}
    for (_home, away), (_same, new) in zip(pairs, kept_apart(pairs, clubs), strict=True):
        moved[away] = order[new]
    return moved
