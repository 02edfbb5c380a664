"""The numbers of chapter 4, and what its text tells the reader to look for."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

import reglab
from reglab.course import figures
from reglab.course.figures.playground_scene import DEFAULT_POINTS
from reglab.plotting.primitives import Area, Line
from reglab.plotting.style import BLUE, GREY, RED
from support.course_files import get_code_cells
from support.figure_driver import find_marks, perform_gesture, read_curves, read_text, read_title

TRAIN_R2 = [0.888448, 0.971290, 0.971966, 0.983257, 0.988174, 0.988438, 0.989745, 0.999636, 1]
TEST_R2 = [0.855, 0.951, 0.950, 0.940, 0.926, 0.921, 0.929, 0.850, 0.778]
X, Y = reglab.load("stern").to_numpy(float).T

quick = settings(max_examples=10, derandomize=True, deadline=None)


def read_numbers(name, label, **values):
    """Every number that follows `label` in the picture."""
    matches = re.findall(re.escape(label) + r" (?:= )?(−?\d[\d ,]*)", read_text(name, **values))
    assert matches, label
    return [float(text.translate(str.maketrans("−,", "-.", " "))) for text in matches]


def get_point_heights(name, color, count, **values):
    """The heights of the first such row, so of the left panel where there are two."""
    lines = (line for line in find_marks(name, Line, **values) if line.style["color"] == color)
    return next(line.points[:, 1] for line in lines if len(line.points) == count)


def get_control_values(name, control):
    return figures.get_scene(name).controls[control].values


def simulate_sample(m, sigma, seed):
    x = np.linspace(0, 1, m)
    return x, np.sin(2 * np.pi * x) + sigma * np.random.default_rng(seed).standard_normal((200, m))


def compute_reference_errors(degree, m, sigma):
    """Training and test MSE of each sample by numpy's own fit, and the targets' variances."""
    train, test = simulate_sample(m, sigma, 0), simulate_sample(2 * m - 1, sigma, 1)
    c = np.polynomial.legendre.legfit(2 * train[0] - 1, train[1].T, degree)
    residuals = [y - np.polynomial.legendre.legval(2 * x - 1, c) for x, y in (train, test)]
    return np.array([np.mean(r**2, axis=1) for r in residuals]), [train[1].var(1), test[1].var(1)]


def test_figure_11_and_the_notebook_give_the_training_scores():
    assert sorted(read_numbers(11, "R²")) == TRAIN_R2
    printed = "".join(out.get("text", "") for cell in get_code_cells(4) for out in cell.outputs)
    assert [float(score) for score in re.findall(r"L = .* R² = (\S+)", printed)] == TRAIN_R2


def test_figure_13_hides_its_curve_until_asked():
    assert not read_curves(13)
    assert list(get_point_heights(13, GREY, 10)) == list(Y)
    assert list(get_point_heights(13, RED, 9)) == list(reglab.load("stern_test")["y"])
    assert "konstruiert" in read_text(13)
    assert read_numbers(13, "Test-R²", curve=True, degree=9) == [0.778]


def test_the_line_passes_under_the_middle_test_points():
    (line,) = read_curves(13, curve=True, degree=1)
    middle = reglab.load("stern_test").query("3.5 <= x <= 6.5")
    assert (middle["y"] > np.interp(middle["x"], *line)).all()


def test_figure_14_draws_both_scores_and_marks_the_peak():
    assert get_point_heights(14, GREY, 9) == pytest.approx(TRAIN_R2, abs=5e-7)
    assert get_point_heights(14, RED, 9) == pytest.approx(TEST_R2, abs=5e-4)
    assert "höchstes Test-R²: Grad 2" in read_text(14, degree=9)


def test_a_moved_point_swings_degree_nine_alone():
    def compute_changes(**values):
        return read_numbers("punkt_verschieben", "größte Änderung:", **values)

    assert compute_changes() == [2.3, 40.3]
    assert compute_changes(degree=8) == [2.3, 7.0]
    parabola, ninth = np.transpose([compute_changes(row=row) for row in range(1, 11)])
    assert (parabola.max(), ninth.min()) == (6.2, 10)


@quick
@given(shift=st.integers(-20, 20), row=st.integers(1, 10))
def test_degree_nine_follows_a_moved_point_as_lagrange_says(shift, row):
    others = Polynomial.fromroots(np.delete(X, row - 1))
    swing = abs(shift * others(np.linspace(1, 10, 901)) / others(row)).max()
    values = {"shift": shift, "row": row}
    shown = read_numbers("punkt_verschieben", "größte Änderung:", **values)[1]
    assert shown == pytest.approx(swing, abs=0.1)
    assert read_numbers("punkt_verschieben", "R²", **values)[1] == 1


def test_degree_twelve_wins_every_training_and_loses_every_test():
    errors = np.array(
        [compute_reference_errors(degree, 20, 0.3)[0][:, :20] for degree in (1, 3, 12)]
    )
    scores = 1 - errors / np.array(compute_reference_errors(1, 20, 0.3)[1])[:, :20]
    assert (scores[2, 0] > scores[1, 0]).all()
    assert (scores[2, 1] < scores[1, 1]).all()
    assert np.mean(scores[0, 1] > scores[0, 0]) >= 0.5  # the line often does better in the test
    for sample in (1, 12, 20):
        shown = read_numbers("neue_stichprobe", "R²", sample=sample)
        assert shown == pytest.approx(scores[..., sample - 1].ravel(), abs=0.0051)


def test_without_noise_only_the_line_stays_wrong():
    line, _, twelfth = read_numbers("neue_stichprobe", "Test-R²", sigma=0.0)
    assert line < 0.6
    assert twelfth == 1


@quick
@given(st.data())
def test_figure_12_agrees_with_numpy_and_its_training_score_never_falls(data):
    m, sigma = (data.draw(st.sampled_from(get_control_values(12, name))) for name in ("m", "sigma"))
    train, test = (get_point_heights(12, color, 14, m=m, sigma=sigma) for color in (GREY, RED))
    assert (np.diff(train) >= 0).all()
    for degree in (1, 5, 13):
        errors, spreads = compute_reference_errors(degree, m, sigma)
        assert [train[degree - 1], test[degree - 1]] == pytest.approx(
            1 - (errors / spreads).mean(1)
        )


@pytest.mark.parametrize(
    ("values", "degree", "peak"),
    [({}, 3, 0.80), ({"sigma": 0.1}, 5, 0.97), ({"sigma": 0.6}, 3, 0.46), ({"m": 200}, 5, 0.84)],
)
def test_the_optimum_moves_with_noise_and_data(values, degree, peak):
    assert read_numbers(12, "Optimum: Grad", **values) == [degree]
    assert read_numbers(12, "Test-R²", **values) == pytest.approx([peak], abs=0.005)


def test_fifteen_examples_lose_to_the_mean_model_from_degree_13():
    assert list(np.flatnonzero(get_point_heights(12, RED, 14, m=15) < 0) + 1) == [13, 14]
    assert get_point_heights(12, GREY, 14, m=15)[-1] == pytest.approx(1)


@pytest.mark.parametrize("degree", [1, 2, 5, 8])
def test_leaving_one_out_agrees_with_numpy(degree):
    y_hat = [Polynomial.fit(np.delete(X, i), np.delete(Y, i), degree)(X[i]) for i in range(10)]
    shown = read_numbers("gradwahl_stern", "Validierungs-MSE", degree=degree)
    assert shown == pytest.approx([np.mean((Y - y_hat) ** 2)], abs=0.006)


@pytest.mark.parametrize(("k", "highest"), [(2, 4), (3, 5), (5, 7), (10, 8)])
def test_a_degree_that_the_folds_cannot_determine_gets_no_score(k, highest):
    assert "nicht eindeutig" not in read_text("gradwahl_stern", k=k, degree=highest)
    assert "MSE nicht eindeutig" in read_text("gradwahl_stern", k=k, degree=highest + 1)


def read_best_degrees(name, k):
    return [
        read_numbers(name, "kleinster Wert: Grad", k=k, sample=s)[0]
        for s in get_control_values(name, "sample")
    ]


def test_cross_validation_picks_the_parabola_on_stern():
    assert read_numbers("gradwahl_stern", "kleinster Wert: Grad") == [2]
    assert read_best_degrees("gradwahl_stern", k=5).count(2) == 19


def test_the_cars_have_a_flat_valley():
    line, parabola, best = (
        read_numbers("gradwahl_auto", "Validierungs-MSE", degree=degree)[0] for degree in (1, 2, 7)
    )
    assert read_numbers("gradwahl_auto", "kleinster Wert: Grad") == [7]
    assert [line, parabola] == pytest.approx([24.231514, 19.248213], rel=0.01)  # leave-one-out
    assert 0.98 < best / parabola < 0.99
    assert set(read_best_degrees("gradwahl_auto", k=2)) == {2, 4, 5, 7}


def test_more_data_reduces_variance_but_not_bias():
    def errors(color, **values):
        return get_point_heights("lernkurven", color, 10, **values)

    train, test = errors(GREY), errors(RED)
    assert (np.diff(train) > 0).all()
    assert (np.diff(test) < 0).all()
    assert [train[-1], test[-1]] == pytest.approx([0.09, 0.09], abs=0.006)
    assert [train[1], test[1]] == pytest.approx(
        compute_reference_errors(12, 20, 0.3)[0].mean(axis=1)
    )
    assert errors(RED, degree=1)[[1, -1]] == pytest.approx([0.31, 0.29], abs=0.005)
    assert errors(RED, degree=1) == pytest.approx(errors(GREY, degree=1), abs=0.01)
    third, fifth = errors(RED, degree=3), errors(RED, degree=5)
    assert third[0] < fifth[0]
    assert third[-1] > fifth[-1]
    assert (errors(RED, sigma=0.5) - errors(GREY, sigma=0.5) > test - train).all()


def test_a_model_that_does_not_overfit_still_fails_outside():
    name = "extrapolation_sinus"
    x, y = simulate_sample(200, 0.3, 0)
    assert read_numbers(name, "R²") == [0.86, 0.86]
    assert read_numbers(name, "ŷ", x0=1.5) == [18.32] == [round(Polynomial.fit(x, y[0], 3)(1.5), 2)]
    assert all(read_numbers(name, "ŷ", x0=1.5, m=m)[0] > 10 for m in get_control_values(name, "m"))
    higher = [{"x0": 1.5, "degree": degree} for degree in (5, 7, 9, 14)]
    assert all(abs(read_numbers(name, "Test-R²", **values)[0] - 0.86) < 0.015 for values in higher)
    assert all(abs(read_numbers(name, "ŷ", **values)[0]) > 18.32 for values in higher[2:])


def get_shaded_degrees(color, **values):
    """The degrees that Abbildung 12 shades in this colour."""
    bands = [a.polygons[0] for a in find_marks(12, Area, **values) if a.style["facecolor"] == color]
    return [d for d in range(1, 15) for band in bands if band[:, 0].min() < d < band[:, 0].max()]


def test_figure_12_shades_both_sides_and_with_much_data_only_one():
    assert (get_shaded_degrees(BLUE), get_shaded_degrees(RED)) == ([1, 2], list(range(6, 15)))
    assert (get_shaded_degrees(BLUE, m=200), get_shaded_degrees(RED, m=200)) == ([1, 2], [])
    assert "Grad 3 bis 14 fast gleich gut" in read_text(12, m=200)
    assert "Überanpassung" not in read_text(12, m=200)


@quick
@given(st.data())
def test_figure_12_shades_no_degree_that_is_as_good_as_the_best(data):
    values = {
        name: data.draw(st.sampled_from(get_control_values(12, name))) for name in ("m", "sigma")
    }
    test = get_point_heights(12, RED, 14, **values)
    under, over = get_shaded_degrees(BLUE, **values), get_shaded_degrees(RED, **values)
    assert all(test[degree - 1] < test.max() - 0.01 for degree in under + over)
    assert max(under) < test.argmax() + 1 < min(over, default=15)


def test_one_point_at_the_edge_costs_degree_three_its_validation():
    y_hat = np.array([Polynomial.fit(np.delete(X, i), np.delete(Y, i), 3)(X[i]) for i in range(10)])
    assert round(y_hat[0]) == -9
    assert (Y[0] - y_hat[0]) ** 2 > np.sum((Y - y_hat) ** 2) / 2
    shown = [
        read_numbers("gradwahl_stern", "Validierungs-MSE", degree=degree)[0] for degree in (3, 5)
    ]
    assert shown == pytest.approx([127.6, 55.9], abs=0.051)


def test_on_the_playground_points_help_where_they_lie():
    name, rng = "spielwiese_ueberanpassung", np.random.default_rng(0)
    assert read_numbers(name, "R²") + read_numbers(name, "R²", degree=1) == [0.841, 0.776]
    assert read_numbers(name, "MSE") + read_numbers(name, "MSE", degree=1) == [3091, 1.375]

    def compute_ratio_to_line(x):
        points = (
            *DEFAULT_POINTS,
            *zip(x, 1.7 + 0.64 * x + rng.normal(0, 0.6, len(x)), strict=True),
        )
        return (
            read_numbers(name, "MSE", points=points)[0]
            / read_numbers(name, "MSE", points=points, degree=1)[0]
        )

    middles = rng.uniform(3, 7, (9, 10))
    edges = np.repeat([1, 9], 5) + rng.uniform(-0.7, 0.7, (9, 10))
    assert np.median([compute_ratio_to_line(x) for x in middles]) > 10
    assert np.median([compute_ratio_to_line(x) for x in np.hstack([middles, edges])]) < 2


@pytest.mark.parametrize(
    ("name", "start", "end", "panel", "reached"),
    [
        (11, (5, 50), None, 5, {"degree": 6}),
        ("punkt_verschieben", (5, 90), (6, 65), 1, {"row": 5, "shift": -15}),
        ("punkt_verschieben", (9, 99), (9, 106), 0, {"row": 9, "shift": 7}),
        ("punkt_verschieben", (2, 27), None, 0, {"row": 2, "shift": 10}),
        (14, (2, 0.77), (7.2, 0.8), 0, {"degree": 7}),
        ("gradwahl_stern", (4.9, 100), None, 0, {"degree": 5}),
        ("gradwahl_auto", (2, 22), (30, 22), 0, {"degree": 9}),
        ("lernkurven", (20, 0.4), (95, 0.3), 0, {"m": 100, "sigma": 0.3}),
        ("lernkurven", (60, 0.09), (60, 0.16), 0, {"m": 20, "sigma": 0.4}),
        ("extrapolation_sinus", (1.15, 2.9), (0.51, 0), 0, {"x0": 0.5}),
    ],
)
def test_handles_set_what_they_stand_for(name, start, end, panel, reached):
    assert reached.items() <= perform_gesture(name, start, end, panel=panel).items()


def test_a_position_within_the_data_is_not_called_extrapolation():
    assert read_title("extrapolation_sinus", x0=1.0).startswith("Interpolation")
    assert read_title("extrapolation_sinus", x0=1.05).startswith("Extrapolation")
