"""Numeric SVG: path data and marker shapes. One SVG user unit is a tenth of a point.

Only numbers are interpolated here, so the results need no escaping. Integer coordinates keep a
frame small.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.markup.templates import Html

UNITS_PER_POINT = 10


def _compute_star_vertices(tip_count: int, inner_radius: float) -> np.ndarray:
    angles = np.arange(2 * tip_count) * np.pi / tip_count
    radii = np.tile([1, inner_radius], tip_count)
    return radii[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])


def _repeat_rotated(*vertices: tuple[float, float]) -> np.ndarray:
    """Return `vertices` rotated by 0°, 90°, 180° and 270°."""
    rotated = np.outer(1j ** np.arange(4), [complex(*vertex) for vertex in vertices]).ravel()
    return np.column_stack([rotated.real, rotated.imag])


# The outlines of matplotlib's markers at radius 1. "o" is rendered as <circle>.
_MARKER_VERTICES = {
    "s": _repeat_rotated((1, 1)),
    "D": _repeat_rotated((2**0.5, 0)),
    "^": np.array([(0, -1), (1, 1), (-1, 1)]),
    "v": np.array([(0, 1), (1, -1), (-1, -1)]),
    "*": _compute_star_vertices(5, 0.382),
    "P": _repeat_rotated((1, -1 / 3), (1, 1 / 3), (1 / 3, 1 / 3)),
    "X": _repeat_rotated((0.5, 0), (1, 0.5), (0.5, 1)),
    "x": _repeat_rotated((0, 0), (1, 1)),
    "|": np.array([(0, -1), (0, 1)]),
}


def convert_to_units(lengths: ArrayLike) -> Any:
    """Return `lengths`, given in points, as (nested) lists of integer user units."""
    return np.rint(np.asarray(lengths) * UNITS_PER_POINT).astype(int).tolist()


def format_path_data(vertices: np.ndarray, starts_subpath: np.ndarray) -> Html:
    """Return the `d` attribute for `vertices`, (n, 2), with the mask `starts_subpath`, (n,).

    The coordinates are relative, which takes fewer digits.
    """
    positions = np.rint(UNITS_PER_POINT * vertices).astype(int)
    deltas = positions.copy()
    deltas[1:] -= positions[:-1]
    pattern = "".join(["m%d %d" if is_start else " %d %d" for is_start in starts_subpath.tolist()])
    return Html((pattern % tuple(deltas.ravel().tolist())).replace(" -", "-"))


def render_marker_shapes(page_points: np.ndarray, marker: str, size: float) -> Html:
    """Return one unstyled element for each of `page_points`, (n, 2). `size` is in points."""
    pattern = _create_marker_pattern(marker, size) * len(page_points)
    return Html(pattern % tuple(convert_to_units(page_points.ravel())))


@lru_cache(maxsize=256)
def _create_marker_pattern(marker: str, size: float) -> str:
    """Return one marker's element, with %d placeholders for its x and y."""
    if marker == "o":
        return f'<circle cx="%d" cy="%d" r="{UNITS_PER_POINT / 2 * size:g}"/>'
    vertices = _MARKER_VERTICES[marker] * size / 2
    return f'<path d="M%d %d{format_path_data(vertices, np.arange(len(vertices)) == 0)}z"/>'


@lru_cache(maxsize=256)
def format_viewport_attributes(box: tuple[float, ...]) -> Html:
    """Return the attributes of a nested <svg> that covers `box` and keeps the coordinates."""
    x, y, width, height = convert_to_units(box)
    return Html(
        f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    )
