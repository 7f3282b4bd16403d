from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences


class Kind(models.TextChoices):
    TURN = "turn", _("Your turn, in a match over days")
    INVITATIONS = "invitations", _("Invitations and requests")
    TIMES = "times", _("Offered and changed times")
    LINE_UPS = "line_ups", _("Line-ups, and who can play")
    TEAM_TALK = "team_talk", _("Your team's messages")
    DAY_BEFORE = "day_before", _("A reminder a day ahead")
    JUST_BEFORE = "just_before", _("A reminder 15 minutes ahead")
    TABLE = "table", _("Your table is open")
    RESULTS = "results", _("Results")
    NEWS = "news", _("Announcements to captains")
    REPORTS = "reports", _("Reports to moderate")
    MODERATION = "moderation", _("Changes made by a moderator")


BEFORE_A_KICK_OFF = (Kind.DAY_BEFORE, Kind.JUST_BEFORE, Kind.TABLE)


class Reach(models.TextChoices):
    MAIL = "mail", _("On the site, by push and by email")
    PUSH = "push", _("On the site and by push")
    SITE = "site", _("On the site only")
    OFF = "off", _("Off")

    @classmethod
    def usual_for(cls, kind: str) -> "Reach":
        return cls.PUSH if kind in {Kind.TEAM_TALK, Kind.TABLE} else cls.MAIL


class Preference(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="preferences")
    kind = models.CharField(max_length=12, choices=Kind)
    reach = models.CharField(max_length=4, choices=Reach)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_choice_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.reach}"


class Notice(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    occasion = models.CharField(max_length=100, help_text="Nobody is told twice of one occasion.")
    code = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    heading = models.CharField(
        max_length=100, blank=True, help_text="The competition, if the sentence does not name it."
    )
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Someone whom the notice names, and with whose account it goes.",
    )
    url = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, help_text="After that, it is not sent.")
    is_read = models.BooleanField(default=False)
    awaits_dispatch = models.BooleanField(default=True, help_text="It has no deliveries yet.")

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["id"], condition=Q(awaits_dispatch=True), name="dispatch_owed")
        ]
        constraints = [models.UniqueConstraint(fields=["user", "occasion"], name="told_once")]

    def __str__(self) -> str:
        return sentences.word(self.code, self.facts)

    @property
    def topic(self) -> str:
        """What it shares with the notices that it outdates."""
        return f"{'kick-off' if self.kind in BEFORE_A_KICK_OFF else self.kind} {self.url}"


class PushSubscription(models.Model):
    """One browser that takes pushes, with the keys that they are encrypted for."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class Delivery(models.Model):
    """A notice that is owed on one channel. The row goes when it is sent, or given up."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=10)
    subscription = models.ForeignKey(PushSubscription, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField()
    is_sending = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["channel", "due_at"], name="deliveries_due")]

    def __str__(self) -> str:
        return f"{self.channel} of notice {self.notice_id}"
