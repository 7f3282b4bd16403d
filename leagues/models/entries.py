from collections import defaultdict
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Club, Member
from leagues.models.competitions import Competition
from leagues.models.options import Venue, between
from leagues.rules.names import name_key


def team_name(club_name: str, number: int) -> str:
    return club_name if number == 1 else f"{club_name} {number}"


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.CONFIRMED)

    def admitted(self) -> "EntryQuerySet":
        """Those in the table, which a team stays in even when it withdraws."""
        return self.filter(status__in=[Entry.Status.CONFIRMED, Entry.Status.WITHDRAWN])

    def podium(self) -> "EntryQuerySet":
        return self.filter(final_rank__lte=3).order_by("final_rank", "name_key")

    def mark_namesakes(self) -> None:
        others = Entry.objects.filter(competition=OuterRef("competition")).exclude(
            club=OuterRef("club"), former_slug=OuterRef("former_slug")
        )
        alike = self.exclude(club=None).filter(Exists(others.filter(name_key=OuterRef("name_key"))))
        self.update(has_namesake=False)
        Entry.objects.filter(pk__in=alike.values("pk")).update(has_namesake=True)

    def _club_captains(self) -> set[int]:
        return Member.objects.filter(club__entries__in=self, is_captain=True).accounts()

    def _players(self) -> set[int]:
        return Member.objects.filter(roster_places__entry__in=self).accounts()

    def captains(self) -> set[int]:
        """The accounts of their captains. A player or a pair has none but themselves."""
        return self._club_captains() | self.filter(club=None)._players()

    def people(self) -> set[int]:
        """The accounts of their players and their captains."""
        return self._players() | self._club_captains()

    def people_of_each(self) -> defaultdict[int, set[int]]:
        players = self.filter(roster__member__user__isnull=False)
        captains = self.filter(club__members__is_captain=True)
        people = defaultdict[int, set[int]](set)
        for entry, user in (
            *players.values_list("pk", "roster__member__user"),
            *captains.values_list("pk", "club__members__user"),
        ):
            people[entry].add(user)
        return people

    def supporters(self) -> set[int]:
        """The accounts of all who belong to them, whether they play or not."""
        members = Member.objects.current().filter(club__entries__in=self)
        return members.accounts() | self.filter(club=None).people()


class Entry(models.Model):
    """Whoever takes part in a competition, with a name, a badge, managers and players of its own.

    It is a club's team or, with no club, a player or a pair. Only this model, the permissions and
    `leagues.clubs` look at the club.
    """

    class Kind(models.TextChoices):
        REGISTERED = "registered"
        """Its people sign in, and answer for it."""
        TYPED = "typed"
        """An organiser answers for it."""
        ROBOT = "computer"

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        REQUESTED = "requested", _("Awaiting approval")
        PARTNER = "partner", _("Awaiting a partner")
        CONFIRMED = "confirmed", _("Entered")
        ABSENT = "absent", _("Not checked in")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    class Fate(models.TextChoices):
        KEEP = "keep", _("Keep its results; it forfeits the matches still to play")
        VOID = "void", _("Void all its matches")
        FORFEIT = "forfeit", _("Forfeit all its matches, played or not")

    UNCONFIRMED = (Status.INVITED, Status.REQUESTED, Status.PARTNER)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=100)
    name_key = models.TextField(help_text="Without its number, for sorting and for namesakes.")
    short_name = models.CharField(max_length=20, blank=True)
    town = models.CharField(max_length=60, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.REGISTERED)
    main_colour = models.CharField(max_length=7, default="#1b7a3d")
    second_colour = models.CharField(max_length=7, default="#ffffff")
    crest = models.CharField(max_length=100, blank=True, help_text="The name of its club's file.")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="entries")
    club_slug = models.SlugField(max_length=80, blank=True, db_index=False, help_text="For links.")
    former_slug = models.SlugField(
        max_length=80,
        blank=True,
        db_index=False,
        help_text="Of the club that it played as, whose name and crest it keeps.",
    )
    number = models.PositiveSmallIntegerField(default=1, help_text="2 for the club's second team.")
    member_of = models.CharField(max_length=80, blank=True, help_text="A player's club, by name.")
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="asked_to_partner",
        help_text="Invited to make up the pair, and yet to answer.",
    )
    checked_in_at = models.DateTimeField(null=True)
    sits_out = models.BooleanField(default=False, help_text="Of the next round to be paired.")
    joined_at = models.DateTimeField(null=True, help_text="If that was after the draw.")
    left_at = models.DateTimeField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    seed = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Set by the organiser."
    )
    drawn_as = models.PositiveSmallIntegerField(default=0, help_text="Its place in the draw.")
    group = models.PositiveSmallIntegerField(default=0)
    withdrew_early = models.BooleanField(default=False, help_text="Before any knock-out was set.")
    fate = models.CharField(max_length=7, choices=Fate, blank=True, help_text="Once withdrawn.")
    replaces = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="replaced_by"
    )
    aliases = models.JSONField(default=list, help_text="Keys of its other names in imports.")
    has_namesake = models.BooleanField(default=False, help_text="Then its town is in its name.")
    final_rank = models.PositiveSmallIntegerField(null=True, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["name_key", "number", "pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["competition", "club", "number"], name="each_team_once"
            ),
            models.CheckConstraint(condition=~models.Q(name=""), name="an_entry_has_a_name"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.town or self.crest_key})" if self.has_namesake else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new, self.name_key = self._state.adding, self.name_key or name_key(self.name)
        super().save(*args, **kwargs)
        if is_new:
            alike = Entry.objects.filter(competition=self.competition_id, name_key=self.name_key)
            if alike.exclude(club=self.club_id).exists():
                alike.exclude(club=None).update(has_namesake=True)
                self.has_namesake = self.club_id is not None

    @property
    def crest_key(self) -> str:
        """What chooses the pattern of a drawn crest."""
        return self.former_slug or self.club_slug

    @property
    def origin(self) -> int | str:
        """What it shares with its sister teams, and with itself in another season."""
        return self.club_id or self.name_key

    @property
    def affiliation(self) -> int | str:
        """What it shares with its club-mates."""
        return self.club_id or name_key(self.member_of) or -self.pk

    @property
    def channel(self) -> str:
        return f"entry:{self.pk}"

    @property
    def is_here_today(self) -> bool:
        competition, checked_in_at = self.competition, self.checked_in_at
        return checked_in_at is not None and (
            checked_in_at.astimezone(competition.zone).date() == competition.today
        )

    @property
    def is_registered(self) -> bool:
        return self.kind == self.Kind.REGISTERED

    @property
    def is_robot(self) -> bool:
        return self.kind == self.Kind.ROBOT

    @property
    def is_rated(self) -> bool:
        if self.club is None:
            return any(place.member.has_a_full_account for place in self.roster.all())
        return self.is_registered and not self.club.archived_at

    def managers(self) -> set[int]:
        """The accounts that answer for it: those that do for its club, or else its players'."""
        if self.club:
            return self.club.managers()
        players = Member.objects.filter(roster_places__entry=self).accounts()
        return players or set(filter(None, [self.competition.organiser_id]))

    @property
    def is_unconfirmed(self) -> bool:
        return self.status in self.UNCONFIRMED

    @property
    def players_short(self) -> int:
        """How many more people with an account it needs to fill its seats online."""
        competition = self.competition
        if competition.venue == Venue.IN_PERSON or not self.is_registered:
            return 0
        people = sum(place.user_id is not None for place in self.roster.all())
        return max(competition.players_a_side - people, 0)


class RosterPlace(models.Model):
    """The competition and the user are repeated here so that the database can refuse a double."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="roster")
    member = models.ForeignKey(Member, models.CASCADE, related_name="roster_places")
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="roster_places")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="roster_places"
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "member"], name="one_roster_a_member"),
            models.UniqueConstraint(fields=["competition", "user"], name="one_roster_a_user"),
        ]

    def __str__(self) -> str:
        return str(self.member)


class RosterRequest(models.Model):
    """A place on a roster that awaits the organiser's approval."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="roster_requests")
    member = models.ForeignKey(Member, models.CASCADE, related_name="roster_requests")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "member"], name="each_request_once")
        ]

    def __str__(self) -> str:
        return f"{self.member}, {self.entry}"


class Adjustment(models.Model):
    entry = models.ForeignKey(
        Entry, models.CASCADE, related_name="adjustments", verbose_name=_("team")
    )
    points = models.SmallIntegerField(
        _("points"), validators=between(-999, 999), help_text=_("Write -3 to take three away.")
    )
    reason = models.CharField(_("reason"), max_length=200)
    from_round = models.PositiveIntegerField(default=0, help_text="The last one played by then.")
    is_reason_public = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.points:+}"

    @property
    def public_reason(self) -> str:
        return self.reason if self.is_reason_public else ""
