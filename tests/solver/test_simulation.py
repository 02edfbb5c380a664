import numpy as np
import pytest
from numpy.testing import assert_allclose

import reglab

pytestmark = pytest.mark.filterwarnings("error")
x = np.linspace(0, 1, 20)


def f(x):
    return np.sin(2 * np.pi * x)


def test_two_fits_by_hand():
    parts = reglab.decompose([2, 4], 1, 0.5)
    assert (parts.bias2, parts.variance, parts.noise, parts.total) == (4, 1, 0.25, 5.25)
    assert repr(parts) == "Bias² 4,0000 + Varianz 1,0000 + Rauschen 0,2500 = 5,2500"
    assert_allclose(reglab.decompose([[2, 0], [4, 0]], [1, 0], 0.5).total, [5.25, 0.25])


@pytest.mark.parametrize("degree", [0, 3, 9, 15])
def test_mean_variance_is_p_over_m_sigma_squared(degree):
    parts = reglab.bias_variance_exact(f, x, x, 0.3, degree)
    assert parts.variance.mean() == pytest.approx((degree + 1) / 20 * 0.3**2)


@pytest.mark.parametrize("standardize", [False, True])
def test_closed_form_equals_the_ridge_formula(standardize):
    A, a0 = np.vander(x, 4, increasing=True), 1.1 ** np.arange(4)
    penalty = np.diag(A.var(axis=0) if standardize else [0, 1, 1, 1])
    weights = a0 @ np.linalg.solve(A.T @ A + 0.01 * penalty, A.T)
    parts = reglab.bias_variance_exact(f, x, 1.1, 0.3, 3, 0.01, standardize)
    assert parts.bias2 == pytest.approx((weights @ f(x) - f(1.1)) ** 2)
    assert parts.variance == pytest.approx(0.3**2 * weights @ weights)


@pytest.mark.parametrize(("degree", "lam"), [(1, 0), (6, 0), (9, 0.1)])
def test_simulation_meets_the_closed_form(degree, lam):
    setup = (f, x, [0.1, 0.3, 0.8], 0.3, degree, lam, True)
    simulated, exact = reglab.bias_variance(*setup, sets=20_000), reglab.bias_variance_exact(*setup)
    assert_allclose(simulated.bias2, exact.bias2, rtol=0.03, atol=1e-3)
    assert_allclose(simulated.variance, exact.variance, rtol=0.04)
    assert_allclose(simulated.error, exact.total, rtol=0.04)


def test_error_on_new_targets_and_training_error():
    assert reglab.bias_variance_exact(np.square, x, x, 1, 3).total.mean() == pytest.approx(1.2)
    simulated = reglab.bias_variance(np.square, x, x, 1, 3, sets=5000)
    assert simulated.error.mean() == pytest.approx(1.2, rel=0.02)
    Y = x**2 + np.random.default_rng(0).standard_normal((5000, 20))
    assert np.mean((Y - reglab.fit_many(x, Y, 3).fitted) ** 2) == pytest.approx(0.8, rel=0.02)


def test_random_inputs_and_an_error_that_is_measured():
    inputs = np.random.default_rng(0).random((500, 20))
    simulated = reglab.bias_variance(f, inputs, 0.3, 0.3, degree=3)
    assert simulated.predictions.shape == (500,)
    assert 1e-6 < abs(simulated.error / simulated.total - 1) < 0.04


def test_the_seed_fixes_the_draw():
    first, again, other = (reglab.bias_variance(f, x, 0.3, 0.3, seed=s).error for s in (0, 0, 1))
    assert first == again != other
