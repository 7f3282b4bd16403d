from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from canonniers_site.core.nights import Daytime

ZONES = ["Europe/Paris", "America/Montreal", "Pacific/Noumea", "Asia/Kolkata", "Pacific/Tahiti"]
YEAR = datetime(2027, 1, 1, tzinfo=UTC)
HOUR = timedelta(hours=1)


def test_a_day_has_fourteen_hours_even_when_the_clocks_change():
    saturday = datetime(2027, 3, 27, 11, tzinfo=UTC)
    paris = Daytime.shared_by(["Europe/Paris"], saturday)
    assert paris.after(saturday, 14 * HOUR) == saturday + 23 * HOUR


def test_paris_and_montreal_share_eight_hours():
    assert Daytime.shared_by(ZONES[:2], YEAR).between(YEAR, YEAR + 24 * HOUR) == 8 * HOUR


@given(
    st.lists(st.sampled_from(ZONES), min_size=1, max_size=6),
    st.timedeltas(timedelta(), timedelta(days=365)),
    st.timedeltas(timedelta(), timedelta(hours=200)),
)
def test_any_players_share_some_daytime_and_it_adds_up(zones, into_the_year, length):
    start = YEAR + into_the_year
    daytime = Daytime.shared_by(zones, start)
    end = daytime.after(start, length)
    assert daytime.between(start, end) == length
    assert not length or daytime.holds(end - timedelta(microseconds=1))
