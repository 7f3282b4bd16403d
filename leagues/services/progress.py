"""Moving a competition on, after anything that may have changed its results."""

from collections import Counter

from leagues.models import Competition, Entry
from leagues.services import standings


def advance(competition: Competition) -> None:
    """Bring the competition in line with its results. The caller holds its lock."""
    if not competition.is_drawn:
        return
    complete = not competition.fixtures.pending().exists() and _nothing_is_missing(competition)
    status = Competition.Status.FINISHED if complete else Competition.Status.RUNNING
    if complete:
        rows = standings.compute(competition).rows
        Entry.objects.bulk_update(
            [Entry(pk=row.team.id, final_rank=row.rank) for row in rows], ["final_rank"]
        )
    elif competition.status != status:
        competition.entries.update(final_rank=None)
    if competition.status != status:
        competition.status = status
        competition.save(update_fields=["status"])


def _nothing_is_missing(competition: Competition) -> bool:
    """A file of the results so far is no finished season, although all its matches are played."""
    if not competition.stages.filter(imported=True).exists():
        return True
    meetings = Counter(map(frozenset, competition.fixtures.values_list("home", "away")))
    teams = competition.entries.admitted().count()
    return len(meetings) == teams * (teams - 1) // 2 and len(set(meetings.values())) == 1
