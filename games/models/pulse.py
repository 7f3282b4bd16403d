from django.db import models


class Pulse(models.Model):
    """One row that the sweep touches every second. A gap in it means that the site was down."""

    beat_at = models.DateTimeField()
    up_since = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_pulse")]

    def __str__(self) -> str:
        return f"Last sweep at {self.beat_at}"
