import re
from datetime import date

import jinja2
import polib
from django.utils import translation

from canonniers_site.core.tags import day
from canonniers_site.translations import LOCALE
from tests.support.servers import ROOT


def test_the_browser_chooses_the_language_until_the_switch_is_used(client, db):
    french = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}
    assert "Inscrire un club" in client.get("/", headers=french).text
    client.post("/i18n/setlang/", {"language": "en"})
    assert "Register a club" in client.get("/", headers=french).text


def test_every_string_has_french_with_the_same_placeholders():
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)s", text))

    for entry in polib.pofile(str(LOCALE / "fr/LC_MESSAGES/django.po")):
        assert entry.translated(), entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid_plural or entry.msgid), text


def test_no_french_word_that_elides_comes_before_a_name():
    """A name can begin with a vowel, and would give “de Odile”."""
    figures = "limit|memory|most|old_score|score|seats|seconds"
    name = rf"%\((?!({figures})\))\w+\)s(?! équipes| à %\(new\)s\.)"
    entries = polib.pofile(str(LOCALE / "fr/LC_MESSAGES/django.po"))
    texts = [text for each in entries for text in (each.msgstr, *each.msgstr_plural.values())]
    assert [text for text in texts if re.search(rf"\b(de|que) {name}", text, re.IGNORECASE)] == []


def test_no_string_of_the_live_table_escapes_the_catalogue():
    """`makemessages` reads these Jinja templates as Django's, and misses a second call in a tag."""
    known = {entry.msgid for entry in polib.pofile(str(LOCALE / "fr/LC_MESSAGES/django.po"))}
    used = {
        call.args[0].value
        for path in (ROOT / "templates/games/table").iterdir()
        for call in jinja2.Environment().parse(path.read_text()).find_all(jinja2.nodes.Call)
        if getattr(call.node, "name", "") == "_"
    }
    assert "Resign" in used
    assert {text for text in used if not {text, text.replace("%", "%%")} & known} == set()


def test_the_first_of_a_month_is_written_as_each_language_does():
    with translation.override("fr"):
        assert ">ven. 1er janvier 2027<" in day(date(2027, 1, 1))
    assert ">Fri 1 Jan 2027<" in day(date(2027, 1, 1))
