"""Moving a competition on, after anything that may have changed its results.

Nothing here remembers what happened before. It compares what the results call for with what
exists, so it is harmless when repeated, and a correction is handled like any other result.
"""

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from games.services.tables import secure_random
from leagues.common import log, notices
from leagues.models import Competition, Entry
from leagues.rules.groups import Levels
from leagues.rules.tiebreaks import Criterion
from leagues.stages import hall_tables
from leagues.stages.formats import Format


def advance(competition: Competition, reset_by: User | None = None) -> None:
    """The caller holds the lock. `reset_by` allows striking out matches that have begun."""
    while ties := _go_through_the_stages(competition, reset_by):
        for tie in ties:
            record_ruling(competition, tie, None, by_lots=True)
    hall_tables.number(competition)


def _go_through_the_stages(competition: Competition, reset_by: User | None) -> Levels:
    """Stops at any ties for which lots must be drawn, and gives them."""
    stages, ranking = Format(competition).stages, None
    if stages[0].row is None:
        return []
    for stage in stages:
        settled = None if ranking is None or any(ranking.ties_at_the_top) else ranking
        stage.advance(settled, reset_by)
        if ranking := stage.rank(settled):
            ties = ranking.ties_in_tables or ranking.open_ties[:1]
            if ties and Criterion.LOTS in competition.tiebreaks:
                return ties
            for tie in ranking.open_ties:
                notices.call_organisers(competition, sorted(tie))
    _conclude(competition, ranking.order if ranking and not ranking.open_ties else None)
    return []


def open_ties(competition: Competition) -> Levels:
    """Level teams that hold the competition up until the organiser ranks them."""
    format_, ranking = Format(competition), None
    if competition.status != Competition.Status.RUNNING or not format_.has_table:
        return []
    for stage in format_.stages:
        ranking = stage.rank(ranking)
        if ranking is None or ranking.open_ties:
            break
    return ranking.open_ties if ranking else []


def record_ruling(
    competition: Competition,
    order: list[int],
    by: User | None,
    *,
    by_lots: bool,
    reason: log.Reason = log.NO_REASON,
) -> None:
    if by_lots:
        order = secure_random.sample(order, len(order))
    # A ruling counts only if it covers all who are level, and that may include teams that left.
    gone = competition.entries.filter(status=Entry.Status.WITHDRAWN).exclude(pk__in=order)
    competition.rulings.create(order=[*order, *gone.values_list("pk", flat=True)], by_lots=by_lots)
    teams = competition.entries.in_bulk(order)
    names = ", ".join(f"{place}. {teams[team]}" for place, team in enumerate(order, 1))
    code = "lots_drawn" if by_lots else "tie_decided"
    log.write(competition, code, by, reason=reason, teams=teams.values(), order=names)


def _conclude(competition: Competition, ranking: Levels | None) -> None:
    status = Competition.Status.RUNNING if ranking is None else Competition.Status.FINISHED
    ranked: list[Entry] = []
    for index, level in enumerate(ranking or ()):
        ranked += [Entry(pk=team, final_rank=max(len(ranked), index > 0) + 1) for team in level]
    stored = dict(competition.entries.values_list("pk", "final_rank")) if ranked else {}
    moved = [each for each in ranked if each.final_rank != stored[each.pk]]
    Entry.objects.bulk_update(moved, ["final_rank"])
    if competition.status != status:
        if ranking is None:
            competition.entries.update(final_rank=None)
        competition.status = status
        competition.save(update_fields=["status"])
        announce(competition.hall_channel)
