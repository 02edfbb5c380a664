"""Abbildung 2, 4 and 6: the grades, planes by hand, and the best plane."""

from functools import cache
from math import comb

import numpy as np

from reglab.course.figures.chapter_01.shared import (
    GUESSED,
    caption,
    faint,
    in_focus,
    pair,
    parameters,
)
from reglab.course.figures.tables import load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number, format_subscript
from reglab.interactive.controls import (
    create_degree_slider,
    create_dropdown,
    create_lam_slider,
    create_range,
    create_slider,
)
from reglab.interactive.scene import Scene
from reglab.plotting import view3d
from reglab.plotting.camera import AZIMUTHS, ELEVATIONS, Camera
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, Grid
from reglab.plotting.marks import NOT_UNIQUE_NOTE, add_footnote, draw_readout, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GREY, GUIDE, MODEL, ORANGE, RESIDUAL, SELECTED, TRAIN, USER_MODEL
from reglab.solver.model import fit
from reglab.solver.scores import squared_error

LIMITS = ((50, 360), (0, 7), (0, 6))
GUESSES = {
    "g1": ("6 − x₁/300 − x₂/6", (6, -1 / 300, -1 / 6)),
    "g2": ("4 − x₁/200 − x₂/6", (4, -1 / 200, -1 / 6)),
    "g3": ("5 − x₁/100 − x₂/10", (5.0, -1 / 100, -1 / 10)),
}
START = GUESSES["g3"][1]
CAMERA = {
    "azimuth": create_slider("Drehung (°)", AZIMUTHS, 30),
    "elevation": create_slider("Neigung (°)", ELEVATIONS, 15),
}
GRID = Grid("AT", (2, 1), narrow_strips=(("A", 3.3), ("T", 0)))
# The corners of the floor above which a ring sets θ₀, θ₁ and θ₂.
GRIPS = np.array([(50, 0), (360, 0), (50, 7)])


def _backdrop(ax: Axes, side: Axes) -> None:
    view3d.configure_axes(ax)


@cache
def _labels() -> tuple[str, str, str]:
    first, second, target = load_columns("note")
    return first, second, target


def _box(ax: Panel, azimuth: int, elevation: int) -> Camera:
    view = Camera(ax, LIMITS, azimuth, elevation, height=1.3 if ax.narrow else 0.8)
    view3d.draw_box(view, _labels())
    return view


def _grid() -> tuple[np.ndarray, ...]:
    return tuple(np.meshgrid(np.linspace(*LIMITS[0], 6), np.linspace(*LIMITS[1], 6)))


def _grid_through(X: np.ndarray) -> tuple[np.ndarray, ...]:
    """A finer grid with a knot at each data point, so that even a steep mesh meets them."""
    lines = []
    for values, limits in zip(X.T, LIMITS[:2], strict=True):
        even, step = np.linspace(*limits, 15, retstep=True)
        far = abs(even[:, None] - values).min(axis=1) > step / 2
        lines.append(np.unique([*limits, *even[far], *values]))
    return tuple(np.meshgrid(*lines))


def _residuals(view: Camera, side: Panel, y_hat: np.ndarray) -> None:
    """The points, each joined to the model, and hollow if it lies below."""
    X, y = load_xy("note")
    points = np.column_stack([X, y])
    view3d.draw_segments(view, points, np.column_stack([X, np.clip(y_hat, *LIMITS[2])]), RESIDUAL)
    view3d.draw_points(view, points, hollow=y < y_hat - 1e-6)
    legend = (TRAIN, "Punkt darüber"), (view3d.create_hollow_style(TRAIN), "Punkt darunter")
    draw_readout(side, *legend, (RESIDUAL, "Residuum"), anchor=(0, 0.2))


def _data(ax: Panel, side: Panel, azimuth: int, elevation: int, row: int) -> None:
    view = _box(ax, azimuth, elevation)
    points = np.column_stack(load_xy("note"))
    feet = points * (1, 1, 0)
    view3d.draw_segments(view, points, feet, GUIDE)
    view3d.draw_points(
        view, feet, TRAIN | {"marker": "x", "markersize": 5, "markeredgecolor": GREY}
    )
    view3d.draw_points(view, points)
    view3d.draw_segments(view, points[row - 1], feet[row - 1], USER_MODEL | {"linewidth": 1.6})
    view3d.draw_points(view, points[row - 1], SELECTED | {"markersize": 11})
    across, up = view.project_points(points).T
    add_handle(ax, across, up, on_tap=lambda at: {"row": at.point_index + 1}, radius=7)
    hours, visits, grade = points[row - 1]
    draw_readout(side, (TRAIN, "eine Person"), (GUIDE, "Lot auf den Boden"), anchor=(0, 0.95))
    draw_readout(
        side,
        (SELECTED, f"Beispiel {row}"),
        f"Lernaufwand: {format_number(hours)} h",
        f"Sprechstunden: {format_number(visits)}",
        f"Note: {format_number(grade, 1)}",
        anchor=(0, 0.72),
    )


def _plane_handles(view: Camera, theta: tuple[float, ...]) -> None:
    X_D = np.column_stack([np.ones(3), GRIPS])
    corners = np.column_stack([GRIPS, np.clip(X_D @ theta, *LIMITS[2])])
    _, one_grade = view.project_points((0, 0, 1)) - view.project_points((0, 0, 0))

    def lifted(to: PointerEvent) -> dict[str, float]:
        j = to.point_index
        return {f"theta{j}": theta[j] + to.dy / one_grade / X_D[j, j]}

    x, y = view.project_points(corners).T
    add_handle(view.panel, x, y, lifted, radius=8)


def _by_hand(
    ax: Panel,
    side: Panel,
    shown: str,
    azimuth: int,
    elevation: int,
    theta0: float,
    theta1: float,
    theta2: float,
) -> None:
    view = _box(ax, azimuth, elevation)
    X, y = load_xy("note")
    own = theta0, theta1, theta2
    focus = in_focus(shown, own != START)
    for row, ((key, (text, theta)), style) in enumerate(zip(GUESSES.items(), GUESSED, strict=True)):
        y_hat, pale = theta[0] + X @ theta[1:], faint(key, focus)
        if shown in (key, "all"):
            normal = -theta[1], -theta[2], 1
            view3d.draw_plane(
                view, normal, theta[0], style["color"], style["linestyle"], dimmed=pale
            )
        if key == focus:
            _residuals(view, side, y_hat)
        name = style | {"alpha": 0.25 if pale else 1}, f"g{format_subscript(row + 1)} = {text}"
        error = f"L = {format_number(squared_error(y, y_hat), 3)}"
        draw_readout(side, name, error, anchor=(0, 1 - 0.16 * row), font_size=11.5)
    about = ["startet auf g₃"]
    if own != START:
        first, second = _grid()
        view3d.draw_surface(view, first, second, theta0 + theta1 * first + theta2 * second, ORANGE)
        y_hat = theta0 + X @ own[1:]
        about = [pair(own), f"L = {format_number(squared_error(y, y_hat), 3)}"]
        if focus == "own":
            _residuals(view, side, y_hat)
    draw_readout(side, (USER_MODEL, "Ihre Ebene"), *about, anchor=(0, 0.52), font_size=11.5)
    _plane_handles(view, own)
    if focus == "all":
        view3d.draw_points(view, np.column_stack([X, y]))
        draw_readout(side, (TRAIN, "eine Person"), anchor=(0, 0.2))


def _best(ax: Panel, side: Panel, degree: int, lam: float, azimuth: int, elevation: int) -> None:
    view = _box(ax, azimuth, elevation)
    X, y = load_xy("note")
    model = fit(X, y, degree, lam)
    first, second = _grid() if degree == 1 else _grid_through(X)
    heights = model.predict(np.column_stack([first.ravel(), second.ravel()]))
    view3d.draw_surface(view, first, second, heights.reshape(first.shape))
    y_hat = model.predict(X)
    _residuals(view, side, y_hat)
    error = f"L = {format_number(squared_error(y, y_hat), 6)}"
    # With more parameters than examples, their count says more than any three of them.
    p = comb(degree + 2, 2)
    about = parameters(model) if p <= len(y) else [f"{p} Parameter", f"für {len(y)} Beispiele"]
    draw_readout(side, (MODEL, caption(model, "Ebene")), *about, "", error, anchor=(0, 0.95))
    if degree > 1 or lam:
        set_title(ax, f"{caption(model, 'Ebene')} für die Noten")
    if not model.unique:
        add_footnote(view.panel, NOT_UNIQUE_NOTE)


DATA = Scene(
    title="Lernaufwand, Sprechstunden und Note",
    alt="Zehn Punkte im Raum, jeder mit einem Lot auf den Boden. Mit wachsendem Lernaufwand "
    "liegen sie tiefer: Die Note wird besser.",
    backdrop=_backdrop,
    foreground=_data,
    controls=CAMERA | {"row": create_slider("Beispiel", range(1, 11), 1)},
    height=5,
    grid=GRID,
)
BY_HAND = Scene(
    title="Ebenen von Hand und ihr quadratischer Fehler",
    alt="Zehn Punkte im Raum und drei Ebenen. Die erste liegt zu hoch, die zweite ist zu flach, "
    "die dritte folgt den Punkten am besten und hat den kleinsten Fehler.",
    backdrop=_backdrop,
    foreground=_by_hand,
    controls={
        "shown": create_dropdown(
            "Ebene", {"all": "alle", "g1": "g₁", "g2": "g₂", "g3": "g₃"}, "all"
        ),
        "theta0": create_slider("θ₀", create_range(2, 8, 0.1), START[0]),
        "theta1": create_slider("θ₁", create_range(-0.025, 0.005, 0.0005), START[1]),
        "theta2": create_slider("θ₂", create_range(-0.4, 0.2, 0.01), START[2]),
        **CAMERA,
    },
    height=5,
    grid=GRID,
)
BEST = Scene(
    title="Die beste Ebene",
    alt="Die Ebene mit dem kleinsten quadratischen Fehler fällt mit dem Lernaufwand deutlich ab "
    "und mit den Sprechstunden leicht. Alle zehn Punkte liegen dicht darüber oder darunter.",
    backdrop=_backdrop,
    foreground=_best,
    controls={
        "degree": create_degree_slider(collapsed=True),
        "lam": create_lam_slider(collapsed=True),
        **CAMERA,
    },
    height=5,
    grid=GRID,
)
