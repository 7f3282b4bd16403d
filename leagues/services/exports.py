"""A competition's data as plain rows, for files, commands and the API."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from leagues.models import Competition, Fixture, Result
from leagues.rules.outcomes import Verdict, verdict_of
from leagues.services import standings as tables
from leagues.services.import_plan import file_names
from leagues.services.standings import Standings

Record = dict[str, Any]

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
STANDINGS = ("rank", "club", *TALLIED, "adjustment", "group")
FIXTURES = ("round", "date", "time", "home", "away", "home_goals", "away_goals", "status")


def standings(of: Standings) -> list[Record]:
    return [
        {"rank": row.rank, "club": row.team.name}
        | {column: getattr(row.tally, column) for column in TALLIED}
        | {"adjustment": row.adjustment, "group": table.group}
        for table in of.tables
        for row in table.rows
    ]


def _names(competition: Competition) -> dict[int, str]:
    return file_names(competition.entries.admitted().select_related("club"))


def fixtures(competition: Competition) -> list[Record]:
    """Times are in the competition's zone, which is how an import reads them."""
    names, zone = _names(competition), competition.zone
    records = []
    for fixture in competition.fixtures.in_force().select_related("result", "round"):
        local, result = fixture.starts_at and fixture.starts_at.astimezone(zone), fixture.result
        values = (
            fixture.round.number,
            local and local.date(),
            f"{local:%H:%M}" if local and fixture.time_known else None,
            names[fixture.home_id],
            names[fixture.away_id],
            result and result.home_goals,
            result and result.away_goals,
            _status(fixture),
        )
        records.append(dict(zip(FIXTURES, values, strict=True)))
    return records


def _status(fixture: Fixture) -> str:
    """In words that the import knows, in either language."""
    result = fixture.result
    if result is None:
        words: dict[str, str] = {
            Fixture.Status.POSTPONED: _("Postponed"),
            Fixture.Status.VOID: _("Cancelled"),
        }
        return words.get(fixture.status, "")
    if result.kind == Result.Kind.FORFEIT:
        words = {Verdict.HOME: _("Away forfeit"), Verdict.AWAY: _("Home forfeit")}
        return words.get(result.verdict) or _("Double forfeit")
    if result.verdict != verdict_of(result.home_goals, result.away_goals):
        words = {Verdict.HOME: _("Home win"), Verdict.AWAY: _("Away win")}
        return words.get(result.verdict) or _("Draw")
    return {"conceded": _("Given up"), "awarded": _("Awarded")}.get(result.kind, "")


def results(competition: Competition) -> list[Record]:
    return [each for each in fixtures(competition) if each["home_goals"] is not None]


def scorers(competition: Competition) -> list[Record]:
    names = _names(competition)
    team_of_club = dict(
        competition.entries.admitted().order_by("-number").values_list("club", "pk")
    )
    return [
        {"player": each.name, "club": names[team_of_club[each.club_id]], "goals": each.goals}  # type: ignore[attr-defined]
        for each in tables.scorers(competition)
    ]


def players(competition: Competition) -> list[Record]:
    names = _names(competition)
    teams = competition.entries.admitted().select_related("club").prefetch_related("roster__member")
    return [
        {"club": names[team.pk], "town": team.club.town, "player": player}
        for team in teams
        for player in [place.member.name for place in team.roster.all()] or [""]
    ]


class Export(NamedTuple):
    columns: tuple[str, ...]
    records: Callable[[Competition], list[Record]]


EXPORTS = {
    "standings": Export(STANDINGS, lambda competition: standings(tables.of(competition))),
    "fixtures": Export(FIXTURES, fixtures),
    "results": Export(FIXTURES, results),
    "scorers": Export(("player", "club", "goals"), scorers),
    "players": Export(("club", "town", "player"), players),
}
