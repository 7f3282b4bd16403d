"""Matches between bots, with no database."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import floor, sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from games.bots import next_action
from games.engine.cards import TEAMS, Card, Team, shuffled_deck, team_of
from games.engine.dice import throw_for_deal, winner_of
from games.engine.house_rules import STANDARD_RULES, HouseRules
from games.engine.match import Match


@dataclass
class Tally:
    """Results by level: `blanc` is the one named for blanc, even when it is mirrored to vert."""

    blanc_wins: int = 0
    vert_wins: int = 0
    draws: int = 0
    goals: int = 0
    shares: Counter[float] = field(default_factory=Counter)
    """How many deals gave blanc's level each share of their points."""
    thinking: Counter[float] = field(default_factory=Counter)
    """How many of its decisions took each number of CPU milliseconds."""

    def count(self, match: Match, side: Team = Team.BLANC) -> float:
        """Add a match in which blanc's level played as `side`, and return its points."""
        score = match.score
        ours, theirs = score[side], score[side.rival]
        self.blanc_wins += ours > theirs
        self.vert_wins += theirs > ours
        self.draws += ours == theirs
        self.goals += ours + theirs
        return (ours > theirs) + (ours == theirs) / 2

    def share_interval(self) -> tuple[float, float]:
        """A 95% interval, taken over deals since the two matches of a deal are not independent."""
        if self.shares.total() < 2:
            return 0, 1
        share = fmean(self.shares.elements())
        margin = 1.96 * stdev(self.shares.elements()) / sqrt(self.shares.total())
        return max(0, share - margin), min(1, share + margin)

    def median_thinking(self) -> float:
        return median(self.thinking.elements()) if self.thinking else 0


def deal(seats: int, rng: Random, rules: HouseRules = STANDARD_RULES) -> Match:
    return Match(shuffled_deck(rng), seats, winner_of(throw_for_deal(seats, rng)), rules)


def play_out(
    match: Match,
    levels: Mapping[Team, str],
    rng: Random,
    stopwatches: Mapping[Team, Counter[float]] | None = None,
) -> Match:
    """A team's stopwatch counts its decisions by their CPU milliseconds."""
    level_at = [levels[team_of(seat)] for seat in range(match.seats)]
    random = rng.random
    while legal := match.legal:
        if len(legal) == 1:
            match.play(legal[0])
        elif (level := level_at[match.seat]) == "random":
            # It needs no view, and building one would take longer than the move.
            match.play(legal[floor(random() * len(legal))])
        elif stopwatches and team_of(match.seat) in stopwatches:
            started = process_time()
            action = next_action(match, level, rng)
            stopwatches[team_of(match.seat)][round(1000 * (process_time() - started), 2)] += 1
            match.play(action)
        else:
            match.play(next_action(match, level, rng))
    return match


def score_of(deck: Sequence[Card], levels: tuple[str, str]) -> list[int]:
    """Of two bots, the first of which kicks off."""
    match = play_out(Match(deck, 2, 0), dict(zip(TEAMS, levels, strict=True)), Random(0))
    return [match.score[team] for team in TEAMS]


def simulate(
    matches: int, seats: int, levels: Mapping[Team, str], rng: Random, *, mirror: bool = False
) -> Tally:
    """With `mirror`, each deal makes two of the matches: the levels swap seats for the second."""
    tally = Tally()
    matches_a_deal = 2 if mirror else 1
    swapped = {team.rival: level for team, level in levels.items()}
    for _ in range(matches // matches_a_deal):
        match = deal(seats, rng)
        points = tally.count(play_out(match, levels, rng, {Team.BLANC: tally.thinking}))
        if mirror:
            again = Match(match.deck, seats, match.dealer)
            play_out(again, swapped, rng, {Team.VERT: tally.thinking})
            points += tally.count(again, Team.VERT)
        tally.shares[points / matches_a_deal] += 1
    return tally
