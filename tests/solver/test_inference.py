"""Weights, a line through the origin, standard errors and intervals, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

import reglab
from reglab.solver.distributions import compute_critical_value, compute_p_value

LAB_X, LAB_Y = np.arange(1, 7), [2.1, 3.9, 6.2, 7.8, 10.1, 11.7]
LAB_WEIGHTS = np.array([0.1, 0.1, 0.2, 0.2, 0.4, 0.4]) ** -2


def test_ring():
    model = reglab.fit(*reglab.load("ring").to_numpy().T)
    summary = model.summarize_parameters()
    slope = [summary.estimate[1], summary.standard_error[1], summary.lower[1], summary.upper[1]]
    assert_allclose(slope, [0.268641, 0.038037, 0.180929, 0.356354], atol=1e-6)
    assert_allclose(summary.p_value[1], 0.000105828, atol=1e-9)
    confidence = model.predict_interval(172, kind="confidence")
    assert_allclose(np.ravel(confidence), [50.5295, 52.6078], atol=1e-4)
    assert_allclose(np.ravel(model.predict_interval(172)), [49.3307, 53.8066], atol=1e-4)


def test_a_line_through_the_origin():
    model = reglab.fit(LAB_X, LAB_Y, intercept=False)
    summary = model.summarize_parameters()
    assert model.theta[0] == 0 == model.predict(0)
    assert_allclose(
        np.r_[summary.estimate, summary.standard_error], [1.982418, 0.019435], atol=1e-6
    )


def test_weights_with_estimated_and_known_sigma():
    model = reglab.fit(LAB_X, LAB_Y, weights=LAB_WEIGHTS)
    estimated, known = model.summarize_parameters(), model.summarize_parameters(known_sigma=True)
    assert_allclose(model.theta, [0.107207, 1.945946], atol=1e-6)
    assert_allclose(estimated.standard_error, [0.115108, 0.048053], atol=1e-6)
    assert_allclose(known.standard_error, [0.122898, 0.051305], atol=1e-6)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    seed=st.integers(0, 10**6),
    row_count=st.sampled_from([12, 200, 3000]),
    shape=st.sampled_from([(1, 1), (1, 4), (3, 1), (2, 2)]),
    noise=st.sampled_from([1, 1e-6]),
    is_weighted=st.booleans(),
    intercept=st.booleans(),
    level=st.sampled_from([0.5, 0.95, 0.999]),
)
def test_against_statsmodels(seed, row_count, shape, noise, is_weighted, intercept, level):
    rng, (feature_count, degree) = np.random.default_rng(seed), shape
    X, new_X = np.split(rng.normal(2, 3, (row_count + 4, feature_count)), [row_count])
    expand = PolynomialFeatures(degree, include_bias=intercept).fit_transform
    y = expand(X) @ rng.normal(size=expand(X).shape[1]) + noise * rng.normal(size=row_count)
    weights = rng.uniform(1, 50, row_count) if is_weighted else np.ones(row_count)
    peer = sm.WLS(y, expand(X), weights).fit(method="qr")
    model = reglab.fit(X, y, degree, weights=weights if is_weighted else None, intercept=intercept)
    summary = model.summarize_parameters(level)
    assert_allclose(summary.estimate, peer.params, rtol=1e-6)
    assert_allclose(summary.standard_error, peer.bse, rtol=1e-6)
    assert_allclose(summary.p_value, peer.pvalues, rtol=1e-6, atol=1e-300)
    assert_allclose(np.c_[summary.lower, summary.upper], peer.conf_int(1 - level), rtol=1e-6)
    prediction = peer.get_prediction(expand(new_X), weights=7.0)
    for kind in ("confidence", "prediction"):
        lower, upper = model.predict_interval(new_X, level, kind, weights=7)
        expected = prediction.conf_int(obs=kind == "prediction", alpha=1 - level)
        assert_allclose(np.c_[lower, upper], expected, rtol=1e-6)
        assert_allclose(upper - lower, np.diff(expected).ravel(), rtol=1e-5)


def test_standard_errors_over_years_keep_their_digits():
    steps, y = np.arange(12), np.random.default_rng(0).normal(size=12)
    expected = sm.OLS(y, np.vander(steps, 4, increasing=True)).fit().bse[-1]
    summary = reglab.fit(2015 + steps, y, 3).summarize_parameters()
    assert_allclose(summary.standard_error[-1], expected, rtol=1e-9)


@pytest.mark.parametrize("intercept", [True, False])
def test_weighted_ridge_equals_scikit_learn(intercept):
    X = np.vander(LAB_X, 3)[:, 1::-1].astype(float)
    peer = Ridge(30, fit_intercept=intercept).fit(X, LAB_Y, sample_weight=LAB_WEIGHTS)
    model = reglab.fit(LAB_X, LAB_Y, 2, 30, weights=LAB_WEIGHTS, intercept=intercept)
    assert_allclose(model.theta, np.r_[peer.intercept_, peer.coef_], atol=1e-10)


def test_a_row_of_weight_zero_is_left_out():
    with_outlier = reglab.fit([*LAB_X, 1e9], [*LAB_Y, -1e9], weights=[*LAB_WEIGHTS, 0])
    assert_allclose(with_outlier.summarize_parameters().standard_error[1], 0.048053, atol=1e-6)


@pytest.mark.parametrize("degrees_of_freedom", [1, 2, 5, 30, 1000, 2 * 10**6])
def test_the_t_distribution_equals_scipy(degrees_of_freedom):
    peer = stats.t(degrees_of_freedom)
    for t_value in (0, 1e-9, 0.3, 1, 1.7, 1.8, 4, 30, 1e12):
        assert_allclose(compute_p_value(t_value, degrees_of_freedom), 2 * peer.sf(t_value), 1e-7)
    for level in (0.01, 0.6827, 0.95, 1 - 1e-9):
        expected = peer.isf((1 - level) / 2)
        assert_allclose(compute_critical_value(level, degrees_of_freedom), expected, 1e-7)


@pytest.mark.filterwarnings("ignore::reglab.solver.inputs.Notice")
def test_leverage_is_infinite_where_a_dependence_breaks():
    expected = sm.OLS(LAB_Y, sm.add_constant(LAB_X)).fit().get_influence().hat_matrix_diag
    X = np.c_[LAB_X, 1.19 * LAB_X]
    model = reglab.fit(X, LAB_Y, lam=1)
    assert_allclose(model.compute_leverages(X), expected)
    assert model.compute_leverages([3, 5]) == np.inf


@pytest.mark.filterwarnings("ignore::reglab.solver.inputs.Notice")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: reglab.fit(LAB_X, LAB_Y, lam=1).summarize_parameters(), "Regularisierung"),
        (lambda: reglab.fit_lasso(LAB_X, LAB_Y).predict_interval(1), "Regularisierung"),
        (lambda: reglab.fit(LAB_X, LAB_Y, 5).predict_interval(1), "kein Freiheitsgrad"),
        (lambda: reglab.fit(np.c_[LAB_X, LAB_X], LAB_Y).summarize_parameters(), "abhängig"),
        (lambda: reglab.fit(LAB_X, LAB_Y).summarize_parameters(95), "zwischen 0 und 1"),
        (lambda: reglab.fit(LAB_X, LAB_Y).summarize_parameters(known_sigma=True), "weights"),
        (lambda: reglab.fit(LAB_X, LAB_Y).predict_interval(1, kind="mean"), "confidence"),
        (lambda: reglab.fit(LAB_X, LAB_Y, weights=LAB_WEIGHTS).predict_interval(1), "Gewicht"),
        (lambda: reglab.fit(LAB_X, LAB_Y, weights=[1, 1]), "verschieden lang"),
        (lambda: reglab.fit(LAB_X, LAB_Y, weights=3 - LAB_X), "Zeile 4 negativ"),
        (lambda: reglab.fit(LAB_X, LAB_Y, weights=0 * LAB_X), "überall 0"),
        (lambda: reglab.fit(LAB_X, LAB_Y, 0, intercept=False), "kein Parameter"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_table_names_its_rows_and_keeps_text_as_text():
    ring = reglab.load("ring").to_numpy()
    summary = reglab.fit(pd.Series(ring[:, 0], name="<b>$x$"), ring[:, 1]).summarize_parameters()
    expected = "<b>$x$ 0,2686 0,0380 0,1809 bis 0,3564 7,06 0,000106"
    assert " ".join(repr(summary).splitlines()[2].split()) == expected
    assert "&lt;b&gt;$x$" in summary._repr_html_()
