"""Figures that are worked out from the results, and can always be worked out again."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from leagues.models.clubs import Club
from leagues.models.competitions import Competition

MATCHES_TO_BE_RANKED = 5


class Rating(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="rating"
    )
    club = models.OneToOneField(Club, models.CASCADE, null=True, related_name="rating")
    points = models.IntegerField()
    matches = models.PositiveIntegerField()
    history = models.JSONField(help_text="The points before any match, and after each.")

    class Meta:
        ordering = ["-points", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(user=None, club__isnull=False) | Q(club=None, user__isnull=False),
                name="rates_a_user_or_a_club",
            )
        ]

    def __str__(self) -> str:
        return f"{self.points}?" if self.is_provisional else str(self.points)

    @property
    def is_provisional(self) -> bool:
        return self.matches < MATCHES_TO_BE_RANKED


class Forecast(models.Model):
    competition = models.OneToOneField(Competition, models.CASCADE, related_name="forecast")
    version = models.PositiveIntegerField(help_text="The competition's, when it was last checked.")
    basis = models.CharField(max_length=64, help_text="A digest of what it was simulated from.")
    chances = models.JSONField(help_text="By entry, the chance of each place.")

    def __str__(self) -> str:
        return f"Forecast of {self.competition}"
