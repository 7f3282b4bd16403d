"""What one person can ask for stays small. `tests.load.heavy_work` times the largest."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from canonniers_site import asgi
from games.services import breaks
from games.services.visitors import Visitor
from leagues.clubs.services import rivalries
from leagues.common import limits
from leagues.imports.services import imports
from leagues.models import Club, Competition
from leagues.spreadsheets.reading import read_file
from tests.load.heavy_work import empty_cells
from tests.support.leagues import competition_of
from tests.support.pages import browser_of, open_form
from tests.support.tables import table_of


def test_downloads_and_imports_share_no_thread_with_a_move_or_a_page():
    paths = "/games/k/move/", "/competitions/c/", "/competitions/c/fixtures.csv", "/imports/1/"
    assert len({asgi.pool_for(path) for path in paths}) == len(paths)


def test_a_clubs_page_shows_only_its_usual_rivals(organiser, client):
    rows = [f"A,Rival {number},1-0" for number in range(rivalries.RIVALS_SHOWN + 5)]
    file = "\n".join(["home,away,score", *rows, "Rival 54,A,0-0"]).encode()
    imports.save(competition_of(organiser), read_file(file), organiser)
    shown = client.get("/clubs/a/").context["rivalries"]
    assert (len(shown), shown[0].rival.name) == (rivalries.RIVALS_SHOWN, "Rival 54")


def test_ones_own_data_takes_no_query_for_each_match(clock, captain):
    client, queries = browser_of(captain), []
    for matches in (1, 2, 3):
        game = table_of("club", captain)
        clock.settle()
        breaks.resign(game, Visitor(captain))
        game.refresh_from_db()
        with CaptureQueriesContext(connection) as made:
            records = [
                each["record"] for each in client.get("/account/data.json").json()["matches"]
            ]
        queries.append(len(made))
        assert (len(records), game.record().to_json() in records) == (matches, True)
    assert queries[1] == queries[2]


@pytest.mark.parametrize(
    ("url", "model", "limit"),
    [
        ("/clubs/new/", Club, limits.NEW_CLUBS),
        ("/competitions/new/", Competition, limits.NEW_COMPETITIONS),
    ],
)
def test_one_account_cannot_make_them_without_end(clock, captain, url, model, limit):
    client = browser_of(captain)
    form = open_form(client, url)
    for number in range(limit.times + 1):
        page = client.post(url, form.data(name=f"N{number}", town="Dax"))
    assert (model.objects.count(), "Please wait" in page.text) == (limit.times, True)


def test_a_workbook_with_an_endless_row_is_refused_unparsed():
    with pytest.raises(ValidationError, match="too much formatting"):
        read_file(empty_cells(rows=1, columns=300_000))
