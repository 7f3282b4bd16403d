from games.services import breaks
from games.services.visitors import Visitor
from leagues.clubs.services import applications, clubs
from tests.support.leagues import club_of, competition_of
from tests.support.pages import browser_of
from tests.support.tables import table_of

JOBS = "Play now", "Register a club", "Organise a competition", "See the standings"


def in_order(page, *texts):
    places = [page.text.index(each) for each in texts]
    return places == sorted(places)


def test_a_newcomer_sees_what_the_site_is_and_its_four_jobs_first(clock, captain):
    for user in (None, captain):
        page = browser_of(user).get("/")
        assert in_order(page, "take the pile", *JOBS, "Open tables", "The deal of the day")


def test_someone_who_has_played_sees_their_match_and_its_review_first(clock, captain):
    breaks.resign(game := table_of(captain, "club"), Visitor(captain))
    page = browser_of(captain).get("/")
    review = f"{game.get_absolute_url()}review/"
    assert in_order(page, review, JOBS[0], "Open tables", "The deal of the day", *JOBS[1:])


def test_it_offers_only_the_competitions_that_the_reader_can_enter(clock, organiser, captain, mate):
    club = club_of(captain, "A")
    competition_of(organiser, name="Clubs")
    for name, settings in {
        "Singles": {},
        "Invited": {"entry_policy": "invitation"},
        "Secret": {"listed": False},
        "Members": {"club": club},
    }.items():
        competition_of(organiser, name=name, entrants="players", **settings)
    offered = [{*map(str, browser_of(e).get("/").context["to_enter"])} for e in (mate, captain)]
    assert offered == [{"Singles"}, {"Singles", "Members", "Clubs"}]


def test_a_club_that_wants_players_is_found_by_its_town_and_reads_the_message(
    clock, captain, rival, mate
):
    club, _full = club_of(captain, "A", town="Mâcon"), club_of(rival, "B", town="Mâcon")
    club.wants_players = True
    clubs.update(club, captain, ["wants_players"])
    assert list(browser_of().get("/clubs/", {"q": "macon", "recruiting": 1}).context["page"]) == [
        club
    ]
    browser_of(mate).post("/clubs/a/requests/new/", {"message": "I play on Fridays"})
    for user, reads in ((captain, True), (rival, False)):
        assert ("on Fridays" in browser_of(user).get("/clubs/a/").text) == reads
    captain.blocks.create(user=mate)
    applications.apply(club, mate, message="Rude words")
    assert club.applications.get().message == ""
