from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from leagues.models.competitions import Competition
from leagues.models.entries import Entry
from leagues.models.rooms import Room


class TeamDates(models.Model):
    """How one team's season differs from its club's home evenings. The lists hold ISO dates."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="dates")
    weekday = models.PositiveSmallIntegerField(
        _("home evening"), null=True, blank=True, choices=list(WEEKDAYS.items())
    )
    time = models.TimeField(_("kick-off"), null=True, blank=True)
    room = models.ForeignKey(
        Room, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("room")
    )
    also_hosts = models.JSONField(default=list)
    does_not_host = models.JSONField(default=list)
    cannot = models.JSONField(default=list)
    answered_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "team dates"

    def __str__(self) -> str:
        return f"Dates of {self.entry}"


class CalendarPlan(models.Model):
    """What the planner proposes. Nothing changes until it is published, just as it is."""

    class Status(models.TextChoices):
        PLANNING = "planning"
        READY = "ready"
        REFUSED = "refused"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans")
    competitions = models.ManyToManyField(Competition, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNING)
    last_date = models.DateField(null=True)
    days_between_meetings = models.PositiveSmallIntegerField(null=True)
    keeps_weeks = models.BooleanField(default=False)
    seeds = models.JSONField(default=dict, help_text="For each competition still to be drawn.")
    lines = models.JSONField(default=list, help_text="See `planning.services.lines`.")
    refusal = models.TextField(blank=True)
    started_at = models.DateTimeField(null=True, help_text="When the search began.")
    seconds = models.FloatField(default=0, help_text="How long it may take.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Plan {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:plan", args=[self.pk])
