from typing import Any

from django.conf import settings
from django.core.management import CommandError

from canonniers_site.celery import app
from canonniers_site.core.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Run Celery beat, which asks the workers every second to look for what is due."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL first. Without it, `serve` runs beat itself.")
        app.start(["--quiet", "beat", "--max-interval=1"])
