"""Unpenalised logistic regression of many outcomes on one design, by Newton steps taken together."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_MOST_STEPS = 100
_GAIN_TOLERANCE = 1e-7
_CELLS_AT_ONCE = 1 << 21


class Design:
    """An (n_rows, n_columns) matrix whose first column is the intercept, with a weight per row."""

    def __init__(self, rows: NDArray[np.float64], weights: NDArray[np.float64] | None = None) -> None:
        self.rows, self.weights = rows, np.ones(len(rows)) if weights is None else weights
        self._weighted = rows * self.weights[:, None]

    def fit(self, sums: NDArray, start: NDArray | None = None) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Coefficients per outcome, and whether they run off to infinity (separation).

        An outcome enters the likelihood only through its row of `sums`: the design summed over its cases.
        """
        if start is None:
            start = np.zeros(sums.shape)
            start[:, 0] = np.log((sums[:, 0] + 0.5) / (self.weights.sum() - sums[:, 0] + 0.5))
        coefficients, separated = start.copy(), np.zeros(len(sums), bool)
        size = max(1, _CELLS_AT_ONCE // len(self.rows))
        for first in range(0, len(sums), size):
            part = slice(first, first + size)
            separated[part] = self._climb(coefficients[part], sums[part])
        return coefficients, separated

    def _climb(self, coefficients: NDArray[np.float64], sums: NDArray) -> NDArray[np.bool_]:
        steps, best = np.zeros_like(coefficients), np.full(len(sums), -np.inf)
        active = np.arange(len(sums))
        for _ in range(_MOST_STEPS):
            trial = coefficients[active] + steps[active]
            log_odds = trial @ self.rows.T
            odds = np.exp(np.clip(log_odds, -100, 100))
            spread = odds + 1
            likelihood = (trial * sums[active]).sum(axis=1) - np.maximum(np.log(spread), log_odds) @ self.weights
            improved = likelihood >= best[active] - _GAIN_TOLERANCE / 10
            moved, overshot = active[improved], active[~improved]
            if len(overshot):
                steps[overshot] /= 3
                odds, spread = odds[improved], spread[improved]
            coefficients[moved], best[moved] = trial[improved], likelihood[improved]
            odds /= spread
            gradient = sums[moved] - odds @ self._weighted
            steps[moved] = np.linalg.solve(self._information(odds / spread), gradient[:, :, None])[:, :, 0]
            unfinished = (steps[moved] * gradient).sum(axis=1) > _GAIN_TOLERANCE
            active = np.concatenate([overshot, moved[unfinished]])
            if not len(active):
                break
        # At a true maximum the last step is tiny. Under separation it stays large while it gains nothing.
        separated = np.abs(steps @ self.rows.T).max(axis=1) > 0.5
        separated[active] = True
        coefficients[~separated] += steps[~separated]
        return separated

    def _information(self, variances: NDArray[np.float64]) -> NDArray[np.float64]:
        size = self.rows.shape[1]
        information = np.empty((len(variances), size, size))
        if len(self.rows) * size * size <= 16 * _CELLS_AT_ONCE:
            first, second, products = self._products
            information[:, first, second] = information[:, second, first] = variances @ products
        else:
            for matrix, variance in zip(information, variances, strict=True):
                matrix[:] = (self._weighted.T * variance) @ self.rows
        # This keeps the matrix invertible. It shortens a step, and does not move the maximum.
        information.reshape(-1, size * size)[:, :: size + 1] *= 1 + 1e-12
        return information + 1e-14 * np.eye(size)

    @cached_property
    def _products(self) -> tuple[NDArray, NDArray, NDArray[np.float64]]:
        """Each pair of columns multiplied, which makes all outcomes' Hessians one matrix product."""
        first, second = np.triu_indices(self.rows.shape[1])
        products = np.ascontiguousarray(self.rows.T)[first]
        products *= np.ascontiguousarray(self._weighted.T)[second]
        return first, second, products.T
