import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.plotting import view3d
from reglab.plotting.camera import AZIMUTHS, ELEVATIONS, Camera
from reglab.plotting.marks import OUT_OF_RANGE_NOTE
from reglab.plotting.panel import Panel, format_footnote
from reglab.plotting.primitives import Area, Label, Line
from reglab.plotting.style import WHITE
from reglab.plotting.ticks import estimate_text_width

CUBE = ((0, 2), (0, 2), (0, 2))
UNEQUAL_LIMITS = ((0, 400), (0, 7), (-1.5, 1.5))
LABELS = ("Lernaufwand (h)", "Sprechstunden", "Note")


def create_camera(limits=CUBE, azimuth=30, elevation=20):
    return Camera(Panel((0, 0, 360, 216), (0, 1), (0, 1)), limits, azimuth, elevation, 1)


def find_marks(camera, kind):
    return [mark for mark in camera.panel.marks if isinstance(mark, kind)]


def collect_polygons(camera):
    return [polygon for area in find_marks(camera, Area) for polygon in area.polygons]


def measure_label(label):
    size = label.style["size"]
    return (estimate_text_width(label.text, size), size)[:: -1 if label.style["rotation"] else 1]


def have_same_convex_hull(first_points, second_points):
    """Compare the support functions of two point sets in 360 directions."""
    angles = np.radians(np.arange(360))
    directions = np.array([np.cos(angles), np.sin(angles)])
    return np.allclose(
        (first_points @ directions).max(axis=0), (second_points @ directions).max(axis=0)
    )


def test_head_on_the_first_axis_runs_right_the_third_up_and_the_second_away():
    camera = create_camera(azimuth=0, elevation=0)
    right, depth, up = (
        camera.project_points(np.eye(3)) - camera.project_points([0, 0, 0])
    ) * camera.panel.size
    assert right[0] > 0
    assert np.allclose([right, depth, up], [[right[0], 0], [0, 0], [0, right[0]]])


def test_labels_are_unclipped_and_disjoint_at_every_angle_on_the_smallest_axes():
    for azimuth, elevation in itertools.product(AZIMUTHS, ELEVATIONS):
        camera = create_camera(UNEQUAL_LIMITS, azimuth, elevation)
        view3d.draw_box(camera, LABELS)
        labels = find_marks(camera, Label)
        end_on = {LABELS[azimuth % 180 == 0]} if (elevation, azimuth % 90) == (0, 0) else set()
        assert set(LABELS) - {label.text for label in labels} == end_on
        centers = np.array([label.point for label in labels]) * camera.panel.size
        half_sizes = np.array([measure_label(label) for label in labels]) / 2
        assert (
            abs(centers - camera.panel.size / 2) + half_sizes <= camera.panel.size / 2 + 1
        ).all()
        overlaps = (abs(centers[:, None] - centers) < half_sizes[:, None] + half_sizes).all(axis=-1)
        assert overlaps.sum() == len(labels), (azimuth, elevation)


@pytest.mark.parametrize(
    ("normal", "offset", "corners"),
    [
        ((1, 1, 1), 1, np.eye(3)),
        ((1, 1, 1), 3, list(itertools.permutations((0, 1, 2)))),
        ((1, -1, 0), 0, [(0, 0, 0), (0, 0, 2), (2, 2, 0), (2, 2, 2)]),
        ((0, 0, 5), 10, [(0, 0, 2), (0, 2, 2), (2, 0, 2), (2, 2, 2)]),
    ],
    ids=["triangle", "hexagon", "vertical", "top"],
)
def test_a_plane_ends_at_the_walls(normal, offset, corners):
    camera = create_camera()
    view3d.draw_plane(camera, normal, offset)
    assert have_same_convex_hull(collect_polygons(camera)[0], camera.project_points(corners))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.floats(-0.9, 0.9), st.floats(-0.001, 0.001), st.floats(-0.02, 0.02))
def test_a_shallow_plane_meets_the_vertical_edges_at_its_height(constant, first, second):
    camera = create_camera(UNEQUAL_LIMITS)
    view3d.draw_plane(camera, (-first, -second, 1), constant)
    corners = [(a, b, constant + first * a + second * b) for a in (0, 400) for b in (0, 7)]
    assert have_same_convex_hull(collect_polygons(camera)[0], camera.project_points(corners))


def test_azimuths_of_plus_and_minus_180_give_the_same_labels():
    left, right = create_camera(azimuth=-180), create_camera(azimuth=180)
    for camera in (left, right):
        view3d.draw_box(camera, LABELS)
    assert np.allclose(
        *([label.point for label in find_marks(camera, Label)] for camera in (left, right))
    )


def test_a_plane_that_misses_the_box_adds_a_footnote():
    camera = create_camera()
    view3d.draw_plane(camera, (1, 1, 1), 7)
    assert not collect_polygons(camera)
    assert format_footnote([camera.panel]) == view3d.PLANE_OUTSIDE_NOTE


def test_a_surface_is_cut_at_the_top_and_gets_an_overflow_marker_only_then():
    x, y = np.meshgrid([0, 2], [0, 2])
    camera = create_camera()
    view3d.draw_surface(camera, x, y, x)
    assert not format_footnote([camera.panel])
    view3d.draw_surface(camera, x, y, 2 * x)
    corners = [(0, 0, 0), (0, 2, 0), (1, 0, 2), (1, 2, 2)]
    assert have_same_convex_hull(collect_polygons(camera)[-1], camera.project_points(corners))
    assert [line.style["marker"] for line in find_marks(camera, Line)] == ["^"]
    assert format_footnote([camera.panel]) == OUT_OF_RANGE_NOTE


def test_points_below_are_hollow():
    camera = create_camera()
    view3d.draw_points(camera, [(1, 1, 2), (1, 1, 0)], hollow=[False, True])
    above, below = find_marks(camera, Line)
    assert above.style.get("markerfacecolor") != below.style["markerfacecolor"] == WHITE
    assert np.allclose(below.points, camera.project_points([(1, 1, 0)]))


def test_the_back_of_a_ridge_cuts_no_hole_into_its_front():
    x, y = np.meshgrid([0, 2], [0, 1, 2])
    camera = create_camera()
    view3d.draw_surface(camera, x, y, 2 - 2 * abs(y - 1))
    front, back = (cell.T for cell in find_marks(camera, Area)[0].polygons)
    signed_areas = [np.sum(a * np.roll(b, -1) - b * np.roll(a, -1)) for a, b in (front, back)]
    assert np.prod(signed_areas) > 0
