"""What the benchmark and the drill do behind the site's back. It runs in `manage.py shell`."""

import time
from datetime import timedelta
from random import Random

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from canonniers_site.accounts.models import User
from games.engine.cards import Team
from games.models import Game, Move
from leagues.competitions.services import corrections, draw, entries
from leagues.models import Competition, Fixture, Forecast, Result
from leagues.models.fixtures import OPENS_EARLY
from leagues.rules.outcomes import verdict_of
from leagues.standings import standings
from tests.support.leagues import club_of, competition_of, drawn
from tests.support.tables import table_of

TABLES_A_LEAGUE = 10


def _tonight():
    return Fixture.objects.filter(round__number=1).exclude(competition__slug="season")


def _settings(**more):
    return {"first_date": timezone.localdate() + timedelta(days=3), "team_size": 2, **more}


def _organiser():
    return User.objects.get_or_create(username="organiser")[0]


def _session_of(user):
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = user.pk, user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.save()
    return session.session_key


@transaction.atomic
def found(tables, turn_seconds=30):
    """Leagues of 20 clubs of two. Gives each first-round fixture's page and players' sessions."""
    for league, first in enumerate(range(0, tables, TABLES_A_LEAGUE)):
        clubs = []
        for club in range(2 * min(TABLES_A_LEAGUE, tables - first)):
            captain, mate = (User.objects.create(username=f"{x}-{league}-{club}") for x in "ab")
            clubs.append(club_of(captain, f"Club {league} bis {club}", mate))
        drawn(_organiser(), *clubs, name=f"Ligue {league}", **_settings(turn_seconds=turn_seconds))
    return [
        {
            "path": fixture.get_absolute_url(),
            "league": fixture.competition.get_absolute_url(),
            "sessions": [
                _session_of(user)
                for user in User.objects.filter(
                    roster_places__entry__in=[fixture.home_id, fixture.away_id]
                )
            ],
        }
        for fixture in _tonight()
    ]


def add_robots(clubs):
    league = competition_of(_organiser(), name="Robots", **_settings())
    entries.add_robots(league, league.organiser, clubs)
    draw.publish(league, league.organiser, seed=1)


def add_a_broken_match():
    """Its record cannot be replayed, so every task that touches it fails."""
    game = table_of("club", "club", pace_ms=60_000)
    game.moves.create(number=1, action="but", by=Move.By.BOT)
    Game.objects.filter(pk=game.pk).update(version=1, due_at=timezone.now())
    return game.key


def _seconds_until(done, since):
    while not done():
        time.sleep(0.05)
    return (timezone.now() - since).total_seconds()


def await_forecasts():
    _seconds_until(lambda: Forecast.objects.count() == Competition.objects.count(), timezone.now())


def open_tables():
    """Make every fixture due in the same instant. Gives the seconds until the last is open."""
    due = timezone.now() + timedelta(seconds=1)
    _tonight().update(starts_at=due + OPENS_EARLY, due_at=due, reminders_sent=2)
    return _seconds_until(lambda: not _tonight().filter(status="scheduled").exists(), due)


def kick_off():
    """The same for the kick-off. Gives its time, and the seconds until the last dice are thrown."""
    due = timezone.now() + timedelta(seconds=1)
    _tonight().filter(status="open").update(starts_at=due, due_at=due)
    waited = _seconds_until(lambda: not _tonight().filter(status="open").exists(), due)
    return due.timestamp(), waited


def _record(fixture, rng):
    home, away = rng.randrange(5), rng.randrange(4)
    result = Result(home_goals=home, away_goals=away, verdict=verdict_of(home, away), reason="-")
    corrections.set_result(fixture, _organiser(), result)


@transaction.atomic
def play_a_season(left):
    """Twenty clubs, home and away, with all but the last few results in."""
    clubs = (f"Olympique {each}" for each in range(20))
    league = drawn(_organiser(), *clubs, name="Season", **_settings(legs=2, relegated=3))
    for fixture in list(league.fixtures.all())[:-left]:
        _record(fixture, Random(fixture.pk))


def add_a_result():
    fixture = Fixture.objects.pending().filter(competition__slug="season").first()
    _record(fixture, Random(fixture.pk))


def count_connections():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE client_port IS NOT NULL")
        return cursor.fetchone()[0] - 1


def count_bot_moves():
    return Move.objects.filter(by=Move.By.BOT).count()


def hurry_the_bots():
    Game.objects.update(pace_ms=0)


def count_unfinished():
    return _tonight().pending().count()


@transaction.atomic
def audit(acknowledged):
    """Everything that is wrong with tonight's matches, at one instant: they are still going on."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    wrong = []
    games = Game.objects.filter(kind=Game.Kind.FIXTURE)
    stored = set(Move.objects.values_list("game__key", "number", "action"))
    for path, number, action in acknowledged:
        if (path.split("/")[2], number, action) not in stored:
            wrong.append(f"{path}: move {number}, {action}, was acknowledged and is gone")
    for game in games:
        match = game.record().replay()
        if match.score != {team: game.goals_of(team) for team in Team}:
            wrong.append(f"{game}: its record does not replay to its score")
        if match.over != game.has_ended or game.moves.count() != game.version:
            wrong.append(f"{game}: its moves do not match its state")
        if game.stoppage or game.moves.filter(by=Move.By.STAND_IN).exists():
            wrong.append(f"{game}: someone lost a turn or the match")
    for fixture in _tonight().exclude(result=None):
        results = [(each.kind, each.home_goals, each.away_goals) for each in fixture.results.all()]
        if results != [("played", *table.score) for table in fixture.tables.in_play()]:
            wrong.append(f"{fixture}: its results are {results}")
    for league in Competition.objects.all():
        counted = sum(row.tally.played for row in standings.of(league).rows)
        if counted != 2 * league.fixtures.exclude(result=None).count():
            wrong.append(f"{league}: its table does not count each result once")
    return wrong
