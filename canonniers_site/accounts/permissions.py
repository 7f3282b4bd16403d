"""A rule written once, which answers both "may she?" and "which ones may she?"."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet

from canonniers_site.accounts.models import User

M = TypeVar("M", bound=Model)
Rows = TypeVar("Rows", bound=QuerySet)
Condition = Callable[[User], Q]

# An empty Q would vanish from an "or".
EVERY_ROW, NO_ROW = Q(pk__isnull=False), Q(pk__in=[])


def require(is_allowed: object) -> None:
    if not is_allowed:
        raise PermissionDenied


@dataclass(frozen=True)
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
        if user is None and self.for_anyone is NO_ROW:  # most visitors' pages ask, so it is free
            return False
        return self.all(user).filter(pk=row.pk).exists()

    def require(self, user: User | None, row: M) -> None:
        require(self(user, row))


def permission(model: type[M], anyone: Q = NO_ROW) -> Callable[[Condition], Permission[M]]:
    """Makes a rule of a function that picks a user's rows. `anyone` picks those open to all."""
    return lambda for_user: Permission(model, for_user, anyone)
