from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Club, Member
from leagues.models.federations import HOW_TO_WRITE, LONGEST_TEXT, ClosedPeriod, Federation
from leagues.models.options import (
    CalendarOptions,
    EntryOptions,
    FormatOptions,
    MatchOptions,
    RankingOptions,
    Venue,
)
from leagues.rules.names import name_key

LARGE_FROM_TEAMS = 32
FRIENDLY = "friendly"
"""The format of what holds one match between two clubs. It has no organiser, and is in no list."""


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def matching(self, words: str) -> "CompetitionQuerySet":
        return self.filter(*(Q(name_key__contains=name_key(word)) for word in words[:100].split()))

    def without_friendlies(self) -> "CompetitionQuerySet":
        return self.exclude(format=FRIENDLY)

    def for_display(self) -> "CompetitionQuerySet":
        teams = Count("entries", filter=Q(entries__status__in=["confirmed", "withdrawn"]))
        shown = self.without_friendlies().select_related("club").annotate(team_count=teams)
        return shown.order_by(*Competition._meta.ordering or ())


class Competition(EntryOptions, CalendarOptions, MatchOptions, FormatOptions, RankingOptions):
    class Status(models.TextChoices):
        ENTRIES = "entries", _("Taking entries")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", pgettext_lazy("competition", "Finished")

    slug = models.SlugField(max_length=80, unique=True)
    listed_as = models.SlugField(
        max_length=80, blank=True, editable=False, help_text="Its slug before it was made secret."
    )
    name = models.CharField(_("name"), max_length=100)
    name_key = models.TextField(editable=False, default="")
    barred_names = models.JSONField(
        default=list, editable=False, help_text="Keys removed by staff."
    )
    description = models.TextField(
        _("a few words about it"), max_length=LONGEST_TEXT, blank=True, help_text=HOW_TO_WRITE
    )
    federation = models.ForeignKey(
        Federation, models.SET_NULL, null=True, blank=True, related_name="competitions"
    )
    club = models.ForeignKey(
        Club,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="own_competitions",
        verbose_name=_("for the members of"),
    )
    place = models.CharField(_("where"), max_length=120, blank=True)
    is_planned = models.BooleanField(default=False, help_text="Its fixtures have their own dates.")
    last_date = models.DateField(null=True, blank=True, help_text="Of its last plan.")
    days_between_meetings = models.PositiveSmallIntegerField(null=True, blank=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="organised",
        verbose_name=_("organiser"),
    )
    co_organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="co_organised"
    )
    typed_names = models.ManyToManyField(
        Member,
        related_name="typed_for",
        editable=False,
        help_text="The members with no account whose names it may show.",
    )
    listed = models.BooleanField(
        _("show it in the lists"),
        default=True,
        help_text=_(
            "Anyone can find a listed competition, with its players' names. "
            "An unlisted one is seen only by those who have its secret link."
        ),
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTRIES)
    division_above = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="division_below",
        verbose_name=_("division above"),
    )
    previous_season = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_season"
    )
    version = models.PositiveIntegerField(default=0, help_text="Raised by every change.")
    length_revision = models.PositiveIntegerField(
        default=0, help_text="Raised with `match_minutes`."
    )
    is_being_written = models.BooleanField(default=False, help_text="By a long write.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CompetitionQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]
        verbose_name = _("competition")
        verbose_name_plural = _("competitions")

    def __str__(self) -> str:
        return gettext("Friendly match") if self.is_friendly else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.name)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "name_key"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("leagues:competition", args=[self.slug])

    @property
    def channel(self) -> str:
        return f"competition:{self.pk}"

    @property
    def fixtures_channel(self) -> str:
        return f"fixtures-of:{self.pk}"

    @property
    def hall_channel(self) -> str:
        """For what concerns every player at once: a draw, a new round, the end."""
        return f"hall:{self.pk}"

    @property
    def is_friendly(self) -> bool:
        return self.format == FRIENDLY

    @property
    def is_in_a_hall(self) -> bool:
        """Everyone is in one room, at numbered tables."""
        return self.checks_in or (self.venue == Venue.IN_PERSON and not self.days_between)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def is_open_for_check_in(self) -> bool:
        return self.checks_in and self.today >= self.first_date

    @property
    def is_drawn(self) -> bool:
        return self.status != self.Status.ENTRIES

    def closed_days(self) -> dict[date, str]:
        theirs = Q(federation=self.federation_id) if self.federation_id else Q(pk__in=[])
        periods = ClosedPeriod.objects.filter(theirs | Q(competition=self.pk or 0))
        return super().closed_days() | {day: each.name for each in periods for day in each.days()}

    def is_large(self) -> bool:
        """Then a change to it may take longer than a move can wait."""
        return self.entries.all()[LARGE_FROM_TEAMS - 1 :].exists()

    def has_begun(self) -> bool:
        cancelled_since = self.fixtures.filter(
            results__source__in=["table", "captains", "organiser", "import"]
        )
        return self.fixtures.begun().exists() or cancelled_since.exists()

    def has_passed(self, last_day: date | None) -> bool:
        return last_day is not None and self.today > last_day

    def sisters(self) -> "CompetitionQuerySet":
        """The others of its federation, in their latest seasons."""
        others = Competition.objects.filter(federation=self.federation_id or 0, next_season=None)
        return others.exclude(pk=self.pk).order_by("name_key")

    def divisions(self) -> list["Competition"]:
        """Its pyramid, from the top."""
        return self._chain("division_above", "division_below")

    def seasons(self) -> list["Competition"]:
        return self._chain("previous_season", "next_season")

    def _chain(self, before: str, after: str) -> list["Competition"]:
        linked = [self]
        while (earlier := getattr(linked[0], before, None)) and earlier not in linked:
            linked.insert(0, earlier)
        while (later := getattr(linked[-1], after, None)) and later not in linked:
            linked.append(later)
        return linked
