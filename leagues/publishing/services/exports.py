"""A competition's data as plain rows, for files, commands and the API."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.models import Competition, LogLine, Result
from leagues.rules.bracket import THIRD_PLACE
from leagues.rules.outcomes import verdict_of
from leagues.stages.formats import Format
from leagues.stages.table_rows import LeagueTable
from leagues.standings import standings as tables
from leagues.standings.scorers import top_scorers

Record = dict[str, Any]

UNPLAYED = {"postponed": gettext_lazy("Postponed"), "void": gettext_lazy("Cancelled")}
FORFEITS = {"home": gettext_lazy("Away forfeit"), "away": gettext_lazy("Home forfeit")}
WINS = {"home": gettext_lazy("Home win"), "away": gettext_lazy("Away win")}
KINDS = {"conceded": gettext_lazy("Given up"), "awarded": gettext_lazy("Awarded")}

TALLIED = (
    "played",
    "won",
    "drawn",
    "lost",
    "goals_for",
    "goals_against",
    "points",
    "goal_difference",
)
TABLE = ("rank", "club", *TALLIED, "adjustment", "group")
STANDINGS = (*TABLE, "withdrawn", "byes", "final_rank", "winner", "member_of")
LOG = ("date", "time", "competition", "event", "reason", "by")
FIXTURES = (
    "round",
    "date",
    "time",
    "home",
    "away",
    "home_goals",
    "away_goals",
    "status",
    "round_name",
    "decider",
)


def table_rows(table: LeagueTable) -> list[Record]:
    return [
        {"rank": row.rank, "club": row.team.name}
        | {column: getattr(row.tally, column) for column in TALLIED}
        | {"adjustment": row.adjustment, "group": table.group}
        for row in table.rows
    ]


def standings(competition: Competition) -> list[Record]:
    """A cup's teams are ranked by how far they went, and have no rank before it ends."""
    final = dict(competition.entries.values_list("pk", "final_rank"))
    records = [
        record
        | {
            "withdrawn": row.team.withdrawn,
            "byes": sum(bye.team.id == row.team.id for bye in table.byes),
            "final_rank": final.get(row.team.id),
            "winner": final.get(row.team.id) == 1,
            "member_of": row.team.member_of,
        }
        for table in tables.of(competition).tables
        for row, record in zip(table.rows, table_rows(table), strict=True)
    ]
    if Format(competition).has_standings:
        return records
    return sorted(
        (each | {"rank": each["final_rank"]} for each in records),
        key=lambda each: each["rank"] or 0,
    )


def _names(competition: Competition) -> dict[int, str]:
    return {each.pk: str(each) for each in competition.entries.admitted()}


def fixtures(competition: Competition) -> Iterator[Record]:
    """Times are in the competition's zone, which is how an import reads them."""
    names, zone, rounds = _names(competition), competition.zone, competition.rounds.in_bulk()
    occasion = cache(lambda pk, third: _("Third place") if third else str(rounds[pk]))
    columns = "round", "tie", "is_decider", "starts_at", "time_known", "home", "away"
    outcome = (
        "status",
        "result__kind",
        "result__verdict",
        "result__home_goals",
        "result__away_goals",
    )
    for row in competition.fixtures.in_force().values_list(*columns, *outcome).iterator():
        round_, tie, is_decider, starts_at, time_known, home, away, status, *result = row
        local = starts_at and starts_at.astimezone(zone)
        values = (
            rounds[round_].number,
            local and local.date(),
            f"{local:%H:%M}" if local and time_known else None,
            names[home],
            names[away],
            *result[2:],
            _status(status, *result),
            occasion(round_, tie == THIRD_PLACE),
            is_decider,
        )
        yield dict(zip(FIXTURES, values, strict=True))


def _status(status: str, kind: str | None, verdict: str, home_goals: int, away_goals: int) -> str:
    """In words that the import knows, in either language."""
    if kind is None:
        return str(UNPLAYED.get(status, ""))
    if kind == Result.Kind.FORFEIT:
        return str(FORFEITS.get(verdict) or _("Double forfeit"))
    if verdict != verdict_of(home_goals, away_goals):
        return str(WINS.get(verdict) or _("Draw"))
    return str(KINDS.get(kind, ""))


def results(competition: Competition) -> Iterator[Record]:
    return (each for each in fixtures(competition) if each["home_goals"] is not None)


def scorers(competition: Competition) -> list[Record]:
    return [
        {"player": each.member.name, "club": str(each.teams[-1]), "goals": each.goals}
        for each in top_scorers(competition)
    ]


def players(competition: Competition) -> list[Record]:
    names = _names(competition)
    teams = competition.entries.admitted().prefetch_related("roster__member")
    return [
        {"club": names[team.pk], "town": team.town, "player": player}
        for team in teams
        for player in [place.member.name for place in team.roster.all()] or [""]
    ]


def log(lines: QuerySet[LogLine]) -> Iterator[Record]:
    """`lines` come from `read_by`. The oldest is first, and times are in the current zone."""
    for line in lines.select_related("competition").order_by("pk").iterator():
        local = timezone.localtime(line.created_at)
        reason = line.reason if line.shows_reason else ""  # type: ignore[attr-defined]
        values = local.date(), f"{local:%H:%M}", str(line.competition or ""), str(line), reason
        yield dict(zip(LOG, (*values, str(line.by or "")), strict=True))


class Export(NamedTuple):
    columns: tuple[str, ...]
    records: Callable[[Competition], Iterable[Record]]


EXPORTS = {
    "standings": Export(STANDINGS, standings),
    "fixtures": Export(FIXTURES, fixtures),
    "results": Export(FIXTURES, results),
    "scorers": Export(("player", "club", "goals"), scorers),
    "players": Export(("club", "town", "player"), players),
}
