"""Fits the forecast's networks to club self-play, by temporal-difference learning.

After a change to the club player or to the features, run `python -m games.bots.training`, and
again with `--draws`.
"""

import sys
from itertools import pairwise
from random import Random

import numpy as np

from games.bots.arena import deal
from games.bots.forecast import (
    DRAW_WEIGHTS_FILE,
    WEIGHTS_FILE,
    Array,
    Network,
    Snapshot,
    activations,
    features,
    side_of,
    snapshot,
)
from games.bots.playout import play_turn
from games.engine.match import Match
from games.engine.outlook import goal_cards_remain

MATCHES = {2: 150_000, 4: 200_000, 6: 50_000}
MATCHES_FOR_DRAWS = {2: 40_000, 4: 20_000, 6: 10_000}
MATCHES_AT_A_TIME = 500
HIDDEN = (128, 32)
BATCH = 256
FIRST_STEP = 0.002
TRACE = 0.6
"""How much of a turn's target comes from later turns, rather than from the next forecast."""
STRAYS = 0.06
"""The share of turns played at random, so that the hands which other styles lead to are met."""

Story = list[tuple[Snapshot, int]]
"""Each turn of a match, with the side that is to play."""


def fit(seats: int, matches: int, rng: Random, *, for_draws: bool = False) -> Network:
    noise = np.random.default_rng(rng.getrandbits(32))
    width = features([snapshot(deal(seats, rng), 0)]).shape[1]
    network: Network = []
    for inputs, outputs in pairwise((width, *HIDDEN, 1)):
        network.append(noise.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
        network.append(np.zeros(outputs, np.float32))
    descent = Adam(network)
    for played in range(0, matches, MATCHES_AT_A_TIME):
        stories = [_play(deal(seats, rng), rng) for _ in range(MATCHES_AT_A_TIME)]
        if for_draws:  # as if a draw were a win for whoever is on turn, and any other end a loss
            stories = [
                ([(turn, 1) for turn, _ in story], 1 - 2 * abs(end)) for story, end in stories
            ]
        inputs, targets = _lessons(network, stories)
        order = noise.permutation(len(inputs))
        for batch in np.array_split(order, len(order) // BATCH):
            slopes = _slopes(network, inputs[batch], targets[batch])
            descent.step(slopes, FIRST_STEP * (1 - played / matches))
    return network


def _play(match: Match, rng: Random) -> tuple[Story, int]:
    story: Story = []
    while not match.over and goal_cards_remain(match):
        story.append((snapshot(match, _lead(match)), side_of(match.seat)))
        if rng.random() < STRAYS:
            match.play(rng.choice(match.legal))
            while match.turn.laid:
                match.play(rng.choice(match.legal))
        else:
            play_turn(match)
    return story, int(np.sign(_lead(match)))


def _lead(match: Match) -> int:
    return sum(side_of(pile.seat) for pile in match.goal_piles)


def _lessons(network: Network, stories: list[tuple[Story, int]]) -> tuple[Array, Array]:
    inputs = features([turn for story, _ in stories for turn, _ in reversed(story)])
    forecasts = iter(activations(network, inputs)[-1][:, 0].tolist())
    targets = []
    for story, result in stories:
        for_blanc: float = result
        for _, side in reversed(story):
            targets.append([side * for_blanc])
            for_blanc = TRACE * for_blanc + (1 - TRACE) * side * next(forecasts)
    return inputs, np.array(targets, np.float32)


def _slopes(network: Network, inputs: Array, targets: Array) -> Network:
    """Back-propagation of the cross-entropy."""
    *layers, results = activations(network, inputs)
    error = (results - targets) / np.float32(len(inputs))
    slopes: Network = []
    for layer, weights in zip(layers[::-1], network[-2::-2], strict=True):
        slopes = [layer.T @ error, error.sum(0), *slopes]
        if layer is not inputs:
            error = (error @ weights.T) * (layer > 0)
    return slopes


class Adam:
    """Gradient descent with a step for each weight. A framework would be a large price for it."""

    def __init__(self, network: Network) -> None:
        self.state = [(each, np.zeros_like(each), np.full_like(each, 1e-5)) for each in network]

    def step(self, slopes: Network, size: float) -> None:
        for (weights, mean, square), slope in zip(self.state, slopes, strict=True):
            # The small constants keep the weights of unused features out of slow denormal numbers.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.002 * (slope * slope - square) + 1e-16
            weights -= size * mean / np.sqrt(square)


if __name__ == "__main__":
    draws = "--draws" in sys.argv
    fitted = {
        f"{seats}-{index}": array.astype(np.float16)
        for seats, matches in (MATCHES_FOR_DRAWS if draws else MATCHES).items()
        for index, array in enumerate(fit(seats, matches, Random(seats), for_draws=draws))
    }
    np.savez_compressed(DRAW_WEIGHTS_FILE if draws else WEIGHTS_FILE, allow_pickle=False, **fitted)
