"""A constructed series of measurements with error bars, fitted with and without weights."""

import numpy as np

from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, Grid
from reglab.plotting.marks import draw_line, draw_readout, draw_segments, stack_points
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, MODEL, PURPLE, SELECTED, TRAIN, Style
from reglab.solver.model import fit

CURRENTS = np.arange(1.0, 7.0)  # mA
VOLTAGES = (2.1, 3.9, 6.2, 7.8, 10.1, 11.7)  # V
SIGMAS = (0.1, 0.1, 0.2, 0.2, 0.4, 0.4)  # V
NOMINAL_RESISTANCE = 2.0  # kΩ; the detail panel shows the deviations from this slope
UNWEIGHTED: Style = MODEL | {"color": PURPLE, "linewidth": 1.8, "linestyle": "--", "zorder": 3.5}
ERROR_BAR: Style = {"color": BLACK, "linewidth": 1.2, "zorder": 4}


def _draw_backdrop(overview: Axes, detail: Axes, sidebar: Axes) -> None:
    xlabel = "Stromstärke x (mA)"
    overview.set(xlim=(0, 6.5), ylim=(-1, 15), xlabel=xlabel, ylabel="Spannung y (V)")
    overview.set(yticks=range(0, 13, 4))
    detail.set(xlim=(0, 6.5), ylim=(-2.1, 2.1), xlabel=xlabel, ylabel="vergrößert: y − 2x (V)")
    detail.set(yticks=range(-2, 3))


def _draw_foreground(
    overview: Panel,
    detail: Panel,
    sidebar: Panel,
    last_voltage: float,
    last_sigma: float,
    through_origin: bool,
) -> None:
    voltages, sigmas = np.append(VOLTAGES[:-1], last_voltage), np.append(SIGMAS[:-1], last_sigma)
    x_limits = np.array(overview.xlim)
    variants = ("gewichtet", MODEL, 1 / sigmas**2), ("ungewichtet", UNWEIGHTED, None)
    for index, (name, style, weights) in enumerate(variants):
        model = fit(CURRENTS, voltages, weights=weights, intercept=not through_origin)
        end_values = model.predict(x_limits)
        draw_line(overview, x_limits, end_values, style)
        draw_line(detail, x_limits, end_values - NOMINAL_RESISTANCE * x_limits, style)
        summary = model.summarize_parameters()
        estimates = [
            f"{format_number(estimate, 3)} ± {format_number(error, 3)}"
            for estimate, error in zip(summary.estimate, summary.standard_error, strict=True)
        ]
        draw_readout(
            sidebar,
            (style, name),
            f"θ₀ = {'0 (fest)' if through_origin else estimates[0]}",
            f"θ₁ = {estimates[-1]}",
            anchor=(0, 1),
            line_offset=3 + 4 * index,
        )
    deviations = voltages - NOMINAL_RESISTANCE * CURRENTS
    bar_starts, bar_ends = (stack_points(CURRENTS, deviations + sign * sigmas) for sign in (-1, 1))
    draw_segments(detail, bar_starts, bar_ends, ERROR_BAR)
    for panel, y in ((overview, voltages), (detail, deviations)):
        draw_line(panel, CURRENTS[:-1], y[:-1], TRAIN | {"markersize": 6})
        draw_line(panel, CURRENTS[-1], y[-1], SELECTED | {"markersize": 7})
        add_handle(
            panel, CURRENTS[-1], y[-1], lambda event: {"last_voltage": last_voltage + event.dy}
        )
    draw_readout(sidebar, (TRAIN, "Messwert ± σ"), "θ ± Standardfehler", anchor=(0, 1))


WEIGHTED_FIT = Scene(
    title="Genaue Messungen zählen mehr",
    alt="Sechs konstruierte Messwerte der Spannung über der Stromstärke, daneben vergrößert "
    "und mit Fehlerbalken, die nach rechts länger werden. Die gewichtete und die ungewichtete "
    "Gerade liegen dicht beieinander.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "last_voltage": create_slider(
            "Letzter Wert (V)", create_range(10.8, 13.2, 0.1), VOLTAGES[-1]
        ),
        "last_sigma": create_slider("Sein σ (V)", (0.05, 0.1, 0.2, 0.4, 0.8), SIGMAS[-1]),
        "through_origin": create_switch("Durch den Ursprung"),
    },
    grid=Grid("ABT", (0.9, 1.3, 1)),
)
