from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.utils import timezone

from leagues.models import Competition, Round, Stage

BREATHER = timedelta(minutes=1)


def add_stage(
    competition: Competition, kind: Stage.Kind, rounds: Sequence[dict[str, Any]]
) -> list[Round]:
    """A stage and its rounds, on the next dates of the calendar."""
    stage = competition.stages.create(kind=kind, number=competition.stages.count() + 1)
    calendar = competition.calendar
    dates = islice(enumerate(calendar.kick_offs(), 1), competition.rounds.count(), None)
    return Round.objects.bulk_create(
        Round(
            competition=competition,
            stage=stage,
            number=number,
            starts_at=kick_off,
            deadline=calendar.deadline(kick_off),
            **fields,
        )
        for fields, (number, kick_off) in zip(rounds, dates, strict=False)
    )


def kick_off_in(competition: Competition, round_: Round, after: datetime | None = None) -> datetime:
    """When to play a fixture whose teams have just become known; `after` is its first leg."""
    now, planned = timezone.now(), round_.starts_at
    assert planned, "a drawn round has a date"
    if competition.days_between == 0:
        # On one day, a round follows as soon as the last has ended, unless it was given a time.
        opening = competition.rounds.earliest("number").starts_at or planned
        soonest = after + competition.match_length if after else now + BREATHER
        return max(planned if round_.was_moved else opening, soonest)
    if round_.number == 1 or planned > (after or now):
        return planned
    return next_evening(competition, after or now)


def next_evening(competition: Competition, after: datetime) -> datetime:
    day = timezone.localdate(after, competition.zone) + timedelta(days=1)
    return datetime.combine(day, competition.kick_off, competition.zone)
