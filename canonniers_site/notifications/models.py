from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from canonniers_site.core import sentences


class Kind(models.TextChoices):
    INVITATIONS = "invitations", _("Invitations and requests")
    TIMES = "times", _("Offered and changed times")
    DAY_BEFORE = "day_before", _("A reminder a day ahead")
    JUST_BEFORE = "just_before", _("A reminder 15 minutes ahead")
    RESULTS = "results", _("Results")
    REPORTS = "reports", _("Reports to moderate")
    MODERATION = "moderation", _("Changes made by a moderator")


class Delivery(models.TextChoices):
    MAIL = "mail", _("On the site and by email")
    SITE = "site", _("On the site only")
    OFF = "off", _("Off")


class Preference(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="preferences")
    kind = models.CharField(max_length=12, choices=Kind)
    delivery = models.CharField(max_length=4, choices=Delivery)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_choice_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind}: {self.delivery}"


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
    is_read = models.BooleanField(default=False)
    awaits_mail = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["id"], condition=Q(awaits_mail=True), name="mail_owed")]
        constraints = [models.UniqueConstraint(fields=["user", "occasion"], name="told_once")]

    def __str__(self) -> str:
        return sentences.word(self.code, self.facts)
