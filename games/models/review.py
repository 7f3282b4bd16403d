from django.db import models

from games.models.game import Game


class Review(models.Model):
    """The row is made when someone first asks for it, and a worker fills it in."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    chances = models.JSONField(null=True, help_text="Empty until it is ready.")
    decisions = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(chances__isnull=True), name="reviews_owed"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game}"
