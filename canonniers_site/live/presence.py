"""Who is looking at which page. It is only in the cache: forgotten, they count as away."""

from urllib.parse import urlsplit

from django.core.cache import cache

LASTS_SECONDS = 45  # presence.js speaks every 30
Person = int | str
"""A user's id, or a guest's key."""


def note(person: Person, path: str, *, is_looking: bool = True) -> None:
    if is_looking:
        cache.set(f"looking:{person}", path, LASTS_SECONDS)
    elif is_looking_at(person, path):
        cache.delete(f"looking:{person}")


def is_looking_at(person: Person, url: str) -> bool:
    return bool(cache.get(f"looking:{person}") == urlsplit(url).path)
