"""What the kinds of stage that have no calendar share: they run until the organiser ends them."""

from collections.abc import Collection, Sequence

from leagues.models import Entry
from leagues.stages.kind import StageKind


class OpenEnded(StageKind):
    has_calendar = False

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        self.competition.stages.create()

    @property
    def is_closed(self) -> bool:
        return bool(self.row and self.row.closed_at)

    @property
    def is_over(self) -> bool:
        return self.is_closed and not self.competition.fixtures.pending().exists()

    @property
    def takes_newcomers(self) -> bool:
        return not self.is_closed

    @property
    def fixed_settings(self) -> Collection[str]:
        return ()
