"""The names that other people's programs rely on. Add to these lists, and never take from them."""

import csv
import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class
from django.utils.text import slugify

from tests.support.commands import output_of
from tests.support.leagues import club_of, drawn, score
from tests.support.match_night import kicked_off
from tests.support.servers import ROOT
from tests.support.tables import play_to_the_end

COMMANDS = {
    "serve": "--host=0.0.0.0 --port=8000 --demo --workers=2",
    "runserver": "",
    "worker": "--only=clocks --only=thinking --concurrency=1",
    "beat": "",
    "backup": "site.zip",
    "restore": "site.zip",
    "referee": "record.json --advise=beginner --advise=club --advise=expert --seed=1",
    "simulate": "--matches=1 --seats=4 --blanc=random --vert=club --seed=1 --mirror --json",
    "pairings": "--teams=4 --legs=1",
    "plan_calendar": "division.json --seconds=10 --seed=1",
    "standings": "slug --format=table --format=csv --format=json",
    "import_results": "results.csv --competition=ligue --dry-run --format=csv --points=3,1,0 "
    "--tiebreak=goal-difference --tiebreak=head-to-head --tiebreak=uefa --tiebreak=fifa "
    "--adjust=Cluny=-3 --organiser=odile --dates=day-first --dates=month-first "
    "--row=4=postponed --only=* --second-clubs=yes --club=Morlac --season=2026 --split "
    "--column=home=Equipe --scores=ours-first --scores=home-first --codes=teams "
    "--codes=placeholders",
}
# A value for each, and the setting that must then hold it.
VARIABLES = {
    "CANONNIERS_DATA": ("{folder}", "DATA_DIR"),
    "DATABASE_URL": ("postgresql://user:password@localhost/name", "DATABASE_URL"),
    "REDIS_URL": ("redis://localhost/0", "CELERY_BROKER_URL"),
    "CANONNIERS_URL": ("https://canonniers.example", "SITE_URL"),
    "CANONNIERS_HOSTS": ("other.example", "ALLOWED_HOSTS"),
    "EMAIL_URL": ("smtp+tls://user:password@mail.example:587", "EMAIL_HOST"),
    "CANONNIERS_MAIL_FROM": ("ligue@example.org", "DEFAULT_FROM_EMAIL"),
    "CANONNIERS_CONTACT": ("Odile", "CONTACT"),
    "CANONNIERS_PUSH_SERVICES": ("https://push.example", "PUSH_SERVICES"),
    "CANONNIERS_SECRET_KEY": ("a secret", "SECRET_KEY"),
    "CANONNIERS_BOT_PACE_MS": ("1234", "BOT_PACE_MS"),
    "CANONNIERS_LOG_LEVEL": ("INFO", "LOGGING"),
    "CANONNIERS_DEBUG": ("True", "DEBUG"),
}
TABLE = "rank club played won drawn lost goals_for goals_against points goal_difference"
TABLE += " adjustment group"
FIXTURES = "round date time home away home_goals away_goals status round_name decider"
EXPORTS = {
    "standings": f"{TABLE} withdrawn byes final_rank winner member_of",
    "fixtures": FIXTURES,
    "results": FIXTURES,
    "scorers": "player club goals",
    "players": "club town player",
}
CLUB = "slug name town main_colour second_colour kind"
COMPETITION = "slug name format status venue team_size time_zone win_points draw_points"
COMPETITION += " loss_points tiebreaks winners entrants first_date place"
API = {
    "clubs": CLUB,
    "clubs/<slug>": CLUB,
    "competitions": COMPETITION,
    "competitions/<slug>": COMPETITION,
    "competitions/<slug>/standings": EXPORTS["standings"],
    "competitions/<slug>/fixtures": "id round round_name starts_at time_known status venue "
    "is_decider home.name home.club home.withdrawn away.name result.home_goals "
    "result.away_goals result.kind result.verdict hall_table home.member_of",
    "competitions/<slug>/goal-piles": "fixture side scorer cards",
    "competitions/<slug>/records": "fixture table home_plays_as record",
}
PAGES = "/healthz /privacy/ /clubs/ /clubs/a/ /clubs/a/calendar.ics /competitions/"
PAGES += " /api/v1/openapi.json"
IN_A_COMPETITION = "calendar.ics calendar/ fixtures/<id>/sheet/ embed/standings/ embed/fixtures/"
IN_A_COMPETITION += " embed/standings/?lang=fr standings.csv?separator=semicolon screen/"


def doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


@pytest.fixture
def league(clock, organiser, captain, rival):
    league = drawn(organiser, club_of(captain, "A"), club_of(rival, "B"), name="A", legs=4)
    while not league.fixtures.filter(result__goal_piles__isnull=False):
        play_to_the_end(kicked_off(clock, league.fixtures.pending()[0], captain, rival), clock)
    score(league, "A 1-0 B")
    return league


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_takes_its_flags(name):
    parser = load_command_class(get_commands()[name], name).create_parser("canonniers", name)
    assert parser.parse_known_args(COMMANDS[name].split())[1] == []


def test_each_variable_reaches_its_setting(tmp_path):
    given = {name: value.format(folder=tmp_path) for name, (value, _) in VARIABLES.items()}
    code = "import json; from canonniers_site import settings as s"
    code += "; print(json.dumps({name: str(value) for name, value in vars(s).items()}))"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | given, cwd=ROOT, capture_output=True
    )
    read = json.loads(done.stdout)
    given["EMAIL_URL"] = "mail.example"
    assert [name for name, (_, held) in VARIABLES.items() if given[name] not in read[held]] == []


def test_each_address_answers_with_its_columns_and_fields(client, league):
    below = IN_A_COMPETITION.replace("<id>", str(league.fixtures.first().pk)).split()
    below += ["", *(f"{name}.xlsx" for name in EXPORTS)]
    for url in [*PAGES.split(), *(f"/competitions/a/{each}" for each in below)]:
        assert client.get(url).status_code == 200, url
    for name, columns in EXPORTS.items():
        text = client.get(f"/competitions/a/{name}.csv").content.decode("utf-8-sig")
        assert next(csv.reader(io.StringIO(text)))[: len(columns.split())] == columns.split()
    assert output_of("standings", "a", "--format=csv").split()[0].split(",") == TABLE.split()
    assert output_of("pairings", "--teams=2").split()[0] == "round,home,away"
    for address, fields in API.items():
        answer = client.get(f"/api/v1/{address.replace('<slug>', 'a')}").json()
        first = answer if address.endswith("<slug>") else answer["items"][0]
        for outer, _, inner in (each.partition(".") for each in fields.split()):
            assert (inner in first[outer]) if inner else (outer in first), (address, outer, inner)


def test_the_docs_show_no_name_that_is_not_held_here():
    text = doc("commands") + re.sub(r"```sh.*?```", "", doc("operating"), flags=re.S)
    held = {flag.partition("=")[0] for flags in COMMANDS.values() for flag in flags.split()}
    assert set(re.findall(r"(?<![\w|-])--[a-z][a-z-]+", text)) - held == {"--help"}
    assert set(re.findall(r"^## ([a-z_]+)$", text, re.M)) <= set(COMMANDS)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", text, re.M)) == set(VARIABLES)
    assert set(re.findall(r"`((?:clubs|competitions)[^`]*)`", text)) == set(API)
    assert set(re.findall(r"`(\w+)\.csv`", doc("export"))) == set(EXPORTS)


def test_every_link_between_the_docs_leads_somewhere_and_the_manual_lists_them_all():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    for page in pages:
        for file, part in re.findall(r"\]\(([\w/.-]+\.md)(?:#([\w-]+))?\)", page.read_text()):
            headings = re.findall(r"^#+ (.*)", (page.parent / file).read_text(), re.M)
            assert not part or part in map(slugify, headings), (page.name, file, part)
    assert [e.name for e in ROOT.glob("docs/*.md") if f"({e.name})" not in doc("README")] == [
        "README.md"
    ]
