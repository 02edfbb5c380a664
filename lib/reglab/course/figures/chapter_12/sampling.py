"""Sampling distributions: that of the estimated slope, and that of the t value."""

import math

import numpy as np

from reglab.course.figures.chapter_12.experiment import (
    DEFAULT_HALF_WIDTH,
    SAMPLE_SIZES,
    TRUE_SLOPE,
    X_MEAN,
    evaluate_true_line,
    simulate_fits,
)
from reglab.formatting import format_count, format_number
from reglab.interactive.controls import create_range, create_sample_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_line,
    draw_polygons,
    draw_readout,
    draw_segments,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    GREY,
    GROUND_TRUTH,
    GUIDE,
    MODEL,
    ORANGE,
    PURPLE,
    SELECTED,
    TRAIN,
    Style,
)
from reglab.solver.distributions import compute_critical_value, compute_p_value

SET_COUNT = 1000
VISIBLE_LINE_COUNT = 20
LIGHT_BLUE, LIGHT_ORANGE = "#8cc2e3", "#f0c36b"
OTHER_LINES: Style = {"color": LIGHT_BLUE, "linewidth": 1.0}
LEGEND_PATCH: Style = {"linewidth": 10, "solid_capstyle": "butt"}
THEORY: Style = {"color": PURPLE, "linewidth": 2, "zorder": 3}
NORMAL_DENSITY: Style = GROUND_TRUTH | {"color": GREY}
CRITICAL_VALUE: Style = GUIDE | {"color": PURPLE, "linewidth": 2, "zorder": 3}


def _fill_below(panel: Panel, x: np.ndarray, heights: np.ndarray, color: str) -> None:
    """Fill the area between the x axis and the polyline (`x`, `heights`)."""
    vertices = np.vstack([stack_points(x, heights), stack_points(x[[-1, 0]], 0)])
    draw_polygons(panel, [vertices], {"facecolor": color})


def _draw_slope_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(-0.5, 10.5), ylim=(-3, 12), xlabel="x", ylabel="y", yticks=range(0, 13, 4))
    right.set(xlim=(-1, 2), ylim=(0, 1.35), xlabel="geschätzte Steigung", ylabel="Häufigkeit")
    right.set(xticks=(-1, -0.5, 0, 0.5, 1, 1.5, 2), yticks=[])
    reserve_readout_space(left, 3)


def _draw_histogram(panel: Panel, slopes: np.ndarray, deviation: float) -> None:
    """Draw the histogram of `slopes` and their normal density, scaled to a peak of 1."""
    z_edges, z_grid = np.linspace(-4.5, 4.5, 28), np.linspace(-4.5, 4.5, 121)
    densities, _ = np.histogram((slopes - TRUE_SLOPE) / deviation, z_edges, density=True)
    outline_x = np.repeat(TRUE_SLOPE + deviation * z_edges, 2)[1:-1]
    _fill_below(panel, outline_x, np.repeat(densities, 2) * math.sqrt(math.tau), LIGHT_BLUE)
    draw_line(panel, TRUE_SLOPE + deviation * z_grid, np.exp(-(z_grid**2) / 2), THEORY)
    if outside_count := int(np.sum(slopes != slopes.clip(*panel.xlim))):
        count_text = format_count(outside_count, "Steigung liegt", "Steigungen liegen")
        add_footnote(panel, f"{count_text} außerhalb der Achse")


def _draw_slope_foreground(
    left: Panel, right: Panel, sample: int, sigma: float, m: int, half_width: float
) -> None:
    fits = simulate_fits(m, SET_COUNT, seed=0, sigma=sigma, half_width=half_width)
    x_limits, slope = np.array(left.xlim), fits.slopes[sample - 1]
    end_values = fits.targets.mean(axis=1)[:, None] + np.outer(fits.slopes, x_limits - X_MEAN)
    starts, ends = map(stack_points, x_limits, end_values[:VISIBLE_LINE_COUNT].T, strict=True)
    draw_segments(left, starts, ends, OTHER_LINES)
    draw_line(left, x_limits, end_values[sample - 1], MODEL)
    draw_line(left, x_limits, evaluate_true_line(x_limits), GROUND_TRUTH)
    draw_curve(left, fits.x, fits.targets[sample - 1], TRAIN | {"markersize": 7 if m < 40 else 5})
    range_ends = fits.x[[0, -1]]
    draw_line(left, range_ends, -2, {"color": ORANGE, "linewidth": 2.4, "marker": "o"})
    add_handle(left, range_ends, -2, lambda event: {"half_width": abs(event.x - X_MEAN)})
    draw_readout(
        left,
        (GROUND_TRUTH, f"wahre Steigung: {format_number(TRUE_SLOPE)}"),
        (MODEL, f"Stichprobe {sample}: {format_number(slope, 3)}"),
        (OTHER_LINES, "andere Stichproben"),
    )

    deviation = sigma / math.sqrt(fits.s_xx)
    _draw_histogram(right, fits.slopes, deviation)
    draw_line(right, TRUE_SLOPE, right.ylim, GROUND_TRUTH)
    draw_line(right, slope, (0, 0.25), MODEL)
    draw_readout(
        right,
        (
            LEGEND_PATCH | {"color": LIGHT_BLUE},
            f"{SET_COUNT} Steigungen, Mittel {format_number(fits.slopes.mean(), 2)}",
        ),
        f"ihre Standardabweichung: {format_number(fits.slopes.std(ddof=1), 3)}",
        (THEORY, f"Formel σ/√Sxx = {format_number(deviation, 3)}"),
    )


def _compute_t_density(t_values: np.ndarray, degrees_of_freedom: int) -> np.ndarray:
    """Return the density of Student's t distribution at `t_values`."""
    exponent = (degrees_of_freedom + 1) / 2
    gamma_ratio = math.exp(math.lgamma(exponent) - math.lgamma(degrees_of_freedom / 2))
    peak = gamma_ratio / math.sqrt(degrees_of_freedom * math.pi)
    return peak * (1 + t_values**2 / degrees_of_freedom) ** -exponent


def _draw_p_value_backdrop(ax: Axes, sidebar: Axes) -> None:
    ax.set(xlim=(-5.5, 5.5), ylim=(0, 0.43), xlabel="t-Wert", ylabel="Dichte")
    ax.set(xticks=range(-4, 5, 2), yticks=(0, 0.1, 0.2, 0.3, 0.4))


def _draw_p_value_foreground(
    panel: Panel, sidebar: Panel, t_value: float, degrees_of_freedom: int
) -> None:
    grid, tail = np.linspace(*panel.xlim, 221), np.linspace(abs(t_value), panel.xlim[1], 111)
    for sign in (-1, 1):
        _fill_below(panel, sign * tail, _compute_t_density(tail, degrees_of_freedom), LIGHT_ORANGE)
    draw_line(panel, grid, np.exp(-(grid**2) / 2) / math.sqrt(math.tau), NORMAL_DENSITY)
    draw_line(panel, grid, _compute_t_density(grid, degrees_of_freedom), MODEL)
    critical_value = compute_critical_value(0.95, degrees_of_freedom)
    for sign in (-1, 1):
        draw_line(panel, sign * critical_value, panel.ylim, CRITICAL_VALUE)
    draw_line(panel, t_value, (0, 0.2), {"color": ORANGE, "linewidth": 1.6})
    draw_line(panel, t_value, 0.2, SELECTED)
    add_x_handle(panel, lambda event: {"t_value": event.x}, t_value, 0.2)

    p_value = compute_p_value(t_value, degrees_of_freedom)
    p_text = "< 0,001" if p_value < 0.001 else f"= {format_number(p_value, 3)}"
    draw_readout(
        sidebar,
        (MODEL, "t-Verteilung"),
        f"{degrees_of_freedom} Freiheitsgrade",
        (NORMAL_DENSITY, "Normalverteilung"),
        (CRITICAL_VALUE, f"±t* = ±{format_number(critical_value, 3)}"),
        anchor=(0, 1),
    )
    draw_readout(
        sidebar,
        (SELECTED, f"t = {format_number(t_value, 1)}"),
        (LEGEND_PATCH | {"color": LIGHT_ORANGE}, f"p-Wert {p_text}"),
        "signifikant (5 %)" if p_value < 0.05 else "nicht signifikant (5 %)",
        anchor=(0, 1),
        line_offset=5,
    )


SLOPE_DISTRIBUTION = Scene(
    title="Jede Stichprobe hat ihre eigene Steigung",
    alt="Links die Geraden aus zwanzig simulierten Stichproben, als Bündel um die wahre Gerade. "
    "Rechts das Histogramm von tausend geschätzten Steigungen, eine Glocke um den wahren Wert.",
    backdrop=_draw_slope_backdrop,
    foreground=_draw_slope_foreground,
    controls={
        "sample": create_sample_slider(),
        "sigma": create_slider("Rauschen σ", create_range(0.25, 2, 0.25), 1.0),
        "m": create_slider("Beispiele m", SAMPLE_SIZES, 10),
        "half_width": create_slider("Halbe Breite", create_range(1, 5, 0.5), DEFAULT_HALF_WIDTH),
    },
    height=4.8,
    grid=create_row_grid(1, 1),
)
P_VALUE = Scene(
    title="Der p-Wert ist die Fläche an beiden Rändern",
    alt="Die Dichte der t-Verteilung, etwas flacher als die der Normalverteilung. Gefärbt ist auf "
    "beiden Seiten die Fläche, die weiter von null entfernt liegt als der beobachtete t-Wert.",
    backdrop=_draw_p_value_backdrop,
    foreground=_draw_p_value_foreground,
    controls={
        "t_value": create_slider("t-Wert", create_range(-5, 5, 0.1), 1.5),
        "degrees_of_freedom": create_slider("Freiheitsgrade", (2, 3, 5, 8, 10, 20, 30, 100), 8),
    },
    height=4.0,
    grid=create_sidebar_grid(2.4),
)
