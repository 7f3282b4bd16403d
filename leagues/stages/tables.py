"""Computing a stage's tables from its results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from django.db.models import F

from leagues.models import Adjustment, Competition
from leagues.rules import standings as rules
from leagues.rules.outcomes import Outcome, Verdict
from leagues.rules.tiebreaks import Criterion
from leagues.stages.kind import StageKind
from leagues.stages.table_rows import (
    EVERYTHING,
    Bye,
    LeagueTable,
    Note,
    Row,
    Scope,
    Standings,
    TeamLabel,
)


def compute(
    stage: StageKind, scope: Scope = EVERYTHING, provisional: Sequence[Outcome] = ()
) -> Standings:
    competition = stage.competition
    entries = list(competition.entries.admitted())
    teams = {entry.pk: TeamLabel.of(entry) for entry in entries}
    for replaced in filter(None, (entry.replaces_id for entry in entries)):
        teams[replaced] = teams[replaced]._replace(was_replaced=True)
    outcomes = [*outcomes_of(stage, scope.up_to_round), *provisional]
    whole = scope.home and scope.away
    made = Adjustment.objects.filter(entry__competition=competition)
    if scope.up_to_round is not None:
        made = made.filter(from_round__lte=scope.up_to_round)
    adjustments = list(made) if whole else []
    rulebook = rulebook_of(competition, adjustments)
    byes = [Bye(teams[team], number) for team, number in _byes(stage, scope.up_to_round)]
    is_final = competition.status == Competition.Status.FINISHED and scope == EVERYTHING
    groups = sorted({entry.group for entry in entries})
    tables = []
    for group in groups:
        members = [entry.pk for entry in entries if entry.group == group]
        ranked = rules.standings(members, outcomes, rulebook, home=scope.home, away=scope.away)
        rows = [
            Row(place.rank, teams[place.team], place.tally, rulebook.adjustments.get(place.team, 0))
            for place in ranked.places
        ]
        if places := stage.places():
            rows = [replace(row, rank=places[row.team.id]) for row in rows if row.team.id in places]
            rows.sort(key=lambda row: row.rank)
        notes = [
            Note(teams[a.entry_id], a.points, a.public_reason)
            for a in adjustments
            if a.entry_id in members
        ]
        letter = chr(ord("A") + group) if len(groups) > 1 else ""
        tables.append(
            LeagueTable(letter, _leavers_last(rows) if is_final else rows, ranked.ties, notes, byes)
        )
    if whole and tables:
        stage.mark_zones(tables, outcomes, rulebook)
    return Standings(tables, teams)


def _leavers_last(rows: list[Row]) -> list[Row]:
    ordered = sorted(rows, key=lambda row: row.team.ranks_last)
    levels = [list(run) for _, run in groupby(ordered, lambda r: (r.team.ranks_last, r.rank))]
    rank = 1
    for level in levels:
        for row in level:
            row.rank = rank
        rank += len(level)
    return ordered


def rulebook_of(
    competition: Competition, adjustments: Sequence[Adjustment] | None = None
) -> rules.Rulebook:
    if adjustments is None:
        adjustments = list(Adjustment.objects.filter(entry__competition=competition))
    points: Counter[int] = Counter()
    for each in adjustments:
        points[each.entry_id] += each.points
    rulings = list(competition.rulings.all())
    # A recorded decision or drawing of lots is the last resort, wherever else it is listed.
    criteria = [*map(Criterion, competition.tiebreaks), Criterion.DECISION, Criterion.LOTS]
    orders = {
        Criterion.LOTS: [each.order for each in rulings if each.by_lots],
        Criterion.DECISION: [each.order for each in rulings if not each.by_lots],
    }
    return rules.Rulebook(competition.scoring, criteria, points, orders)


def outcomes_of(stage: StageKind, up_to_round: int | None = None) -> list[Outcome]:
    """The oldest first."""
    competition = stage.competition
    rounds = competition.rounds.filter(stage__number=stage.number)
    if up_to_round is not None:
        rounds = rounds.filter(number__lte=up_to_round)
    finished = competition.fixtures.filter(result__isnull=False, round__in=rounds)
    finished = finished.order_by(F("starts_at").asc(nulls_last=True), "round__number", "pk")
    columns = (
        f"result__{name}" for name in ("home_goals", "away_goals", "verdict", "kind", "source")
    )
    outcomes = [
        Outcome(team, None, competition.forfeit_goals, 0, Verdict.HOME, shows_form=False)
        for team, _round in _byes(stage, up_to_round)
    ]
    return outcomes + [
        Outcome(
            home,
            away,
            scored,
            conceded,
            Verdict(verdict),
            kind == "forfeit",
            source != "withdrawal",
        )
        for home, away, scored, conceded, verdict, kind, source in finished.values_list(
            "home", "away", *columns
        ).iterator()
    ]


def _byes(stage: StageKind, up_to_round: int | None) -> list[tuple[int, int]]:
    return [bye for bye in stage.byes() if up_to_round is None or bye[1] <= up_to_round]
