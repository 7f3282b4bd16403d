"""The site with no luck in it, on a day that the test sets by writing to the file $CLOCK_FILE."""

import os
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import django
from django.core.cache.backends import locmem
from django.utils import timezone

from canonniers_site import cli
from tests.browser.fixed_deals import take_the_luck_out

if __name__ == "__main__":
    real_now, ahead = timezone.now, Path(os.environ["CLOCK_FILE"])
    timezone.now = lambda: real_now() + timedelta(seconds=float(ahead.read_text()))
    locmem.time = SimpleNamespace(time=lambda: timezone.now().timestamp())
    django.setup()
    take_the_luck_out()

    from games.models import heartbeat
    from games.services import outages

    # A leap of this clock is no outage. A restart still is one.
    heartbeat.OUTAGE = outages.OUTAGE = timedelta(days=365)
    cli.main()
