from django.conf import settings
from django.db import models

from leagues.models.clubs import Member
from leagues.models.fixtures import Fixture, Side


class Scoresheet(models.Model):
    """A match at a real table, as one side notes it. It becomes a result once it is confirmed."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="scoresheet")
    side = models.CharField(max_length=4, choices=Side, blank=True, help_text="Empty: organiser.")
    kept_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    no_show = models.BooleanField(default=False, help_text="The other side never came.")
    was_postponed = models.BooleanField(default=False, help_text="And is again, if torn up.")
    was_due_at = models.DateTimeField(null=True, help_text="The kick-off before it was opened.")
    opened_at = models.DateTimeField(auto_now_add=True)
    submitted_at = models.DateTimeField(null=True)
    objection = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return "{}–{}".format(*self.score)

    @property
    def score(self) -> tuple[int, int]:
        sides = [goal.side for goal in self.goals.all()]
        return sides.count(Side.HOME), sides.count(Side.AWAY)

    def boards(self, tables: int) -> list[tuple[int, int]]:
        goals = [(goal.table, goal.side) for goal in self.goals.all()]
        last = max([tables, *(table for table, _side in goals)])
        return [
            (goals.count((table, Side.HOME)), goals.count((table, Side.AWAY)))
            for table in range(1, last + 1)
        ]

    @property
    def last_table(self) -> int:
        return ([1] + [goal.table for goal in self.goals.all()])[-1]

    @property
    def table_scores(self) -> tuple[tuple[int, int], ...]:
        goals = [(goal.table, goal.side) for goal in self.goals.all()]
        return tuple(
            (goals.count((table, Side.HOME)), goals.count((table, Side.AWAY)))
            for table in {table for table, _side in goals} or [1]
        )


class NotedGoal(models.Model):
    sheet = models.ForeignKey(Scoresheet, models.CASCADE, related_name="goals")
    side = models.CharField(max_length=4, choices=Side)
    scorer = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Goal by {self.scorer or self.side}"
