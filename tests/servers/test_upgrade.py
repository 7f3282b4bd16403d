"""Rows stored by the first release, brought up to date."""

import pytest

from tests.support.servers import Postgres, Redis, Site, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

AS_THE_RELEASE_LEFT_THEM = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from django.utils import timezone
from canonniers_site.database import migrate

old = MigrationExecutor(connection).migrate([("leagues", "0001_initial")]).apps

def make(model, **fields):
    return old.get_model("leagues", model).objects.create(**fields)

captain = User.objects.create(username="captain")
league = make("Competition", slug="ecoles", name="Écoles", listed=False, first_date="2027-03-01")
albi, gone = (
    make("Club", slug=name.lower(), name=name, kind="typed", archived_at=archived)
    for name, archived in (("Albi", None), ("Gone", timezone.now()))
)
entry = make("Entry", competition=league, club=albi)
make("RosterPlace", competition=league, entry=entry, member=make("Member", club=albi, name="Odile"))
make("Member", club=gone, name="Luc")
make("Member", club=albi, name="captain", user_id=captain.pk)
facts = {"club": "Albi", "points": "-3"}
make("LogLine", competition=league, code="points_adjusted", facts=facts, reason="No licence")
migrate()

def shows(text, url):
    return text in client.get(url, headers={"Host": "localhost"}).text

client = Client()
for _reader in ("a visitor", "a member"):
    print(shows("Odile", "/competitions/ecoles/teams/"), shows("Odile", "/clubs/albi/"))
    print(shows("No licence", "/competitions/ecoles/log/"))
    client.force_login(captain)
print(*Competition.objects.get().typed_names.all(), Member.objects.filter(name="Luc").count())
"""


def test_names_and_reasons_become_private_and_old_links_still_work(tmp_path):
    seen = Site(tmp_path).python(AS_THE_RELEASE_LEFT_THEM).splitlines()
    assert seen == ["True False", "False", "True True", "True", "Odile 0"]


A_SEASON_AS_THE_RELEASE_LEFT_IT = """
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from canonniers_site.database import migrate
from leagues.standings import standings
from leagues.competitions.services import withdrawals

executor = MigrationExecutor(connection)
executor.migrate([("leagues", "0001_initial")])
old = MigrationExecutor(connection).migrate([("accounts", "0001_initial")]).apps

def make(model, **fields):
    return old.get_model("leagues", model).objects.create(**fields)

user = old.get_model("accounts", "User").objects.create(username="Élodie")
session = SessionStore()
session["_auth_user_id"] = user.pk
session["_auth_user_hash"] = User(password="").get_session_auth_hash()
session["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
session.save()
league = make("Competition", name="Été", first_date="2027-03-01", organiser=user, status="finished")
a, b = (make("Club", slug=town, name="R", name_key="r", town=town, town_key=town) for town in "ab")
home = make("Entry", competition=league, club=a, status="withdrawn", fate="void")
away = make("Entry", competition=league, club=b)
round_ = make("Round", competition=league, stage=make("Stage", competition=league), number=1)
fixture = make("Fixture", competition=league, round=round_, home=home, away=away, status="void")
make("Result", fixture=fixture, verdict="home", home_goals=2, away_goals=0, source="captains")
make("Adjustment", entry=home, points=-1)
migrate()
Competition.objects.update(slug="ete")

client = Client(headers={"Host": "localhost"})
client.cookies["sessionid"] = session.session_key
print(client.get("/account/").status_code, *Competition.objects.matching("ete"))
withdrawals.reinstate(Entry.objects.get(fate="void"), User.objects.get(username_key="élodie"))
rows = standings.compute(Competition.objects.get()).rows
print(Adjustment.objects.get().from_round, *(f"{row.team.name} {row.tally.points}" for row in rows))
"""


def test_people_stay_signed_in_and_an_old_withdrawal_can_be_taken_back(tmp_path):
    seen = Site(tmp_path).python(A_SEASON_AS_THE_RELEASE_LEFT_IT).splitlines()
    assert seen == ["200 Été", "1 R (a) 2 R (b) 0"]


WORK_THAT_THE_RELEASE_HAD_QUEUED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from canonniers_site.celery import app
from games.engine.cards import shuffled_deck
from games.services.tables import secure_random

for label in ("leagues", "games", "notifications", "accounts"):
    MigrationExecutor(connection).migrate([(label, "0001_initial")])
first = [(label, "0001_initial") for label in ("leagues", "notifications")]
old, now = MigrationExecutor(connection).loader.project_state(first).apps, timezone.now()

def make(model, **fields):
    return old.get_model(model).objects.create(**fields)

user = make("accounts.User", username="odile", email="odile@example.org")
EmailAddress.objects.create(user_id=user.pk, email=user.email, verified=True)
for code, due in (("drawn", now), ("draw_taken_back", None)):
    facts = {"code": code, "occasion": code, "facts": {"competition": "Coupe"}}
    make("notifications.Notice", user=user, mail_due_at=due, **facts)
options = {"format": "groups", "groups": 3, "tie_legs": 2, "first_date": "2027-03-01"}
make("leagues.Competition", slug="coupe", name="Coupe", **options)
file = {"data": b"home,away,score\\nAlbi,Dax,2-1", "name": "Ligue", "time_zone": "UTC"}
upload = make("leagues.Upload", user=user, status="saving", **file)
table = {"size": 2, "turn_seconds": 0, "pace_ms": 0, "deck": shuffled_deck(secure_random)}
game = make("games.Game", kind="friendly", status="playing", due_at=now, **table)
for number in range(2):
    make("games.Seat", game=game, number=number, bot="club")
app.send_task("games.tasks.advance", [game.pk, 0])
app.send_task("leagues.tasks.save_upload", [upload.pk])
app.send_task("leagues.tasks.rate", queue="thinking")
"""
WHAT_BECAME_OF_IT = """
owed = Notice.objects.filter(awaits_dispatch=True).count() + Delivery.objects.count()
print(Game.objects.get().status, Upload.objects.get().status, owed)
"""


def test_work_that_the_release_had_queued_is_done_without_an_error(tmp_path):
    with Postgres() as database, Redis() as broker:
        urls = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        with Site(tmp_path, PYTHONUNBUFFERED="1", **urls) as site:
            site.run("migrate", check=True)
            site.python(WORK_THAT_THE_RELEASE_HAD_QUEUED)
            site.serve()
            site.start("worker")
            site.start("beat")
            wait_for(lambda: site.python(WHAT_BECAME_OF_IT) == "over saved 0")
            options = site.python("print(Competition.objects.get(slug='coupe').stage_options)")
            assert "'groups': 3" in options
            assert "'tie_legs': 2" in options
            wait_for(lambda: "The fixtures of Coupe are out" in site.log.read_text())
            assert site.log.read_text().count("Subject:") == 1
            site.assert_no_errors_logged()
