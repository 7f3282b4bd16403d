"""What the organiser decided. Everyone sees the ruling, but not always its reason."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models

from canonniers_site.core import sentences
from leagues.models import Entry
from leagues.models.clubs import Club
from leagues.models.competitions import Competition
from leagues.models.federations import HAS_ONE_OWNER, Federation
from leagues.models.fixtures import Fixture


class LogLine(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="log")
    federation = models.ForeignKey(Federation, models.CASCADE, null=True, related_name="log")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="log")
    code = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    reason = models.CharField(max_length=200, blank=True)
    is_reason_public = models.BooleanField(default=False)
    clubs = models.ManyToManyField(Club, related_name="+", help_text="Those its reason concerns.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.CheckConstraint(condition=HAS_ONE_OWNER, name="a_line_has_one_owner")]

    def __str__(self) -> str:
        return sentences.word(self.code, self.facts)

    def share_reason_with(self, teams: Iterable[Entry]) -> None:
        self.clubs.add(*(team.club_id for team in teams if team.club_id))

    def teams_concerned(self) -> models.QuerySet[Entry]:
        return Entry.objects.filter(competition=self.competition_id, club__in=self.clubs.all())

    @property
    def is_an_objection(self) -> bool:
        """Its reason is then a captain's words, which are not the organiser's to publish."""
        return self.code == "result_disputed"


class Ruling(models.Model):
    """An order for teams that the results left level."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rulings")
    by_lots = models.BooleanField()
    order = models.JSONField(help_text="Ids of entries, the best first.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Order {self.order}"
