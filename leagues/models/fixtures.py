from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from leagues.models.competitions import Competition
from leagues.models.entries import Entry
from leagues.models.options import ON_THE_SITE, Venue
from leagues.rules.bracket import THIRD_PLACE
from leagues.rules.calendar import Calendar
from leagues.wording.labels import knockout_round_name, name_of_part

OPENS_EARLY = timedelta(minutes=10)


class Side(models.TextChoices):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Side":
        return Side.AWAY if self is Side.HOME else Side.HOME


class Stage(models.Model):
    """Its number says which of its format's kinds of stage it is."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField(default=1)
    imported = models.BooleanField(default=False, help_text="More fixtures may be yet to come.")
    slots = models.JSONField(default=list, help_text="Its teams in their places: ids, or null.")
    closed_at = models.DateTimeField(null=True, help_text="For one that runs until it is ended.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="each_stage_once")
        ]

    def __str__(self) -> str:
        return f"{self.competition}, stage {self.number}"


class Round(models.Model):
    class Part(models.TextChoices):
        """For one that is not named like a league's or a cup's."""

        IN_A_HALL = "hall"
        WINNERS = "winners"
        LOSERS = "losers"
        GRAND_FINAL = "grand_final"
        SECOND_FINAL = "second_final"
        CHALLENGES = "challenges"
        FRIENDLY = "friendly"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField(help_text="Runs on from one stage to the next.")
    starts_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    was_moved = models.BooleanField(default=False)
    teams_left = models.PositiveSmallIntegerField(null=True, help_text="In a knock-out; 2: final.")
    leg = models.PositiveSmallIntegerField(default=0, help_text="1 or 2, where a tie has two.")
    part = models.CharField(max_length=12, choices=Part, blank=True)
    bye = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="byes", help_text="It counts as a win."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="each_round_once")
        ]

    def __str__(self) -> str:
        if self.part == self.Part.IN_A_HALL:
            return pgettext("in a hall", "Round %(number)s") % {"number": self.number}
        if self.part:
            return name_of_part(self.part, self.teams_left or 0)
        if self.teams_left is None:
            return gettext("Round %(number)s") % {"number": self.number}
        name = knockout_round_name(self.teams_left)
        return str({1: _("%s, first leg"), 2: _("%s, second leg")}.get(self.leg, "%s")) % name


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def for_display(self) -> "FixtureQuerySet":
        return self.select_related("home", "away", "result", "round")

    def unplayed(self) -> "FixtureQuerySet":
        return self.filter(status__in=Fixture.UNPLAYED)

    def in_force(self) -> "FixtureQuerySet":
        """Without the knock-out matches that a correction struck out."""
        return self.filter(Q(round__teams_left=None) | Q(tie__isnull=False))

    def in_tables(self) -> "FixtureQuerySet":
        """Without any knock-out's."""
        return self.filter(round__teams_left=None)

    def begun(self) -> "FixtureQuerySet":
        """Those with some play to lose. A forfeit that a withdrawal brought about has none."""
        idle = Q(status__in=[*Fixture.UNPLAYED, Fixture.Status.VOID]) | Q(
            result__source="withdrawal"
        )
        return self.filter(~idle | Q(tables__set_aside=False)).distinct()

    def live(self) -> "FixtureQuerySet":
        """Those that take an evening, and not several days."""
        return self.exclude(venue=Venue.OVER_DAYS)

    def pending(self) -> "FixtureQuerySet":
        return self.exclude(status__in=[Fixture.Status.FINISHED, Fixture.Status.VOID])

    def of_team(self, entry: Entry) -> "FixtureQuerySet":
        return self.filter(Q(home=entry) | Q(away=entry))

    def of_teams(self, entries: models.QuerySet[Entry]) -> "FixtureQuerySet":
        return self.filter(Q(home__in=entries) | Q(away__in=entries))


class Fixture(models.Model):
    class Status(models.TextChoices):
        CHALLENGED = "challenged", _("Challenge")
        SCHEDULED = "scheduled", _("To come")
        POSTPONED = "postponed", _("Postponed")
        OPEN = "open", _("Table open")
        PLAYING = "playing", _("Live")
        REPORTED = "reported", _("To be confirmed")
        DISPUTED = "disputed", _("Disputed")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Cancelled")

    UNPLAYED = (Status.CHALLENGED, Status.SCHEDULED, Status.POSTPONED, Status.OPEN)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    home = models.ForeignKey(Entry, models.RESTRICT, related_name="home_fixtures")
    away = models.ForeignKey(Entry, models.RESTRICT, related_name="away_fixtures")
    tie = models.PositiveSmallIntegerField(null=True, help_text="Its number in the bracket.")
    leg = models.PositiveSmallIntegerField(default=1)
    is_decider = models.BooleanField(default=False, help_text="The first goal wins.")
    best_of = models.PositiveSmallIntegerField(default=1, help_text="3 or 5, in such a tie.")
    hall_table = models.PositiveSmallIntegerField(null=True, help_text="Its number in the room.")
    venue = models.CharField(max_length=10, choices=Venue, default=Venue.ONLINE)
    status = models.CharField(max_length=10, choices=Status, default=Status.SCHEDULED)
    starts_at = models.DateTimeField(null=True, blank=True)
    time_known = models.BooleanField(default=True, help_text="An import may give only the day.")
    is_pinned = models.BooleanField(default=False, help_text="No plan moves it.")
    revision = models.PositiveIntegerField(default=0, help_text="Raised whenever it is moved.")
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When the sweep next looks.")
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Start of the grace.")
    extended_to = models.DateTimeField(null=True, help_text="A deadline later than its round's.")
    more_time_asked_by = models.CharField(max_length=4, choices=Side, blank=True)
    before_withdrawal = models.JSONField(null=True, help_text="What taking it back restores.")
    result = models.OneToOneField(
        "Result",
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="stands_for",
        help_text="The version that counts.",
    )

    objects = FixtureQuerySet.as_manager()

    # Set by `scores.with_live_scores`.
    live_score: tuple[int, int] | None = None
    table_scores: tuple[tuple[int, int], ...] = ()

    class Meta:
        ordering = [F("starts_at").asc(nulls_last=True), "pk"]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="fixtures_due"),
            models.Index(fields=["competition", "status"], name="fixtures_by_status"),
            models.Index(fields=["status", "starts_at"], name="fixtures_by_time"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["competition", "tie", "leg"], name="each_leg_once"),
            models.CheckConstraint(condition=~Q(home=F("away")), name="two_different_teams"),
            models.CheckConstraint(
                condition=Q(status="finished", result__isnull=False)
                | (~Q(status="finished") & Q(result=None)),
                name="finished_means_a_result",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.home} – {self.away}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:fixture", args=[self.competition.slug, self.pk])

    @property
    def channel(self) -> str:
        return f"fixture:{self.pk}"

    @property
    def is_unplayed(self) -> bool:
        return self.status in self.UNPLAYED

    @property
    def is_on_the_site(self) -> bool:
        return self.venue in ON_THE_SITE

    @property
    def is_over_days(self) -> bool:
        return self.venue == Venue.OVER_DAYS

    @property
    def needs_a_room(self) -> bool:
        """An event of one day is all in one hall."""
        return self.venue == Venue.IN_PERSON and self.competition.days_between > 0

    @property
    def opens_early(self) -> timedelta:
        return timedelta() if self.is_over_days else OPENS_EARLY

    @property
    def deadline(self) -> datetime | None:
        return max(filter(None, (self.round.deadline, self.extended_to)), default=None)

    @property
    def can_use_more_time(self) -> bool:
        is_under_way = self.is_over_days and self.status == self.Status.PLAYING
        return self.deadline is not None and (self.is_unplayed or is_under_way)

    @property
    def awaits_a_sheet(self) -> bool:
        # A stranger could otherwise challenge a club, and report a win that nobody looks at.
        is_unwanted = self.status == self.Status.CHALLENGED and self.competition.is_friendly
        return self.venue == Venue.IN_PERSON and self.is_unplayed and not is_unwanted

    @property
    def is_between_people(self) -> bool:
        return self.home.club_id is None and self.away.club_id is None

    @property
    def occasion(self) -> str:
        name = gettext("Third place") if self.tie == THIRD_PLACE else str(self.round)
        if self.best_of > 1:
            facts = {"round": name, "number": self.leg, "most": self.best_of}
            return gettext("%(round)s, match %(number)s of %(most)s") % facts
        return "{} ({})".format(name, gettext("decider")) if self.is_decider else name

    @property
    def table_count(self) -> int:
        return 1 if self.is_decider else self.competition.tables

    @property
    def seats_a_side(self) -> int:
        return self.table_count * self.competition.team_size

    def team(self, side: str) -> Entry:
        return self.home if side == Side.HOME else self.away

    def side_of(self, entry_id: int) -> Side:
        return Side.HOME if entry_id == self.home_id else Side.AWAY

    def plan(self) -> None:
        """Put it on the calendar at `starts_at`, and tell the sweep when to open its table."""
        self.status, self.waiting_since, self.due_at = self.Status.SCHEDULED, None, None
        self.reminders_sent = 0
        if self.starts_at and self.time_known and self.is_on_the_site:
            self.due_at = self.starts_at - self.opens_early

    def move_within_plan(self, starts_at: datetime, calendar: Calendar) -> None:
        """Beyond its round's deadline, it gets one of its own."""
        self.starts_at, self.time_known = starts_at, True
        if self.deadline and starts_at + calendar.match_length > self.deadline:
            self.extended_to = calendar.deadline(starts_at)
        self.plan()

    def hold_if_past(self) -> None:
        """An online fixture planned for a time gone by waits for a new one: nobody was told."""
        if self.due_at and self.starts_at and self.starts_at < timezone.now():
            self.status, self.due_at = self.Status.POSTPONED, None

    def bring_forward(self) -> None:
        """A match that begins before its time was played now, not then."""
        if self.starts_at and self.starts_at > (now := timezone.now()):
            self.starts_at, self.revision = now, self.revision + 1

    def reload(self) -> None:
        """Read the row again, keeping the competition that the caller has locked."""
        competition = self.competition
        self.refresh_from_db(from_queryset=Fixture.objects.for_display())
        self.competition = competition

    @classmethod
    def planned(
        cls, competition: Competition, round_: Round, home: Entry, away: Entry, **fields: Any
    ) -> "Fixture":
        """An unsaved fixture, by default at the time of its round."""
        fields = {"starts_at": round_.starts_at, "venue": competition.venue} | fields
        fixture = cls(competition=competition, round=round_, home=home, away=away, **fields)
        fixture.plan()
        return fixture
