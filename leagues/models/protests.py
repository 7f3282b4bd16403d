from django.conf import settings
from django.db import models
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from leagues.models.entries import Entry
from leagues.models.fixtures import Fixture, Side
from leagues.models.results import Result

LONGEST_TEXT = 1000


class ProtestQuerySet(models.QuerySet["Protest"]):
    def open(self) -> "ProtestQuerySet":
        """One lapses if its result is replaced some other way."""
        return self.filter(outcome="", result=F("fixture__result"))


class Protest(models.Model):
    """A side's case against a result that counts."""

    class Outcome(models.TextChoices):
        STANDS = "stands", _("The result stands")
        REPLAY = "replay", _("The match is replayed")
        PENALTY = "penalty", _("The match is lost by penalty")

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="protests")
    result = models.ForeignKey(Result, models.CASCADE, related_name="protests")
    side = models.CharField(max_length=4, choices=Side)
    grounds = models.TextField(max_length=LONGEST_TEXT)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    answer = models.TextField(max_length=LONGEST_TEXT, blank=True)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    outcome = models.CharField(max_length=7, choices=Outcome, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ProtestQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["result", "side"], name="one_protest_a_side")
        ]

    def __str__(self) -> str:
        return str(self.fixture)

    def get_absolute_url(self) -> str:
        return f"{self.fixture.get_absolute_url()}#protest-{self.pk}"

    @property
    def is_open(self) -> bool:
        return not self.outcome and self.result_id == self.fixture.result_id

    @property
    def team(self) -> Entry:
        return self.fixture.team(self.side)

    @property
    def rival(self) -> Entry:
        return self.fixture.team(Side(self.side).other)
