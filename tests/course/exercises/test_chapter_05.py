"""Answers that were found in another way than the solutions shown to students."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import reglab


def get_verdict_message(name, answer):
    return reglab.check(name, answer).verdict.message


def test_answers_by_hand():
    assert reglab.check("ridge_costs", [0 + 3 * 4, 2 + 3 * 1]).passed
    assert reglab.check("halved_slope", {"lam": 8, "theta_0": 10.75, "theta_1": 1.75}).passed


def test_ridge_theta_by_scikit_learn():
    def ridge_theta(X, y, lam):
        model = Ridge(lam).fit(X, y)
        return [model.intercept_, *model.coef_]

    assert reglab.check("ridge_theta", ridge_theta).passed


def test_a_penalised_intercept_is_recognised():
    def ridge_theta(X, y, lam):
        return Ridge(lam, fit_intercept=False).fit(np.insert(X, 0, 1, axis=1), y).coef_

    assert "bestrafen θ₀" in get_verdict_message("ridge_theta", ridge_theta)


def test_ridge_forecast_by_scikit_learn():
    def forecast(X, y, X_test, lam):
        return make_pipeline(StandardScaler(), Ridge(lam)).fit(X, y).predict(X_test)

    assert reglab.check("ridge_forecast", forecast).passed


def test_scaling_before_the_split_is_recognised():
    def forecast(X, y, X_test, lam):
        Z = StandardScaler().fit_transform(np.vstack([X, X_test]))
        return Ridge(lam).fit(Z[: len(y)], y).predict(Z[len(y) :])

    assert "vor dem Aufteilen" in get_verdict_message("ridge_forecast", forecast)


@pytest.fixture(scope="module")
def study():
    table = reglab.load("diabetes").to_numpy()
    train, test = (table[:40, :-1], table[:40, -1]), (table[40:, :-1], table[40:, -1])
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": [0, 1, 2, 5, 10, 20, 50, 100]},
        scoring="neg_mean_squared_error",
        cv=LeaveOneOut(),
    ).fit(*train)
    answer = {
        "lam": search.best_params_["ridge__alpha"],
        "r2_ohne": round(LinearRegression().fit(*train).score(*test), 2),
        "r2_mit": round(search.best_estimator_.score(*test), 2),
    }
    return answer, train, test


def test_small_study_by_scikit_learn(study):
    assert reglab.check("small_study", study[0]).passed


def test_wrong_ways_through_the_small_study_are_recognised(study):
    answer, train, test = study
    models = {lam: make_pipeline(StandardScaler(), Ridge(lam)).fit(*train) for lam in (0, 10)}
    for wrong, words in [
        ({"r2_ohne": models[0].score(*train)}, "Trainingsdaten"),
        ({"r2_mit": models[10].score(*train)}, "Trainingsdaten"),
        ({"r2_mit": Ridge(10).fit(*train).score(*test)}, "standardize"),
    ]:
        assert words in get_verdict_message("small_study", answer | wrong)


def test_the_simplest_good_lam_is_not_reported_as_leakage(study):
    answer, (X, y), test = study
    models = {lam: make_pipeline(StandardScaler(), Ridge(lam)) for lam in (10, 20)}
    errors = [np.mean((y - cross_val_predict(m, X, y, cv=40)) ** 2) for m in models.values()]
    assert 1.03 < errors[1] / errors[0] < 1.04
    message = get_verdict_message(
        "small_study", answer | {"lam": 20, "r2_mit": models[20].fit(X, y).score(*test)}
    )
    assert "vertretbar" in message
    assert "Testdaten" not in message
