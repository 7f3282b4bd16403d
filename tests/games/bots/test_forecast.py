from random import Random

import numpy as np
import pytest

from games.bots import training
from games.bots.arena import deal
from games.bots.forecast import activations, features, forecast, snapshot
from games.engine.cards import TABLE_SIZES


def kick_offs(seats, lead):
    """With `lead` for the team that is to play."""
    matches = [deal(seats, Random(seed)) for seed in range(30)]
    return [snapshot(match, -lead if match.seat % 2 else lead) for match in matches]


@pytest.mark.parametrize("seats", TABLE_SIZES)
def test_a_larger_lead_gives_a_better_forecast(seats):
    behind, level, ahead = (forecast(kick_offs(seats, lead), seats).mean() for lead in (-2, 0, 2))
    assert behind < -0.3 < level < 0.3 < ahead


@pytest.mark.thorough
def test_training_from_nothing_learns_that_a_lead_is_good(monkeypatch):
    monkeypatch.setattr(training, "MATCHES_AT_A_TIME", 100)
    network = training.fit(2, 2500, Random(1))
    behind, ahead = (activations(network, features(kick_offs(2, lead)))[-1] for lead in (-2, 2))
    assert np.all(ahead > behind + 0.05)
