"""One person is one person: transfers, suspensions and licences."""

from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from leagues.clubs.services import members
from leagues.clubs.services import rosters as roster_services
from leagues.common import eligibility
from leagues.competitions.services import seasons
from leagues.desk.services import agenda
from leagues.fixtures.services import line_ups, lobby, scoresheets
from leagues.imports.services import imports
from leagues.models import Suspension
from leagues.pages.account_deletion import delete_account
from leagues.register.services import admission, mergers, people, suspensions, transfers
from leagues.spreadsheets.reading import read_file
from tests.support.federations import club, league_in, person, play, player, rosters, scorers
from tests.support.jobs import work_through
from tests.support.leagues import club_of, competition_of, drawn, fresh, team
from tests.support.pages import browser_of


@pytest.fixture
def league(federation):
    return league_in(federation, "A", "B", "C", "D", first_date=date(2027, 3, 2))


@pytest.fixture
def odile(league, organiser):
    return player("Odile", "A", organiser)


def transfer(member, to, by, days=0):
    day = timezone.localdate() + timedelta(days=days)
    return transfers.record(member.registrations.get(), club(to), day, by)


def suspend(member, by, **end):
    suspensions.suspend(person(member), by, Suspension(**end), timezone.localdate())


def barred(league, name, member):
    """For each of that team's fixtures."""
    theirs = league.fixtures.of_team(team(league, name))
    return [bool(eligibility.objections(each, [member])) for each in theirs]


def load(competition, text):
    return imports.save(competition, read_file(text.encode()), competition.organiser)


def test_her_goals_for_two_clubs_are_one_line_and_her_page_has_both_matches(
    league, odile, organiser
):
    marc = player("Marc", "C", organiser)
    first = play(league, "A 4-5 C", *[odile] * 4, *[marc] * 5)
    moved = transfer(odile, "B", organiser).destination.member
    second = play(league, "B 2-0 D", moved, moved)
    assert scorers(league) == [("Odile", 6), ("Marc", 5)]
    assert rosters(league) == [("Marc", "C"), ("Odile", "B")]
    assert "Odile,B,6" in browser_of().get(f"{league.get_absolute_url()}scorers.csv").text
    page = browser_of().get(person(odile).get_absolute_url())
    assert {(each, each.goals) for each in page.context["page"]} == {(first, 4), (second, 2)}
    assert "A → B" in page.text


def test_a_name_on_two_rosters_is_told_at_once_and_stays_on_the_desk_until_settled(
    league, odile, organiser
):
    added = browser_of(organiser).post("/clubs/b/members/new/", {"name": "odile"}, follow=True)
    assert "is on the rosters of A, B" in added.text
    assert [each.text for each in agenda.decisions(league)] == ["One name is on two rosters"]
    transfer(odile, "B", organiser)
    assert (agenda.decisions(league), rosters(league)) == ([], [("odile", "B")])
    assert len(people.everyone(league.federation)) == 1

    people.tell_apart(person(player("Odile", "C", organiser)), organiser)
    assert (agenda.decisions(league), len(people.everyone(league.federation))) == ([], 2)


def test_a_lone_league_gets_the_warning_and_no_further_step(clock, organiser):
    league = drawn(organiser, "A", "B")
    player("Odile", "A", organiser)
    added = browser_of(organiser).post("/clubs/b/members/new/", {"name": "Odile"}, follow=True)
    assert "is on the rosters of A, B" in added.text
    assert (agenda.decisions(league), len(rosters(league))) == ([], 2)


def test_a_transfer_waits_for_its_day_which_decides_who_may_play_when(
    clock, league, odile, organiser
):
    moved = transfer(odile, "B", organiser, days=5).destination.member
    assert rosters(league) == [("Odile", "A")]
    assert barred(league, "A", odile) == [False, True, True]
    assert barred(league, "B", moved) == [True, False, False]
    clock.run(days=5)
    work_through("transfer")
    assert rosters(league) == [("Odile", "B")]
    late = league.fixtures.of_team(ours := team(league, "A")).first()
    scoresheets.note_goal(late, organiser, late.side_of(ours.pk), odile, seen=0)
    assert scoresheets.objections_to(late, scoresheets.sheet_of(late)) == []
    assert "+ Odile" in browser_of(organiser).get(late.get_absolute_url()).text


def test_a_transfer_can_be_taken_back_or_followed_by_a_return(league, odile, organiser):
    transfers.take_back(transfer(odile, "B", organiser), organiser)
    assert (rosters(league), barred(league, "A", odile)) == ([("Odile", "A")], [False] * 3)
    assert not club("B").members.current()
    transfer(transfer(odile, "B", organiser).destination.member, "A", organiser)
    assert (rosters(league), barred(league, "A", odile)) == ([("Odile", "A")], [False] * 3)


def test_a_player_with_an_account_moves_and_does_not_return_next_season(
    federation, organiser, captain, mate, rival
):
    league = league_in(federation, club_of(captain, "A", mate), club_of(rival, "B"))
    members.admit(club("B"), mate)
    old = mate.memberships.get(club__name="A")
    first = play(league, "A 1-0 B", old)
    league.refresh_from_db()
    cup = league_in(federation, club("A"), club("B"), name="Cup", format="cup")
    transfer(old, "B", organiser)
    assert ("mate", "B") in rosters(cup)
    assert {each.code for each in rival.notices.all()} >= {"transferred"}
    with pytest.raises(ValidationError, match="already plays for B"):
        roster_services.set_roster(team(cup, "A"), captain, [old])
    following = seasons.start_next(league, organiser, date(2028, 3, 1))
    browser_of(captain).post(f"{following.get_absolute_url()}teams/enter/", {"club": "a"})
    assert rosters(following) == [("captain", "A")]
    assert list(browser_of().get("/players/mate/").context["page"]) == [first]


def test_a_suspension_counts_the_matches_of_her_teams_through_a_transfer(
    clock, league, odile, organiser
):
    suspend(odile, organiser, matches=2)
    assert barred(league, "A", odile) == [True, True, False]
    clock.run(days=3)
    moved = transfer(odile, "B", organiser).destination.member
    assert barred(league, "B", moved)[1:] == [True, False]


def test_a_postponed_match_serves_nothing_and_a_date_is_included(league, odile, organiser):
    suspend(odile, organiser, matches=1)
    first = league.fixtures.of_team(team(league, "A")).first()
    league.fixtures.filter(pk=first.pk).update(status="postponed")
    assert barred(league, "A", odile) == [True, True, False]
    suspensions.lift(Suspension.objects.get(), organiser)
    suspend(odile, organiser, last_day=date(2027, 3, 16))
    assert barred(league, "A", odile) == [True, True, True]
    Suspension.objects.update(last_day=date(2027, 3, 15))
    assert barred(league, "A", odile) == [True, True, False]


def test_a_line_up_and_a_sheet_say_so_before_they_are_saved(clock, league, odile, organiser):
    suspend(odile, organiser, matches=1)
    fixture = league.fixtures.of_team(ours := team(league, "A")).first()
    client, url, side = browser_of(organiser), fixture.get_absolute_url(), fixture.side_of(ours.pk)
    warned = client.post(f"{url}line-up/{side}/", {"members": odile.pk})
    assert "Odile is suspended" in warned.text
    assert not fixture.attendances.exists()
    despite = {"members": odile.pk, "despite": warned.context["unheeded"]["digest"]}
    client.post(f"{url}line-up/{side}/", despite)
    assert fixture.attendances.get().picked
    fixture.attendances.all().delete()

    clock.run_until(fixture.starts_at)
    scoresheets.note_goal(fixture, organiser, side, odile, seen=0)
    assert "Odile is suspended" in client.get(url).text
    client.post(f"{url}sheet/submit/")
    assert fresh(fixture).result is None
    client.post(f"{url}sheet/submit/", {"despite": ""})
    assert fresh(fixture).result


def test_online_she_loses_her_pick_and_is_not_seated(federation, organiser, captain, mate, rival):
    league = league_in(
        federation,
        club_of(captain, "A", mate),
        club_of(rival, "B"),
        venue="over_days",
        first_date=date(2027, 3, 2),
    )
    fixture, member = league.fixtures.get(), mate.memberships.get()
    line_ups.pick(fixture, captain, fixture.side_of(team(league, "A").pk), [member])
    suspend(member, organiser, matches=1)
    seated = {str(each.member) for squad in lobby.squads(fixture) for each in squad.line_up}
    assert seated == {"captain", "rival"}
    assert mate.notices.filter(code="suspended_for").exists()


def test_a_visitor_sees_neither_licence_nor_reason_nor_an_unlisted_name(
    federation, odile, organiser
):
    people.set_licence(person(odile), organiser, "ab 12")
    suspend(odile, organiser, matches=1, reason="Rude words")
    for user, sees in ((organiser, True), (None, False)):
        page = browser_of(user).get(person(odile).get_absolute_url()).text
        assert ("AB12" in page, "Rude words" in page, "1 match from" in page) == (sees, sees, True)
    league_in(federation, "X", "Y", name="School", listed=False)
    pupil = person(player("Inès", "X", organiser))
    assert browser_of().get(pupil.get_absolute_url()).status_code == 404
    with pytest.raises(ValidationError, match="that of Odile"):
        people.set_licence(pupil, organiser, "AB12")


def test_a_deleted_account_leaves_no_name_or_licence_in_the_register(
    federation, organiser, captain, mate
):
    league_in(federation, club_of(captain, "A", mate), "B")
    member = mate.memberships.get()
    people.set_licence(person(member), organiser, "77")
    suspend(member, organiser, matches=1, reason="Rude words")
    delete_account(mate)
    assert [each.name for each in people.everyone(federation)] == ["captain"]
    assert (person(member).licence, Suspension.objects.get().reason) == ("", "")
    assert [line.reason for line in federation.log.all()] == [""]


@pytest.mark.parametrize("heading", ["Licence", "N° de licence", "License number", "Lizenznummer"])
def test_the_import_reads_licences_and_knows_a_person_by_hers(
    federation, league, organiser, heading
):
    load(league, f"Club;{heading};Joueur\nA;0042;Odile Martin\nA;;Marc")
    cup = competition_of(organiser, name="Cup", federation=federation)
    plan = load(cup, f"{heading},Club,Player\n0042,B,MARTIN Odile")
    assert "is the player of A" in plan.warnings[0]
    assert [(each.licence, each.clubs) for each in people.everyone(federation)] == [
        ("", ["A"]),
        ("0042", ["A", "B"]),
    ]


@pytest.mark.parametrize(
    ("rows", "why"),
    [("A,Odile,1\nB,Marc,1", "both Odile and Marc"), ("A,Odile,1\nA,Odile,2", "two licence")],
)
def test_a_licence_with_two_holders_is_refused_whole(league, rows, why):
    with pytest.raises(ValidationError, match=why):
        load(league, f"club,player,licence\n{rows}")
    assert rosters(league) == []


def test_the_exported_register_reads_back_unchanged(federation, league, organiser):
    load(league, "club,player,licence\nA,Odile,007\nB,Marc,")
    before = people.everyone(federation)
    for name in ("people.csv", "people.xlsx"):
        data = browser_of(organiser).get(federation.get_absolute_url() + name).content
        assert imports.save(league, read_file(data), organiser).warnings == []
        assert people.everyone(federation) == before


def test_merged_records_are_one_scorer_until_that_is_undone(league, odile, organiser):
    other = player("O. Martin", "B", organiser)
    play(league, "A 4-2 B", *[odile] * 4, other, other)
    people.set_licence(person(other), organiser, "9")
    mergers.merge_people(person(odile), person(other), organiser)
    assert ([goals for _name, goals in scorers(league)], person(odile).licence) == ([6], "9")
    mergers.undo(league.federation.mergers.get(), organiser)
    assert scorers(league) == [("Odile", 4), ("O. Martin", 2)]
    assert (person(odile).licence, person(other).licence) == ("", "9")
    people.set_licence(person(odile), organiser, "8")
    with pytest.raises(ValidationError, match="two licence numbers"):
        mergers.merge_people(person(odile), person(other), organiser)


@pytest.mark.parametrize("are_told_apart", [False, True])
def test_taking_a_transfer_back_leaves_a_namesake_where_she_was(
    league, odile, organiser, are_told_apart
):
    other = player("Odile", "B", organiser)
    if are_told_apart:
        people.tell_apart(person(odile), organiser)
    made = transfer(odile, "B", organiser)
    assert (made.destination.member == other) != are_told_apart
    transfers.take_back(made, organiser)
    assert rosters(league) == [("Odile", "A"), ("Odile", "B")]
    assert list(club("B").members.current()) == [other]
    assert sorted(each.clubs[-1] for each in people.everyone(league.federation)) == ["A", "B"]


def test_a_suspension_stays_served_and_a_second_follows_the_first(clock, league, odile, organiser):
    for _twice in range(2):
        suspend(odile, organiser, matches=1)
    assert barred(league, "A", odile) == [True, True, False]
    clock.run(days=10)
    members.remove(odile, organiser)
    assert [is_over for *_rest, is_over in suspensions.of(person(odile))] == [True, True]


def test_an_overdue_match_is_no_way_round_a_suspension(clock, league, odile, organiser):
    clock.run(days=3)
    suspend(odile, organiser, matches=1)
    overdue = league.fixtures.of_team(team(league, "A")).first()
    assert eligibility.objections(overdue, [odile], is_to_come=True)


def test_a_transfer_between_two_unlisted_seasons_reaches_the_next(federation, organiser):
    league = league_in(federation, "A", "B", listed=False)
    play(league, "A 1-0 B", odile := player("Odile", "A", organiser))
    transfer(odile, "B", organiser)
    league.refresh_from_db()
    assert rosters(seasons.start_next(league, organiser, date(2028, 3, 1))) == [("Odile", "B")]


def test_an_account_that_plays_only_unlisted_has_no_public_record(federation, captain):
    league_in(federation, club_of(captain, "A"), "B", listed=False)
    url = person(captain.memberships.get()).get_absolute_url()
    assert [browser_of(each).get(url).status_code for each in (None, captain)] == [404, 200]


def test_her_goals_stay_one_line_when_the_league_leaves_its_federation(league, odile, organiser):
    play(league, "A 1-0 C", odile)
    play(league, "B 1-0 D", transfer(odile, "B", organiser).destination.member)
    admission.take_out(league, organiser)
    league.refresh_from_db()
    assert scorers(league) == [("Odile", 2)]
    assert browser_of().get(f"{league.get_absolute_url()}scorers/").status_code == 200
