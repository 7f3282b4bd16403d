from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from leagues.competitions.services import check_in, corrections, open_ended, people, withdrawals
from tests.support.leagues import club_of, fresh, points, ranking, score, team
from tests.support.pages import browser_of, forms_in
from tests.support.people import an_open, for_players, own_page, started

pytestmark = pytest.mark.usefixtures("clock")


def phone_of(name, competition, **more):
    phone = Client()
    assert phone.post(own_page(competition), {"name": name} | more).status_code == 302
    return phone


def send(phone, competition, to, **data):
    (form,) = [each for each in forms_in(phone.get(own_page(competition))) if to in each.action]
    return phone.post(form.action, data, HTTP_REFERER=own_page(competition), follow=True)


def playing(competition):
    return {each.name for f in competition.fixtures.pending() for each in (f.home, f.away)}


def finish_the_round(competition):
    pending = competition.fixtures.pending()
    corrections.enter_scores({each: [(1, 0)] for each in pending}, competition.organiser)


def test_a_phone_shows_its_table_and_takes_a_score_that_the_rival_confirms(organiser):
    open_ = an_open(organiser)
    phones = {name: phone_of(name, open_) for name in ("Odile", "Marc")}
    fixture = started(open_, in_order=True).fixtures.get()
    assert "Round 1, table 1, against Odile" in phones["Marc"].get(own_page(open_)).text
    assert "Waiting for Odile" in send(phones["Marc"], open_, "/score/", home=2, away=1).text
    assert fresh(fixture).result is None
    assert "Final place: 1" in send(phones["Odile"], open_, "/confirm/").text
    assert str(fresh(fixture).result) == "2–1"


@pytest.mark.parametrize(("second", "status"), [(2, "finished"), (3, "disputed")])
def test_when_both_send_a_score_they_agree_or_the_organiser_settles_it(organiser, second, status):
    open_ = an_open(organiser)
    phones = [phone_of(name, open_) for name in "AB"]
    fixture = started(open_).fixtures.get()
    for phone, goals in zip(phones, (2, second), strict=True):
        phone.post(f"{fixture.get_absolute_url()}sheet/score/", {"home": goals, "away": 1})
    assert fresh(fixture).status == status
    desk = browser_of(organiser)
    desk.post(f"{open_.get_absolute_url()}hall/score/{fixture.pk}/", {"home": 0, "away": 4})
    assert str(fresh(fixture).result) == ("2–1" if status == "finished" else "0–4")


def test_check_in_opens_on_the_day_and_the_absent_are_left_out_until_they_come(organiser, clock):
    open_ = an_open(organiser, "A B C", first_date=timezone.localdate() + timedelta(days=1))
    early = phone_of("Odile", open_)
    assert "On the day" in early.get(own_page(open_)).text
    clock.run(days=1)
    started(open_)
    assert team(open_, "Odile").status == "absent"
    send(early, open_, "/here/", on="1")
    finish_the_round(open_)
    assert playing(open_) == {"A", "B", "C", "Odile"}


def test_a_draw_needs_two_who_have_checked_in(organiser):
    open_ = an_open(organiser, "A B")
    check_in.say(team(open_, "A"), organiser, is_here=False)
    with pytest.raises(ValidationError, match="checked in"):
        started(open_)
    assert open_.entries.active().count() == 2


def test_a_typed_name_is_taken_once_by_whoever_checks_in_with_it(organiser):
    open_ = an_open(organiser, "Odile:Cluny")
    assert "You are checked in" in phone_of("odile", open_).get(own_page(open_)).text
    second = Client().post(own_page(open_), {"name": "Odile"})
    assert "add an initial" in second.text
    assert [(each.name, each.member_of) for each in open_.entries.all()] == [("Odile", "Cluny")]


def test_taking_a_members_name_at_the_door_does_not_open_their_club(organiser):
    club, open_ = club_of(organiser, "Own"), an_open(organiser)
    member = club.members.create(name="Odile")
    people.enter_members(open_, organiser, club, [[member]], here=False)
    phone_of("Odile", open_)
    member.refresh_from_db()
    assert (member.user, open_.entries.get().is_registered) == (None, True)


def test_a_pair_enters_with_two_names_and_each_can_use_a_phone(organiser):
    open_ = an_open(organiser, entrants="pairs")
    phone_of("Odile", open_, partner_name="Marc")
    assert "Odile &amp; Marc" in phone_of("Marc", open_).get(own_page(open_)).text


def test_people_arrive_late_sit_out_a_round_and_leave(organiser):
    open_ = an_open(organiser, "A B C D", swiss_rounds=3)
    rests, goes = phone_of("Rests", open_), phone_of("Goes", open_)
    started(open_)
    phone_of("Late", open_)
    send(rests, open_, "/sit-out/", on="1")
    send(goes, open_, "/leave/")
    finish_the_round(open_)
    second = playing(open_) | {open_.rounds.get(number=2).bye.name}
    assert second == {"A", "B", "C", "D", "Late"}
    finish_the_round(open_)
    assert playing(open_) == {"A", "B", "C", "D", "Late", "Rests"}
    assert "entries are closed" in Client().post(own_page(open_), {"name": "Too late"}).text
    finish_the_round(open_)
    assert len(ranking(open_)) == 7


def test_a_leader_who_goes_home_keeps_their_place(organiser, client):
    open_ = started(an_open(organiser, "A B C D", swiss_rounds=1), in_order=True)
    score(open_, "A 5-0 C")
    withdrawals.leave(team(open_, "A"), organiser)
    score(open_, "B 1-0 D")
    assert ranking(open_) == {"A": 1, "B": 2, "D": 3, "C": 4}
    assert [each.name for each in open_.entries.podium()] == ["A", "B", "D"]


def test_a_leader_who_goes_home_is_not_in_the_knock_out(organiser):
    open_ = started(an_open(organiser, "A B C D", swiss_rounds=1, play_off_places=2), in_order=True)
    score(open_, "A 5-0 C")
    withdrawals.leave(team(open_, "A"), organiser)
    score(open_, "B 1-0 D", "D 1-0 B")
    assert ranking(open_) == {"D": 1, "B": 2, "A": 3, "C": 4}


def test_someone_brought_back_does_not_reopen_a_round_that_is_over(organiser):
    open_ = started(an_open(organiser, "A B C D E F"))
    withdrawals.leave(team(open_, "A"), organiser)
    finish_the_round(open_)
    withdrawals.reinstate(team(open_, "A"), organiser)
    assert {each.round.number for each in open_.fixtures.pending()} == {2}


def test_a_latecomer_to_a_cup_is_told_before_filling_in_anything(organiser, client):
    page = client.get(own_page(started(an_open(organiser, "A B", format="cup")))).text
    assert ("entries are closed" in page, 'name="name"' in page) == (True, False)


def test_last_weeks_unfinished_match_hides_nothing_tonight(organiser, captain, clock):
    night = for_players(organiser, "A", format="night")
    people.enter(night, captain, "B")
    open_ended.start_or_pair(night, organiser)
    clock.run(days=7)
    assert "I am here" in browser_of(captain).get(own_page(night)).text


def test_if_too_many_sit_out_they_are_paired_all_the_same(organiser):
    open_ = started(an_open(organiser, "A B C D"))
    for name in "ABC":
        check_in.sit_out(team(open_, name), organiser, sits_out=True)
    finish_the_round(open_)
    assert playing(open_) == set("ABCD")


@pytest.mark.parametrize("format_", ["swiss", "cup", "double", "league", "groups"])
@pytest.mark.parametrize("seed", range(3))
def test_club_mates_do_not_meet_in_the_first_round(organiser, format_, seed):
    open_ = an_open(organiser, "A:X B:X C:X D:x E:Y F:Y G:Y H", format=format_)
    first = started(open_, seed=seed).fixtures.filter(round__number=1)
    assert all(each.home.affiliation != each.away.affiliation for each in first)
    assert sorted(each.hall_table for each in first) == [1, 2, 3, 4]


def test_a_swiss_ends_in_a_knock_out_of_its_best(organiser, client):
    open_ = an_open(organiser, "A B C D E F G H", play_off_places=4, tiebreaks=["lots"])
    started(open_)
    for _round in range(3):
        finish_the_round(open_)
    assert playing(open_) == {name for name, _points in points(open_)[:4]}
    for _round in range(2):
        finish_the_round(open_)
    assert sorted(ranking(open_).values()) == list(range(1, 9))
    assert "The podium" in client.get(f"{open_.get_absolute_url()}screen/").text


def test_the_screen_and_the_paper_name_everyone(organiser, client):
    names = [f"Player{n}x" for n in range(23)]
    open_ = started(an_open(organiser, " ".join(names)))
    for page, missing in (("screen/", 0), ("pairings/", 0), ("slips/", 1)):
        text = client.get(open_.get_absolute_url() + page).text
        assert sum(name not in text for name in names) == missing


def test_the_clock_starts_when_the_organiser_says(organiser, clock):
    open_, desk = started(an_open(organiser, "A B", match_minutes=30)), browser_of(organiser)
    desk.post(f"{open_.get_absolute_url()}hall/clock/")
    clock.run(minutes=10)
    assert 'data-seconds="1200"' in desk.get(f"{open_.get_absolute_url()}screen/").text


def test_the_qr_code_leads_to_the_networks_address_and_not_the_laptops_own(organiser, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://192.168.1.20:8000", ["localhost"]
    page = Client(HTTP_HOST="localhost:8000").get(f"{an_open(organiser).get_absolute_url()}poster/")
    assert "http://192.168.1.20:8000/competitions/open/me/" in page.text


def test_a_club_night_pairs_those_who_are_here_on_the_free_tables(organiser, clock):
    night = for_players(organiser, "A B C D E F G", format="night", tables_in_the_room=2)
    check_in.say(team(night, "G"), organiser, is_here=False)
    open_ended.start_or_pair(night, organiser)
    first = playing(night)
    with pytest.raises(ValidationError, match="Every table is taken"):
        open_ended.start_or_pair(night, organiser)
    corrections.enter_scores({night.fixtures.get(hall_table=1): [(1, 0)]}, organiser)
    open_ended.start_or_pair(night, organiser)
    newest = night.fixtures.order_by("pk").last()
    assert ({newest.home.name, newest.away.name}, newest.hall_table) == (set("ABCDEF") - first, 1)

    clock.run(days=7)
    with pytest.raises(ValidationError, match="It takes two"):
        open_ended.start_or_pair(night, organiser)
    for name in "AG":
        check_in.say(team(night, name), organiser, is_here=True)
    open_ended.start_or_pair(night, organiser)
    score(night, "G 5-0 A")
    withdrawals.leave(team(night, "B"), organiser)
    open_ended.set_ended(night, organiser, is_ended=True)
    assert ranking(night)["G"] == 1
