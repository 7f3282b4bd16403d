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
