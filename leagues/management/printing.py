"""A league table for the terminal, a spreadsheet or a script."""

import json

from leagues.publishing.services import exports
from leagues.spreadsheets.writing import to_csv
from leagues.stages.table_rows import LeagueTable, Standings

FORMATS = ("table", "csv", "json")

_SHORT = {
    "rank": "#",
    "club": "Club",
    "played": "P",
    "won": "W",
    "drawn": "D",
    "lost": "L",
    "goals_for": "F",
    "goals_against": "A",
    "goal_difference": "GD",
    "points": "Pts",
}


def render(standings: Standings, format_: str) -> str:
    if format_ == "table":
        return "\n\n".join(map(_aligned, standings.tables))
    return _as_data(exports.TABLE, _rows(standings), format_)


def render_divisions(divisions: dict[str, Standings], format_: str) -> str:
    if format_ == "table":
        return "\n\n".join(f"{name}\n{render(each, format_)}" for name, each in divisions.items())
    rows = [row | {"division": name} for name, each in divisions.items() for row in _rows(each)]
    return _as_data((*exports.TABLE, "division"), rows, format_)


def _rows(standings: Standings) -> list[exports.Record]:
    return [row for table in standings.tables for row in exports.table_rows(table)]


def _as_data(columns: tuple[str, ...], rows: list[exports.Record], format_: str) -> str:
    if format_ == "json":
        return json.dumps(rows, ensure_ascii=False, indent=2)
    return to_csv([columns, *(list(row.values()) for row in rows)])


def _aligned(table: LeagueTable) -> str:
    rows = exports.table_rows(table)
    lines = [_SHORT, *({column: str(row[column]) for column in _SHORT} for row in rows)]
    widths = {column: max(len(line[column]) for line in lines) for column in _SHORT}
    aligned = [
        "  ".join(
            (str.ljust if column == "club" else str.rjust)(text, widths[column])
            for column, text in line.items()
        )
        for line in lines
    ]
    notes = [f"{note.team.name}: {note.points:+} {note.reason}".strip() for note in table.notes]
    heading = [f"Group {table.group}"] if table.group else []
    return "\n".join([*heading, *aligned, *notes])
