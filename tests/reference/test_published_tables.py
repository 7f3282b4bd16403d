"""Real seasons and files, which are not ours to ship. CANONNIERS_REFERENCE names their folder."""

import csv
import io
import json
import os
from pathlib import Path

import pytest
from django.core.management import CommandError

from leagues.spreadsheets.reading import read_file
from tests.support.commands import output_of

REFERENCE = Path(os.environ["CANONNIERS_REFERENCE"])
FILES = REFERENCE / "files"

pytestmark = pytest.mark.django_db


def assert_table(path, expected_path, *options):
    table = output_of("import_results", path, "--dry-run", "--format=csv", *options)
    expected = list(csv.DictReader(io.StringIO(expected_path.read_text("utf-8"))))
    rows = csv.DictReader(io.StringIO(table))
    assert [{column: row[column] for column in expected[0]} for row in rows] == expected


@pytest.mark.parametrize("folder", sorted(REFERENCE.glob("seasons/*")), ids=lambda path: path.name)
def test_a_season_gives_its_published_table(folder):
    case = json.loads((folder / "case.json").read_text("utf-8"))
    options = [f"--points={','.join(map(str, case['points']))}", f"--tiebreak={case['tiebreak']}"]
    options += [f"--adjust={each['club']}={each['points']}" for each in case["adjustments"]]
    assert_table(folder / "results.csv", folder / "expected.csv", *options)


@pytest.mark.parametrize(
    ("name", "results", "years"),
    [
        ("football-data-F1-1993-94.csv", 380, {1993, 1994}),
        ("football-data-F1-2013-14-partial.csv", 169, {2013}),
        ("footballcsv-eng.1-2020-21.csv", 380, {2020, 2021}),
    ],
)
def test_a_published_file_gives_all_its_results(name, results, years):
    played = [each for each in read_file((FILES / name).read_bytes()).matches if each.score.goals]
    assert (len(played), {each.day.year for each in played}) == (results, years)


def test_a_file_from_french_excel():
    assert_table(FILES / "excel-fr-cp1252.csv", FILES / "excel-fr-cp1252.expected.csv")


def test_a_score_turned_into_a_date():
    with pytest.raises(CommandError, match="Row 2: The spreadsheet turned the score into a date"):
        output_of("import_results", FILES / "score-turned-into-date.csv", "--dry-run")
