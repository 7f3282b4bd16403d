"""A club's evenings: whoever is here is paired as tables come free, and the points add up."""

from datetime import datetime, time

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.common import notices
from leagues.models import Fixture
from leagues.models.fixtures import FixtureQuerySet
from leagues.rules.club_night import pair_up
from leagues.stages import tables
from leagues.stages.kind import Setting
from leagues.stages.open_ended import OpenEnded
from leagues.stages.rounds import add_rounds
from leagues.stages.table_stage import TableStage


class ClubNight(OpenEnded, TableStage):
    start_label = _("Pair those who are free")
    settings = ("tables_in_the_room",)
    pairs_on_request = True

    tables_in_the_room = Setting(
        6, forms.IntegerField(label=_("tables, or tablets"), min_value=1, max_value=128)
    )

    def set_up(self) -> None:
        self.competition.checks_in, self.competition.days_between = True, 0

    @property
    def _midnight(self) -> datetime:
        return datetime.combine(self.competition.today, time(), self.competition.zone)

    def in_play(self) -> FixtureQuerySet:
        """One left unfinished on another night is for the organiser's desk."""
        return super().in_play().filter(round__starts_at__gte=self._midnight)

    def pair_now(self) -> None:
        competition, now = self.competition, timezone.now()
        if self.row is None or self.is_closed:
            raise ValidationError(gettext("This competition has ended."))
        midnight, playing = self._midnight, self.in_play()
        matches = competition.fixtures.exclude(status=Fixture.Status.VOID).order_by("pk")
        is_tonight = Q(round__starts_at__gte=midnight)
        busy = {each for pair in playing.values_list("home", "away") for each in pair}
        taken = set(playing.values_list("hall_table", flat=True))
        free_tables = [n for n in range(1, self.tables_in_the_room + 1) if n not in taken]
        if not free_tables:
            raise ValidationError(gettext("Every table is taken."))
        here = competition.entries.active().filter(checked_in_at__gte=midnight, sits_out=False)
        free = here.exclude(pk__in=busy).order_by("checked_in_at", "pk").in_bulk()
        if len(free) < 2:
            raise ValidationError(gettext("It takes two who are here and not playing."))
        pairs = pair_up(
            list(free),
            len(free_tables),
            {row.team.id: row.tally.points for row in tables.compute(self).rows},
            list(matches.filter(is_tonight).values_list("home", "away")),
            list(matches.exclude(is_tonight).values_list("home", "away")),
        )
        (round_,) = add_rounds(self.row, [{}], [now])
        competition.entries.update(sits_out=False)
        fixtures = Fixture.objects.bulk_create(
            Fixture.planned(competition, round_, free[home], free[away], hall_table=table)
            for (home, away), table in zip(pairs, free_tables, strict=False)
        )
        notices.tell_pairings(competition, fixtures)
