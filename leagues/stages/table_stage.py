"""What the kinds of stage that rank by points have in common."""

from django.utils.translation import gettext_lazy as _

from leagues.rules.bracket import bracket_size
from leagues.rules.groups import straddling
from leagues.stages import tables
from leagues.stages.kind import StageKind
from leagues.stages.ranking import Ranking
from leagues.stages.table_rows import Standings, levels


class TableStage(StageKind):
    title = _("Standings")
    template = "leagues/stages/table.html"
    has_table = True

    @property
    def has_matches_to_come(self) -> bool:
        pending = self.competition.fixtures.pending()
        return pending.filter(round__stage__number=self.number).exists()

    @property
    def is_over(self) -> bool:
        return not (self.has_matches_to_come or self.lacks_fixtures)

    def rank(self, before: Ranking | None) -> Ranking | None:
        if not self.is_over:
            return None
        shown = tables.compute(self)
        ranking = self.read(shown)
        # Not read from the rows, where leavers stand apart: lots count only if they cover a tie.
        ties = (tie for table in shown.tables for tie in table.ties)
        ranking.ties_in_tables = [level for tie in ties for level in tie.unbroken]
        return ranking

    def read(self, shown: Standings) -> Ranking:
        """What the final table means. Those who withdrew do not go through."""
        staying = [row for row in shown.rows if not row.team.withdrew_early]
        placed = [row for row in shown.rows if not row.team.ranks_last]
        gone = [row for row in shown.rows if row.team.ranks_last]
        promoted, through, safe = self.lines(shown.rows)
        seeds = [row.team.id for row in staying[promoted:through]]
        byes = bracket_size(len(seeds)) - len(seeds) if seeds else 0
        return Ranking(
            order=levels(placed) + levels(gone),
            safe=safe,
            above=promoted if seeds else 0,
            seeds=seeds,
            ties_at_the_top=[
                straddling(levels(staying), cut) for cut in (promoted, promoted + byes, through)
            ],
            other_open_ties=[straddling(levels(staying), safe)],
        )
