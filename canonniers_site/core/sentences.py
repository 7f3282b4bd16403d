"""Sentences that are stored as a code and some facts, and worded for each reader.

The codes are in the database, so one that has been used must never be removed.
"""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django.utils.formats import date_format
from django.utils.html import strip_tags

from canonniers_site.core.tags import when

_known: dict[str, Any] = {}


def register(sentences: Mapping[str, Any]) -> None:
    _known.update(sentences)


def storable(facts: Mapping[str, object]) -> dict[str, str]:
    return {
        name: value.isoformat() if isinstance(value, datetime) else str(value)
        for name, value in facts.items()
    }


def word(code: str, facts: Mapping[str, str]) -> str:
    """In the current language."""
    return str(_known[code]) % {name: _worded(name, value) for name, value in facts.items()}


def _worded(name: str, value: str) -> str:
    """A fact named `…_at` is a time, `…_day` a date, and `…_codes` a list of codes."""
    if name.endswith("_day"):
        return date_format(date.fromisoformat(value))
    if name.endswith("_at"):
        return strip_tags(when(datetime.fromisoformat(value)))
    if name.endswith("_codes"):
        return " › ".join(str(_known[code]) for code in value.split()) or "–"
    return value
