"""The lasso for a single parameter: the kink in its cost, and soft thresholding."""

import numpy as np

from reglab.course.figures.chapter_10.common import (
    LASSO,
    RIDGE,
    UNPENALIZED,
    apply_soft_threshold,
    draw_zero_lines,
)
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GREEN, GREY, GUIDE, PURPLE, SELECTED, TRAIN, Style

X = np.array([1.0, 2.0, 3.0, 4.0, 5.0])
Y = np.array([3.0, 2.0, 6.0, 10.0, 9.0])
S_XX = float(np.sum((X - X.mean()) ** 2))
S_XY = float((X - X.mean()) @ Y)
SLOPES = np.arange(-20, 61) / 20
HANDLE_X = 5.7
MAX_Z = 5

PENALTY: Style = {"color": PURPLE, "linewidth": 1.8, "linestyle": ":"}
MINIMUM: Style = SELECTED | {"color": BLUE}


def _compute_errors(slopes: np.ndarray) -> np.ndarray:
    """Return L for each of `slopes`, with the best θ₀."""
    return np.sum((np.outer(slopes, X - X.mean()) - (Y - Y.mean())) ** 2, axis=1)


def _draw_kink_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(0, 6), ylim=(-1, 13), xlabel="x", ylabel="y")
    right.set(xlim=SLOPES[[0, -1]], ylim=(0, 120), xlabel="Steigung θ₁", ylabel="Kosten")
    right.set_xticks(range(-1, 4))
    right.axvline(0, color=GREY, linewidth=0.8)
    reserve_readout_space(left, 3)


def _draw_kink(left: Panel, right: Panel, lam: float) -> None:
    slope = float(apply_soft_threshold(S_XY, lam / 2)) / S_XX
    x_limits, lines = np.array(left.xlim), []
    for style, name, value in (
        (UNPENALIZED, "ohne Strafe", S_XY / S_XX),
        (RIDGE, "Ridge", S_XY / (S_XX + lam)),
        (LASSO, "Lasso", slope),
    ):
        draw_line(left, x_limits, Y.mean() + value * (x_limits - X.mean()), style)
        lines.append((style, f"{name}: θ₁ = {format_number(round(value, 2))}"))
    draw_line(left, X, Y, TRAIN)
    draw_readout(left, *lines)
    handle_offset = HANDLE_X - X.mean()
    add_handle(
        left,
        HANDLE_X,
        Y.mean() + slope * handle_offset,
        lambda event: {"lam": lam - 2 * S_XX * event.dy / handle_offset},
    )
    add_footnote(left, "Konstruierte Daten")

    error, penalty = _compute_errors(np.array([slope]))[0], lam * abs(slope)
    draw_line(right, SLOPES, _compute_errors(SLOPES), UNPENALIZED)
    draw_line(right, SLOPES, lam * abs(SLOPES), PENALTY)
    draw_line(right, SLOPES, _compute_errors(SLOPES) + lam * abs(SLOPES), LASSO)
    draw_line(right, slope, error + penalty, MINIMUM)
    add_handle(right, slope, error + penalty, lambda event: {"lam": lam - 2 * S_XX * event.dx})
    draw_readout(
        right,
        (UNPENALIZED, f"Fehler L = {format_number(error, 1)}"),
        (PENALTY, f"Strafe {format_number(lam)} · |θ₁| = {format_number(penalty, 1)}"),
        (LASSO, f"Minimum der Summe = {format_number(error + penalty, 1)}"),
    )


def _draw_threshold_backdrop(ax: Axes, sidebar: Axes) -> None:
    limits = -MAX_Z - 0.3, MAX_Z + 0.3
    ax.set(
        xlim=limits, ylim=limits, xlabel="Parameter ohne Strafe z", ylabel="Parameter mit Strafe θ"
    )
    draw_zero_lines(ax)
    ax.plot(limits, limits, **UNPENALIZED)


def _draw_threshold(panel: Panel, sidebar: Panel, lam: float, z: float) -> None:
    threshold = lam / 2
    corners = np.array([panel.xlim[0], -threshold, threshold, panel.xlim[1]])
    lasso, ridge = float(apply_soft_threshold(z, threshold)), z / (1 + lam)
    draw_line(panel, corners, corners / (1 + lam), RIDGE)
    draw_line(panel, corners, apply_soft_threshold(corners, threshold), LASSO)
    draw_line(panel, z, [0, z], GUIDE)
    draw_line(panel, z, ridge, TRAIN | {"color": GREEN})
    draw_line(panel, z, lasso, MINIMUM)
    draw_line(panel, z, z, SELECTED)
    add_handle(panel, -threshold, 0, lambda event: {"lam": -2 * event.x})
    add_handle(panel, z, z, lambda event: {"z": event.x})
    draw_readout(
        sidebar,
        f"λ = {format_number(lam)}",
        f"Schwelle λ/2 = {format_number(threshold)}",
        "",
        (UNPENALIZED, f"ohne Strafe: z = {format_number(z)}"),
        (LASSO, f"Lasso: θ = {format_number(round(lasso, 2) + 0.0)}"),
        (RIDGE, f"Ridge: θ = {format_number(round(ridge, 3))}"),
        anchor=(0, 1),
    )
    add_footnote(panel, "Gilt für orthonormale Spalten")


KINK = Scene(
    title="Der Knick in den Kosten des Lassos",
    alt="Links fünf Punkte mit der Geraden ohne Strafe und den flacheren Geraden von Ridge und "
    "Lasso. Rechts Fehler, Strafe und ihre Summe über der Steigung. Die Strafe ist ein V, und die "
    "Summe hat bei der Steigung null einen Knick.",
    backdrop=_draw_kink_backdrop,
    foreground=_draw_kink,
    controls={"lam": create_slider("λ", create_range(0, 60, 2), 10.0)},
    height=4.8,
    grid=create_row_grid(1, 1),
)
THRESHOLD = Scene(
    title="Das Lasso zieht ab, Ridge teilt",
    alt="Der Parameter mit Strafe über dem ohne Strafe. Für Ridge ist das eine flache Gerade durch "
    "den Ursprung. Für das Lasso ist er zwischen den beiden Schwellen null und läuft außerhalb "
    "parallel zur Diagonalen.",
    backdrop=_draw_threshold_backdrop,
    foreground=_draw_threshold,
    controls={
        "lam": create_slider("λ", create_range(0, 8, 0.5), 2.0),
        "z": create_slider("z", create_range(-MAX_Z, MAX_Z, 0.1), 3.0),
    },
    grid=create_sidebar_grid(2.2),
)
