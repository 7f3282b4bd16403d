import gzip
import json
import subprocess
from itertools import count
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots import arena
from games.engine.refusals import Refusal
from games.wording.refusals import explain
from tests.support.commands import output_of
from tests.support.servers import Site

CONFORMANCE = gzip.decompress((Path(__file__).parent / "engine/conformance.jsonl.gz").read_bytes())
RECORD = json.loads(CONFORMANCE.splitlines()[0])


@pytest.fixture
def referee(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "records.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("referee", path, *options)
            status = 0
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_every_conformance_record_reaches_its_state(referee):
    status, reports = referee(CONFORMANCE)
    expected = [json.loads(line)["expect"] for line in CONFORMANCE.splitlines()]
    assert [{"at": each["at"]} if "error" in each else each for each in reports] == expected
    assert status == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_reads_the_same_however_it_was_saved(referee, encoding, indent):
    text = json.dumps(RECORD, indent=indent).replace("\n", "\r\n")
    assert referee(f"\n{text}\n\n".encode(encoding)) == (0, [RECORD["expect"]])


@pytest.mark.parametrize(
    "bad",
    [
        "not json",
        "[]",
        '{"format": 1, "deck": [',
        '{"format": 1',
        "[" * 100_000,
        '"' + "x" * 2_000_000,
        json.dumps(RECORD | {"seats": True}),
        json.dumps(RECORD | {"options": {"free_discard": "yes"}}),
        json.dumps(RECORD | {"ended": {"reason": "rain", "team": "vert"}}),
    ],
    ids=lambda bad: bad[:20],
)
def test_a_malformed_record_is_reported_and_the_next_is_read(referee, bad):
    status, (first, second) = referee(f"{bad}\n{json.dumps(RECORD)}\n")
    assert (status, first["at"], second) == (1, None, RECORD["expect"])


def test_a_stopped_match_is_over_and_gets_no_advice(referee):
    resigned = RECORD | {"ended": {"reason": "resigned", "team": "vert"}}
    _, (report,) = referee(json.dumps(resigned), "--advise", "club")
    assert [report[key] for key in ("over", "to_move", "legal", "advice")] == [True, None, [], None]


def test_every_refusal_has_a_sentence():
    assert len({explain("but", refusal) for refusal in Refusal}) == len(Refusal)


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"nowhere\.json: No such file"):
        call_command("referee", "nowhere.json")


@pytest.mark.slow
def test_the_referee_answers_each_line_at_once_and_makes_no_database(tmp_path):
    site = Site(tmp_path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": site.env}
    record = RECORD | {"actions": []}
    with subprocess.Popen([*site.command, "referee", "--advise", "club"], **pipes) as process:
        while True:
            print(json.dumps(record), file=process.stdin, flush=True)
            report = json.loads(process.stdout.readline())
            if report["over"]:
                break
            record["actions"].append(report["advice"])
    assert process.returncode == 0
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_a_simulation_adds_up_and_repeats_with_its_seed():
    runs = [json.loads(output_of("simulate", "--matches=20", "--seed=1", "--json")) for _ in "ab"]
    assert all(run.pop("matches_per_second") > 0 for run in runs)
    for run in runs:
        del run["blanc_median_ms"]  # a time, which the next test checks
    assert runs[0] == runs[1]
    assert runs[0]["blanc_wins"] + runs[0]["vert_wins"] + runs[0]["draws"] == 20


def test_a_simulation_gives_the_median_time_of_a_decision_in_milliseconds(monkeypatch):
    ticks = count(step=0.007)
    monkeypatch.setattr(arena, "process_time", lambda: next(ticks))
    run = json.loads(output_of("simulate", "--matches=2", "--seed=1", "--json"))
    assert run["blanc_median_ms"] == 7


def test_a_level_mirrored_against_itself_takes_exactly_half_the_points():
    report = json.loads(output_of("simulate", "--matches=20", "--mirror", "--json"))
    assert (report["blanc_share"], report["blanc_share_95"]) == (0.5, [0.5, 0.5])


def test_a_mirrored_share_belongs_to_the_first_named_level():
    options = ["--matches=100", "--mirror", "--vert=random", "--seed=1", "--json"]
    report = json.loads(output_of("simulate", *options))
    low, high = report["blanc_share_95"]
    assert 0.6 < low < report["blanc_share"] < high <= 1


def test_a_mirror_needs_an_even_number_of_matches():
    with pytest.raises(CommandError, match="must be even"):
        call_command("simulate", "--matches=3", "--mirror")


@pytest.mark.parametrize("level", ["beginner", "club", "expert"])
def test_advice_is_legal_and_repeats_with_its_seed(referee, level):
    opening = json.dumps(RECORD | {"actions": []})
    _, (first, second) = referee(f"{opening}\n{opening}\n", "--advise", level, "--seed", "3")
    assert first["advice"] in first["legal"]
    assert first == second
