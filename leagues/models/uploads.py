from django.conf import settings
from django.db import models
from django.urls import reverse

from leagues.models.competitions import Competition


class Upload(models.Model):
    """A file on its way in: kept while the organiser checks it, and while Celery saves it."""

    class Status(models.TextChoices):
        CHECKING = "checking"
        SAVING = "saving"
        SAVED = "saved"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    competition = models.ForeignKey(Competition, models.CASCADE, null=True, related_name="uploads")
    name = models.CharField(max_length=100, blank=True, help_text="Of the competition to create.")
    listed = models.BooleanField(default=False, help_text="Of the competition to create.")
    time_zone = models.CharField(max_length=64)
    data = models.BinaryField()
    digest = models.CharField(max_length=64, blank=True, help_text="Of the data, which is wiped.")
    layout = models.JSONField(null=True, help_text="The organiser's own header row and columns.")
    left_out = models.JSONField(default=list, help_text="The names of the sheets not to read.")
    merges = models.JSONField(default=dict, help_text="For a name's key, the name that it means.")
    answers = models.JSONField(default=dict, help_text="To the questions that the file raises.")
    previewed = models.CharField(max_length=64, blank=True, help_text="The digest of that plan.")
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    problems = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:upload", args=[self.pk])
