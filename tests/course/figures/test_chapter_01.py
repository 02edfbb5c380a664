"""Chapter 1 shows the right numbers, and what its text promises at a slider position is true."""

import re

import numpy as np
import pytest

import reglab
from reglab.course import figures
from reglab.course.figures.tables import load_xy
from reglab.plotting import view3d
from reglab.plotting.primitives import Area, Handle, Label, Line
from reglab.plotting.style import WHITE
from support.course_files import get_code_cells
from support.figure_driver import (
    draw_panels,
    find_marks,
    get_renderer,
    perform_gesture,
    read_curves,
    read_text,
    read_title,
)


def read_errors(name, **values):
    actual = re.findall(r"L = ([\d ,]*\d)", read_text(name, **values))
    return [float(text.replace(" ", "").replace(",", ".")) for text in actual]


def count_hollow_points(name, **values):
    lines = find_marks(name, Line, **values)
    return sum(len(line.points) for line in lines if line.style.get("markerfacecolor") == WHITE)


def get_handle_points(name, **values):
    return np.vstack([h.points for h in find_marks(name, Handle, **values) if h.kind == "point"])


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        (1, {"height": 161}, ["160,8 cm → 49,3 mm", "160,8 cm → 47,8 mm"]),
        (2, {"row": 5}, ["353 h", "Sprechstunden: 4", "Note: 1,0"]),
        (3, {}, ["L = 41,705", "L = 21,349", "L = 9,778"]),
        (4, {}, ["L = 47,045", "L = 9,958", "L = 3,397"]),
        (5, {}, ["θ₀ = 5,362345", "θ₁ = 0,268641", "L = 5,910120", "h(172) = 51,57"]),
        (5, {"degree": 9}, ["nicht eindeutig"]),
        (5, {"lam": 1e6}, ["h(172) = 49,03"]),
        (6, {}, ["θ₀ = 6,320630", "θ₁ = −0,014118", "θ₂ = −0,165632", "L = 0,829713"]),
        (6, {"degree": 4}, ["15 Parameter", "L = 0,000000", "nicht eindeutig"]),
        (6, {"degree": 9}, ["55 Parameter", "L = 0,000000", "nicht eindeutig"]),
    ],
)
def test_numbered_figures_show_their_numbers(name, values, expected):
    text = read_text(name, **values)
    assert [part for part in expected if part not in text] == []


@pytest.mark.parametrize(
    "expected",
    [
        "θ₀ = 5.362345, θ₁ = 0.268641\nL = 5.910120",
        "Rang: 2\nL = 5.910120\nL = 5.910120",
        "Inverse: verfehlt L = 0\nreglab.fit: trifft alle Punkte",
        "3.8e-06: Gradientenabstieg, 1000 Schritte: divergiert",
        "3.7e-06: Gradientenabstieg, 1000 Schritte: L von",
        "roh: Konditionszahl 1.4e+07, η < 3.78e-06",
        "standardisiert: Konditionszahl 1,",
    ],
)
def test_the_notebook_prints(expected):
    outputs = [output for cell in get_code_cells(1) for output in cell.outputs]
    assert any(expected in output.get("text", "") for output in outputs)


@pytest.mark.parametrize("name", [3, 4])
def test_every_slider_is_visible_and_effective_for_each_dropdown_value(name):
    scene = figures.get_scene(name)
    assert len(read_errors(name)) == 3
    for shown in scene.controls["shown"].values:
        start = scene.defaults | {"shown": shown}
        before = get_renderer(name).render_frame(start)
        for key, control in scene.controls.items():
            assert not control.collapsed
            if control.kind == "slider":
                moved = start | {key: control.values[control.default_step + 1]}
                assert get_renderer(name).render_frame(moved) != before, (shown, key)


def test_a_line_of_ones_own_starts_at_f3_and_can_get_below_six():
    assert "h = 8 + 0,25·x" in read_text(3, level=48.0)
    x, y = read_curves(3, level=48.0)[-1]
    assert np.allclose(y, 8 + x / 4)
    assert 5.91 < read_errors(3, level=48.3, slope=0.27)[-1] < 6


def test_a_plane_of_ones_own_starts_at_g3_and_can_get_below_one():
    assert "θ = (5,1; −0,01; −0,1)" in read_text(4, theta0=5.1)
    assert 0.829 < read_errors(4, theta0=6.3, theta1=-0.014, theta2=-0.17)[-1] < 1


@pytest.mark.parametrize("lam", [0.0, 1e-6, 1e6])
def test_the_mesh_of_degree_nine_runs_through_all_points(lam, monkeypatch):
    meshes = []
    monkeypatch.setattr(
        view3d, "draw_surface", lambda _, *mesh: meshes.append(np.stack(mesh, axis=-1))
    )
    read_text(6, degree=9, lam=lam)
    for point in np.column_stack(load_xy("note")):
        assert np.linalg.norm(meshes[0] - point, axis=-1).min() < 1e-6


def test_all_points_lie_below_g1_and_six_below_the_best_plane():
    assert count_hollow_points(4, shown="g1") == 10
    assert count_hollow_points(6) == 6


def test_the_landscape_keeps_its_minimum_until_asked():
    assert "Minimum" not in read_text("fehlerlandschaft")
    assert read_errors("fehlerlandschaft", theta0=49.0, theta1=2.5, minimum=True) == [9.78, 5.91]


def test_the_error_is_the_same_all_along_each_contour():
    x, y = np.linspace(1, 3, 5), np.array([2.1, 3.55, 3, 2.45, 3.9])
    areas = find_marks("viele_minima", Area, spread=1.0)
    for ring, level in zip(areas, (30, 12, 5, 2.5), strict=True):
        intercept, slope = ring.polygons[0].T[..., None]
        assert np.allclose(((intercept + slope * x - y) ** 2).sum(axis=1), level)


def test_every_slope_is_best_until_the_points_spread():
    slopes = -1.5, 0.4, 0.5, 0.6
    assert [read_errors("viele_minima", slope=slope) for slope in slopes] == [[1.6]] * 4
    assert "lauter Minima" in read_text("viele_minima")
    spread = [read_errors("viele_minima", slope=slope, spread=1.0)[0] for slope in slopes]
    assert spread == [11.6, 1.625, 1.6, 1.625]
    assert "genau ein Minimum" in read_text("viele_minima", spread=0.1)


@pytest.mark.parametrize(
    ("rate", "steps", "verdict", "low", "high"),
    [
        (0.002, 40, "geht bergab", 15, 25),
        (0.05, 10, "geht bergab", 5.91, 5.911),
        (0.08, 40, "springt", 5.91, 5.911),
        (0.088, 40, "springt", 5.91, 10),
        (0.09, 40, "divergiert", 40, 100),
        (0.1, 40, "divergiert", 1e6, np.inf),
    ],
)
def test_the_learning_rate_decides(rate, steps, verdict, low, high):
    assert verdict in read_text("gradientenabstieg", rate=rate, steps=steps)
    assert low <= read_errors("gradientenabstieg", rate=rate, steps=steps)[-1] <= high


def test_raw_descent_stalls_near_the_best_line_through_the_origin_or_diverges():
    x, y = load_xy("ring")
    raw, standardised, _ = read_errors("abstieg_standardisiert", steps=1000, raw_rate=3.7e-6)
    assert raw == pytest.approx(y @ y - (x @ y) ** 2 / (x @ x), abs=0.002)
    assert standardised == 5.91
    beyond = read_text("abstieg_standardisiert", steps=1000, raw_rate=3.8e-6)
    assert "divergiert" in beyond
    assert "verlässt die Karte" in beyond


def test_standardised_one_step_is_enough():
    _, standardised, lowest = read_errors("abstieg_standardisiert", steps=1, rate=0.05)
    assert standardised == lowest == 5.91
    assert "springt" not in read_text("abstieg_standardisiert", rate=0.05)


@pytest.mark.parametrize(
    ("name", "values", "claim"),
    [
        (5, {"degree": 3}, "beste Gerade"),
        (5, {"lam": 0.1}, "beste Gerade"),
        (6, {"degree": 2}, "beste Ebene"),
        (6, {"lam": 0.1}, "beste Ebene"),
        ("viele_minima", {"spread": 0.1}, "viele"),
        ("gradientenabstieg", {"rate": 0.1}, "ins Tal"),
    ],
)
def test_a_title_gives_up_a_claim_that_no_longer_holds(name, values, claim):
    assert claim in read_title(name)
    assert claim not in read_title(name, **values)


@pytest.mark.parametrize(
    ("name", "panel", "start", "end", "expected"),
    [
        (1, 0, (172, 46), (161, 50), {"height": 161, "guess": 50}),
        (1, 0, (155, 52), None, {"height": 155, "guess": 52}),
        (3, 0, (160, 49), (160, 48.3), {"level": 48.3, "slope": 0.25}),
        (3, 0, (168, 51), (168, 50), {"level": 48, "slope": 0.25}),
        (3, 0, (175, 52.75), (175, 53.5), {"level": 49, "slope": 0.3}),
        (5, 0, (172, 51.57), (182, 51), {"height": 182}),
        ("fehlerquadrate", 0, (4, 3), (4, 7), {"theta0": 3, "theta1": 1}),
        ("fehlerlandschaft", 0, (175, 51.25), (175, 53.5), {"theta0": 50.5, "theta1": 2}),
        ("fehlerlandschaft", 1, (50.5, 0.5), (48.3, 2.7), {"theta0": 48.3, "theta1": 2.7}),
        ("viele_minima", 0, (0.5, 3.75), (0.5, 1.5), {"slope": 1}),
        ("viele_minima", 0, (2, 3.4), (3, 3.4), {"spread": 1}),
        ("viele_minima", 1, (4, -0.5), (2, 0.5), {"slope": 0.5}),
        ("gradientenabstieg", 0, (45.9, 5.1), (50.9, 1.1), {"start0": 51, "start1": 1}),
        ("gradientenabstieg", 0, (46.35, 4.85), (47.75, 4.25), {"rate": 0.05}),
        ("gradientenabstieg", 1, (30, 50), None, {"steps": 30}),
        ("abstieg_standardisiert", 0, (0, 0.16), (0, 0.32), {"raw_rate": 2e-6}),
        ("abstieg_standardisiert", 1, (19.6, 0.8), (49, 1.9), {"rate": 0.05}),
    ],
)
def test_a_handle_goes_where_it_is_put(name, panel, start, end, expected):
    assert expected.items() <= perform_gesture(name, start, end, panel=panel).items()


def test_a_click_in_space_picks_that_example_and_a_drag_turns_the_box():
    assert [perform_gesture(2, point)["row"] for point in get_handle_points(2)] == list(
        range(1, 11)
    )
    turned = perform_gesture(2, (0.9, 0.9), (0.65, 0.8))
    assert (turned["azimuth"], turned["elevation"]) == (90, 25)


@pytest.mark.parametrize(("j", "value"), [(0, 5.5), (1, -0.008), (2, -0.2)])
@pytest.mark.parametrize("view", [{}, {"azimuth": -120, "elevation": 40}])
def test_each_corner_of_the_plane_sets_its_own_parameter(j, value, view):
    expected = view | {f"theta{j}": value}
    actual = perform_gesture(
        4, get_handle_points(4, **view)[j], get_handle_points(4, **expected)[j], **view
    )
    assert actual == figures.get_scene(4).defaults | expected


@pytest.mark.parametrize(("theta", "expected"), [((3.0, 0.0), [1, 9, 1]), ((2.0, 1.0), [1, 4, 1])])
def test_each_square_has_the_area_of_its_squared_residual(theta, expected):
    values = {"theta0": theta[0], "theta1": theta[1]}
    squares = find_marks("fehlerquadrate", Area, **values)
    assert [np.ptp(s.polygons[0], axis=0).prod() for s in squares] == pytest.approx(expected)
    assert read_errors("fehlerquadrate", **values) == [sum(expected)]


def test_the_projection_is_the_worked_example_and_follows_the_pointer():
    assert "(−1; 2; −1)\nSkalarprodukte mit den Spalten: 0 und 0" in read_text("projektion")
    elsewhere = {"theta0": 2.5, "theta1": 0.4}
    assert "Spalten: 2,1 und 5,4" in read_text("projektion", **elsewhere)
    start, end = (
        get_handle_points("projektion")[-1],
        get_handle_points("projektion", **elsewhere)[-1],
    )
    assert elsewhere.items() <= perform_gesture("projektion", start, end, panel=1).items()


def test_the_diamond_never_hides_a_contours_label():
    for label in find_marks("fehlerlandschaft", Label):
        theta = label.point.clip((45.5, 0), (51.5, 6))
        _, chart = draw_panels("fehlerlandschaft", theta0=theta[0], theta1=theta[1])
        label_points = [mark.point for mark in chart.marks if isinstance(mark, Label)]
        assert len(label_points) >= 5
        assert np.linalg.norm(chart.to_page(label_points) - chart.to_page(theta), axis=1).min() > 15


def test_the_outlier_and_the_leverage_point_act_as_the_text_says():
    x, y = load_xy("ring")
    actual = []
    for row, change in ((5, 6), (3, -6)):
        moved = y + change * (np.arange(10) == row)
        line = np.polyfit(x, moved, 1)
        actual.append((round(line[0], 2), round((moved - np.polyval(line, x))[row] ** 2)))
        reglab.playground(x, y, points=list(zip(x, moved, strict=True)))  # within its window
    assert actual == [(0.3, 21), (0.07, 6)]


def test_the_numbers_that_the_prose_works_out():
    x, y = [1, 2, 3], np.array([2, 6, 4])
    assert np.polyfit(x, y, 1) == pytest.approx([1, 2])
    run = reglab.descend(x, y, rate=0.01, steps=1, start=(3, 0))
    assert [*run.theta, *run.errors.round(2)] == pytest.approx([3.06, 0.16, 11, 8.56])
    heights, sizes = load_xy("ring")
    assert round(np.sum((5.362 + 0.269 * heights - sizes) ** 2), 3) == 5.944
