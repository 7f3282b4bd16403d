"""Pairing a large open: `.venv/bin/python -m tests.load.hall [PLAYERS]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.servers import ROOT, Site

# The request that sets the first round going, or that ends a round with its last score.
TIME_EACH_ROUND = """
import random, time
from django.test import Client
from leagues.competitions.services import corrections, people
from tests.support.people import an_open

organiser, rng, desk = User.objects.create(username="organiser"), random.Random(1), Client()
desk.force_login(organiser)
open_ = an_open(organiser)
for number in range({players}):
    people.enter(open_, None, f"Player {{number}}", f"Club {{number % 20}}")
url, data = "/competitions/open/hall/pair/", {{}}
while True:
    began = time.monotonic()
    assert desk.post(url, data, HTTP_HOST="localhost").status_code == 302
    took = time.monotonic() - began
    if not (pending := list(open_.fixtures.pending())):
        break
    print(f"Round {{pending[0].round.number}}: {{len(pending)}} tables in {{took:.2f}} s")
    last, *others = pending
    corrections.enter_scores({{f: [rng.choices(range(4), k=2)] for f in others}}, organiser)
    url, data = f"/competitions/open/hall/score/{{last.pk}}/", {{"home": 1, "away": 0}}
"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder, Site(Path(folder), PYTHONPATH=str(ROOT)) as site:
        site.run("migrate")
        print(
            site.python(
                TIME_EACH_ROUND.format(players=int((sys.argv[1:] or [256])[0])), timeout=900
            )
        )
