"""The chapter's worked example of three points: their squares, and the fit as a projection."""

import numpy as np

from reglab.course.figures.chapter_01.shared import signed
from reglab.course.figures.manual_fit import add_manual_fit_handles, draw_straight_line
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting import marks, view3d
from reglab.plotting.camera import Camera
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, Grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import (
    draw_arrow,
    draw_label,
    draw_line,
    draw_polygons,
    draw_readout,
    draw_residuals,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLACK, BLUE, GREY, RESIDUAL, SELECTED, TRAIN, USER_MODEL, Style

X_D, Y = np.array([(1, 1), (1, 2), (1, 3)]), np.array([2, 6, 4])
X = X_D[:, 1]
# Three unit vectors at right angles, the first two in the plane of X_D's columns. Seen along
# them, that plane is the floor, and all lengths and angles are kept.
UPRIGHT = np.array([(1, 1, 1), (-1, 0, 1), (-1, 2, -1)]).T / np.sqrt([3, 2, 6])
FLOOR = np.array([(-0.7, -1.3, 0), (10.7, -1.3, 0), (10.7, 3.5, 0), (-0.7, 3.5, 0)])
# A cube, so that no direction is stretched. No box is drawn, so the floor may reach beyond it.
LIMITS = np.add.outer((5, 1.1, 1.1), (-1.75, 1.75))
COLUMN: Style = {"color": BLUE, "linewidth": 2, "zorder": 3}
TARGET: Style = {"color": BLACK, "linewidth": 2, "zorder": 3}


def _plot(ax: Panel, theta0: float, theta1: float) -> np.ndarray:
    """The points with the line by hand. Returns its predictions."""
    y_hat = X_D @ (theta0, theta1)
    draw_straight_line(ax, theta0, theta1, USER_MODEL)
    draw_residuals(ax, X, Y, y_hat)
    draw_line(ax, X, Y, TRAIN)
    add_manual_fit_handles(ax, (0, theta0), theta1, 4, lambda a, b: {"theta0": a, "theta1": b})
    return y_hat


def _formula(theta0: float, theta1: float) -> str:
    return f"h = {format_number(theta0)} {signed(theta1)}·x"


def _squares_backdrop(ax: Axes, side: Axes) -> None:
    ax.set(xlim=(-0.5, 8), ylim=(0, 8), xticks=range(9), yticks=range(9), aspect="equal")
    ax.set(xlabel="x", ylabel="y")


def _squares(ax: Panel, side: Panel, theta0: float, theta1: float) -> None:
    y_hat = _plot(ax, theta0, theta1)
    marks.draw_residual_squares(ax, X, Y, y_hat)
    draw_readout(
        side,
        (TRAIN, "drei konstruierte Punkte"),
        (USER_MODEL, _formula(theta0, theta1)),
        anchor=(0, 1),
    )
    errors = (Y - y_hat).round(9)
    each = (
        f"x = {x}:  {format_number(r)} → {format_number(r**2)}"
        for x, r in zip(X, errors, strict=True)
    )
    total = f"zusammen L = {format_number(errors @ errors)}"
    draw_readout(side, (RESIDUAL, "Residuum → Fläche"), *each, total, anchor=(0, 1), line_offset=3)


def _projection_backdrop(ax: Axes, room: Axes) -> None:
    ax.set(xlim=(-0.4, 4.4), ylim=(-0.5, 8), xticks=range(5), xlabel="x", ylabel="y")
    reserve_readout_space(ax, 3)
    reserve_readout_space(view3d.configure_axes(room), 3)


def _vector(values: np.ndarray) -> str:
    return f"({'; '.join(map(format_number, values.round(9)))})"


def _projection(
    ax: Panel, room: Panel, theta0: float, theta1: float, azimuth: int, elevation: int
) -> None:
    y_hat = _plot(ax, theta0, theta1)
    rest = (Y - y_hat).round(9)
    draw_readout(ax, (USER_MODEL, _formula(theta0, theta1)), f"L = {format_number(rest @ rest)}")

    view = Camera(room, LIMITS, azimuth, elevation, height=1)
    view3d.add_rotation_handle(view)

    def seen(vectors: np.ndarray) -> np.ndarray:
        return view.project_points(vectors @ UPRIGHT)

    plane: Style = {"facecolor": BLUE, "edgecolor": BLUE, "alpha": 0.14, "clip_on": False}
    draw_polygons(room, [view.project_points(FLOOR)], plane)
    origin, target, guess = seen(np.array([0 * Y, Y, y_hat]))
    columns = seen(X_D.T)
    for tip, style in (
        *((column, COLUMN) for column in columns),
        (guess, USER_MODEL),
        (target, TARGET),
    ):
        draw_arrow(room, origin, tip, style)
    marks.draw_segments(room, [guess], [target], RESIDUAL | {"linewidth": 2.4})
    draw_line(room, guess[0], guess[1], SELECTED | {"markersize": 6})
    ones, xs = columns
    draw_label(room, ones[0], ones[1], "Einsen", (0, -15), color=BLUE, ha="center", halo=True)
    draw_label(room, xs[0], xs[1], "x", (5, 2), color=BLUE, halo=True)
    draw_label(room, target[0], target[1], "y", (0, 7), ha="center", weight="bold")

    def moved(to: PointerEvent) -> dict[str, float]:
        """How many of each column lead to the pointer."""
        a, b = np.linalg.solve((columns - origin).T, (to.x, to.y) - origin)
        return {"theta0": a, "theta1": b}

    add_handle(room, guess[0], guess[1], moved)
    products = (X_D.T @ rest).round(9)
    if not products.any():
        up, back = 0.5 * rest / np.linalg.norm(rest), -0.5 * y_hat / np.linalg.norm(y_hat)
        corner = seen(y_hat + np.array([up, up + back, back]))
        draw_line(room, corner[:, 0], corner[:, 1], {"color": GREY, "linewidth": 1.2})
    draw_readout(
        room,
        (USER_MODEL, f"ŷ = {_vector(y_hat)}"),
        (RESIDUAL, f"y − ŷ = {_vector(rest)}"),
        f"Skalarprodukte mit den Spalten: {' und '.join(map(format_number, products))}",
    )


SQUARES = Scene(
    title="Der quadratische Fehler als Fläche",
    alt="Drei Punkte und eine Gerade. An jedem Residuum hängt ein Quadrat; die Summe der drei "
    "Flächen ist der quadratische Fehler.",
    backdrop=_squares_backdrop,
    foreground=_squares,
    controls={
        "theta0": create_slider("θ₀", create_range(0, 6, 0.1), 3.0),
        "theta1": create_slider("θ₁", create_range(-0.5, 2, 0.1), 0.0),
    },
    grid=create_sidebar_grid(1.5),
)
PROJECTION = Scene(
    title="Kleinste Quadrate als Projektion",
    alt="Neben drei Punkten mit einer Geraden steht dasselbe Problem im Raum: Der Vektor y ragt "
    "aus der Ebene, die die Spalten aufspannen. Der Vektor der Vorhersagen liegt in ihr, und der "
    "Residuenvektor verbindet die Spitzen. Im Minimum steht er senkrecht auf ihr.",
    backdrop=_projection_backdrop,
    foreground=_projection,
    controls={
        "theta0": create_slider("θ₀", create_range(0, 3, 0.1), 2.0),
        "theta1": create_slider("θ₁", create_range(0, 1.5, 0.1), 1.0),
        "azimuth": create_slider("Drehung (°)", range(-30, 21, 5), -10, collapsed=True),
        "elevation": create_slider("Neigung (°)", range(15, 51, 5), 35, collapsed=True),
    },
    height=4.8,
    grid=Grid("AB", (1, 2.1), narrow_strips=(("A", 2.4), ("B", 2.4))),
)
