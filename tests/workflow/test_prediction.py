"""Intervals, the log target and extrapolation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import reglab
from reglab.errors import InvalidValueError

pytestmark = pytest.mark.filterwarnings("error")


def simulate_growth(row_count, seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"x": rng.uniform(0, 4, row_count), "g": rng.choice(["a", "b"], row_count)})
    return X, np.exp(X["x"] + (X["g"] == "b") + rng.normal(0, 0.2, row_count)).rename("y")


@pytest.mark.parametrize("log_target", [False, True])
@pytest.mark.parametrize("level", [0.8, 0.95])
def test_intervals_cover_their_level_on_skewed_noise(level, log_target):
    tuned = reglab.tune(*simulate_growth(1000, 0), log_target=log_target)
    X, y = simulate_growth(5000, 1)
    prediction = tuned.predict(X, level)
    assert y.between(prediction.lower, prediction.upper).mean() == pytest.approx(level, abs=0.03)


def test_intervals_from_ten_rows_cover_on_average():
    coverages = []
    for seed in range(40):
        x, noise = np.random.default_rng(seed).normal(size=(2, 210))
        prediction = reglab.tune(x[:10], (x + noise)[:10], [1]).predict(x[10:])
        y = (x + noise)[10:]
        coverages.append(np.mean((prediction.lower < y) & (y < prediction.upper)))
    assert 0.92 < np.mean(coverages) < 0.99


def test_a_log_target_is_scored_and_predicted_in_the_original_unit():
    X, X_test, y, y_test = reglab.split(*simulate_growth(200, 0))
    tuned = reglab.tune(X, y, log_target=True)

    def build_design(table):
        return np.c_[np.ones(len(table)), table["x"], table["g"] == "b"]

    expected = np.exp(sm.OLS(np.log(y), build_design(X)).fit().predict(build_design(X_test)))
    assert tuned.predict(X_test).value == pytest.approx(expected)
    assert tuned.score(X_test, y_test).rmse == pytest.approx(
        np.mean((y_test - expected) ** 2) ** 0.5
    )
    assert tuned.winner.mse == pytest.approx(np.mean((y - tuned.out_of_fold_predictions) ** 2))
    forecast = tuned.forecast(X_test.iloc[0])
    assert forecast.value == pytest.approx(expected[0])
    assert forecast.lower * forecast.upper == pytest.approx(expected[0] ** 2)
    with pytest.raises(InvalidValueError, match="positive Zielwerte.*1 Zeile"):
        reglab.tune(X, y - y.min(), log_target=True)


def test_a_forecast_in_a_hole_of_the_data_is_flagged():
    x = [*range(1, 13), 50, 52, 54]
    tuned = reglab.tune(x, [25, 40, 50, 57, 62, 67, 70, 73, 75, 77, 79, 80, 94, 95, 95])
    forecast = tuned.forecast({"x1": 31})
    assert forecast.extrapolates and "abseits der Trainingsdaten" in repr(forecast)
    assert not tuned.predict(x).extrapolates.any()


def test_a_combination_is_flagged_where_its_leverage_exceeds_every_training_row():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 2)) @ [[1, 1], [0, 0.2]]
    tuned = reglab.tune(X, X.sum(axis=1) + rng.normal(size=100), [1])
    points = rng.uniform(-1, 1, (200, 2))
    inverse = np.linalg.pinv(sm.add_constant(X))
    new, known = (np.square(sm.add_constant(rows) @ inverse).sum(axis=1) for rows in (points, X))
    assert 0 < np.mean(expected := new > known.max()) < 1
    assert list(tuned.predict(points).extrapolates) == list(expected)


def test_a_narrow_interval_is_printed_with_enough_digits_to_show_its_width():
    x = np.arange(40.0)
    y = 1000 + x + np.random.default_rng(0).normal(scale=0.01, size=40)
    forecast = reglab.tune(x, y, [1]).forecast({"x1": 20})
    printed = forecast.above[1].partition(": ")[2].replace(",", ".").split(" bis ")
    assert list(map(float, printed)) == pytest.approx([forecast.lower, forecast.upper], abs=1e-3)
