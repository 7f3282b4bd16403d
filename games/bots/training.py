"""Fits the forecast's weights to club self-play, by temporal-difference learning.

Run `python -m games.bots.training` after a change to the club player or to the features.
"""

import json
from collections import defaultdict
from random import Random

from games.bots.arena import deal
from games.bots.forecast import WEIGHTS_FILE, hand_features, stage_of, table_feature
from games.bots.playout import play_turn
from games.engine.cards import Team
from games.engine.match import Match

MATCHES = {2: 24_000, 4: 16_000, 6: 6_000}
FIRST_STEP = 0.004
TRACE = 0.7
"""How much of a turn's target comes from later turns, rather than from the next forecast."""

Weights = defaultdict[str, defaultdict[str, float]]


def fit(seats: int, matches: int, rng: Random) -> Weights:
    weights: Weights = defaultdict(lambda: defaultdict(float))
    for played in range(matches):
        _learn_from(deal(seats, rng), weights, FIRST_STEP * (1 - played / matches) ** 2)
    return weights


def _learn_from(match: Match, weights: Weights, step: float) -> None:
    turns = []
    while match.stock:
        features: tuple[list[str], list[str]] = ([], [])
        features[match.seat % 2].append(table_feature(match))
        for seat, holding in enumerate(match.holdings):
            features[seat % 2].extend(hand_features(holding))
        turns.append((weights[stage_of(match)], features, _lead(match)))
        play_turn(match)
    while not match.over:
        play_turn(match)
    final_lead: float = _lead(match)
    for stage, (blanc, vert), lead in reversed(turns):
        expected = lead + sum(map(stage.__getitem__, blanc)) - sum(map(stage.__getitem__, vert))
        change = step * (final_lead - expected)
        for feature in blanc:
            stage[feature] += change
        for feature in vert:
            stage[feature] -= change
        final_lead = TRACE * final_lead + (1 - TRACE) * expected


def _lead(match: Match) -> int:
    score = match.score
    return score[Team.BLANC] - score[Team.VERT]


if __name__ == "__main__":
    fitted = {
        stage: {feature: round(weight, 3) for feature, weight in weights.items()}
        for seats, matches in MATCHES.items()
        for stage, weights in fit(seats, matches, Random(seats)).items()
    }
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=1, sort_keys=True) + "\n")
