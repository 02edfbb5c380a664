"""The histogram and the normal Q-Q plot of a line's residuals, for several noise distributions."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from reglab.course.figures.chapter_12.experiment import (
    DEFAULT_HALF_WIDTH,
    X_MEAN,
    evaluate_true_line,
)
from reglab.formatting import format_count, format_number
from reglab.interactive.controls import create_dropdown, create_sample_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_line,
    draw_overflow_markers,
    draw_polygons,
    draw_readout,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLUE, GROUND_TRUTH, SELECTED, TRAIN, Style
from reglab.solver.model import fit

NOISE_NAMES = {
    "normal": "normalverteilt",
    "breit": "breite Ränder",
    "schmal": "schmale Ränder",
    "schief": "rechtsschief",
}
# Each sampler returns `m` values with expectation 0. Their variance cancels in residual / s.
NOISE_SAMPLERS: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "normal": lambda rng, m: rng.standard_normal(m),
    "breit": lambda rng, m: rng.laplace(size=m),
    "schmal": lambda rng, m: rng.uniform(-1, 1, m),
    "schief": lambda rng, m: rng.standard_exponential(m) - 1,
}
RESIDUAL_LIMIT = 5.5
RESIDUAL_LABEL = "Residuum / s"
BIN_WIDTH = 0.5
BAR_COLOR = "#8cc2e3"
LEGEND_PATCH: Style = {"color": BAR_COLOR, "linewidth": 10, "solid_capstyle": "butt"}


def simulate_targets(noise: str, m: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return evenly spaced inputs and their targets, both (m,), for a key of `NOISE_SAMPLERS`."""
    x = X_MEAN + np.linspace(-DEFAULT_HALF_WIDTH, DEFAULT_HALF_WIDTH, m)
    return x, evaluate_true_line(x) + NOISE_SAMPLERS[noise](np.random.default_rng(seed), m)


def _compute_sorted_residuals(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the line's residuals in ascending order, divided by the residual standard error."""
    residuals = y - fit(x, y).predict(x)
    return np.sort(residuals) / math.sqrt(residuals @ residuals / (len(y) - 2))


def _compute_normal_quantiles(m: int) -> np.ndarray:
    """Return the standard normal quantiles at the probabilities (i − ½)/m, for i = 1, …, m."""
    distribution = NormalDist()
    return np.array([distribution.inv_cdf((index + 0.5) / m) for index in range(m)])


def _draw_backdrop(histogram: Axes, qq_plot: Axes) -> None:
    limits, ticks = (-RESIDUAL_LIMIT, RESIDUAL_LIMIT), range(-4, 5, 2)
    histogram.set(xlim=limits, ylim=(0, 0.85), xlabel=RESIDUAL_LABEL, ylabel="Dichte")
    histogram.set(xticks=ticks, yticks=(0, 0.2, 0.4, 0.6, 0.8))
    qq_plot.set(xlim=(-3.4, 3.4), ylim=limits, xticks=range(-3, 4), yticks=ticks)
    qq_plot.set(xlabel="Quantil der Normalverteilung", ylabel=RESIDUAL_LABEL)
    reserve_readout_space(histogram, 2)


def _draw_histogram(panel: Panel, residuals: np.ndarray) -> None:
    """Draw the histogram of the scaled `residuals`, (m,), and the standard normal density."""
    edges = np.arange(-RESIDUAL_LIMIT, RESIDUAL_LIMIT + BIN_WIDTH, BIN_WIDTH)
    counts, _ = np.histogram(residuals, edges)
    densities = counts / (len(residuals) * BIN_WIDTH)
    outline = stack_points(np.repeat(edges, 2), np.pad(np.repeat(densities, 2), 1))
    draw_polygons(panel, [outline], {"facecolor": BAR_COLOR})
    if outside_count := len(residuals) - int(counts.sum()):
        count_text = format_count(outside_count, "Residuum liegt", "Residuen liegen")
        add_footnote(panel, f"{count_text} außerhalb der Achse")
    if (is_clipped := densities > panel.ylim[1]).any():
        bin_centers = edges[:-1] + BIN_WIDTH / 2
        draw_overflow_markers(panel, bin_centers[is_clipped], panel.ylim[1], "^", BLUE)
    grid = np.linspace(*panel.xlim, 111)
    draw_line(panel, grid, np.exp(-(grid**2) / 2) / math.sqrt(math.tau), GROUND_TRUTH)
    draw_readout(
        panel, (LEGEND_PATCH, f"{len(residuals)} Residuen"), (GROUND_TRUTH, "Normalverteilung")
    )


def _draw_foreground(
    histogram: Panel, qq_plot: Panel, noise: str, m: int, sample: int, percentile: int
) -> None:
    residuals = _compute_sorted_residuals(*simulate_targets(noise, m, seed=sample))
    quantiles = _compute_normal_quantiles(m)
    _draw_histogram(histogram, residuals)
    draw_line(qq_plot, qq_plot.xlim, qq_plot.xlim, GROUND_TRUTH)
    point_style = TRAIN | {"markersize": 7 if m < 50 else 5, "markeredgewidth": 0}
    draw_curve(qq_plot, quantiles, residuals, point_style)

    index = round(percentile / 100 * (m - 1))
    visible_residual = residuals[index].clip(*qq_plot.ylim)
    draw_line(histogram, visible_residual, 0, SELECTED | {"clip_on": False})
    draw_line(qq_plot, quantiles[index], visible_residual, SELECTED | {"clip_on": False})

    def find_percentile(event: PointerEvent) -> dict[str, float]:
        nearest_index = int(np.abs(quantiles - quantiles[index] - event.dx).argmin())
        is_unchanged = nearest_index == index
        return {"percentile": percentile if is_unchanged else 100 * nearest_index / (m - 1)}

    add_handle(qq_plot, quantiles[index], visible_residual, find_percentile)
    draw_readout(
        qq_plot,
        (SELECTED, f"Rang {index + 1} von {m}: {format_number(residuals[index], 2)}"),
        (GROUND_TRUTH, f"bei Normalverteilung: {format_number(quantiles[index], 2)}"),
    )


QQ_PLOT = Scene(
    title="Ist das Rauschen normalverteilt? Histogramm und Q-Q-Plot",
    alt="Links das Histogramm der Residuen einer Geraden durch simulierte Punkte, mit der Glocke "
    "der Normalverteilung. Rechts dieselben Residuen, sortiert über den Quantilen der "
    "Normalverteilung. Bei normalverteiltem Rauschen liegen sie nahe an einer Geraden.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "noise": create_dropdown("Rauschen", NOISE_NAMES, "normal"),
        "m": create_slider("Beispiele m", (10, 20, 50, 100, 200, 500), 200),
        "sample": create_sample_slider(),
        "percentile": create_slider("Rang der Raute in %", range(101), 95),
    },
    height=4.6,
    grid=create_row_grid(1, 1),
)
