"""The numbers in the figures and the prose of chapter 12, against statsmodels and scipy."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

import reglab
from reglab.course.figures.chapter_12.correlation import PATTERNS
from reglab.course.figures.chapter_12.experiment import SAMPLE_SIZES, simulate_fits
from reglab.course.figures.chapter_12.normality import NOISE_NAMES, simulate_targets
from reglab.plotting.primitives import Area, Handle, Line
from support.course_files import get_code_cells, read_chapter_notebook
from support.figure_driver import find_marks, perform_gesture, read_text

CURRENTS = np.arange(1.0, 7.0)


def fit_peer(X, y):
    return sm.OLS(np.asarray(y), sm.add_constant(np.asarray(X, float))).fit()


def format_german(value, decimals):
    return f"{value:z.{decimals}f}".replace(".", ",").replace("-", "−")


def parse_numbers(text):
    text = text.replace(",", ".").replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def read_output(source_fragment):
    """Return what the one cell that contains `source_fragment` has printed."""
    (cell,) = [cell for cell in get_code_cells(12) if source_fragment in cell.source]
    return "".join(output.get("text", "") for output in cell.outputs)


def assert_prose_contains(*fragments):
    cells = read_chapter_notebook(12).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert [fragment for fragment in fragments if fragment not in prose.replace("{,}", ",")] == []


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("point", [(6.0, 8.0), (16.0, 16.0), (0.0, 13.5)])
def test_correlation_readout_matches_scipy(pattern, point):
    x, y = np.column_stack([PATTERNS[pattern], point])
    line = stats.linregress(x, y)
    text = read_text("korrelation_rechtecke", pattern=pattern, point_x=point[0], point_y=point[1])
    assert f"r = {format_german(line.rvalue, 3)}\n" in text
    assert f"R² = {format_german(line.rvalue**2, 3)}\n" in text
    assert f"Steigung = {format_german(line.slope, 2)}\n" in text
    assert parse_numbers(text)[2] == pytest.approx(8 * np.cov(x, y)[0, 1], abs=0.051)


def test_one_dragged_point_creates_a_correlation():
    for pattern in ("parabel", "wolke"):
        assert "r = 0,000" in read_text("korrelation_rechtecke", pattern=pattern)
    values = perform_gesture("korrelation_rechtecke", (6, 8), (16, 16), pattern="wolke")
    assert (values["point_x"], values["point_y"]) == (16, 16)
    correlation = stats.pearsonr(*np.column_stack([PATTERNS["wolke"], (16, 16)])).statistic
    assert_prose_contains(f"von 0 auf {format_german(correlation, 2)}")


@pytest.mark.parametrize("m", SAMPLE_SIZES)
def test_simulated_fits_match_statsmodels(m):
    fits = simulate_fits(m, set_count=3, seed=m, sigma=1.5, half_width=2)
    results = [fit_peer(fits.x, targets) for targets in fits.targets]
    assert fits.slopes == pytest.approx([result.params[1] for result in results])
    assert fits.standard_errors == pytest.approx([result.bse[1] for result in results])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, 0.165),
        ({"half_width": 1.5}, 0.330),
        ({"half_width": 1.5, "sigma": 0.5}, 0.165),
        ({"half_width": 1.5, "m": 40}, 0.178),
    ],
)
def test_simulated_slopes_scatter_as_the_formula_says(values, expected):
    *_, mean, simulated, formula = parse_numbers(read_text("steigung_stichproben", **values))
    assert formula == expected
    assert simulated == pytest.approx(expected, rel=0.07)  # three standard errors of 1000 slopes
    assert mean == pytest.approx(0.5, abs=0.1 * expected + 0.005)


@pytest.mark.parametrize(("start", "end"), [(2, 3.5), (8, 6.5)])
def test_both_ends_of_the_input_range_are_draggable(start, end):
    assert perform_gesture("steigung_stichproben", (start, -2), (end, -2))["half_width"] == 1.5


@pytest.mark.parametrize(("level", "m", "normal"), [(95, 10, False), (50, 5, False), (95, 4, True)])
def test_coverage_count_matches_statsmodels(level, m, normal):
    fits = simulate_fits(m, set_count=100, seed=1)
    results = [sm.OLS(y, sm.add_constant(fits.x)).fit(use_t=not normal) for y in fits.targets]
    lower, upper = np.transpose([result.conf_int(1 - level / 100)[1] for result in results])
    count = np.sum((lower <= 0.5) & (upper >= 0.5))
    text = read_text("hundert_intervalle", level=level, m=m, normal=normal)
    assert f"enthalten sie: {count}\nverfehlen sie: {100 - count}\n" in text
    coverage = 100 * (1 - 2 * stats.t.sf(stats.norm.isf(0.025), m - 2)) if normal else level
    assert f"auf lange Sicht: {format_german(coverage, 1)} %" in text
    if normal:
        assert_prose_contains(f"nur noch {coverage:.0f} %")


def test_dragging_the_first_interval_sets_the_level():
    fits = simulate_fits(10, set_count=100, seed=1)
    result = fit_peer(fits.x, fits.targets[0])
    start, end = (result.conf_int(alpha)[1, 1] for alpha in (0.05, 0.3))
    (handle,) = find_marks("hundert_intervalle", Handle)
    assert handle.points[0] == pytest.approx([1, start])
    assert perform_gesture("hundert_intervalle", (1, start), (1, end))["level"] == 70


def test_the_table_of_critical_values_matches_scipy():
    quantiles = [*stats.t.ppf(0.975, [2, 4, 8, 10, 30]), stats.norm.ppf(0.975)]
    row = " | ".join(format_german(quantile, 3) for quantile in quantiles)
    assert_prose_contains("| 2 | 4 | 8 | 10 | 30 | ∞ |", row)


def read_qq_points(**values):
    """Return the (normal quantile, scaled residual) of each point in the Q-Q plot, (m, 2)."""
    lines = find_marks("qq_plot", Line, **values)
    (points,) = [line.points for line in lines if line.style.get("marker") == "o"]
    return points


@pytest.mark.parametrize("noise", NOISE_NAMES)
@pytest.mark.parametrize("m", [10, 500])
def test_qq_points_match_statsmodels(noise, m):
    result = fit_peer(*simulate_targets(noise, m, seed=3))
    expected = sm.ProbPlot(result.resid_pearson, a=0.5)
    quantiles, residuals = read_qq_points(noise=noise, m=m, sample=3).T
    assert quantiles == pytest.approx(expected.theoretical_quantiles)
    assert residuals == pytest.approx(expected.sample_quantiles)


@pytest.mark.parametrize(
    ("noise", "expected_signs"), [("breit", [-1, 1]), ("schmal", [1, -1]), ("schief", [1, 1])]
)
def test_qq_end_points_deviate_as_the_prose_says(noise, expected_signs):
    quantiles, residuals = read_qq_points(noise=noise)[[0, -1]].T
    assert np.sign(residuals - quantiles).tolist() == expected_signs


def test_dragging_right_selects_the_largest_residual():
    (handle,) = find_marks("qq_plot", Handle, noise="breit")
    values = perform_gesture("qq_plot", handle.points[0], (3.3, 0), panel=1, noise="breit")
    assert values["percentile"] == 100
    residual = format_german(fit_peer(*simulate_targets("breit", 200, 1)).resid_pearson.max(), 2)
    quantile = format_german(stats.norm.ppf(199.5 / 200), 2)
    text = read_text("qq_plot", **values)
    assert f"Rang 200 von 200: {residual}" in text
    assert f"bei Normalverteilung: {quantile}" in text
    assert_prose_contains(f"{residual} statt {quantile}")


def test_true_deviations_of_the_laboratory_slopes():
    X, sigmas = sm.add_constant(CURRENTS), np.array([0.1, 0.1, 0.2, 0.2, 0.4, 0.4])
    unweighted = np.linalg.norm(np.linalg.pinv(X)[1] * sigmas)
    weighted = np.linalg.norm(np.linalg.pinv(X / sigmas[:, None])[1])
    assert_prose_contains(
        f"{format_german(unweighted, 3)}, die gewichtete nur {format_german(weighted, 3)}"
    )


@pytest.mark.parametrize(("t_value", "degrees_of_freedom"), [(2.1, 8), (2.1, 20), (-0.7, 100)])
def test_the_shaded_area_is_the_p_value(t_value, degrees_of_freedom):
    values = {"t_value": t_value, "degrees_of_freedom": degrees_of_freedom}
    expected = 2 * stats.t.sf(abs(t_value), degrees_of_freedom)
    text = read_text("p_wert_flaeche", **values)
    assert f"p-Wert = {format_german(expected, 3)}" in text
    assert ("nicht signifikant" in text) == (expected > 0.05)
    tails = [mark.polygons[0][:-2] for mark in find_marks("p_wert_flaeche", Area, **values)]
    area = sum(abs(np.trapezoid(tail[:, 1], tail[:, 0])) for tail in tails)
    assert area == pytest.approx(expected, abs=0.001)
    if t_value == 2.1:
        assert_prose_contains(f"{format_german(expected, 3)})")


@pytest.mark.parametrize(("x0", "m"), [(7.0, 10), (-2.0, 4), (5.0, 160)])
def test_band_readout_matches_statsmodels(x0, m):
    fits = simulate_fits(m, set_count=1, seed=1)
    prediction = fit_peer(fits.x, fits.targets[0]).get_prediction([[1, x0]])
    text = read_text("konfidenz_und_vorhersage", x0=x0, m=m)
    for name, obs in (("Konfidenzintervall", False), ("Vorhersageintervall", True)):
        center, half_width = prediction.predicted_mean[0], np.ptp(prediction.conf_int(obs=obs)) / 2
        assert f"{name}\n{format_german(center, 2)} ± {format_german(half_width, 2)}" in text


@pytest.mark.parametrize("sample", range(1, 21))
def test_only_the_confidence_interval_vanishes_in_each_sample(sample):
    text = read_text("konfidenz_und_vorhersage", x0=5.0, m=160, sample=sample)
    prediction, confidence = parse_numbers(" ".join(re.findall(r"± \S+", text)))
    assert confidence < 0.2
    assert prediction == pytest.approx(2, abs=0.35)


def test_simulated_coverages_match_the_t_distribution():
    leverage = 1 / 10 + 2**2 / (110 / 3)
    scales = 1, np.sqrt(leverage / (1 + leverage)), np.sqrt((1 + leverage) / leverage), 1
    expected = 100 * (1 - 2 * stats.t.sf(stats.t.isf(0.025, 8) * np.array(scales), 8))
    assert parse_numbers(read_output("new_y")) == pytest.approx(expected, abs=1.5)
    assert expected[1] < 100 * 2 / 3


def test_ring_numbers_match_statsmodels():
    x, y = reglab.load("ring").to_numpy().T
    result = fit_peer(x, y)
    lower, upper = result.conf_int()[1]
    assert_prose_contains(f"von {format_german(lower, 2)} bis {format_german(upper, 2)}")
    assert 7 < result.tvalues[1] < 7.2
    assert result.pvalues[1] == pytest.approx(1e-4, rel=0.1)
    assert f"{lower:.3f} bis {upper:.3f}" in read_output("2.306 * se")
    assert f"r² = {result.rsquared:.3f}" in read_output("Kovarianz:")
    prediction = result.get_prediction([[1, 172]])
    expected = np.ravel([prediction.conf_int(obs=obs) for obs in (False, True)]).round(1)
    assert parse_numbers(read_output("eine Kundin")) == expected.tolist()


def test_tests_on_pure_noise_match_statsmodels():
    rng = np.random.default_rng(0)
    result = fit_peer(rng.normal(size=(500, 100)), rng.normal(size=500))
    assert read_output("p_values").startswith(f"{np.sum(result.pvalues[1:] < 0.05)} von 100")
    expected = np.round([result.rsquared, result.rsquared_adj, result.fvalue], 2)
    assert parse_numbers(read_output("adjustiert")) == expected.tolist()
    assert expected == pytest.approx([0.2, 0, 1], abs=0.15)


def test_the_bootstrap_error_is_near_the_robust_one_and_above_the_classical_one():
    auto = reglab.load("auto")
    result = fit_peer(auto["Leistung (hp)"], auto["Reichweite (mpg)"])
    *_, bootstrap, classical = parse_numbers(read_output("LinearRegression"))
    assert classical == round(result.bse[1], 4) < bootstrap
    assert bootstrap == pytest.approx(result.HC0_se[1], rel=0.07)


def test_collinearity_and_elasticity_match_statsmodels():
    auto = reglab.load("auto")
    X, y = auto[["Hubraum (in³)", "Gewicht (lb)", "Zylinder"]], auto["Reichweite (mpg)"]
    alone, together = fit_peer(X.iloc[:, 0], y), fit_peer(X, y)
    assert together.pvalues[1] > 0.05
    assert 3.5 < together.bse[1] / alone.bse[1] < 4
    expected = [f"{variance_inflation_factor(together.model.exog, j):.1f}" for j in (1, 2, 3)]
    assert re.findall(r"VIF = +(\S+)", read_output("VIF")) == expected
    elasticity = fit_peer(np.log(auto["Gewicht (lb)"]), np.log(y)).params[1]
    assert_prose_contains(
        f"t-Wert von {format_german(alone.tvalues[1], 0)},",
        f"etwa {format_german(-elasticity, 2)} % weniger",
        f"schwereres {format_german(100 * (1 - 1.1**elasticity), 1)} %",
    )


@pytest.mark.parametrize("reference", ["Adeliepinguin", "Eselspinguin", "Zügelpinguin"])
@pytest.mark.parametrize(
    ("model", "formula"),
    [("ohne", "length"), ("dummys", "length + {}"), ("interaktion", "length * {}")],
)
def test_penguin_models_match_statsmodels(model, formula, reference):
    columns = {"Flossenlänge (mm)": "length", "Masse (g)": "mass"}
    table = reglab.load("penguins").rename(columns=columns).dropna(subset="mass")
    terms = formula.format(f"C(Art, Treatment('{reference}'))")
    result = sm.OLS.from_formula(f"mass ~ {terms}", table).fit()
    predictions, parameters = read_text("pinguin_dummys", model=model, reference=reference).split(
        "Parameter:"
    )
    assert f"R² = {format_german(result.rsquared, 3)}" in predictions
    assert sorted(parse_numbers(parameters)) == sorted(result.params.round(1))
    new_rows = table.drop_duplicates("Art").assign(length=205)
    for species, mass in zip(new_rows["Art"], result.predict(new_rows), strict=True):
        assert f"{species}: {mass:.0f} g" in predictions


def test_the_prose_reads_the_penguin_models_correctly():
    assert "Flosse: 40,7\nEsel: 266,8\nZügel: −206,5" in read_text("pinguin_dummys")
    text = read_text("pinguin_dummys", model="interaktion")
    values = {name: parse_numbers(number)[0] for name, number in re.findall(r"(.+): (.+)", text)}
    assert (values["Flosse"], values["Flosse · Esel"]) == (32.8, 21.8)
    assert round(values["Esel"], -1) == -4250
    assert 200 < values["Eselspinguin"] - values["Adeliepinguin"] < 230
    assert_prose_contains("40,7 g", "267 g mehr", "207 g weniger", "32,8 + 21,8 = 54,6", "−4250")


def fit_laboratory_peers(last_voltage=11.7, last_sigma=0.4, through_origin=False):
    """Return the weighted and the unweighted statsmodels fit."""
    y = [2.1, 3.9, 6.2, 7.8, 10.1, last_voltage]
    X = CURRENTS if through_origin else sm.add_constant(CURRENTS)
    weights = 1 / np.square([0.1, 0.1, 0.2, 0.2, 0.4, last_sigma])
    return sm.WLS(y, X, weights).fit(), sm.OLS(y, X).fit()


@pytest.mark.parametrize(
    "values", [{}, {"through_origin": True}, {"last_voltage": 13.2, "last_sigma": 0.05}]
)
def test_laboratory_readout_matches_statsmodels(values):
    expected = [
        f"{format_german(estimate, 3)} ± {format_german(error, 3)}"
        for result in fit_laboratory_peers(**values)
        for estimate, error in zip(result.params, result.bse, strict=True)
    ]
    assert re.findall(r"= (\S+ ± \S+)", read_text("labor_gewichte", **values)) == expected


def test_the_prose_describes_the_laboratory_fits_correctly():
    weighted, unweighted = fit_laboratory_peers()
    known_sigma_error = np.sqrt(weighted.normalized_cov_params[1, 1])
    assert_prose_contains(
        f"({format_german(weighted.params[1], 2)} \\pm {format_german(weighted.bse[1], 2)})",
        f"{format_german(known_sigma_error, 3)} statt {format_german(weighted.bse[1], 3)}",
    )
    assert weighted.pvalues[0] > 0.05
    weighted_origin, unweighted_origin = fit_laboratory_peers(through_origin=True)
    assert 0.4 < weighted_origin.bse[0] / weighted.bse[1] < 0.6
    assert 0.4 < unweighted_origin.bse[0] / unweighted.bse[1] < 0.6
    weighted_gap, unweighted_gap = (result.resid[-1] for result in fit_laboratory_peers(13.2))
    assert weighted_gap > unweighted_gap
    assert fit_laboratory_peers(13.2, 0.05)[0].resid[-1] < 0.15


@pytest.mark.parametrize(("panel", "start", "end"), [(0, 11.7, 12.7), (1, -0.3, 0.7)])
def test_the_last_measurement_is_draggable_in_both_panels(panel, start, end):
    values = perform_gesture("labor_gewichte", (6, start), (6, end), panel=panel)
    assert values["last_voltage"] == 12.7
