import unicodedata
import uuid
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models

from canonniers_site.core.nights import MORNING, NIGHTFALL, Night


def username_key(username: str) -> str:
    """SQLite and PostgreSQL do not agree on which letters differ only in case."""
    return unicodedata.normalize("NFKC", username).casefold()


class User(AbstractUser):
    """The language and zone are those of the last visit, for mail written in between."""

    username_key = models.TextField(db_index=True, editable=False, default="")
    language = models.CharField(max_length=8, default=settings.LANGUAGE_CODE)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    feed_key = models.UUIDField(
        default=uuid.uuid4, unique=True, help_text="In the calendar's link."
    )
    quiet_from = models.TimeField(default=NIGHTFALL)
    quiet_until = models.TimeField(default=MORNING)
    turn_mailed_at = models.DateTimeField(null=True, editable=False)

    code = models.CharField(
        max_length=8,
        blank=True,
        editable=False,
        help_text="Signs in a player who has no full account, and goes by their `first_name`.",
    )

    class Meta(AbstractUser.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=~models.Q(code=""), name="each_code_once"
            )
        ]

    def __str__(self) -> str:
        return self.first_name if self.code else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "username_key"]
        super().save(*args, **kwargs)

    def has_confirmed(self, email: str) -> bool:
        addresses = self.emailaddress_set  # type: ignore[attr-defined]
        return bool(addresses.filter(email=email.lower(), verified=True).exists())

    @property
    def takes_mail(self) -> bool:
        """An address that nobody confirmed may be a stranger's."""
        return self.is_active and self.has_confirmed(self.email)

    @property
    def quiet_hours(self) -> Night:
        return Night(ZoneInfo(self.time_zone), self.quiet_from, self.quiet_until)


class AccountMail(models.Model):
    """One that has yet to leave. It holds a secret link, so it is deleted once it has."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    is_sending = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.subject


def user_named(username: str) -> User | None:
    """In any case. Of two older accounts that differ only so, the exact one."""
    alike = list(User.objects.filter(username_key=username_key(username)))
    exact = [user for user in alike if user.username == username]
    return next(iter(exact or alike), None)
