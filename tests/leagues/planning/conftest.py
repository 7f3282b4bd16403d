import pytest

from leagues.federations.services import federations
from leagues.models import Federation
from leagues.planning.services import plans


@pytest.fixture(autouse=True)
def _quick_searches(monkeypatch):
    """By steps, since the tests' clock stands still."""
    monkeypatch.setattr(
        plans.child_process, "compute", lambda search, *given: search(*given, most_steps=600)
    )


@pytest.fixture
def federation(clock, organiser):
    return federations.found(Federation(name="Berry"), organiser)
