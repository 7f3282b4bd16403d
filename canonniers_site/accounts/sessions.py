"""Knowing whether a browser is still who it was, long after its request."""

from collections.abc import Set
from hashlib import sha256
from typing import NamedTuple

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from canonniers_site.accounts.http import user_of

# It is asked at every move, and the ORM would take longer to build it than it takes to run.
_STILL_THERE = """
    SELECT 0, session_key FROM django_session WHERE session_key IN ({0}) AND expire_date > %s
    UNION ALL SELECT id, password FROM accounts_user WHERE id IN ({0}) AND is_active
"""


def _account(pk: int, password: str) -> tuple[int, str]:
    return pk, sha256(password.encode()).hexdigest()[:16]


class SignIn(NamedTuple):
    session_key: str | None
    account: tuple[int, str] | None
    """Its id, and a digest that changes with its password. None for a guest."""

    @classmethod
    def of(cls, request: HttpRequest) -> "SignIn":
        user = user_of(request)
        return cls(request.session.session_key, _account(user.pk, user.password) if user else None)


def still_good(sign_ins: Set[SignIn]) -> set[SignIn]:
    """Signing out, a new password, a suspension and a deleted account each end one."""
    if not sign_ins:
        return set()
    keys = [each.session_key for each in sign_ins]
    users = [each.account[0] if each.account else 0 for each in sign_ins]
    with connection.cursor() as cursor:
        now = cursor.db.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(_STILL_THERE.format(", ".join(["%s"] * len(keys))), [*keys, now, *users])
        found = {None, *(_account(pk, text) if pk else text for pk, text in cursor.fetchall())}
    return {each for each in sign_ins if each.session_key and {*each} <= found}
