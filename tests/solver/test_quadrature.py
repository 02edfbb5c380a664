"""The quadrature nodes must give the fits and scores of the rows that they replace."""

import numpy as np
import pytest
from sklearn.metrics import r2_score

from reglab.solver.model import Model
from reglab.solver.quadrature import WeightedPoints

DISTRIBUTIONS = {
    "uniform": lambda rng, m: rng.uniform(0, 10, m),
    "skewed": lambda rng, m: rng.lognormal(0, 1, m),
    "years": lambda rng, m: rng.integers(1950, 2025, m).astype(float),
    "timestamps": lambda rng, m: 1.7e9 + rng.uniform(0, 3e7, m),
    "tiny": lambda rng, m: rng.uniform(4e-9, 7e-9, m),
    "five_values": lambda rng, m: rng.choice([3.0, 4, 5, 6, 8], m),
    "eleven_values": lambda rng, m: rng.integers(0, 11, m).astype(float),
    "two_clusters": lambda rng, m: rng.normal(0, 1, m) + 30 * rng.integers(0, 2, m),
    "outlier": lambda rng, m: np.append(rng.uniform(0, 1, m - 1), 5),
}


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_nodes_give_the_fit_and_the_scores_of_all_rows(distribution):
    rng = np.random.default_rng(0)
    x = DISTRIBUTIONS[distribution](rng, 3000)
    y = 100 + np.sin(2 * (x - x.mean()) / x.std()) + rng.normal(0, 0.3, len(x))
    train, test = slice(600, None), slice(600)
    train_points, test_points = (WeightedPoints.compress_rows(x[s], y[s], 9) for s in (train, test))
    assert len(train_points.x) <= 10
    for degree in (1, 4, 9):
        for lam, standardize in ((0, False), (0.1, False), (1e4, False), (50, True)):
            model = train_points.fit_model(degree, lam, standardize)
            expected = Model(x[train], y[train], degree, lam, standardize)
            assert model.unique == expected.unique
            assert model.predict(x) == pytest.approx(expected.predict(x), abs=1e-5)
            for points, rows in ((train_points, train), (test_points, test)):
                expected_score = r2_score(y[rows], expected.predict(x[rows]))
                assert points.compute_r2(model) == pytest.approx(expected_score, abs=1e-7)


def test_values_that_differ_by_rounding_share_a_node():
    x = np.tile([1.0, 2.0, 3.0], 20) * (1 + 2e-16 * np.arange(60))
    points = WeightedPoints.compress_rows(x, x**2, 9)
    assert points.x == pytest.approx([1, 2, 3])
    assert points.y == pytest.approx([1, 4, 9])
    assert points.weights == pytest.approx([20, 20, 20])


def test_a_constant_target_has_no_r2():
    points = WeightedPoints.compress_rows(np.arange(50.0), np.full(50, 0.1), 9)
    assert np.isnan(points.compute_r2(points.fit_model(1, 0, False)))
