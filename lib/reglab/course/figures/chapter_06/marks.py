"""What the chapter's figures share: a bundle of curves, and the error as three layers."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.course.figures.chapter_06.experiment import GRID
from reglab.course.figures.sine_data import evaluate_true_function
from reglab.formatting import format_number
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes
from reglab.plotting.marks import draw_curve, draw_line, draw_polygons, stack_points
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerHandler
from reglab.plotting.style import BLACK, GROUND_TRUTH, GUIDE, LIGHT_GREY, MODEL, ORANGE, TEST, Style
from reglab.solver.simulation import Decomposition

SHOWN = 20  # more curves would merge into one blot
SKY, AMBER = "#8cc2e3", "#e69f00"  # lighter than the blue and orange of lines, for areas

SINGLE: Style = {"color": SKY, "linewidth": 1.0, "zorder": 2}
MEAN: Style = MODEL | {"linewidth": 2.8}
SUM: Style = {"color": BLACK, "linewidth": 1.6, "zorder": 3}
MEASURED: Style = TEST | {"markersize": 6.5}
OFFSET: Style = {"color": ORANGE, "linewidth": 5, "solid_capstyle": "butt", "zorder": 2}
PICKED: Style = GUIDE | {"color": BLACK, "linewidth": 1.5, "zorder": 3}  # where a slider stands

# The layers differ in lightness too, and always lie in this order from the top.
_PATCH: Style = {"linewidth": 10, "solid_capstyle": "butt"}
BIAS: Style = _PATCH | {"color": AMBER}
VARIANCE: Style = _PATCH | {"color": SKY}
NOISE_FLOOR: Style = _PATCH | {"color": LIGHT_GREY}


def curves_window(ax: Axes) -> Axes:
    ax.set(xlim=(-0.02, 1.02), ylim=(-2, 2), xlabel="x", ylabel="y", yticks=range(-2, 3))
    return ax


def cursor(ax: Panel, x: float, move: PointerHandler, style: Style = PICKED) -> None:
    """An upright line where a slider stands, which can be dragged."""
    draw_line(ax, x, ax.ylim, style)
    add_x_handle(ax, move, x, ax.locate_fraction(0, 0.86)[1])


def bundle(ax: Panel, predictions: np.ndarray, *, mean: bool = True) -> None:
    """The first few models, the mean of all of them, and the truth."""
    shown = predictions[:SHOWN]
    draw_line(ax, np.append(GRID, np.nan), np.column_stack([shown, [np.nan] * SHOWN]), SINGLE)
    for envelope in (shown.min(axis=0), shown.max(axis=0)):  # unseen, but for its cues
        draw_curve(ax, GRID, envelope, SINGLE | {"linestyle": ""})
    if mean:
        draw_curve(ax, GRID, predictions.mean(axis=0), MEAN)
    draw_curve(ax, GRID, evaluate_true_function(GRID), GROUND_TRUTH)


def area(ax: Panel, x: ArrayLike, height: ArrayLike, style: Style) -> None:
    """Fill the area between the x axis and `height`."""
    top = stack_points(x, np.minimum(height, 100 * ax.ylim[1]))
    draw_polygons(ax, [np.vstack([top, top[[-1, 0]] * (1, 0)])], {"facecolor": style["color"]})


def layers(ax: Panel, x: ArrayLike, parts: Decomposition) -> None:
    """Noise, variance and Bias², stacked. Each is painted over the sum that includes it."""
    area(ax, x, parts.total, BIAS)
    area(ax, x, parts.noise + parts.variance, VARIANCE)
    area(ax, x, parts.noise, NOISE_FLOOR)


def amount(value: float) -> str:
    """Three places, or fewer where the number is large."""
    return format_number(value, 3 if value < 10 else 1 if value < 1000 else 0)


def format_decomposition(parts: Decomposition, error: float) -> list[tuple[Style, str]]:
    """The lines of a readout for one decomposition and the error measured beside it."""
    return [
        (BIAS, f"Bias² = {amount(parts.bias2)}"),
        (VARIANCE, f"Varianz = {amount(parts.variance)}"),
        (NOISE_FLOOR, f"σ² = {amount(parts.noise)}"),
        (SUM, f"Summe = {amount(parts.total)}"),
        (MEASURED, f"gemessen: {amount(error)}"),
    ]
