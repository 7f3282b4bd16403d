"""The round that a competition is in, and whatever else is being played."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from leagues.common import scores
from leagues.models import Competition, Fixture, Round


@dataclass
class MatchDay:
    competition: Competition

    @cached_property
    def round(self) -> Round | None:
        """The first with a match to come, not counting stragglers, or else the last."""
        coming = [Fixture.Status.SCHEDULED, Fixture.Status.OPEN, Fixture.Status.PLAYING]
        fixtures, rounds = self.competition.fixtures, self.competition.rounds
        first = rounds.filter(pk__in=fixtures.filter(status__in=coming).values("round")).first()
        return first or rounds.filter(pk__in=fixtures.values("round")).last()

    @cached_property
    def _all(self) -> list[Fixture]:
        shown = Q(round=self.round) | Q(status__in=[Fixture.Status.PLAYING, Fixture.Status.OPEN])
        return scores.with_live_scores(
            self.competition.fixtures.filter(shown).in_force().for_display()
        )

    @property
    def fixtures(self) -> list[Fixture]:
        return [each for each in self._all if each.round == self.round]

    @property
    def other_live(self) -> list[Fixture]:
        return [each for each in self._all if each.round != self.round]

    @property
    def is_live(self) -> bool:
        return any(each.status == Fixture.Status.PLAYING for each in self._all)
