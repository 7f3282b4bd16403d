import io
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime, time

import openpyxl
import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.spreadsheets import sheets
from leagues.spreadsheets.dates import read_moment
from leagues.spreadsheets.reading import read_file

CLEAN = """date,home,away,home_goals,away_goals
2026-10-03,Étoile de Mâcon,AS Cluny,3,1
2026-10-17,L'Œil de Tournus,AS Cluny,,
"""
FRENCH = """Championnat 2026/27;;;;
;;;;
Extérieur;;SCORE;Domicile;Date
AS Cluny;x;3 à 1;Étoile de Mâcon;sam. 3 oct. 2026

AS Cluny;;;L'Œil de Tournus ;17/10/26
"""


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def matches(data):
    return [match._replace(place=None) for match in read_file(data).matches]


def refusal(data):
    with pytest.raises(ValidationError) as caught:
        read_file(data.encode() if isinstance(data, str) else data)
    return " ".join(caught.value.messages)


@pytest.mark.parametrize("text", [CLEAN, FRENCH, CLEAN.replace(",", "\t"), f"sep=,\n{CLEAN}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, encoding, line_end):
    first, second = matches(text.replace("\n", line_end).encode(encoding))
    assert (first.home, first.day, first.score.goals) == (
        "Étoile de Mâcon",
        date(2026, 10, 3),
        (3, 1),
    )
    assert (second.home, second.score.state) == ("L'Œil de Tournus", "to_come")


def test_a_workbook_reads_like_a_csv_file():
    data = workbook(
        ["Saison 2026"],
        ["Date", "Home Team", "Away Team", "FTHG", "FTAG", "HTHG", "HTAG"],
        [date(2026, 10, 3), "Étoile de Mâcon", "AS Cluny", 3, 1.0, 0, 1],
        [date(2026, 10, 17), "L'Œil de Tournus", "AS Cluny"],
    )
    assert matches(data) == matches(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("02/03/2027", None),
        ("2.3.27", None),
        ("2027/03/02", None),
        ("mar. 2 mars 2027", None),
        ("Tue Mar 2 2027(P)", None),
        ("March 2nd, 2027", None),
        ("02-Mar-27", None),
        ("46448", None),
        ("mar. 02/03/27 20:30-22:00", time(20, 30)),
        ("2 mars 2027 à 20h30", time(20, 30)),
        ("02/03/2027 8:30 PM", time(20, 30)),
        ("2027-03-02 20:30:00", time(20, 30)),
        ("2027-03-02T20:30:00Z", time(20, 30, tzinfo=UTC)),
    ],
)
def test_dates(text, hour):
    assert read_moment(text) == (date(2027, 3, 2), hour)


@pytest.mark.parametrize(
    "bye",
    ["Exempt : Cluny,", "Exempts : A et B,", ",Cluny (exempt)", "Cluny,Bye", "Cluny,(au repos)"],
)
def test_a_bye_is_no_match(bye):
    (match,) = matches(f"round,home,away\nJ1,Exempt Athletic,B\nJ1,{bye}\n".encode())
    assert match.home == "Exempt Athletic"


def test_a_result_that_lacks_a_club_is_no_bye():
    assert "clubs is missing" in refusal("home,away,score\nBon Repos,,2-1\n")


def test_two_digit_years_reach_back_to_the_sixties():
    assert read_moment("23/07/93")[0].year == 1993


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(each, ("played", "home", (3, 1))) for each in ("3-1", "3 – 1", "3:1", "3-1 (1-0)")],
        ("Reporté", ("postponed", None, None)),
        ("P-P", ("postponed", None, None)),
        ("0-3 (forfait)", ("forfeit", "away", (0, 3))),
        ("3-F", ("forfeit", "home", (3, 0))),
        ("double forfait", ("forfeit", "both_lose", None)),
    ],
)
def test_scores(text, expected):
    assert matches(f"home;score;away\nA;{text};B".encode())[0].score == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("03/10/2026;A;03-janv;B", "turned the score into a date"),
        ("03/10/2026;A;03/01/2026;B", "turned the score into a date"),
        ("03/10/2026;A;03/01;B", "turned the score into a date"),
        ("03/10/2026;A;03:01;B", "looks like a time"),
        ("03/10/2026;A;-1-2;B", "not a score"),
        ("25/25/2026;A;1-0;B", "not a date"),
        ("6-7 mars 2027;A;1-0;B", "not a date"),
        ("mars 2027;A;1-0;B", "not a date"),
        ("5 mars 10.30;A;1-0;B", "not a date"),
        ("01/01/99999;A;1-0;B", "not a date"),
        ("03/10/2026;Mâcon;1-0;MACON", "cannot play itself"),
        ("03/10/2026;;1-0;B", "clubs is missing"),
        ("03/10/2026;A;1-0;B;C", "more cells than the header"),
        (f"03/10/2026;{'A' * 81};1-0;B", "longer than 80"),
        ('03/10/2026;"A;1-0;B\n04/10/2026;C;1-0;D\n', "never closed"),
    ],
)
def test_an_ambiguous_row_is_named_with_its_cause(row, cause):
    message = refusal(f"Date;Domicile;Score;Extérieur\n{row}")
    assert "Row 2" in message
    assert cause in message


def test_a_score_that_excel_made_a_date_is_refused_in_a_workbook_too():
    data = workbook(["Home", "Score", "Away"], ["A", datetime(2026, 1, 3), "B"])  # noqa: DTZ001
    assert "turned the score into a date" in refusal(data)


def test_a_round_is_read_from_a_number_or_a_heading_and_never_from_a_date():
    rows = ["Journée 12 - 12/03/2027;;", ";A;B", "J3;A;C", "2027-03-12;A;D", "Round of 16;A;E"]
    text = "\n".join(["Journée;Domicile;Extérieur", *rows, "1;To be announced;To be announced"])
    assert [match.round for match in matches(text.encode())] == [12, 3, 12, 12]


def test_a_roster_says_what_it_leaves_out_and_refuses_one_club_in_two_towns():
    assert read_file("Club;Nom;Prénom\nRacing;X;Y".encode()).warnings == [
        "These columns are not read: Nom, Prénom."
    ]
    assert "two towns" in refusal("Club;Ville\nRacing;Cluny\nRacing;Mâcon")


def test_a_repeated_row_is_refused():
    assert "repeats row 2" in refusal(CLEAN + CLEAN.splitlines()[1])


def test_limits_are_stated():
    assert "limit of 20 MB" in refusal(b"x" * (sheets.LARGEST_FILE + 1))
    assert "limit of 100000 rows" in refusal("home,away\n" + "A,B\n" * (sheets.MOST_ROWS + 1))
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.LARGEST_UNPACKED + 1))
    assert "unpacks to more than" in refusal(bomb.getvalue())


SAMPLES = [CLEAN.encode(), FRENCH.encode("cp1252"), workbook(["Home", "Away"], ["A", "B"]), b""]


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.integers(0, 5000), st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes_give_a_reading_or_a_refusal(sample, position, noise):
    position %= len(sample) + 1
    with suppress(ValidationError):
        reading = read_file(sample[:position] + noise + sample[position:])
        assert reading.matches or reading.memberships or reading.open_questions
