"""Moving a competition on, after anything that may have changed its results.

Nothing here remembers what happened before. It compares what the results call for with what
exists, so it is harmless when repeated, and a correction is handled like any other result.
"""

from canonniers_site.accounts.models import User
from games.services.tables import secure_random
from leagues.models import Competition, Entry, Stage
from leagues.rules import bracket
from leagues.rules.tiebreaks import Criterion
from leagues.services import journal, standings
from leagues.services.formats import knockout, league, qualification, swiss
from leagues.services.formats.qualification import Qualification

Ranking = list[list[int]]
VACANT: list[int] = []  # at the head of a ranking with no champion


def advance(competition: Competition, reset_by: User | None = None) -> None:
    """The caller holds the lock. `reset_by` allows striking out matches that have begun."""
    stages = list(competition.stages.all())
    if not stages:
        return
    first, last = stages[0], stages[-1]
    ranking: Ranking | None
    if first.kind == Stage.Kind.KNOCKOUT:
        cup = knockout.advance(competition, first, reset_by)
        ranking = _placings(cup)
    else:
        is_swiss = first.kind == Stage.Kind.SWISS
        is_over = swiss.advance(competition) if is_swiss else league.is_over(competition, first)
        outcome = _settled_outcome(competition) if is_over else None
        if last.kind == Stage.Kind.KNOCKOUT:
            ranking = _play_offs(competition, last, outcome, reset_by)
        else:
            ranking = outcome.others if outcome else None
    _conclude(competition, ranking)


def open_ties(competition: Competition) -> list[list[int]]:
    """Level teams that hold the competition up until the organiser ranks them."""
    in_tables = competition.fixtures.filter(round__teams_left=None)
    if competition.status != Competition.Status.RUNNING or not competition.has_table:
        return []
    first = None if in_tables.pending().exists() else competition.stages.first()
    if first is None or not league.is_over(competition, first):
        return []
    return _outcome(competition).open_ties


def record_ruling(
    competition: Competition,
    order: list[int],
    by: User | None,
    *,
    by_lots: bool,
    reason: journal.Reason = journal.NO_REASON,
) -> None:
    if by_lots:
        order = secure_random.sample(order, len(order))
    # A ruling counts only if it covers all who are level, and that may include teams that left.
    gone = competition.entries.filter(status=Entry.Status.WITHDRAWN).exclude(pk__in=order)
    competition.rulings.create(order=[*order, *gone.values_list("pk", flat=True)], by_lots=by_lots)
    teams = competition.entries.select_related("club").in_bulk(order)
    names = ", ".join(f"{place}. {teams[team]}" for place, team in enumerate(order, 1))
    code = "lots_drawn" if by_lots else "tie_decided"
    journal.log(competition, code, by, reason=reason, teams=teams.values(), order=names)


def _outcome(competition: Competition) -> Qualification:
    if competition.format == Competition.Format.GROUPS:
        return qualification.from_groups(competition)
    return qualification.from_league(competition)


def _settled_outcome(competition: Competition) -> Qualification | None:
    draws_lots = Criterion.LOTS in competition.tiebreaks
    if draws_lots:
        for table in standings.compute(competition).tables:
            for level in qualification.levels(table.rows):
                if len(level) > 1:
                    record_ruling(competition, level, None, by_lots=True)
    outcome = _outcome(competition)
    while draws_lots and outcome.open_ties:
        record_ruling(competition, outcome.open_ties[0], None, by_lots=True)
        outcome = _outcome(competition)
    for tie in outcome.open_ties:
        journal.call_organisers(competition, sorted(tie))
    return None if outcome.open_ties else outcome


def _placings(cup: knockout.Knockout) -> Ranking | None:
    for fixture in cup.undecided():
        journal.call_organisers(cup.competition, fixture.result_id)
    if not cup.is_over:
        return None
    winner = cup.ties[bracket.FINAL].winner
    crowned = (
        isinstance(winner, int) and cup.competition.entries.active().filter(pk=winner).exists()
    )
    return bracket.placings(cup.ties) if crowned else [VACANT, *bracket.placings(cup.ties)]


def _play_offs(
    competition: Competition, stage: Stage, outcome: Qualification | None, reset_by: User | None
) -> Ranking | None:
    seeds = outcome.seeds if outcome else []
    same_teams = set(seeds) == set(filter(None, stage.slots))
    # Once it has begun, a correction that only reorders the seeds leaves the bracket alone.
    if not (same_teams and competition.fixtures.exclude(tie=None).begun().exists()):
        stage.slots = bracket.seeded_slots(seeds, outcome.group_of) if outcome and seeds else []
        stage.save(update_fields=["slots"])
        placed = [Entry(pk=team, drawn_as=place) for place, team in enumerate(seeds)]
        Entry.objects.bulk_update(placed, ["drawn_as"])
    play_offs = knockout.advance(competition, stage, reset_by)
    placings = _placings(play_offs) if seeds else []
    if outcome is None or placings is None:
        return None
    if competition.groups == 1 and VACANT not in placings:
        # The league's order separates teams that went equally far.
        placings = [[team] for level in placings for team in sorted(level, key=seeds.index)]
    return placings + outcome.others


def _conclude(competition: Competition, ranking: Ranking | None) -> None:
    status = Competition.Status.RUNNING if ranking is None else Competition.Status.FINISHED
    ranked: list[Entry] = []
    for index, level in enumerate(ranking or ()):
        ranked += [Entry(pk=team, final_rank=max(len(ranked), index > 0) + 1) for team in level]
    Entry.objects.bulk_update(ranked, ["final_rank"])
    if competition.status != status:
        if ranking is None:
            competition.entries.update(final_rank=None)
        competition.status = status
        competition.save(update_fields=["status"])
