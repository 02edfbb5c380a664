"""What the choice of loss does to the best constant and to the best line."""

import numpy as np

from reglab.course.figures.chapter_11.robust_lines import (
    compute_huber_loss,
    fit_absolute_line,
    fit_huber_line,
)
from reglab.course.figures.manual_fit import draw_straight_line
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, Grid, create_row_grid, reserve_readout_space
from reglab.plotting.marks import draw_curve, draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import GREEN, GUIDE, MODEL, PURPLE, SELECTED, TRAIN, USER_MODEL
from reglab.solver.model import fit

SQUARED = MODEL
ABSOLUTE = MODEL | {"color": PURPLE, "linestyle": "--", "zorder": 3.5}
HUBER = MODEL | {"color": GREEN, "linestyle": "-."}
MINIMUM = SELECTED | {"marker": "*", "markersize": 17, "zorder": 4}

FIXED_WAITING_TIMES = (2, 3, 4, 6)
CONSTANTS = create_range(0, 20, 0.1)

# Six points near y = 2 + x/2. A robust fit has several optima only if a signed sum of
# differences of x is exactly 0, which the random offsets rule out.
INLIER_X = np.array([1, 2, 3, 5, 6, 7]) + np.random.default_rng(0).uniform(-0.2, 0.2, 6)
INLIER_Y = 2 + INLIER_X / 2 + np.array([0.2, -0.3, 0.4, -0.3, 0.2, 0.0])
MIDDLE_X = 4.0


def _draw_constant_backdrop(data_ax: Axes, squared_ax: Axes, absolute_ax: Axes) -> None:
    data_ax.set(ylim=(-1, 1), yticks=[], xlabel="Wartezeit y (min)")
    squared_ax.set(ylim=(0, 300), xlabel="Konstante c (min)", ylabel="MSE (min²)")
    absolute_ax.set(ylim=(0, 18), xlabel="Konstante c (min)", ylabel="MAE (min)")
    for ax in (data_ax, squared_ax, absolute_ax):
        ax.set(xlim=(-0.7, 20.7), xticks=range(0, 21, 5))
    reserve_readout_space(squared_ax, 2)


def _draw_constant_foreground(
    data_panel: Panel, squared_panel: Panel, absolute_panel: Panel, constant: float, longest: int
) -> None:
    y = np.array([*FIXED_WAITING_TIMES, longest])
    draw_line(data_panel, y, 0, TRAIN)
    draw_line(data_panel, constant, data_panel.ylim, USER_MODEL)
    add_handle(data_panel, longest, 0, lambda event: {"longest": event.x})
    for panel, style, exponent, risk_name, optimum_name, optimum in [
        (squared_panel, SQUARED, 2, "MSE", "Mittelwert", y.mean()),
        (absolute_panel, ABSOLUTE | {"linestyle": "-"}, 1, "MAE", "Median", np.median(y)),
    ]:
        constants = np.array([optimum, constant, *CONSTANTS])
        min_risk, risk, *risks = np.mean(np.abs(y - constants[:, None]) ** exponent, axis=1)
        minimum_style = MINIMUM | {"color": style["color"]}
        draw_curve(panel, CONSTANTS, risks, style)
        draw_line(panel, y, np.interp(y, CONSTANTS, risks), TRAIN | {"markersize": 6})
        draw_line(panel, optimum, min_risk, minimum_style)
        draw_line(panel, constant, risk, SELECTED)
        add_x_handle(panel, lambda event: {"constant": event.x}, constant, risk)
        draw_readout(
            panel,
            (SELECTED, f"c = {format_number(constant, 1)}: {risk_name} = {format_number(risk, 2)}"),
            (
                minimum_style,
                f"{optimum_name} {format_number(optimum, 1)}: "
                f"{risk_name} = {format_number(min_risk, 2)}",
            ),
        )


def _draw_outlier_backdrop(data_ax: Axes, loss_ax: Axes) -> None:
    data_ax.set(xlim=(0, 21), ylim=(-3, 19), xlabel="x", ylabel="y")
    data_ax.set(xticks=range(0, 21, 5), yticks=range(0, 16, 5))
    loss_ax.set(xlim=(-5, 5), ylim=(0, 13), xlabel="Residuum r", ylabel="Verlust")
    loss_ax.set_xticks(range(-4, 5, 2))
    reserve_readout_space(data_ax, 3)


def _draw_outlier_foreground(
    data_panel: Panel,
    loss_panel: Panel,
    outlier_x: float,
    outlier_y: float,
    middle_y: float,
    delta: float,
) -> None:
    x, y = np.append(INLIER_X, [MIDDLE_X, outlier_x]), np.append(INLIER_Y, [middle_y, outlier_y])
    readout_lines = []
    for name, style, (intercept, slope) in [
        ("quadratisch", SQUARED, fit(x, y).theta),
        ("absolut", ABSOLUTE, fit_absolute_line(x, y)),
        ("Huber", HUBER, fit_huber_line(x, y, delta)),
    ]:
        draw_straight_line(data_panel, intercept, slope, style)
        theta_text = f"({format_number(intercept, 2)}; {format_number(slope, 2)})"
        readout_lines.append((style, f"{name}: θ = {theta_text}"))
    draw_readout(data_panel, *readout_lines)
    draw_line(data_panel, INLIER_X, INLIER_Y, TRAIN)
    draw_line(data_panel, x[-2:], y[-2:], SELECTED)
    add_handle(data_panel, MIDDLE_X, middle_y, lambda event: {"middle_y": event.y})
    add_handle(
        data_panel, outlier_x, outlier_y, lambda event: {"outlier_x": event.x, "outlier_y": event.y}
    )

    residuals = np.linspace(*loss_panel.xlim, 101)
    draw_line(loss_panel, residuals, residuals**2 / 2, SQUARED)
    draw_line(loss_panel, residuals, np.abs(residuals), ABSOLUTE)
    draw_line(loss_panel, residuals, compute_huber_loss(residuals, delta), HUBER)
    for threshold in (-delta, delta):
        draw_line(loss_panel, threshold, loss_panel.ylim, GUIDE)
    add_handle(loss_panel, delta, delta**2 / 2, lambda event: {"delta": event.x})
    draw_readout(
        loss_panel,
        (SQUARED, "r²/2"),
        (ABSOLUTE, "|r|"),
        (HUBER, f"Huber, δ = {format_number(delta)}"),
    )


BEST_CONSTANT = Scene(
    title="Zwei Verluste, zwei beste Konstanten",
    alt="Oben fünf Wartezeiten auf einer Achse. Darunter das empirische Risiko über der "
    "Konstanten: links eine Parabel mit dem Minimum beim Mittelwert, rechts ein Streckenzug mit "
    "dem Minimum beim Median.",
    backdrop=_draw_constant_backdrop,
    foreground=_draw_constant_foreground,
    controls={
        "constant": create_slider("Konstante c", create_range(0, 20, 0.2), 10.0),
        "longest": create_slider("längste Wartezeit", range(7, 21), 15),
    },
    height=5.0,
    grid=Grid("AA;BC", heights=(1, 5), narrow_strips=(("A", 1.2), ("B", 2.6), ("C", 2.6))),
)
OUTLIERS = Scene(
    title="Drei Verluste, drei Geraden",
    alt="Links acht konstruierte Punkte, einer davon weit über den anderen. Die Gerade des "
    "quadratischen Verlusts kippt zu ihm hin, die des absoluten und des Huber-Verlusts bleiben "
    "bei den übrigen. Rechts die drei Verluste über dem Residuum.",
    backdrop=_draw_outlier_backdrop,
    foreground=_draw_outlier_foreground,
    controls={
        "outlier_x": create_slider("rechte Raute: x", create_range(8, 20, 0.5), 8.0),
        "outlier_y": create_slider("rechte Raute: y", create_range(-2, 18, 0.5), 12.0),
        "middle_y": create_slider("linke Raute: y", create_range(-2, 18, 0.5), 4.0),
        "delta": create_slider("δ", (0.01, 0.02, 0.05, *create_range(0.1, 4.5, 0.1)), 1.0),
    },
    height=5.0,
    grid=create_row_grid(2.2, 1),
)
