"""Chapter 11: the figures and the numbers in the prose, against scipy and scikit-learn."""

import itertools
import random

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.neighbors import KNeighborsRegressor

from reglab.course.figures.chapter_11 import FIGURES, flexible_models, losses, minibatch
from reglab.course.figures.chapter_11.robust_lines import (
    compute_huber_loss,
    fit_absolute_line,
    fit_huber_line,
)
from reglab.formatting import format_number
from support.course_files import read_chapter_notebook
from support.figure_driver import perform_gesture, read_text

OUTLIER_CONTROLS = FIGURES["verlust_ausreisser"].controls


def read_cell_output(cell_id):
    (cell,) = [cell for cell in read_chapter_notebook(11).cells if cell.id == cell_id]
    return "".join(output.text for output in cell.outputs)


def create_outlier_data(outlier_x=8.0, outlier_y=12.0, middle_y=4.0):
    x = np.append(losses.INLIER_X, [losses.MIDDLE_X, outlier_x])
    return x, np.append(losses.INLIER_Y, [middle_y, outlier_y])


def generate_outlier_positions(random_count):
    """Yield (outlier_x, outlier_y, middle_y, delta): all corners, and then seeded positions."""
    options = [control.values for control in OUTLIER_CONTROLS.values()]
    yield from itertools.product(*((values[0], values[-1]) for values in options))
    rng = random.Random(0)
    for _ in range(random_count):
        yield tuple(map(rng.choice, options))


def solve_absolute_line(x, y):
    identity = np.eye(len(x))
    return optimize.linprog(
        [0, 0] + [1] * (2 * len(x)),
        A_eq=np.column_stack([np.ones_like(x), x, identity, -identity]),
        b_eq=y,
        bounds=[(None, None)] * 2 + [(0, None)] * (2 * len(x)),
    ).x[:2]


def solve_huber_line(x, y, delta):
    """Solve the two gradient equations by nested root finding."""

    def solve_intercept(slope):
        return optimize.brentq(
            lambda intercept: np.clip(y - intercept - slope * x, -delta, delta).sum(), -1e3, 1e3
        )

    slope = optimize.brentq(
        lambda slope: x @ np.clip(y - solve_intercept(slope) - slope * x, -delta, delta), -20, 20
    )
    return np.array([solve_intercept(slope), slope])


def read_lines(**values):
    """Return the displayed θ of the squared, the absolute and the Huber line, (3, 2)."""
    text = read_text("verlust_ausreisser", **values).replace(",", ".").replace("−", "-")
    pairs = [line.split("(")[1].rstrip(")").split(";") for line in text.splitlines()[:3]]
    return np.array(pairs, float)


def test_the_best_constants_are_the_mean_and_the_median():
    text = read_text("verlust_konstante")
    assert "Mittelwert 6,0: MSE = 22,00" in text  # (16 + 9 + 4 + 0 + 81) / 5
    assert "Median 4,0: MAE = 3,20" in text  # (2 + 1 + 0 + 2 + 11) / 5
    assert "c = 10,0: MSE = 38,00" in text
    values = perform_gesture("verlust_konstante", (15, 0), (20, 0))
    text = read_text("verlust_konstante", **values)
    assert "Mittelwert 7,0" in text
    assert "Median 4,0" in text


def test_the_huber_loss_agrees_with_scipy():
    residuals = np.linspace(-10, 10, 41)
    assert compute_huber_loss(residuals, 2) == pytest.approx(special.huber(2, residuals))
    assert special.huber(2, [1, -10]).tolist() == [0.5, 18]


def test_the_displayed_lines_agree_with_scipy():
    for *coordinates, delta in generate_outlier_positions(60):
        x, y = create_outlier_data(*coordinates)
        expected = np.array(
            [np.polyfit(x, y, 1)[::-1], solve_absolute_line(x, y), solve_huber_line(x, y, delta)]
        )
        assert fit_absolute_line(x, y) == pytest.approx(expected[1], abs=1e-7)
        assert fit_huber_line(x, y, delta) == pytest.approx(expected[2], abs=1e-7)
        values = dict(zip(OUTLIER_CONTROLS, [*coordinates, delta], strict=True))
        assert read_lines(**values) == pytest.approx(expected, abs=0.00501)


def test_the_huber_gradient_vanishes_at_random_positions():
    for *coordinates, delta in generate_outlier_positions(1500):
        x, y = create_outlier_data(*coordinates)
        intercept, slope = fit_huber_line(x, y, delta)
        clipped = np.clip(y - intercept - slope * x, -delta, delta)
        assert [clipped.sum(), clipped @ x] == pytest.approx([0, 0], abs=1e-9)


def test_only_the_squared_loss_follows_a_rising_outlier():
    before, after = read_lines(), read_lines(outlier_y=18.0)
    assert after[0, 1] > before[0, 1] + 0.4
    assert after[1:].tolist() == before[1:].tolist()


def test_delta_moves_the_huber_line_between_the_other_two():
    _, absolute, huber = read_lines(delta=0.01)
    assert huber == pytest.approx(absolute, abs=0.1)
    squared, _, huber = read_lines(delta=4.5)
    assert huber.tolist() == squared.tolist()


def test_a_leverage_point_makes_all_three_lines_fall():
    values = perform_gesture("verlust_ausreisser", (8, 12), (21, -3))
    assert (read_lines(**values)[:, 1] < 0).all()


def test_the_huber_descent_in_the_notebook_has_converged():
    x, y = np.arange(1.0, 6), np.array([2.0, 4, 6, 8, 30])
    for delta in (100, 1, 0.1):
        intercept, slope = solve_huber_line(x, y, delta)
        assert f"θ₀ = {intercept:5.2f}   θ₁ = {slope:.2f}" in read_cell_output("huber-code")


def test_the_stored_outputs_support_the_prose():
    assert "LinearRegression  Steigung 50 → 40" in read_cell_output("huber-sklearn")
    assert "HuberRegressor    Steigung 50 → 50" in read_cell_output("huber-sklearn")
    assert read_cell_output("logistisch-code").count("(-3.8; 8.7)") == 2
    _, empirical, true = np.loadtxt(read_cell_output("risiko-code").splitlines()[1:]).T
    assert empirical[0] > empirical[1] > empirical[2]
    assert true[1] < min(true[0], true[2])


@pytest.mark.parametrize(
    ("noise", "distribution", "best_values", "error_text"),
    [
        ("gauss", stats.norm, {"height": 4.4, "slope": 1.1, "scale": 1.0}, "L = 5,10"),
        ("laplace", stats.laplace, {"height": 4.0, "slope": 1.0, "scale": 0.8}, "Σ|r| = 4,00"),
    ],
)
def test_the_likelihood_and_its_maximum(noise, distribution, best_values, error_text):
    x, y = np.arange(1, 6), np.array([2, 4, 3, 7, 6])

    def compute_value(height, slope, scale):
        return distribution.logpdf(y, height + slope * (x - 3), abs(scale)).sum()

    result = optimize.minimize(lambda v: -compute_value(*v), [4.2, 1, 1], method="Nelder-Mead")
    assert result.x == pytest.approx(list(best_values.values()), abs=0.02)
    text = read_text("likelihood_gerade", noise=noise, **best_values)
    for label in ("Ihre Wahl", "Maximum"):
        assert f"{label}: {format_number(-result.fun, 2)}" in text
    assert error_text in text
    expected = format_number(compute_value(5, 0.3, 2), 2)
    assert f"Ihre Wahl: {expected}" in read_text("likelihood_gerade", noise=noise, scale=2.0)


@pytest.mark.parametrize(
    ("prior", "distribution"), [("gauss", stats.norm), ("laplace", stats.laplace)]
)
def test_the_map_slope_maximises_the_posterior(prior, distribution):
    slopes = np.arange(-2000, 4000) / 1000
    for estimate, scale, m in itertools.product((-1.5, 0.5, 2.0), (0.1, 0.5, 1.9), (2, 4, 100)):
        x = np.resize([-1, 1], m)
        log_likelihood = stats.norm.logpdf(estimate * x, np.outer(slopes, x)).sum(axis=1)
        expected = slopes[np.argmax(log_likelihood + distribution.logpdf(slopes, 0, scale))]
        text = read_text("prior_und_posterior", estimate=estimate, scale=scale, m=m, prior=prior)
        displayed = text.split("MAP: θ₁ = ")[1].split()[0].replace(",", ".").replace("−", "-")
        assert float(displayed) == pytest.approx(expected, abs=0.006)


def test_the_map_slopes_in_the_prose():
    for values, expected in [
        ({}, "1,00"),
        ({"m": 100}, "1,92"),
        ({"prior": "laplace", "estimate": 0.5}, "0,00"),
        ({"prior": "laplace", "estimate": 0.6}, "0,10"),
    ]:
        assert f"MAP: θ₁ = {expected}" in read_text("prior_und_posterior", **values)


def test_the_stochastic_path_agrees_with_scikit_learn():
    rng = np.random.default_rng(1)
    order = np.concatenate([rng.permutation(32) for _ in range(10)])
    # scikit-learn's loss is r²/2, so its rate is twice ours.
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.02, shuffle=False)
    peer.partial_fit(minibatch.X[order, None], minibatch.Y[order])
    path = minibatch.compute_descent_path((0, 0), 1, 0.01, False, 1)
    assert path[-1] == pytest.approx([*peer.intercept_, *peer.coef_])


def test_stochastic_descent_leads_at_first_and_settles_only_with_decay():
    def compute_errors(batch_size, decay=False):
        path = minibatch.compute_descent_path((-1, 0.5), batch_size, 0.1, decay, 1)
        return minibatch.compute_mse(path[:: 32 // batch_size])

    stochastic, batch = compute_errors(1), compute_errors(32)
    assert stochastic[1] < batch[1] / 3
    assert batch[-1] < stochastic[-1]
    assert (np.diff(batch) < 0).all()
    _, (squared_error,), *_ = np.polyfit(minibatch.X, minibatch.Y, 1, full=True)
    assert round(squared_error / 32, 2) == 1.15
    assert "am Ende: 1,15\nMinimum: 1,15" in read_text("minibatch_pfad", batch_size=1, decay=True)


def test_the_closed_form_iterates_are_those_of_gradient_descent():
    design = flexible_models.build_design_matrix(flexible_models.X, "bells", 18)
    step = np.eye(20)  # one descent step as an affine map of (θ, 1)
    step[:19] -= 0.2 * 2 / 20 * design.T @ np.column_stack([design, -flexible_models.Y])
    expected = [np.linalg.matrix_power(step, n)[:19, 19] for n in flexible_models.STEP_COUNTS]
    assert flexible_models.compute_descent_iterates() == pytest.approx(np.array(expected), abs=1e-6)
    assert (np.diff(np.linalg.norm(expected, axis=1)) > 0).all()
    assert "Validierung: 0,204\nbester Halt: Schritt 20" in read_text("early_stopping")
    assert "Validierung: 0,114" in read_text("early_stopping", step_count=20)


@pytest.mark.parametrize("k", [1, 3, 20])
def test_the_neighbors_agree_with_scikit_learn(k):
    x, y = flexible_models.X[:, None], flexible_models.Y
    peer = KNeighborsRegressor(k).fit(x, y)
    for x0 in (-0.05, 0.5, 1.35):
        lines = read_text("basis_oder_nachbarn", k=k, x0=x0).splitlines()
        assert lines[4].endswith(f"= {format_number(peer.predict([[x0]])[0], 2)}")
        assert lines[5].endswith(f"= {format_number(np.mean((peer.predict(x) - y) ** 2), 3)}")


def test_each_basis_extrapolates_as_the_prose_says():
    def predict(basis):
        x = np.append(flexible_models.X, [1.1, 1.35, 1.6, 3])
        features = flexible_models.build_design_matrix(x, basis, 4)[:, 1:]
        peer = LinearRegression().fit(features[:20], flexible_models.Y)
        predictions = peer.predict(features[20:])
        text = read_text("basis_oder_nachbarn", basis=basis, x0=1.35)
        assert text.splitlines()[1] == f"h(1,35) = {format_number(predictions[1], 2)}"
        return predictions, peer.intercept_

    assert abs(predict("powers")[0][1]) > 2.5
    assert np.diff(predict("hinges")[0][:3], 2) == pytest.approx([0], abs=1e-9)
    assert np.ptp(predict("steps")[0]) == pytest.approx(0, abs=1e-9)
    predictions, intercept = predict("bells")
    assert predictions[-1] == pytest.approx(intercept, abs=0.01)
