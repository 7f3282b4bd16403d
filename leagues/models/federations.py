"""A federation, and what either it or a lone competition can have."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from leagues.models.options import PLAUSIBLE_DATE

LONGEST_TEXT = 20_000
HOW_TO_WRITE = _("You can write **bold**, # a heading, - a list and [a link](https://…).")
HAS_ONE_OWNER = Q(federation=None) ^ Q(competition=None)


class Federation(models.Model):
    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=100)
    about = models.TextField(
        _("a few words about it"), max_length=LONGEST_TEXT, blank=True, help_text=HOW_TO_WRITE
    )
    rules = models.TextField(_("its rules"), max_length=LONGEST_TEXT, blank=True)
    first_month = models.PositiveSmallIntegerField(
        _("its seasons begin in"), default=7, choices=list(MONTHS.items())
    )
    officers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="federations")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("federation")
        verbose_name_plural = _("federations")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:federation", args=[self.slug])


class Announcement(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, null=True, related_name="news")
    competition = models.ForeignKey(
        "leagues.Competition", models.CASCADE, null=True, related_name="news"
    )
    title = models.CharField(_("title"), max_length=100)
    text = models.TextField(_("text"), max_length=5000, blank=True, help_text=HOW_TO_WRITE)
    is_public = models.BooleanField(default=True, help_text="Otherwise it is for the captains.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")
        constraints = [models.CheckConstraint(condition=HAS_ONE_OWNER, name="news_has_one_owner")]

    def __str__(self) -> str:
        return self.title


class ClosedPeriod(models.Model):
    federation = models.ForeignKey(
        Federation, models.CASCADE, null=True, related_name="closed_periods"
    )
    competition = models.ForeignKey(
        "leagues.Competition", models.CASCADE, null=True, related_name="closed_periods"
    )
    name = models.CharField(_("name"), max_length=60)
    first_day = models.DateField(_("first day"), validators=PLAUSIBLE_DATE)
    last_day = models.DateField(_("last day"), validators=PLAUSIBLE_DATE)

    class Meta:
        ordering = ["first_day", "pk"]
        constraints = [
            models.CheckConstraint(condition=HAS_ONE_OWNER, name="a_period_has_one_owner"),
            models.CheckConstraint(
                condition=Q(first_day__lte=F("last_day")), name="period_in_order"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def days(self) -> Iterator[date]:
        span = range((self.last_day - self.first_day).days + 1)
        return (self.first_day + timedelta(days=each) for each in span)
