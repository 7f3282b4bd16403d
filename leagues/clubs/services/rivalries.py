"""A club's record against the rivals that it has met most."""

from heapq import nlargest
from typing import NamedTuple

from django.db.models import QuerySet

from leagues.models import Club, Fixture
from leagues.rules.outcomes import Outcome, Scoring
from leagues.rules.tally import Tally

RIVALS_SHOWN = 50


class Rivalry(NamedTuple):
    rival: Club
    tally: Tally


def rivalries(club: Club, fixtures: QuerySet[Fixture]) -> list[Rivalry]:
    tallies: dict[int, Tally] = {}
    played = fixtures.exclude(result=None).values_list(
        "home__club", "away__club", "result__home_goals", "result__away_goals", "result__verdict"
    )
    for outcome in (Outcome(*row) for row in played if row[0] != row[1]):
        at_home = outcome.home == club.pk
        rival = outcome.away if at_home else outcome.home
        tallies.setdefault(rival or 0, Tally()).add(outcome, Scoring(), at_home=at_home)
    rivals = Club.objects.filter(
        pk__in=nlargest(RIVALS_SHOWN, tallies, key=lambda pk: tallies[pk].played)
    )
    return sorted(
        (Rivalry(each, tallies[each.pk]) for each in rivals), key=lambda r: -r.tally.played
    )
