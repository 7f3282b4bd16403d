"""ODS, XLS and Strict XLSX read as XLSX does, within the same limits."""

from datetime import date, time
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError

from leagues.spreadsheets.cells import read_sheets
from leagues.spreadsheets.reading import read_file
from leagues.spreadsheets.sheets import MOST_ROWS, MOST_SHEETS
from tests.support.workbooks import ods, ods_of, ods_row, strict_xlsx, xlsx

FILES = Path(__file__).with_name("files")
ROWS = [
    [None, "Saison 2026"],
    [None, "Date", "Heure", "Domicile", "Extérieur", "Buts dom", "Buts ext"],
    [None, date(2026, 10, 3), time(20, 30), "Étoile de Mâcon", "L'Œil", 3, 0],
    [None, date(2026, 10, 17), None, "L'Œil", "Cluny & Co"],
]


@pytest.mark.parametrize(
    "data",
    [xlsx(*ROWS), strict_xlsx(*ROWS), ods(*ROWS), (FILES / "excel-97.xls").read_bytes()],
    ids=["xlsx", "strict", "ods", "xls"],
)
def test_every_format_gives_the_same_matches(data):
    assert [
        (each.place.row, each.day, each.hour, each.home, each.away, each.score.goals)
        for each in read_file(data).matches
    ] == [
        (3, date(2026, 10, 3), time(20, 30), "Étoile de Mâcon", "L'Œil", (3, 0)),
        (4, date(2026, 10, 17), None, "L'Œil", "Cluny & Co", None),
    ]


def test_a_hidden_sheet_of_an_xls_file_is_left_out():
    warnings = read_file((FILES / "excel-97.xls").read_bytes()).warnings
    assert warnings == ["The sheet “Brouillon” is hidden, and was left out."]


def test_a_merged_cell_of_a_strict_workbook_covers_its_rows():
    data = strict_xlsx(
        ["Home", "Away", "Score"], ["A", "B", "postponed"], ["C", "D"], merged=["C2:C3"]
    )
    assert [each.score.state for each in read_file(data).matches] == ["postponed"] * 2


def test_a_failed_formula_in_a_strict_workbook_is_refused():
    with pytest.raises(ValidationError, match="Row 2: A formula has no stored value, or has fail"):
        read_file(strict_xlsx(["Home", "Away", "Score"], ["A", "#REF!", "1-0"]))


def test_a_sheet_that_is_formatted_to_its_last_row_is_read():
    (sheet,) = read_sheets(ods_of(ods_row(["A", "B"]) + ods_row([None], times=1_048_575)))
    assert sheet.rows == [["A", "B"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ods_of(ods_row(["A", "B"], times=MOST_ROWS + 2)), "limit of 100000 rows"),
        (ods_of(*[ods_row(["A"], times=MOST_ROWS // 2 + 1)] * 2), "limit of 100000 rows"),
        (ods_of(*[ods_row(["A"])] * (MOST_SHEETS + 1)), "limit of 200 sheets"),
        (ods_of(ods_row(["A" * 1000], times=40_000)), "too much formatting or text"),
        (
            ods_of(ods_row(["A"]) + ods_row([None], 999_998) + ods_row([None] * 89 + ["B"])),
            "limit of 512 MB of memory",
        ),
        ((FILES / "excel-97.xls").read_bytes()[:700], "damaged, or has a password"),
        (b"%PDF-1.7\n\0\1\x81\x9d", "not a CSV, XLSX, XLS or ODS file"),
    ],
    ids=["rows", "rows-in-all", "sheets", "text", "far-cell", "damaged", "pdf"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read_sheets(data)
