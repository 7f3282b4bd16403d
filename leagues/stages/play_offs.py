"""The knock-out for a table's play-off places. They can change at any time, so it is made late."""

from collections.abc import Collection
from dataclasses import replace
from itertools import dropwhile

from django.db.models import F, Max
from django.utils import timezone

from canonniers_site.accounts.models import User
from leagues.models import Competition, Round, Stage
from leagues.stages.knockout import Knockout
from leagues.stages.ranking import Ranking
from leagues.stages.rounds import add_rounds


class PlayOffs(Knockout):
    is_for_play_off_places = True

    @property
    def is_played(self) -> bool:
        return bool(self.competition.play_off_places)

    @property
    def fixed_settings(self) -> Collection[str]:
        return self.settings if self.row else ()

    def set_aside_rounds(self, teams: int) -> None:
        """None: `take_seeds` fits them."""

    def advance(self, before: Ranking | None, reset_by: User | None) -> None:
        # A season that already has a successor is past deciding who goes up.
        successors = Competition.objects.filter(previous_season=self.competition)
        if before and before.seeds and self.row is None and not successors.exists():
            self.row = self.competition.stages.create(number=self.number)
        super().advance(before, reset_by)

    def take_seeds(self, row: Stage, before: Ranking) -> None:
        super().take_seeds(row, before)
        competition, now = self.competition, timezone.now()
        wanted = self.rounds_for(len(before.seeds)) if len(before.seeds) > 1 else []
        sizes = [each["teams_left"] for each in wanted]
        row.rounds.filter(fixtures=None).exclude(teams_left__in=sizes).delete()
        there = list(row.rounds.values("teams_left", "leg"))
        last = competition.rounds.aggregate(last=Max("starts_at"))["last"] or now
        first_date = timezone.localdate(last, competition.zone)
        calendar = replace(competition.calendar, first_date=first_date)
        kick_offs = dropwhile(lambda each: each <= max(last, now), calendar.kick_offs())
        if add_rounds(row, [each for each in wanted if each not in there], kick_offs) and there:
            _put_in_order(row)


def _put_in_order(stage: Stage) -> None:
    """Semi-finals that were added take the number and the date that the final had."""
    columns = ["number", "starts_at", "deadline"]
    places = list(stage.rounds.order_by("number").values(*columns))
    rounds = stage.rounds.order_by("-teams_left", "leg")
    moved = [Round(pk=each.pk, **place) for each, place in zip(rounds, places, strict=True)]
    stage.rounds.update(number=F("number") + places[-1]["number"])  # no two may share one
    Round.objects.bulk_update(moved, columns)
