from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.models.clubs import Club, Member
from leagues.models.competitions import Competition
from leagues.models.options import Venue, between


def team_name(club_name: str, number: int) -> str:
    return club_name if number == 1 else f"{club_name} {number}"


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.CONFIRMED)

    def followed_by(self, user: User) -> "EntryQuerySet":
        """The teams that someone plays for, or captains."""
        captained = user.memberships.filter(is_captain=True).values("club")
        return self.filter(
            models.Q(pk__in=user.roster_places.values("entry")) | models.Q(club__in=captained)
        )

    def mark_namesakes(self) -> None:
        others = Entry.objects.filter(competition=OuterRef("competition")).exclude(
            club=OuterRef("club")
        )
        alike = self.filter(Exists(others.filter(club__name_key=OuterRef("club__name_key"))))
        self.update(has_namesake=False)
        Entry.objects.filter(pk__in=alike.values("pk")).update(has_namesake=True)

    def admitted(self) -> "EntryQuerySet":
        """Those in the table, which a team stays in even when it withdraws."""
        return self.filter(status__in=[Entry.Status.CONFIRMED, Entry.Status.WITHDRAWN])


class Entry(models.Model):
    """One of a club's teams, in one competition."""

    class Status(models.TextChoices):
        INVITED = "invited", _("Invited")
        REQUESTED = "requested", _("Awaiting approval")
        CONFIRMED = "confirmed", _("Entered")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    class Fate(models.TextChoices):
        KEEP = "keep", _("Keep its results; it forfeits the matches still to play")
        VOID = "void", _("Void all its matches")
        FORFEIT = "forfeit", _("Forfeit all its matches, played or not")

    UNCONFIRMED = (Status.INVITED, Status.REQUESTED)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    club = models.ForeignKey(Club, models.PROTECT, related_name="entries")
    number = models.PositiveSmallIntegerField(default=1, help_text="2 for the club's second team.")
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
        ordering = ["club__name_key", "number", "pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["competition", "club", "number"], name="each_team_once")
        ]

    def __str__(self) -> str:
        place = f" ({self.club.town or self.club.slug})" if self.has_namesake else ""
        return self.plain_name + place

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        super().save(*args, **kwargs)
        if is_new:
            alike = Entry.objects.filter(
                competition=self.competition_id, club__name_key=self.club.name_key
            )
            if alike.exclude(club=self.club).exists():
                self.has_namesake = bool(alike.update(has_namesake=True))

    @property
    def plain_name(self) -> str:
        return team_name(self.club.name, self.number)

    @property
    def is_unconfirmed(self) -> bool:
        return self.status in self.UNCONFIRMED

    @property
    def players_short(self) -> int:
        """How many more people with an account it needs to fill its seats online."""
        competition = self.competition
        if competition.venue != Venue.ONLINE or self.club.kind != Club.Kind.REGISTERED:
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
