from django.conf import settings
from django.db import models
from django.db.models import F, Q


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
