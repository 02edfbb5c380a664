"""Answers found by another route than the worked solutions."""

import itertools
import statistics

import numpy as np
import pytest

import reglab


def test_wheel_of_fortune_from_its_four_equal_sectors():
    points = [0, 0, 2, 6]
    gains = [3 * x - 5 for x in points]
    answer = {
        "E(X)": statistics.mean(points),
        "Var(X)": statistics.pvariance(points),
        "E(G)": statistics.mean(gains),
        "Var(G)": statistics.pvariance(gains),
    }
    assert reglab.check("wheel_of_fortune", answer).passed


def test_mean_losses_with_a_loop():
    def losses(y, y_hat):
        rows = [
            (abs(a - b), (a - b) ** 2, 0 if a == b else 1) for a, b in zip(y, y_hat, strict=True)
        ]
        return [sum(column) / len(y) for column in zip(*rows, strict=True)]

    assert reglab.check("mean_losses", losses).passed


def test_four_models_with_the_error_counted_case_by_case():
    cases = itertools.product([5 - 2, 5 + 2], [0, 2, 2, 4])
    error = statistics.mean((y - y_hat) ** 2 for y, y_hat in cases)
    assert reglab.check("four_models", {"Bias²": 9, "Varianz": 2, "EPE": error}).passed


def test_bias2_as_what_the_variance_leaves_of_the_distance_to_the_truth():
    def parts(predictions, truth):
        variance = statistics.mean(statistics.pvariance(column) for column in predictions.T)
        return np.mean((predictions - truth) ** 2) - variance, variance

    assert reglab.check("mean_bias2_and_variance", parts).passed


def test_true_error_by_hand():
    assert reglab.check("true_error", {"σ²": 5, "neue Zielwerte": 6}).passed


def compute_car_errors(X, y):
    """Training and leave-one-out MSE through the hat matrix, with no refit."""
    hat = X @ np.linalg.pinv(X)
    residuals = y - hat @ y
    return [round(np.mean(r**2), 1) for r in (residuals, residuals / (1 - hat.diagonal()))]


def expand_quadratic(table):
    columns = [np.ones(len(table)), *((table - table.mean(axis=0)) / table.std(axis=0)).T]
    return np.column_stack([a * b for a, b in itertools.combinations_with_replacement(columns, 2)])


@pytest.fixture
def cars():
    table = reglab.load("auto").iloc[:, 3:].to_numpy(float)
    return table[:, :-1], table[:, -1]


def test_car_diagnosis_through_the_hat_matrix(cars):
    X, y = cars
    answer = {
        "MSE A": compute_car_errors(np.vander(X[:, 1], 2), y),
        "MSE B": compute_car_errors(expand_quadratic(X[::10]), y[::10]),
        "Problem A": "bias",
        "Problem B": "Varianz",
    }
    assert reglab.check("car_diagnosis", answer).passed


def test_the_explanation_of_the_diagnosis_quotes_true_errors(cars):
    X, y = cars
    explanation = reglab.solution("car_diagnosis").data
    for design in (expand_quadratic(X[:, [1]]), expand_quadratic(X)):
        assert f"{compute_car_errors(design, y)[1]}".replace(".", ",") in explanation


def test_verzerrung_is_another_word_for_bias():
    answer = {"MSE A": [23.9, 24.2], "MSE B": [17.0, 74.8], "Problem B": "Varianz"}
    assert reglab.check("car_diagnosis", answer | {"Problem A": "Verzerrung"}).passed


def test_the_library_may_not_do_the_decomposition_for_the_student():
    def parts(predictions, truth):
        decomposition = reglab.decompose(predictions, truth, 0)
        return decomposition.bias2.mean(), decomposition.variance.mean()

    verdict = reglab.check("mean_bias2_and_variance", parts)
    assert not verdict.passed
    assert "reglab" in str(verdict)
