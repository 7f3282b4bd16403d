"""Making a competition's list of fixtures."""

from datetime import timedelta
from itertools import pairwise
from random import Random

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.common import notices
from leagues.common.locks import organising
from leagues.models import Competition, Entry, Fixture, Venue
from leagues.stages import progress
from leagues.stages.formats import Format


def publish(competition: Competition, by: User, seed: int) -> None:
    """Draw the fixtures. Until the first match, this can be done again from nothing."""
    with organising(competition, by):
        make(competition, seed)
        notices.tell_everyone(competition, "drawn", by)


def make(competition: Competition, seed: int, only: slice = slice(None)) -> None:
    """The caller holds the lock. `only` is for a preview, which has no need of every round."""
    _clear(competition)
    format_ = Format(competition)
    if format_.is_a_one_day_open:
        _leave_out_the_absent(competition)
    teams = _in_drawn_order(competition, Random(seed))
    if len(teams) < 2:
        raise ValidationError(_("A competition needs at least two entries."))
    if format_.first.has_calendar:
        _refuse_a_past_start(competition)
    going_on = len(teams)
    format_.first.draw(teams, only)
    for earlier, later in pairwise(format_.stages):
        later.set_aside_rounds(going_on := earlier.going_through(going_on))
    progress.advance(competition)
    _hold_what_is_past(competition)


def _leave_out_the_absent(competition: Competition) -> None:
    competition.entries.active().filter(checked_in_at=None).update(status=Entry.Status.ABSENT)
    if competition.entries.active().count() < 2:
        raise ValidationError(_("Only those who have checked in are drawn, and it takes two."))


def _hold_what_is_past(competition: Competition) -> None:
    """A club would otherwise forfeit a match that it had no time to hear of."""
    captained = competition.entries.filter(Q(kind="registered") | Q(roster__user__isnull=False))
    too_late = timezone.now() - timedelta(minutes=competition.grace_minutes)
    past = competition.fixtures.of_teams(captained).filter(starts_at__lt=too_late)
    past.exclude(due_at=None).update(status=Fixture.Status.POSTPONED, due_at=None)


def _in_drawn_order(competition: Competition, rng: Random) -> list[Entry]:
    """Seeded teams first, and the others by lot."""
    teams = list(competition.entries.active())
    rng.shuffle(teams)
    teams.sort(key=lambda team: (team.seed is None, team.seed))
    for place, team in enumerate(teams):
        team.drawn_as, team.group = place, 0
    Entry.objects.bulk_update(teams, ["drawn_as", "group"])
    return teams


def take_back(competition: Competition, by: User) -> None:
    with organising(competition, by):
        _clear(competition)
        notices.tell_everyone(competition, "draw_taken_back", by)


def _clear(competition: Competition) -> None:
    if competition.has_begun():
        raise ValidationError(_("Play has begun, so the fixtures can no longer be drawn again."))
    delete_stages(competition)
    competition.rulings.all().delete()
    competition.entries.filter(status=Entry.Status.WITHDRAWN).delete()
    competition.entries.filter(status=Entry.Status.ABSENT).update(status=Entry.Status.CONFIRMED)
    competition.entries.update(final_rank=None)
    competition.status, competition.is_planned = Competition.Status.ENTRIES, False
    competition.save(update_fields=["status", "is_planned"])


def delete_stages(competition: Competition) -> None:
    for round_ in competition.rounds.all():  # or Django would load every fixture at once
        round_.delete()
    competition.stages.all().delete()


def _refuse_a_past_start(competition: Competition) -> None:
    long_gone = timezone.now() - timedelta(days=1)
    if competition.venue != Venue.IN_PERSON and competition.first_kick_off < long_gone:
        raise ValidationError(_("The first date has passed. Choose a new one in the calendar."))
