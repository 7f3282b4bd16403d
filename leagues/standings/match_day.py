"""The round that a competition is in, and whatever else is being played."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q

from leagues.common import scores
from leagues.models import Competition, Fixture, Round


@dataclass
class MatchDay:
    competition: Competition

    @cached_property
    def round(self) -> Round | None:
        """That of the next match, as a plan can play rounds in any order, or else the last."""
        coming = [Fixture.Status.SCHEDULED, Fixture.Status.OPEN, Fixture.Status.PLAYING]
        fixtures, rounds = self.competition.fixtures, self.competition.rounds
        by_time = F("starts_at").asc(nulls_last=True), "round__number"
        next_match = fixtures.filter(status__in=coming).order_by(*by_time)[:1]
        current = rounds.filter(pk__in=next_match.values("round")).first()
        return current or rounds.filter(pk__in=fixtures.values("round")).last()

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
