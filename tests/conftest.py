import gc
import os
import uuid
from datetime import UTC, datetime
from random import Random

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import translation
from django.utils.crypto import get_random_string
from hypothesis import settings as hypothesis_settings

from canonniers_site.accounts.models import User
from games.services.tables import secure_random
from tests.support.clock import Clock

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

gc.set_threshold(50_000)  # as in the web process, where it also saves time

collect_ignore = [] if os.environ.get("CANONNIERS_REFERENCE") else ["reference"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a test would be skipped")
    parser.addoption("--thorough", action="store_true", help="add the tests marked thorough")


@pytest.hookimpl(trylast=True)  # after pytest-randomly has shuffled them
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[each for each in items if "thorough" in each.keywords])
        items[:] = [each for each in items if "thorough" not in each.keywords]
    # The long ones first, so that no process is left running one alone at the end. The browser's
    # stay together, since they share one site.
    items.sort(key=lambda each: ("slow" not in each.keywords, each.path.parent.name != "browser"))


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--thorough"):
        terminalreporter.line("The longest tests were left out. Add --thorough to run them too.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Autovacuum cannot see a test's uncommitted rows, and would tell the planner there are none.

    A join over a large league then takes ten minutes.
    """
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f'ALTER TABLE "{table}" SET (autovacuum_enabled = off)')


@pytest.fixture(autouse=True)
def _fresh_cache_and_language(settings):
    settings.CACHES = {
        name: each | {"KEY_PREFIX": uuid.uuid4().hex} for name, each in settings.CACHES.items()
    }
    translation.activate("en")


@pytest.fixture(autouse=True)
def _the_same_deals_every_time(request, monkeypatch):
    seeded = Random(request.node.nodeid)
    for method in ("random", "getrandbits"):
        monkeypatch.setattr(secure_random, method, getattr(seeded, method))


@pytest.fixture(autouse=True)
def _csrf_tokens_that_spell_nothing(monkeypatch):
    """One ordinary token in sixty holds "D2", which a test may not want to find in a page."""
    monkeypatch.setattr(
        "django.middleware.csrf.get_random_string",
        lambda length, allowed_chars: get_random_string(length, "ab"),
    )


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


def _user(name):
    @pytest.fixture(name=name)
    def fixture(db):
        user = User.objects.create_user(name, f"{name}@example.org", "a long password")
        user.emailaddress_set.create(email=user.email, verified=True, primary=True)
        return user

    return fixture


organiser = _user("organiser")
captain = _user("captain")
mate = _user("mate")
rival = _user("rival")
stranger = _user("stranger")


@pytest.fixture
def staff(db):
    """A moderator's browser."""
    client = Client()
    client.force_login(User.objects.create(username="moderator", is_staff=True))
    return client
