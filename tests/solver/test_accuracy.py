"""Against exact fractions: the curve to 1e-8 of the y range, and every θᵢ to 6 digits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import reglab
from support.exact_solver import predict_exactly, solve_exactly

STEPS, Y = reglab.load("stern").to_numpy(float).T
DATA = {
    **{name: reglab.load(name).to_numpy(float).T for name in ("ring", "houses", "stern")},
    "years": (2014 + STEPS, Y),
    "timestamps": (1.7e9 + 60 * STEPS, Y + 1e6),
    "tiny": (STEPS * 2.0**-30, Y),
    "huge": (STEPS * -(2.0**40), Y),
    "four years": (2000 + STEPS[:4], Y[:4]),
}
LAMS = (0, 1e-6, 1e-3, 0.1, 0.2, 10, 1e3, 1e6)


def assert_exact(X, y, degree, lam, standardize):
    theta = solve_exactly(X, y, degree, lam, standardize)
    model = reglab.fit(X, y, degree, lam, standardize)
    grid = np.linspace(X.min(axis=0), X.max(axis=0), 8)
    case = f"degree {degree}, λ = {lam}"
    curve = predict_exactly(theta, grid, degree)
    assert_allclose(model.predict(grid), curve, rtol=0, atol=1e-8 * np.ptp(y), err_msg=case)
    assert_allclose(model.theta, theta.astype(float), rtol=5e-7, err_msg=case)


def test_the_reference_on_cases_solved_by_hand():
    assert list(solve_exactly([10, 20, 30], [21, 41, 61])) == [1, 2]
    assert list(3 * solve_exactly([[1, 1], [2, 2], [3, 3]], [3, 5, 7], lam=2)) == [7, 2, 2]
    assert predict_exactly(solve_exactly([0, 2], [0, 2], 1, 2, standardize=True), [10], 1) == 5.5


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("name", DATA)
def test_one_feature(name, standardize):
    x, y = DATA[name]
    for degree in range(1, 10):
        for lam in LAMS:
            if lam > 0 or degree < len(set(x)):
                assert_exact(x, y, degree, lam, standardize)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("name", ["ring", "houses", "stern", "years"])
def test_theta_of_many_fits(name, standardize):
    x, y = DATA[name]
    for degree, lam in [(8, 0), (9, 1e-6), (9, 0.25), (9, 1e6)]:
        theta = solve_exactly(x, y, degree, lam, standardize).astype(float)
        for X in (x, [x, x]):
            models = reglab.fit_many(X, [y, -y], degree, lam, standardize)
            assert_allclose(models.theta, [theta, -theta], rtol=5e-7)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("lam", [0, 2.0**-20, 1, 1e12])
def test_degree_15(lam, standardize):
    x = np.arange(24) / 16
    assert_exact(x, np.round(10 * np.sin(7 * x) + x), 15, lam, standardize)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("lam", [1e-6, 2, 1e6])
def test_equal_columns_of_large_numbers(lam, standardize):
    assert_exact(np.c_[STEPS, STEPS] * 1e6, Y, 3, lam, standardize)


@pytest.mark.parametrize(("lam", "standardize"), [(0, False), (0.5, False), (0.5, True)])
def test_two_features(lam, standardize):
    note = reglab.load("note").to_numpy()
    assert_exact(note[:, :2], note[:, 2], 2, lam, standardize)


def test_theta_of_a_small_table_is_right_to_the_last_digit():
    # Large residuals and coefficients of very different weight: floats keep about 8 digits.
    x = np.arange(21.0)
    y = sum(x**power for power in range(6)) + 1e7 * (-1) ** x
    assert_allclose(reglab.fit(x, y, 5).theta, solve_exactly(x, y, 5).astype(float), rtol=1e-15)


@pytest.mark.parametrize("degree", [3, 8])
def test_ridge_with_more_parameters_than_examples(degree):
    note = reglab.load("note").to_numpy()[:6]
    X, y, lam = note[:, :2], note[:, 2], 2.0**-20
    expected = solve_exactly(X, y, degree, lam).astype(float)
    np.testing.assert_allclose(reglab.fit(X, y, degree, lam).theta, expected, rtol=1e-12)
