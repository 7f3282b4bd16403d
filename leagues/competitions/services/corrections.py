"""The organiser's power over results. Every use of it is kept, with its reason."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.common import fixture_states, log, notices
from leagues.common.locks import organising, takes_long
from leagues.fixtures.services import scheduling, scoresheets
from leagues.models import Entry, Fixture, GoalPile, Result, Round, Side
from leagues.rules.outcomes import Verdict, fixture_verdict, verdict_of
from leagues.stages import progress

MOST_AT_ONCE = 128


def needs_a_reason(fixture: Fixture) -> bool:
    """It is routine to enter the score of a match at a real table, or any first one in a hall."""
    if fixture.competition.is_for_people and fixture.competition.checks_in:
        return fixture.status in {Fixture.Status.FINISHED, Fixture.Status.VOID}
    return not (fixture.awaits_a_sheet or (fixture.is_between_people and fixture.is_unplayed))


def set_result(
    fixture: Fixture,
    by: User,
    result: Result,
    goals: Sequence[GoalPile] | None = None,
    *,
    reset: bool = False,
    publish: bool = False,
) -> None:
    """With `reset`, later matches that this one undoes are struck out even if they have begun."""
    with organising(fixture.competition, by):
        _reload(fixture)
        if needs_a_reason(fixture) and not result.reason:
            raise ValidationError(_("Give a reason."))
        if fixture.is_decider and result.verdict == Verdict.DRAW:
            raise ValidationError(_("A decider needs a winner."))
        result.source, result.recorded_by = Result.Source.ORGANISER, by
        log.write_result(fixture, result, by, log.Reason(result.reason, publish))
        is_news = not (fixture.result and result.says_the_same_as(fixture.result))
        replaced = fixture.result
        fixture_states.finish(
            fixture, result, piles_that_stand(fixture, result) if goals is None else goals
        )
        if is_news:
            notices.tell_result(fixture, result)
        else:
            fixture.protests.filter(result=replaced).update(result=result)
        progress.advance(fixture.competition, reset_by=by if reset else None)


def takes_a_plain_score(fixture: Fixture) -> bool:
    """A match at a real table for which two numbers for each board say everything."""
    return not (needs_a_reason(fixture) or fixture.is_decider)


def awaiting_a_score(round_: Round) -> list[Fixture]:
    fixtures = round_.competition.fixtures.filter(round=round_).in_force().for_display()
    return list(filter(takes_a_plain_score, fixtures))[: MOST_AT_ONCE // round_.competition.tables]


def enter_scores(scores: Mapping[Fixture, list[tuple[int, int]]], by: User) -> None:
    with long_writes.atomic(is_long=bool(scores) and takes_long(next(iter(scores)).competition)):
        for fixture, boards in scores.items():
            home, away = map(sum, zip(*boards, strict=True))
            verdicts, by_tables = (
                [verdict_of(*each) for each in boards],
                fixture.competition.by_tables,
            )
            result = Result(home_goals=home, away_goals=away, boards=boards if boards[1:] else [])
            result.verdict = fixture_verdict(boards, verdicts, by_tables=by_tables)
            set_result(fixture, by, result)


def goals_so_far(fixture: Fixture) -> list[GoalPile]:
    if fixture.result:
        return list(fixture.result.goal_piles.select_related("scorer"))
    sheet = scoresheets.sheet_of(fixture)
    return scoresheets.piles_on(sheet) if sheet else []


def piles_that_stand(fixture: Fixture, result: Result) -> list[GoalPile]:
    """Where nobody says which goals were struck, a scorer keeps only those that are certain."""
    was_played = result.kind != Result.Kind.FORFEIT or result.is_penalty
    piles = goals_so_far(fixture) if was_played else []
    room = Counter({Side.HOME.value: result.home_goals, Side.AWAY.value: result.away_goals})
    too_many, seen = Counter(pile.side for pile in piles) - room, Counter[object]()
    standing = []
    for pile in piles:
        seen[pile.side, pile.scorer_id] += 1
        if seen[pile.side, pile.scorer_id] > too_many[pile.side]:
            standing.append(pile)
    return standing


def cancel(
    fixture: Fixture, by: User, reason: str, *, reset: bool = False, publish: bool = False
) -> None:
    with organising(fixture.competition, by):
        _reload(fixture)
        fixture.before_withdrawal = None
        fixture_states.void(fixture)
        notices.announce_change(fixture, "cancelled", by, log.Reason(reason, publish))
        progress.advance(fixture.competition, reset_by=by if reset else None)


def order_replay(
    fixture: Fixture,
    by: User,
    starts_at: datetime,
    reason: str,
    *,
    reset: bool = False,
    publish: bool = False,
) -> None:
    with organising(fixture.competition, by):
        _reload(fixture)
        if any(fixture.team(side).status == Entry.Status.WITHDRAWN for side in Side):
            raise ValidationError(_("A team that has withdrawn cannot play again."))
        scheduling.refuse_a_bad_time(fixture, starts_at)
        fixture_states.abandon_play(fixture)
        fixture_states.reschedule(fixture, starts_at)
        why = log.Reason(reason, publish)
        notices.announce_change(fixture, "replay_ordered", by, why, starts_at=starts_at)
        progress.advance(fixture.competition, reset_by=by if reset else None)


def _reload(fixture: Fixture) -> None:
    fixture.reload()
    if fixture.round.teams_left and fixture.tie is None:
        raise ValidationError(_("This match was struck out, and is no longer in the bracket."))
