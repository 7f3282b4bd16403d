"""A club's own list names its opponents. Its rows are turned so that the home side comes first."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key, tidy
from leagues.spreadsheets import scores
from leagues.spreadsheets.blocks import Line
from leagues.spreadsheets.columns import GOALS, OWN_GOALS, SIDES, Column, Layout, bare
from leagues.spreadsheets.contents import Question, Reading
from leagues.spreadsheets.recognition import marks
from leagues.spreadsheets.recognition.clues import NO_CLUE, Clue, clues_in
from leagues.spreadsheets.recognition.marks import Venue

OURS_FIRST, HOME_FIRST = "ours-first", "home-first"
MARKED_NAME = re.compile(r"(.+?) ?\((.{1,12})\)")

Cells = dict[Column, str]


def owner(reading: Reading, layout: Layout) -> str | None:
    """The club whose list it is, where the columns need one. None until that is answered."""
    is_own = {Column.OPPONENT, Column.GOALS_FOR} & layout.columns.keys()
    if not is_own or layout.columns.keys() >= {Column.CLUB, Column.OPPONENT}:
        return ""
    text = _("This is one club's own list of matches. Which club's?")
    return tidy(reading.ask(Question("club", "", text, {}, pattern=r"(?=.*[^\W_]).{1,80}"))) or None


def _marked(name: str) -> tuple[str, Venue] | None:
    """“Tavelle (away)”, “@ Tavelle” or “vs Tavelle”."""
    if found := re.fullmatch(r"(@ ?|at |vs?\.? )(.+)", name):
        return found[2], Venue.HOME if found[1].startswith("v") else Venue.AWAY
    found = MARKED_NAME.fullmatch(name)
    return (found[1], venue) if found and (venue := marks.venue_in(found[2])) else None


class OwnList:
    def __init__(
        self, reading: Reading, layout: Layout, headings: list[str], lines: list[Line], club: str
    ) -> None:
        self.reading, self.club = reading, club
        clues = {
            role: clues_in("".join(headings[at : at + 1])) for role, at in layout.columns.items()
        }
        self.ticks_mean_away = (
            clues.get(Column.VENUE, NO_CLUE) & (Clue.HOME | Clue.AWAY) == Clue.AWAY
        )
        cells = {line.cells.get(Column.VENUE, "") for line in lines if not line.is_a_note}
        self.has_ticks = all(marks.is_ticked(cell) is not None for cell in cells)
        self.has_marked_names = not {Column.VENUE, Column.CLUB} & layout.columns.keys() and any(
            _marked(line.cells.get(Column.OPPONENT, "")) for line in lines
        )
        self.has_venues = (
            self.has_marked_names
            or Clue.HOME in clues.get(Column.CLUB, NO_CLUE)
            or bool({Column.VENUE, Column.HOME} & layout.columns.keys())
        )

    def turn(self, cells: Cells) -> bool:
        """Says whether the list's own club plays away."""
        venue = self._venue(cells)
        if venue is None:
            remark = _("It does not say whether %(club)s plays at home or away.")
            raise ValidationError(remark % {"club": cells.get(Column.CLUB) or self.club})
        is_away = venue is Venue.AWAY
        if is_away and Column.OPPONENT in cells:
            cells[Column.HOME], cells[Column.AWAY] = cells[Column.AWAY], cells[Column.HOME]
        if Column.GOALS_FOR in cells:
            goals = [cells[each] for each in OWN_GOALS]
            cells.update(zip(GOALS, goals[::-1] if is_away else goals, strict=True))
        elif Column.SCORE in cells and self._is_the_wrong_way_round(cells, is_away=is_away):
            cells[Column.SCORE] = scores.turned(cells[Column.SCORE])
        return is_away

    def is_a_note(self, line: Line) -> bool:
        """Where “Cup weekend” stands for an opponent, there is neither a mark nor a score."""
        cells = line.cells
        has_nothing = not (line.has_goals or bare(cells.get(Column.VENUE, "")))
        return has_nothing and Column.OPPONENT in cells and self._venue({**cells}) is None

    def _venue(self, cells: Cells) -> Venue | None:
        """None if the row does not say. A mark in brackets is taken off the opponent's name."""
        if Column.OPPONENT not in cells:
            sides = zip((name_key(cells[side]) for side in SIDES), Venue, strict=True)
            return dict(sides).get(name_key(self.club))
        if self.has_marked_names:
            cells[Column.AWAY], venue = _marked(cells[Column.AWAY]) or (cells[Column.AWAY], None)
            return venue
        if Column.VENUE not in cells:
            return Venue.HOME
        if self.has_ticks:
            is_away = marks.is_ticked(cells[Column.VENUE]) == self.ticks_mean_away
            return Venue.AWAY if is_away else Venue.HOME
        place = cells[Column.VENUE]
        hosts = [
            venue
            for side, venue in zip(SIDES, Venue, strict=True)
            if marks.is_at(place, cells[side])
        ]
        return marks.venue_in(place) or (hosts[0] if len(hosts) == 1 else None)

    def _is_the_wrong_way_round(self, cells: Cells, *, is_away: bool) -> bool:
        text, outcome = cells[Column.SCORE], bare(cells.get(Column.WON_OR_LOST, ""))
        if not scores.is_a_score(text):
            return False
        goals = scores.read_score(text).goals
        if goals is None or goals[0] == goals[1]:
            return False
        if outcome in marks.WON | marks.LOST:
            home_wins = (outcome in marks.WON) != is_away
            return home_wins != (goals[0] > goals[1])
        if not is_away:
            return False
        question = _("In a score such as “%(score)s”, away to %(club)s, whose goals come first?")
        facts = {"score": text[:20], "club": cells[Column.HOME]}
        choices = {OURS_FIRST: _("Those of the list's own club"), HOME_FIRST: _("The home team's")}
        return self.reading.ask(Question("scores", "", question % facts, choices)) == OURS_FIRST
