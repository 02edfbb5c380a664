"""For each exercise of chapter 8, a right answer that was found another way."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab


def final_errors(y_train, y_test, y_hat):
    guesses = y_hat, [sum(y_train) / len(y_train)] * len(y_test)
    return [math.dist(y_test, guess) / math.sqrt(len(y_test)) for guess in guesses]


def leaves_range(X_train, X_new):
    return [
        any(not min(known) <= x <= max(known) for x, known in zip(row, X_train.T, strict=True))
        for row in X_new
    ]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("rows_left", {"A": 4, "B": 2, "C": 1}),
        ("indicator_columns", lambda labels: pd.get_dummies(labels, drop_first=True)),
        ("honest_features", ["Kilometer zum Zentrum", "Baujahr", "Fläche"]),
        ("final_errors", final_errors),
        ("leaves_range", leaves_range),
        (
            "rent_by_location",
            {"Land": 520, "Zentrum": 760, "Steigung im Zentrum": 11, "Zentrum minus Vorort": 370},
        ),
    ],
)
def test_an_independent_answer_passes(name, answer):
    assert reglab.check(name, answer).passed


def test_the_penguin_study_by_scikit_learn_passes():
    birds = reglab.load("penguins").dropna()
    X = np.column_stack([birds["Flossenlänge (mm)"], birds["Geschlecht"] == "männlich"])
    X, X_test, y, y_test = reglab.split(X, birds["Masse (g)"].to_numpy())
    X, X_test = (part - [X[:, 0].min(), 0] for part in (X, X_test))
    group = pd.DataFrame(X).groupby([0, 1], sort=False).ngroup()  # equal rows share a fold
    tests = [group.isin(fold) for fold in reglab.folds(group.nunique())]
    folds = [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests]

    def ridge(degree, lam):
        return make_pipeline(PolynomialFeatures(degree), StandardScaler(), Ridge(lam, solver="svd"))

    mse = {
        (degree, lam): np.mean((y - cross_val_predict(ridge(degree, lam), X, y, cv=folds)) ** 2)
        for degree in (1, 2, 3)
        for lam in 10.0 ** np.arange(-6, 3)
    }
    good = [key for key in mse if mse[key] <= 1.05 * min(mse.values())]
    model = ridge(*min(good, key=lambda key: (key[0], mse[key]))).fit(X, y)
    answer = {
        "Zeilen": len(birds),
        "RMSE": round(root_mean_squared_error(y_test, model.predict(X_test))),
        "Mittelwertmodell": round(np.sqrt(np.mean((y_test - y.mean()) ** 2))),
    }
    assert reglab.check("penguin_study", answer).passed
