"""Showing what a change would do, by making it and rolling it back."""

from collections.abc import Callable
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction

from canonniers_site.core import long_writes
from leagues.common.locks import takes_long
from leagues.models import Competition

Shown = TypeVar("Shown")


class Attempt(NamedTuple, Generic[Shown]):
    shown: Shown
    digest: str
    """For the page to send back with its confirmation."""
    is_kept: bool


def digest_of(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()


def attempt(
    competition: Competition | None,
    change: Callable[[], tuple[Shown, object]],
    confirmed: str = "",
    *,
    is_long: bool = False,
) -> Attempt[Shown]:
    """`change` makes it, and gives what to show and the facts that the reader agrees to.

    It is kept only if those facts have the `confirmed` digest, so nothing unseen is applied.
    """
    within = long_writes.atomic if confirmed else long_writes.rehearsal
    with within(is_long=is_long or bool(competition and takes_long(competition))):
        shown, facts = change()
        digest = digest_of(facts)
        transaction.set_rollback(digest != confirmed)
    return Attempt(shown, digest, digest == confirmed)
