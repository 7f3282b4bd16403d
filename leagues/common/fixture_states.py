"""The steps by which a fixture changes state. Callers hold the competition's lock.

None of them moves the competition on: that is for `progress.advance`, once all are made.
"""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.utils import timezone

from games.services import tables
from leagues.models import Appearance, Entry, Fixture, GoalPile, Result, Scoresheet, Side
from leagues.rules.outcomes import Verdict


def forfeit(fixture: Fixture, absent: Collection[Side], source: Result.Source) -> Result:
    goals = fixture.competition.forfeit_goals
    result = Result(kind=Result.Kind.FORFEIT, source=source, home_goals=0, away_goals=0)
    if len(absent) == 2:
        result.verdict = Verdict.BOTH_LOSE
    elif Side.AWAY in absent:
        result.verdict, result.home_goals = Verdict.HOME, goals
    else:
        result.verdict, result.away_goals = Verdict.AWAY, goals
    return result


def finish(fixture: Fixture, result: Result, piles: Sequence[GoalPile] = ()) -> None:
    from_its_tables = result.source == Result.Source.TABLE and result.kind != Result.Kind.FORFEIT
    if fixture.status != Fixture.Status.FINISHED and not from_its_tables:
        abandon_play(fixture)
    if fixture.status == Fixture.Status.CHALLENGED:
        fixture.starts_at = timezone.now()
        fixture.save(update_fields=["starts_at"])
    result.fixture, result.is_rated = fixture, _is_rated(fixture, result)
    result.save()
    for pile in piles:
        pile.pk, pile.result = None, result
    GoalPile.objects.bulk_create(piles)
    fixture.result, fixture.status, fixture.due_at = result, Fixture.Status.FINISHED, None
    fixture.revision += 1
    if result.source != Result.Source.WITHDRAWAL:
        fixture.before_withdrawal = None
    fixture.save(update_fields=["result", "status", "due_at", "revision", "before_withdrawal"])


def _is_rated(fixture: Fixture, result: Result) -> bool:
    """Decided now, so that claiming or archiving a club later rewrites nobody's rating."""
    if result.source == Result.Source.IMPORT and not (fixture.result and fixture.result.is_rated):
        return False
    if fixture.competition.is_friendly:
        return False
    home, away = fixture.home, fixture.away
    contested = result.kind in {Result.Kind.PLAYED, Result.Kind.CONCEDED}
    if not (contested and home.is_rated and away.is_rated) or home.origin == away.origin:
        return False
    # Where robots play for a whole side, that side was a no-show.
    seated = Appearance.objects.filter(table__fixture=fixture, table__set_aside=False)
    people = seated.filter(seat__bot="")
    if fixture.is_over_days:
        people = people.exclude(seat__last_move=0, seat__missed_turns__gt=0)
    came = set(people.values_list("side", flat=True))
    return len(came) == 2 or not seated.exists()


def _note_before_withdrawal(fixture: Fixture) -> None:
    if fixture.before_withdrawal is None:
        counted = fixture.tables.filter(set_aside=False).values_list("pk", flat=True)
        fixture.before_withdrawal = {
            "status": fixture.status,
            "result": fixture.result_id,
            "tables": list(counted) if fixture.result_id else [],
        }


def void_for_withdrawal(fixture: Fixture) -> None:
    _note_before_withdrawal(fixture)
    void(fixture)


def undo_withdrawal(fixture: Fixture) -> None:
    """A match that was under way, or whose time has gone by, waits for a new one."""
    before, fixture.before_withdrawal = fixture.before_withdrawal, None
    assert before, "only what a withdrawal changed can be put back"
    fixture.result_id, fixture.status = before["result"], Fixture.Status.POSTPONED
    if fixture.result_id:
        fixture.status = Fixture.Status.FINISHED
        fixture.tables.filter(pk__in=before["tables"]).update(set_aside=False)
    elif before["status"] != Fixture.Status.POSTPONED:
        fixture.plan()
        fixture.hold_if_past()
    fixture.revision += 1
    fixture.save()


def walk_over(fixture: Fixture) -> Result:
    """Finish a fixture that one of its teams, or both, has withdrawn from."""
    _note_before_withdrawal(fixture)
    gone = [side for side in Side if fixture.team(side).status == Entry.Status.WITHDRAWN]
    result = forfeit(fixture, gone, Result.Source.WITHDRAWAL)
    finish(fixture, result)
    return result


def void(fixture: Fixture) -> None:
    abandon_play(fixture)
    fixture.result, fixture.status, fixture.due_at = None, Fixture.Status.VOID, None
    fixture.revision += 1
    fixture.save()


def postpone(fixture: Fixture) -> None:
    fixture.status, fixture.due_at, fixture.is_pinned = Fixture.Status.POSTPONED, None, False
    fixture.revision += 1
    fixture.save()
    fixture.attendances.update(seen_at=None, ready=False)


def reschedule(fixture: Fixture, starts_at: datetime) -> None:
    fixture.starts_at, fixture.time_known, fixture.result = starts_at, True, None
    fixture.before_withdrawal = None
    fixture.revision += 1
    fixture.plan()
    fixture.save()
    fixture.attendances.update(available=None, ready=False)
    fixture.messages.update(is_open=False)


def abandon_play(fixture: Fixture) -> None:
    """Whatever was being played, noted or offered no longer counts."""
    for table in fixture.tables.in_play():
        tables.close(table.game)
    fixture.tables.update(set_aside=True)
    fixture.messages.update(is_open=False)
    Scoresheet.objects.filter(fixture=fixture).delete()
