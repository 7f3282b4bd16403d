"""Recognising a sheet's header, in French or English."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key

ROWS_ABOVE_THE_HEADER = 30


class Column(StrEnum):
    ROUND = "round"
    DATE = "date"
    TIME = "time"
    HOME = "home"
    AWAY = "away"
    SCORE = "score"
    HOME_GOALS = "home_goals"
    AWAY_GOALS = "away_goals"
    STATUS = "status"
    REMARKS = "remarks"
    FORFEIT = "forfeit"
    CLUB = "club"
    TOWN = "town"
    PLAYER = "player"


# Where a sheet has several headings for one thing, the one listed first is taken.
_HEADINGS = {
    Column.ROUND: "round number, journée, round, matchday, match week, game week, wk, week,"
    "tour, ronde, j, n° journée, semaine",
    Column.DATE: "date, date du match, match date, date et heure, date time, date utc, jour, day",
    Column.TIME: "time, heure, kick off, horaire, coup d'envoi",
    Column.HOME: "home team, home, domicile, équipe domicile, équipe à domicile, team 1, équipe 1,"
    "recevant, club recevant, équipe recevante, locaux, dom, home club, club domicile, hosts,"
    "team a, équipe a, club 1",
    Column.AWAY: "away team, away, extérieur, équipe extérieur, équipe extérieure,"
    "équipe à l'extérieur, team 2, équipe 2, visiteur, visiteurs, club visiteur, équipe visiteuse,"
    "ext, away club, club extérieur, visitor, visitors, team b, équipe b, club 2,"
    "adversaire, opponent",
    Column.SCORE: "ft, full time, score final, final score, score, result, résultat",
    Column.HOME_GOALS: "fthg, home goals, hg, home score, buts domicile, buts à domicile, buts dom,"
    "score domicile, score dom, goals home, score home, home team goals, score 1, buts 1, goals 1,"
    "buts équipe 1, buts recevant, buts locaux",
    Column.AWAY_GOALS: "ftag, away goals, ag, away score, buts extérieur, buts à l'extérieur,"
    "buts ext, score extérieur, score ext, goals away, score away, away team goals, score 2,"
    "buts 2, goals 2, buts équipe 2, buts visiteur, buts visiteurs",
    Column.STATUS: "status, statut, état",
    Column.REMARKS: "remarque, remarques, remark, remarks, observation, observations, note, notes,"
    "comment, comments, commentaire, commentaires",
    Column.FORFEIT: "forfait, forfeit",
    Column.CLUB: "club, team, équipe, nom du club, club name",
    Column.TOWN: "town, ville, city, commune",
    Column.PLAYER: "player, joueur, joueuse, membre, member, player name, nom du joueur",
}
_GOALS = {"buts", "goals", "score"}


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading))


_MEANINGS = {
    heading_key(heading): (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}


class Layout(NamedTuple):
    header: int
    """The index of the header's row, or -1 if the sheet has none."""
    columns: dict[Column, int]
    by_hand: bool = False

    @property
    def has_matches(self) -> bool:
        return Column.HOME in self.columns and Column.AWAY in self.columns

    @property
    def is_usable(self) -> bool:
        return self.has_matches or Column.CLUB in self.columns


def find_layout(rows: list[list[str]]) -> Layout | None:
    """A header for matches if there is one, or else one for a list of clubs or players."""
    top = rows[:ROWS_ABOVE_THE_HEADER]
    layouts = [Layout(index, _columns(row)) for index, row in enumerate(top)]
    usable = [layout for layout in layouts if layout.is_usable]
    return max(usable, key=lambda layout: (layout.has_matches, len(layout.columns)), default=None)


def _columns(header: list[str]) -> dict[Column, int]:
    keys = [heading_key(heading) for heading in header]
    known = sorted(
        (meaning[1], index, meaning[0])
        for index, heading in enumerate(header)
        if (meaning := _MEANINGS.get(keys[index]) or _MEANINGS.get(_without_brackets(heading)))
    )
    columns: dict[Column, int] = {}
    for _rank, index, column in known:
        columns.setdefault(column, index)
    if forfeits := [index for index, key in enumerate(keys) if key.startswith("forf")]:
        columns.setdefault(Column.FORFEIT, forfeits[0])
    if Column.AWAY in columns and Column.HOME not in columns and Column.CLUB in columns:
        columns[Column.HOME] = columns.pop(Column.CLUB)
    # "Buts" twice, or "Score" twice, is the home side's and then the away side's.
    goals = [index for index, key in enumerate(keys) if key in _GOALS]
    if len(goals) == 2 and Column.HOME_GOALS not in columns:
        home_first = columns.get(Column.HOME, 0) <= columns.get(Column.AWAY, 0)
        columns[Column.HOME_GOALS], columns[Column.AWAY_GOALS] = goals[:: 1 if home_first else -1]
    if Column.HOME_GOALS in columns and Column.AWAY_GOALS in columns:
        columns.pop(Column.SCORE, None)
    return columns


def _without_brackets(heading: str) -> str:
    """“Date (jj/mm/aaaa)” is a date, but “Score (mi-temps)” is not the score."""
    key = heading_key(heading.partition("(")[0])
    return key if key in {"date", "time", "heure"} else ""


def check(layout: Layout, header: list[str]) -> None:
    """Refuse a header that could be read in two ways."""
    if (Column.HOME_GOALS in layout.columns) != (Column.AWAY_GOALS in layout.columns):
        raise ValidationError(_("There is a column for one side's goals, but not for the other's."))
    keys = [heading_key(heading) for heading in header]
    for index in () if layout.by_hand or not header else layout.columns.values():
        if keys[index] not in _GOALS and keys.count(keys[index]) > 1:
            raise ValidationError(
                _("Two columns are both headed “%(heading)s”. Rename or remove one.")
                % {"heading": header[index]}
            )
