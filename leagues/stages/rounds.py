from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.db.models import Max
from django.utils import timezone

from leagues.models import Competition, Round, Stage, Venue

BREATHER = timedelta(minutes=1)


def add_stage(competition: Competition, rounds: Sequence[dict[str, Any]]) -> list[Round]:
    """A stage and its rounds, on the next dates of the calendar."""
    stage = competition.stages.create(number=competition.stages.count() + 1)
    kick_offs = islice(competition.calendar.kick_offs(), competition.rounds.count(), None)
    return add_rounds(stage, rounds, kick_offs)


def add_rounds(
    stage: Stage, rounds: Sequence[dict[str, Any]], kick_offs: Iterable[datetime]
) -> list[Round]:
    competition, calendar = stage.competition, stage.competition.calendar
    last = competition.rounds.aggregate(last=Max("number"))["last"] or 0
    plain = {"part": Round.Part.IN_A_HALL} if competition.is_in_a_hall else {}
    dates = enumerate(kick_offs, last + 1)
    return Round.objects.bulk_create(
        Round(
            competition=competition,
            stage=stage,
            number=number,
            starts_at=kick_off,
            deadline=calendar.deadline(kick_off),
            **fields or plain,
        )
        for fields, (number, kick_off) in zip(rounds, dates, strict=False)
    )


def kick_off_in(competition: Competition, round_: Round, after: datetime | None = None) -> datetime:
    """When to play a fixture whose teams have just become known; `after` is its first leg."""
    now, planned = timezone.now(), round_.starts_at
    assert planned, "a drawn round has a date"
    if competition.days_between == 0:
        # On one day, a round follows as soon as the last has ended, unless it was given a time.
        if competition.venue == Venue.IN_PERSON and round_.deadline and round_.deadline < now:
            return planned  # its scores are being typed in afterwards
        if competition.is_open_for_check_in and not round_.was_moved:
            return now + BREATHER  # they are all there, and need not wait for the printed time
        is_ahead = competition.fixtures.filter(
            round__number__lt=round_.number, starts_at__gt=now, result__isnull=False
        ).exists()
        opening = competition.rounds.earliest("number").starts_at or planned
        soonest = after + competition.match_length if after else now + BREATHER
        return max(planned if round_.was_moved or is_ahead else opening, soonest)
    if round_.number == 1 or planned > (after or now):
        return planned
    return next_evening(competition, after or now)


def next_evening(competition: Competition, after: datetime) -> datetime:
    day = timezone.localdate(after, competition.zone) + timedelta(days=1)
    return datetime.combine(day, competition.kick_off, competition.zone)
