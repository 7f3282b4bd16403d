"""A competition's data as plain rows, for files, commands and the API."""

from leagues.services.standings import Row, Standings

STANDINGS_COLUMNS = (
    "rank",
    "club",
    "played",
    "won",
    "drawn",
    "lost",
    "goals_for",
    "goals_against",
    "points",
    "goal_difference",
    "adjustment",
)


def standing(row: Row) -> dict[str, int | str]:
    own: dict[str, int | str] = {
        "rank": row.rank,
        "club": row.team.name,
        "adjustment": row.adjustment,
    }
    return {
        column: own[column] if column in own else getattr(row.tally, column)
        for column in STANDINGS_COLUMNS
    }


def standings(of: Standings) -> list[dict[str, int | str]]:
    return [standing(row) | {"group": table.group} for table in of.tables for row in table.rows]
