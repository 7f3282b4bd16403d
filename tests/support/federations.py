"""A federation's clubs, players and goals."""

from django.utils import timezone

from leagues.clubs.services import members
from leagues.competitions.services import corrections
from leagues.models import Club, GoalPile, Member, Result
from leagues.rules.outcomes import verdict_of
from leagues.standings.scorers import top_scorers
from tests.support.leagues import drawn, fixture_between


def league_in(federation, *teams, **settings):
    defaults = {"venue": "in_person", "name": "D1 2027", "first_date": timezone.localdate()}
    return drawn(federation.officers.first(), *teams, federation=federation, **defaults | settings)


def club(name):
    return Club.objects.get(name=name)


def player(name, of, by):
    return members.add_by_name(club(of), by, name)


def person(member):
    return member.registrations.get().person


def play(competition, line, *scorers):
    """A result such as "A 2-1 B", with a member for each goal that has a scorer."""
    one, goals, other = line.split()
    fixture, pair = fixture_between(competition, one, other), list(map(int, goals.split("-")))
    home, away = pair if fixture.home.name == one else pair[::-1]
    result = Result(home_goals=home, away_goals=away, verdict=verdict_of(home, away), reason="Why")
    clubs = dict(Member.objects.values_list("pk", "club"))
    piles = [
        GoalPile(scorer=each, side="home" if fixture.home.club_id == clubs[each.pk] else "away")
        for each in scorers
    ]
    corrections.set_result(fixture, competition.organiser, result, piles)
    return fixture


def scorers(competition):
    return [(str(each), each.goals) for each in top_scorers(competition)]


def rosters(competition):
    places = competition.roster_places.values_list("member__name", "entry__name")
    return sorted(places)
