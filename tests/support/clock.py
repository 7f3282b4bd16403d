"""Time passing for a site whose sweeps and tasks all run, without a worker."""

from datetime import UTC, timedelta

from django.db.models import Min
from django.utils import timezone

from games.models import Game, Heartbeat
from games.services import clocks, outages
from leagues.fixtures.services import reminders, timekeeper
from leagues.models import Fixture


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller
        self._beat()

    def _beat(self):
        outages.note_serving()
        outages.note_sweep()

    def settle(self):
        """Do everything that is due now, and whatever that makes due."""
        self._beat()
        reminders.send_due()
        for _ in range(10_000):
            games = Game.objects.filter(due_at__lte=timezone.now()).values_list("pk", "version")
            fixtures = timekeeper.due()
            if not (games or fixtures):
                return
            for game in games:
                clocks.advance(*game)
            for fixture in fixtures:
                timekeeper.look_after(*fixture)
        raise AssertionError("something is due for ever")

    def run_until(self, moment):
        self.settle()
        while timezone.now() < moment:
            due = [model.objects.aggregate(at=Min("due_at"))["at"] for model in (Game, Fixture)]
            self.skip_to(min(filter(None, [moment, *due])))
            self.settle()

    def run(self, **span):
        self.run_until(timezone.now() + timedelta(**span))

    def skip_to(self, moment):
        """Move on with the site up, but run nothing."""
        self.traveller.move_to(moment.astimezone(UTC))
        Heartbeat.objects.update(swept_at=moment, served_at=moment)

    def outage(self, **span):
        self.traveller.shift(timedelta(**span))
