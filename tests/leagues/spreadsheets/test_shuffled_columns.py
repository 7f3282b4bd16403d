"""Whatever the order of its columns and their headings, a file gives its matches or a question."""

from datetime import date, timedelta
from itertools import permutations
from random import Random

import pytest

from leagues.spreadsheets.reading import read_file
from leagues.spreadsheets.writing import to_csv

CLUBS = ["Albi", "Dax", "Pau 2", "L'Œil de Tournus", "Foix", "Étoile de Mâcon"]
HEADINGS = {
    "round": "Round, Journée, Spieltag, Speeldag, Wk",
    "date": "Date, Datum, match_date, Jour",
    "time": "Time, Heure, Anstoß, Aanvang",
    "home": "Home, HomeTeam, Équipe à domicile, Heim, Thuisploeg, Team 1, Recevant",
    "away": "Away, away_team_name, Visiteurs, Gastmannschaft, Uit, Équipe B",
    "score": "Score, FT, Résultat, Ergebnis, Uitslag",
    "home_goals": "home_goals, FTHG, Buts dom., Tore Heim, Doelpunten thuis, Score 1",
    "away_goals": "AwayScore, FTAG, Buts extérieur, Tore Gast, Score uit, Score 2",
    "status": "Status, État",
    "division": "Division, League, Championnat, Klasse",
    "club": "Team, Équipe, Verein",
    "opponent": "Opponent, Adversaire, Gegner, Tegenstander",
    "venue": "Venue, H/A, Lieu, Domicile",
    "goals_for": "For, GF, Buts pour, Nous",
    "goals_against": "Against, Goals against, Eux, Gegentore",
    "half_time": "HT, Mi-temps, Halbzeit, Score (half-time)",
    "winner": "Winner, Vainqueur",
    "hall": "Hall, Salle, Ground",
    "referee": "Referee, Arbitre",
    "number": "No, Match number, ID",
    "cards": "Cards, Home shots",
}
SHAPES = [
    ["home", "away", "score"],
    ["home", "away", "home_goals", "away_goals"],
    ["club", "opponent", "venue", "goals_for", "goals_against"],
]
EXTRAS = ["round", "date", "time", "half_time", "winner", "hall", "referee", "number", "cards"]


def season(rng):
    """Each match's cells by their role."""
    pairs = rng.sample(list(permutations(CLUBS, 2)), rng.randint(3, 14))
    marks = rng.choice([("Home", "Away"), ("Domicile", "Extérieur"), ("x", ""), ("oui", "non")])
    for number, (home, away) in enumerate(pairs):
        ours, theirs = goals = rng.randrange(5), rng.randrange(4)
        sides = [(home, away, marks[0], ours, theirs), (away, home, marks[1], theirs, ours)]
        yield dict(zip(SHAPES[2], sides[number % 2], strict=True)) | {
            "round": number // 2 + 1,
            "date": date(2026, 9, 19) + timedelta(weeks=number // 2),
            "time": rng.choice(["20:30", "19:00"]),
            "home": home,
            "away": away,
            "score": f"{ours}-{theirs}",
            "home_goals": ours,
            "away_goals": theirs,
            "half_time": "{}-{}".format(*(rng.randint(0, each) for each in goals)),
            "winner": home if ours > theirs else away if theirs > ours else "",
            "hall": f"Salle {home}",
            "referee": rng.choice(["Jo Petit", "Luc Grand"]),
            "number": 101 + number,
            "cards": rng.randrange(4),
        }


def heading(role, rng, lost):
    if rng.random() < lost:
        nonsense = "".join(rng.choices("qxzkvw", k=4))
        return rng.choice([f"col{rng.randrange(10)}", nonsense, "", rng.choice("ABCDEFGH")])
    return rng.choice(HEADINGS[role].split(", "))


def case(seed):
    rng = Random(seed)
    matches = list(season(rng))
    shape = rng.choice(SHAPES)
    roles = [*shape, *rng.sample(EXTRAS, rng.randrange(len(EXTRAS)))]
    rng.shuffle(roles)
    lost = rng.choice([0, 0.2, 0.5, 1])
    header = [heading(role, rng, lost) for role in roles]
    rows = [header, *([match[role] for role in roles] for match in matches)]
    expected = [(m["home"], m["away"], (m["home_goals"], m["away_goals"])) for m in matches]
    return to_csv(rows, rng.choice(",;\t")).encode(), roles, expected, lost


def outcome(data, roles):
    """Its matches, once each question has its true answer."""
    answers = {}
    while questions := (reading := read_file(data, answers)).open_questions:
        before = dict(answers)
        for question in questions:
            # Asked whose list it is, the user would point to the column that says so.
            role = "club" if question.topic == "club" else question.subject
            if question.topic == "only":
                answers[question.key] = "*"
            else:
                answers[f"column:{role}"] = str(roles.index(role) + 1) if role in roles else "none"
        assert answers != before, data.decode()
    return [(each.home, each.away, each.score.goals) for each in reading.matches]


@pytest.mark.parametrize("first_seed", range(0, 600, 200))
def test_the_same_matches_or_a_question_and_never_others(first_seed):
    asked = 0
    for seed in range(first_seed, first_seed + 200):
        data, _roles, expected, lost = case(seed)
        reading = read_file(data)
        found = [(each.home, each.away, each.score.goals) for each in reading.matches]
        assert found == expected or reading.open_questions, data.decode()
        asked += bool(reading.open_questions and not lost)
    assert asked < 10  # of the fifty or so that keep all their headings


def test_true_answers_lead_to_the_same_matches():
    for seed in range(200):
        data, roles, expected, _lost = case(seed)
        assert outcome(data, roles) == expected, data.decode()
