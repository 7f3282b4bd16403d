import uuid

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """The language and zone are those of the last visit, for mail written in between."""

    language = models.CharField(max_length=8, default=settings.LANGUAGE_CODE)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    feed_key = models.UUIDField(
        default=uuid.uuid4, unique=True, help_text="In the calendar's link."
    )

    def has_confirmed(self, email: str) -> bool:
        addresses = self.emailaddress_set  # type: ignore[attr-defined]
        return bool(addresses.filter(email=email.lower(), verified=True).exists())

    @property
    def takes_mail(self) -> bool:
        """An address that nobody confirmed may be a stranger's."""
        return self.is_active and self.has_confirmed(self.email)
