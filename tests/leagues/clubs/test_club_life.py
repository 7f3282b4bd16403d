import io

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from leagues.clubs.services import applications, clubs, members, rivalries
from leagues.common.permissions import may_run_club
from leagues.competitions.services import competitions, draw, entries
from leagues.fixtures.services import scheduling, scoresheets
from leagues.models import Club, Fixture, Member, Side
from leagues.pages import account_deletion
from leagues.standings.scorers import top_scorers
from tests.support.leagues import club_of, competition_of, drawn, points, score


def test_a_request_to_join_waits_for_a_captain(captain, mate, stranger):
    club = club_of(captain, "A")
    listed = members.add_by_name(club, captain, "Numéro 9")
    applications.apply(club, mate, listed)
    with pytest.raises(PermissionDenied):
        applications.answer(club.applications.get(), stranger, accept=True)
    applications.answer(club.applications.get(), captain, accept=True)
    assert club.members.get(user=mate) == listed
    assert "was accepted" in str(mate.notices.get())


def test_a_typed_club_is_claimed_with_its_organisers_approval(clock, organiser, captain):
    league = drawn(organiser, "A", "B")
    club = Club.objects.get(name="A")
    applications.apply(club, captain)
    with pytest.raises(PermissionDenied):
        applications.answer(club.applications.get(), captain, accept=True)
    applications.answer(club.applications.get(), organiser, accept=True)
    club.refresh_from_db()
    assert (may_run_club(captain, club), may_run_club(organiser, club)) == (True, False)
    assert captain.roster_places.get().competition == league


def test_a_deleted_account_leaves_the_results_and_an_archived_club(derby, client, captain, rival):
    fixture = derby(venue="in_person")
    scorer = Member.objects.get(user=rival)
    side = Side.HOME if fixture.home.club == scorer.club else Side.AWAY
    for seen in range(2):
        scoresheets.note_goal(fixture, rival, side, scorer, seen)
    scoresheets.submit(fixture, rival)
    scoresheets.confirm(fixture, captain)

    client.force_login(rival)
    client.post("/accounts/reauthenticate/", {"password": "a long password"})
    client.post("/account/delete/")

    assert points(fixture.competition) == [("B", 3), ("A", 0)]
    assert [(str(m), m.goals) for m in top_scorers(fixture.competition)] == [("Former player", 2)]
    assert Club.objects.get(name="B").archived_at
    assert "rival" not in client.get(fixture.get_absolute_url()).text


def test_a_deleted_account_hands_on_its_club_and_its_competition(clock, captain, mate):
    club, league = club_of(captain, "A", mate), competition_of(captain)
    competitions.add_co_organiser(league, captain, mate)
    entries.type_in(league, captain, [("B", "")])
    account_deletion.delete_account(captain)
    league.refresh_from_db()
    assert (may_run_club(mate, club), league.organiser, league.entries.get().club.keeper) == (
        True,
        mate,
        mate,
    )


def test_deleting_a_club_with_a_history_archives_it(derby, captain, stranger):
    derby()
    assert clubs.retire(club_of(stranger, "New"), stranger)
    assert not clubs.retire(Club.objects.get(name="A"), captain)
    assert [club.name for club in Club.objects.in_directory()] == ["B"]
    with pytest.raises(ValidationError, match="archived"):
        entries.enter(competition_of(captain), Club.objects.get(name="A"), captain)


def test_a_clubs_page_has_its_honours_and_its_record_against_each_rival(clock, client, organiser):
    score(drawn(organiser, "A", "B", legs=2), "A 2-0 B", "A 1-1 B")
    club = Club.objects.get(name="A")
    ((rival, tally),) = rivalries.rivalries(club, Fixture.objects.all())
    assert (rival.name, tally.won, tally.drawn, tally.goals_for) == ("B", 1, 1, 3)
    assert "★ Winner" in client.get(club.get_absolute_url()).text


def test_the_directory_is_searched_without_accents(client, captain, rival):
    club_of(captain, "Étoile", town="Mâcon"), club_of(rival, "Racing")
    assert [club.name for club in client.get("/clubs/?q=macon+ETO").context["page"]] == ["Étoile"]


def test_an_unlisted_competition_is_found_only_by_its_link(clock, client, organiser, captain):
    league = drawn(organiser, club_of(captain, "A"), "Secret FC", name="Hidden", listed=False)
    for path in ("/", "/competitions/", "/clubs/", "/clubs/a/", "/clubs/a/calendar.ics"):
        assert not any(word in client.get(path).text for word in ("Hidden", "Secret FC")), path
    assert client.get("/competitions/hidden/").status_code == 404
    assert client.get(league.get_absolute_url()).status_code == 200


def test_a_co_organiser_can_do_what_the_organiser_can(derby, organiser, stranger):
    fixture = derby()
    competitions.add_co_organiser(fixture.competition, organiser, stranger)
    scheduling.postpone(fixture, stranger)
    assert fixture.log.get().by == stranger


class TestCrests:
    @pytest.fixture
    def upload(self, client, captain):
        club_of(captain, "A")
        client.force_login(captain)
        return lambda data: client.post(
            "/clubs/a/crest/", {"picture": SimpleUploadedFile("c.png", data)}
        )

    def test_only_the_pixels_of_an_upload_are_kept(self, client, upload):
        photo = io.BytesIO()
        Image.new("CMYK", (1200, 600)).save(photo, "JPEG", comment=b"home address")
        upload(photo.getvalue() + b"<script>")
        served = client.get("/clubs/a/crest.png").content
        assert Image.open(io.BytesIO(served), formats=["PNG"]).size == (256, 128)
        assert not any(each in served for each in (b"address", b"script"))
        assert "crest.png?file=" in client.get("/clubs/a/").text
        client.post("/clubs/a/crest/")
        assert client.get("/clubs/a/crest.png").status_code == 404

    def test_a_sliver_of_a_picture_keeps_a_row_of_pixels(self, client, upload):
        sliver = io.BytesIO()
        Image.new("P", (3000, 2)).save(sliver, "PNG")
        upload(sliver.getvalue())
        assert Image.open(io.BytesIO(client.get("/clubs/a/crest.png").content)).size == (256, 1)

    def test_what_is_no_picture_or_too_large_is_refused(self, upload):
        huge = io.BytesIO()
        Image.new("1", (9000, 9000)).save(huge, "PNG")
        assert "not a PNG" in upload(b"<svg onload='x'/>").text
        assert "at most 50 million pixels" in upload(huge.getvalue()).text
        assert "limit of 8 MB" in upload(bytes(9_000_000)).text


def test_the_draw_names_the_invited_clubs_that_it_leaves_out(client, clock, organiser, captain):
    league = competition_of(organiser)
    entries.type_in(league, organiser, [("A", ""), ("B", "")])
    entries.invite(league, club_of(captain, "Champion"), organiser)
    client.force_login(organiser)
    assert "not confirmed: Champion" in client.get(f"{league.get_absolute_url()}draw/").text


def test_a_club_left_out_of_the_draw_is_shown_the_way_in(client, clock, organiser, captain):
    league = competition_of(organiser)
    entries.type_in(league, organiser, [("A", ""), ("B", "")])
    entries.invite(league, club_of(captain, "Champion"), organiser)
    draw.publish(league, organiser, seed=1)
    url = league.get_absolute_url()
    client.force_login(captain)
    page = client.get(f"{url}teams/").text
    assert ("can reopen entries" in page, "Accept" in page) == (True, False)
    client.force_login(organiser)
    assert "Invited, but not in the draw" in client.get(f"{url}organise/").text
    assert "Reopen entries" in client.get(f"{url}teams/").text


def test_a_claimed_club_with_no_town_is_not_typed_in_again(clock, organiser, captain, stranger):
    drawn(organiser, club_of(captain, "Claimed", town=""), "B")
    with pytest.raises(ValidationError, match="Invite it instead"):
        entries.type_in(competition_of(organiser), organiser, [("Claimed", "")])
    entries.type_in(competition_of(stranger), stranger, [("Claimed", "")])
