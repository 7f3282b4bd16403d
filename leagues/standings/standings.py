"""A competition's tables, cached by its version."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from threading import RLock
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import Max

from canonniers_site.core.release import release
from leagues.common import scores
from leagues.models import Competition, Fixture, Result
from leagues.rules.outcomes import Outcome, fixture_verdict, verdict_of
from leagues.stages import tables
from leagues.stages.formats import Format
from leagues.stages.table_rows import EVERYTHING, Scope, Standings

T = TypeVar("T")


_one_at_a_time = RLock()


def cached(competition: Competition, name: str, make: Callable[[], T]) -> T:
    # The time of creation tells this competition from one that had its id before a restore.
    key = f"{name}:{competition.pk}:{competition.created_at.timestamp()}:{competition.version}"
    known = vars(competition).setdefault("_cached", {})  # a page asks several times
    if key not in known and (value := cache.get(key, version=release())) is not None:
        known[key] = value
    if key not in known:
        # Several at once would take the interpreter from the live tables, and much memory.
        with _one_at_a_time if competition.is_large() else nullcontext():
            known[key] = cache.get_or_set(key, make, 24 * 3600, release())
    return cast(T, known[key])


def of(competition: Competition, scope: Scope = EVERYTHING) -> Standings:
    if Format(competition).first.takes_challenges:  # its order changes with time alone
        return compute(competition, scope)
    name = "standings:{}:{}:{}".format(*scope)
    return cached(competition, name, lambda: compute(competition, scope))


def compute(
    competition: Competition, scope: Scope = EVERYTHING, provisional: Sequence[Outcome] = ()
) -> Standings:
    return tables.compute(Format(competition).first, scope, provisional)


def as_it_stands(competition: Competition) -> Standings:
    """The tables if the matches in progress ended now, with each team's climb."""
    playing = competition.fixtures.filter(status=Fixture.Status.PLAYING, round__teams_left=None)
    provisional = []
    for fixture in scores.with_live_scores(playing):
        by_table = fixture.table_scores or [(0, 0)]
        verdicts = [verdict_of(*score) for score in by_table]
        verdict = fixture_verdict(by_table, verdicts, by_tables=competition.by_tables)
        goals = fixture.live_score or (0, 0)
        provisional.append(Outcome(fixture.home_id, fixture.away_id, *goals, verdict))
    if not provisional:
        return of(competition)
    before = {row.team.id: row.rank for row in of(competition).rows}
    now = compute(competition, provisional=provisional)
    for row in now.rows:
        row.climb = before.get(row.team.id, row.rank) - row.rank
    return now


def last_round_played(competition: Competition) -> int:
    played = competition.fixtures.in_tables().exclude(result=None)
    played = played.exclude(result__source=Result.Source.WITHDRAWAL)
    return int(played.aggregate(last=Max("round__number", default=0))["last"])
