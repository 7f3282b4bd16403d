"""What is being played in the hall right now."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from leagues.common import scores
from leagues.common.locks import organising
from leagues.models import Competition, Entry, Fixture, Round, Venue
from leagues.stages.formats import Format


class Pairing(NamedTuple):
    """One line of a list by name. Someone who is not playing has no fixture."""

    entry: Entry
    fixture: Fixture | None = None
    rival: Entry | None = None


@dataclass
class TablesInPlay:
    competition: Competition

    @cached_property
    def round(self) -> Round | None:
        rounds, fixtures = self.competition.rounds, self.competition.fixtures
        if Format(self.competition).first.has_calendar:
            waiting = fixtures.pending().exclude(status=Fixture.Status.POSTPONED)
            if first := rounds.filter(pk__in=waiting.values("round")).first():
                return first
        return rounds.filter(pk__in=fixtures.values("round")).last()

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """Those of the round, with any other that need not wait for it."""
        fixtures = self.competition.fixtures.in_force().exclude(status=Fixture.Status.VOID)
        if (stage := Format(self.competition).first).has_calendar:
            fixtures = fixtures.filter(Q(round=self.round) | Q(result=None, tie__isnull=False))
        else:
            fixtures = stage.in_play()
        by_table = fixtures.for_display().order_by(F("hall_table").asc(nulls_last=True), "pk")
        return scores.with_live_scores(by_table.prefetch_related("scoresheet"))

    @cached_property
    def playing(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.result is None]

    @property
    def finished(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.result]

    @cached_property
    def by_name(self) -> list[Pairing]:
        lines = {
            ours.pk: Pairing(ours, fixture, theirs)
            for fixture in (*self.finished, *self.playing)
            for ours, theirs in permutations((fixture.home, fixture.away))
        }
        if self.round and self.round.bye:
            lines[self.round.bye.pk] = Pairing(self.round.bye)
        return sorted(lines.values(), key=lambda line: line.entry.name_key)

    @property
    def ends_at(self) -> datetime | None:
        starts = [each.starts_at for each in self.playing if each.starts_at]
        is_timed = starts and self.competition.is_in_a_hall
        return max(starts) + self.competition.match_length if is_timed else None

    @property
    def seconds_left(self) -> int:
        """More than a match's length before it has begun."""
        return int((self.ends_at - timezone.now()).total_seconds()) if self.ends_at else 0


def start_the_clock(competition: Competition, by: User) -> None:
    with organising(competition, by):
        playing = [each.pk for each in TablesInPlay(competition).playing]
        at_real_tables = competition.fixtures.filter(pk__in=playing, venue=Venue.IN_PERSON)
        if not at_real_tables.update(starts_at=timezone.now(), revision=F("revision") + 1):
            raise ValidationError(_("No match at a real table is waiting."))
        announce(competition.hall_channel)
