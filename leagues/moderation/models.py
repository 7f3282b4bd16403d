from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Report(models.Model):
    class Subject(models.TextChoices):
        PLAYER = "player", _("Player")
        CLUB = "club", _("Club")
        COMPETITION = "competition", _("Competition")
        FEDERATION = "federation", _("Federation")
        MATCH = "match", _("Match")
        MESSAGE = "message", _("Message")

    subject = models.CharField(_("subject"), max_length=12, choices=Subject)
    subject_id = models.PositiveBigIntegerField()
    quoted = models.TextField(_("reported text"))
    """As it stood, since its author may change it."""
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    reason = models.CharField(_("reason"), max_length=500)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="reports",
        verbose_name=_("reported by"),
    )
    created_at = models.DateTimeField(_("date"), auto_now_add=True)
    is_settled = models.BooleanField(_("dealt with"), default=False)

    class Meta:
        ordering = ["is_settled", "-pk"]
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return self.quoted
