import pytest

from leagues.federations.services import federations
from leagues.models import Federation
from tests.support.leagues import club_of, drawn


@pytest.fixture
def derby(clock, organiser, captain, mate, rival):
    """Makes the one fixture of a league of two: the captain and their mate against the rival."""

    def make(**options):
        clubs = club_of(captain, "A", mate), club_of(rival, "B")
        return drawn(organiser, *clubs, **options).fixtures.get()

    return make


@pytest.fixture
def federation(clock, organiser):
    return federations.found(Federation(name="Berry"), organiser)
