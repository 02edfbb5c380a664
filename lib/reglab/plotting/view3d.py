"""Three-dimensional plots, drawn with the marks of an ordinary panel.

The backdrop calls `configure_axes`. The foreground creates a `Camera`, calls `draw_box`, and then
draws points, segments, planes and surfaces in data coordinates.
"""

from itertools import permutations, product

import numpy as np
from numpy.typing import ArrayLike

from reglab.plotting import marks
from reglab.plotting.axis_labels3d import compute_edge_points, draw_axes
from reglab.plotting.camera import Camera
from reglab.plotting.handles import add_area_handle
from reglab.plotting.layout import Axes
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLUE, LIGHT_GREY, TRAIN, WHITE, Style
from reglab.plotting.ticks import compute_ticks

PLANE_OUTSIDE_NOTE = "Die Ebene liegt außerhalb des Ausschnitts"

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_WALL: Style = {"facecolor": "#f7f7f7", "edgecolor": "#b5b5b5", "linewidth": 0.8, "zorder": 0}
_GRID_LINE: Style = {"color": LIGHT_GREY, "linewidth": 0.7, "zorder": 0.1}


def configure_axes(ax: Axes) -> Axes:
    """In a backdrop, hide `ax` and give it the limits that a `Camera` needs. Returns `ax`."""
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def draw_box(camera: Camera, labels: tuple[str, str, str]) -> None:
    """Draw the floor and the two back walls with a grid, and the three axes with their `labels`.

    Also calls `add_rotation_handle`.
    """
    add_rotation_handle(camera)
    azimuth = np.radians(camera.azimuth + 1e-6)  # the offset avoids a sign of 0 at right angles
    back_corner = np.sign([-np.sin(azimuth), np.cos(azimuth), -1]) / 2
    walls = [np.insert(_SQUARE / 2, axis, back_corner[axis], axis=1) for axis in range(3)]
    _draw_cube_polygons(camera, walls, _WALL)

    ticks = [compute_ticks(low, high) for low, high in np.asarray(camera.limits, float)]
    tick_positions = [(ticks[axis] - camera.center[axis]) / camera.spans[axis] for axis in range(3)]
    _draw_grid(camera, back_corner, tick_positions)
    draw_axes(camera, back_corner, labels, ticks, tick_positions)


def add_rotation_handle(camera: Camera) -> None:
    """Let a drag on the panel set the scene's controls `azimuth` and `elevation`."""

    def rotate_camera(event: PointerEvent) -> dict[str, float]:
        return {
            "azimuth": (camera.azimuth - 240 * event.dx + 180) % 360 - 180,
            "elevation": camera.elevation - 120 * event.dy,
        }

    add_area_handle(camera.panel, rotate_camera)


def draw_points(
    camera: Camera, points: ArrayLike, style: Style = TRAIN, hollow: ArrayLike = False
) -> None:
    """Draw `points`, (n, 3). The mask `hollow`, (n,), marks those below a plane or surface."""
    projected = camera.project_points(np.atleast_2d(points))
    is_hollow = np.broadcast_to(hollow, len(projected))
    marks.draw_points(camera.panel, projected[~is_hollow], style)
    marks.draw_points(camera.panel, projected[is_hollow], create_hollow_style(style))


def create_hollow_style(style: Style) -> Style:
    """Return the variant of the marker `style` that `draw_points` uses for hollow points."""
    return style | {
        "markeredgecolor": style["color"],
        "markeredgewidth": 1.6,
        "markerfacecolor": WHITE,
        "markersize": style["markersize"] - 1,
    }


def draw_segments(camera: Camera, starts: ArrayLike, ends: ArrayLike, style: Style) -> None:
    """Draw line segments from `starts` to `ends`, both (n, 3) or (3,)."""
    projected_starts = camera.project_points(np.atleast_2d(starts))
    projected_ends = camera.project_points(np.atleast_2d(ends))
    marks.draw_segments(camera.panel, projected_starts, projected_ends, style)


def draw_plane(
    camera: Camera,
    normal: ArrayLike,
    offset: float,
    color: str = BLUE,
    linestyle: str = "-",
    *,
    dimmed: bool = False,
) -> None:
    """Draw the plane ⟨normal, x⟩ = offset within the box, or add a footnote if it is outside.

    `normal` must not be zero. A `dimmed` plane has a translucent outline and no fill.
    """
    cube_normal = np.asarray(normal, float) * camera.spans
    cube_offset = offset - np.asarray(normal, float) @ camera.center
    tangents = np.linalg.svd(cube_normal[None])[2][1:]  # an orthonormal basis of the plane
    polygon = cube_normal * cube_offset / (cube_normal @ cube_normal) + _SQUARE @ tangents
    for axis, side in product(range(3), (-1, 1)):
        polygon = _clip_polygon(polygon, axis, side)
    if len(polygon) == 0:
        marks.add_footnote(camera.panel, PLANE_OUTSIDE_NOTE)
        return
    if not dimmed:
        _draw_cube_polygons(camera, [polygon], {"facecolor": color, "alpha": 0.18})
    outline: Style = {"edgecolor": color, "linestyle": linestyle, "linewidth": 1.8}
    _draw_cube_polygons(camera, [polygon], outline | {"alpha": 0.25 if dimmed else 1})


def draw_surface(
    camera: Camera, x: ArrayLike, y: ArrayLike, z: ArrayLike, color: str = BLUE
) -> None:
    """Draw the heights `z` as a mesh over `x` and `y` from `np.meshgrid`.

    The mesh is clipped at the box's top and floor, where an overflow marker indicates that.
    """
    grid = camera.to_cube(np.stack([np.asarray(x), np.asarray(y), np.asarray(z)], axis=-1))
    cell_corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    cells = np.stack(cell_corners, axis=2).reshape(-1, 4, 3)
    min_z, max_z = cells[..., 2].min(axis=1), cells[..., 2].max(axis=1)
    is_inside = (min_z >= -0.5) & (max_z <= 0.5)
    is_crossing = ~is_inside & (min_z < 0.5) & (max_z > -0.5)
    clipped_cells = [_clip_polygon(_clip_polygon(cell, 2, 1), 2, -1) for cell in cells[is_crossing]]
    mesh = [*cells[is_inside], *filter(len, clipped_cells)]

    polygons = [camera.project_cube_points(cell) for cell in mesh]
    fill: Style = {"facecolor": color, "alpha": 0.18}
    outline: Style = {"edgecolor": color, "alpha": 0.55, "linewidth": 0.5}
    marks.draw_polygons(camera.panel, map(_normalize_winding, polygons), fill)
    marks.draw_polygons(camera.panel, polygons, outline)

    for side, marker in ((1, "^"), (-1, "v")):
        outside_points = grid[side * grid[..., 2] > 0.5 + 1e-9]
        if len(outside_points):
            extreme_point = outside_points[np.argmax(side * outside_points[:, 2])]
            marker_x, marker_y = camera.project_cube_points(extreme_point.clip(-0.5, 0.5))
            marks.draw_overflow_markers(camera.panel, marker_x, marker_y, marker, color)


def _draw_grid(camera: Camera, back_corner: np.ndarray, tick_positions: list[np.ndarray]) -> None:
    """From each tick on the three edges at `back_corner`, draw a line across both walls."""
    starts, ends = [], []
    for axis, line_axis in permutations(range(3), 2):
        edge_points = compute_edge_points(back_corner, axis, tick_positions[axis])
        starts.append(edge_points)
        ends.append(edge_points * np.where(np.arange(3) == line_axis, -1, 1))
    project = camera.project_cube_points
    marks.draw_segments(
        camera.panel, project(np.vstack(starts)), project(np.vstack(ends)), _GRID_LINE
    )


def _draw_cube_polygons(camera: Camera, polygons: list[np.ndarray], style: Style) -> None:
    marks.draw_polygons(camera.panel, map(camera.project_cube_points, polygons), style)


def _normalize_winding(polygon: np.ndarray) -> np.ndarray:
    """Return `polygon`, (n, 2), counterclockwise, so that overlapping cells leave no hole."""
    (x1, y1), (x2, y2) = polygon[-2:] - polygon[:2]  # the diagonals, for a quadrilateral
    return polygon if x1 * y2 >= y1 * x2 else polygon[::-1]


def _clip_polygon(polygon: np.ndarray, axis: int, side: int) -> np.ndarray:
    """Clip `polygon`, (n, 3), at the cube's face `side` (±1) of `axis` (Sutherland–Hodgman)."""
    distances = (side * polygon[:, axis] - 0.5 - 1e-9).tolist()  # positive outside the cube
    vertices = []
    for index, distance in enumerate(distances):
        previous_distance = distances[index - 1]
        if (previous_distance > 0) != (distance > 0):
            fraction = distance / (distance - previous_distance)
            vertices.append(polygon[index] + (polygon[index - 1] - polygon[index]) * fraction)
        if distance <= 0:
            vertices.append(polygon[index])
    return np.reshape(vertices, (-1, 3))
