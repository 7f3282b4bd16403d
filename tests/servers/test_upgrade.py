"""Rows stored by the first release, brought up to date."""

import pytest

from tests.support.servers import Site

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
