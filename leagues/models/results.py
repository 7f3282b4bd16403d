from operator import attrgetter

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Member
from leagues.models.fixtures import Fixture, Side
from leagues.models.matches import FixtureTable
from leagues.rules.outcomes import Verdict

MOST_GOALS = 999


class Result(models.Model):
    """One version of a fixture's result. A correction is a new row; the old ones are kept."""

    class Kind(models.TextChoices):
        PLAYED = "played", _("Played")
        CONCEDED = "conceded", _("Given up")
        FORFEIT = "forfeit", _("Forfeit")
        AWARDED = "awarded", _("Awarded")

    class Source(models.TextChoices):
        TABLE = "table"
        CAPTAINS = "captains"
        ORGANISER = "organiser"
        IMPORT = "import"
        WITHDRAWAL = "withdrawal"

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="results")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYED)
    verdict = models.CharField(
        max_length=10, choices=[(each.value, each.value) for each in Verdict]
    )
    home_goals = models.PositiveSmallIntegerField()
    away_goals = models.PositiveSmallIntegerField()
    boards = models.JSONField(default=list, help_text="Each real table's score, if it has several.")
    source = models.CharField(max_length=10, choices=Source)
    is_rated = models.BooleanField(default=False)
    is_penalty = models.BooleanField(default=False, help_text="A forfeit of a match played.")
    reason = models.CharField(max_length=200, blank=True)
    recorded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    recorded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~Q(kind="forfeit", verdict="draw"), name="a_forfeit_is_never_a_draw"
            )
        ]

    def __str__(self) -> str:
        return f"{self.home_goals}–{self.away_goals}"

    @property
    def label(self) -> str:
        return str(_("By penalty")) if self.is_penalty else self.get_kind_display()

    def says_the_same_as(self, other: "Result") -> bool:
        facts = attrgetter("home_goals", "away_goals", "verdict")
        both_or_neither = (self.kind == self.Kind.FORFEIT) == (other.kind == self.Kind.FORFEIT)
        return bool(facts(self) == facts(other)) and both_or_neither


class GoalPile(models.Model):
    """One goal. Its cards and its scorer are known for online matches, and may not be otherwise."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="goal_piles")
    side = models.CharField(max_length=4, choices=Side)
    scorer = models.ForeignKey(Member, models.PROTECT, null=True, related_name="goal_piles")
    cards = models.JSONField(default=list)
    table = models.ForeignKey(FixtureTable, models.SET_NULL, null=True, related_name="goal_piles")
    move = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Goal by {self.scorer or self.side}"
