"""What the organiser decided, kept for everyone to see."""

from django.conf import settings
from django.db import models

from canonniers_site.core import sentences
from leagues.models.competitions import Competition
from leagues.models.fixtures import Fixture


class LogLine(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="log")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="log")
    code = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    reason = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return sentences.word(self.code, self.facts)


class Ruling(models.Model):
    """An order for teams that the results left level."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rulings")
    by_lots = models.BooleanField()
    order = models.JSONField(help_text="Ids of entries, the best first.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Order {self.order}"
