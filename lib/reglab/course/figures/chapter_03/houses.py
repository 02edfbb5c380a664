"""The house prices: a line, a parabola, and in which sense the parabola is linear."""

import numpy as np

from reglab.course.figures.tables import AXIS_LIMITS, configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_degree_slider,
    create_lam_slider,
    create_range,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_line_handle, add_x_handle
from reglab.plotting.layout import (
    Axes,
    create_row_grid,
    create_sidebar_grid,
    is_narrow,
    reserve_readout_space,
)
from reglab.plotting.marks import (
    draw_curve,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    format_theta_lines,
    set_title,
)
from reglab.plotting.marks import draw_residuals as draw_residuals
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    GREY,
    GUIDE,
    MODEL,
    RED,
    RESIDUAL,
    SELECTED,
    TRAIN,
    USER_MODEL,
    Style,
)
from reglab.solver.model import fit
from reglab.solver.scores import r2

BEST_LINE = "Die beste Gerade durch die Hauspreise"
EXTENDED = "Hauspreise mit erweiterten Merkmalen"
GRIP = 435  # beyond the last x₀, where the ring that bends the curve is alone
SIBLINGS = np.array([20.0, 30.0, 40.0])  # values of θ₂ in equal steps
SIBLING: Style = USER_MODEL | {"linewidth": 1, "alpha": 0.45, "zorder": 2}
SIBLING_POINT: Style = SELECTED | {"markersize": 6, "alpha": 0.6}


def _houses(ax: Axes) -> Axes:
    configure_dataset_axes(ax, "houses")
    ax.axhspan(ax.get_ylim()[0], 0, color=RED, alpha=0.07, lw=0)
    ax.axhline(0, color=GREY, lw=1)
    return ax


def _sales(ax: Panel) -> None:
    draw_dataset(ax, "houses")
    draw_label(
        ax,
        *ax.locate_fraction(0.98, 0.04),
        "negative Preise",
        ha="right",
        color=RED,
        size=11,
        halo=True,
    )


def _prices_backdrop(ax: Axes, side: Axes) -> None:
    _houses(ax)


def _prices(ax: Panel, side: Panel, degree: int, lam: float, residuals: bool) -> None:
    x, y = load_xy("houses")
    model = fit(x, y, degree, lam)
    y_hat = model.predict(x)
    draw_model_curve(ax, model)
    name = {1: "Gerade", 2: "Parabel"}.get(degree, f"Grad {degree}")
    if degree > 1:
        set_title(ax, EXTENDED)
    else:
        set_title(ax, "Gerade mit λ > 0 für die Hauspreise" if lam else BEST_LINE)
    draw_readout(side, (TRAIN, "Trainingsdaten"), anchor=(0, 1))
    score = f"R² = {format_number(r2(y, y_hat), 6)}"
    draw_readout(side, (MODEL, name), score, *format_theta_lines(model.theta), anchor=(0, 0.87))
    if residuals:
        draw_residuals(ax, x, y, y_hat, RESIDUAL | {"linewidth": 2.2})
        whole = np.round(y - y_hat)  # in euros, so that rounding errors have no sign
        signs = "\u202f".join("+" if value > 0 else "−" if value < 0 else "0" for value in whole)
        largest = f"bis {format_number(abs(whole).max(), 0)} EUR"
        draw_readout(side, (RESIDUAL, "Residuen"), largest, signs, anchor=(0, 0.4))
    _sales(ax)


def prices(title: str, alt: str, degree: int) -> Scene:
    controls = {
        "degree": create_degree_slider(degree, collapsed=degree == 1),
        "lam": create_lam_slider(collapsed=True),
        "residuals": create_switch("Residuen zeigen"),
    }
    return Scene(title, alt, _prices_backdrop, _prices, controls, grid=create_sidebar_grid(2.3))


def _linearity_backdrop(over_x: Axes, over_theta: Axes) -> None:
    reserve_readout_space(_houses(over_x), 2)
    over_theta.set(xlim=(9.3, 45.7), xlabel="Parameter θ₂ (EUR/m⁴)")
    over_theta.set(ylim=AXIS_LIMITS["houses"][1], ylabel=over_x.get_ylabel())
    over_theta.axhline(0, color=GREY, lw=1)
    if not is_narrow(over_theta):
        over_theta.label_outer()


def _linearity(
    over_x: Panel, over_theta: Panel, theta2: float, x0: float, theta0: float, theta1: float
) -> None:
    def h(x: np.ndarray | float, weight: np.ndarray | float) -> np.ndarray:
        return np.asarray(theta0 + theta1 * x + weight * x**2)

    def bent(to: PointerEvent) -> dict[str, float]:
        return {"theta2": theta2 + to.dy / (to.x - to.dx) ** 2}

    grid = np.linspace(*over_x.xlim, 60)
    for sibling in SIBLINGS:
        draw_line(over_x, grid, h(grid, sibling), SIBLING)
    draw_curve(over_x, grid, h(grid, theta2), USER_MODEL)
    add_line_handle(over_x, grid, h(grid, theta2), bent)
    add_handle(over_x, GRIP, h(GRIP, theta2), bent)
    add_handle(over_x, x0, h(x0, theta2), lambda to: {"x0": to.x})
    draw_line(over_x, x0, over_x.ylim, GUIDE)
    draw_line(over_x, x0, h(x0, SIBLINGS), SIBLING_POINT)
    draw_curve(over_x, [x0], [h(x0, theta2)], SELECTED)
    _sales(over_x)
    x, y = load_xy("houses")
    theta = "; ".join(map(format_number, (theta0, theta1, theta2)))
    draw_readout(
        over_x, f"θ = ({theta}) fest, x läuft", f"R² = {format_number(r2(y, h(x, theta2)), 3)}"
    )

    weights = np.linspace(*over_theta.xlim, 60)
    draw_curve(over_theta, weights, h(x0, weights), USER_MODEL)
    draw_line(over_theta, SIBLINGS, h(x0, SIBLINGS), SIBLING_POINT)
    add_x_handle(over_theta, lambda to: {"theta2": to.x}, theta2, float(h(x0, theta2)))
    draw_curve(over_theta, [theta2], [h(x0, theta2)], SELECTED)
    draw_readout(
        over_theta,
        f"x₀ = {format_number(x0)} m² fest, θ₂ läuft",
        f"Steigung x₀² = {format_number(x0**2)}",
    )


LINEARITY = Scene(
    title="Gekrümmt in x, linear in θ:  h(x) = θ₀ + θ₁·x + θ₂·x²",
    alt="Links Parabeln für mehrere Werte von θ₂ über der Fläche. Rechts die Vorhersage für eine "
    "feste Fläche über θ₂: eine Gerade.",
    backdrop=_linearity_backdrop,
    foreground=_linearity,
    controls={
        "theta2": create_slider("θ₂", create_range(10, 45, 1), 25.0),
        "x0": create_slider("Fläche x₀ (m²)", create_range(100, 400, 10), 300.0),
        "theta0": create_slider("θ₀", create_range(0, 1_500_000, 50_000), 650_000.0),
        "theta1": create_slider("θ₁", create_range(-10_000, 5000, 250), -7250.0),
    },
    grid=create_row_grid(1.3, 1),
)
