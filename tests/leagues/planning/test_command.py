import json

import pytest
from django.core.management.base import CommandError

from tests.support.commands import output_of
from tests.support.planning import check_plan

DIVISION = {
    "legs": 2,
    "days_between_meetings": 7,
    "comment": "Unknown keys are ignored.",
    "teams": [
        {"name": "Brévanne", "room": "Parc", "hosts": ["2026-09-11", "2026-09-25", "2026-10-09"]},
        {"name": "Morlac", "room": "Parc", "hosts": ["2026-09-11", "2026-10-02"], "cannot": []},
        {"name": "Tavelle", "hosts": ["2026-09-18"], "cannot": ["2026-09-25"]},
    ],
}


@pytest.fixture
def run(tmp_path):
    def run(content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (tmp_path / "division.json").write_text(text, encoding)
        return json.loads(
            output_of("plan_calendar", str(tmp_path / "division.json"), "--seconds=2")
        )

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_prints_a_plan_with_no_database_and_says_why_a_match_is_left_out(run, encoding):
    plan = run(DIVISION, encoding)
    assert check_plan(DIVISION, plan)[0] == 1
    whys = [each["why"] for each in plan["unplaced"] if each["home"] == "Tavelle"]
    assert "It would fit if Tavelle could host on 2026-" in whys[0]


def with_team(**changes):
    return DIVISION | {"teams": [DIVISION["teams"][0], DIVISION["teams"][1] | changes]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (with_team(hosts=["11/09/2026"]), r'Team "Morlac": "11/09/2026" in "hosts" is not a date'),
        (with_team(cannot=["2026-02-30"]), r'Team "Morlac": "2026-02-30" in "cannot"'),
        (with_team(cannot=[20260911]), r'Team "Morlac": 20260911 in "cannot"'),
        (with_team(hosts="2026-09-11"), r'Team "Morlac": "hosts" must be a list'),
        (with_team(hosts=None), r'Team "Morlac": "hosts" must be a list'),
        (with_team(hosts=["2062-09-11"]), r'Team "Morlac": 2062-09-11 in "hosts" makes the season'),
        (with_team(room=3), r'Team "Morlac": "room"'),
        (with_team(name="Brévanne"), r'Team "Brévanne": another team has the same "name"'),
        (with_team(name=""), r'Team 2 must be an object whose "name"'),
        (DIVISION | {"legs": True}, r'"legs" must be a whole number from 1 to 4'),
        (DIVISION | {"days_between_meetings": -1}, r'"days_between_meetings" must be'),
        (DIVISION | {"rooms": {"Parc": "two"}}, r'In "rooms", "Parc" must be'),
        (DIVISION | {"teams": [{}] * 500}, "5000 matches at most"),
        ("[]", '"teams" is a list'),
        ("[" * 100_000, "not JSON"),
        ("", "not JSON"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_a_malformed_file_gets_a_message_that_names_the_team_and_the_key(run, content, message):
    with pytest.raises(CommandError, match=message):
        run(content)


def test_teams_with_no_dates_get_no_matches(run):
    plan = run({"teams": [{"name": name, "hosts": []} for name in "AB"]})
    assert (plan["fixtures"], len(plan["unplaced"])) == ([], 2)
