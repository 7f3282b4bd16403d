import secrets
from typing import Any

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models.rooms import Room
from leagues.rules.names import name_key

LONGEST_NAME = 80

is_a_colour = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour such as #1b7a3d."))


def new_token() -> str:
    return secrets.token_urlsafe(16)


class ClubQuerySet(models.QuerySet["Club"]):
    def in_directory(self) -> "ClubQuerySet":
        """Registered clubs, and organisers' own ones that play in a listed competition."""
        listed = Club.objects.filter(kind=Club.Kind.TYPED, entries__competition__listed=True)
        return self.filter(Q(kind=Club.Kind.REGISTERED) | Q(pk__in=listed), archived_at=None)

    def matching(self, words: str) -> "ClubQuerySet":
        keys = [name_key(word) for word in words[:100].split()]
        return self.filter(*(Q(name_key__contains=key) | Q(town_key__contains=key) for key in keys))

    def called(self, name: str, town: str) -> "ClubQuerySet":
        return self.filter(name_key=name_key(name), town_key=name_key(town))


class Club(models.Model):
    class Kind(models.TextChoices):
        REGISTERED = "registered"
        """Has a captain, without whose consent it enters nothing."""
        TYPED = "typed"
        """Typed in or imported. It is its keeper's or its federation's, for their competitions."""
        ROBOT = "computer"  # as the API has always given it

    slug = models.SlugField(_("address"), max_length=80, unique=True)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    town = models.CharField(_("town"), max_length=60, blank=True)
    short_name = models.CharField(
        _("short name"), max_length=14, blank=True, help_text=_("For tables on a phone.")
    )
    about = models.TextField(_("a few words about it"), max_length=1000, blank=True)
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        help_text=_("Anyone who sees the club can read it."),
    )
    wants_players = models.BooleanField(_("it is looking for players"), default=False)
    home_weekday = models.PositiveSmallIntegerField(
        _("home evening"), null=True, blank=True, choices=list(WEEKDAYS.items())
    )
    home_time = models.TimeField(_("kick-off"), null=True, blank=True)
    room = models.ForeignKey(
        Room, models.SET_NULL, null=True, blank=True, related_name="clubs", verbose_name=_("room")
    )
    # Text, since a key can be longer than its name: a ligature becomes several letters.
    name_key = models.TextField(editable=False)
    town_key = models.TextField(editable=False, blank=True)
    main_colour = models.CharField(
        _("main colour"), max_length=7, default="#1b7a3d", validators=[is_a_colour]
    )
    second_colour = models.CharField(
        _("second colour"), max_length=7, default="#ffffff", validators=[is_a_colour]
    )
    crest = models.FileField(upload_to="crests", blank=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.REGISTERED)
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="kept_clubs",
        help_text="The organiser whose own this club is. Empty for an import by the operator.",
    )
    federation = models.ForeignKey(
        "leagues.Federation",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="clubs",
        help_text="It owns the club, in place of a keeper.",
    )
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="former_records"
    )
    barred_names = models.JSONField(
        default=list, editable=False, help_text="Keys removed by staff."
    )
    invitation = models.CharField(max_length=32, default=new_token, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    objects = ClubQuerySet.as_manager()

    class Meta:
        ordering = ["name_key", "pk"]
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        constraints = [
            models.UniqueConstraint(
                fields=["name_key", "town_key"],
                condition=Q(kind="registered"),
                name="one_registered_club_a_name_and_town",
            ),
            models.UniqueConstraint(
                fields=["keeper", "kind", "name_key", "town_key"], name="one_kept_club_a_name"
            ),
            models.UniqueConstraint(
                fields=["federation", "name_key", "town_key"], name="one_federation_club_a_name"
            ),
            models.CheckConstraint(
                condition=~Q(kind="registered") | Q(keeper=None), name="registered_clubs_are_free"
            ),
            models.CheckConstraint(
                condition=Q(federation=None) | Q(kind="typed", keeper=None),
                name="a_club_has_one_owner",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.fill_keys()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("leagues:club", args=[self.slug])

    @property
    def is_robot(self) -> bool:
        return self.kind == self.Kind.ROBOT

    @property
    def crest_key(self) -> str:
        return self.slug

    @property
    def with_town(self) -> str:
        return f"{self.name} ({self.town})" if self.town else self.name

    def namesakes(self) -> ClubQuerySet:
        """The clubs among which its name and town must be its own."""
        same_owner = Club.objects.filter(keeper=self.keeper_id, federation=self.federation_id)
        return same_owner.filter(kind=self.kind).exclude(pk=self.pk).called(self.name, self.town)

    def fill_keys(self) -> None:
        self.name_key, self.town_key = name_key(self.name), name_key(self.town)

    def managers(self) -> set[int]:
        """The accounts of its captains, or of whoever owns it."""
        if self.federation:
            return set(self.federation.officers.values_list("pk", flat=True))
        keeper = {self.keeper_id} if self.kind == self.Kind.TYPED and self.keeper_id else set()
        return Member.objects.filter(club=self, is_captain=True).accounts() | keeper


HAS_A_FULL_ACCOUNT = Q(user__code="")
"""Of a member. A name with only a code stays as private as any other typed name."""


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(left_at=None)

    def accounts(self) -> set[int]:
        return set(self.exclude(user=None).order_by().values_list("user", flat=True))


class Member(models.Model):
    """Someone who plays for a club or, with none, for themselves in one competition.

    The row outlives both their leaving and their account.
    """

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="memberships",
        verbose_name=_("account"),
    )
    name = models.CharField(_("name"), max_length=60, blank=True)
    is_captain = models.BooleanField(default=False)
    typed_by_captain = models.BooleanField(default=False, help_text="Not by an organiser.")
    awaits_a_roster = models.BooleanField(default=False, help_text="Typed for no competition yet.")
    joined_at = models.DateTimeField(auto_now_add=True)
    left_at = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["-is_captain", "pk"]
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership_a_club"),
            models.CheckConstraint(
                condition=Q(is_captain=False) | Q(user__isnull=False, left_at=None),
                name="captains_can_sign_in",
            ),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Former player")

    @property
    def has_a_full_account(self) -> bool:
        return self.user is not None and not self.user.code
