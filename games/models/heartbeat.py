from django.db import models


class Heartbeat(models.Model):
    """One row, marked every second by the sweep and by the web processes."""

    swept_at = models.DateTimeField(null=True)
    served_at = models.DateTimeField(null=True)
    up_since = models.DateTimeField(help_text="When the last outage ended.")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_heartbeat")]

    def __str__(self) -> str:
        return f"Up since {self.up_since}"
