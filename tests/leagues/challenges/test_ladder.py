from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from leagues.challenges.services import ladders
from leagues.competitions.services import corrections, open_ended, people, withdrawals
from leagues.fixtures.services import challenges, negotiation, scoresheets
from tests.support.leagues import club_of, fresh, ranking, score, team
from tests.support.pages import browser_of, open_form
from tests.support.people import for_players, own_page, started
from tests.support.tables import play_to_the_end


@pytest.fixture
def ladder(clock, organiser, captain, rival):
    """A, B, C, the rival and the captain, from the top."""
    ladder = for_players(organiser, "A B C", format="ladder")
    for user in (rival, captain):
        people.enter(ladder, user, user.username)
    return started(ladder, in_order=True)


def order(ladder):
    return " ".join(rung.entry.name for rung in ladders.ladder_of(ladder).rungs)


def challenge(ladder, challenger, defender, **more):
    pair = team(ladder, challenger), team(ladder, defender)
    return ladders.challenge(*pair, pair[0].roster.get().user or ladder.organiser, **more)


def test_a_player_challenges_plays_and_takes_the_place(ladder, captain, rival, client):
    phone = browser_of(captain)
    url = f"{ladder.get_absolute_url()}teams/{team(ladder, 'captain').pk}/challenge/"
    assert url in phone.get(own_page(ladder)).text
    phone.post(url, open_form(phone, url).data(defender=team(ladder, "rival").pk))
    assert "captain challenges you" in str(rival.notices.get(code="challenged"))
    assert "Answer a challenge" in browser_of(rival).get("/").text
    fixture = ladder.fixtures.get()
    scoresheets.report(fixture, captain, (0, 2))
    scoresheets.confirm(fixture, rival)
    assert order(ladder) == "A B C captain rival"
    for page in ("", "ladder/"):
        assert "climbs to place 4" in client.get(ladder.get_absolute_url() + page).text
    rows = client.get(f"/api/v1/competitions/{ladder.slug}/standings").json()["items"]
    assert [(each["rank"], each["club"]) for each in rows[3:]] == [(4, "captain"), (5, "rival")]


@pytest.mark.parametrize(
    ("pair", "why"),
    [("captain A", "out of reach"), ("A B", "out of reach"), ("rival B", "already has")],
)
def test_a_challenge_goes_a_few_places_up_to_someone_who_is_free(ladder, pair, why):
    challenge(ladder, "C", "B")
    with pytest.raises(ValidationError, match=why):
        challenge(ladder, *pair.split())


def test_the_same_two_wait_a_week(ladder, clock):
    challenge(ladder, "B", "A")
    score(ladder, "A 1-0 B")
    with pytest.raises(ValidationError, match="last seven days"):
        challenge(ladder, "B", "A")
    clock.run(days=8)
    assert challenge(ladder, "B", "A").status == "challenged"


def test_an_unanswered_challenge_is_lost(ladder, clock):
    fixture = challenge(ladder, "captain", "rival")
    clock.run(days=6, hours=23)
    assert fresh(fixture).status == "challenged"
    clock.run(hours=2)
    assert (fresh(fixture).result.kind, order(ladder)) == ("forfeit", "A B C captain rival")


def test_a_score_sent_at_once_does_not_shorten_the_days_to_answer(ladder, clock, captain):
    scoresheets.report(fixture := challenge(ladder, "captain", "rival"), captain, (0, 5))
    clock.run(days=6)
    assert fresh(fixture).status == "reported"
    clock.run(days=2)
    assert fresh(fixture).status == "finished"


def test_no_withdrawal_undoes_a_climb(ladder, organiser):
    challenge(ladder, "rival", "A")
    score(ladder, "rival 1-0 A")
    withdrawals.withdraw(team(ladder, "A"), organiser, "forfeit")
    assert order(ladder) == "rival B C captain"


def test_the_organiser_cannot_challenge_in_an_accounts_name(ladder, organiser):
    with pytest.raises(PermissionDenied):
        ladders.challenge(team(ladder, "captain"), team(ladder, "rival"), organiser)


def test_an_outage_of_ours_loses_nobody_a_challenge(ladder, clock):
    fixture = challenge(ladder, "captain", "rival")
    clock.outage(days=8)
    clock.run(hours=12)
    assert fresh(fixture).status == "challenged"


def test_one_that_is_answered_but_never_agreed_lapses_and_moves_nobody(ladder, clock, rival):
    fixture = challenge(ladder, "captain", "rival")
    negotiation.offer(fixture, rival, [timezone.now() + timedelta(days=10)])
    clock.run(days=20)
    assert fresh(fixture).status == "challenged"
    clock.run(days=2)
    assert (fresh(fixture).status, order(ladder)) == ("void", "A B C rival captain")


def test_one_that_is_agreed_but_never_played_frees_its_players(ladder, clock, rival):
    fixture = challenge(ladder, "captain", "rival", times=[timezone.now() + timedelta(days=2)])
    negotiation.accept(fixture.messages.get(), rival, 0)
    clock.run(days=24)
    assert "/challenge/" in browser_of(rival).get(own_page(ladder)).text
    challenge(ladder, "captain", "C")
    assert fresh(fixture).status == "void"


def test_to_decline_is_to_lose_but_a_challenger_can_take_it_back(ladder, captain, rival):
    challenges.call_off(challenge(ladder, "captain", "rival"), captain)
    assert order(ladder) == "A B C rival captain"
    challenges.call_off(challenge(ladder, "captain", "rival"), rival)
    assert order(ladder) == "A B C captain rival"


def test_a_challenge_can_be_played_over_days(ladder, clock, rival):
    fixture = challenge(ladder, "captain", "rival", venue="over_days")
    negotiation.accept(fixture.messages.get(), rival, 0)
    clock.settle()
    play_to_the_end(fixture.tables.get().game, clock)
    has_climbed = fresh(fixture).result.verdict == "away"
    assert order(ladder).endswith("captain rival" if has_climbed else "rival captain")


def test_an_idle_player_slips(ladder, clock):
    clock.run(days=1)
    challenge(ladder, "captain", "rival")
    score(ladder, "rival 1-0 captain")
    clock.run(days=27, hours=1)
    assert order(ladder) == "A rival B C captain"


def test_people_join_at_the_foot_and_a_correction_mends_the_order(ladder, mate, organiser):
    fixture = challenge(ladder, "C", "A")
    score(ladder, "C 1-0 A")
    people.enter(ladder, mate, "mate")
    withdrawals.leave(team(ladder, "B"), organiser)
    assert order(ladder) == "C A rival captain mate"
    score(ladder, "A 1-0 C", fixture=fixture)
    open_ended.set_ended(ladder, organiser, is_ended=True)
    assert ranking(ladder) == {"A": 1, "C": 2, "rival": 3, "captain": 4, "mate": 5, "B": 6}


def test_a_clubs_ladder_is_on_its_page_for_its_members_only(clock, captain, mate, client):
    club = club_of(captain, "Own", mate)
    for_players(captain, name="Our ladder", format="ladder", club=club, listed=False)
    assert "Our ladder" in browser_of(mate).get("/clubs/own/").text
    assert "Our ladder" not in client.get("/clubs/own/").text + client.get("/competitions/").text


@pytest.mark.parametrize("seed", range(4))
def test_a_random_ladder_ends_with_everyone_ranked_and_nobody_in_two_challenges(
    clock, organiser, seed
):
    ladder, rng = started(for_players(organiser, "A B C D E", format="ladder")), Random(seed)
    for step in range(40):
        active, dice = list(ladder.entries.active()), rng.random()
        pending = list(ladder.fixtures.pending())
        busy = [team for each in pending for team in (each.home_id, each.away_id)]
        assert len(busy) == len(set(busy))
        assert sorted(order(ladder).split()) == sorted(each.name for each in active)
        if dice < 0.1:
            people.type_in(ladder, organiser, [people.Typed([f"N{step}"])], here=False)
        elif dice < 0.15 and len(active) > 3:
            withdrawals.leave(rng.choice(active), organiser)
        elif dice < 0.4 and pending:
            boards = [(rng.randrange(3), rng.randrange(3))]
            corrections.enter_scores({rng.choice(pending): boards}, organiser)
        else:
            with suppress(ValidationError):
                ladders.challenge(*rng.sample(active, 2), organiser)
        clock.run(days=rng.randrange(4))
    final = order(ladder).split()
    open_ended.set_ended(ladder, organiser, is_ended=True)
    clock.run(days=90)
    assert ladder.fixtures.exclude(result=None).exists()
    assert [ranking(ladder)[name] for name in final] == list(range(1, len(final) + 1))
    assert order(ladder).split() == final
