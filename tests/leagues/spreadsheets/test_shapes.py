"""Files in the shapes that clubs and federations keep. In each, “|” ends a row."""

import pytest
from django.core.exceptions import ValidationError

from leagues.spreadsheets.reading import read_file


def read(text, **answers):
    keyed = {
        f"{topic}:{subject}": answer
        for name, answer in answers.items()
        for topic, _dunder, subject in [name.partition("__")]
    }
    return read_file(text.replace("|", "\n").encode(), keyed)


def matches(text, **answers):
    reading = read(text, **answers)
    assert reading.open_questions == []
    return [
        f"{home} {'{}-{}'.format(*score.goals) if score.goals else 'v'} {away}"
        for _place, home, away, score, *_rest in reading.matches
    ]


def asked(text, **answers):
    return {each.key: list(each.choices) for each in read(text, **answers).open_questions}


def days(text, **answers):
    reading = read(text, **answers)
    assert reading.open_questions == []
    return " ".join(str(each.day) for each in reading.matches)


@pytest.mark.parametrize(
    "text",
    [
        "Spieltag;Heimmannschaft;Gastmannschaft;Halbzeit;Ergebnis|1;Albi;Dax;0:1;2:1",
        "Datum,Heim,Gast,Tore Gast,Tore Heim|19.09.2026,Albi,Dax,1,2",
        "Tijd;Uitploeg;Thuisploeg;Uitslag|20.30;Dax;Albi;2 - 1",
        "HOMETEAM,AWAYTEAM,HTHG,HTAG,FTHG,FTAG,FTR|Albi,Dax,0,1,2,1,H",
        "Équipe;Buts;Buts;Adversaire|Albi;2;1;Dax",
        "Domicile;Score;;Extérieur|Albi;2;1;Dax",
        "Team 1,Team 2,Home,Away|Albi,Dax,2,1",
        "Domicile;Extérieur;Domicile;Extérieur|Albi;Dax;2;1",
        "Team B,Score B,Team A,Score A|Dax,1,Albi,2",
        "Home,Away,A,H|Albi,Dax,1,2",
        "Player 1,Player 2,Score|Albi,Dax,2-1",
        "home_team_id,home_team_name,away_team_id,away_team_name,home_score,away_score,home_shots,"
        "away_shots|5,Albi,6,Dax,2,1,10,11",
        "Wk,Day,Home,xG,Score,xG,Away,Attendance,Venue,Referee|1,Fri,Albi,0.3,2–1,1.9,Dax,215,Parc,Jo",
        "Recevant;Visiteur;Mi-temps;Résultat;Vainqueur|Albi;Dax;0-0;2-1;Albi",
        "Home,Away,Home Sets,Away Sets,Home Points,Away Points|Albi,Dax,2,1,70,65",
        "Eq1;Eq2;Score;Sets;Total;Arb1;Arb2|Albi;Dax;25-20,20-25,15-9;2/1;60-54;Jo;Luc",
    ],
)
def test_columns_are_known_by_their_cells_and_the_words_over_them(text):
    assert matches(text) == ["Albi 2-1 Dax"]


def test_cells_alone_show_dates_times_scores_rounds_and_statuses():
    text = "q;w;Home;Away;e;r;t|J1;20h30;Albi;Dax;2-0;19/09/2026;|J2;;Dax;Albi;;26/09/2026;annulé"
    first, second = read(text).matches
    assert (first.round, str(first.hour), str(first.day)) == (1, "20:30:00", "2026-09-19")
    assert (first.score.goals, second.score.state) == ((2, 0), "cancelled")


@pytest.mark.parametrize(
    ("text", "questions", "answers"),
    [
        (
            "19/09/2026;Albi;Dax;2;1|26/09/2026;Dax;Albi;0;0",
            {"column:home": ["2", "3"], "column:home_goals": ["4", "5", "none"]},
            {"column__home": "2", "column__home_goals": "4"},
        ),
        (
            "Kausi 2026|Päivä;Vieras;Koti;Tulos|19/09/2026;Dax;Albi;2-1|26/09/2026;Albi;Dax;0-0",
            {"column:home": ["Vieras", "Koti"]},
            {"column__home": "koti"},
        ),
        (
            "Domicile;;;Extérieur|Albi;2;1;Dax|Dax;0;0;Albi",
            {"column:home_goals": ["2", "3", "none"]},
            {"column__home_goals": "2"},
        ),
        (
            "Home;Away;This;Other|Albi;Dax;1-0;2-1|Dax;Albi;0-0;0-0",
            {"column:score": ["This", "Other", "none"]},
            {"column__score": "Other"},
        ),
    ],
)
def test_what_no_heading_tells_is_asked(text, questions, answers):
    assert asked(text) == questions
    assert matches(text, **answers) == ["Albi 2-1 Dax", "Dax 0-0 Albi"]


def test_pairings_are_not_taken_for_scores():
    text = "Home;Away;Draw|Albi;Dax;1-6|Pau;Foix;2-5"
    assert asked(text) == {"column:score": ["Draw", "none"]}
    assert matches(text, column__score="none") == ["Albi v Dax", "Pau v Foix"]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"column__home": "Hosts"}, "No one column is headed “Hosts”"),
        ({"column__home": "1", "column__away": "1"}, "cannot hold two things"),
    ],
)
def test_a_column_that_cannot_be_meant_is_refused(answers, cause):
    with pytest.raises(ValidationError, match=cause):
        read("Home;Away|Albi;Dax", **answers)


@pytest.mark.parametrize(
    "text",
    [
        "Club;Joueur 1;Joueur 2|Albi;Jo;Luc|Dax;Luc;Jo",
        "Club;Président;Date|Albi;Jo;12/03/2020|Dax;Luc;13/03/2020",
        "Team;Played;Home;Away;For;Against|Albi;4;2;2;7;3|Dax;4;2;2;3;7",
    ],
)
def test_a_list_of_clubs_is_not_taken_for_matches(text):
    reading = read(text)
    assert ([each.club for each in reading.memberships], reading.questions) == (["Albi", "Dax"], {})


@pytest.mark.parametrize(
    "text",
    [
        "Opponent,H/A,F,A|Dax,H,1,3|Pau,A,2,0",
        "Opposition,Venue,Result,GA,GF|Dax,Home,L,3,1|Pau,Away,W,0,2|Half term,,,,",
        "Adversaire;Dom/Ext;Buts pour;Buts contre|Dax;D;1;3|Exempt;;;|Pau;E;2;0",
        "Adversaire;Lieu;Score Albi;Score adverse|Dax;À domicile;1;3|Pau;à l'extérieur;2;0",
        "Gegner;H/A;Tore;Gegentore|Dax;Heim;1;3|Pau;Auswärts;2;0",
        "Tegenstander;Thuis/Uit;Voor;Tegen|Dax;T;1;3|Pau;U;2;0",
        "Adversaire;Lieu;Pour;Contre|Dax;Domicile;1;3|Pau;Pau;2;0",
        "Adversaire;Salle;Pour;Contre|Dax;Gymnase d'Albi;1;3|Pau;Halle de Pau;2;0",
        "Opponent,Us,Them|Dax (H),1,3|Pau (A),2,0",
        "Opponent,Us,Them|vs Dax,1,3|@ Pau,2,0",
        "Opponent,Away,Home goals,Away goals|Dax,,1,3|Pau,x,0,2",
        "Opponent,H/A,Result,Score|Dax,H,L,3-1|Pau,A,W,2-0",
        "Home,Away,For,Against|Albi,Dax,1,3|Pau,Albi,2,0",
    ],
)
def test_a_clubs_own_list_is_turned_once_it_is_known_whose(text):
    assert asked(text) == {"club:": []}
    assert matches(text, club="Albi") == ["Albi 1-3 Dax", "Pau 0-2 Albi"]


def test_whose_goals_come_first_in_an_own_lists_score_is_asked():
    text = "Team,Opponent,Venue,Score|Albi,Pau,Away,2-0"
    assert asked(text) == {"scores:": ["ours-first", "home-first"]}
    assert matches(text, scores="ours-first") == ["Pau 0-2 Albi"]
    assert matches(text, scores="home-first") == ["Pau 2-0 Albi"]


@pytest.mark.parametrize(
    ("heading", "home", "away"),
    [
        ("domicile", "x", ""),
        ("À domicile ?", "✓", ""),
        ("Domicile", "oui", "non"),
        ("is_home", "TRUE", "FALSE"),
        ("home", "1", "0"),
        ("home", "H", "A"),
        ("domicile", "Domicile", "Extérieur"),
        ("extérieur", "", "X"),
    ],
)
@pytest.mark.parametrize("opponent", ["adversaire", "Gegner"])
def test_a_mark_says_which_side_is_at_home(heading, opponent, home, away):
    text = f"équipe,{opponent},{heading}|Albi 1,Dax,{home}|Albi 2,Pau,{away}"
    assert matches(text) == ["Albi 1 v Dax", "Pau v Albi 2"]


def test_a_tick_under_an_unknown_heading_is_asked_about():
    text = "Team,Opponent,Chez|Albi,Dax,x|Albi,Pau,"
    assert asked(text) == {"column:venue": ["Chez", "none"]}
    assert matches(text, column__venue="Chez") == ["Albi v Dax", "Pau v Albi"]


def test_a_match_that_is_listed_for_both_its_teams_is_one():
    text = "Team,Opponent,Venue,GF,GA|Albi,Dax,Home,2,1|Dax,Albi,Away,1,2"
    assert matches(text) == ["Albi 2-1 Dax"]


@pytest.mark.parametrize("row", ["Pau,,1,0", "Pau,The Park,1,0", "Pau,The Park,,"])
def test_a_match_that_is_neither_at_home_nor_away_is_refused(row):
    with pytest.raises(ValidationError, match="Row 3: It does not say whether Albi plays at home"):
        read(f"Opponent,Venue,GF,GA|Dax,Home,2,1|{row}", club="Albi")


@pytest.mark.parametrize(
    "sides",
    [
        *("Albi,BYE", "xxxxx,Dax", "Exempt 2,Dax", "Albi,spielfrei", "vrij,Dax", "Albi,---"),
        *("Winner Group A,Runner-up Group B", "1st Group B,2nd Group A", "W49,L50", "1A,3BCD"),
        *("Vainqueur demi 1,Perdant demi-finale 2", "1er poule A,2e poule B", "Albi,2B"),
        *("Sieger Spiel 3,Verlierer HF1", "Winner Albi/Dax,Best third", "Group A Winner,A2"),
        *("Albi,TBD", "?,?", "Albi,à déterminer", "Albi,x", "Trêve,Trêve", "Albi,Libre"),
        *("Fête du club,Fête du club", "County Cup,Round 2", "No fixtures,", ",Half term"),
    ],
)
def test_what_is_no_match_is_left_out_with_its_row(sides):
    text = f"Date,Home,Away,Score|19/09/2026,Albi,Dax,1-0|26/09/2026,{sides},"
    assert matches(text) == ["Albi 1-0 Dax"]
    (warning,) = read(text).warnings
    assert (warning[:7], warning[-13:]) == ("Row 3: ", "was left out.")


@pytest.mark.parametrize(
    "rows",
    [
        "6A,5B,|5B,4C,|4C,6A,",
        "6A,Profs,1-0|Profs,Parents,|Parents,6A,",
        "Winners United,The Losers,1-0|Free Agents,Total FC,|Bye Bye Blues,1er Canton,",
        "X,Y,|X,Z,|Y,Z,",
        "Albi,Libre,1-0|Libre,Dax,|Albi,Dax,",
        "Winners 2,Albi,1-0|Dax,Winners 2,|Albi,Winners 2,",
    ],
)
def test_a_team_whose_name_looks_like_a_placeholder_is_kept(rows):
    assert len(matches(f"Home,Away,Score|{rows}")) == 3


def test_a_placeholder_with_a_result_is_asked_about():
    text = "Home,Away,Score|Albi,Dax,1-0|Winner 3,Albi,2-0"
    assert asked(text) == {"codes:": ["placeholders", "teams"]}
    assert (len(matches(text, codes="teams")), len(matches(text, codes="placeholders"))) == (2, 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Poule;Home;Away|A;Albi;Dax|B;Pau;Foix|A;Dax;Albi|B;Foix;Pau", ["A", "B"]),
        ("zz;Home;Away|Nord;Albi;Dax|Sud;Pau;Foix|Nord;Dax;Albi|Sud;Foix;Pau", ["Nord", "Sud"]),
        ("Div;Home;Away|1;Albi;Dax|;Dax;Albi|2;Pau;Foix|;Foix;Pau", ["1", "2"]),
        ("zz;Home;Away|Cup;Albi;Pau|League;Pau;Foix|League;Foix;Pau", ["Cup", "League"]),
        ("Home;Away|Premier League|Albi;Dax|Div 2|Pau;Foix|Foix;Pau", ["Premier League", "Div 2"]),
        ("Série A|Home;Away|Albi;Pau||Série B|Home;Away|Pau;Foix|Foix;Pau", ["Série A", "Série B"]),
    ],
)
def test_divisions_are_not_run_together_unasked(text, names):
    assert asked(text) == {"only:": [*names, "*"]}
    assert matches(text, only=names[1].lower()) == ["Pau v Foix", "Foix v Pau"]
    assert read(text, only=names[1]).warnings[0].startswith(f"Not imported: {names[0]} (matches")
    assert asked(text, only="Elsewhere") == asked(text)


def test_there_is_a_limit_to_the_divisions():
    with pytest.raises(ValidationError, match="limit of 200 divisions"):
        read("Home;Away" + "".join(f"|{n}e division|Albi;Dax" for n in range(201)))


def test_a_bad_row_of_another_division_is_no_obstacle():
    assert matches("Div;Home;Away;Score|1;A;B;1-0|2;C;D;oops|1;B;A;2-2", only="1") == [
        "A 1-0 B",
        "B 2-2 A",
    ]


def test_the_groups_of_a_tournament_are_one_competition_unless_one_is_chosen():
    text = "Poule;Home;Away|A;Albi;Dax|B;Pau;Foix|;1er poule A;1er poule B"
    assert (len(matches(text)), matches(text, only="B")) == (2, ["Pau v Foix"])


def dated(*dates, title=""):
    return "|".join([title, "Date;Home;Away", *(f"{day};A;B{n}x" for n, day in enumerate(dates))])


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["19/09", "17-Oct", "Jan 16"], "2026-09-19 2026-10-17 2027-01-16"),
        (["16.01.", "21.11.", "19.09."], "2027-01-16 2026-11-21 2026-09-19"),
        (["14 mrt", "20 juni", "21 nov"], "2026-03-14 2026-06-20 2026-11-21"),
        (["19/09", "21/11", "20/03", "19/06"], "2026-09-19 2026-11-21 2027-03-20 2027-06-19"),
        (["19/09", "20/03", "17/10", "21/11"], "2026-09-19 2027-03-20 2026-10-17 2026-11-21"),
    ],
)
def test_dates_without_a_year_are_one_season_whose_year_is_asked(dates, expected):
    assert asked(dated(*dates)) == {"season:": []}
    assert days(dated(*dates), season="2026") == expected


@pytest.mark.parametrize(
    "text",
    [
        dated("sam. 20 sept.", "Sat 17 Jan"),
        dated("20/09", "17/01", title="Saison 2025-26"),
        dated("20/09/2025", "17/01"),
    ],
)
def test_weekdays_a_title_or_another_date_show_the_year(text, time_machine):
    time_machine.move_to("2026-06-01")
    assert days(text) == "2025-09-20 2026-01-17"


def test_a_year_against_the_weekdays_is_pointed_out():
    (warning,) = read(dated("Sat 19 Sep"), season="2025").warnings[1:]
    assert "do not fall on their weekdays" in warning


def test_a_day_that_the_year_lacks_is_refused():
    with pytest.raises(ValidationError, match="Row 3: That year has no 29 February"):
        read(dated("29/02"), season="2027")


def test_matches_can_do_without_the_dates_that_head_their_blocks():
    text = "Home;Away|20 mars|A;B|27 mars|B;A"
    assert (days(text), days(text, season="2027")) == ("None None", "2027-03-20 2027-03-27")
