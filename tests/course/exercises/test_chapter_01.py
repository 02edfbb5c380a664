"""Answers to chapter 1 that were found another way than the worked solutions."""

import numpy as np
import pytest

import reglab


def compute_cost_by_loop(X, y, theta):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += (theta[0] + sum(row * theta[1:]) - target) ** 2
    return total


def solve_by_centring(X, y):
    slopes = np.linalg.pinv(X - X.mean(axis=0)) @ y
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]


def step_by_differences(X_D, y, theta, rate):
    """Central differences are exact for a quadratic."""

    def cost(parameters):
        return np.sum((X_D @ parameters - y) ** 2)

    theta -= rate * np.array([(cost(theta + e) - cost(theta - e)) / 2 for e in np.eye(len(theta))])
    return theta


def compute_descent_in_closed_form(X_D, y, rate, steps):
    best = np.linalg.lstsq(X_D, y)[0]
    shrink = np.eye(len(best)) - 2 * rate * X_D.T @ X_D
    path = np.array([best - np.linalg.matrix_power(shrink, t) @ best for t in range(steps + 1)])
    return path[-1], ((path @ X_D.T - y) ** 2).sum(axis=1)


def test_the_library_may_not_descend_for_the_student():
    def call_library(X_D, y, rate, steps):
        run = reglab.descend(X_D[:, 1:], y, rate, steps)
        return run.theta, run.errors

    assert "ohne reglab" in reglab.check("descent_loop", call_library).verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("grade_by_hand", 3.2),
        ("error_by_hand", 1 + 4 + 9),
        ("cost_of_theta", compute_cost_by_loop),
        ("theta_by_hand", (1 / 2, 3 / 2)),
        ("solve_normal_equations", solve_by_centring),
        ("descent_step", step_by_differences),
        ("descent_loop", compute_descent_in_closed_form),
        ("penguin_mass", round(-5780.831 + 49.686 * 215)),
    ],
)
def test_an_independent_answer_passes(name, answer):
    assert reglab.check(name, answer).passed


@pytest.mark.parametrize(
    ("feature", "value"), [("Schnabellänge", 45), ("Schnabelhöhe", 15)], ids=["length", "depth"]
)
def test_a_mass_predicted_from_the_bill_gets_its_mistake_message(feature, value):
    penguins = reglab.load("penguins").dropna(subset="Masse (g)")
    line = np.polyfit(penguins[f"{feature} (mm)"], penguins["Masse (g)"], 1)
    assert feature in reglab.check("penguin_mass", np.polyval(line, value)).verdict.message
