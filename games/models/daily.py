from django.conf import settings
from django.db import models

from games.models.game import Game


class DailyDeal(models.Model):
    """It is shuffled when it is first asked for, so there is nothing to work out beforehand."""

    day = models.DateField(unique=True)
    deck = models.JSONField()
    expert_score = models.JSONField(null=True, help_text="Its goals and the robot's, once played.")

    def __str__(self) -> str:
        return f"Deal of {self.day}"


class DailyTry(models.Model):
    """The one that counts, for an account."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="tries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_tries")
    game = models.OneToOneField(Game, models.CASCADE, related_name="daily_try")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "user"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.user}, {self.deal}"
