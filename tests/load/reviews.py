"""Whether a review means something: `python -m tests.load.reviews [--matches N]`.

Each two levels meet in turn, at two seats. Needs no server.
"""

import argparse
from collections import defaultdict
from itertools import cycle, permutations
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from games.bots import BOTS, arena, review
from games.bots.chances import chances_through
from games.engine.cards import TEAMS
from games.engine.record import Record


def played(levels, rng):
    match = arena.play_out(arena.deal(2, rng), dict(zip(TEAMS, levels, strict=True)), rng)
    return Record(2, match.dealer, match.deck, tuple(match.actions))


def calibration(graphs):
    """For each tenth, the positions given that chance of a win, and the share that was won."""
    won = defaultdict(list)
    for *positions, end in graphs:
        for each in positions:
            won[round(10 * each.blanc)].append(end.blanc)
            won[round(10 * each.vert)].append(end.vert)
    return ", ".join(f"{10 * n}%: {fmean(won[n]):.0%} of {len(won[n])}" for n in sorted(won))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2201)
    options = parser.parse_args()
    rng, pairs = Random(options.seed), cycle(permutations(BOTS, 2))
    losses, mistakes, seconds, graphs = defaultdict(list), defaultdict(list), [], []
    for _match in range(options.matches):
        record = played(levels := next(pairs), rng)
        started = process_time()
        decisions = review.judge_decisions(record, review.decisions_in(record))
        graphs.append(chances_through(record))
        seconds.append(process_time() - started)
        for seat, level in enumerate(levels):
            own = [each for each in decisions if each.seat == seat]
            losses[level].append(100 * fmean(each.loss for each in own))
            mistakes[level].append(sum(each.is_a_mistake for each in own))
    for level, each in losses.items():
        margin = 1.96 * stdev(each) / sqrt(len(each))
        print(
            f"{level}: {fmean(each):.2f} ± {margin:.2f} points lost a decision, "
            f"{fmean(mistakes[level]):.1f} mistakes a match, {len(each)} matches"
        )
    print(f"CPU seconds a review: median {median(seconds):.1f}, most {max(seconds):.1f}")
    print("Won, in these matches:", calibration(graphs))
    between_equals = (played(["club", "club"], rng) for _ in range(10 * options.matches))
    print("Won, between club players:", calibration(map(chances_through, between_equals)))


if __name__ == "__main__":
    main()
