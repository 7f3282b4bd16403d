from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.clubs.services import applications
from leagues.competitions.services import entries
from leagues.fixtures.services import negotiation, scoresheets
from tests.support.leagues import club_of, competition_of, drawn, score
from tests.support.tables import table_of


@pytest.fixture
def busy_site(clock, organiser, captain, mate, rival, stranger):
    ours, theirs = club_of(captain, "A", mate), club_of(rival, "B")
    league = drawn(
        organiser, ours, theirs, legs=4, venue="in_person", first_date=timezone.localdate()
    )
    clock.run_until(league.first_kick_off)
    reported, _played, offered, _free = league.fixtures.all()
    score(league, "A 1-0 B", fixture=_played)
    scoresheets.submit(reported, rival)
    negotiation.offer(offered, rival, [offered.starts_at + timedelta(hours=1)])
    applications.apply(ours, stranger)
    entries.type_in(competition_of(organiser, name="Open"), organiser, [("C", ""), ("D", "")])
    entries.invite(competition_of(organiser, name="By invitation"), ours, organiser)
    table_of(captain, rival)
