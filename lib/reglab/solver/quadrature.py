"""A few weighted points that stand for any number of rows with one feature.

The Gauss quadrature rule with d + 1 nodes for the distribution of x sums each polynomial up to
degree 2d + 1 exactly. If the targets at the nodes are those of the least squares polynomial of
degree d, then for every polynomial h up to that degree

    Σ over the rows of (h(x) − y)² = Σ over the nodes of weight·(h(x) − y)² + a constant.

So the nodes give the same fits as the rows, with any penalty, and the same R².
"""

from typing import NamedTuple, Self

import numpy as np

from reglab.solver.basis import Basis
from reglab.solver.inputs import Array
from reglab.solver.model import Model
from reglab.solver.scores import compute_value_range

MIN_LANCZOS_NORM = 1e-13  # below it, the remaining values of x differ only by rounding


class WeightedPoints(NamedTuple):
    """The rows of a table, or their quadrature nodes. It is JSON-serializable.

    Attributes:
        x, y: The coordinates of each point.
        weights: The number of rows that each point stands for; None if the points are the rows.
        y_deviation: The standard deviation of the rows' targets; 0 if they are constant.
        unexplained_share: The constant of the module's equation, divided by Σ(y − ȳ)².
    """

    x: list[float]
    y: list[float]
    weights: list[float] | None
    y_deviation: float
    unexplained_share: float

    @classmethod
    def from_rows(cls, x: Array, y: Array) -> Self:
        """Return one point for each row of the finite `x` and `y`, both (m,)."""
        return cls(x.tolist(), y.tolist(), None, _compute_deviation(y), 0.0)

    @classmethod
    def compress_rows(cls, x: Array, y: Array, max_degree: int) -> Self:
        """Return at most `max_degree` + 1 points that are equivalent up to that degree."""
        y_mean, y_deviation = y.mean(), _compute_deviation(y)
        standardized = (y - y_mean) / (y_deviation or 1)
        nodes, group_indices, counts = np.unique(x, return_inverse=True, return_counts=True)
        weights = counts.astype(float)
        targets = np.bincount(group_indices, standardized) / weights
        if len(nodes) > max_degree + 1:
            nodes, targets, weights = _compute_gauss_rule(nodes, targets, weights, max_degree + 1)
        return cls(
            nodes.tolist(),
            (y_mean + y_deviation * targets).tolist(),
            weights.tolist(),
            y_deviation,
            float(1 - np.average(targets**2, weights=weights)),
        )

    def fit_model(self, degree: int, lam: float, standardize: bool) -> Model:
        """Return what `fit` returns for the rows, without its warning."""
        return Model(self.x, self.y, degree, lam, standardize, self.weights)

    @np.errstate(over="ignore")
    def compute_r2(self, model: Model) -> float:
        """Return the R² of `model` on the rows, or NaN if their targets are constant."""
        if not self.y_deviation:
            return np.nan
        residuals = (model.predict(self.x) - self.y) / self.y_deviation
        return float(1 - self.unexplained_share - np.average(residuals**2, weights=self.weights))


def _compute_deviation(y: Array) -> float:
    unit = compute_value_range(y)  # keeps the squares within the range of floats
    return float(unit * np.std(y / unit)) if unit else 0.0


def _compute_gauss_rule(
    x: Array, y: Array, weights: Array, node_count: int
) -> tuple[Array, Array, Array]:
    """Return the nodes, their targets and their weights, by the Golub–Welsch algorithm."""
    basis = Basis.from_rows(x[:, None], 1)
    z = basis.map_rows(x[:, None])[:, 0]
    # Lanczos iteration: row k of Q is the orthonormal polynomial of degree k, times √weights.
    Q = np.sqrt(weights / weights.sum())[None]
    while len(Q) < node_count:
        row = z * Q[-1]
        for _ in range(2):  # the second pass removes the rounding errors of the first
            row -= Q @ row @ Q
        if (norm := np.linalg.norm(row)) < MIN_LANCZOS_NORM:
            break
        Q = np.vstack([Q, row / norm])
    nodes, eigenvectors = np.linalg.eigh(Q * z @ Q.T)
    targets = Q @ (Q[0] * y) @ eigenvectors / eigenvectors[0]
    node_weights = weights.sum() * eigenvectors[0] ** 2
    return basis.center.item() + basis.radius.item() * nodes, targets, node_weights
