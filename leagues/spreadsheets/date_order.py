"""Whether a file's 03/04/2027 is in April or in March."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from itertools import pairwise
from statistics import median_low

from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leagues.spreadsheets.contents import Match, Place, Question, Reading
from leagues.spreadsheets.dates import NO_YEAR, Order, day_in, weekdays_in

Days = Mapping[str, date | None]
"""What each written date would be in one order, if it can be read in it."""


def settle(reading: Reading, written: Mapping[Place, str]) -> None:
    texts = dict.fromkeys(written.values())
    days = {order: {text: day_in(text, order) for text in texts} for order in Order}
    order = _order(reading, written, days)
    for index, match in enumerate(reading.matches):
        if (text := written.get(match.place)) and days[order][text] != match.day:
            if days[order][text] is None:
                raise ValidationError(match.place.about(_against(order, text)))
            reading.matches[index] = match._replace(day=days[order][text])


def _order(reading: Reading, written: Mapping[Place, str], days: Mapping[Order, Days]) -> Order:
    day_first, month_first = days[Order.DAY_FIRST], days[Order.MONTH_FIRST]
    differing = [text for text in day_first if day_first[text] != month_first[text]]
    if not differing:
        return Order.DAY_FIRST
    question = _question(differing[0], days)
    if question.key in reading.answers:
        return Order(reading.ask(question))
    if shown := [text for text in differing if not (day_first[text] and month_first[text])]:
        # If the rows disagree, the fewer are refused.
        order = max(Order, key=lambda order: sum(bool(days[order][text]) for text in shown))
        is_sure = order is Order.DAY_FIRST or len(shown) > 1 or not _may_be_a_slip(days)
        return order if is_sure else Order(reading.ask(question) or order)
    if any(day and day.year == NO_YEAR for day in day_first.values()):
        return Order(reading.ask(question) or Order.DAY_FIRST)
    if len(fitting := [order for order in Order if _weekdays_fit(days[order])]) == 1:
        return fitting[0]
    steps_back = {order: _steps_back(reading.matches, written, days[order]) for order in Order}
    if steps_back[Order.MONTH_FIRST] and not steps_back[Order.DAY_FIRST]:
        return Order.DAY_FIRST
    if steps_back[Order.DAY_FIRST] and not steps_back[Order.MONTH_FIRST]:
        # One step back may be a round that was put off as a whole.
        is_sure = steps_back[Order.DAY_FIRST] > 1 or _is_regular(month_first)
        return Order(
            reading.ask(question._replace(default=Order.MONTH_FIRST if is_sure else ""))
            or Order.DAY_FIRST
        )
    return Order(reading.ask(question) or Order.DAY_FIRST)


def _may_be_a_slip(days: Mapping[Order, Days]) -> bool:
    """Of a single month-first date, whether the others follow each other only if read day first."""
    day_first, month_first = ([*filter(None, days[order].values())] for order in Order)
    return (
        len(day_first) > 1 and day_first == sorted(day_first) and month_first != sorted(month_first)
    )


def _is_regular(days: Days) -> bool:
    """All on one day of the week, or several that are never more than a month apart."""
    dates = sorted(set(filter(None, days.values())))
    is_steady = len(dates) > 2 and all((b - a).days <= 31 for a, b in pairwise(dates))
    return is_steady or len({day.weekday() for day in dates}) == 1


def _weekdays_fit(days: Days) -> bool:
    named = ((day, weekdays_in(text)) for text, day in days.items())
    return all(day and (not weekdays or day.weekday() in weekdays) for day, weekdays in named)


def _steps_back(matches: list[Match], written: Mapping[Place, str], days: Days) -> int:
    """By each round's middle date, since a postponed match strays from its round."""
    rounds: defaultdict[int, list[date]] = defaultdict(list)
    for match in matches:
        if match.round and (day := days.get(written.get(match.place, ""))):
            rounds[match.round].append(day)
    middles = (median_low(rounds[number]) for number in sorted(rounds))
    return sum(one > following for one, following in pairwise(middles))


def _question(example: str, days: Mapping[Order, Days]) -> Question:
    names = {Order.DAY_FIRST: _("Day first"), Order.MONTH_FIRST: _("Month first")}
    choices = {
        order.value: f"{names[order]} ({date_format(day, 'j F' if day.year == NO_YEAR else None)})"
        if (day := days[order][example])
        else names[order]
        for order in Order
    }
    text = _("Is the day or the month first in dates such as “%(text)s”?") % {"text": example[:40]}
    return Question("dates", "", text, choices)


def _against(order: Order, text: str) -> str:
    if order is Order.DAY_FIRST:
        return _("“%(text)s” is not written day first, like the other dates.") % {"text": text[:40]}
    return _("“%(text)s” is not written month first, like the other dates.") % {"text": text[:40]}
