"""The axis lines, tick labels and axis labels of a 3D view, positioned without overlaps.

Positions are in points from the panel's bottom left corner.
"""

from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number
from reglab.plotting.camera import Camera
from reglab.plotting.marks import draw_label, draw_segments
from reglab.plotting.style import GREY, Style
from reglab.plotting.ticks import estimate_text_width

Bounds = np.ndarray  # a text's bottom left and top right corner, (2, 2)

_CUBE_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
_AXIS_LINE: Style = {"color": GREY, "linewidth": 1, "zorder": 0.2}
_TICK_FONT_SIZE, _LABEL_FONT_SIZE = 11, 12


def draw_axes(
    camera: Camera,
    back_corner: np.ndarray,
    labels: tuple[str, str, str],
    ticks: list[np.ndarray],
    tick_positions: list[np.ndarray],
) -> None:
    """Draw each axis along an edge of the box, with its entry of `labels` and of `ticks`.

    `back_corner`, where the floor meets both back walls, and `tick_positions` are in cube
    coordinates.
    """
    project = camera.project_cube_points
    front_corner = back_corner * (-1, -1, 1)
    # Of two edges equally far left, the back one has its ticks in line with the grid.
    tie_breaker = 1e-6 * _CUBE_CORNERS @ back_corner
    left_corner = _CUBE_CORNERS[np.argmin(project(_CUBE_CORNERS)[:, 0] - tie_breaker)]
    # An axis parallel to the view direction is omitted: its label would seem to name another.
    is_visible = np.hypot(*(project(np.eye(3)) - project(np.zeros(3))).T) > 1e-6

    occupied: list[Bounds] = []
    label_positions = {
        axis: _draw_axis(camera, corner, axis, ticks[axis], tick_positions[axis], occupied)
        for axis, corner in ((2, left_corner), (0, front_corner), (1, front_corner))
        if is_visible[axis]
    }
    for axis, (anchor, normal) in label_positions.items():
        _draw_axis_label(camera, labels[axis], anchor, normal, occupied, vertical=axis == 2)


def compute_edge_points(corner: np.ndarray, axis: int, positions: ArrayLike) -> np.ndarray:
    """Return the points, (n, 3), at `positions` on the edge through `corner` along `axis`."""
    return np.where(np.arange(3) == axis, np.asarray(positions)[:, None], corner)


def _draw_axis(
    camera: Camera,
    corner: np.ndarray,
    axis: int,
    ticks: np.ndarray,
    tick_positions: np.ndarray,
    occupied: list[Bounds],
) -> tuple[np.ndarray, np.ndarray]:
    """Draw one edge with as many tick labels as fit, and append their bounds to `occupied`.

    Returns the anchor for the axis label, and the edge's outward unit normal.
    """
    project, panel_size = camera.project_cube_points, camera.panel.size
    end_points = project(compute_edge_points(corner, axis, [-0.5, 0.5]))
    draw_segments(camera.panel, end_points[:1], end_points[1:], _AXIS_LINE)
    start, end = end_points * panel_size
    midpoint = (start + end) / 2
    normal = (end - start)[::-1] * (1, -1) / np.hypot(*(end - start))
    normal *= np.sign(normal @ (midpoint - project(np.zeros(3)) * panel_size))

    texts = [format_number(tick) for tick in ticks]
    anchors = project(compute_edge_points(corner, axis, tick_positions)) * panel_size + 6 * normal
    text_bounds = [
        _compute_bounds(anchor, normal, _measure_text(text, _TICK_FONT_SIZE))
        for anchor, text in zip(anchors, texts, strict=True)
    ]
    stride = 1
    while any(_has_overlap(a, [b], padding=3) for a, b in pairwise(text_bounds[::stride])):
        stride += 1
    labels_depth = 0
    if stride < len(texts):  # a single tick label would not show the scale
        other_axes_bounds = list(occupied)
        for text, bounds in zip(texts[::stride], text_bounds[::stride], strict=True):
            if not _has_overlap(bounds, other_axes_bounds, padding=5):
                _draw_text(camera, text, bounds, _TICK_FONT_SIZE)
                occupied.append(bounds)
        labels_depth = max(abs(normal) @ (upper - lower) for lower, upper in text_bounds)
    return midpoint + (labels_depth + 11) * normal, normal


def _draw_axis_label(
    camera: Camera,
    text: str,
    anchor: np.ndarray,
    normal: np.ndarray,
    occupied: list[Bounds],
    vertical: bool,
) -> None:
    """Draw `text` beside `anchor`, moved into the panel and then down until it overlaps nothing."""
    width, height = _measure_text(text, _LABEL_FONT_SIZE)
    bounds = _compute_bounds(anchor, normal, (height, width) if vertical else (width, height))
    bounds = bounds + np.clip(0, -bounds[0], camera.panel.size - bounds[1])
    while _has_overlap(bounds, occupied, padding=2):
        bounds = bounds - (0, 3)
    _draw_text(camera, text, bounds, _LABEL_FONT_SIZE, rotation=90 if vertical else 0)
    occupied.append(bounds)


def _measure_text(text: str, font_size: float) -> tuple[float, float]:
    return estimate_text_width(text, font_size), font_size


def _compute_bounds(anchor: np.ndarray, normal: np.ndarray, size: tuple[float, float]) -> Bounds:
    """Return a rectangle of `size` that lies just beyond `anchor` in the direction `normal`."""
    half_size = np.array(size) / 2
    center = anchor + normal * (abs(normal) @ half_size)
    return np.array([center - half_size, center + half_size])


def _has_overlap(bounds: Bounds, others: list[Bounds], padding: float) -> bool:
    (left, bottom), (right, top) = bounds.tolist()
    return any(
        left - padding < x1
        and x0 < right + padding
        and bottom - padding < y1
        and y0 < top + padding
        for (x0, y0), (x1, y1) in map(np.ndarray.tolist, others)
    )


def _draw_text(
    camera: Camera, text: str, bounds: Bounds, font_size: float, rotation: float = 0
) -> None:
    x, y = (bounds[0] + bounds[1]) / 2 / camera.panel.size
    draw_label(
        camera.panel, x, y, text, size=font_size, rotation=rotation, ha="center", va="center"
    )
