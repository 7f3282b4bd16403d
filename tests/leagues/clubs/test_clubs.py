import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from leagues.clubs.services import clubs, members, rosters
from leagues.common.permissions import may_run_club
from leagues.competitions.services import entries
from leagues.models import Club, Entry
from tests.support.leagues import club_of, competition_of
from tests.support.races import at_once


@pytest.fixture
def club(captain):
    return club_of(captain, "Étoile de Mâcon", town="Mâcon")


@pytest.fixture
def league(organiser, clock):
    return competition_of(organiser)


class TestNames:
    def test_two_spellings_in_one_town_are_one_club(self, club, rival):
        with pytest.raises(ValidationError, match="already a club called “Étoile de Mâcon”"):
            club_of(rival, "ETOILE  DE MACON", town="macon")

    def test_another_town_may_have_the_name(self, club, rival):
        assert club_of(rival, club.name, town="Cluny").slug != club.slug

    @pytest.mark.parametrize("name", ["New", "東京", "<script>"])
    def test_any_name_gets_a_page_and_stays_text(self, client, captain, name):
        page = client.get(club_of(captain, name).get_absolute_url()).text
        assert f"<h1>{name.replace('<', '&lt;').replace('>', '&gt;')}</h1>" in page

    def test_the_form_keeps_what_was_typed_when_it_refuses(self, client, club, rival):
        client.force_login(rival)
        data = {"name": "etoile de macon", "town": "Mâcon", "main_colour": "#000000"}
        page = client.post("/clubs/new/", data | {"second_colour": "#ffffff"}).text
        assert "already a club" in page
        assert 'value="etoile de macon"' in page


class TestMembers:
    def test_a_name_added_by_the_captain_is_claimed_with_the_link(self, club, captain, mate):
        listed = members.add_by_name(club, captain, "Numéro 9")
        assert members.join_by_invitation(club, mate, club.invitation, listed) == listed
        assert club.members.get(user=mate).name == "Numéro 9"

    def test_a_renewed_link_shuts_out_the_old_one(self, client, club, captain, mate):
        old = f"/clubs/{club.slug}/join/{club.invitation}/"
        clubs.renew_invitation(club, captain)
        client.force_login(mate)
        assert client.post(old).status_code == 404

    def test_the_last_captain_hands_over_before_leaving(self, club, captain, mate):
        successor, leaver = members.admit(club, mate), club.members.get(user=captain)
        with pytest.raises(ValidationError, match="needs a captain"):
            members.remove(leaver, captain)
        members.set_captain(successor, captain, is_captain=True)
        members.remove(leaver, captain)
        assert (may_run_club(mate, club), may_run_club(captain, club)) == (True, False)


class TestEntries:
    def test_only_its_captain_enters_a_club(self, league, club, organiser):
        with pytest.raises(PermissionDenied):
            entries.enter(league, club, organiser)

    def test_an_invitation_waits_for_the_captain(self, league, club, organiser, captain):
        entry = entries.invite(league, club, organiser)
        with pytest.raises(PermissionDenied):
            entries.accept(entry, organiser)
        assert not league.entries.active()
        entries.accept(entry, captain)
        assert list(league.entries.active()) == [entry]

    def test_a_request_waits_for_the_organiser(self, club, organiser, captain):
        league = competition_of(organiser, entry_policy="approval")
        entry = entries.enter(league, club, captain)
        with pytest.raises(PermissionDenied):
            entries.accept(entry, captain)
        entries.accept(entry, organiser)
        assert entry.status == Entry.Status.CONFIRMED

    def test_a_typed_club_is_its_organisers_own(self, league, club, organiser, stranger):
        other = competition_of(stranger)
        entries.type_in(league, organiser, [(club.name, "")])
        entries.type_in(other, stranger, [(club.name, "")])
        assert Club.objects.count() == 3
        with pytest.raises(PermissionDenied):
            entries.enter(other, league.entries.get().club, stranger)

    def test_a_co_organiser_cannot_carry_a_typed_club_off(self, league, organiser, stranger):
        entries.type_in(league, organiser, [("Tournus", "")])
        league.co_organisers.add(stranger)
        with pytest.raises(PermissionDenied):
            entries.enter(competition_of(stranger), league.entries.get().club, stranger)

    def test_a_typed_clubs_page_says_how_it_gets_a_captain(
        self, league, organiser, stranger, client
    ):
        entries.type_in(league, organiser, [("Tournus", "")])
        client.force_login(organiser)
        assert 'value="http://testserver/clubs/tournus/"' in client.get("/clubs/tournus/").text
        assert "first needs a captain" in client.get("/clubs/tournus/members/new/").text
        client.force_login(stranger)
        page = client.get("/clubs/tournus/").text
        assert "Claim this club" in page
        assert "Invite a captain" not in page

    def test_a_typed_club_serves_again_next_season(self, league, organiser):
        for competition in (league, competition_of(organiser)):
            entries.type_in(competition, organiser, [("AS Cluny", "")])
        assert Club.objects.get().entries.count() == 2

    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ({"entry_policy": "invitation"}, "invitation only"),
            ({"entry_deadline": "2027-02-28"}, "Entries closed on"),
            ({"entry_limit": 2}, "it takes 2 entries"),
        ],
    )
    def test_closed_entries_say_why(self, clock, club, organiser, captain, options, cause):
        league = competition_of(organiser, **options)
        entries.type_in(league, organiser, [("A", ""), ("B", "")])
        with pytest.raises(ValidationError, match=cause):
            entries.enter(league, club, captain)

    def test_a_club_enters_several_teams_with_their_own_players(self, league, club, captain, mate):
        first, second = (entries.enter(league, club, captain) for _ in range(2))
        newcomer = members.admit(club, mate)
        assert str(second) == "Étoile de Mâcon 2"
        assert [place.member for place in second.roster.all()] == [newcomer]
        with pytest.raises(ValidationError, match="already plays for Étoile de Mâcon 2"):
            rosters.set_roster(first, captain, [newcomer])

    def test_a_locked_roster_is_changed_by_the_organiser_only(
        self, clock, club, organiser, captain
    ):
        entry = entries.enter(competition_of(organiser, roster_lock="2027-02-28"), club, captain)
        with pytest.raises(ValidationError, match="could be changed until"):
            rosters.set_roster(entry, captain, [])
        rosters.set_roster(entry, organiser, [])
        assert not entry.roster.exists()

    @pytest.mark.django_db(transaction=True)
    def test_racing_captains_cannot_both_roster_one_person(self, organiser, captain, rival, mate):
        league = competition_of(organiser)
        calls = []
        for user in (captain, rival):
            club = club_of(user, user.username, mate)
            entry = entries.enter(league, club, user)
            rosters.set_roster(entry, user, [])
            arguments = Entry.objects.get(pk=entry.pk), user, [club.members.get(user=mate)]
            calls.append(lambda arguments=arguments: rosters.set_roster(*arguments))
        assert {type(error) for error in at_once(*calls)} == {type(None), ValidationError}
        assert mate.roster_places.count() == 1
