import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.leagues import drawn, score

PAGES = (
    "",
    "fixtures/",
    "teams/",
    "scorers/",
    "organise/",
    "screen/",
    "log/",
    "calendar/",
    "calendar.ics",
    "results.csv",
)


@pytest.mark.parametrize("format_", ["league", "cup"])
def test_a_larger_competition_costs_its_pages_no_more_queries(clock, client, organiser, format_):
    client.force_login(organiser)

    def queries(teams):
        competition = drawn(organiser, *(f"T{each}" for each in range(teams)), format=format_)
        for fixture in list(competition.fixtures.for_display())[: teams // 2 - 1]:
            score(competition, f"{fixture.home} 1-0 {fixture.away}")
        counts = {}
        for page in PAGES:
            with CaptureQueriesContext(connection) as made:
                assert client.get(f"{competition.get_absolute_url()}{page}").status_code == 200
            counts[page] = len(made)
        return counts

    assert queries(8) == queries(16)
