"""Dates that have no year are taken to be those of one season."""

import re
from collections.abc import Mapping
from datetime import date
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.spreadsheets.contents import Match, Place, Question, Reading
from leagues.spreadsheets.dates import NO_YEAR, weekdays_in

# A list runs forwards more often than backwards.
COST_OF_A_STEP_BACK = 2.5
# Weekdays come round again after five years at the least.
YEARS_BACK, YEARS_AHEAD = 2, 1
SEASON_IN_A_TITLE = re.compile(r"\b((?:19|20)\d\d) ?[-–/] ?(?:19|20)?(\d\d)\b(?![-/.]\d)")
SEASONS_BEGIN_FROM = 7


def settle(reading: Reading, written: Mapping[Place, str], title: str, *, optional: bool) -> None:
    """`optional` is for dates that only head their blocks, and that the matches can do without."""
    dated = [(each, each.day) for each in reading.matches if each.day]
    lacking = [(each, day) for each, day in dated if day.year == NO_YEAR]
    if not lacking:
        return
    if all(each.round for each, _day in dated):
        dated.sort(key=lambda pair: pair[0].round or 0)
    first_month = _first_month([day.month for _each, day in dated])

    def in_season(day: date, year: int) -> date | None:
        try:
            return day.replace(year=year + (day.month < first_month))
        except ValueError:
            return None

    def weekdays_fit(year: int) -> bool:
        days = ((in_season(day, year), weekdays_in(written[each.place])) for each, day in lacking)
        return all(day and (not named or day.weekday() in named) for day, named in days)

    shown = {day.year - (day.month < first_month) for _each, day in dated if day.year != NO_YEAR}
    if len(shown) > 1:
        remark = _("This date has no year, and the others are of more than one season.")
        raise ValidationError(lacking[0][0].place.about(remark))
    today = timezone.localdate().year
    has_weekdays = any(weekdays_in(written[each.place]) for each, _day in lacking)
    recent = range(today - YEARS_BACK, today + YEARS_AHEAD + 1) if has_weekdays else ()
    likely = list(shown) or [
        year for year in _titled(title, first_month) or recent if weekdays_fit(year)
    ]
    first = min(dated, key=lambda pair: ((pair[1].month - first_month) % 12, pair[1].day))[0]
    question = Question(
        "season",
        "",
        _("Dates have no year. In which year is the season's first, “%(text)s”?")
        % {"text": written[first.place][:40]},
        {},
        str(likely[0]) if len(likely) == 1 else "",
        pattern=r"(19|20)\d\d",
        is_optional=optional,
    )
    year = int(reading.ask(question) or 0)
    if year and not weekdays_fit(year):
        remark = _("Some dates do not fall on their weekdays in a season that begins in %(year)s.")
        reading.warnings.append(remark % {"year": year})

    def with_its_year(match: Match) -> Match:
        if not match.day or match.day.year != NO_YEAR:
            return match
        day = in_season(match.day, year) if year else None
        if year and not day:
            raise ValidationError(match.place.about(_("That year has no 29 February.")))
        return match._replace(day=day)

    reading.matches = list(map(with_its_year, reading.matches))


def _first_month(months: list[int]) -> int:
    """The one from which the rows, in their order, wander least through the calendar."""
    steps = [(one, following) for one, following in pairwise(months) if one != following]

    def wandering(first: int) -> float:
        moves = ((following - first) % 12 - (one - first) % 12 for one, following in steps)
        return sum(move if move > 0 else -move * COST_OF_A_STEP_BACK for move in moves)

    return min(dict.fromkeys(months), key=wandering)


def _titled(title: str, first_month: int) -> list[int]:
    """In “Season 2026/27”, a list that begins in January begins in 2027."""
    seasons = SEASON_IN_A_TITLE.findall(title)
    years = {int(one) for one, other in seasons if (int(one) + 1) % 100 == int(other)}
    return [year + (first_month < SEASONS_BEGIN_FROM) for year in years]
