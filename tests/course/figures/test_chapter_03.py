"""The numbers of chapter 3, as its figures and stored outputs show them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from sklearn.preprocessing import PolynomialFeatures

import reglab
from reglab.plotting import backdrop
from reglab.plotting.theme import use_course_style
from support.course_files import get_code_cells
from support.figure_driver import perform_gesture, read_curves, read_text, read_title

pytestmark = pytest.mark.filterwarnings("ignore::reglab.solver.inputs.Notice")


@pytest.mark.parametrize(
    ("name", "theta", "lines"),
    [
        (9, [-1146002.33, 9860.769], "R² = 0,933641\nθ₀ = −1 146 002\nθ₁ = 9860,769"),
        (
            10,
            [647307.78, -7297.676, 34.189],
            "R² = 0,996062\nθ₀ = 647 307,8\nθ₁ = −7297,676\nθ₂ = 34,189",
        ),
    ],
)
def test_numbered_figures_at_their_defaults(name, theta, lines):
    assert lines in read_text(name)
    ((x, y),) = read_curves(name)
    assert np.polyfit(x, y, len(theta) - 1)[::-1] == pytest.approx(theta, rel=1e-7, abs=5e-4)


@pytest.mark.parametrize("name", [9, 10, "linear_in_theta"])
def test_the_houses_curves_start_in_view(name):
    assert "außerhalb" not in read_text(name)


def test_only_the_line_predicts_negative_prices():
    ((x, line),), ((_, parabola),) = read_curves(9), read_curves(10)
    assert round(np.interp(0, line, x)) == 116
    assert round(np.interp(100, x, line), -4) == -160_000
    assert parabola.min() > 0
    assert np.interp(50, x, parabola) > np.interp(100, x, parabola)


def test_signs_of_the_residuals():
    assert "Residuen" not in read_text(9)
    assert "+ + − − − − − − + +" in read_text(9, residuals=True)
    assert "0 0 0 0 0 0 0 0 0 0" in read_text(10, degree=9, residuals=True)


def test_the_parabola_cuts_the_largest_residual_to_a_fifth():
    assert "501 695 EUR" in read_text("residuenplot_hauspreise")
    assert "101 487 EUR" in read_text("residuenplot_hauspreise", degree=2)


def test_anscombes_sets_share_a_line_and_only_the_second_wants_a_parabola():
    assert read_text("anscombe_residuen").count("R² = 0,67") == 4
    lines = read_curves("anscombe_residuen")
    assert np.allclose([np.polyfit(x, y, 1) for x, y in lines], [[0.5, 3]] * 4, atol=0.005)
    curved = read_text("anscombe_residuen", degree=2)
    assert "\nII: R² = 1,00" in curved
    assert curved.count("R² = 0,6") == 3
    assert "nicht eindeutig" in curved


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.integers(10, 45), st.integers(10, 40))
def test_the_model_is_curved_in_x_and_straight_in_theta(theta2, tens):
    x0 = 10.0 * tens
    *_, over_x, over_theta = read_curves("linear_in_theta", theta2=theta2, x0=x0)
    assert np.polyfit(*over_x, 2) == pytest.approx([theta2, -7250, 650_000])
    assert np.polyfit(*over_theta, 2) == pytest.approx([0, x0**2, 650_000 - 7250 * x0], abs=1e-3)


def test_theta2_of_34_brings_the_curve_to_the_data():
    assert "R² = 0,99" in read_text("linear_in_theta", theta2=34.0)


def test_three_features_give_nine_columns():
    text = read_text("zahl_der_spalten")
    assert ":  9 Spalten" in text
    assert "x₁², x₁x₂, x₁x₃, x₂², x₂x₃, x₃²\n6" in text


@pytest.mark.parametrize(("n", "degree"), [(1, 9), (4, 3), (10, 4), (10, 5), (50, 2)])
def test_columns_are_counted_as_in_scikit_learn(n, degree):
    peer = PolynomialFeatures(degree, include_bias=False).fit(np.ones((1, n)))
    shown = read_text("zahl_der_spalten", n=n, degree=degree)
    assert f":  {peer.n_output_features_} Spalten" in shown


@pytest.mark.parametrize(
    ("degree", "mse"), list(enumerate(["24,23", "19,25", "19,33", "19,42", "19,03"], start=1))
)
def test_auto_mpg_has_the_published_errors(degree, mse):
    assert f"MSE = {mse}" in read_text("auto_mpg_residuen", degree=degree)


def test_a_readers_y_label_has_room_beside_seven_digits():
    def draw(ax):
        ax.set(ylim=(-4e6, 4e6), ylabel="Preis (EUR)")

    scene = reglab.explore(draw).scene
    _, (ax,) = backdrop.draw_backdrop(scene.backdrop, scene.grid, scene.height, False)
    with use_course_style():
        assert ax.get_tightbbox().x0 > 0


def test_the_readers_own_figure_finds_that_the_cube_beats_the_parabola():
    (cell,) = [cell for cell in get_code_cells(3) if "reglab.explore(" in cell.source]
    names = {"np": np, "reglab": reglab}
    exec(cell.source.split("reglab.explore(")[0], names)
    titles = {}
    for exponent in np.arange(1, 5.5, 0.5):
        ax = Figure().subplots()
        names["draw"](ax, exponent)
        titles[exponent] = ax.get_title()
    assert titles[1] == "R² = 0,9336"
    assert max(titles, key=titles.get) == 3
    assert titles[3] > "R² = 0,9961"


@pytest.mark.parametrize(
    "line",
    [
        "θ = [647307.78, -7297.676, 34.189]",
        "[[2, 3, 5, 4, 6, 10, 9, 15, 25]]",
    ],
)
def test_the_notebook_prints_what_its_prose_quotes(line):
    assert any(line in out.get("text", "") for cell in get_code_cells(3) for out in cell.outputs)


@pytest.mark.parametrize("name", [9, 10])
def test_the_title_names_the_model_on_show(name):
    assert "beste Gerade" in read_title(name, degree=1)
    assert "Gerade mit λ" in read_title(name, degree=1, lam=0.1)
    assert "erweiterten Merkmalen" in read_title(name, degree=3)


@pytest.mark.parametrize(
    ("name", "panel", "start", "end", "expected"),
    [
        ("linear_in_theta", 0, (435, 2_227_000), (435, 3_930_000), {"theta2": 34, "x0": 300}),
        ("linear_in_theta", 0, (300, 725_000), (200, 0), {"theta2": 25, "x0": 200}),
        ("linear_in_theta", 1, (25, 725_000), (34, 0), {"theta2": 34}),
        ("zahl_der_spalten", 0, (2, 9), (4, 1000), {"n": 10, "degree": 4}),
        ("zahl_der_spalten", 1, (0.5, 6.9), None, {"n": 3, "degree": 7}),
    ],
)
def test_a_handle_goes_where_it_is_put(name, panel, start, end, expected):
    assert expected.items() <= perform_gesture(name, start, end, panel=panel).items()
