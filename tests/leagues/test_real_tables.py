import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse

from leagues.models import Member, Side
from leagues.services import agenda, imports, scheduling, scores, scoresheets, standings
from leagues.spreadsheets.reading import read_file
from tests.support.leagues import club_of, drawn, fresh, points, score


@pytest.fixture
def fixture(derby):
    return derby(venue="in_person")


def note(fixture, by, *scorers):
    for user in scorers:
        member = Member.objects.get(user=user)
        side = Side.HOME if fixture.home.club == member.club else Side.AWAY
        sheet = scoresheets.sheet_of(fixture)
        scoresheets.note_goal(fixture, by, side, member, seen=sheet.goals.count() if sheet else 0)


@pytest.fixture
def reported(fixture, captain, mate, rival):
    note(fixture, captain, mate, rival, mate)
    scoresheets.submit(fixture, captain)
    return fixture


def top_scorers(fixture):
    return [(each.name, each.goals) for each in standings.scorers(fixture.competition)]


def test_the_score_is_live_and_a_double_tap_notes_one_goal(fixture, captain):
    for _ in range(2):
        scoresheets.note_goal(fixture, captain, Side.HOME, None, seen=0)
    assert scores.with_live_scores([fresh(fixture)])[0].live_score == (1, 0)


def test_only_one_side_keeps_the_sheet(fixture, captain, mate, rival):
    note(fixture, captain, mate)
    with pytest.raises(ValidationError, match="not waiting for a scoresheet from you"):
        note(fixture, rival, rival)
    with pytest.raises(PermissionDenied):
        note(fixture, mate, mate)


def test_a_sheet_left_unsent_can_be_taken_over(fixture, clock, captain, rival):
    note(fixture, captain, captain)
    clock.run(hours=5)
    note(fixture, rival, rival, rival)
    scoresheets.submit(fixture, rival)
    scoresheets.confirm(fixture, captain)
    assert points(fixture.competition)[0] == ("B", 3)


def test_it_counts_once_the_other_captain_confirms(reported, captain, rival):
    with pytest.raises(ValidationError, match="not waiting for your answer"):
        scoresheets.confirm(reported, captain)
    assert points(reported.competition) == [("A", 0), ("B", 0)]
    scoresheets.confirm(reported, rival)
    assert points(reported.competition) == [("A", 3), ("B", 0)]
    assert top_scorers(reported) == [("mate", 2), ("rival", 1)]


def test_silence_confirms_after_48_hours(reported, clock):
    clock.run(hours=47, minutes=59)
    assert fresh(reported).status == "reported"
    clock.run(minutes=1)
    assert fresh(reported).status == "finished"


def test_a_dispute_waits_for_the_organiser_and_everything_is_logged(
    reported, clock, client, organiser, rival
):
    competition = reported.competition
    scoresheets.dispute(reported, rival, "The last goal came after time")
    clock.run(days=5)
    assert [item.text for item in agenda.decisions(competition)] == ["Settle a dispute"]
    score(competition, "A 1-1 B")
    assert top_scorers(reported) == [("mate", 1), ("rival", 1)]
    score(competition, "A 0-1 B")
    client.force_login(organiser)
    log = client.get(f"/competitions/{competition.slug}/log/").text
    assert all(each in log for each in ("came after time", "recorded as 1–1", "corrected from 1–1"))
    assert (reported.results.count(), agenda.decisions(competition)) == (2, [])


def test_a_no_show_is_reported_as_a_forfeit(fixture, clock, rival):
    with pytest.raises(ValidationError, match="too early"):
        scoresheets.submit(fresh(fixture), rival, no_show=True)
    clock.run_until(fixture.starts_at + timedelta(minutes=15))
    scoresheets.submit(fixture, rival, no_show=True)
    clock.run(hours=48)
    assert (fresh(fixture).result.kind, points(fixture.competition)[0]) == ("forfeit", ("B", 3))


def test_an_organiser_runs_everything_alone(clock, client, organiser):
    league = drawn(organiser, "A", "B", venue="in_person")
    client.force_login(organiser)
    answers = {"outcome": "played", "home_goals": 2, "away_goals": 2}
    client.post(f"{league.fixtures.get().get_absolute_url()}result/", answers)
    assert points(league) == [("A", 1), ("B", 1)]


def test_a_correction_is_previewed_before_it_counts(clock, client, organiser):
    league = drawn(organiser, "A", "B")
    score(league, "A 1-1 B")
    client.force_login(organiser)
    url = f"{league.fixtures.get().get_absolute_url()}result/"
    answers = {"outcome": "played", "home_goals": 2, "away_goals": 1, "reason": "Miscounted"}
    assert "This field is required" in client.post(url, answers | {"reason": ""}).text
    preview = client.post(url, answers)
    assert "1 → <b>3</b>" in preview.text
    client.post(url, answers | {"home_goals": 0, "previewed": preview.context["answers"]})
    assert points(league) == [("A", 1), ("B", 1)]
    client.post(url, answers | {"previewed": preview.context["answers"]})
    assert [each for _, each in points(league)] == [3, 0]


def test_a_postponed_fixture_is_postponed_again_once_its_sheet_is_torn_up(
    fixture, organiser, captain
):
    scheduling.postpone(fixture, organiser)
    note(fixture, captain, captain)
    scoresheets.tear_up(fixture, captain)
    assert fresh(fixture).status == "postponed"


def test_an_outsider_is_refused_as_a_scorer_without_being_named(fixture, captain, stranger):
    outsider = club_of(stranger, "Elsewhere").members.get()
    with pytest.raises(ValidationError, match="The scorer is not on"):
        scoresheets.note_goal(fixture, captain, Side.HOME, outsider, seen=0)


def test_the_live_score_is_known_table_by_table(fixture, captain):
    for seen, (side, table) in enumerate([(Side.HOME, 1), (Side.HOME, 1), (Side.AWAY, 2)]):
        scoresheets.note_goal(fixture, captain, side, None, seen, table)
    assert sorted(scores.with_live_scores([fresh(fixture)])[0].table_scores) == [(0, 1), (2, 0)]


def test_a_score_corrected_by_an_import_keeps_its_scorers(reported, rival, organiser):
    scoresheets.confirm(reported, rival)
    rows = f"home,away,home_goals,away_goals\n{reported.home},{reported.away},5,5"
    imports.save(reported.competition, read_file(rows.encode()), organiser)
    assert str(fresh(reported).result) == "5–5"
    assert top_scorers(reported) == [("mate", 2), ("rival", 1)]


def test_the_organiser_may_uphold_an_unanswered_sheet(reported, organiser):
    scoresheets.confirm(reported, organiser)
    assert (fresh(reported).status, reported.log.get().code) == ("finished", "result_upheld")


def test_the_organiser_is_asked_to_answer_for_a_club_with_no_captain(clock, organiser, captain):
    league = drawn(organiser, club_of(captain, "A"), "B", venue="in_person")
    scoresheets.submit(league.fixtures.get(), captain)
    assert [item.text for item in agenda.decisions(league)] == ["Confirm or dispute a result"]


def test_a_rounds_scores_are_entered_together_or_not_at_all(clock, organiser, client):
    league = drawn(organiser, *"ABCDEF", venue="in_person")
    first, second, third = league.fixtures.filter(round__number=1)
    url = f"{league.get_absolute_url()}rounds/1/results/"
    client.force_login(organiser)
    assert url in client.get(f"{league.get_absolute_url()}fixtures/").text

    def boxes(fixture, home, away):
        return {f"home_{fixture.pk}": home, f"away_{fixture.pk}": away}

    assert "Give the number" in client.post(url, boxes(first, 2, 0) | boxes(second, 1, "")).text
    assert fresh(first).result is None
    client.post(url, boxes(first, 2, 0) | boxes(second, 0, 0))
    assert [str(fresh(each).result) for each in (first, second, third)] == ["2–0", "0–0", "None"]
    assert "reported meanwhile" in client.post(url, boxes(first, 5, 5) | boxes(third, 1, 0)).text
    assert fresh(third).result is None


def test_a_disputed_no_show_is_not_put_to_the_organiser_as_a_draw(
    fixture, clock, client, captain, rival, organiser
):
    clock.skip_to(fixture.starts_at + timedelta(hours=1))
    scoresheets.submit(fixture, captain, no_show=True)
    scoresheets.dispute(fixture, rival, "We came")
    client.force_login(organiser)
    page = client.get(reverse("leagues:set_result", args=[fixture.competition.slug, fixture.pk]))
    assert "On the sheet: B forfeits, and A wins" in page.text
    assert re.search(r"selected>B forfeited", page.text)


def test_a_captain_reported_absent_reads_whose_forfeit_she_would_confirm(
    fixture, clock, client, captain, rival
):
    clock.skip_to(fixture.starts_at + timedelta(hours=1))
    scoresheets.submit(fixture, captain, no_show=True)
    goals = "3–0" if fixture.home.club.name == "A" else "0–3"
    notice = f"B is reported absent from {fixture}, and would lose by forfeit: {goals}."
    assert str(rival.notices.first()).startswith(notice)
    for reader in (captain, rival):
        client.force_login(reader)
        page = client.get(fixture.get_absolute_url()).text
        assert f"B is reported as absent. B forfeits, and A wins: {goals}." in page
        assert ("0–0" in page, "other team" in page, "other captain" in page) == (False,) * 3
    assert "Confirm that B forfeits" in page
    scoresheets.confirm(fixture, rival)
    assert str(rival.notices.first()) == f"B forfeits {fixture}: {goals}."


def test_a_sheet_names_its_winner_before_it_is_confirmed(reported, client, rival):
    client.force_login(rival)
    assert "A beats B: " in client.get(reported.get_absolute_url()).text
