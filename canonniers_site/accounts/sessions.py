"""Knowing whether a browser is still who it was, long after its request."""

from collections.abc import Set
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from canonniers_site.accounts.http import user_of
from canonniers_site.accounts.models import User


class SignIn(NamedTuple):
    session_key: str | None
    account: tuple[int, str] | None
    """Its id and its password's hash. None for a guest."""

    @classmethod
    def of(cls, request: HttpRequest) -> "SignIn":
        user = user_of(request)
        return cls(request.session.session_key, (user.pk, user.password) if user else None)


def still_good(sign_ins: Set[SignIn]) -> set[SignIn]:
    """Signing out, a new password, a suspension and a deleted account each end one."""
    if not sign_ins:
        return set()
    sessions = Session.objects.filter(pk__in=[each.session_key for each in sign_ins])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.account[0] for each in sign_ins if each.account])
    accounts = {None, *users.filter(is_active=True).values_list("pk", "password")}
    return {each for each in sign_ins if each.session_key in keys and each.account in accounts}
