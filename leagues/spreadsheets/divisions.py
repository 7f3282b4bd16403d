"""A file of several divisions: in a column, on their own sheets, or under their own titles."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key
from leagues.spreadsheets.blocks import Line, Name
from leagues.spreadsheets.columns import Column
from leagues.spreadsheets.contents import Question, Reading

AS_ONE, APART = "*", "+"
UNNAMED = "-"
MOST_DIVISIONS = 200
MOST_AT_ONCE = 20

Section = tuple[str, str]
"""A sheet's name, and the title within it."""


def choose(
    reading: Reading, sheets: list[tuple[str, list[Line]]], *, may_split: bool
) -> set[str] | None:
    """Remove the lines of unwanted divisions, and give the keys of the clubs that go with them.

    None until the user has said which.
    """
    labels = _name_divisions(sheets)
    matches = [line for _name, lines in sheets for line in lines if not line.left_out]
    sizes = Counter(line.division for line in matches)
    if len(sizes) < 2 and (UNNAMED in sizes or "only:" not in reading.answers):
        return set()
    choices = {
        name: _("%(division)s (matches: %(count)s)")
        % {"division": labels.get(name, name), "count": count}
        for name, count in [*sizes.items()][:MOST_DIVISIONS]
    }
    together = {AS_ONE: _("All of them, as one competition")}
    if may_split:
        together[APART] = _("Several, each as a competition of its own")
    text = _("The file holds several divisions. Which is this competition's?")
    default = AS_ONE if _are_groups(sizes, sheets) else ""
    answer = reading.ask(Question("only", "", text, choices | together, default))
    if answer in {"", AS_ONE}:
        return set() if answer else None
    wanted = [answer]
    if answer == APART:
        text = _("Which of them become competitions?")
        every = "\n".join(choices)
        wanted = reading.ask(Question("split", "", text, choices, every, takes_several=True)).split(
            "\n"
        )
        if wanted == [""]:
            return None
        if len(wanted) > MOST_AT_ONCE:
            remark = _("One import makes at most %(limit)s competitions. Choose fewer divisions.")
            raise ValidationError(remark % {"limit": MOST_AT_ONCE})
        reading.divisions = wanted
    others = sizes.keys() - wanted
    if others:
        left_out = ", ".join([label for name, label in choices.items() if name in others][:10])
        reading.warnings.append(_("Not imported: %(divisions)s.") % {"divisions": left_out})
    gone = {club for line in matches if line.division in others for club in line.clubs}
    gone -= {club for line in matches if line.division in wanted for club in line.clubs}
    for _name, lines in sheets:
        lines[:] = (line for line in lines if line.division not in others)
    return gone


def _are_groups(sizes: Counter[str], sheets: list[tuple[str, list[Line]]]) -> bool:
    """Of one tournament. A “poule” is as often a league of its own, unless a knock-out follows."""
    lines = [line for _name, lines in sheets for line in lines]
    has_knock_out = any(line.left_out is Name.PLACEHOLDER for line in lines)
    group = r"gr(oup|upp|oep)|poule|pool|\w$" if has_knock_out else r"gr(oup|upp|oep)"
    names = sizes.keys() - {UNNAMED}
    return all(re.match(group, n.lower()) for n in names)


def _name_divisions(sheets: list[tuple[str, list[Line]]]) -> dict[str, str]:
    """Give each line its division. Returns the longer labels of those that have one."""
    clubs: defaultdict[Section, set[str]] = defaultdict(set)
    cells: defaultdict[Section, dict[str, str]] = defaultdict(dict)
    for sheet, lines in sheets:
        _sort_out_titles(lines)
        for line in lines:
            if not line.left_out:
                section, cell = (sheet, line.heading.title), line.cells.get(Column.DIVISION, "")
                clubs[section].update(line.names)
                cells[section].setdefault(name_key(cell), cell[:80])
    if len(clubs) > MOST_DIVISIONS:
        limit = _("The file has more than the limit of %(limit)s divisions.")
        raise ValidationError(limit % {"limit": MOST_DIVISIONS})
    leagues = _joined_by_their_clubs(clubs)
    names: defaultdict[Section, dict[str, str]] = defaultdict(dict)
    labels = {UNNAMED: _("No division")}
    for sections in leagues:
        written = {key: cell for each in sections[::-1] for key, cell in cells[each].items()}
        titles = [" ".join(filter(None, each)) for each in sections]
        league = titles[0] if len(leagues) > 1 else ""
        labels[league] = ", ".join(titles[:5])
        is_whole = league and len(written) == 1
        by_cell = {
            key: league if is_whole else f"{league} {cell}".strip() or UNNAMED
            for key, cell in written.items()
        }
        names.update(dict.fromkeys(sections, by_cell))
    for sheet, lines in sheets:
        for line in lines:
            key = name_key(line.cells.get(Column.DIVISION, ""))
            name = names[sheet, line.heading.title].get(key, "")
            line.division = "" if line.left_out and name == UNNAMED else name
    return labels


def _sort_out_titles(lines: list[Line]) -> None:
    """A lone title is the sheet's. “Poule A” and “Poule B” are divisions, whoever plays there."""
    titles = {line.heading.title for line in lines if not line.left_out}
    if any(titles) and len({title.lower().partition(" ")[0] for title in titles}) == 1:
        for line in lines:
            if len(titles) > 1:
                line.cells.setdefault(Column.DIVISION, line.heading.title)
            line.heading = line.heading._replace(title="")


def _joined_by_their_clubs(names: dict[Section, set[str]]) -> list[list[Section]]:
    """Sheets that have a club in common are rounds or halves of one division."""
    leagues: dict[tuple[Section, ...], set[str]] = {}
    for section in names:
        clubs = set(map(name_key, names[section]))
        joined = [each for each in leagues if not leagues[each].isdisjoint(clubs)]
        sections = (*(section for each in joined for section in each), section)
        leagues[sections] = clubs.union(*map(leagues.pop, joined))
    return list(map(list, leagues))


def apart(reading: Reading) -> dict[str, Reading]:
    """A reading for each division that is to be a competition. The first keeps the warnings."""
    parts: dict[str, Reading] = {}
    for division in reading.divisions:
        matches = [each for each in reading.matches if each.division == division]
        clubs = {name_key(name) for each in matches for name in (each.home, each.away)}
        parts[division] = replace(
            reading,
            matches=matches,
            memberships=[each for each in reading.memberships if name_key(each.club) in clubs],
            warnings=[] if parts else reading.warnings,
            divisions=[],
        )
    return parts
