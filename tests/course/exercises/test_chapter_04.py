"""Answers to chapter 4's exercises, found by hand or with numpy's own polynomials."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

import reglab
from reglab.assessment.grading.solution import run_solution
from reglab.course.exercises.chapter_04 import EXERCISES


def compute_mse(model, x, y):
    return np.mean((y - model(x)) ** 2)


def r2_by_degree(x, y, x_test, y_test, degrees):
    errors = np.array([compute_mse(Polynomial.fit(x, y, d), x_test, y_test) for d in degrees])
    return 1 - errors / np.var(y_test)


def simplest_good_degree(degrees, errors, slack):
    return next(d for d, e in zip(degrees, errors, strict=True) if e <= min(errors) * (1 + slack))


def learning_curve_point(x, y, x_test, y_test, degree, m):
    model = Polynomial.fit(x[:m], y[:m], degree)
    return [compute_mse(model, x[:m], y[:m]), compute_mse(model, x_test, y_test)]


@pytest.mark.parametrize("answer", [r2_by_degree, simplest_good_degree, learning_curve_point])
def test_functions_written_another_way_pass(answer):
    assert reglab.check(answer.__name__, answer).passed


@pytest.mark.parametrize("last", [6.125, 6.12, 6.13])
def test_line_and_parabola_by_hand(last):
    answer = {"g Training": 1 + 4 + 1, "h Training": 0, "g Test": 0.25 + 0.25, "h Test": last}
    assert reglab.check("line_or_parabola", answer).passed


def test_the_task_names_the_best_line_and_parabola():
    for coefficients in ([2, 1], [1, 7, -3]):
        model = Polynomial.fit([0, 1, 2], [1, 5, 3], len(coefficients) - 1)
        assert model.convert().coef == pytest.approx(coefficients)


def test_diagnoses_by_eye():
    answer = {"A": "über", "B": "unter", "C": "Über", "D": "passend"}
    assert reglab.check("fit_diagnoses", answer).passed


def test_diagnoses_may_be_written_out():
    answer = {"A": "ueber", "B": "unterangepasst", "C": "Überanpassung", "D": "passend"}
    assert reglab.check("fit_diagnoses", answer).passed
    assert not reglab.check("fit_diagnoses", answer | {"B": "überangepasst"}).passed


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.floats(0.01, 1e6), min_size=1, max_size=9), st.floats(0, 1))
def test_slack_never_raises_the_degree(errors, slack):
    choose = run_solution("simplest_good_degree", EXERCISES["simplest_good_degree"])
    degrees, errors = np.arange(1, len(errors) + 1), np.array(errors)
    assert choose(degrees, errors, slack) <= choose(degrees, errors, 0) == errors.argmin() + 1


def test_strong_cars_with_numpy():
    cars = reglab.load("auto")[["Leistung (hp)", "Reichweite (mpg)"]].to_numpy(float)
    (x, y), strong = cars[cars[:, 0] <= 130].T, cars[cars[:, 0] > 130].T
    inside = dict.fromkeys(range(1, 6), 0.0)
    for degree in inside:
        for rows in reglab.folds(len(y), k=10):
            model = Polynomial.fit(np.delete(x, rows), np.delete(y, rows), degree)
            inside[degree] += compute_mse(model, x[rows], y[rows]) * len(rows) / len(y)
    outside = {
        degree: round(compute_mse(Polynomial.fit(x, y, degree), *strong), 1) for degree in inside
    }
    best = min(inside, key=inside.get)
    answer = {
        "Grad": best,
        "innen": round(inside[best], 1),
        "außen": outside[best],
        "Ursache": "Extrapolation",
    }
    assert reglab.check("strong_cars", answer).passed
    # What the explanation says.
    assert (best, answer["innen"], outside[1], outside[2]) == (4, 22.2, 117.7, 9.0)
    assert outside[best] > 100_000
