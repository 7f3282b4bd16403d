import pytest
from django.core.exceptions import ValidationError

from games.models import Game
from games.services import blocks, breaks, friendlies, open_tables, rated
from games.services.visitors import Visitor
from leagues.clubs.services import ratings
from leagues.models import Rating
from leagues.pages.account_deletion import delete_account
from tests.support.pages import browser_of
from tests.support.races import at_once


def seek(user, *, is_rated=False, over_days=False):
    me = Visitor(user)
    return open_tables.play_someone(me, me.new_seat(), is_rated=is_rated, over_days=over_days)


def table_by(user, size=2, **settings):
    return friendlies.invite(
        Visitor(user).new_seat(), size, turn_seconds=60, is_public=True, **settings
    )


def still_there(user, game):
    return open_tables.keep_waiting(Game.objects.get(pk=game.pk), Visitor(user))


def listed(user=None):
    return list(open_tables.listed_for(Visitor(user)))


def rated_match(winner, loser):
    game = table_by(winner, is_rated=True)
    friendlies.sit(game, Visitor(loser), Visitor(loser).new_seat())
    breaks.resign(game, Visitor(loser))


def test_it_takes_the_longest_waiting_table_of_its_kind_or_opens_one(
    clock, captain, rival, mate, stranger
):
    private = friendlies.invite(Visitor(stranger).new_seat(), 2, turn_seconds=30)
    days, first, second = seek(stranger, over_days=True), table_by(captain), table_by(rival)
    assert (listed(), seek(captain)) == ([days, first, second], first)
    assert seek(mate) == first
    first.refresh_from_db()
    assert (first.status, captain.notices.get().code) == ("playing", "rival_came")
    assert seek(mate, is_rated=True) not in {private, days, first, second}
    assert seek(mate, over_days=True) == days


def test_nobody_is_seated_with_a_host_who_has_gone_and_two_who_wait_are_brought_together(
    clock, captain, rival
):
    first = seek(captain)
    clock.run(minutes=2)
    assert listed() == []
    with pytest.raises(ValidationError, match="away"):
        friendlies.sit(first, Visitor(rival), Visitor(rival).new_seat())
    second = seek(rival)
    assert (still_there(captain, first), still_there(rival, second)) == (first, first)
    assert list(Game.objects.order_by("pk").values_list("status", flat=True)) == [
        "playing",
        "closed",
    ]


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_at_once_do_not_share_a_seat(captain, rival, mate):
    first = seek(captain)
    assert at_once(lambda: seek(rival), lambda: seek(mate)) == [None, None]
    assert first.seats.exclude(user=None).count() == 2
    assert [game.seats.exclude(user=None).count() for game in listed()] == [1]


def test_a_guest_is_called_from_another_page_and_is_not_named_in_the_list(clock, rival):
    guest = browser_of()
    guest.post(
        "/play/friends/",
        {"name": "Rude", "size": 2, "turn_seconds": 60, "is_public": "on"},
        follow=True,
    )
    poll = f"{Game.objects.get().get_absolute_url()}waiting/"
    assert poll in guest.get("/play/").text
    assert poll not in guest.get("/competitions/").text
    assert "Rude" not in browser_of().get("/").text
    assert "Waiting for an opponent" in guest.post(poll).text
    assert "Waiting" not in browser_of(rival).post(poll).text
    seek(rival)
    assert "Your opponent has come" in guest.post(poll).text


@pytest.mark.parametrize("asked", [{"kind": "days"}, {"rated": "on"}])
def test_a_guest_is_told_to_sign_in_for_days_or_a_rating(clock, asked):
    assert "Sign in" in str(
        list(browser_of().post("/play/someone/", asked, follow=True).context["messages"])
    )
    assert not Game.objects.exists()


def test_a_rated_match_moves_both_ratings_and_takes_no_robot_or_guest(clock, captain, rival):
    game = table_by(captain, is_rated=True)
    with pytest.raises(ValidationError):
        friendlies.place_bot(game, Visitor(captain), 1, "beginner")
    with pytest.raises(ValidationError, match="Sign in"):
        friendlies.sit(game, Visitor(guest="x"), Visitor(guest="x").new_seat())
    assert seek(rival, is_rated=True) == game
    for user in (captain, rival):
        assert browser_of(user).post(f"{game.get_absolute_url()}hint/").status_code == 403
    breaks.resign(game, Visitor(rival))
    assert ratings.outdated()
    ratings.refresh()
    assert Rating.objects.get(user=captain).points > 1500 > Rating.objects.get(user=rival).points


def test_one_rival_cannot_be_farmed(clock, django_user_model, captain, rival):
    for _meeting in range(3):
        rated_match(captain, rival)
    with pytest.raises(ValidationError, match="meet other players"):
        rated_match(captain, rival)
    assert seek(rival, is_rated=True).seats.filter(user=captain).count() == 0
    for player, is_allowed in ((captain, False), (rival, True)):
        for number in range(5):
            rated_match(player, django_user_model.objects.create(username=f"{player}{number}"))
        assert (rated.why_not_rated(captain, rival) == "") == is_allowed


def test_a_challenge_is_for_one_player_who_is_told_and_can_decline(clock, captain, rival, mate):
    client, url = browser_of(captain), "/play/challenge/rival/"
    assert url in client.get("/players/rival/").text
    table = client.post(url, {"turn_seconds": "7d"})["Location"]
    assert "still open" in client.post(url, {"turn_seconds": "3d"}).text
    assert (listed(), rival.notices.get().url) == ([], table)
    assert table in browser_of(rival).get("/").text
    browser_of(mate).post(f"{table}sit/")
    assert Game.objects.get().status == "waiting"
    browser_of(rival).post(f"{table}decline/")
    assert captain.notices.get().code == "match_declined"
    browser_of(rival).post(f"{client.post(url, {'turn_seconds': '7d'})['Location']}sit/")
    assert Game.objects.order_by("pk").last().status == "playing"


def test_a_block_keeps_the_two_apart_both_ways_until_it_is_lifted(clock, captain, rival):
    asked = {"is_rated": False, "turn_seconds": 60}
    challenge = open_tables.challenge(Visitor(rival).new_seat(), captain, **asked)
    browser_of(captain).post("/play/block/rival/", {"on": ""})
    challenge.refresh_from_db()
    assert (challenge.status, captain.notices.count()) == ("closed", 0)
    ours, theirs = seek(captain), seek(rival)
    assert (listed(captain), listed(rival)) == ([ours], [theirs])
    assert still_there(rival, theirs) == theirs
    with pytest.raises(ValidationError):
        friendlies.sit(ours, Visitor(rival), Visitor(rival).new_seat())
    with pytest.raises(ValidationError, match="cannot be challenged"):
        open_tables.challenge(Visitor(rival).new_seat(), captain, **asked)
    blocks.set_block(captain, rival, on=False)
    assert still_there(rival, theirs) == ours


def test_a_deleted_account_leaves_no_table_open(clock, captain, rival):
    seek(captain, over_days=True)
    open_tables.challenge(Visitor(rival).new_seat(), captain, is_rated=False, turn_seconds=60)
    delete_account(captain)
    assert set(Game.objects.values_list("status", flat=True)) == {"closed"}


def test_someone_waits_at_one_live_table_and_none_once_they_play(clock, captain, rival, mate):
    open_tables.challenge(Visitor(captain).new_seat(), mate, is_rated=False, turn_seconds=60)
    days, live = seek(captain, over_days=True), seek(captain)
    assert (list(open_tables.challenges_to(mate)), listed()) == ([], [days, live])
    friendlies.sit(table_by(rival), Visitor(captain), Visitor(captain).new_seat())
    assert listed() == [days]


def test_it_takes_no_table_with_house_rules_or_more_seats(clock, captain, rival, mate):
    others = table_by(captain, 6), table_by(rival, options={"free_discard": True})
    assert seek(mate) not in others


def test_a_guest_cannot_take_a_listed_table_over_days(clock, captain):
    with pytest.raises(ValidationError, match="Sign in"):
        friendlies.sit(
            seek(captain, over_days=True), Visitor(guest="x"), Visitor(guest="x").new_seat()
        )


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_parts_two_who_wait_at_one_table(clock, captain, rival, host_blocks):
    friendlies.sit(game := table_by(captain, 4), Visitor(rival), Visitor(rival).new_seat())
    blocks.set_block(*((captain, rival) if host_blocks else (rival, captain)), on=True)
    assert [seat.user for seat in game.seats.exclude(user=None)] == [captain]


def test_the_call_ends_with_its_table(clock, captain):
    client = browser_of(captain)
    poll = client.post("/play/someone/", follow=True).request["PATH_INFO"] + "waiting/"
    Game.objects.all().delete()
    assert client.post(poll).status_code == 286
    assert poll not in client.get("/").text
