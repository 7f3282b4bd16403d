"""Dates and times as people write them, in French, English, German or Dutch."""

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
NO_YEAR = 4
"""Stands in until the season is known. It is a leap year."""

_MONTHS = (
    "january janvier januari janner",
    "february fevrier februari",
    "march mars marz maart mrt mrz",
    "april avril",
    "may mai mei",
    "june juin juni",
    "july juillet juli",
    "august aout augustus",
    "september septembre",
    "october octobre oktober",
    "november novembre",
    "december decembre dezember",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"
)
_FILLERS = f"{_WEEKDAYS} er st nd rd th le at of the um om uhr uur"
_WITHOUT_A_YEAR = re.compile(r"\D*(\d\d?/\d\d?|\d\d?\.\d\d?\.|\d\d[.-]\d\d)\D*")
_TIME = re.compile(
    r"(?:(?<=\d)t|(?<![\d/.:+-]))(\d{1,2})"
    r"(?:(?:\s?[:h]\s?|\.(?=\d\d\s?[ap]\.?m\b))(\d\d)(?::\d\d(?:[.,]\d+)?)?|\s?h\b|(?=\s?[ap]\.?m\b))"
    r"\s?(?:([ap])\.?m\b\.?)?\s?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?"
)


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@lru_cache(maxsize=4096)
def weekdays_in(text: str) -> frozenset[int]:
    """Those that its first word may be: “di” is two. In “Mar 2” it is none, but the month."""
    words = re.findall(r"[^\W\d_]+", text[:80].lower())
    first = words[0] if words and len(words[0]) > 1 and text[0].isalpha() else "?"
    if month_named(first) and not (
        re.search(r"\d[/.-]\d", text) or any(map(month_named, words[1:]))
    ):
        return frozenset()
    return frozenset(n % 7 for n, name in enumerate(_WEEKDAYS.split()) if name.startswith(first))


def is_a_weekday(text: str) -> bool:
    return text.rstrip(".").isalpha() and bool(weekdays_in(text))


def is_a_time(text: str) -> bool:
    """Of day, alone in its cell."""
    pattern = r"([01]?\d|2[0-3])([:.][0-5]\d(:\d\d)?| ?h ?([0-5]\d)?|(?= ?[ap]m))( ?([ap]m|uhr|u))?"
    return bool(re.fullmatch(pattern, text.lower())) and not re.fullmatch(r"\d\.\d\d", text)


def month_named(word: str) -> int | None:
    key = name_key(word)
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(key) >= 3 and any(name.startswith(key) for name in names.split())
    ]
    return months[0] if len(months) == 1 else None


def read_time(text: str) -> time:
    found = _TIME.search(re.sub(r"^(\d\d?)[.u](\d\d)( ?u\w*)?$", r"\1:\2", text.lower()))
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


def read_moment(text: str) -> tuple[date, time | None]:
    """A day-first date with its year, and the time if the text has one."""
    day = day_in(text, Order.DAY_FIRST)
    return _with_its_time(text, day if day and day.year != NO_YEAR else None)


def read_in_either_order(text: str) -> tuple[date, time | None]:
    return _with_its_time(text, day_in(text, Order.DAY_FIRST) or day_in(text, Order.MONTH_FIRST))


def _with_its_time(text: str, day: date | None) -> tuple[date, time | None]:
    if day is None:
        raise ValidationError(
            _("“%(text)s” is not a date. Write it as 25/03/2027, or 2027-03-25.")
            % {"text": text[:40]}
        )
    found = _split(text)[1]
    return day, _time(found) if found else None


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
        return _parse_day(_split(text)[0], order)
    except (ValueError, OverflowError):
        return None


def _parse_day(text: str, order: Order) -> date:
    if re.fullmatch(r"[2-6]\d{4}([.,]0+)?", text):
        return SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date(_year(text[:4]), int(text[4:6]), int(text[6:]))
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in {"à", "a"}]
    # "mar" is both mardi and March, so the month is the last word that names one.
    months = [month for word in words if (month := month_named(word))]
    if not all(month_named(word) or _is_filler(word) for word in words):
        raise ValueError(text)
    if re.match(r"mar\.? +\d+[/.-]\d", text):
        months.pop(0)
    if months:
        numbers.insert(1, str(months[-1]))
    if len(numbers) == 2 and (months or _WITHOUT_A_YEAR.fullmatch(text)):
        numbers.append("")
    day, month, year = numbers
    if len(day) == 4:
        day, year = year, day
    elif order is Order.MONTH_FIRST and not months:
        day, month = month, day
    return date(_year(year) if year else NO_YEAR, int(month), int(day))


def _is_filler(word: str) -> bool:
    return len(word) >= 2 and any(filler.startswith(word) for filler in _FILLERS.split())


def _year(digits: str) -> int:
    if len(digits) != 2:
        if int(digits) not in YEARS:
            raise ValueError(digits)
        return int(digits)
    year = 2000 + int(digits)
    return year if year <= LAST_TWO_DIGIT_YEAR else year - 100
