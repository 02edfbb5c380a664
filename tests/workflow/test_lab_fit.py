"""`reglab.plot_fit`: estimates, bands, units and the report of a lab table."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.plotting.primitives import Area, Line
from reglab.workflow.lab_output import ERROR_BAR
from reglab.workflow.quantities import format_coefficient_unit, format_measurement, parse_unit
from support.figure_driver import collect_texts

CURRENT = pd.Series([1, 2, 3, 4, 5, 6], name="I (A)")
VOLTAGE = pd.Series([2.1, 3.9, 6.2, 7.8, 10.1, 11.7], name="U in V")
SIGMA = np.array([0.1, 0.1, 0.2, 0.2, 0.4, 0.4])


def draw_panel(figure, narrow=False, **values):
    scene = figure.scene
    (panel,) = scene.draw_foreground(scene.render_layout(narrow).panels, scene.defaults | values)
    return panel


def read_text(figure):
    return "\n".join(collect_texts([draw_panel(figure)]))


def test_a_line_through_the_origin_shows_its_slope_with_error_and_unit():
    figure = reglab.plot_fit(CURRENT, VOLTAGE, intercept=False)
    assert "Steigung = (1,982 ± 0,019) V/A" in read_text(figure)
    assert figure.parameters.names == ("Steigung (V/A)",)
    assert draw_panel(figure, narrow=True).contains([0, 0])


@pytest.mark.parametrize(
    ("known_sigma", "expected"), [(True, [0.122898, 0.051305]), (False, [0.115108, 0.048053])]
)
def test_sigma_weights_the_rows_and_gives_error_bars(known_sigma, expected):
    figure = reglab.plot_fit(CURRENT, VOLTAGE, sigma=SIGMA, known_sigma=known_sigma)
    assert figure.parameters.estimate == pytest.approx([0.107207, 1.945946], abs=1e-6)
    assert figure.parameters.standard_error == pytest.approx(expected, abs=1e-6)
    lines = [mark for mark in draw_panel(figure).marks if isinstance(mark, Line)]
    bars = next(line for line in lines if line.style == ERROR_BAR).points.reshape(-1, 3, 2)
    assert bars[:, :2, 1] == pytest.approx(np.c_[VOLTAGE - SIGMA, VOLTAGE + SIGMA])


@pytest.mark.parametrize(("degree", "sigma"), [(1, None), (2, None), (1, 0.3)])
@pytest.mark.parametrize("kind", ["confidence", "prediction"])
def test_the_drawn_bands_of_five_rows_match_statsmodels(degree, sigma, kind):
    x, y = CURRENT[:5], VOLTAGE[:5]
    figure = reglab.plot_fit(x, y, degree, sigma, known_sigma=False)
    panel = draw_panel(figure, confidence=kind == "confidence", prediction=kind == "prediction")
    (band,) = (mark for mark in panel.marks if isinstance(mark, Area))
    lower, upper = np.split(band.polygons[0], 2)
    peer = sm.OLS(y.to_numpy(), np.vander(x, degree + 1)).fit()
    expected = peer.get_prediction(np.vander(lower[:, 0], degree + 1))
    assert np.c_[lower[:, 1], upper[::-1, 1]] == pytest.approx(
        expected.conf_int(obs=kind == "prediction")
    )


def test_a_parabola_names_its_parameters_in_an_equation():
    time = pd.Series([1, 2, 3, 4, 5], name="Zeit / s")
    distance = pd.Series([5, 20, 45, 80, 125], name="Weg [m]")
    text = read_text(reglab.plot_fit(time, distance, degree=2, sigma=1))
    assert "y = θ₀ + θ₁·x + θ₂·x²" in text
    assert "θ₂ = (5,00 ± 0,27) m/s²" in text  # the variance of θ₂ is 1/14


def test_a_row_with_a_gap_is_left_out_and_counted():
    figure = reglab.plot_fit([1, 2, 3, None, 5], pd.array([3, 5, 7, 100, 11], "Int64"))
    assert figure.model.theta == pytest.approx([1, 2])
    assert "Wegen einer Lücke ausgelassen: 1 Zeile" in read_text(figure)


def test_a_sigma_that_cannot_explain_the_scatter_is_named():
    assert "so stark, wie σ angibt" in read_text(reglab.plot_fit(CURRENT, VOLTAGE, sigma=0.01))
    assert "so stark" not in read_text(reglab.plot_fit(CURRENT, VOLTAGE, sigma=0.2))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [1, 2], "y": [3, 4]}, "kein Freiheitsgrad"),
        ({"x": [2] * 6}, "zu wenige verschiedene Werte"),
        ({"x": [1, 2, 3]}, "x und y sind verschieden lang"),
        ({"x": "I (A)"}, "die Spalte selbst"),
        ({"x": [1, 2, "drei", 4, 5, 6]}, "Text statt einer Zahl in Zeile 3"),
        ({"x": np.ones((6, 2))}, "einzelne Spalte"),
        ({"x": []}, "x ist leer"),
        ({"x": [None] * 6}, "Jede Zeile hat eine Lücke"),
        ({"x": pd.Series(pd.date_range("2024-01-01", periods=6))}, "statt einer Zahl"),
        ({"y": VOLTAGE[::-1]}, "nicht dieselben Zeilen"),
        ({"sigma": 0}, "größer als 0"),
        ({"sigma": -SIGMA}, "größer als 0"),
        ({"sigma": [0.1, 0.2]}, "x und sigma sind verschieden lang"),
        ({"degree": 1.5}, "ganze Zahl"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        reglab.plot_fit(**{"x": CURRENT, "y": VOLTAGE} | arguments)


def test_the_report_holds_result_figure_and_measurements_as_text(tmp_path):
    name = "Preis $ <script>alert(1)</script> $"
    figure = reglab.plot_fit(CURRENT, VOLTAGE.rename(name), intercept=False)
    saved = figure.save_report(tmp_path / "versuch")
    page = BeautifulSoup(saved.path.read_bytes(), "html.parser")
    assert saved.path.name == "versuch.html"
    assert not page.select("script, link, [href]")
    assert page.img["src"].startswith("data:image/png;base64,")
    assert name in page.h1.text
    assert page.strong.text == "Steigung = 1,982 ± 0,019"
    assert [cell.text for cell in page.select("tr")[-1]] == ["6", "11,7", "−0,195"]


@pytest.mark.parametrize(
    ("value", "error", "unit", "expected"),
    [
        (1.982418, 0.019435, "", "1,982 ± 0,019"),
        (9.81234, 0.0996, "m/s²", "(9,81 ± 0,10) m/s²"),
        (4321.0, 567.0, "", "4320 ± 570"),
        (-0.0001, 0.5, "", "0,00 ± 0,50"),
        (6.626e-34, 1.23e-35, "Js", "(6,63 ± 0,12)·10⁻³⁴ Js"),
        (2.998e8, 1.5e6, "", "(2,998 ± 0,015)·10⁸"),
        (2.0000000000000004, 3e-16, "", "2 ± 0"),
        (0.0, 0.0, "", "0 ± 0"),
    ],
)
def test_a_value_is_rounded_at_the_second_digit_of_its_error(value, error, unit, expected):
    assert format_measurement(value, error, unit) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-1e5, 1e5), st.floats(1e-3, 1e3))
def test_rounding_moves_a_value_by_a_small_part_of_its_error(value, error):
    text = format_measurement(value, error).translate(str.maketrans(",−", ".-", "\u202f"))
    assert list(map(float, text.split("±"))) == pytest.approx([value, error], abs=0.053 * error)


@pytest.mark.parametrize(
    ("y_name", "x_name", "power", "expected"),
    [
        ("Weg [m]", "Zeit / s", 2, "m/s²"),
        ("v in km/h", "t (s)", 1, "(km/h)/s"),
        ("Kraft (N)", "v (m/s)", 1, "N/(m/s)"),
        ("Miete (€)", "Fläche (m²)", 2, "€/(m²)²"),
        ("Kraft (N)", "Nummer", 0, "N"),
        ("Kraft (N)", "Nummer", 1, ""),
        ("Miete in Berlin", "Fläche (m²)", 1, ""),
    ],
)
def test_units_come_from_the_column_names(y_name, x_name, power, expected):
    assert format_coefficient_unit(parse_unit(y_name), parse_unit(x_name), power) == expected
