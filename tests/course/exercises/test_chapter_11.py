"""Chapter 11's exercises, solved by other methods than the solutions that students see."""

import statistics

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor

import reglab
from reglab.course.exercises import get_quiz


def test_best_constants_by_search():
    y = [9, 1, 20, 3, 7]
    mse, squared_optimum = min((statistics.mean((v - c) ** 2 for v in y), c) for c in range(21))
    mae, absolute_optimum = min((statistics.mean(abs(v - c) for v in y), c) for c in range(21))
    answer = {
        "c_quadratisch": squared_optimum,
        "mse": mse,
        "c_absolut": absolute_optimum,
        "mae": mae,
    }
    assert list(answer.values()) == [8, 44, 7, 5]
    assert reglab.check("best_constants", answer).passed


def test_huber_risk_by_scipy():
    def compute_risk(y, y_hat, delta):
        return special.huber(delta, y - y_hat).mean()

    assert reglab.check("compute_huber_risk", compute_risk).passed


def test_log_likelihood_by_scipy():
    def compute_value(y, y_hat, sigma):
        return stats.norm.logpdf(y, y_hat, sigma).sum()

    assert reglab.check("compute_log_likelihood", compute_value).passed


def test_a_variance_in_place_of_sigma_is_recognised():
    def compute_value(y, y_hat, sigma):
        return stats.norm.logpdf(y, y_hat, np.sqrt(sigma)).sum()

    assert "Quadrat" in reglab.check("compute_log_likelihood", compute_value).verdict.message


def test_map_slope_by_maximising_the_posterior():
    x, y = np.array([1, 2, 2]), np.array([6, 10, 12])

    def compute_cost(slope, tau):
        return -stats.norm.logpdf(y, slope * x, 2).sum() - stats.norm.logpdf(slope, 0, tau)

    ml_slope, map_slope = (optimize.minimize_scalar(compute_cost, args=(t,)).x for t in (1e6, 0.5))
    assert Ridge(16, fit_intercept=False).fit(x[:, None], y).coef_[0] == pytest.approx(map_slope)
    answer = {"theta_ml": round(ml_slope, 2), "lam": 16, "theta_map": round(map_slope, 2)}
    assert reglab.check("map_slope", answer).passed


def test_minibatch_epoch_by_central_differences_in_place():
    def run_epoch(X_D, y, theta, eta, batch_size):
        for rows in np.split(np.arange(len(y)), range(batch_size, len(y), batch_size)):
            errors = [
                [np.mean((X_D[rows] @ (theta + sign * unit) - y[rows]) ** 2) for unit in np.eye(2)]
                for sign in (1, -1)
            ]
            theta -= eta * np.subtract(*errors) / 2  # exact, because the MSE is quadratic
        return theta

    assert reglab.check("run_minibatch_epoch", run_epoch).passed


def predict_by_scikit_learn(x, y, x0, k):
    return KNeighborsRegressor(k).fit(x[:, None], y).predict([[x0]])[0]


def test_neighbors_by_scikit_learn():
    assert reglab.check("predict_from_neighbors", predict_by_scikit_learn).passed


def test_the_neighbor_quiz_agrees_with_scikit_learn():
    quiz, x = get_quiz("nachbarn_weit_draussen"), np.arange(1.0, 11)
    assert float(list(quiz.options)[quiz.right]) == predict_by_scikit_learn(x, 2 * x, 100, 3)
