from datetime import date

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from leagues.common.permissions import may_organise, may_run_club, may_see_member
from leagues.competitions.services import competitions, entries, handing_over, seasons
from leagues.federations.services import federations
from leagues.models import Club
from leagues.pages.account_deletion import delete_account
from leagues.register.services import admission
from tests.support.federations import club, league_in, player
from tests.support.leagues import competition_of, drawn, score
from tests.support.pages import browser_of, confirm, preview


def two_seasons(first):
    player("Odile", "A", first.organiser)
    score(first, "A 1-0 B")
    first.refresh_from_db()
    return first, seasons.start_next(first, first.organiser, date(2028, 3, 1))


def test_a_successor_gets_every_season_and_the_clubs_and_the_founder_nothing(
    clock, organiser, mate
):
    first, second = two_seasons(drawn(organiser, "A", "B"))
    browser_of(organiser).post(f"{second.get_absolute_url()}hand-over/", {"username": "mate"})
    desk = f"{first.get_absolute_url()}organise/"
    assert [browser_of(each).get(desk).status_code for each in (mate, organiser)] == [200, 403]
    assert [may_run_club(each, club("A")) for each in (mate, organiser)] == [True, False]
    cup = competition_of(mate, name="Cup")
    entries.type_in(cup, mate, [("a", "")])
    assert Club.objects.count() == 2
    assert [str(each) for each in cup.roster_places.all()] == ["Odile"]
    assert mate.notices.get().code == "made_organiser"


def test_its_divisions_go_too_and_the_founder_can_stay_to_help(clock, organiser, mate):
    top = competition_of(organiser, name="D1")
    below, cup = (
        competition_of(organiser, division_above=top),
        competition_of(organiser, name="Cup"),
    )
    handing_over.hand_over(below, organiser, mate, stays=True)
    assert (set(mate.organised.all()), list(organiser.organised.all())) == ({top, below}, [cup])
    assert set(organiser.co_organised.all()) == {top, below}


def test_a_club_that_also_plays_in_the_founders_other_competition_is_shared(clock, organiser, mate):
    league, _private = drawn(organiser, "A", "B"), drawn(organiser, "A", "C", name="Own")
    handing_over.hand_over(league, organiser, mate)
    assert (club("A").keeper, club("B").keeper) == (organiser, mate)
    entries.type_in(competition_of(mate, name="Cup"), mate, [("A", "")])
    assert Club.objects.count() == 3


def test_a_co_organiser_gives_nothing_away(federation, organiser, mate):
    theirs = competition_of(mate)
    competitions.add_co_organiser(theirs, mate, organiser)
    with pytest.raises(PermissionDenied):
        handing_over.hand_over(theirs, organiser, organiser)
    with pytest.raises(PermissionDenied):
        admission.bring_in(theirs, federation, organiser)
    league = league_in(federation, "A", "B")
    competitions.add_co_organiser(league, organiser, mate)
    with pytest.raises(PermissionDenied):
        admission.take_out(league, mate)
    with pytest.raises(ValidationError, match="officer"):
        handing_over.hand_over(league, organiser, mate)


@pytest.mark.parametrize("deletes_her_account", [False, True])
def test_a_federation_keeps_its_seasons_and_clubs_when_its_founder_goes(
    federation, organiser, mate, deletes_her_account
):
    first, second = two_seasons(drawn(organiser, "A", "B", listed=False))
    admission.bring_in(second, federation, organiser)
    federations.add_officer(federation, organiser, mate)
    odile = club("A").members.get()
    if deletes_her_account:
        delete_account(organiser)
        assert "organiser" not in {line.reason for line in federation.log.all()}
    else:
        federations.remove_officer(federation, organiser, organiser)
        assert not may_organise(organiser, first)
        assert not may_run_club(organiser, club("A"))
        assert not may_see_member(organiser, odile)
    assert set(mate.organised.all()) == {first, second}
    assert (club("A").federation, club("A").archived_at) == (federation, None)
    assert [each.member for each in federation.registrations.all()] == [odile]
    cup = competition_of(mate, name="Cup", federation=federation)
    page = browser_of(mate).get(f"{cup.get_absolute_url()}teams/type-in/")
    assert [str(each) for each in page.context["form"].offered.values()] == ["A", "B"]


def test_a_competition_that_merges_no_club_is_brought_in_at_once(federation, organiser):
    league, own = league_in(federation, "A", "B"), drawn(organiser, "C", "D", name="Own")
    browser_of(organiser).post(f"{federation.get_absolute_url()}bring-in/", {"competition": own.pk})
    assert set(federation.competitions.all()) == {league, own}
    assert [line.code for line in federation.log.all()].count("brought_in") == 1


def test_bringing_one_in_merges_only_the_clubs_that_its_preview_named(federation, organiser):
    league, own = league_in(federation, "A", "B"), drawn(organiser, "A", "C", name="Own")
    browser, url = browser_of(organiser), f"{federation.get_absolute_url()}bring-in/"
    page = preview(browser, url, {"competition": own.pk})
    assert "the same name: A." in page.text

    entries.type_in(competition_of(organiser, federation=federation), organiser, [("C", "")])
    page = preview(browser, url, {"competition": own.pk, "previewed": page.context["answers"]})
    assert "the same name: A, C." in page.text
    assert not federation.mergers.exists()
    assert not federation.competitions.contains(own)

    confirm(browser, url, {"competition": own.pk})
    assert federation.mergers.count() == 2
    assert own.entries.get(name="A").club == league.entries.get(name="A").club


def test_an_officer_who_takes_a_competition_out_takes_its_clubs_but_not_the_others(
    federation, organiser, mate
):
    league, _cup = league_in(federation, "A", "B"), league_in(federation, "A", "C", name="Cup")
    federations.add_officer(federation, organiser, mate)
    admission.take_out(league, mate)
    assert [(each.keeper, each.federation) for each in (club("A"), club("B"))] == [
        (None, federation),
        (mate, None),
    ]
    assert not may_organise(organiser, league)


def test_earlier_seasons_follow_the_helper_of_the_last_when_an_account_is_deleted(
    clock, organiser, mate
):
    first, second = two_seasons(drawn(organiser, "A", "B"))
    competitions.add_co_organiser(second, organiser, mate)
    delete_account(organiser)
    assert (set(mate.organised.all()), club("A").keeper) == ({first, second}, mate)
