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
