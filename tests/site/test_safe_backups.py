"""A backup destroys nothing, and lacks nothing that its rows name."""

import json
import threading
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection

from canonniers_site.backups import lineage, saving
from leagues.clubs.services import crests
from leagues.models import Club
from tests.support.commands import output_of
from tests.support.leagues import club_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club(captain, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    made = club_of(captain, "A")
    crests.store(made, b"pixels")
    return made


def assert_refused(target, cause):
    before = target.read_bytes()
    with pytest.raises(CommandError, match=cause):
        output_of("backup", target)
    assert target.read_bytes() == before


def test_a_file_that_is_no_backup_stays(club, tmp_path):
    (tmp_path / "notes.txt").write_text("Do not lose")
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("manifest.json", "{}")
    for name in ("notes.txt", "photos.zip"):
        assert_refused(tmp_path / name, "is not a backup")


def test_a_good_backup_is_replaced_only_by_one_of_the_same_site(club, captain, tmp_path, settings):
    target, key = tmp_path / "site.zip", settings.SECRET_KEY
    for _ in range(2):
        output_of("backup", target)
    settings.SECRET_KEY = "another site's"
    assert_refused(target, "another site")
    settings.SECRET_KEY, settings.MEDIA_ROOT = key, tmp_path / "slip"
    assert_refused(target, "has lost")
    club.delete()
    captain.delete()
    assert_refused(target, "another site")


def test_a_crest_that_is_replaced_meanwhile_is_in_it(club, tmp_path, monkeypatch):
    def replace():
        crests.store(Club.objects.get(), b"others")
        connection.close()

    def and_then_replace(models):
        named = named_by(models)
        meanwhile.start()
        meanwhile.join(0.5)  # it stays waiting, unless nothing holds it back
        return named

    named_by, meanwhile = saving._uploads_named_by, threading.Thread(target=replace)
    monkeypatch.setattr(saving, "_uploads_named_by", and_then_replace)
    output_of("backup", tmp_path / "site.zip")
    meanwhile.join()
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        assert club.crest.name in archive.read("tables/leagues.club.jsonl").decode()
        assert archive.read(f"data/uploads/{club.crest.name}") == b"pixels"
    assert not (tmp_path / "uploads" / club.crest.name).exists()


def test_a_copy_that_was_left_behind_does_not_replace_a_later_backup(club, tmp_path, settings):
    target, original = tmp_path / "site.zip", settings.DATA_DIR

    def restore_into(folder):
        settings.DATA_DIR = tmp_path / folder
        settings.DATA_DIR.mkdir()
        with zipfile.ZipFile(target) as archive:
            lineage.note_restore(json.loads(archive.read("manifest.json")))

    output_of("backup", target)
    restore_into("stale")
    restore_into("moved")
    output_of("backup", target)
    for settings.DATA_DIR in (original, tmp_path / "stale"):
        assert_refused(target, "another site")
