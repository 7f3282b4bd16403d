"""Dates and times as they are written in France and Britain: day first, or in ISO form."""

import re
from datetime import UTC, date, time, timedelta, timezone
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.rules.names import name_key

YEARS = range(1900, 2100)
LAST_TWO_DIGIT_YEAR = 2059
SPREADSHEET_EPOCH = date(1899, 12, 30)

_MONTHS = (
    "january janvier",
    "february fevrier",
    "march mars",
    "april avril",
    "may mai",
    "june juin",
    "july juillet",
    "august aout",
    "september septembre",
    "october octobre",
    "november novembre",
    "december decembre",
)
_FILLERS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche er st nd rd th le at of the"
)
_TIME = re.compile(
    r"(?:(?<=\d)t|(?<![\d/.:+-]))(\d{1,2})"
    r"(?:\s?[:h]\s?(\d\d)(?::\d\d(?:[.,]\d+)?)?|\s?h\b|(?=\s?[ap]\.?m\b))"
    r"\s?(?:([ap])\.?m\b\.?)?\s?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?"
)


def month_named(word: str) -> int | None:
    key = name_key(word)
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(key) >= 3 and any(name.startswith(key) for name in names.split())
    ]
    return months[0] if len(months) == 1 else None


def read_time(text: str) -> time:
    found = _TIME.search(re.sub(r"^(\d\d?)\.(\d\d)$", r"\1:\2", text.lower()))
    if found is None:
        raise ValidationError(_("“%(text)s” is not a time.") % {"text": text[:40]})
    return _time(found)


def _time(found: re.Match[str]) -> time:
    hours, minutes, half, offset = found.groups()
    if offset and not offset.isalpha() and not re.match(r"\d{4}-", found.string):
        offset = None  # outside ISO form, "20:30-22:00" is from one time to another
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
    try:
        return time(hour, int(minutes or 0), tzinfo=_zone(offset))
    except ValueError:
        raise ValidationError(_("“%(text)s” is not a time.") % {"text": found[0]}) from None


def _zone(offset: str | None) -> timezone | None:
    if not offset or offset.isalpha():
        return UTC if offset else None
    digits = offset[1:].replace(":", "")
    span = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
    return timezone(span if offset[0] == "+" else -span)


def read_moment(text: str) -> tuple[date, time | None]:
    """The day, and the time if the text has one. A bracketed remark such as “(P)” is ignored."""
    rest = re.sub(r"\(.*?\)", " ", text[:80].lower())
    found = _TIME.search(rest)
    if found:
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    day = _day(rest.strip())
    if day is None:
        raise ValidationError(
            _("“%(text)s” is not a date. Write the day first (25/03/2027), or 2027-03-25.")
            % {"text": text[:40]}
        )
    return day, _time(found) if found else None


@lru_cache(maxsize=4096)
def _day(text: str) -> date | None:
    try:
        day = _parse_day(text)
    except (ValueError, OverflowError):
        return None
    return day if day.year in YEARS else None


def _parse_day(text: str) -> date:
    if re.fullmatch(r"[2-6]\d{4}([.,]0+)?", text):
        return SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in {"à", "a"}]
    # "mar" is both mardi and March, so the month is the last word that names one.
    months = [month for word in words if (month := month_named(word))]
    if not all(month_named(word) or _is_filler(word) for word in words):
        raise ValueError(text)
    if re.match(r"mar\.? +\d+[/.-]\d", text):
        months.pop(0)
    if months:
        first, last = numbers
        numbers = [first, str(months[-1]), last]
    day, month, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
    return date(_year(year), int(month), int(day))


def _is_filler(word: str) -> bool:
    return len(word) >= 2 and any(filler.startswith(word) for filler in _FILLERS.split())


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    year = 2000 + int(digits)
    return year if year <= LAST_TWO_DIGIT_YEAR else year - 100
