"""What ties a federation's past to its present."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import LONGEST_NAME, Club
from leagues.models.competitions import Competition
from leagues.models.federations import Federation
from leagues.models.register import Person


class Merger(models.Model):
    """It lasts until it is undone. The log keeps the trace of both."""

    class Kind(models.TextChoices):
        PEOPLE = "people", _("Two records of one person")
        CLUBS = "clubs", _("Two records of one club")
        UNION = "union", _("Two clubs that have joined")

    federation = models.ForeignKey(Federation, models.CASCADE, related_name="mergers")
    kind = models.CharField(max_length=6, choices=Kind)
    clubs = models.ManyToManyField(Club, related_name="mergers", help_text="Those that gave way.")
    into = models.ForeignKey(Club, models.CASCADE, null=True, related_name="origins")
    people = models.ManyToManyField(Person, related_name="mergers")
    changes = models.JSONField(
        default=list,
        encoder=DjangoJSONEncoder,
        help_text="Each: a model, an id and its old values.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()


class PastWinner(models.Model):
    """Of a season from before the site. It belongs to all the seasons of its competition."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="past_winners")
    season = models.CharField(_("season"), max_length=20)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="past_titles")

    class Meta:
        ordering = ["-season", "pk"]
        verbose_name = _("past winner")
        verbose_name_plural = _("past winners")

    def __str__(self) -> str:
        return f"{self.season}, {self.name}"
