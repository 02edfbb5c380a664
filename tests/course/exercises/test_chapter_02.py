"""Right answers to chapter 2, found without its solutions."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict

import reglab


def score_with_sklearn(x_train, y_train, x_test, y_test):
    return LinearRegression().fit(x_train[:, None], y_train).score(x_test[:, None], y_test)


def assign_folds_by_loop(m, k):
    folds = [[] for _ in range(k)]
    for card in range(m):
        folds[card % k].append(card)
    return folds


def cross_validate_with_sklearn(x, y, k):
    scores, total = [], 0
    for train, test in KFold(k).split(x):
        model = LinearRegression().fit(x[train, None], y[train])
        scores.append(model.score(x[test, None], y[test]))
        total += np.sum((y[test] - model.predict(x[test, None])) ** 2)
    return sum(scores) / k, total / len(y)


def test_the_library_may_not_cross_validate_for_the_student():
    def call_library(x, y, k):
        cv = reglab.cross_validate(x, y, k, shuffle=False)
        return cv.r2_mean, cv.mse

    verdict = reglab.check("own_cross_validation", call_library).verdict
    assert "ohne reglab.cross_validate" in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("r2_by_hand", 0.75),
        ("holdout_r2", score_with_sklearn),
        ("dealt_folds", assign_folds_by_loop),
        ("dealt_folds", lambda m, k: [set(range(j, m, k)) for j in reversed(range(k))]),
        ("own_cross_validation", cross_validate_with_sklearn),
        ("mean_model_loo", {"MSE": 19.5, "R2": -1.25}),
    ],
)
def test_an_independent_answer_passes(name, answer):
    assert reglab.check(name, answer).passed


def test_the_verdict_on_the_bills_agrees_with_scikit_learn():
    birds = reglab.load("penguins").dropna(subset=["Masse (g)"])
    X, y = birds[["Schnabelhöhe (mm)"]], birds["Masse (g)"]
    shuffled = [(np.delete(np.arange(342), rows), rows) for rows in reglab.folds(342, 5)]
    answer = {"besser": "Schnabellänge"}
    for key, cv in (("sortiert", KFold(5)), ("gemischt", shuffled)):
        y_hat = cross_val_predict(LinearRegression(), X, y, cv=cv)
        answer[key] = round(1 - np.mean((y - y_hat) ** 2) / np.var(y), 3)
    assert reglab.check("bill_verdict", answer).passed
    assert reglab.check("bill_verdict", answer | {"besser": "Schnabellänge (mm)"}).passed
    assert reglab.check("bill_verdict", answer | {"besser": "Schnabellaenge"}).passed
    assert not reglab.check("bill_verdict", answer | {"besser": "Schnabelhöhe (mm)"}).passed
