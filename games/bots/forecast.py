"""How a match will end, judged from all the hands by a small neural network.

`games.bots.training` fits two for each size of table: one for the result, and one for a draw.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import Card
from games.engine.holding import BITS
from games.engine.match import Match
from games.engine.succession import SUCCESSION

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
DRAW_WEIGHTS_FILE = Path(__file__).with_name("draw_weights.npz")

Array = NDArray[np.float32]
Network = list[Array]
"""Each layer's weights, then its biases."""
Snapshot = bytes

_KINDS = len(Card)
_HAND_BYTES = BITS * _KINDS // 8 + 1
_ONE_BYTE = {card: 1 << 8 * index for index, card in enumerate(Card)}
_LONGEST_LEAD = 5
_STOCK_SIZES = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48)


def side_of(seat: int) -> int:
    """The sign that turns blanc's fortunes into this seat's."""
    return -1 if seat % 2 else 1


def snapshot(match: Match, blanc_lead: int) -> Snapshot:
    """The match as the seat on turn finds it."""
    seat, turn, lead = match.seat, match.turn, side_of(match.seat) * blanc_lead
    hands = match.holdings[seat:] + match.holdings[:seat]
    margin = _LONGEST_LEAD + max(-_LONGEST_LEAD, min(lead, _LONGEST_LEAD))
    return b"".join(
        [
            bytes([2 * turn.row + turn.owns, margin]),
            sum(map(_ONE_BYTE.__getitem__, match.stock)).to_bytes(_KINDS, "little"),
            *[holding.to_bytes(_HAND_BYTES, "little") for holding in hands],
        ]
    )


def features(snapshots: Sequence[Snapshot]) -> Array:
    rows = np.frombuffer(b"".join(snapshots), np.uint8).reshape(len(snapshots), -1)
    turn, margin, stock, packed = np.split(rows, [1, 2, 2 + _KINDS], axis=1)
    bits = np.unpackbits(packed.reshape(-1, _HAND_BYTES), 1, BITS * _KINDS, "little")
    digits = bits.reshape(len(rows), -1, BITS)
    hands = sum(digits[..., place] << place for place in range(BITS))
    columns = [
        turn == np.arange(2 * len(SUCCESSION)),
        margin > np.arange(2 * _LONGEST_LEAD),
        stock.sum(1, keepdims=True) > _STOCK_SIZES,
        stock > 0,
        stock / np.float32(4),
        *(np.greater(hands, copies) for copies in range(3)),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def activations(network: Network, inputs: Array) -> list[Array]:
    """The inputs, each hidden layer, and last the result: -1 for a sure defeat, 1 for a win."""
    layers = [inputs]
    for weights, biases in list(pairwise(network))[:-1:2]:
        layers.append(np.maximum(layers[-1] @ weights + biases, 0))
    return [*layers, np.tanh(layers[-1] @ network[-2] + network[-1])]


def forecast(snapshots: Sequence[Snapshot], seats: int) -> Array:
    """The expected result of each, for the team on turn."""
    return activations(_network(WEIGHTS_FILE, seats), features(snapshots))[-1][:, 0]


def chance_of_a_draw(snapshots: Sequence[Snapshot], seats: int) -> Array:
    leaning = activations(_network(DRAW_WEIGHTS_FILE, seats), features(snapshots))[-1][:, 0]
    return (leaning + np.float32(1)) / np.float32(2)


@cache
def _network(file: Path, seats: int) -> Network:
    with np.load(file) as stored:
        return [stored[name].astype(np.float32) for name in stored if name.startswith(f"{seats}-")]
