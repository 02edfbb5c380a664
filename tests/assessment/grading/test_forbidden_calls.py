import sys
from functools import partial

import numpy as np
import pytest

import reglab
from reglab import Exercise, check

R2 = "def a(y, h):\n    return 1 - np.sum((y - h) ** 2) / np.sum((y - y.mean()) ** 2)"
SLOPE = "def a(x, y):\n    return np.cov(x, y)[0, 1] / np.var(x, ddof=1)"
TRIALS = [(np.array([1.0, 2, 4]), np.array([1.0, 3, 3]))]
r2_alias = reglab.r2


@pytest.mark.parametrize(
    ("solution", "rule", "answer", "should_pass"),
    [
        (R2, "reglab", reglab.r2, False),
        (R2, "reglab", partial(reglab.r2), False),
        (R2, "reglab", lambda y, h: float(r2_alias(y, h)), False),
        (R2, "reglab.r2", lambda y, h: r2_alias(y, h), False),
        (R2, "reglab.r2", lambda y, h: 1 - reglab.squared_error(y, h) / (3 * y.var()), True),
        (R2, "reglab", lambda y, h: 1 - np.mean((y - h) ** 2) / y.var(), True),
        (SLOPE, "reglab", lambda x, y: reglab.fit(x, y).theta[1], False),
        (SLOPE, "numpy.polyfit", lambda x, y: np.polyfit(x, y, 1)[0], False),
        (SLOPE, "numpy.linalg.lstsq", lambda x, y: np.polyfit(x, y, 1)[0], True),
        (SLOPE, "reglab.fit(standardize=True)", lambda x, y: reglab.fit(x, y).theta[1], True),
    ],
)
def test_a_forbidden_call_fails(solution, rule, answer, should_pass):
    profile_function = sys.getprofile()
    assert check(Exercise(solution, trials=TRIALS), answer).passed
    card = check(Exercise(solution, trials=TRIALS, without=[rule]), answer)
    assert card.passed == should_pass
    assert should_pass or f"ohne {rule}." in card.verdict.message
    assert sys.getprofile() is profile_function


def test_course_exercises_forbid_calls_of_reglab():
    def ridge_theta(X, y, lam):
        return reglab.fit(X, y, lam=lam).theta

    def ridge_forecast(X_train, y_train, X_test, lam):
        return reglab.fit(X_train, y_train, lam=lam, standardize=True).predict(X_test)

    def holdout_r2(x_train, y_train, x_test, y_test):
        return reglab.r2(y_test, reglab.fit(x_train, y_train).predict(x_test))

    for answer in (ridge_theta, ridge_forecast, holdout_r2):
        assert "selbst rechnen" in check(answer.__name__, answer).verdict.message
