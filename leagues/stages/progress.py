"""Moving a competition on, after anything that may have changed its results.

Nothing here remembers what happened before. It compares what the results call for with what
exists, so it is harmless when repeated, and a correction is handled like any other result.
"""

from canonniers_site.accounts.models import User
from games.services.tables import secure_random
from leagues.common import log, notices
from leagues.models import Competition, Entry, Stage
from leagues.rules import bracket
from leagues.rules.groups import Levels, straddling
from leagues.rules.tiebreaks import Criterion
from leagues.stages import knockout, league, play_offs, ranking, swiss, zones
from leagues.stages.knockout import Knockout
from leagues.stages.ranking import Qualification
from leagues.standings import standings

VACANT: list[int] = []  # at the head of a ranking with no champion


def advance(competition: Competition, reset_by: User | None = None) -> None:
    """The caller holds the lock. `reset_by` allows striking out matches that have begun."""
    first = competition.stages.first()
    if first is None:
        return
    if first.kind == Stage.Kind.KNOCKOUT:
        _conclude(competition, _placings(knockout.advance(competition, first, reset_by)))
        return
    is_swiss = first.kind == Stage.Kind.SWISS
    is_over = swiss.advance(competition) if is_swiss else league.is_over(competition, first)
    outcome = _seeded_outcome(competition) if is_over else None
    cup = play_offs.advance(competition, outcome, reset_by)
    ranking = None if outcome is None else _after_play_offs(outcome, cup) if cup else outcome.order
    if outcome and outcome.open_ties:
        ranking = None
    if outcome and ranking and (ties := _ties_at_the_lines(competition, ranking, outcome)):
        if Criterion.LOTS in competition.tiebreaks:
            record_ruling(competition, ties[0], None, by_lots=True)
            advance(competition, reset_by)
            return
        notices.call_organisers(competition, sorted(ties[0]))
        ranking = None
    _conclude(competition, ranking)


def open_ties(competition: Competition) -> Levels:
    """Level teams that hold the competition up until the organiser ranks them."""
    if competition.status != Competition.Status.RUNNING or not competition.has_table:
        return []
    stages = (
        [] if competition.fixtures.in_tables().pending().exists() else [*competition.stages.all()]
    )
    if not stages or not league.is_over(competition, stages[0]):
        return []
    outcome = _outcome(competition)
    cup = Knockout(competition, stages[-1])
    if outcome.open_ties or not cup.is_over:
        return outcome.open_ties
    return _ties_at_the_lines(competition, _ranking(outcome, cup), outcome)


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


def _outcome(competition: Competition) -> Qualification:
    if competition.format == Competition.Format.GROUPS:
        return ranking.from_groups(competition)
    return ranking.from_league(competition)


def _seeded_outcome(competition: Competition) -> Qualification | None:
    """None while a tie leaves it open who goes through."""
    draws_lots = Criterion.LOTS in competition.tiebreaks
    if draws_lots:
        for table in standings.compute(competition).tables:
            for level in zones.levels(table.rows):
                if len(level) > 1:
                    record_ruling(competition, level, None, by_lots=True)
    outcome = _outcome(competition)
    while draws_lots and outcome.open_ties:
        record_ruling(competition, outcome.open_ties[0], None, by_lots=True)
        outcome = _outcome(competition)
    for tie in outcome.open_ties:
        notices.call_organisers(competition, sorted(tie))
    return None if any(outcome.ties_at_the_top) else outcome


def _placings(cup: Knockout) -> Levels | None:
    for fixture in cup.undecided():
        notices.call_organisers(cup.competition, fixture.result_id)
    return _final_placings(cup) if cup.is_over else None


def _final_placings(cup: Knockout) -> Levels:
    winner = cup.ties[bracket.FINAL].winner
    crowned = (
        isinstance(winner, int) and cup.competition.entries.active().filter(pk=winner).exists()
    )
    return bracket.placings(cup.ties) if crowned else [VACANT, *bracket.placings(cup.ties)]


def _after_play_offs(outcome: Qualification, cup: Knockout) -> Levels | None:
    return None if _placings(cup) is None else _ranking(outcome, cup)


def _ranking(outcome: Qualification, cup: Knockout) -> Levels:
    """Teams that went equally far are separated by a single table, or else across a line."""
    competition, placings = cup.competition, _final_placings(cup)
    lines = [
        straddling(placings, cut - outcome.above) for cut in (competition.promoted, outcome.safe)
    ]
    has_one_table = competition.format != Competition.Format.GROUPS or competition.groups == 1
    separated: Levels = []
    for level in placings:
        splits = level and (level in lines or (has_one_table and VACANT not in placings))
        separated += outcome.among(set(level)) if splits else [level]
    return outcome.around(separated)


def _ties_at_the_lines(competition: Competition, ranking: Levels, outcome: Qualification) -> Levels:
    """Those that the knock-out has left. The tables' own were broken before it."""
    ties = (straddling(ranking, cut) for cut in (competition.promoted, outcome.safe))
    return [tie for tie in ties if tie in outcome.among({*outcome.seeds}.intersection(tie))]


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
