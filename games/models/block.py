from django.conf import settings
from django.db import models
from django.db.models import F, Q

from canonniers_site.accounts.models import User


class Block(models.Model):
    """The two do not meet at a friendly table, whichever of them asks."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["by", "user"], name="each_block_once"),
            models.CheckConstraint(condition=~Q(by=F("user")), name="nobody_blocks_themselves"),
        ]

    def __str__(self) -> str:
        return str(self.user)


def kept_from(user: User | None) -> models.QuerySet[User]:
    """Those whom they have blocked, and those who have blocked them."""
    if user is None:
        return User.objects.none()
    by_others = Block.objects.filter(user=user).values("by")
    return User.objects.filter(Q(pk__in=user.blocks.values("user")) | Q(pk__in=by_others))
