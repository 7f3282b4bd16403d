"""Made-up files in the shapes that clubs publish give the same outcome by page and by command."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from leagues.imports.services import uploads
from leagues.models import Club, Competition, Fixture, Upload
from tests.support.commands import output_of
from tests.support.leagues import points
from tests.support.servers import ROOT

FILES = Path(__file__).parents[1] / "spreadsheets" / "files"

# The file, its answers, its matches, and the rows that are left out.
CASES = [
    ("libreoffice.ods", {}, "Morlac 2–1 Tavelle, Tavelle 0–0 Brévanne", []),
    (
        "score-with-a-slash.csv",
        {},
        "Morlac 1–3 Tavelle, Tavelle 3–0 Brévanne, Brévanne 3–2 Morlac",
        [],
    ),
    (
        "volleyball-federation.csv",
        {},
        "MORLAC VOLLEY 1–3 AS TAVELLE, AS TAVELLE 3–0 VB BREVANNE, VB BREVANNE 3–0 MORLAC VOLLEY",
        [2, 4, 7],
    ),
    ("placeholder-teams.csv", {}, "Morlac v Tavelle, Brévanne v Quincé", [4, 5, 6]),
    ("date-kept-free.csv", {}, "Otters 2–0 Herons, Herons 1–1 Otters", [3]),
    ("home-is-a-tick.csv", {}, "Morlac 1 v Tavelle, Morlac 2 v Quincé, Morlac 1 v Brévanne", []),
    (
        "several-competitions.csv",
        {"only": "Division 1"},
        "Otters 2–0 Herons, Herons 1–0 Otters",
        [],
    ),
    (
        "several-competitions.csv",
        {"only": "Division 2"},
        "Badgers 1–1 Stoats, Stoats 0–3 Badgers",
        [],
    ),
    ("one-clubs-own-list.csv", {"club": "Morlac"}, "Tavelle 1–3 Morlac, Morlac 2–3 Brévanne", []),
    (
        "dates-without-a-year.csv",
        {"season": "2026"},
        "Morlac 2–1 Tavelle, Tavelle 0–0 Brévanne, Brévanne 1–3 Morlac",
        [],
    ),
]


def assert_outcome(said, matches, left_out):
    fixtures = Fixture.objects.order_by("starts_at", "pk")
    assert ", ".join(f"{f.home} {f.result or 'v'} {f.away}" for f in fixtures) == matches
    assert Club.objects.count() == len({team for f in fixtures for team in (f.home, f.away)})
    assert [row for row in range(1, 10) if f"Row {row}: “" in said] == left_out


@pytest.fixture
def send(client, clock, organiser):
    client.force_login(organiser)

    def send(name):
        file = SimpleUploadedFile(name, (FILES / name).read_bytes())
        return client.post("/competitions/import/", {"name": "Ligue", "file": file}, follow=True)

    return send


def press(client, button, answers):
    upload = Upload.objects.get()
    client.post(upload.get_absolute_url(), answers | {"press": button})
    uploads.save(upload.pk)
    return client.get(upload.get_absolute_url(), follow=True).text


@pytest.mark.parametrize(("name", "answers", "matches", "left_out"), CASES)
def test_by_command(db, name, answers, matches, left_out):
    flags, said = [f"--{flag}={value}" for flag, value in answers.items()], io.StringIO()
    arguments = FILES / name, "--competition=liga", *flags
    call_command("import_results", *map(str, arguments), stdout=io.StringIO(), stderr=said)
    assert_outcome(said.getvalue(), matches, left_out)


@pytest.mark.parametrize(("name", "answers", "matches", "left_out"), CASES)
def test_by_page(send, client, name, answers, matches, left_out):
    send(name)
    page = press(client, "answers", {f"{topic}:": answer for topic, answer in answers.items()})
    assert "The file is imported" in press(client, "save", {})
    assert_outcome(page, matches, left_out)


@pytest.mark.parametrize(
    ("name", "flag", "cell"),
    [
        ("several-competitions.csv", "--only 'Division 1' or .* or --split", "Friendly"),
        ("one-clubs-own-list.csv", "--club NAME", "Brévanne"),
        ("dates-without-a-year.csv", "--season YEAR", "17-Oct"),
    ],
)
def test_the_page_asks_with_the_rows_in_view_and_the_command_names_its_flag(
    send, client, organiser, time_machine, name, flag, cell
):
    time_machine.move_to("2029-06-01")  # when no near year has 19 September on a Saturday
    client.force_login(organiser)
    with pytest.raises(CommandError, match=flag):
        output_of("import_results", FILES / name, "--dry-run")
    page = send(name).text
    question = page.partition('id="questions"')[2].partition("</section>")[0]
    assert (f"<td>{cell}</td>" in question, "Import everything" in page) == (True, False)


def test_the_page_makes_a_competition_of_each_division_that_is_ticked(send, client):
    send("several-competitions.csv")
    assert "Ligue – Friendly (matches: 1)" in press(client, "answers", {"only:": "+"})
    ticked = {"only:": "+", "split:": ["Division 1", "Division 2"]}
    assert "Ligue – Friendly" not in press(client, "answers", ticked)
    page = press(client, "save", ticked)
    assert {each.name: points(each) for each in Competition.objects.all()} == {
        "Ligue – Division 1": [("Otters", 3), ("Herons", 3)],
        "Ligue – Division 2": [("Badgers", 4), ("Stoats", 1)],
    }
    assert all(each.get_absolute_url() in page for each in Competition.objects.all())


def test_the_command_makes_a_competition_of_each_division_and_updates_them(db):
    arguments = (
        "import_results",
        FILES / "several-competitions.csv",
        "--competition=liga",
        "--split",
    )
    output_of(*arguments, "--only=division 1", "--only=Division 2")
    assert sorted(Competition.objects.values_list("slug", flat=True)) == [
        "liga-division-1",
        "liga-division-2",
    ]
    rows = csv.DictReader(io.StringIO(output_of(*arguments, "--format=csv")))
    assert [(row["division"], row["club"]) for row in rows if row["rank"] == "1"] == [
        ("Division 1", "Otters"),
        ("Division 2", "Badgers"),
        ("Friendly", "Otters"),
    ]
    assert (Fixture.objects.count(), Club.objects.count()) == (5, 4)


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("libreoffice.ods", ["--split"], "no question for --split"),
        ("libreoffice.ods", ["--only=Division 1"], "no question for --only"),
        ("libreoffice.ods", ["--column=hosts=2"], "must be one of round, date"),
        ("several-competitions.csv", ["--only=Division 3"], "Answer with --only 'Division 1'"),
        ("several-competitions.csv", ["--split", "--only=D3"], "Answer with --only 'Division 1'"),
        ("several-competitions.csv", ["--only=Friendly", "--only=Division 1"], "add --split"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(db, name, flags, cause):
    with pytest.raises(CommandError, match=cause):
        output_of("import_results", FILES / name, "--dry-run", *flags)


def test_columns_are_set_by_heading_or_number(db, tmp_path):
    (path := tmp_path / "results.csv").write_text("Vieras;Koti;V;K\nDax;Albi;1;2\nAlbi;Dax;0;0\n")
    with pytest.raises(CommandError, match=r"--column home=Vieras or --column home=Koti"):
        output_of("import_results", path, "--dry-run")
    flags = "--column=home=Koti", "--column=home_goals=4", "--format=csv"
    assert "\n1,Albi,2,1,1,0,2,1,4," in output_of("import_results", path, "--dry-run", *flags)


@pytest.mark.slow
def test_an_ascii_locale_spoils_neither_output_nor_arguments(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    arguments = FILES / "one-clubs-own-list.csv", "--dry-run", "--club=Quincé", "--format=csv"
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "import_results", *arguments],
        env=ascii_only | {"CANONNIERS_DATA": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert [line.split(",")[1] for line in done.stdout.decode().split()] == [
        "club",
        "Quincé",
        "Brévanne",
        "Tavelle",
    ]
