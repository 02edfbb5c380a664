"""What chapter 8 says about Auto MPG, read from its figures."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import reglab
from reglab.course.figures.chapter_08 import FEATURES, NUMERIC_FEATURES
from reglab.plotting.primitives import Line
from support.figure_driver import find_marks, perform_gesture, read_curves, read_text


def split_auto(seed=0):
    auto = reglab.load("auto")
    return reglab.split(auto[FEATURES], auto["Reichweite (mpg)"], seed=seed)


def test_correlations_are_those_of_pandas():
    X, _, y, _ = split_auto()
    for feature, name in enumerate(NUMERIC_FEATURES, start=1):
        expected = f"{X[name].corr(y):.2f}".replace(".", ",").replace("-", "−")
        assert f"Korrelation {expected}" in read_text("eigene_daten_ansehen", feature=feature)
    assert "Gewicht (lb)\n314 Beispiele, Korrelation −0,84" in read_text("eigene_daten_ansehen")


@pytest.fixture(scope="module")
def tuned():
    return reglab.tune(*split_auto()[::2])


@pytest.mark.parametrize(
    ("degree", "lam", "mse"), [(1, 0, "17,82"), (1, 1e6, "60,"), (3, 0, "15,43"), (3, 10, "14,66")]
)
def test_the_search_shows_the_errors_that_the_text_names(degree, lam, mse):
    sliders, chosen = read_text("eigene_daten_suche", degree=degree, lam=lam).splitlines()[:2]
    assert f"MSE = {mse}" in sliders
    assert chosen == "Gewählt: Grad 2, λ = 0, MSE = 15,47"


def test_degree_2_adds_one_interaction_and_degree_3_five_more_columns(tuned):
    assert tuned.interactions == ["Hubraum (in³) × Leistung (hp)"]
    assert [trial.parameter_count for trial in tuned.trials.values()][:3] == [8, 9, 14]
    assert tuned.trials[3].lam == 0


def test_the_full_cubic_of_the_quiz_overfits_without_a_penalty():
    X, _, y, _ = split_auto()
    trials = reglab.tune(X[NUMERIC_FEATURES], y).trials
    errors = trials[1].mse, trials[2].mse, trials[3].mse, trials[3].mse_by_lam[0]
    assert np.round(errors).tolist() == [18, 15, 15, 30] and trials[3].parameter_count == 56


def test_the_effects_are_those_in_the_text(tuned):
    X, _, y, _ = split_auto()
    power, weight = tuned.effects["Leistung (hp)"], tuned.effects["Gewicht (lb)"]
    assert np.round([power.value, power.low, power.high], 2).tolist() == [-0.14, -0.2, -0.02]
    assert 1 < abs(weight.value) / weight.standard_error < 1.5
    assert round(tuned.effects["Herkunft", "Japan"].value, 1) == 1.6
    means = y.groupby(X["Herkunft"]).mean()
    assert 10.5 < means["Japan"] - means["USA"] < 11


def test_residuals_open_like_a_funnel_that_the_logarithm_closes(tuned):
    X, _, y, _ = split_auto()
    y_hat = tuned.out_of_fold_predictions
    ((_, shown),) = read_curves("eigene_daten_residuen")
    assert shown == pytest.approx(y.to_numpy() - y_hat)
    assert shown[y_hat < 20].std() / shown[y_hat > 25].std() < 0.5
    lines = find_marks("eigene_daten_residuen", Line)
    (means,) = [line.points[:, 1] for line in lines if len(line.points) == 8]
    assert abs(means).max() < 0.3 * shown.std()

    logarithmic = reglab.tune(X, y, log_target=True)
    y_hat = logarithmic.out_of_fold_predictions
    residuals = np.log(y / y_hat)
    assert 0.8 < residuals[y_hat < 20].std() / residuals[y_hat > 25].std() < 1
    assert round(logarithmic.winner.mse, 2) == 14.24


def test_the_forecasts_are_those_in_the_text(tuned):
    _, X_test, _, y_test = split_auto()
    assert round(tuned.score(X_test, y_test).rmse, 1) == 4.1
    typical = tuned.forecast(tuned.typical_values)
    assert 23 < typical.value < 23.5 and (round(typical.lower), round(typical.upper)) == (14, 32)
    prediction = tuned.predict(X_test)
    assert y_test.between(prediction.lower, prediction.upper).sum() == 76

    def forecast(name, value):
        return tuned.forecast(tuned.typical_values | {name: value})

    assert forecast("Leistung (hp)", 220).extrapolates and forecast("Zylinder", 13).extrapolates
    assert forecast("Zylinder", 8).value > forecast("Zylinder", 4).value
    heavy = forecast("Gewicht (lb)", 6900)
    assert heavy.upper - heavy.lower > typical.upper - typical.lower


@pytest.mark.parametrize(
    ("feature", "x0", "extrapolates"),
    [(4, 50, False), (4, 150, True), (3, 50, False), (3, 100, True)],
)
def test_the_slice_says_where_it_extrapolates(feature, x0, extrapolates):
    text = read_text("eigene_daten_schnitt", feature=feature, x0=x0)
    assert ("(Extrapolation)" in text) == extrapolates


def test_the_final_score_depends_on_the_split():
    splits = map(split_auto, range(10))
    scores = [reglab.tune(*parts[::2]).score(*parts[1::2]).rmse for parts in splits]
    assert (round(min(scores), 1), round(max(scores), 1), np.argmin(scores)) == (2.9, 4.3, 9)


@pytest.mark.parametrize(
    ("terms", "reference", "expected"),
    [
        ("length", 0, ["49,7 g/mm", "R² = 0,759"]),
        ("dummies", 0, ["θ = (4109,6; 40,7; 266,8; −206,5)", "4376 g bei 200 mm", "R² = 0,783"]),
        ("dummies", 1, ["θ = (4376,4; 40,7; −266,8; −473,3)", "4376 g bei 200 mm", "R² = 0,783"]),
        ("interactions", 0, ["106,7; −153,0; 21,8; 1,7)", "32,8 g/mm", "54,6 g/mm"]),
    ],
)
def test_the_penguin_lines_are_those_of_statsmodels(terms, reference, expected):
    text = read_text("pinguine_kategorien", terms=terms, reference=reference)
    assert [part for part in expected if part not in text] == []


def test_handles_set_degree_lam_and_position():
    assert perform_gesture("eigene_daten_suche", (1, 17.82), (2.8, 20))["degree"] == 3
    assert perform_gesture("eigene_daten_suche", (-7.5, 17.82), (2.1, 20), panel=1)["lam"] == 100
    assert perform_gesture("eigene_daten_schnitt", (0.5, 22.35), (155 / 210, 30))["x0"] == 100


def test_a_lam_between_two_steps_is_cross_validated():
    X, _, y, _ = split_auto()
    X = pd.get_dummies(X).drop(columns="Herkunft_USA")
    scaler = make_column_transformer((StandardScaler(), NUMERIC_FEATURES), remainder="passthrough")
    ridge = make_pipeline(scaler, Ridge(alpha=30))
    folds = [(np.delete(np.arange(len(y)), test), test) for test in reglab.folds(len(y))]
    mse = np.mean((y - cross_val_predict(ridge, X, y, cv=folds)) ** 2)
    assert f"λ = 30, MSE = {mse:.4g}".replace(".", ",") in read_text("eigene_daten_suche", lam=30.0)
