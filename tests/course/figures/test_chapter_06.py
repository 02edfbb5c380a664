"""The numbers of chapter 6, and what its text tells the reader to look for."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial.legendre import legvander
from numpy.polynomial.polynomial import polyvander
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import reglab
from reglab.course import figures
from reglab.course.figures.chapter_06 import dimension, experiment, target, u_curves
from reglab.course.figures.sine_data import create_inputs, evaluate_true_function, simulate_targets
from reglab.interactive.controls import LAMBDAS
from support.course_files import get_code_cells
from support.figure_driver import perform_gesture, read_curves, read_text, read_title


def read_numbers(name, label, **values):
    """The numbers that follow `label` in a figure; a single one as such."""
    actual = re.findall(rf"{re.escape(label)}[ :=±]+(−?[\d ]+,?\d*)", read_text(name, **values))
    numbers = [float(text.translate(str.maketrans("−,", "-.", " "))) for text in actual]
    return numbers[0] if len(numbers) == 1 else numbers


def get_cell_output(code):
    (cell,) = [cell for cell in get_code_cells(6) if code in cell.source]
    return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


def compute_total_error(degree, lam=0.0, m=20, sigma=0.3):
    return experiment.scores([degree], [lam], m, sigma, 1)[0, :3].sum()


@pytest.mark.parametrize(
    ("source", "mean", "variance"), [("die", 3.5, 35 / 12), ("uniform", 3, 3), ("normal", 3, 1)]
)
def test_many_draws_settle_at_expectation_and_variance(source, mean, variance):
    name, values = "erwartungswert_und_varianz", {"source": source, "m": 10_000}
    assert read_numbers(name, "bei m = 10 000", **values) == approx([mean, variance], rel=0.03)
    assert read_numbers(name, "E(X)", **values) == mean
    assert read_numbers(name, "Var(X)", **values) == approx(variance, abs=5e-4)


@pytest.mark.parametrize("m", [3, 5, 50])
def test_dividing_by_m_misses_an_mth_of_the_variance(m):
    assert read_numbers("bias_eines_schaetzers", "Bias", m=m) == approx(-1 / m, abs=0.02)
    assert read_numbers("bias_eines_schaetzers", "Bias", m=m, corrected=True) == approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("loss", "best", "least"), [("0/1", 1, 0.6), ("absolut", 2, 1.8), ("quadratisch", 3, 7)]
)
def test_mode_median_and_mean_each_minimise_one_loss(loss, best, least):
    guesses = figures.get_scene("drei_verluste").controls["guess"].values
    losses = {guess: read_numbers("drei_verluste", loss, guess=guess) for guess in guesses}
    assert (min(losses, key=losses.get), losses[best]) == (best, least)


def test_the_mean_of_flexible_models_is_the_truth_and_that_of_lines_is_not():
    def compute_distance(degree):
        x, mean = read_curves("viele_kurven", degree=degree)[-2]
        return abs(mean - np.sin(2 * np.pi * x)).max()

    assert compute_distance(9) < 0.05
    assert compute_distance(1) > 0.7


def test_bias_and_variance_at_a_point_agree_with_200_fits_by_numpy():
    x = np.linspace(0, 1, 20)
    Y = np.sin(2 * np.pi * x) + 0.3 * np.random.default_rng(1).standard_normal((200, 20))
    y_hat = np.polyval(np.polyfit(x, Y.T, 1), 0.2)
    bias = y_hat.mean() - np.sin(0.4 * np.pi)
    assert read_numbers("versatz_und_streuung", "Bias") == approx(bias, abs=5e-4)
    assert read_numbers("versatz_und_streuung", "Varianz") == approx(y_hat.var(), abs=5e-4)
    assert f"{bias:.3f}" in get_cell_output("h_bar = ")


@pytest.mark.parametrize(
    ("values", "bias", "spread"),
    [
        ({}, -0.47, 0.09),
        ({"m": 80}, -0.41, 0.045),
        ({"degree": 9}, 0, 0.17),
        ({"degree": 9, "x0": 0.0}, 0.01, 0.29),
        ({"degree": 9, "lam": 10.0}, -0.53, 0.08),
        ({"x0": 0.5}, 0, 0.07),
        ({"sigma": 0.0}, -0.46, 0),
    ],
)
def test_offset_and_spread_are_as_the_text_says(values, bias, spread):
    actual = [
        read_numbers("versatz_und_streuung", label, **values) for label in ("Bias", "Streuung")
    ]
    assert actual == approx([bias, spread], abs=0.0051)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    st.fixed_dictionaries(
        {
            name: st.sampled_from(control.values)
            for name, control in figures.get_scene("zerlegung_des_fehlers").controls.items()
        }
    )
)
def test_the_sum_meets_the_measured_error_wherever_the_sliders_stand(values):
    name = "zerlegung_des_fehlers"
    expected = approx(read_numbers(name, "Summe", **values), rel=0.05, abs=0.0011)
    assert read_numbers(name, "gemessen", **values) == expected


def test_the_measured_error_comes_from_fresh_targets_and_not_from_the_sum():
    perfect = np.tile(evaluate_true_function(experiment.GRID), (200, 1))
    errors = experiment.measured_error(perfect, 0.3, 1)
    assert errors.mean() == approx(0.09, rel=0.03)
    assert errors.std() > 0.005


def test_the_worked_example():
    assert (
        get_cell_output("decompose([2, 4]")
        == "Bias² 4,0000 + Varianz 1,0000 + Rauschen 0,2500 = 5,2500"
    )


@pytest.mark.parametrize(("values", "best"), [({}, 3), ({"sigma": 0.1}, 5), ({"m": 100}, 5)])
def test_the_valley_over_the_degree(values, best):
    assert min(u_curves.DEGREES, key=lambda degree: compute_total_error(degree, **values)) == best
    assert read_numbers("u_kurve_grad", "bei Grad", **values) == best


def test_the_training_error_has_no_valley_and_falls_below_the_noise():
    errors = [
        read_numbers("u_kurve_grad", "Training", degree=degree) for degree in u_curves.DEGREES
    ]
    assert errors == sorted(errors, reverse=True)
    assert errors[1] > 0.3**2 > errors[2]


def test_lam_trades_variance_for_bias():
    def over(label):
        return [
            read_numbers("u_kurve_lambda", label, lam=lam) for lam in (0.0, 0.001, 0.01, 1.0, 1e6)
        ]

    assert over("Varianz") == [0.248, 0.023, 0.020, 0.013, approx(0.09 / 20, abs=0.001)]
    assert over("Bias²") == [0.001, 0.001, 0.006, 0.092, approx(0.5, abs=0.01)]
    assert over("Training") == sorted(over("Training"))
    assert over("gemessen") == approx(over("Summe"), rel=0.03)


def test_more_noise_asks_for_a_larger_lam():
    quiet, loud = (
        min(LAMBDAS, key=lambda lam: compute_total_error(14, lam, sigma=s)) for s in (0.1, 0.5)
    )
    assert 0 < quiet < loud < 1
    marked = [read_numbers("u_kurve_lambda", "bei λ", sigma=sigma) for sigma in (0.1, 0.5)]
    assert 0 < marked[0] < marked[1] < 1


@pytest.mark.parametrize(("degree", "lam"), [(1, 0.0), (3, 0.0), (9, 0.0), (14, 0.1)])
def test_the_simulation_tends_to_the_closed_form(degree, lam):
    values = {"degree": degree, "lam": lam, "sets": 5000}
    formula = read_numbers("formel_und_simulation", "Formel, im Mittel", **values)
    simulated = read_numbers("formel_und_simulation", "Simulation, im Mittel", **values)
    assert simulated == approx(formula, rel=0.04, abs=1e-4)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from(u_curves.DEGREES), st.sampled_from(experiment.SIZE.values))
def test_the_variance_at_the_training_inputs_is_p_over_m(degree, m):
    parts = reglab.bias_variance_exact(
        evaluate_true_function, create_inputs(m), create_inputs(m), 0.3, degree
    )
    assert parts.variance.mean() == approx((degree + 1) / m * 0.3**2)


def test_random_inputs_make_the_variance_jump_from_sample_to_sample():
    def read_over_samples(label):
        return [read_numbers("zufaellige_eingaben", label, sample=sample) for sample in (1, 2, 3)]

    assert read_over_samples("zufällige Eingaben") == approx([63, 8, 2600], rel=0.03)
    assert read_over_samples("feste Eingaben") == approx([0.03] * 3, abs=0.005)


@pytest.mark.parametrize(
    ("p", "m", "errors"),
    [
        (4, 20, [1.26, 1.2, 0.8]),
        (8, 40, [1.26, 1.2, 0.8]),
        (10, 20, [2.1, 1.5, 0.5]),
        (18, 20, [18.9, 1.9, 0.1]),
    ],
)
def test_each_parameter_widens_the_gap(p, m, errors):
    assert read_numbers("fluch_der_dimension", "Formel", p=p, m=m) == errors
    assert read_numbers("fluch_der_dimension", "simuliert", p=p, m=m)[1:] == approx(
        errors[1:], rel=0.06
    )


def test_the_formula_for_new_inputs_holds_in_the_long_run():
    simulated = np.mean([dimension.simulated_errors(10, 20, seed) for seed in range(20)], axis=0)
    assert simulated == approx(dimension.expected_errors(10, 20), rel=0.02)


def test_the_notebook_measures_new_targets_and_training_error():
    assert re.findall(r"\d\.\d+", get_cell_output("Y_new = ")) == ["0.20", "1.20", "0.80"]


@pytest.mark.parametrize(("bias", "spread", "error"), [(4, 3, 25), (0, 4, 16), (2, 1, 5)])
def test_the_arrows_on_the_target_have_the_bias_and_spread_that_it_states(bias, spread, error):
    hits = target.hits(bias, spread, sample=7)
    assert np.linalg.norm(hits.mean(axis=0)) == approx(bias, abs=1e-12)
    assert np.trace(np.cov(hits.T, bias=True)) == approx(spread**2)
    assert read_numbers("zielscheibe", "im Mittel", bias=bias, spread=spread) == error


@pytest.mark.parametrize(("degree", "lam", "m"), [(1, 0.0, 20), (15, 0.0, 16), (14, 0.01, 100)])
def test_the_u_curves_score_as_200_fits_by_scikit_learn(degree, lam, m):
    x, grid = create_inputs(m), experiment.GRID
    Y = simulate_targets(x, 0.3, 1)
    # Without a penalty any basis gives the same curve, and raw powers would lose its digits.
    columns = polyvander if lam else lambda x, d: legvander(2 * x - 1, d)
    peer = make_pipeline(StandardScaler(), Ridge(lam, solver="svd"))
    peer.fit(columns(x, degree)[:, 1:], Y.T)
    curves, fitted = (peer.predict(columns(at, degree)[:, 1:]).T for at in (grid, x))
    expected = [
        np.mean((curves.mean(axis=0) - evaluate_true_function(grid)) ** 2),
        curves.var(axis=0).mean(),
        0.09,
        experiment.measured_error(curves, 0.3, 1).mean(),
        np.mean((Y - fitted) ** 2),
    ]
    assert experiment.scores([degree], [lam], m, 0.3, 1)[0] == approx(expected, rel=1e-6, abs=1e-12)
    assert experiment.run(degree, lam, m, 0.3, 1).predictions == approx(curves, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "panel", "start", "end", "expected"),
    [
        ("zielscheibe", 0, (3.2, 2.4), (1.6, 1.2), {"bias": 2, "spread": 3}),
        ("zielscheibe", 0, (5, 0), (3.2, 0.9), {"bias": 4, "spread": 1.5}),
        ("zielscheibe", 2, (0, 0), None, {"bias": 0, "spread": 3}),
        ("zielscheibe", 3, (0, 0), None, {"bias": 5, "spread": 1}),
        ("erwartungswert_und_varianz", 0, (100, 3.5), (1450, 3), {"m": 2000}),
        ("drei_verluste", 2, (5, 11), (3.05, 20), {"guess": 3}),
        ("versatz_und_streuung", 0, (0.2, 0), (0.51, 1), {"x0": 0.5}),
        ("zerlegung_des_fehlers", 0, (0.8, 0.4), None, {"x0": 0.8}),
        ("u_kurve_grad", 0, (3, 0.5), (11.8, 0.3), {"degree": 12}),
        ("u_kurve_lambda", 0, (-3, 0.5), (-9, 0.3), {"lam": 0}),
        ("u_kurve_lambda", 0, (2, 0.2), None, {"lam": 100}),
        ("fluch_der_dimension", 0, (4, 1), (30, 1), {"p": 18}),
    ],
)
def test_a_gesture_sets_what_it_stands_for(name, panel, start, end, expected):
    assert expected.items() <= perform_gesture(name, start, end, panel=panel).items()


@pytest.mark.parametrize(
    ("name", "claim", "values"),
    [
        ("viele_kurven", "viele Kurven", {"sigma": 0.0}),
        ("u_kurve_grad", "U-Kurve", {"sigma": 0.0}),
        ("u_kurve_grad", "U-Kurve", {"lam": 1e6}),
        ("u_kurve_lambda", "U-Kurve", {"degree": 1}),
        ("zufaellige_eingaben", "Ausreißer", {"degree": 1}),
    ],
)
def test_a_title_drops_its_claim_where_it_is_not_true(name, claim, values):
    assert claim in read_title(name)
    assert claim not in read_title(name, **values)
