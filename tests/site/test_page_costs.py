import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django_htmx.http import HTMX_STOP_POLLING

from leagues.federations.services import federations
from leagues.models import Federation
from tests.support.leagues import club_of, drawn, score
from tests.support.routes import routes

NO_CACHE = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
# With no page to show for this organiser and this competition.
NO_PAGE = {":status": 403, "leagues:crest": 404, "leagues:upload": 404, "leagues:decide_tie": 302}
NO_PAGE |= {"leagues:cancel_adjustment": 404, ":delete_account": 302, ":set_language": 302}
NO_PAGE |= {"leagues:call_to_the_table": HTMX_STOP_POLLING, "leagues:plan": 404}
NO_PAGE |= {":full_account": 302, "leagues:play_together": 403, "leagues:challenge_club": 403}
NO_PAGE |= {"leagues:rename_player": 404, "leagues:challenge": 404, "leagues:ladder_history": 404}
NO_PAGE |= {"leagues:take_part": 302}
PARAMETERS = {"what": "fixtures", "extension": "csv", "group": "calendar", "username": "organiser"}


def pages_of(competition, club):
    """Every route that can be given an address from these two."""
    known = PARAMETERS | {"pk": 987654321}
    entry, fixture = competition.entries.get(club=club), competition.fixtures.first()
    for namespace, name, parameters in routes():
        if namespace in {"", "leagues", "api"} and set(parameters) <= {"slug", *known}:
            values = {each: known.get(each, "SLUG") for each in parameters}
            url = reverse(f"{namespace}:{name}".lstrip(":"), kwargs=values)
            slug = club.slug if "/clubs/" in url else competition.slug
            pk = entry.pk if "/teams/" in url else fixture.pk
            pk = competition.federation.people.earliest("pk").pk if "/people/" in url else pk
            slug = competition.federation.slug if "/federations/" in url else slug
            yield f"{namespace}:{name}", url.replace("SLUG", slug).replace("987654321", str(pk))


@pytest.mark.parametrize("format_", ["cup", pytest.param("league", marks=pytest.mark.thorough)])
def test_no_page_costs_more_queries_with_200_clubs_than_with_20(
    clock, client, organiser, settings, format_
):
    settings.CACHES = dict.fromkeys(settings.CACHES, NO_CACHE)
    client.force_login(organiser)
    client.get("/")

    @transaction.atomic
    def queries(teams):
        own = club_of(organiser, f"Own{teams}")
        others = [f"T{teams}x{each}" for each in range(teams - 1)]
        federation = federations.found(Federation(name="Berry"), organiser)
        competition = drawn(
            organiser, own, *others, format=format_, seeded=True, federation=federation
        )
        for fixture in competition.fixtures.for_display()[: teams // 8]:
            score(competition, f"{fixture.home} 1-0 {fixture.away}")
        counts, statuses = {}, {}
        for name, url in pages_of(competition, own):
            with CaptureQueriesContext(connection) as made:
                status = client.get(url).status_code
            if status != 405:  # a button
                counts[name], statuses[name] = len(made), status
        assert statuses == dict.fromkeys(statuses, 200) | NO_PAGE
        transaction.set_rollback(True)
        return counts

    few, many = queries(20), queries(200)
    assert len(few) > 40
    # Estimates and charts are left out of so large a league.
    for page in ("leagues:competition", "leagues:statistics", "leagues:federation"):
        assert many.pop(page) <= few.pop(page)
    assert many == few
