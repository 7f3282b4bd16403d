"""Times tables and imports: `.venv/bin/python -m tests.load.tables_and_imports`.

Figures are CPU seconds, on a new SQLite database, and the best of five for a table.
"""

import os
import time
from datetime import date, timedelta
from random import Random

import django


def season_file(teams):
    from leagues.rules.round_robin import round_robin

    rng = Random(teams)
    lines = ["date,home,away,home_goals,away_goals"]
    for number, pairs in enumerate(round_robin(teams, legs=2)):
        day = date(2020, 1, 1) + timedelta(days=number)
        lines += [
            f"{day},Club {home},Club {away},{rng.randrange(5)},{rng.randrange(4)}"
            for home, away in pairs
        ]
    return "\n".join(lines).encode()


def cpu_seconds(call, *arguments):
    started = time.process_time()
    call(*arguments)
    return time.process_time() - started


def measure(teams):
    from leagues.imports.services import imports
    from leagues.models import Competition
    from leagues.rules.tiebreaks import PRESETS
    from leagues.spreadsheets.reading import read_file
    from leagues.standings import standings

    data, results = season_file(teams), teams * (teams - 1)
    league = Competition.objects.create(
        slug=str(teams), first_date=date(2020, 1, 1), venue="in_person", tiebreaks=PRESETS["uefa"]
    )
    loading = cpu_seconds(lambda: imports.save(league, read_file(data), None))
    table = min(cpu_seconds(standings.compute, league) for _ in range(5))
    print(
        f"{teams:5} teams {results:6} results   "
        f"import {loading:6.2f} s ({1e6 * loading / results:4.0f} µs each)   "
        f"table {1000 * table:6.1f} ms ({1e6 * table / results:4.1f} µs each)"
    )


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    from canonniers_site.database import migrate

    migrate()
    for size in (20, 100, 200):
        measure(size)
