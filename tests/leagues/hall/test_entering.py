import csv
import io

import pytest
from django.core.exceptions import ValidationError

from canonniers_site.accounts.models import User
from leagues.clubs.services import clubs, codes, members, ratings
from leagues.competitions.services import entries, open_ended, people, seasons
from leagues.models import Club, Competition, Member, Rating
from leagues.pages.account_deletion import delete_account
from tests.support.leagues import club_of, ranking, score, team
from tests.support.match_night import kicked_off
from tests.support.pages import browser_of, forms_in, open_form
from tests.support.people import an_open, for_players, own_page, started
from tests.support.tables import play_to_the_end

pytestmark = pytest.mark.usefixtures("clock")

PAGES = "teams/ fixtures/ scorers/ statistics/ screen/ log/ seasons/ share/ calendar/ poster/"
PAGES += " pairings/ slips/ qr.svg preview.png embed/standings/ calendar.ics me/ organise/ hall/"
PAGES += " standings.csv scorers.csv players.csv fixtures.xlsx codes/ settings/entries/"
PAGES += " settings/general/ settings/format/ settings/matches/"


def names(competition):
    return [(each.name, each.status) for each in competition.entries.all()]


@pytest.mark.parametrize("entrants", ["players", "pairs"])
@pytest.mark.parametrize(
    "format_", ["league", "cup", "groups", "swiss", "double", "ladder", "night"]
)
def test_people_can_play_every_format_and_are_no_clubs(organiser, format_, entrants):
    typed = "A:Cluny B C D" if entrants == "players" else "A&E:Cluny B&F C&G D&H"
    competition = started(for_players(organiser, typed, format=format_, entrants=entrants))
    client = browser_of(organiser)
    for page in ["", *PAGES.split()]:
        assert client.get(competition.get_absolute_url() + page).status_code == 200, page
    for fixture in competition.fixtures.all()[:1]:
        assert 'class="crest"' not in client.get(fixture.get_absolute_url()).text
    assert "Cluny" in client.get(f"{competition.get_absolute_url()}teams/").text
    assert not Club.objects.exists()


def test_a_player_enters_as_themselves_with_their_club(organiser, captain, mate):
    club_of(captain, "AS Cluny", mate)
    competition, client = for_players(organiser), browser_of(mate)
    form = open_form(client, own_page(competition))
    assert "You are entered" in client.post(form.action, form.data(), follow=True).text
    assert [(each.name, each.member_of) for each in competition.entries.all()] == [
        ("mate", "AS Cluny")
    ]


def test_outside_an_open_a_visitor_must_sign_in(organiser, client):
    competition = for_players(organiser)
    assert "Sign in, and come back here" in client.get(own_page(competition)).text
    assert client.post(own_page(competition), {"name": "Odile"}).status_code == 403


def test_clubs_cannot_enter_a_competition_for_players(organiser, captain):
    with pytest.raises(ValidationError, match="for players"):
        entries.enter(for_players(organiser), club_of(captain, "A"), captain)


def test_a_pair_is_entered_once_the_partner_agrees(organiser, captain, mate):
    competition = for_players(organiser, entrants="pairs")
    browser_of(captain).post(own_page(competition), {"name": "Odile", "partner": "Mate"})
    entries.accept(competition.entries.get(), organiser)
    assert names(competition) == [("Odile", "partner")]
    assert mate.notices.get().url == own_page(competition)
    client = browser_of(mate)
    client.post(open_form(client, own_page(competition)).action, {"on": "1"})
    assert names(competition) == [("Odile & mate", "confirmed")]


def test_a_partner_who_declines_frees_the_one_who_asked(organiser, captain, mate):
    competition = for_players(organiser, entrants="pairs")
    people.enter(competition, captain, "Odile", partner=mate)
    people.answer_partner(competition.entries.get(), mate, accept=False)
    assert (names(competition), captain.notices.get().code) == ([], "partner_declined")


def test_typed_lines_are_all_entered_or_none(organiser):
    competition, client = for_players(organiser, entrants="pairs"), browser_of(organiser)
    url = f"{competition.get_absolute_url()}players/type-in/"
    assert "Léa — A pair is two players." in client.post(url, {"players": "A & B\nLéa"}).text
    assert "already entered" in client.post(url, {"players": "A & B\na / C"}).text
    client.post(url, {"players": "A & B, Cluny\nC et D"})
    assert names(competition) == [("A & B", "confirmed"), ("C & D", "confirmed")]


def test_an_organiser_enters_the_members_of_their_own_club_only(organiser, captain, mate):
    own, other = club_of(organiser, "Own", mate), club_of(captain, "Other")
    competition, client = for_players(organiser), browser_of(organiser)
    url = f"{competition.get_absolute_url()}players/of/"
    assert client.get(f"{url}{other.slug}/").status_code == 404
    client.post(f"{url}{own.slug}/", {"members": [own.members.get(user=mate).pk]})
    assert team(competition, "mate").member_of == "Own"
    members.remove(own.members.get(user=mate), mate)
    assert people.entry_of(mate, competition)


def test_a_club_whose_members_play_under_their_own_names_is_archived_and_not_deleted(organiser):
    club = club_of(organiser, "Own")
    ladder = for_players(organiser, format="ladder", club=club)
    people.enter(ladder, organiser, "")
    assert not clubs.retire(club, organiser)
    assert people.entry_of(organiser, ladder)


def test_a_clubs_own_competition_takes_its_members_only(organiser, mate, stranger):
    ladder = for_players(organiser, format="ladder", club=club_of(organiser, "Own", mate))
    for user in (mate, stranger):
        answer = browser_of(user).post(own_page(ladder), {})
    assert "for the members of Own" in answer.text
    assert names(ladder) == [("mate", "confirmed")]


def test_a_match_at_a_real_table_counts_for_ratings_and_honours(organiser, captain, rival, client):
    competition = for_players(organiser)
    for user in (captain, rival):
        people.enter(competition, user, user.username)
    score(started(competition), "captain 2-0 rival")
    ratings.refresh()
    assert [each.user for each in Rating.objects.all()] == [captain, rival]
    assert "★ Winner" in client.get("/players/captain/").text
    Competition.objects.update(listed=False)
    assert "★ Winner" not in client.get("/players/captain/").text


def test_two_players_meet_online(organiser, captain, rival, clock, client):
    competition = for_players(organiser, venue="online")
    for user in (captain, rival):
        people.enter(competition, user, user.username.title())
    fixture = started(competition).fixtures.get()
    play_to_the_end(kicked_off(clock, fixture, captain, rival), clock)
    ratings.refresh()
    assert (set(ranking(competition)), Rating.objects.count()) == ({"Captain", "Rival"}, 2)
    assert client.get(f"{competition.get_absolute_url()}scorers.csv").status_code == 200


def test_exports_keep_their_columns_and_add_the_club(organiser, client):
    competition = started(for_players(organiser, "Odile:Cluny Marc"))
    score(competition, "Odile 1-0 Marc")
    text = client.get(f"{competition.get_absolute_url()}standings.csv").content.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text)))
    assert (first["rank"], first["club"], first["member_of"]) == ("1", "Odile", "Cluny")
    told = client.get(f"/api/v1/competitions/{competition.slug}").json()
    assert (told["entrants"], told["winners"][0]["member_of"]) == ("players", "Cluny")


def test_a_deleted_account_leaves_its_results_without_its_name(organiser, captain, client):
    competition = for_players(organiser, "A B")
    people.enter(competition, captain, "Odile")
    score(started(competition), "Odile 1-0 A")
    delete_account(captain)
    for page in ("", "teams/", "log/", "fixtures.csv", "players.csv"):
        assert "Odile" not in client.get(competition.get_absolute_url() + page).text
    assert competition.entries.filter(status="withdrawn").count() == 1


def test_the_organiser_and_the_staff_can_correct_a_name(organiser, staff):
    competition = an_open(organiser)
    player = people.enter(competition, None, "Odlie")
    entry, client = competition.entries.get(), browser_of(organiser)
    form = open_form(client, f"{competition.get_absolute_url()}players/{entry.pk}/name/")
    member = Member.objects.get()
    client.post(form.action, form.data(**{f"name_{member.pk}": "Rude"}))
    assert names(competition) == [("Rude", "confirmed")]
    staff.post(f"/admin/leagues/member/{member.pk}/change/", {"name": "Odile"})
    assert (competition.entries.get().name, str(User.objects.get(pk=player.pk))) == (
        "Odile",
        "Odile",
    )
    with pytest.raises(ValidationError, match="moderator removed"):
        people.enter(competition, None, "rude")


def test_next_season_has_the_same_people_and_asks_those_with_an_account(organiser, captain):
    competition = for_players(organiser, "A")
    people.enter(competition, captain, "B")
    score(started(competition), "A 1-0 B")
    competition.refresh_from_db()
    successor = seasons.start_next(competition, organiser, competition.first_date)
    assert names(successor) == [("A", "confirmed"), ("B", "invited")]
    client = browser_of(captain)
    client.post(forms_in(client.get(own_page(successor)))[0].action)
    assert team(successor, "B").status == "confirmed"


@pytest.mark.parametrize(("listed", "order"), [(False, ["B", "A"]), (True, [])])
def test_a_private_ladder_goes_on_in_its_order_but_not_in_public(organiser, listed, order):
    ladder = started(for_players(organiser, "B A", format="ladder", listed=False), in_order=True)
    open_ended.set_ended(ladder, organiser, is_ended=True)
    successor = seasons.start_next(ladder, organiser, ladder.first_date, listed)
    assert [each.name for each in successor.entries.exclude(seed=None).order_by("seed")] == order
    assert successor.entries.count() == len(order)


def test_someone_who_leaves_the_club_leaves_its_ladder(organiser, mate):
    club = club_of(organiser, "Own", mate)
    ladder = for_players(organiser, "A B", format="ladder", club=club)
    people.enter(started(ladder), mate, "")
    members.remove(club.members.get(user=mate), organiser)
    assert team(ladder, "mate").status == "withdrawn"


def test_someone_who_entered_by_name_and_left_is_forgotten(organiser, clock):
    competition = an_open(organiser)
    gone, _stays = (people.enter(competition, None, name) for name in ("Odile", "Marc"))
    entries.remove(team(competition, "Odile"), gone)
    clock.run(hours=2)
    codes.forget_left_overs()
    assert list(map(str, [*User.objects.exclude(code=""), *Member.objects.all()])) == ["Marc"] * 2


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("league", ("league", "clubs", True, False)),
        ("cup", ("cup", "clubs", True, False)),
        ("open", ("swiss", "players", True, True)),
        ("ladder", ("ladder", "players", False, False)),
        ("night", ("night", "players", False, True)),
    ],
)
def test_each_kind_of_competition_needs_only_a_name(captain, kind, expected):
    club, client, url = (
        club_of(captain, "Own"),
        browser_of(captain),
        f"/competitions/new/?kind={kind}",
    )
    page = client.post(url, open_form(client, url).data(name="New"), follow=True)
    made = Competition.objects.get()
    assert (made.format, made.entrants, made.listed, made.checks_in) == expected
    assert made.club == (None if made.listed else club)
    assert page.status_code == 200


def test_the_list_says_when_where_and_for_whom(organiser, client):
    an_open(organiser, "A B", place="Salle du Parc")
    page = client.get("/competitions/").text
    assert all(each in page for each in ("Mon 1 Mar 2027", "Salle du Parc", "2 players"))


def test_news_reaches_those_who_entered_on_their_own(organiser, mate):
    competition, client = for_players(organiser), browser_of(mate)
    form = open_form(client, own_page(competition))
    client.post(form.action, form.data())
    front = competition.get_absolute_url()
    news = {"title": "Meeting", "text": "Bring cakes", "audience": "captains"}
    browser_of(organiser).post(f"{front}news/new/", news)
    assert mate.notices.filter(kind="news").count() == 1
    assert "cakes" in client.get(f"{front}news/").text
