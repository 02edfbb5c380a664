"""Answers to chapter 10's exercises that were found in another way than the shown solutions."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.feature_selection import f_regression as score_columns
from sklearn.linear_model import Lasso, LinearRegression, lars_path
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale

import reglab


def fit_reference(X, y, lam):
    model = Lasso(lam / (2 * len(y)), tol=1e-14) if lam else LinearRegression()
    return model.fit(X, y)


def compute_loo_mse(model, X, y):
    return np.mean((cross_val_predict(model, X, y, cv=LeaveOneOut()) - y) ** 2)


def test_lasso_line_by_scikit_learn():
    X, y = [[0], [2], [4]], [11, 4, 3]
    model = fit_reference(X, y, 12)
    lam_max = next(lam for lam in range(100) if abs(fit_reference(X, y, lam).coef_[0]) < 1e-12)
    answer = {"theta_0": model.intercept_, "theta_1": model.coef_[0], "lam_max": lam_max}
    assert reglab.check("lasso_line", answer).passed


def test_orthonormal_lasso_by_scikit_learn():
    assert reglab.check(
        "orthonormal_lasso", lambda Q, y, lam: fit_reference(Q, y, lam).coef_
    ).passed


def test_orthonormal_lasso_rejects_the_course_solver():
    def orthonormal_lasso(Q, y, lam):
        return reglab.fit_lasso(Q, y, lam=lam).theta[1:]

    assert not reglab.check("orthonormal_lasso", orthonormal_lasso).passed


def test_lasso_budget_by_scikit_learn():
    Q = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2
    thetas = {lam: fit_reference(Q, Q @ [5, -3, 1], lam).coef_ for lam in range(11)}
    (lam,) = [lam for lam, theta in thetas.items() if abs(theta).sum() == pytest.approx(4)]
    assert reglab.check("lasso_budget", {"lam": lam, "theta": thetas[lam]}).passed


def test_lasso_lam_max_by_scikit_learn():
    def lasso_lam_max(X, y):
        alphas, *_ = lars_path(scale(X), y - y.mean(), method="lasso")
        return 2 * len(y) * alphas[0]

    assert reglab.check("lasso_lam_max", lasso_lam_max).passed


def test_stepwise_choice_from_the_table():
    errors = {"A": 40, "B": 70, "C": 80, "AB": 38, "AC": 35, "BC": 20}
    pairs, first = ["AB", "AC", "BC"], min("ABC", key=errors.get)
    best_pair = min(pairs, key=errors.get)
    answer = {
        "vorwaerts": set(min((pair for pair in pairs if first in pair), key=errors.get)),
        "rueckwaerts": min(best_pair, key=errors.get),  # a single letter instead of a set
        "beste": list(best_pair),
        "modelle": 1 + sum(range(21)),
    }
    assert reglab.check("stepwise_choice", answer).passed


def test_selection_loo_mse_by_scikit_learn():
    model = make_pipeline(SelectKBest(score_columns, k=1), LinearRegression())
    assert reglab.check("selection_loo_mse", lambda X, y: compute_loo_mse(model, X, y)).passed


def test_selecting_before_the_split_is_recognised():
    def selection_loo_mse(X, y):
        column = SelectKBest(score_columns, k=1).fit_transform(X, y)
        return compute_loo_mse(LinearRegression(), column, y)

    assert (
        "mit allen Zeilen" in reglab.check("selection_loo_mse", selection_loo_mse).verdict.message
    )
