from datetime import date

from leagues.clubs.services import clubs, members
from leagues.common import fixture_states
from leagues.competitions.services import competitions, corrections, draw, entries
from leagues.models import Club, Competition, Fixture, Result
from leagues.rules.outcomes import verdict_of
from leagues.stages.registry import FORMATS
from leagues.standings import standings

FIRST_DATE = date(2027, 3, 24)
STAGE_OPTIONS = {name for _, kinds in FORMATS.values() for kind in kinds for name in kind.settings}


def club_of(captain, name, *others, town="Cluny"):
    club = clubs.register(Club(name=name, town=town), captain)
    for user in others:
        members.admit(club, user)
    return club


def competition_of(organiser, **settings):
    options = {name: settings.pop(name) for name in STAGE_OPTIONS & set(settings)}
    settings = {"name": "Coupe de Bourgogne", "first_date": FIRST_DATE} | settings
    return competitions.create(Competition(**settings, stage_options=options), organiser)


def drawn(organiser, *teams, seeded=False, **settings):
    """A team is a registered club, or the name of one for the organiser to type in."""
    competition = competition_of(organiser, **settings)
    for team in teams:
        if isinstance(team, Club):
            entries.enter(competition, team, team.members.get(is_captain=True).user)
        else:
            entries.type_in(competition, organiser, [(team, "")])
    if seeded:
        seeds = enumerate(competition.entries.order_by("pk"), 1)
        entries.set_seeds(competition, organiser, {entry: seed for seed, entry in seeds})
    draw.publish(competition, organiser, seed=1)
    return competition


def team(competition, name):
    return competition.entries.get(name=name)


def fixture_between(competition, one, other):
    """Their first that is still to be decided, or else their last."""
    names = [one, other]
    theirs = competition.fixtures.filter(home__name__in=names, away__name__in=names)
    return theirs.pending().first() or theirs.last()


def score(competition, *lines, fixture=None, reset=False):
    """Record or correct results such as "A 2-1 B", whichever of the two is at home."""
    for line in lines:
        one, goals, other = line.split()
        theirs = fixture or fixture_between(competition, one, other)
        pair = [int(each) for each in goals.split("-")]
        home, away = pair if theirs.home.name == one else pair[::-1]
        result = Result(
            home_goals=home, away_goals=away, verdict=verdict_of(home, away), reason="Why"
        )
        corrections.set_result(theirs, competition.organiser, result, reset=reset)


def forfeit(fixture, *absent):
    result = fixture_states.forfeit(fixture, absent, "organiser")
    result.reason = "Absent"
    corrections.set_result(fixture, fixture.competition.organiser, result)


def to_play(competition):
    """The pairs still to meet, such as "AB"."""
    pending = competition.fixtures.pending().for_display()
    return sorted("".join(sorted([each.home.name, each.away.name])) for each in pending)


def ranking(competition):
    competition.refresh_from_db()
    assert competition.status == "finished"
    return {entry.name: entry.final_rank for entry in competition.entries.admitted()}


def rows(competition):
    competition.refresh_from_db()
    return {row.team.name: row for row in standings.of(competition).rows}


def points(competition):
    return [(name, row.tally.points) for name, row in rows(competition).items()]


def fresh(fixture):
    return Fixture.objects.get(pk=fixture.pk)
