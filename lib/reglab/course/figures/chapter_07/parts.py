"""What the chapter's figures share: two classes, boundaries, directions and a panel of text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from reglab.formatting import format_number
from reglab.plotting.handles import add_line_handle
from reglab.plotting.layout import Axes
from reglab.plotting.marks import add_footnote, draw_points, draw_polygons, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent, PointerHandler
from reglab.plotting.style import BLACK, GREEN, MODEL, PURPLE, TRAIN, Style
from reglab.solver.classifier import Classifier
from reglab.solver.rounding import ROUNDING_ERROR

Window = tuple[tuple[float, float], tuple[float, float]]

# Grey circles and red squares mean training and test data, so the classes look like neither.
MINUS: Style = TRAIN | {"color": GREEN, "marker": "^", "markersize": 9.5, "markeredgewidth": 0.4}
PLUS: Style = TRAIN | {"color": PURPLE, "marker": "P", "markersize": 10, "markeredgewidth": 0.4}
WRONG: Style = TRAIN | {
    "markersize": 16,
    "markerfacecolor": "none",
    "markeredgecolor": BLACK,
    "markeredgewidth": 1.2,
    "zorder": 5,
}
MISTAKEN = WRONG, "falsch eingeordnet"
CLASSES = (MINUS, "Klasse −1"), (PLUS, "Klasse +1")
TINT = 0.09

NO_BOUNDARY = "Im Ausschnitt liegt keine Grenze"
_FAR = 1e3  # well outside every window


def axes(
    ax: Axes, window: Window, labels: tuple[str, str] = ("x₁", "x₂"), *, true_angles: bool = True
) -> None:
    ax.set(xlim=window[0], ylim=window[1], xlabel=labels[0], ylabel=labels[1])
    if true_angles:
        ax.set_aspect("equal", adjustable="box")


def write(side: Panel, row: int, *lines: str | tuple[Style, str], x: float = 0) -> None:
    """A readout that starts so many lines below the top of the panel."""
    draw_readout(side, *lines, anchor=(x, 1), line_offset=row)


def named(names: Sequence[str]) -> list[tuple[Style, str]]:
    return [(MINUS, f"{names[0]} (−1)"), (PLUS, f"{names[1]} (+1)")]


def direction(angle: float) -> np.ndarray:
    """The unit vector at `angle` degrees. Rounded, so that a right angle gives exactly 0."""
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]).round(15)


def heading(way: ArrayLike, middle: float) -> float:
    """The angle of a vector in degrees, within half a turn of the `middle` of its slider."""
    x, y = np.asarray(way)
    return float(np.degrees(np.arctan2(y, x)) - middle + 180) % 360 + middle - 180


def decide(h: np.ndarray) -> np.ndarray:
    """+1 where h ≥ 0. As in `Classifier`, rounding does not decide a tie."""
    return np.where(h >= -ROUNDING_ERROR, 1, -1)


def vector(values: ArrayLike, decimals: int | None = None) -> str:
    return f"({'; '.join(format_number(value, decimals) for value in np.asarray(values))})"


def classes(
    ax: Panel, X: np.ndarray, y: np.ndarray, y_hat: np.ndarray | None = None, scale: float = 1
) -> None:
    """The examples, with a ring around each one that `y_hat` gets wrong."""
    groups = [(y < 0, MINUS), (y > 0, PLUS)] + ([] if y_hat is None else [(y != y_hat, WRONG)])
    for rows, style in groups:
        sizes = {
            key: (0.75 if ax.narrow else 1) * scale * style[key]
            for key in ("markersize", "markeredgewidth")
        }
        draw_points(ax, X[rows], style | sizes)


def chord(beta: np.ndarray, beta0: float) -> np.ndarray:
    """Two far points on the line ⟨β, x⟩ = β₀."""
    length = np.linalg.norm(beta)
    return (beta * beta0 / length + _FAR * np.outer([-1, 1], [-beta[1], beta[0]])) / length


def boundary(
    ax: Panel, beta: np.ndarray, beta0: float, style: Style = MODEL, *, tinted: bool = True
) -> None:
    """The line ⟨β, x⟩ = β₀, with each side in the colour of its class."""
    ends = chord(beta, beta0)
    draw_points(ax, ends, style)
    if tinted:
        away = _FAR * beta / np.linalg.norm(beta)
        shade(ax, [*ends, *(ends[::-1] + away)], PLUS["color"])
        shade(ax, [*ends, *(ends[::-1] - away)], MINUS["color"])


def movable(ax: Panel, beta: np.ndarray, beta0: float, drag: PointerHandler) -> None:
    """Let the line ⟨β, x⟩ = β₀ be grabbed anywhere."""
    x, y = chord(beta, beta0).T
    add_line_handle(ax, x, y, drag)


def shade(ax: Panel, corners: ArrayLike, color: str, alpha: float = TINT) -> None:
    draw_polygons(ax, [corners], {"facecolor": color, "alpha": alpha, "zorder": 0})


def regions(ax: Panel, classifier: Classifier) -> None:
    """A boundary of any shape, with each side in the colour of its class."""
    from contourpy import contour_generator

    x1, x2 = np.meshgrid(np.linspace(*ax.xlim, 70), np.linspace(*ax.ylim, 70))
    h = classifier.model.predict(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    contours = contour_generator(x1, x2, h, fill_type="OuterOffset", line_type="Separate")
    for low, high, style in ((-np.inf, 0, MINUS), (0, np.inf, PLUS)):
        pieces = zip(*contours.filled(low, high), strict=True)
        rings = [ring for points, starts in pieces for ring in np.split(points, starts[1:-1])]
        draw_polygons(ax, rings, {"facecolor": style["color"], "alpha": TINT, "zorder": 0})
    for piece in contours.lines(0):
        draw_points(ax, np.asarray(piece), MODEL)
    if not h.min() < 0 < h.max():
        add_footnote(ax, NO_BOUNDARY)


def turned(to: PointerEvent, pivot: ArrayLike, reach: float, angle: float, middle: float) -> float:
    """The new angle of a direction whose handle lay `reach` along it from the pivot."""
    way = np.array(to[:2]) - np.asarray(pivot)
    return heading(way * np.sign(reach) if reach else way + direction(angle), middle)


def count(y: np.ndarray, y_hat: np.ndarray) -> str:
    return f"{np.sum(y != y_hat)} von {len(y)}"
