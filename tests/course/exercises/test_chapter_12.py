"""Answers from statsmodels, scipy and hand calculation, independent of the shown solutions."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import reglab


def get_verdict_message(name, answer):
    return reglab.check(name, answer).verdict.message


def fit_constructed_line(m, slope, s_xx, squared_error, x_mean=0):
    """Return the statsmodels fit of `m` points that have exactly the given statistics."""
    columns = np.column_stack([np.ones(m), np.random.default_rng(0).normal(size=(m, 2))])
    _, x_direction, residual_direction = np.linalg.qr(columns).Q.T
    x = x_mean + np.sqrt(s_xx) * x_direction
    y = slope * x + np.sqrt(squared_error) * residual_direction
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_correlation_by_statsmodels():
    x, y = [1, 2, 3, 4, 5], [4, 2, 8, 6, 10]
    answer = {
        "kovarianz": np.cov(x, y)[0, 1],
        "r": stats.pearsonr(x, y).statistic,
        "r2": sm.OLS(y, sm.add_constant(x)).fit().rsquared,
    }
    assert reglab.check("correlation_by_hand", answer).passed
    biased = answer | {"kovarianz": np.cov(x, y, ddof=0)[0, 1]}
    assert "teilen durch m" in get_verdict_message("correlation_by_hand", biased)


def test_standard_errors_by_statsmodels():
    def compute_errors(X, y):
        return sm.OLS(y, sm.add_constant(X)).fit().bse

    assert reglab.check("parameter_standard_errors", compute_errors).passed


def test_standard_errors_from_reglab_do_not_pass():
    def compute_errors(X, y):
        return reglab.fit(X, y).summarize_parameters().standard_error

    assert not reglab.check("parameter_standard_errors", compute_errors).passed


def test_the_maximum_likelihood_variance_is_recognised():
    def compute_errors(X, y):
        result = sm.OLS(y, sm.add_constant(X)).fit()
        return np.sqrt(np.diag(result.cov_params(scale=result.ssr / result.nobs)))

    assert "durch m und" in get_verdict_message("parameter_standard_errors", compute_errors)


def test_t_test_by_statsmodels_rounded_as_the_task_says():
    result = fit_constructed_line(m=12, slope=1.2, s_xx=25, squared_error=40)
    values = np.round([result.bse[1], result.tvalues[1], *result.conf_int()[1]], 2)
    answer = dict(zip(["se", "t", "unten", "oben"], values, strict=True))
    answer["signifikant"] = "ja" if result.pvalues[1] < 0.05 else "nein"
    assert reglab.check("slope_t_test", answer).passed
    assert "verkehrt herum" in get_verdict_message("slope_t_test", answer | {"signifikant": "nein"})
    normal_bounds = {"unten": 0.42, "oben": 1.98}
    assert "1,96" in get_verdict_message("slope_t_test", answer | normal_bounds)


def test_half_widths_by_statsmodels_rounded_as_the_task_says():
    result = fit_constructed_line(m=10, slope=1, s_xx=60, squared_error=8 * 2**2, x_mean=5)
    prediction = result.get_prediction([[1, 8]])
    confidence, observation = (
        round(np.ptp(prediction.conf_int(obs=obs)) / 2, 2) for obs in (False, True)
    )
    answer = {"konfidenz": confidence, "vorhersage": observation}
    assert reglab.check("interval_half_widths", answer).passed
    swapped = {"konfidenz": observation, "vorhersage": confidence}
    assert "gehört zum Vorhersageintervall" in get_verdict_message("interval_half_widths", swapped)


@pytest.mark.parametrize(("statistic", "is_correct"), [(stats.tstd, True), (stats.sem, False)])
def test_bootstrap_by_weighting_each_row_with_its_count(statistic, is_correct):
    def compute_error(x, y, draws):
        counts = [np.bincount(rows, minlength=len(x)) for rows in draws]
        return statistic([sm.WLS(y, sm.add_constant(x), count).fit().params[1] for count in counts])

    assert reglab.check("bootstrap_slope_error", compute_error).passed == is_correct
    assert ("√B" in get_verdict_message("bootstrap_slope_error", compute_error)) != is_correct


def test_rent_models_by_hand():
    answer = {"steigung": 8 + 3, "aufschlag": 50 + 3 * 60, "prozent": 35.0}
    assert reglab.check("rent_model_reading", answer).passed
    assert "Näherung" in get_verdict_message("rent_model_reading", answer | {"prozent": 30})
