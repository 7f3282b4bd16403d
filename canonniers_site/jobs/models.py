from collections.abc import Iterable

from django.db import models


def as_text(ids: Iterable[int]) -> str:
    return " ".join(map(str, ids))


class Job(models.Model):
    """Work that is waiting or under way. The row goes when it is done."""

    class State(models.TextChoices):
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"

    name = models.CharField(max_length=40, help_text="Of its kind.")
    arguments = models.CharField(max_length=80, blank=True)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(help_text="When it is next tried, or else taken for lost.")
    attempts = models.PositiveIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0, help_text="In percent.")
    is_asked_again = models.BooleanField(default=False, help_text="Since it began to run.")

    class Meta:
        ordering = ["due_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["name", "arguments"], name="each_job_once")]

    def __str__(self) -> str:
        return f"{self.name} {self.arguments}".strip()

    @property
    def ids(self) -> list[int]:
        return [int(each) for each in self.arguments.split()]
