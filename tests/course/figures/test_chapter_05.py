"""The numbers that chapter 5's figures show, and what its text says about them."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab
from reglab.course.figures.chapter_05.tuning import SHADES
from reglab.course.figures.playground_scene import DEFAULT_POINTS
from reglab.interactive.controls import LAMBDAS
from reglab.plotting.lam_axis import compute_lam_position
from reglab.plotting.primitives import Area, Line
from support.course_files import get_code_cells
from support.exact_solver import solve_exactly
from support.figure_driver import find_marks, perform_gesture, read_curves, read_text, read_title

x, y = reglab.load("stern").to_numpy(float).T
quick = settings(max_examples=10, derandomize=True, deadline=None)


def read_numbers(name, label, /, **values):
    """Each plain number that follows `label`, a pattern, in the figure's changing text."""
    matches = re.findall(label + r" ?=? (−?\d[\d ]*(?:,\d+)?)", read_text(name, **values))
    return [float(text.translate(str.maketrans("−,", "-.", " "))) for text in matches]


def fit_reference(degree, lam):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(powers, StandardScaler(), Ridge(lam, solver="svd"))


def test_abbildung_15():
    assert read_numbers(15, "λ") == [0, 0.1, 0.2]
    assert read_numbers(15, "R²") == [1, 0.991350, 0.990781]
    assert read_numbers(15, "Σθⱼ²") == [111_380, 75.711, 40.572]
    assert read_numbers(15, "R²", standardize=True) == [1, 0.971176, 0.961394]


def test_lam_moves_only_the_third_curve_and_hardly_affects_raw_powers():
    assert read_numbers(15, "R²", lam=1000.0) == [1, 0.991350, pytest.approx(0.98, abs=0.005)]


def test_the_third_curve_cannot_hide_the_second():
    _, band, chosen = [line for line in find_marks(15, Line) if len(line.points) > 50]
    assert band.points[:, 1] == pytest.approx(read_curves(15, lam=0.1)[2][1])
    assert band.style["linewidth"] > 3 * chosen.style["linewidth"]
    assert band.style["zorder"] < chosen.style["zorder"]


@pytest.mark.parametrize(("lam", "score"), [(1, 0.912), (10, 0.720), (100, 0.391), (1000, 0.079)])
def test_the_penalty_affects_standardised_powers(lam, score):
    assert read_numbers("ridge_beide_enden", "Trainings-R²", lam=lam) == [score]


def test_the_notebook_prints_the_numbers_of_the_course():
    printed = "".join(out.get("text", "") for cell in get_code_cells(5) for out in cell.outputs)
    for text in ("111379.759", "75.711", "40.572", "0.991350", "0.990781", "0.980   0.079"):
        assert text in printed


@quick
@given(st.sampled_from(LAMBDAS))
def test_the_marked_minimum_is_the_least_of_the_drawn_sum(lam):
    (least,) = read_numbers("ridge_kompromiss", "Summe", lam=lam)
    assert least == pytest.approx(8731.6 - 800**2 / (82.5 + lam), abs=0.051)  # Syy − Sxy²/(Sxx + λ)
    *_, total = read_curves("ridge_kompromiss", lam=lam)
    assert least - 0.051 <= total[1].min() < 1.01 * least  # the curve is drawn on a grid


@pytest.mark.parametrize("shift", [-100, 0, 200])
def test_only_a_free_intercept_keeps_the_slope(shift):
    penalised = Ridge(10, fit_intercept=False).fit(np.vander(x, 2), y + shift).coef_[0]
    assert read_numbers("ridge_achsenabschnitt", "θ₁", shift=shift) == [8.65, round(penalised, 2)]


def test_a_huge_lam_ends_in_the_mean_or_in_zero():
    assert read_numbers("ridge_achsenabschnitt", "θ₀", lam=1e6) == [171.2, 0]


@pytest.mark.parametrize(("row", "lam"), [(0, 50_000.0), (1, 500.0), (2, 0.05)])
def test_each_unit_needs_its_own_lam_to_halve_the_slope(row, lam):
    slope = read_curves("ridge_einheiten", lam=lam)[row]
    assert np.polyfit(*slope, 1)[0] == pytest.approx(0.268641 / 2, rel=0.02)


@quick
@given(st.sampled_from(LAMBDAS))
def test_standardised_lines_agree_in_every_unit(lam):
    lines = read_curves("ridge_einheiten", lam=lam, standardize=True)
    slopes = [np.polyfit(*line, 1)[0] for line in lines]
    assert slopes == pytest.approx([0.268641 * 10 / (10 + lam)] * 3, rel=1e-5)


def test_both_ends_of_lam():
    assert read_numbers("ridge_beide_enden", "R²", lam=0.0) == [1, 0.778]
    assert read_numbers("ridge_beide_enden", "R²") == [0.971, 0.948]
    assert read_curves("ridge_beide_enden", lam=1e6)[0][1] == pytest.approx(71.2, abs=0.02)


def get_score_curves(name, **values):
    """The curves over λ, without their stroke for λ = 0."""
    lines = [line.points[:, 1] for line in find_marks(name, Line, **values)]
    return [line[-len(LAMBDAS) + 1 :] for line in lines if len(LAMBDAS) <= len(line) < 50]


def test_score_curves_agree_with_scikit_learn():
    x_test, y_test = reglab.load("stern_test").to_numpy(float).T
    models = [fit_reference(9, lam).fit(x[:, None], y) for lam in LAMBDAS[1:]]
    train, test = get_score_curves("ridge_beide_enden")
    assert train == pytest.approx([model.score(x[:, None], y) for model in models], abs=1e-6)
    assert test == pytest.approx([m.score(x_test[:, None], y_test) for m in models], abs=1e-6)
    assert get_score_curves("ridge_beide_enden", degree=1)[1].max() < 0.86


@quick
@given(st.integers(1, 9), st.sampled_from(LAMBDAS[:-6]))
def test_paths_show_the_exact_coefficients_of_standardised_powers(degree, lam):
    spread = np.vander(x, degree + 1, increasing=True).std(axis=0)
    expected = (solve_exactly(x, y, degree, lam, standardize=True).astype(float) * spread)[1:]
    shown = read_numbers("ridge_pfade", "θ[₁-₉]", degree=degree, lam=lam)
    assert shown == pytest.approx(expected, rel=0.006)


@pytest.mark.parametrize(("degree", "lam"), [(9, 0.1), (5, 1e-6), (2, 0.3)])
def test_cross_validation_agrees_with_scikit_learn(degree, lam):
    held_out = cross_val_predict(fit_reference(degree, lam), x[:, None], y, cv=LeaveOneOut())
    expected = [round(r2_score(y, held_out), 3)]
    assert read_numbers("ridge_kreuzvalidierung", "k = 10: R²", degree=degree, lam=lam) == expected
    assert read_numbers("ridge_karte", "Wahl: R²", degree=degree, lam=lam) == expected


def test_a_left_out_point_pushes_the_mean_of_the_others_away():
    expected = 1 - (10 / 9) ** 2  # each residual grows by m / (m − 1)
    shown = read_numbers("ridge_kreuzvalidierung", "k = 10: R²", lam=1e6)
    assert shown == pytest.approx([expected], abs=0.001)


def test_cross_validation_is_steady_only_on_standardised_powers():
    assert read_numbers("ridge_kreuzvalidierung", "bestes λ") == [0.1]
    best = [
        read_numbers("ridge_kreuzvalidierung", "bestes λ", k=5, sample=s)[0] for s in range(1, 21)
    ]
    assert sum(lam in (0.05, 0.1) for lam in best) >= 18
    raw = get_score_curves("ridge_kreuzvalidierung", standardize=False)[1]
    assert raw.min() < -100
    assert np.count_nonzero(np.diff(raw > 0)) >= 4


@pytest.mark.parametrize("name", ["ridge_kreuzvalidierung", "ridge_karte"])
def test_folds_with_too_few_rows_are_named(name):
    assert "nicht eindeutig" in read_text(name, lam=0.0)
    assert "nicht eindeutig" not in read_text(name, lam=0.0, degree=8)


def test_on_the_map_a_penalty_improves_high_degrees():
    def column(lam):
        return [read_numbers("ridge_karte", "Wahl: R²", degree=d, lam=lam)[0] for d in range(1, 10)]

    assert [score < 0 for score in column(0.0)] == [False] * 5 + [True] * 4
    assert min(column(0.1)[1:]) > 0.9
    assert "Grad 5, λ = 10⁻⁶" in read_text("ridge_karte")


@pytest.mark.parametrize(
    ("degree", "lam", "shade"), [(5, 1e-6, -1), (2, 0, -1), (1, 0.1, 3), (9, 0, 0), (1, 1e6, 0)]
)
def test_the_map_shades_each_cell_by_its_score(degree, lam, shade):
    over_it = [
        area.style["facecolor"]
        for area in find_marks("ridge_karte", Area)
        if any(
            Path(cell).contains_point((compute_lam_position(lam), degree)) for cell in area.polygons
        )
    ]
    assert over_it == [SHADES[shade]]


@pytest.mark.parametrize("lam", [0.0, 3.0, 20.0, 1000.0])
def test_diabetes_agrees_with_scikit_learn(lam):
    table = reglab.load("diabetes").to_numpy()
    theta = fit_reference(1, lam).fit(table[:, :-1], table[:, -1])[-1].coef_
    assert read_numbers("ridge_diabetes", ": θ", lam=lam) == list(theta[4:6].round(1))


def test_ridge_stabilizes_correlated_coefficients_at_no_cost():
    spreads = [read_numbers("ridge_diabetes", "waagerecht: s", lam=lam)[0] for lam in (0, 20)]
    scores = [read_numbers("ridge_diabetes", "R²", lam=lam)[0] for lam in (0, 20, 1000)]
    assert spreads[1] < spreads[0] / 5
    assert scores == pytest.approx([scores[0], scores[0], 0.35], abs=0.0051)


def test_on_the_playground_a_penalty_smooths_degree_six():
    name, (x, y) = "spielwiese_ridge", np.transpose(DEFAULT_POINTS)
    errors = [read_numbers(name, "MSE", lam=lam)[0] for lam in LAMBDAS]
    held_out = cross_val_predict(fit_reference(6, 5), x[:, None], y, cv=LeaveOneOut())
    assert LAMBDAS[np.argmin(errors)] == 5
    assert min(errors) == pytest.approx(np.mean((y - held_out) ** 2), abs=0.001)
    assert read_numbers(name, "R²", lam=5.0) == [0.725]
    raised = (*DEFAULT_POINTS[:6], (8, DEFAULT_POINTS[6][1] + 1), DEFAULT_POINTS[7])
    for lam, least, most in ((0.0, 0.9, 1), (5.0, 0, 0.3)):
        curves = (
            read_curves(name, lam=lam, points=points)[0] for points in (DEFAULT_POINTS, raised)
        )
        before, after = (np.interp(8, *curve) for curve in curves)
        assert least < after - before < most


@pytest.mark.parametrize(
    ("name", "start", "end", "panel", "reached"),
    [
        ("ridge_kompromiss", (10.45, 101), (10.45, 129), 0, {"lam": 0}),
        ("ridge_kompromiss", (6, 3900), (2.8, 3900), 1, {"lam": 200}),  # 800 / (82,5 + 200)
        ("ridge_achsenabschnitt", (5, 180), (5, 130), 0, {"shift": 50}),
        ("ridge_einheiten", (183.25, 53), (183.25, 51.8), 0, {"lam": 500}),
        ("ridge_beide_enden", (-1, 0.5), (-9, 0.5), 1, {"lam": 0}),
        ("ridge_pfade", (3, 0), None, 0, {"lam": 1000}),
        ("ridge_kreuzvalidierung", (0.3, 0.3), (-1, 0.3), 1, {"lam": 0.1}),
        ("ridge_karte", (-1, 9), (-2, 2.2), 1, {"lam": 0.01, "degree": 2}),
        ("ridge_diabetes", (1.3, 0), None, 0, {"lam": 20}),
    ],
)
def test_handles_set_what_they_stand_for(name, start, end, panel, reached):
    assert reached.items() <= perform_gesture(name, start, end, panel=panel).items()


def test_titles_claim_no_overfitting_and_no_penalty_where_there_is_none():
    assert "Überanpassung" in read_title("ridge_beide_enden")
    assert "Überanpassung" not in read_title("ridge_beide_enden", degree=1)
    assert read_title("ridge_kompromiss", lam=0.0).startswith("Ohne Strafe")
