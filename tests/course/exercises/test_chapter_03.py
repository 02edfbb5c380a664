"""Right answers to chapter 3, found without its solutions."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import reglab


def expand_with_sklearn(X):
    return PolynomialFeatures(2, include_bias=False).fit_transform(X)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("parabola_by_hand", [1, -3, 2]),
        ("power_matrix", np.polynomial.polynomial.polyvander),
        ("linear_models", {"A", "C", "E"}),
        ("linear_models", "A, C, E"),
        ("linear_models", ["e", "a", "c"]),
        ("quadratic_columns", expand_with_sklearn),
        ("quadratic_columns", lambda X: expand_with_sklearn(X)[:, ::-1]),
        ("pixel_columns", {"Spalten": 5150, "gemischt": 100 * 99 // 2}),
    ],
)
def test_an_independent_answer_passes(name, answer):
    assert reglab.check(name, answer).passed


def test_the_verdict_on_fuel_agrees_with_the_leverage_formula():
    cars = reglab.load("auto")
    x, y = cars["Gewicht (lb)"].to_numpy() / 1000, 235.2 / cars["Reichweite (mpg)"].to_numpy()
    answer = {"Wahl": 1}
    for degree in (1, 2):
        X = np.vander(x, degree + 1)
        hat = X @ np.linalg.pinv(X)
        left_out = (y - hat @ y) / (1 - np.diag(hat))
        answer[f"Grad {degree}"] = round(1 - np.mean(left_out**2) / np.var(y), 3)
    assert reglab.check("fuel_verdict", answer).passed


@pytest.mark.parametrize("decimals", [3, 9])
@pytest.mark.parametrize("k", [5, 10, None])
def test_fuel_scored_another_way_is_told_the_real_difference(k, decimals):
    cars = reglab.load("auto")
    x, y = cars["Gewicht (lb)"], 235.2 / cars["Reichweite (mpg)"]
    answer = {"Wahl": 1}
    for degree in (1, 2):
        training = reglab.r2(y, reglab.fit(x, y, degree).predict(x))
        score = reglab.cross_validate(x, y, k, degree).r2_pooled if k else training
        answer[f"Grad {degree}"] = round(score, decimals)
    message = reglab.check("fuel_verdict", answer).verdict.message
    assert (f"k = {k} Blöcken" if k else "Trainings-R²") in message


def check_plot(draw):
    def answer(x, y, degree, ax):
        draw(ax, x, y - np.polyval(np.polyfit(x, y, degree), x))
        ax.set_xlabel("Fläche")
        ax.set_ylabel("Rest")

    return reglab.check("residual_plot", answer)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, x, r: ax.stem(x, r),
        lambda ax, x, r: ax.plot(x[::-1], r[::-1], "x", x, 0 * x, "k--"),
        lambda ax, x, r: (ax.scatter(x, r, c=r), ax.hlines(0, x.min(), x.max())),
        lambda ax, x, r: ([*map(ax.scatter, x, r, strict=False)], ax.vlines(x, 0, r), ax.axhline()),
    ],
)
def test_a_residual_plot_passes_however_it_was_drawn_and_opens_no_figure(draw):
    before = plt.get_fignums()
    assert check_plot(draw).passed
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, x, r: (ax.scatter(r, x), ax.axhline(0)),
        lambda ax, x, r: (ax.scatter(x, abs(r)), ax.axhline(0)),
        lambda ax, x, r: (ax.scatter(x[1:], r[1:]), ax.axhline(0)),
        lambda ax, x, r: (ax.scatter(x, r), ax.axvline(0)),
        lambda ax, x, r: (ax.scatter(x, r), ax.axhline(1)),
    ],
)
def test_another_plot_does_not_pass(draw):
    assert check_plot(draw).verdict.state == "wrong"
