from datetime import date

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from leagues.common.permissions import may_organise
from leagues.competitions.services import entries, seasons
from leagues.federations.services import federations
from leagues.pages.account_deletion import delete_account
from leagues.register.services import admission
from leagues.templatetags.federations import markdown
from tests.support.jobs import send_due_mail
from tests.support.leagues import club_of, competition_of, drawn, score
from tests.support.pages import browser_of


@pytest.fixture
def league(federation, organiser, captain):
    return drawn(organiser, club_of(captain, "Morlac"), "Tavelle", name="D1", federation=federation)


def test_officers_organise_every_competition_and_its_next_season(
    federation, league, organiser, mate
):
    assert not may_organise(mate, league)
    federations.add_officer(federation, organiser, mate)
    score(league, "Morlac 1-0 Tavelle")
    league.refresh_from_db()
    successor = seasons.start_next(league, mate, date(2028, 3, 1))
    assert (successor.federation, may_organise(mate, successor)) == (federation, True)
    federations.remove_officer(federation, mate, organiser)
    with pytest.raises(ValidationError):
        federations.remove_officer(federation, mate, mate)


def test_nobody_brings_in_a_competition_that_they_do_not_organise(federation, organiser, stranger):
    theirs = competition_of(stranger)
    for user in (organiser, stranger):
        with pytest.raises(PermissionDenied):
            admission.bring_in(theirs, federation, user)
    browser_of(stranger).post(
        f"/competitions/new/?federation={federation.slug}",
        {"name": "X", "format": "league", "venue": "online", "team_size": 1, "legs": 1}
        | {"first_date": "2027-04-01", "kick_off": "20:00", "time_zone": "UTC"},
    )
    assert (stranger.organised.count(), federation.competitions.count()) == (2, 0)


def test_the_front_page_has_the_week_the_tables_and_the_winners_but_nothing_unlisted(
    clock, federation, league, organiser
):
    drawn(organiser, "Hidden", "Too", name="Secret", listed=False, federation=federation)
    clock.run(days=21)
    score(league, "Morlac 1-0 Tavelle")
    page = browser_of().get(federation.get_absolute_url())
    assert [str(each) for each in page.context["winners"]] == ["Morlac"]
    assert [each.competition for each in page.context["fixtures"]] == [league]
    assert "Tavelle" in page.text.split('class="data standings"')[1]
    assert ("Secret" in page.text, "Hidden" in page.text) == (False, False)
    assert "Secret" in browser_of(organiser).get(federation.get_absolute_url()).text


@pytest.mark.parametrize("of", ["federation", "competition"])
@pytest.mark.parametrize(
    ("audience", "is_public", "is_sent"),
    [("page", True, False), ("both", True, True), ("captains", False, True)],
)
def test_an_announcement_reaches_its_audience_and_no_other(
    federation, league, organiser, captain, stranger, of, audience, is_public, is_sent
):
    front = (federation if of == "federation" else league).get_absolute_url()
    browser_of().get(front)  # a competition's is now cached
    news = {"title": "Meeting", "text": "Bring **cakes**", "audience": audience}
    browser_of(organiser).post(f"{front}news/new/", news)
    assert ("<strong>cakes</strong>" in browser_of().get(front).text) == is_public
    assert ("cakes" in browser_of(stranger).get(f"{front}news/").text) == is_public
    assert "cakes" in browser_of(captain).get(f"{front}news/").text
    assert [each.to for each in send_due_mail() if "cakes" in each.body] == [
        [captain.email]
    ] * is_sent


def test_an_organisers_text_can_run_nothing_and_load_nothing():
    written = (
        "# Hi\n<script>x</script> ![a](https://x.test/a.png) [b](javascript:x) [c](https://x.test)"
    )
    shown = markdown(written)
    assert not [each for each in ("<script", "<img", 'href="javascript', "<h1") if each in shown]
    assert '<a href="https://x.test" rel="nofollow ugc">c</a>' in shown


def test_all_the_clubs_of_a_division_enter_a_cup_once_and_captains_still_consent(
    federation, league, organiser
):
    cup = competition_of(organiser, format="cup", federation=federation)
    assert [entries.enter_all_of(league, cup, organiser) for _twice in range(2)] == [2, 0]
    assert dict(cup.entries.values_list("name", "status")) == {
        "Morlac": "invited",
        "Tavelle": "confirmed",
    }


def test_when_its_last_officer_goes_its_competitions_stand_alone(federation, league, organiser):
    federation.closed_periods.create(
        name="Easter", first_day=date(2027, 4, 1), last_day=date(2027, 4, 2)
    )
    delete_account(organiser)
    league.refresh_from_db()
    assert (league.federation, len(league.closed_days())) == (None, 2)
