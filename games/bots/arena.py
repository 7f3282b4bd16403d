"""Matches between bots, with no database."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games.bots import next_action
from games.engine.cards import Team, shuffled_deck, team_of
from games.engine.dice import throw_for_deal, winner_of
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.match import Match


@dataclass
class Tally:
    blanc_wins: int = 0
    vert_wins: int = 0
    draws: int = 0
    goals: int = 0

    def count(self, match: Match) -> None:
        blanc, vert = match.score.values()
        self.blanc_wins += blanc > vert
        self.vert_wins += vert > blanc
        self.draws += blanc == vert
        self.goals += blanc + vert


def deal(seats: int, rng: Random, rules: HouseRules = STANDARD_RULES) -> Match:
    return Match(shuffled_deck(rng), seats, winner_of(throw_for_deal(seats, rng)), rules)


def play_out(match: Match, levels: Mapping[Team, str], rng: Random) -> Match:
    while not match.over:
        match.play(next_action(match, levels[team_of(match.seat)], rng))
    return match


def simulate(matches: int, seats: int, levels: Mapping[Team, str], rng: Random) -> Tally:
    tally = Tally()
    for _ in range(matches):
        tally.count(play_out(deal(seats, rng), levels, rng))
    return tally
