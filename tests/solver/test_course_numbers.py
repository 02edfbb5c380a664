"""The numbers that the chapters quote, each to its last printed digit."""

from itertools import combinations

import numpy as np
import pytest

import reglab
from reglab.solver.inputs import Notice


def load_xy(name):
    table = reglab.load(name).to_numpy(float)
    return table[:, :-1], table[:, -1]


def assert_printed(values, printed):
    texts = printed.split()
    decimals = [len(text.partition(".")[2]) for text in texts]
    assert [f"{v:.{d}f}" for v, d in zip(np.ravel(values), decimals, strict=True)] == texts


def compute_r2(model, X, y):
    return reglab.r2(y, model.predict(X))


@pytest.mark.parametrize(
    ("name", "theta", "error"),
    [
        ("ring", (47, 1 / 100), "41.705"),
        ("ring", (-4, 1 / 3), "21.349"),
        ("ring", (9, 1 / 4), "9.778"),
        ("ring", (5.362, 0.269), "5.944"),
        ("note", (6, -1 / 300, -1 / 6), "47.0454"),
        ("note", (4, -1 / 200, -1 / 6), "9.958"),
        ("note", (5, -1 / 100, -1 / 10), "3.397"),
    ],
)
def test_guesses(name, theta, error):
    X, y = load_xy(name)
    assert_printed(reglab.squared_error(y, theta[0] + X @ theta[1:]), error)


@pytest.mark.parametrize(
    ("name", "printed"),
    [("ring", "5.362345 0.268641 5.910120"), ("note", "6.320630 -0.014118 -0.165632 0.829713")],
)
def test_best_line_and_plane(name, printed):
    X, y = load_xy(name)
    model = reglab.fit(X, y)
    assert_printed([*model.theta, reglab.squared_error(y, model.predict(X))], printed)


def test_descent_on_ring_needs_tiny_steps_or_standardising():
    X, y = load_xy("ring")
    assert not reglab.descend(X, y, 3.7e-6).diverged
    assert reglab.descend(X, y, 3.9e-6).diverged
    assert_printed(reglab.descend(reglab.standardize(X), y, 0.02).errors[-1], "5.910120")


def fit_ring_split(test):
    X, y = load_xy("ring")
    model = reglab.fit(np.delete(X, test, axis=0), np.delete(y, test))
    train_r2 = compute_r2(model, np.delete(X, test, axis=0), np.delete(y, test))
    return [*model.theta, train_r2, compute_r2(model, X[test], y[test])]


def test_two_splits_of_ring():
    assert_printed(fit_ring_split([1, 8]), "9.226192 0.244834 0.919 0.691")
    assert_printed(fit_ring_split([7, 8]), "8.381352 0.249384 0.877 0.783")


def test_luck_of_the_split():
    with pytest.warns(Notice, match="nicht definiert"):
        scores = {pair: fit_ring_split(list(pair))[-1] for pair in combinations(range(10), 2)}
    assert [pair for pair, value in scores.items() if np.isnan(value)] == [(0, 7)]
    assert sum(value < 0 for value in scores.values()) == 17
    assert_printed(np.nanmin(list(scores.values())), "-143")


def test_mean_model():
    X, y = load_xy("ring")
    model = reglab.fit(X, y, degree=0)
    assert_printed(model.theta, "49.03")
    assert compute_r2(model, X, y) == pytest.approx(0, abs=1e-12)


def test_cross_validation_on_ring():
    five = reglab.cross_validate(*load_xy("ring"), k=5, shuffle=False)
    assert_printed(five.r2_folds, "-43.678 0.749 0.192 0.888 0.667")
    assert_printed([five.r2_mean, five.r2_pooled], "-8.236 0.817")
    ten = reglab.cross_validate(*load_xy("ring"), k=10)
    assert np.isnan(ten.r2_folds).all()
    assert_printed(ten.r2_pooled, "0.782")


def test_houses():
    X, y = load_xy("houses")
    line, parabola = reglab.fit(X, y), reglab.fit(X, y, degree=2)
    assert_printed([*line.theta, compute_r2(line, X, y)], "-1146002.33 9860.769 0.933641")
    assert_printed(
        [*parabola.theta, compute_r2(parabola, X, y)], "647307.78 -7297.676 34.189 0.996062"
    )
    assert line.predict(116) < 0 < line.predict(117)


def test_stern_by_degree():
    models = [reglab.fit(*load_xy("stern"), degree) for degree in range(1, 10)]
    assert_printed(
        [compute_r2(model, *load_xy("stern")) for model in models],
        "0.888448 0.971290 0.971966 0.983257 0.988174 0.988438 0.989745 0.999636 1.000000000",
    )
    assert_printed(
        [compute_r2(model, *load_xy("stern_test")) for model in models],
        "0.855 0.951 0.950 0.940 0.926 0.921 0.929 0.850 0.778",
    )


@pytest.mark.parametrize(
    ("standardize", "lams", "printed"),
    [
        (False, (0, 0.1, 0.2, 1000), "1.000000 0.991350 0.990781 0.98"),
        (True, (0, 0.1, 0.2), "1.000000 0.971176 0.961394"),
        (True, (1, 10, 100, 1000), "0.912 0.720 0.391 0.079"),
    ],
)
def test_ridge_on_stern(standardize, lams, printed):
    X, y = load_xy("stern")
    assert_printed(
        [compute_r2(reglab.fit(X, y, 9, lam, standardize), X, y) for lam in lams], printed
    )


def test_ridge_shrinks_theta_on_stern():
    thetas = np.array([reglab.fit(*load_xy("stern"), 9, lam).theta for lam in (0, 0.1, 0.2)])
    assert_printed(np.sum(thetas[:, 1:] ** 2, axis=1), "111379.76 75.711 40.572")
