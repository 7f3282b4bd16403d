from django.db import models

from games.models.game import Game


class Advice(models.Model):
    """What the expert would do after `move` moves, knowing what the seat on turn then knew."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="advice", db_index=False)
    move = models.PositiveIntegerField()
    action = models.CharField(max_length=30, blank=True, help_text="Empty while it thinks.")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(action=""), name="advice_owed")]
        constraints = [models.UniqueConstraint(fields=["game", "move"], name="one_advice_a_move")]

    def __str__(self) -> str:
        return self.action
