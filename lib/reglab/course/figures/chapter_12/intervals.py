"""The coverage of confidence intervals, and the confidence band against the prediction band."""

import math
from typing import Literal

import numpy as np

from reglab.course.figures.chapter_12.experiment import (
    SAMPLE_SIZES,
    TRUE_SLOPE,
    evaluate_true_line,
    simulate_fits,
)
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_range,
    create_sample_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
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
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLACK, BLUE, GROUND_TRUTH, MODEL, RED, SELECTED, TRAIN, Style
from reglab.solver.distributions import compute_critical_value, compute_p_value
from reglab.solver.model import fit

INTERVAL_COUNT = 100
CLIPPED_INTERVALS_NOTE = "Manche Intervalle reichen über den Ausschnitt hinaus"
COVERING: Style = {"color": BLUE, "linewidth": 1.1, "solid_capstyle": "butt"}
MISSING: Style = COVERING | {"color": RED, "linewidth": 3}
LEGEND_PATCH: Style = {"linewidth": 10, "solid_capstyle": "butt"}
CURSOR: Style = {"color": BLACK, "linewidth": 1.4, "marker": "o", "markersize": 4, "zorder": 4}
# The name and colour of each kind of interval, from the wider to the narrower.
BAND_KINDS: dict[Literal["prediction", "confidence"], tuple[str, str]] = {
    "prediction": ("Vorhersageintervall", "#f7e0b0"),
    "confidence": ("Konfidenzintervall", "#8cc2e3"),
}


def _draw_coverage_backdrop(ax: Axes, sidebar: Axes) -> None:
    ax.set(xlim=(-3, INTERVAL_COUNT + 2), ylim=(-1, 2), xlabel="Stichprobe", ylabel="Steigung")
    ax.set(xticks=(1, 25, 50, 75, 100))


def _draw_coverage_foreground(
    panel: Panel, sidebar: Panel, series: int, level: int, m: int, normal: bool
) -> None:
    fits = simulate_fits(m, INTERVAL_COUNT, seed=series)
    assumed_degrees_of_freedom = math.inf if normal else m - 2
    factor = compute_critical_value(level / 100, assumed_degrees_of_freedom)
    lower, upper = (fits.slopes + sign * factor * fits.standard_errors for sign in (-1, 1))
    is_covering = (lower <= TRUE_SLOPE) & (upper >= TRUE_SLOPE)
    numbers = np.arange(1, INTERVAL_COUNT + 1)
    for mask, style in ((is_covering, COVERING), (~is_covering, MISSING)):
        if mask.any():
            starts, ends = (stack_points(numbers[mask], bound[mask]) for bound in (lower, upper))
            draw_segments(panel, starts, ends, style)
    draw_line(panel, numbers, fits.slopes, TRAIN | {"markersize": 4, "markeredgewidth": 0})
    draw_line(panel, panel.xlim, TRUE_SLOPE, GROUND_TRUTH)
    if lower.min() < panel.ylim[0] or upper.max() > panel.ylim[1]:
        add_footnote(panel, CLIPPED_INTERVALS_NOTE)

    def find_level(event: PointerEvent) -> dict[str, float]:
        dragged_factor = max(factor + event.dy / fits.standard_errors[0], 0)
        return {"level": 100 * (1 - compute_p_value(dragged_factor, assumed_degrees_of_freedom))}

    add_handle(panel, 1, upper[0], find_level)
    coverage = 1 - compute_p_value(factor, m - 2)
    draw_readout(
        sidebar,
        (GROUND_TRUTH, "wahre Steigung"),
        (COVERING, f"enthalten sie: {is_covering.sum()}"),
        (MISSING, f"verfehlen sie: {(~is_covering).sum()}"),
        anchor=(0, 1),
    )
    draw_readout(
        sidebar,
        f"Schätzwert ± {format_number(factor, 2)} · SE",
        f"versprochen: {level} %",
        f"auf lange Sicht: {format_number(100 * coverage, 1)} %",
        anchor=(0, 1),
        line_offset=4,
    )


def _draw_bands_backdrop(ax: Axes, sidebar: Axes) -> None:
    ax.set(xlim=(-2.5, 12.5), ylim=(-5, 14), xlabel="x", ylabel="y")
    ax.set(xticks=range(-2, 13, 2), yticks=range(-4, 13, 4))


def _draw_bands_foreground(panel: Panel, sidebar: Panel, x0: float, m: int, sample: int) -> None:
    fits = simulate_fits(m, set_count=1, seed=sample)
    model, grid = fit(fits.x, fits.targets[0]), np.linspace(*panel.xlim, 61)
    (prediction,) = model.predict([x0])
    for index, (kind, (name, color)) in enumerate(BAND_KINDS.items()):
        lower, upper = model.predict_interval(grid, kind=kind)
        outline = np.vstack([stack_points(grid, lower), stack_points(grid, upper)[::-1]])
        draw_polygons(panel, [outline], {"facecolor": color})
        if lower.min() < panel.ylim[0] or upper.max() > panel.ylim[1]:
            add_footnote(panel, CLIPPED_INTERVALS_NOTE)
        bounds = np.ravel(model.predict_interval([x0], kind=kind))
        draw_curve(panel, x0, bounds, CURSOR)
        draw_readout(
            sidebar,
            (LEGEND_PATCH | {"color": color}, name),
            f"{format_number(prediction, 2)} ± {format_number(bounds[1] - prediction, 2)}",
            anchor=(0, 1),
            line_offset=8 - 3 * index,
        )
    draw_line(panel, grid, model.predict(grid), MODEL)
    draw_line(panel, grid, evaluate_true_line(grid), GROUND_TRUTH)
    draw_line(panel, fits.x, fits.targets[0], TRAIN | {"markersize": 7 if m < 40 else 5})
    draw_line(panel, x0, prediction, SELECTED)
    add_x_handle(panel, lambda event: {"x0": event.x}, x0)
    draw_readout(
        sidebar,
        (TRAIN, f"{m} Beispiele"),
        (GROUND_TRUTH, "wahre Gerade"),
        (MODEL, "geschätzte Gerade"),
        (SELECTED, f"x₀ = {format_number(x0)}"),
        anchor=(0, 1),
    )


COVERAGE = Scene(
    title="Hundert Stichproben, hundert Konfidenzintervalle",
    alt="Hundert senkrechte Intervalle für die Steigung, je eines aus einer simulierten "
    "Stichprobe. Die meisten kreuzen die waagerechte Linie der wahren Steigung, einige nicht.",
    backdrop=_draw_coverage_backdrop,
    foreground=_draw_coverage_foreground,
    controls={
        "series": create_sample_slider("Serie"),
        "level": create_slider("Niveau in %", (50, 60, 70, 80, 90, 95, 99), 95),
        "m": create_slider("Beispiele m", (4, 5, 10, 20, 40), 10),
        "normal": create_switch("Normalverteilung statt t"),
    },
    grid=create_sidebar_grid(2.4),
)
BANDS = Scene(
    title="Wo liegt die Gerade, wo der nächste Punkt? Zwei 95-%-Intervalle",
    alt="Simulierte Punkte und ihre Gerade, umgeben von einem schmalen Band aus "
    "Konfidenzintervallen und einem breiten aus Vorhersageintervallen. Beide sind in der Mitte der "
    "Daten am engsten.",
    backdrop=_draw_bands_backdrop,
    foreground=_draw_bands_foreground,
    controls={
        "x0": create_slider("Stelle x₀", create_range(-2, 12, 0.25), 7.0),
        "m": create_slider("Beispiele m", SAMPLE_SIZES, 10),
        "sample": create_sample_slider(),
    },
    grid=create_sidebar_grid(2.4),
)
