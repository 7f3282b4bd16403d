from datetime import datetime, timedelta

from django.db import models

OUTAGE = timedelta(seconds=4)
"""The shortest gap between two marks that counts as one."""


class Heartbeat(models.Model):
    """One row, marked every second by the sweep and by the web processes."""

    swept_at = models.DateTimeField(null=True)
    served_at = models.DateTimeField(null=True)
    up_since = models.DateTimeField(help_text="When the last outage ended.")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_heartbeat")]

    def __str__(self) -> str:
        return f"Up since {self.up_since}"

    @property
    def down_since(self) -> datetime:
        """Given that there has been an outage: when the part of it that is not made good began."""
        marks = filter(None, (self.swept_at, self.served_at))
        return max(min(marks, default=self.up_since), self.up_since)

    @classmethod
    def served_until(cls, now: datetime) -> datetime:
        """It is `now`, unless an outage has yet to be noticed."""
        silent = cls.objects.filter(served_at__lt=now - OUTAGE).first()
        return silent.down_since if silent else now
