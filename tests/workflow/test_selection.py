"""Which model `tune` takes, and what its score and its forecasts are worth."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.errors import InvalidValueError

pytestmark = pytest.mark.filterwarnings("error")
seeds = settings(derandomize=True, max_examples=15, deadline=None)
DOSES = np.repeat([0, 1, 3, 10, 30, 100, 300, 1000], 4)
I = np.arange(40)  # noqa: E741


def noisy(seed, m=60):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.uniform(0, 10, m), "b": rng.uniform(-1, 1, m)})
    return X, (np.sin(X["a"]) + X["b"] + rng.normal(0, 0.3, m)).rename("y")


@pytest.mark.parametrize("zero", [0, 20, 2000, 45000, -45000, 1.7e9])
@pytest.mark.parametrize("levels", [2, 3])
@pytest.mark.parametrize("power", [2, 3])
def test_an_exact_curve_is_found_wherever_a_features_zero_lies(zero, levels, power):
    X = pd.DataFrame({"Tag": zero + I, "g": I % levels})
    y = (I - 20) ** power / 10 ** (power - 1) + 3 * X["g"]
    tuned = reglab.tune(X, y)
    assert tuned.forecast({"Tag": zero + 20, "g": 0}).value == pytest.approx(0, abs=0.01)
    assert tuned.forecast({"Tag": zero + 20, "g": 0.5}).value == pytest.approx(1.5, abs=1)
    assert tuned.model.predict(X[["g", "Tag"]]) == pytest.approx(y, abs=0.02)


@seeds
@given(st.integers(0, 10**6), st.sampled_from([100, 2000, 45000, -1e6]))
def test_a_far_zero_gives_the_curve_of_a_feature_that_starts_at_zero(seed, zero):
    X, y = noisy(seed)
    X["a"] -= X["a"].min()
    far = X + [zero, 0]
    near, moved = reglab.tune(X, y), reglab.tune(far, y)
    assert (moved.degree, moved.lam) == (near.degree, near.lam)
    assert moved.model.predict(far) == pytest.approx(near.model.predict(X), abs=1e-6)


@seeds
@given(st.integers(0, 10**6), st.booleans())
def test_the_model_is_the_one_whose_error_the_report_shows(seed, twin_column):
    X, y = noisy(seed)
    X = X.assign(c=1.19 * X["a"]) if twin_column else X
    tuned = reglab.tune(X, y)
    setup = {"degree": tuned.degree, "lam": tuned.lam, "standardize": True}
    (row,) = [row for row in tuned.report.rows if row[-1] == "← gewählt"]
    mse = reglab.cross_validate(X, y, **setup).mse
    assert float(row[3].replace(",", ".")) == pytest.approx(mse, rel=1e-3)
    assert tuned.model.predict(X) == pytest.approx(reglab.fit(X, y, **setup).predict(X))


@pytest.mark.parametrize("degrees", [None, range(2, 10), [7]])
@pytest.mark.parametrize("repeats", [4, 1])
def test_no_forecast_between_doses_leaves_the_range_of_the_target_by_half(degrees, repeats):
    x = DOSES + (repeats == 1) * np.tile([0, 0.01, 0.02, 0.03], 8)
    y = 100 / (1 + x / 20) + np.tile([-1, 1, -0.5, 0.5], 8)
    tuned = reglab.tune(x, y, degrees, independent=repeats == 1)
    y_hat = np.append(tuned.model.predict(np.arange(1001)), tuned.forecast({"x1": 600}).value)
    assert y.min() - np.ptp(y) / 2 <= y_hat.min() and y_hat.max() <= y.max() + np.ptp(y) / 2


def test_equal_rows_share_a_fold_and_others_get_the_usual_folds():
    folds = reglab.tune(DOSES, np.sqrt(DOSES) + I[:32] % 3).folds
    assert sorted(dose for fold in folds for dose in set(DOSES[fold])) == sorted(set(DOSES))
    np.testing.assert_equal(reglab.tune(*noisy(0)).folds, reglab.folds(60))


@pytest.mark.parametrize("levels", [2, 3, 8])
def test_categories_keep_their_means(levels):
    label = np.arange(160) % levels
    means = 10.0 * (np.arange(levels) * 5 % 7)
    X = np.eye(levels)[:, 1:]
    tuned = reglab.tune(X[label], means[label] + np.random.default_rng(0).normal(size=160))
    assert tuned.model.predict(X) == pytest.approx(means, abs=1)
    assert "Mittelwertmodell" not in repr(tuned)


@pytest.mark.parametrize(("m", "n"), [(8, 1), (12, 2), (40, 1), (100, 3), (15, 30)])
def test_degrees_start_at_one_and_leave_two_rows_for_a_parameter(m, n):
    values = np.random.default_rng(0).normal(size=(m, n + 1))
    expected = [1, *(d for d in range(2, 10) if 2 * math.comb(n + d, n) <= m)]
    assert reglab.tune(values[:, 1:], values[:, 0]).degrees == expected


def test_an_exact_cubic_over_years_gets_degree_three():
    years = np.arange(2000, 2026)
    tuned = reglab.tune(pd.DataFrame({"Jahr": years}), (years - 2020) ** 3)
    forecast = tuned.forecast({"Jahr": 2026})
    assert (tuned.degree, forecast.extrapolates) == (3, True)
    assert forecast.value == pytest.approx(216)
    assert tuned.model.theta == pytest.approx([-(2020**3), 3 * 2020**2, -3 * 2020, 1])


def test_a_lower_degree_wins_within_five_percent_or_one_standard_error():
    reasons = set()
    for seed in range(40):
        rng = np.random.default_rng(seed)
        x = rng.uniform(-1, 1, (30, 2000)[seed % 2])
        y = x + 0.3 * x**2 + rng.normal(0, 0.45, len(x))
        lams = [0, *10.0 ** np.arange(-6, 7)]
        found = [reglab.search(x, y, [d], lams, standardize=True) for d in (1, 2)]
        line, bend = (
            (y - reglab.cross_validate(x, y, 5, f.degree, f.lam, True).predictions) ** 2
            for f in found
        )
        gap = line - bend
        near = gap.mean() <= 0.05 * bend.mean(), gap.mean() <= gap.std() / np.sqrt(len(x))
        assert reglab.tune(x, y, [1, 2]).degree == (1 if any(near) else 2)
        reasons.add(near)
    assert len(reasons) == 4


def test_a_long_search_shows_progress_and_noise_is_called_useless(capsys):
    noise = np.random.default_rng(0).normal(size=(30_000, 5))
    assert "Mittelwertmodell ist fast ebenso gut" in repr(reglab.tune(noise[:, 1:], noise[:, 0], 1))
    assert "Kreuzvalidierung: Grad 1" in capsys.readouterr().out


@pytest.mark.parametrize("leak", [lambda y: 1.19 * y, lambda y: np.log(y + 5), np.exp])
def test_a_feature_that_gives_the_target_away_is_asked_about(leak):
    X, y = noisy(0)
    y = (y / 3).rename("Netto")
    X, X_test, y, y_test = reglab.split(X.assign(Brutto=leak(y)), y)
    tuned = reglab.tune(X, y)
    for report in (tuned.report, tuned.score(X_test, y_test)):
        (question,) = [line for line in report.below if "bekannt, bevor „Netto“" in line]
        assert question.startswith("„Brutto“")
    assert "Datenleck" not in repr(reglab.tune(X[["a", "b"]], y))


@pytest.mark.parametrize("seed", range(8))
def test_an_independent_table_of_grades_is_scored(seed):
    rng = np.random.default_rng(seed)

    def grades():
        table = pd.DataFrame(
            {"Stunden": rng.integers(0, 12, 80), "Besuche": rng.integers(0, 4, 80)}
        )
        table["Note"] = np.clip(6 - table["Stunden"] // 3 + rng.integers(-1, 2, 80), 1, 6)
        return reglab.examples(table, "Note", ["Stunden", "Besuche"])

    tuned, (X, y) = reglab.tune(*grades()), grades()
    score = tuned.score(X[["Besuche", "Stunden"]], y)
    assert score.rmse == pytest.approx(np.sqrt(np.mean((y - tuned.model.predict(X)) ** 2)))
    assert "Zwilling" not in repr(score)


def test_a_feature_may_be_constant_in_one_of_two_tables():
    def examples(a, g):
        return reglab.examples(pd.DataFrame({"a": a, "g": g, "y": 2 * a + 5 * g}), "y", ["a", "g"])

    mixed, same = examples(I, I % 2), examples(I + 0.5, 1)
    assert reglab.tune(*mixed).score(*same).rmse == pytest.approx(0, abs=1e-6)
    assert reglab.tune(*same).score(*mixed).rmse == pytest.approx(5 / 2**0.5)


def test_features_that_add_up_to_the_target_are_asked_about():
    X, y = noisy(0)
    assert "Datenleck" in repr(reglab.tune(X, X["a"] + 5 * X["b"]))


@pytest.mark.parametrize("numbered_anew", [True, False])
def test_twins_in_training_are_named_and_do_not_help(numbered_anew):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(25, 9)))
    table = pd.concat([noise] * 4, ignore_index=numbered_anew)
    X, X_test, y, y_test = reglab.split(table.iloc[:, 1:], table[0])
    tuned = reglab.tune(X, y, [2])
    score = tuned.score(X_test, y_test)
    assert "Zwilling im Training: 20 von 20" in repr(score)
    unseen = {}
    for fold in tuned.folds:
        rest = np.delete(np.arange(80), fold)
        model = reglab.fit(X.iloc[rest], y.iloc[rest], 2, tuned.lam, standardize=True)
        unseen |= dict(zip(y.iloc[fold], model.predict(X.iloc[fold]), strict=True))
    assert score.rmse == pytest.approx(np.sqrt(np.mean((y_test - y_test.map(unseen)) ** 2)))
    assert score.rmse > np.sqrt(np.mean((y_test - tuned.model.predict(X_test)) ** 2))


def test_no_score_on_rows_from_training_or_on_other_columns():
    X, y = noisy(0)
    tuned = reglab.tune(*reglab.split(X, y)[::2])
    with pytest.raises(InvalidValueError, match="aus dem Training"):
        tuned.score(*reglab.split(X, y, seed=1)[1::2])
    for test in ((X[["a"]], y), (X, y.rename("z"))):
        with pytest.raises(InvalidValueError, match="andere Spalten"):
            tuned.score(*test)
    with pytest.raises(InvalidValueError, match="nicht dieselben Zeilen"):
        reglab.tune(reglab.split(X, y)[0], reglab.split(X, y, seed=1)[2])
    assert "60 von 60" in repr(reglab.tune(X.values, y.values).score(X.values, y.values))


def test_a_forecast_knows_ranges_and_combinations():
    a = np.linspace(0, 10, 200)
    X = pd.DataFrame({"a": a, "b": a + np.sin(40 * a)})
    tuned = reglab.tune(X, 1 + 2 * X["a"] - X["b"], degrees=[1])
    assert tuned.forecast({"b": 5, "a": 5.5}).value == pytest.approx(7)
    assert not any(tuned.forecast(row).extrapolates for _, row in X.iterrows())
    assert "Kombination" in repr(tuned.forecast({"a": 1, "b": 9}))
    assert repr(tuned.forecast({"a": 10.1, "b": 10})).count("außerhalb") == 1
    for values, cause in [
        ({"a": 1}, "fehlt ein Wert für „b“"),
        ({"a": 1, "b": 1, "B": 2}, "kennt „B“ nicht"),
        ({"a": (1, 5), "b": 1}, "einzelne Zahl"),
        ({"a": np.nan, "b": 1}, "einzelne Zahl"),
    ]:
        with pytest.raises(InvalidValueError, match=cause):
            tuned.forecast(values)


def test_the_score_says_when_a_test_row_lies_far_out():
    tuned = reglab.tune(I, (I - 20) ** 2)
    assert "Bei 1 Testzeile extrapoliert" in repr(tuned.score([3.5, 500], [270, 400]))
    assert "extrapoliert" not in repr(tuned.score([3.5, 40], [270, 400]))
