"""The lasso, against its optimality conditions in exact arithmetic and against scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLars

import reglab
from reglab.solver import lasso_folds
from support.exact_solver import build_exact_design_matrix, predict_exactly, solve_system

STERN_X, STERN_Y = reglab.load("stern").to_numpy(float).T
DIABETES = reglab.load("diabetes").to_numpy(float)
to_fractions = np.frompyfunc(Fraction, 1, 1)


def compute_cost(X, y, degree, lam, theta):
    columns = reglab.polynomial_features(X, degree)
    residuals = y - theta[0] - columns @ theta[1:]
    return residuals @ residuals + lam * abs(theta[1:]) @ columns.std(axis=0)


def assert_optimal(X, y, degree, lam, standardize, theta):
    """Each gradient entry is −λ·sign(θⱼ) where θⱼ ≠ 0, and at most λ in size elsewhere."""
    design = build_exact_design_matrix(X, degree)
    residuals = to_fractions(y) - design @ to_fractions(theta)
    assert abs(residuals.mean()) < 1e-9 * np.ptp(y)
    columns = design[:, 1:] - design[:, 1:].mean(axis=0)
    deviations = columns.astype(float).std(axis=0) if standardize else np.ones(len(theta) - 1)
    ratios = (2 * residuals @ columns).astype(float) / lam / np.where(deviations, deviations, 1)
    is_active = theta[1:] != 0
    assert_allclose(ratios[is_active], np.sign(theta[1:][is_active]), rtol=1e-6)
    assert np.all(abs(ratios) <= 1 + 1e-6)


@pytest.mark.parametrize(
    ("X", "y", "degree", "lam", "active", "cost"),
    [
        (STERN_X, STERN_Y, 9, 0.1, [1, 2, 3, 7, 9], 199.185618),
        (STERN_X, STERN_Y, 9, 10, [1, 4], 896.262738),
        (STERN_X, STERN_Y, 9, 100, [1], 3509.266738),
        (DIABETES[:, :-1], DIABETES[:, -1], 1, 10_000, [3, 4, 7, 9], 1938063.978),
    ],
)
def test_known_solutions(X, y, degree, lam, active, cost):
    from_path = reglab.compute_lasso_path(X, y, degree, standardize=True).compute_theta(lam)
    for theta in (reglab.fit_lasso(X, y, degree, lam, standardize=True).theta, from_path):
        assert (np.flatnonzero(theta[1:]) + 1).tolist() == active
        assert_allclose(compute_cost(X, y, degree, lam, theta), cost, rtol=5e-9)


@pytest.mark.parametrize("lam", [1e-3, 0.03, 1, 30, 1e4])
def test_degree_9_is_optimal(lam):
    model = reglab.fit_lasso(STERN_X, STERN_Y, 9, lam, standardize=True)
    assert_optimal(STERN_X, STERN_Y, 9, lam, True, model.theta)
    expected = predict_exactly(to_fractions(model.theta), [2.5, 7.5], 9)
    assert_allclose(model.predict([2.5, 7.5]), expected)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    row_count=st.sampled_from([2, 5, 12, 30]),
    shape=st.sampled_from([(2, 1), (3, 2), (8, 1), (25, 1)]),
    kind=st.sampled_from(["normal", "twins", "binary", "constant"]),
    lam_share=st.sampled_from([1e-4, 0.01, 0.3, 2]),
    standardize=st.booleans(),
)
def test_any_table_is_optimal(seed, row_count, shape, kind, lam_share, standardize):
    rng, (feature_count, degree) = np.random.default_rng(seed), shape
    X, y = rng.normal(size=(row_count, feature_count)), rng.normal(size=row_count)
    if kind == "binary":  # many events at the same λ
        X, y = (X > 0) * 1.0, np.arange(row_count) % 3 * 1.0
    X[:, -1] = {"twins": -X[:, 0], "constant": 7}.get(kind, X[:, -1])
    path = reglab.compute_lasso_path(X, y, degree, standardize)
    lam = lam_share * max(path.lams[0], 0.1)
    model = reglab.fit_lasso(X, y, degree, lam, standardize)
    for theta in (model.theta, path.compute_theta(lam)):
        assert_optimal(X, y, degree, lam, standardize, theta)
    assert_allclose(path.predict(X, lam), model.predict(X), atol=1e-9)
    assert np.all(np.diff(path.lams) < 0) and path.lams[-1] == 0


@pytest.mark.parametrize(("offset", "degree"), [(0, 9), (2014, 3), (2014, 6)])
@pytest.mark.parametrize("lam", [0.01, 100])
def test_raw_powers_give_the_exact_curve(offset, degree, lam):
    """The exact minimum for the returned signs must satisfy the optimality conditions."""
    x = STERN_X + offset
    model = reglab.fit_lasso(x, STERN_Y, degree, lam)
    design, signs = (
        build_exact_design_matrix(x, degree),
        np.sign(model.theta).astype(int) * (np.arange(degree + 1) > 0),
    )
    active = np.r_[0, np.flatnonzero(signs)]
    A, y = design[:, active], to_fractions(STERN_Y)
    moments = A.T @ y - Fraction(lam) / 2 * signs[active].astype(object)
    theta = solve_system(np.column_stack([A.T @ A, moments]))
    assert np.all(theta[1:] * signs[active][1:] > 0)
    assert np.all(abs(2 * (y - A @ theta) @ design) <= Fraction(lam))
    assert_allclose(model.predict(x), (A @ theta).astype(float), atol=1e-6 * np.ptp(STERN_Y))


def test_one_of_two_equal_columns_carries_the_coefficient():
    model = reglab.fit_lasso([[1, 1], [2, 2], [3, 3]], [3, 5, 7], lam=2)
    assert_allclose(sorted(model.theta), [0, 1.5, 2])  # (2·Sxy − λ) / (2·Sxx) = 6/4
    assert not model.unique
    assert "eine von vielen" in repr(model)
    assert repr(reglab.fit_lasso([1, 2, 3], [3, 5, 7], lam=2)) == "h(x) = 2 + 1,5·x"


def test_a_constant_target_and_degree_0():
    assert reglab.fit_lasso([1, 2, 3], [4, 4, 4], 2).theta.tolist() == [4, 0, 0]
    assert_allclose(reglab.compute_lasso_path([1, 2, 3], [1, 2, 6], 0).thetas, [[3]])


def test_cross_validation_equals_scikit_learn():
    X, y, lams = DIABETES[:, :-1], DIABETES[:, -1], [1, 300, 5000, 1e5]
    predictions = np.empty((len(lams), len(y)))
    for test in reglab.folds(len(y)):
        train = np.delete(np.arange(len(y)), test)
        for index, lam in enumerate(lams):
            peer = LassoLars(lam / 2 / len(train)).fit(X[train], y[train])
            predictions[index, test] = peer.predict(X[test])
    expected = np.mean((predictions - y) ** 2, axis=1)
    search = reglab.compute_lasso_path(X, y).cross_validate(lams)
    assert_allclose(search.mse, expected, rtol=1e-8)
    assert search.lam == lams[expected.argmin()]


@pytest.mark.parametrize("function", [reglab.fit_lasso, reglab.compute_lasso_path])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, np.nan], [1, 2]), "Lücke"),
        (([1, 2], [1, 2, 3]), "verschieden lang"),
        (([1, 2], [1, 2], 2.5), "ganze Zahl"),
        ((np.ones((3, 50)), [1, 2, 3], 9), "Grenze"),
    ],
)
def test_input_is_checked_as_by_fit(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


def test_a_negative_lam_is_refused():
    with pytest.raises(ValueError, match="negativ"):
        reglab.fit_lasso([1, 2], [1, 2], lam=-1)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_cross_validation_of_a_wide_table_agrees_with_a_path_for_each_fold(seed, standardize):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(15, 30)) * 10.0 ** rng.integers(-3, 4, 30)
    y = 1e6 + reglab.standardize(X[:, :4]) @ [5, -3, 2, 1] + rng.normal(size=15)
    X[:, 4], X[:, 5], X[:, 6], X[:, 7] = X[:, 0], 1.19 * X[:, 1], 0.1, X[:, 7] + 1e5
    search = reglab.compute_lasso_path(X, y, standardize=standardize).cross_validate()
    squared_errors = 0
    for test in reglab.folds(len(y)):
        path = reglab.compute_lasso_path(np.delete(X, test, 0), np.delete(y, test), 1, standardize)
        squared_errors += np.square(path.predict(X[test], search.lams) - y[test]).sum(axis=1)
    assert search.mse == pytest.approx(squared_errors / len(y), rel=1e-6)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("row_count", "feature_count", "degree", "k"),
    [(23, 4, 1, 5), (41, 3, 2, 4), (17, 30, 1, 5), (9, 12, 1, 9), (3302, 4, 1, 3), (4402, 3, 2, 4)],
    ids=["small", "polynomial", "wide", "leave_one_out", "tall", "tall_polynomial"],
)
def test_cross_validation_agrees_with_a_fit_for_each_fold(
    row_count, feature_count, degree, k, standardize
):
    """The folds differ in size and range, and the last feature is constant within each fold."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(row_count, feature_count))
    test_folds = reglab.folds(row_count, k)
    for index, test in enumerate(test_folds):
        X[test, 1] *= 1 + index
        X[test, -1] = 1000 + index**2
    y = 50 + 3 * X[:, 0] - X[:, 1] + 0.2 * X[:, -1] + rng.normal(size=row_count)
    lams, squared_errors = row_count * np.array([0.01, 0.3, 3]), np.zeros(3)
    for test in test_folds:
        X_train, y_train = np.delete(X, test, 0), np.delete(y, test)
        for index, lam in enumerate(lams):
            model = reglab.fit_lasso(X_train, y_train, degree, lam, standardize)
            squared_errors[index] += np.square(model.predict(X[test]) - y[test]).sum()
    search = reglab.compute_lasso_path(X, y, degree, standardize).cross_validate(lams, k)
    assert_allclose(search.mse, squared_errors / row_count, rtol=1e-7)


@pytest.mark.parametrize("shape", [(40, 8), (10, 30)])
def test_results_do_not_depend_on_how_far_the_path_was_traced(shape):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    complete, partial = reglab.compute_lasso_path(X, y), reglab.compute_lasso_path(X, y)
    max_lam = complete.lams[0]
    assert partial.cross_validate().lams[0] == max_lam
    for lam in max_lam * np.array([2, 0.5, 0.9, 0.01, 0]):
        for path in (partial, reglab.compute_lasso_path(X, y)):
            assert_allclose(path.compute_theta(lam), complete.compute_theta(lam), rtol=1e-12)
    assert partial.lams.tolist() == complete.lams.tolist()


@pytest.mark.parametrize("shape", [(23, 4), (17, 30), (3302, 4)])
def test_cross_validation_does_not_depend_on_the_batch_size(shape, monkeypatch):
    rng = np.random.default_rng(0)
    path = reglab.compute_lasso_path(rng.normal(size=shape), rng.normal(size=shape[0]))
    expected = path.cross_validate(k=3).mse
    monkeypatch.setattr(lasso_folds, "MAX_BATCH_SIZE", 0)
    assert_allclose(path.cross_validate(k=3).mse, expected, rtol=1e-9)


def test_overflow_is_raised_before_the_path_is_traced():
    with pytest.raises(ValueError, match="zu groß"):
        reglab.compute_lasso_path(1e12 + np.arange(40), np.arange(40), 30)
