"""A linear programme in variables from 0 to 1, whose constraints only add and subtract them."""

import time
from collections.abc import Sequence

import numpy as np
from highspy import Highs

from leagues.rules.planning.board import Array

OPTIONS: dict[str, float | str] = {
    "output_flag": False,
    "threads": 1,
    "solver": "ipx",
    "ipm_optimality_tolerance": 1e-6,
    # Either would lead from the middle of the cheapest answers to a corner.
    "presolve": "off",
    "run_crossover": "off",
}


class Programme:
    def __init__(self) -> None:
        self._costs: list[float] = []
        self._limits: list[tuple[float, float]] = []
        self._starts: list[int] = []
        self._terms: list[int] = []
        self._signs: list[int] = []

    @property
    def size(self) -> int:
        return len(self._terms)

    def variable(self, cost: float) -> int:
        self._costs.append(cost)
        return len(self._costs) - 1

    def exactly(self, total: int, added: Sequence[int], less: Sequence[int] = ()) -> None:
        self._between(total, total, added, less)

    def at_most(self, total: int, added: Sequence[int], less: Sequence[int] = ()) -> None:
        self._between(-np.inf, total, added, less)

    def _between(self, low: float, high: float, added: Sequence[int], less: Sequence[int]) -> None:
        self._limits.append((low, high))
        self._starts.append(len(self._terms))
        self._terms += [*added, *less]
        self._signs += [1] * len(added) + [-1] * len(less)

    def solve(self, ends: float) -> tuple[float, Array] | None:
        """A cost that no answer goes below, and the values that were reached by then."""
        highs = Highs()  # type: ignore[no-untyped-call]
        costs = np.array(self._costs, float)
        lows, limits = np.array(self._limits, float).T
        starts, terms = np.array(self._starts, np.int32), np.array(self._terms, np.int32)
        signs = np.array(self._signs, float)
        for option, value in OPTIONS.items():
            highs.setOptionValue(option, value)
        highs.addVars(len(costs), np.zeros_like(costs), np.ones_like(costs))
        highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
        highs.addRows(len(starts), lows, limits, len(terms), starts, terms, signs)
        highs.setOptionValue("time_limit", max(0.0, ends - time.monotonic()))
        highs.run()
        solution = highs.getSolution()
        values, prices = np.array(solution.col_value), np.array(solution.row_dual)
        if not (solution.value_valid and np.isfinite(values.sum() + prices.sum())):
            return None
        # Any prices give a true bound, whereas the solver's own cost holds only if it finished.
        prices = np.where(lows < limits, prices.clip(max=0), prices)
        np.subtract.at(costs, terms, signs * prices.repeat(np.diff(starts, append=len(terms))))
        return float(prices @ limits + costs.clip(max=0).sum()), values
