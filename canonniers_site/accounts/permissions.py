"""A rule written once, which answers both "may she?" and "which ones may she?"."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Model, Q, QuerySet

from canonniers_site.accounts.models import User

M = TypeVar("M", bound=Model)
Rows = TypeVar("Rows", bound=QuerySet)
Condition = Callable[[User], Q]

# An empty Q would vanish from an "or".
EVERY_ROW, NO_ROW = Q(pk__isnull=False), Q(pk__in=[])
_SOME_USER, _SOME_ROW = -1, -2


def require(is_allowed: object) -> None:
    if not is_allowed:
        raise PermissionDenied


@dataclass(frozen=True, eq=False)
class Permission(Generic[M]):
    model: type[M]
    for_user: Condition
    for_anyone: Q

    def condition(self, user: User | None) -> Q:
        return self.for_anyone | self.for_user(user) if user else self.for_anyone

    def among(self, user: User | None, rows: Rows) -> Rows:
        return rows.filter(self.condition(user))

    def all(self, user: User | None) -> QuerySet[M]:
        return self.among(user, self.model._default_manager.all())

    def __call__(self, user: User | None, row: M) -> bool:
        if user is None and self.for_anyone is NO_ROW:
            return False
        sql, parameters = _query_of(self, user and user.is_superuser)
        ids = {_SOME_USER: user and user.pk, _SOME_ROW: row.pk}
        with connection.cursor() as cursor:
            cursor.execute(sql, [ids.get(each, each) for each in parameters])
            return cursor.fetchone() is not None

    def require(self, user: User | None, row: M) -> None:
        require(self(user, row))


@cache
def _query_of(rule: Permission, is_superuser: bool | None) -> tuple[str, tuple[Any, ...]]:
    """Built once, since the ORM takes far longer to build it than it takes to run."""
    user = None if is_superuser is None else User(pk=_SOME_USER, is_superuser=is_superuser)
    return rule.all(user).filter(pk=_SOME_ROW).order_by().values("pk").query.sql_with_params()


def permission(model: type[M], anyone: Q = NO_ROW) -> Callable[[Condition], Permission[M]]:
    """Makes a rule of a function that picks a user's rows. `anyone` picks those open to all.

    Of the user, the function may read only `pk` and `is_superuser`.
    """
    return lambda for_user: Permission(model, for_user, anyone)
