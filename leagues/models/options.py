"""A competition's settings, in the groups in which the organiser edits them."""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from leagues.rules.calendar import Calendar
from leagues.rules.outcomes import Scoring
from leagues.rules.tiebreaks import DEFAULT_PRESET, PRESETS

MOST_TEAMS = 256
MOST_PLAYERS = 60


def between(lowest: Any, highest: Any) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


PLAUSIBLE_DATE = between(date(1900, 1, 1), date(2100, 1, 1))


def default_tiebreaks() -> list[str]:
    return list(PRESETS[DEFAULT_PRESET])


class Venue(models.TextChoices):
    ONLINE = "online", _("Online")
    OVER_DAYS = "over_days", _("Online, over several days")
    IN_PERSON = "in_person", _("At a real table")


ON_THE_SITE = (Venue.ONLINE, Venue.OVER_DAYS)
SHORTEST_OVER_DAYS = timedelta(days=1)


class Entrants(models.TextChoices):
    CLUBS = "clubs", _("Clubs")
    PLAYERS = "players", _("Single players")
    PAIRS = "pairs", _("Pairs")


class EntryOptions(models.Model):
    class Policy(models.TextChoices):
        OPEN = "open", _("Anyone may enter")
        APPROVAL = "approval", _("The organiser approves each entry")
        INVITATION = "invitation", _("By invitation only")

    entrants = models.CharField(
        _("it is for"), max_length=10, choices=Entrants, default=Entrants.CLUBS
    )
    checks_in = models.BooleanField(
        _("players check in on the day"),
        default=False,
        help_text=_("They can enter with a name alone. Whoever is absent is left out of the draw."),
    )
    entry_policy = models.CharField(
        _("entries"), max_length=10, choices=Policy, default=Policy.OPEN
    )
    entry_deadline = models.DateField(
        _("last day to enter"), null=True, blank=True, validators=PLAUSIBLE_DATE
    )
    entry_limit = models.PositiveSmallIntegerField(
        _("most entries"), default=MOST_TEAMS, validators=between(2, MOST_TEAMS)
    )
    roster_size = models.PositiveSmallIntegerField(
        _("most players on a roster"), default=20, validators=between(1, MOST_PLAYERS)
    )
    roster_lock = models.DateField(
        _("last day to change a roster"), null=True, blank=True, validators=PLAUSIBLE_DATE
    )
    roster_approval = models.BooleanField(
        _("after the draw, a new player needs the organiser's approval"), default=False
    )

    class Meta:
        abstract = True

    @property
    def is_for_people(self) -> bool:
        return self.entrants != Entrants.CLUBS

    @property
    def is_for_pairs(self) -> bool:
        return self.entrants == Entrants.PAIRS

    @property
    def entrants_title(self) -> str:
        titles = {Entrants.PLAYERS: _("Players"), Entrants.PAIRS: _("Pairs")}
        return str(titles.get(Entrants(self.entrants), _("Teams")))

    @property
    def entrant_title(self) -> str:
        titles = {Entrants.PLAYERS: _("Player"), Entrants.PAIRS: _("Pair")}
        return str(titles.get(Entrants(self.entrants), _("Team")))


class CalendarOptions(models.Model):
    first_date = models.DateField(_("first date"), validators=PLAUSIBLE_DATE)
    weekday = models.PositiveSmallIntegerField(
        _("match day"), null=True, blank=True, choices=list(WEEKDAYS.items())
    )
    kick_off = models.TimeField(_("kick-off"), default=time(20, 30))
    time_zone = models.CharField(_("time zone"), max_length=64, default=settings.TIME_ZONE)
    days_between = models.PositiveSmallIntegerField(
        _("days between rounds"),
        default=7,
        validators=between(0, 60),
        help_text=_("0 plays every round on the same day, one after another."),
    )
    skipped_dates = models.JSONField(default=list, blank=True)
    days_to_play = models.PositiveSmallIntegerField(
        _("days to play a round"),
        null=True,
        blank=True,
        validators=between(0, 60),
        help_text=_("Counted from its date. Left empty, a round closes on the eve of the next."),
    )
    match_minutes = models.PositiveSmallIntegerField(
        _("minutes allowed for a match"), default=60, validators=between(10, 600)
    )

    class Meta:
        abstract = True

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def match_length(self) -> timedelta:
        return timedelta(minutes=self.match_minutes)

    def closed_days(self) -> dict[date, str]:
        """With the reason for each, if one was given."""
        return dict.fromkeys(map(date.fromisoformat, self.skipped_dates), "")

    @property
    def calendar(self) -> Calendar:
        return Calendar(
            first_date=self.first_date,
            kick_off=self.kick_off,
            zone=self.zone,
            weekday=self.weekday,
            days_between=self.days_between,
            skipped=self.closed_days(),
            match_length=self.match_length,
            days_to_play=self.days_to_play,
        )

    @property
    def first_kick_off(self) -> datetime:
        return next(self.calendar.kick_offs())


class MatchOptions(models.Model):
    class Absence(models.TextChoices):
        FORFEIT = "forfeit", _("It forfeits")
        ROBOTS = "computer", _("Robots play for it")

    class DecidedBy(models.TextChoices):
        GOALS = "goals", _("Total goals")
        TABLES = "tables", _("Tables won")

    venue = models.CharField(
        _("matches are played"), max_length=10, choices=Venue, default=Venue.ONLINE
    )
    team_size = models.PositiveSmallIntegerField(
        _("players"), default=1, choices=[(1, _("1 v 1")), (2, _("2 v 2")), (3, _("3 v 3"))]
    )
    tables = models.PositiveSmallIntegerField(
        _("tables in a fixture"), default=1, validators=between(1, 8)
    )
    decided_by = models.CharField(
        _("several tables are decided by"),
        max_length=10,
        choices=DecidedBy,
        default=DecidedBy.GOALS,
    )
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds for a turn"), default=30, validators=between(5, 600)
    )
    grace_minutes = models.PositiveSmallIntegerField(
        _("minutes to wait for latecomers"), default=15, validators=between(1, 120)
    )
    absence = models.CharField(
        _("when a side does not turn up"), max_length=10, choices=Absence, default=Absence.FORFEIT
    )
    protest_days = models.PositiveSmallIntegerField(
        _("days to protest against a result"),
        default=7,
        validators=between(0, 90),
        help_text=_("0 allows no protests."),
    )
    house_rules = models.JSONField(default=dict, blank=True)
    box = models.JSONField(default=dict, blank=True, help_text="Empty for the standard cards.")

    class Meta:
        abstract = True

    @property
    def by_tables(self) -> bool:
        return self.tables > 1 and self.decided_by == self.DecidedBy.TABLES

    @property
    def players_a_side(self) -> int:
        return self.team_size * self.tables


class FormatOptions(models.Model):
    """Formats and their settings are declared in `leagues.stages`."""

    format = models.CharField(_("format"), max_length=30, default="league")
    stage_options = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True


class RankingOptions(models.Model):
    win_points = models.SmallIntegerField(
        _("points for a win"), default=3, validators=between(0, 99)
    )
    draw_points = models.SmallIntegerField(
        _("points for a draw"), default=1, validators=between(0, 99)
    )
    loss_points = models.SmallIntegerField(
        _("points for a loss"), default=0, validators=between(-99, 99)
    )
    forfeit_points = models.SmallIntegerField(
        _("points for a side that forfeits"), default=0, validators=between(-99, 99)
    )
    forfeit_goals = models.PositiveSmallIntegerField(
        _("goals awarded for a forfeit"), default=3, validators=between(0, 99)
    )
    tiebreaks = models.JSONField(default=default_tiebreaks, blank=True)
    promoted = models.PositiveSmallIntegerField(
        _("teams promoted"), default=0, validators=between(0, 64)
    )
    play_off_places = models.PositiveSmallIntegerField(
        _("play-off places below them"),
        default=0,
        validators=between(0, 64),
        help_text=_(
            "These teams play a knock-out after the last round, and its winner goes up too."
        ),
    )
    relegated = models.PositiveSmallIntegerField(
        _("teams relegated"), default=0, validators=between(0, 64)
    )

    class Meta:
        abstract = True

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.win_points, self.draw_points, self.loss_points, self.forfeit_points)
