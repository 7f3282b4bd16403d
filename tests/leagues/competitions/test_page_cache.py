import pytest
from django.core.cache import caches

from games.models import Game
from tests.support.leagues import score
from tests.support.match_night import kicked_off


@pytest.fixture
def fixture(derby):
    return derby()


def front_page(client, fixture, **headers):
    return client.get(fixture.competition.get_absolute_url(), headers=headers).text


def test_a_second_visitor_costs_one_query(client, fixture, django_assert_num_queries):
    first = front_page(client, fixture)
    with django_assert_num_queries(1):
        assert front_page(client, fixture) == first


def test_a_result_shows_at_once(client, fixture):
    assert "7–3" not in front_page(client, fixture)
    score(fixture.competition, "A 7-3 B")
    assert "7–3" in front_page(client, fixture)


def test_so_does_a_goal(client, clock, fixture, captain, rival):
    kicked_off(clock, fixture, captain, rival)
    assert "0–0" in front_page(client, fixture)
    Game.objects.update(blanc_goals=4, vert_goals=4)
    assert "4–4" in front_page(client, fixture)


def test_each_language_and_each_account_has_its_own_page(client, fixture, organiser):
    english = front_page(client, fixture)
    assert 'lang="fr"' in front_page(client, fixture, accept_language="fr")[:100]
    client.force_login(organiser)
    assert "/organise/" in front_page(client, fixture)
    client.logout()
    assert front_page(client, fixture) == english
    assert "/organise/" not in english


def test_the_shared_fragment_holds_nothing_personal(client, fixture, organiser, settings):
    settings.CACHES = settings.CACHES | {
        "pages": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
    }
    visitors = front_page(client, fixture, hx_request="true")
    for user in (organiser, fixture.home.club.members.first().user):
        client.force_login(user)
        assert front_page(client, fixture, hx_request="true") == visitors


def test_made_up_queries_fill_no_cache(client, fixture):
    front_page(client, fixture)
    kept = len(caches["pages"]._cache)
    for query in ("x=1", "view=nonsense", "after=99"):
        assert client.get(f"{fixture.competition.get_absolute_url()}?{query}").status_code == 200
    assert len(caches["pages"]._cache) == kept
