from datetime import date

from leagues.models import Club, Competition, Fixture, Result
from leagues.rules.outcomes import verdict_of
from leagues.services import clubs, competitions, draw, entries, members, results, standings
from leagues.services.guards import changing

FIRST_DATE = date(2027, 3, 24)


def club_of(captain, name, *others, town="Cluny"):
    club = clubs.register(Club(name=name, town=town), captain)
    for user in others:
        members.admit(club, user)
    return club


def competition_of(organiser, **settings):
    settings = {"name": "Coupe de Bourgogne", "first_date": FIRST_DATE} | settings
    return competitions.create(Competition(**settings), organiser)


def drawn(organiser, *teams, **settings):
    """A team is a registered club, or the name of one for the organiser to type in."""
    competition = competition_of(organiser, **settings)
    for team in teams:
        if isinstance(team, Club):
            entries.enter(competition, team, team.members.get(is_captain=True).user)
        else:
            entries.type_in(competition, organiser, [(team, "")])
    draw.publish(competition, organiser, seed=1)
    return competition


def team(competition, name):
    return competition.entries.get(club__name=name)


def fixture_between(competition, one, other):
    """Their first that is still to be decided, or else their last."""
    names = [one, other]
    theirs = competition.fixtures.filter(home__club__name__in=names, away__club__name__in=names)
    return theirs.pending().first() or theirs.last()


def score(competition, *lines):
    """Record results such as "A 2-1 B", whichever of the two is at home."""
    for line in lines:
        one, goals, other = line.split()
        fixture = fixture_between(competition, one, other)
        pair = [int(each) for each in goals.split("-")]
        home, away = pair if fixture.home.club.name == one else pair[::-1]
        result = Result(
            home_goals=home, away_goals=away, verdict=verdict_of(home, away), source="organiser"
        )
        with changing(competition):
            results.record(fixture, result)


def rows(competition):
    competition.refresh_from_db()
    return {row.team.name: row for row in standings.table_of(competition).rows}


def points(competition):
    return [(name, row.tally.points) for name, row in rows(competition).items()]


def fresh(fixture):
    return Fixture.objects.get(pk=fixture.pk)
