"""Dates and times as people write them, in French or English."""

import re
from datetime import UTC, date, time, timedelta, timezone
from enum import StrEnum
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
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche"
)
_FILLERS = f"{_WEEKDAYS} er st nd rd th le at of the"
_TIME = re.compile(
    r"(?:(?<=\d)t|(?<![\d/.:+-]))(\d{1,2})"
    r"(?:(?:\s?[:h]\s?|\.(?=\d\d\s?[ap]\.?m\b))(\d\d)(?::\d\d(?:[.,]\d+)?)?|\s?h\b|(?=\s?[ap]\.?m\b))"
    r"\s?(?:([ap])\.?m\b\.?)?\s?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?"
)


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def weekday_in(text: str) -> int | None:
    """Of a date in figures alone: beside a month's name, “mar” could be that."""
    found = re.match(r"([a-z]{3,})\W+\d+[/.-]\d", text.lower())
    names = enumerate(_WEEKDAYS.split())
    return next((index % 7 for index, name in names if found and name.startswith(found[1])), None)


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
    hour = int(hours)
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif half == "a":
        hour = 24  # “20:30 pm” says one thing twice, but “15am” says two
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


def read_moment(text: str, order: Order = Order.DAY_FIRST) -> tuple[date, time | None]:
    """The day, and the time if the text has one."""
    day, found = day_in(text, order), _split(text)[1]
    if day is None:
        raise ValidationError(
            _("“%(text)s” is not a date. Write it as 25/03/2027, or 2027-03-25.")
            % {"text": text[:40]}
        )
    return day, _time(found) if found else None


def read_in_either_order(text: str) -> tuple[date, time | None]:
    return read_moment(
        text, Order.DAY_FIRST if day_in(text, Order.DAY_FIRST) else Order.MONTH_FIRST
    )


def is_a_date(text: str) -> bool:
    return any(day_in(text, order) for order in Order)


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """Into its day and its time. A bracketed remark such as “(P)” is ignored."""
    rest = re.sub(r"\(.*?\)", " ", text[:80].lower())
    found = _TIME.search(rest)
    if found:
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    return rest.strip(), found


@lru_cache(maxsize=4096)
def day_in(text: str, order: Order) -> date | None:
    try:
        day = _parse_day(_split(text)[0], order)
    except (ValueError, OverflowError):
        return None
    return day if day.year in YEARS else None


def _parse_day(text: str, order: Order) -> date:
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
    day, month, year = numbers
    if len(day) == 4:
        day, year = year, day
    elif order is Order.MONTH_FIRST and not months:
        day, month = month, day
    return date(_year(year), int(month), int(day))


def _is_filler(word: str) -> bool:
    return len(word) >= 2 and any(filler.startswith(word) for filler in _FILLERS.split())


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    year = 2000 + int(digits)
    return year if year <= LAST_TWO_DIGIT_YEAR else year - 100
