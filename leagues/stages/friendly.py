"""The one match to which a club has challenged another."""

from django.utils.translation import gettext_lazy as _

from leagues.stages.open_ended import OpenEnded
from leagues.stages.ranking import Ranking


class Friendly(OpenEnded):
    title = _("Match")
    template = "leagues/stages/friendly.html"

    @property
    def is_closed(self) -> bool:
        return True

    def rank(self, before: Ranking | None) -> Ranking | None:
        """It gives no honours."""
        return Ranking([]) if self.is_over else None
