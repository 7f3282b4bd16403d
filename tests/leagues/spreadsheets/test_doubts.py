"""What a file could be taken to mean in two ways is read right, or asked about."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest
from django.core.exceptions import ValidationError

from leagues.spreadsheets.reading import read_file
from leagues.spreadsheets.sheets import MOST_SHEETS

HEADER = ["Journée", "Date", "Domicile", "Extérieur", "Score"]


def read(*rows, header=HEADER, **answers):
    return read_file("\n".join([";".join(header), *rows]).encode(), answers)


def remarked(cells, column="Remarques", **answers):
    return read(f"Albi;Cholet;{cells}", header=[*HEADER[2:], column], **answers)


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def workbook(*rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return saved(book)


def days(reading):
    assert reading.open_questions == []
    return [f"{match.day:%d %b}" if match.day else None for match in reading.matches]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (";Albi gagne par forfait", ("forfeit", "home", None)),
        (";Cholet wins by walkover", ("forfeit", "away", None)),
        (";Forfait d’Albi", ("forfeit", "away", None)),
        ("3-0;Cholet déclare forfait", ("forfeit", "home", (3, 0))),
        ("Forfait de Cholet;", ("forfeit", "home", None)),
        (";Reporté au 12/03", ("postponed", None, None)),
        (";Match annulé (neige)", ("cancelled", None, None)),
        (";Salle des fêtes", ("to_come", None, None)),
        ("2-1;Reporté au 12/03", ("played", "home", (2, 1))),
        ("4-1;un but annulé", ("played", "home", (4, 1))),
        ("2-1;Match annulé, à rejouer", ("played", "home", (2, 1))),
        ("2-1;Albi évite le forfait", ("played", "home", (2, 1))),
    ],
)
def test_a_remark_is_heeded_only_if_plain_and_never_against_a_score(cells, expected):
    reading = remarked(cells)
    assert (reading.matches[0].score, reading.open_questions) == (expected, [])


@pytest.mark.parametrize(
    "cells",
    [
        ";Albi refuse le forfait",
        ";forfait",
        "forfait;",
        ";Cholet ne s'est pas présenté",
        ";Reporté puis annulé",
        ";Reporté du 12/03",
        "4-1;annulé",
        "4-1 annulé;",
        "0-0;Reporté",
        "0-0;Cholet forfait",
        "3-0;forfait domicile",
        "1-2;victoire domicile",
    ],
)
def test_any_other_is_asked_about(cells):
    (question,) = remarked(cells).open_questions
    assert question.text.startswith("Row 2: “Albi – Cholet")
    answered = remarked(cells, **{question.key: "home-forfeit"})
    assert (answered.matches[0].score[:2], answered.open_questions) == (("forfeit", "away"), [])
    assert remarked(cells, **{question.key: "leave-out"}).matches == []


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("3-0;x", ("forfeit", "home", (3, 0))),
        (";Albi", ("forfeit", "away", None)),
        ("3-0;non", ("played", "home", (3, 0))),
    ],
)
def test_a_column_of_forfeits_is_read(cells, expected):
    assert remarked(cells, "Forfait").matches[0].score == expected


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["03/04/2027", "03/25/2027"], ["04 Mar", "25 Mar"]),
        (["03/04/2027", "25/04/2027"], ["03 Apr", "25 Apr"]),
        (["03/11/2027", "04/01/2027"], ["11 Mar", "01 Apr"]),
        (["11/03/2027", "01/04/2027"], ["11 Mar", "01 Apr"]),
        (["Thu 03/04/2027", "Thu 03/11/2027"], ["04 Mar", "11 Mar"]),
        (["03/03/2027", "2027-04-03"], ["03 Mar", "03 Apr"]),
    ],
)
def test_the_order_of_a_date_is_shown_by_any_row_by_the_rounds_or_by_the_weekdays(dates, expected):
    assert days(read(f"1;{dates[0]};A;B;", f"2;{dates[1]};B;A;")) == expected


def test_dates_that_nothing_settles_are_asked_about():
    rows = "1;03/04/2027;A;B;", "2;10/04/2027;B;A;"
    (question,) = read(*rows).open_questions
    assert days(read(*rows, **{question.key: "day-first"})) == ["03 Apr", "10 Apr"]
    assert days(read(*rows, **{question.key: "month-first"})) == ["04 Mar", "04 Oct"]


def test_dates_in_both_orders_are_refused():
    with pytest.raises(ValidationError, match="Row 4: “03/25/2027” is not written day first"):
        read("1;13/03/2027;A;B;", "2;20/03/2027;B;A;", "3;03/25/2027;A;C;")


@pytest.mark.parametrize(
    "rows",
    [
        "1;20/03/2027;A;B;1-0 | ;;C;D; | 2;27/03/2027;A;C; | ;;B;D;",
        "1;20/03/2027;A;B;1-0 | 1;;C;D; | 2;27/03/2027;A;C; | 2;;B;D;",
        "1;20/03/2027;;; | ;;A;B;1-0 | ;;C;D; | 2;27/03/2027;;; | ;;A;C; | ;;B;D;",
        "J1 - 20/03/2027 | ;;A;B;1-0 | ;;C;D; | Journée 2 | sam. 27 mars 2027 | ;;A;C; | ;;B;D;",
        "1;20/03/2027;E;Exempt; | ;;A;B; | ;;C;D; | 2;27/03/2027;A;C; | ;;B;D;",
    ],
)
def test_a_date_or_a_round_written_once_covers_its_block(rows):
    reading = read(*rows.split(" | "))
    assert days(reading) == ["20 Mar", "20 Mar", "27 Mar", "27 Mar"]
    assert [match.round for match in reading.matches] == [1, 1, 2, 2]
    assert [each for each in reading.warnings if "is a bye" not in each] == []


@pytest.mark.parametrize(
    "rows",
    [
        "1;20/03/2027;A;B; | 1;20/03/2027;C;D; | 1;;E;F;",
        "1;20/03/2027;A;B; | 1;21/03/2027;C;D; | 1;;E;F;",
        "1;20/03/2027;A;B; | ;;C;D; | 2;;A;C;",
    ],
)
def test_a_match_that_has_no_date_yet_is_given_none(rows):
    assert days(read(*rows.split(" | ")))[-1] is None


def test_a_merged_cell_covers_its_rows():
    rows = [
        [1, date(2027, 3, 20), "A", "B", "reporté"],
        [None, None, "C", "D"],
        [1, None, "E", "F"],
    ]
    reading = read_file(workbook(HEADER, *rows, merged=["A2:A3", "B2:B3", "E2:E3"]))
    assert [match.score.state for match in reading.matches] == ["postponed", "postponed", "to_come"]
    assert days(reading)[:2] == ["20 Mar", "20 Mar"]


def test_a_rosters_club_is_written_once():
    rows = [["Club", "Joueur"], ["Albi", "Un"], [None, "Deux"], ["Cholet", "Trois"]]
    for data in workbook(*rows, merged=["A2:A3"]), b"Club;Joueur\nAlbi;Un\n;Deux\nCholet;Trois":
        assert [each.club for each in read_file(data).memberships] == ["Albi", "Albi", "Cholet"]


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("><f>X</f><v />", "refused"),
        ("><f>X</f><v>0</v>", "refused"),
        (' t="e"><f>X</f><v>#N/A</v>', "refused"),
        (' t="str"><f>X</f><v></v>', None),
        (' t="str"><f>X</f><v>2-1</v>', (2, 1)),
    ],
)
def test_a_formula_is_read_by_its_stored_value_or_refused(stored, expected):
    plain, out = workbook(HEADER[2:], ["A", "B", "=X"]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(plain)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"><f>X</f><v />", stored.encode()))
    if expected == "refused":
        with pytest.raises(ValidationError, match="Row 2: A formula has no stored value"):
            read_file(out.getvalue())
    else:
        assert read_file(out.getvalue()).matches[0].score.goals == expected


def sheets_of(pairs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, pair in enumerate(pairs, 1):
        sheet = book.create_sheet(f"S{number}")
        sheet.append(HEADER[2:])
        sheet.append([*pair, "1-0"])
    return book


def test_no_sheet_is_dropped_without_a_word():
    book = sheets_of(["AB"] * 38)
    book["S2"].sheet_state = "hidden"
    reading = read_file(saved(book))
    assert len(reading.matches) == 37
    assert reading.warnings == ["The sheet “S2” is hidden, and was left out."]
    with pytest.raises(ValidationError, match="limit of 200 sheets"):
        read_file(saved(sheets_of(["AB"] * (MOST_SHEETS + 1))))


def test_divisions_are_not_run_together_unasked():
    data = saved(sheets_of(["AB", "XY", "BC"]))
    (question,) = read_file(data).open_questions
    for answer, homes in (("S1", "AB"), ("S2", "X"), ("*", "AXB")):
        assert [each.home for each in read_file(data, {question.key: answer}).matches] == [*homes]


def test_a_postponed_match_and_its_replay_are_one():
    assert len(read("1;;A;B;reporté", "1;;A;B;2-1").matches) == 1
    assert len(read(";;A;B;reporté", ";;A;B;2-1").matches) == 1
    rows = "1;;A;B;reporté", "3;;A;B;2-1"
    (question,) = read(*rows).open_questions
    assert len(read(*rows, **{question.key: "as-written"}).matches) == 2
    four_legs = read(*rows, "2;;B;A;0-0", "4;;B;A;")
    assert (len(four_legs.matches), four_legs.questions) == (4, {})


def test_a_workbooks_escaped_line_break_is_a_space():
    assert read_file(workbook(HEADER[2:], ["AS_x000D_\nAlbi", "B"])).matches[0].home == "AS Albi"


def test_a_match_merged_over_two_rows_is_one_and_a_merged_header_is_no_row():
    rows = [[*HEADER[1:], "Buteurs"], [None] * 4 + ["Nom"], ["13/03/2027", "A", "B", "2-0", "x"]]
    rows += [[None] * 4 + ["y"], [None, "Salle des fêtes"], [None, "C", "D", "1-1"]]
    merged = ["A1:A2", "B1:B2", "C1:C2", "D1:D2", "A3:A6", "B3:B4", "C3:C4", "D3:D4"]
    reading = read_file(workbook(*rows, merged=merged))
    assert ([each.home for each in reading.matches], days(reading)) == (["A", "C"], ["13 Mar"] * 2)


def test_a_row_of_totals_with_no_stored_value_is_no_reason_to_refuse():
    rows = (
        ["home", "away", "home goals", "away goals"],
        ["A", "B", 1, 0],
        ["Total", None, "=SUM(C2:C2)"],
    )
    with pytest.raises(ValidationError, match="Row 2"):
        read_file(workbook(rows[0], ["A", "B", "=1+1", 0]))
    assert len(read_file(workbook(*rows[:2], [None, *rows[2][1:]])).matches) == 1


@pytest.mark.parametrize(
    "dates",
    [
        "06/03/2027 07/02/2027",
        "09/01/2027 10/04/2027 11/02/2027",
        "03/04/2027 10/04/2027 04/17/2027",
    ],
)
def test_one_late_round_or_one_slip_does_not_turn_every_date_round(dates):
    reading = read(*(f"{number};{text};A;B;" for number, text in enumerate(dates.split(), 1)))
    assert [each.topic for each in reading.open_questions] == ["dates"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (";13/03/2027 | ;;A;B; | ;Les 20 et 21 mars | ;;C;D;", ["13 Mar", None]),
        (";13/03/2027 | ;;A;B; | ;Date à fixer | ;;C;D;", ["13 Mar", None]),
        ("1;13/03/2027;A;B; | ;24/04/2027;C;D; | ;;E;F;", ["13 Mar", "24 Apr", None]),
    ],
)
def test_a_match_gets_no_date_that_the_file_did_not_give_it_and_that_is_said(rows, expected):
    reading = read(*rows.split(" | "))
    assert (days(reading), "has no date" in reading.warnings[-1]) == (expected, True)


def test_a_blank_row_ends_a_clubs_players():
    with pytest.raises(ValidationError, match="Free Agent has no club"):
        read("Albi;a", ";b", "Dax;f", ";", ";Free Agent", header=["Club", "Joueur"])


@pytest.mark.parametrize(
    "cells",
    [
        ";Match annulé puis rétabli",
        ";Annulée : la buvette",
        ";Annulé ?",
        ";Reporté ? non, maintenu",
        ";Forfait Cholet ?",
        "0-0;Cholet absent",
    ],
)
def test_a_remark_that_doubts_itself_is_asked_about(cells):
    assert len(remarked(cells).open_questions) == 1
