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
    rows = [row for table in standings.tables for row in exports.table_rows(table)]
    if format_ == "json":
        return json.dumps(rows, ensure_ascii=False, indent=2)
    if format_ == "csv":
        return to_csv([exports.TABLE, *(list(row.values()) for row in rows)])
    return "\n\n".join(map(_aligned, standings.tables))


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
