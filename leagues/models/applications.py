from django.conf import settings
from django.db import models

from leagues.models.clubs import Club, Member


class Application(models.Model):
    """A request to join a registered club, or to become the captain of an organiser's own."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applications")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="applications")
    claim = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The name they say is theirs.",
    )
    message = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_request_a_club")]

    def __str__(self) -> str:
        return f"{self.user} for {self.club}"
