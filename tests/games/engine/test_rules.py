from collections import Counter
from random import Random

import pytest

from games.engine.cards import Card, Team, shuffled_deck
from games.engine.dice import throw_for_deal, winner_of
from games.engine.match import Match
from games.engine.refusals import IllegalActionError, Refusal
from games.engine.succession import Situation, followers
from tests.support.deals import FILLER, match_with


def refusal(match, action):
    before = list(match.actions), [list(hand) for hand in match.hands]
    with pytest.raises(IllegalActionError) as caught:
        match.play(action)
    assert (match.actions, match.hands) == before
    return caught.value.refusal


def situation(match):
    return match.turn.position.situation


class TestSettingUp:
    def test_the_box_holds_108_cards_of_17_kinds(self):
        deck = shuffled_deck(Random(0))
        assert (len(deck), len(Counter(deck))) == (108, 17)

    @pytest.mark.parametrize("seats", [2, 4, 6])
    def test_cards_are_dealt_one_at_a_time_from_the_dealers_left(self, seats):
        deck = shuffled_deck(Random(seats))
        match = Match(deck, seats, dealer=1)
        assert sorted(match.hands[2 % seats]) == sorted(deck[0 : 8 * seats : seats])
        assert sorted(match.hands[1]) == sorted(
            [*deck[seats - 1 : 8 * seats : seats], deck[8 * seats]]
        )

    def test_the_dealer_kicks_off_with_the_ball_at_the_centre(self):
        match = Match(shuffled_deck(Random(0)), 4, dealer=3)
        assert (match.seat, match.ball) == (3, None)

    def test_only_those_level_at_the_top_throw_again(self):
        rng = Random()
        pips = iter([6, 2, 6, 1, 3, 3, 1, 4])
        rng.randint = lambda low, high: next(pips)
        throws = throw_for_deal(4, rng)
        assert throws == [{0: 6, 1: 2, 2: 6, 3: 1}, {0: 3, 2: 3}, {0: 1, 2: 4}]
        assert winner_of(throws) == 2


class TestATurn:
    def test_opens_with_a_draw_and_closes_with_a_hand_of_eight(self):
        match = match_with("passe passe", "", after="passe passe end")
        assert [len(hand) for hand in match.hands] == [8, 9]

    def test_has_at_most_three_cards_and_still_needs_closing(self):
        match = match_with("passe passe passe passe", "", after="passe passe passe")
        assert match.legal == ["end"]
        assert refusal(match, "passe") is Refusal.THREE_CARDS_LAID

    def test_a_player_who_can_lay_must(self):
        match = match_with("passe", "")
        assert refusal(match, f"discard:{FILLER}") is Refusal.MUST_LAY
        assert refusal(match, "end") is Refusal.NOTHING_LAID

    def test_a_player_who_cannot_lay_discards_which_closes_the_turn(self):
        match = match_with("passe", "arret", after="passe end discard:arret")
        assert (match.seat, match.discards) == (0, [Card.ARRET])

    def test_nobody_discards_after_laying(self):
        match = match_with("passe", "", after="passe")
        assert refusal(match, f"discard:{FILLER}") is Refusal.ALREADY_LAID

    def test_only_cards_in_hand_are_played(self):
        assert refusal(match_with("arret", "passe"), "passe") is Refusal.NOT_IN_HAND

    def test_an_unknown_action_is_refused(self):
        assert refusal(match_with("passe", ""), "discard:joker") is Refusal.UNKNOWN_ACTION

    def test_a_card_must_follow_the_exposed_one(self):
        match = match_with("passe", "tir_au_but", after="passe end")
        assert refusal(match, "tir_au_but") is Refusal.DOES_NOT_FOLLOW

    def test_a_team_mate_follows_as_the_owner(self):
        match = match_with("passe", "", "tir_au_but interception", "", after="passe end -")
        assert match.legal == ["tir_au_but"]

    def test_passes_over_a_seat_with_nothing_to_hold_or_draw(self):
        three_turns = "passe passe passe end - " * 2 + "passe passe end - -"
        match = match_with("passe " * 8, "", stock_size=0, after=three_turns)
        assert (match.hands[0], match.seat) == ([], 1)

    def test_the_match_ends_with_the_last_card(self):
        match = match_with("", "", stock_size=1, after="- " * 16)
        assert not match.over
        match.play(f"discard:{FILLER}")
        assert refusal(match, "end") is Refusal.MATCH_OVER


class TestUnfinishedMoves:
    def test_a_foul_needs_its_kick_in_the_same_hand(self):
        match = match_with("passe", "faute", after="passe end")
        assert refusal(match, "faute") is Refusal.CANNOT_FINISH

    def test_a_turn_cannot_close_on_a_foul(self):
        match = match_with("passe", "faute coup_franc", after="passe end faute")
        assert refusal(match, "end") is Refusal.MUST_FINISH

    def test_the_fouled_team_takes_the_kick(self):
        match = match_with("passe", "faute coup_franc", after="passe end faute coup_franc")
        assert (situation(match), match.ball) == (Situation.FREE_KICK, Team.BLANC)

    @pytest.mark.parametrize("kick", ["coup_franc", "penalty"])
    def test_a_kick_on_a_double_foul_is_a_cannonball(self, kick):
        match = match_with("passe", f"faute faute {kick}", after=f"passe end faute faute {kick}")
        assert situation(match) is Situation.CANNONBALL

    def test_a_penalty_needs_two_fouls(self):
        match = match_with("passe", "faute penalty coup_franc", after="passe end faute")
        assert refusal(match, "penalty") is Refusal.DOES_NOT_FOLLOW

    @pytest.mark.parametrize("second", ["arret", "coup_de_chance"])
    def test_a_cannonball_takes_two_cards_to_stop(self, second):
        cannonball = "passe boulet_de_canon"
        match = match_with(cannonball, f"arret {second}", after=f"{cannonball} end arret")
        assert (match.legal, match.ball) == ([second], Team.VERT)
        match.play(second)
        assert (situation(match), match.ball) == (Situation.SAVE, Team.BLANC)

    def test_one_save_alone_cannot_be_laid_on_a_cannonball(self):
        match = match_with("passe boulet_de_canon", "arret", after="passe boulet_de_canon end")
        assert refusal(match, "arret") is Refusal.CANNOT_FINISH

    @pytest.mark.parametrize(
        ("whistle", "restart"), [("hors_jeu", "coup_franc"), ("sortie_de_but", "degagement")]
    )
    def test_an_offside_or_a_goal_kick_has_one_restart(self, whistle, restart):
        shot = "passe tir_au_but"
        match = match_with(shot, f"{whistle} {restart} passe", after=f"{shot} end {whistle}")
        assert (match.legal, match.ball) == ([restart], Team.VERT)


class TestTheBall:
    def test_the_kick_off_sends_it_into_the_rivals_half(self):
        assert match_with("passe", "", after="passe").ball is Team.VERT

    @pytest.mark.parametrize("card", ["interception", "touche"])
    def test_stays_put_when_it_is_won_back(self, card):
        assert match_with("passe", card, after=f"passe end {card}").ball is Team.VERT

    def test_takes_two_passes_to_leave_ones_half_after_an_interception(self):
        match = match_with(
            "passe", "interception passe passe", after="passe end interception passe"
        )
        assert match.ball is Team.VERT
        match.play("passe")
        assert match.ball is Team.BLANC

    def test_crosses_on_a_counter_attack(self):
        match = match_with("passe", "contre_attaque", after="passe end contre_attaque")
        assert match.ball is Team.BLANC

    def test_a_corner_is_won_from_a_pass_in_the_rivals_own_half(self):
        back_pass = "passe end interception passe end"
        match = match_with("passe corner", "interception passe", after=f"{back_pass} corner")
        assert (situation(match), match.ball) == (Situation.CORNER, Team.VERT)


class TestGoals:
    LUCKY = "passe coup_de_chance but"

    def test_only_a_pass_kicks_off_and_otherwise_the_kick_off_moves_on(self):
        match = match_with("tir_au_but", "passe")
        assert refusal(match, "tir_au_but") is Refusal.KICK_OFF_NEEDS_PASS
        match.play("discard:tir_au_but")
        assert (match.seat, match.legal) == (1, ["passe"])

    def test_no_goal_from_the_kick_off_on_a_plain_shot(self):
        match = match_with("passe tir_au_but but", "", after="passe tir_au_but")
        assert refusal(match, "but") is Refusal.NO_GOAL_FROM_KICK_OFF

    def test_the_scorer_takes_the_pile_draws_and_kicks_off(self):
        match = match_with(self.LUCKY, "", after=self.LUCKY)
        assert match.goal_piles == [(0, tuple(self.LUCKY.split()), 3)]
        assert (match.pile, match.ball, match.seat, len(match.hands[0])) == ([], None, 0, 9)
        assert match.score == {Team.BLANC: 1, Team.VERT: 0}

    def test_a_shot_and_its_goal_may_share_a_later_turn(self):
        match = match_with("passe tir_au_but but", "", after="passe end - tir_au_but but")
        assert match.score[Team.BLANC] == 1

    def test_a_rival_disallows_the_goal_at_once_and_kicks_off(self):
        match = match_with(self.LUCKY, "", "", "but_refuse", after=self.LUCKY)
        assert (match.goal_piles, match.pile[-2:]) == ([], ["but", "but_refuse"])
        assert (match.seat, len(match.hands[3]), len(match.actions)) == (3, 9, 3)

    def test_a_team_mate_does_not_disallow_a_goal(self):
        assert match_with(self.LUCKY, "", "but_refuse", "", after=self.LUCKY).goal_piles

    def test_the_first_refuser_after_the_scorer_plays(self):
        match = match_with(self.LUCKY, "but_refuse", "", "but_refuse", after=self.LUCKY)
        assert (match.seat, Card.BUT_REFUSE in match.hands[3]) == (1, True)

    def test_nobody_lays_goal_disallowed_by_hand(self):
        assert refusal(match_with("passe but_refuse", ""), "but_refuse") is Refusal.PLAYS_ITSELF


class TestHouseRules:
    def test_keepers_turn_makes_the_goal_wait(self):
        shot = "passe end - tir_au_but"
        match = match_with("passe tir_au_but but", "", after=shot, keepers_turn=True)
        assert refusal(match, "but") is Refusal.KEEPERS_TURN

    def test_keepers_turn_spares_a_lucky_shot(self):
        assert match_with(TestGoals.LUCKY, "", after=TestGoals.LUCKY, keepers_turn=True).goal_piles

    def test_open_whistles_lets_a_team_mate_take_the_kick(self):
        hands = "passe", "faute", "", "coup_franc"
        match = match_with(*hands, after="passe end faute end -", open_whistles=True)
        assert match.legal == ["coup_franc"]

    def test_open_whistles_leaves_a_half_save_unfinished(self):
        cannonball = "passe boulet_de_canon"
        match = match_with(cannonball, "arret", after=f"{cannonball} end", open_whistles=True)
        assert refusal(match, "arret") is Refusal.CANNOT_FINISH

    def test_free_discard_allows_a_discard_with_a_card_to_lay(self):
        assert match_with("passe", "", after="discard:passe", free_discard=True).seat == 1


def test_a_cards_text_covers_every_situation_that_it_can_set():
    own, rivals = followers(Card.COUP_FRANC)
    assert set(own) == {"passe", "tir_au_but", "boulet_de_canon", "coup_de_chance", "but"}
    assert set(rivals) == {"touche", "interception", "contre_attaque", "arret"}
