from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q

from leagues.models import Entry
from leagues.models.fixtures import Fixture, Side
from leagues.models.options import Venue


class Message(models.Model):
    """One post in a fixture's threads: a few words, an offer of times, or both."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    team = models.ForeignKey(
        Entry, models.CASCADE, null=True, related_name="+", help_text="Only that team reads it."
    )
    text = models.CharField(max_length=500, blank=True)
    side = models.CharField(max_length=4, choices=Side, blank=True, help_text="Who offers.")
    offered = models.JSONField(default=list)
    venue = models.CharField(max_length=10, choices=Venue, blank=True)
    is_open = models.BooleanField(default=False, help_text="The offer awaits an answer.")
    accepted = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"], condition=Q(is_open=True), name="one_open_offer"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def times(self) -> list[datetime]:
        return [datetime.fromisoformat(each) for each in self.offered]
