"""The lasso and ridge as constrained problems: an ellipse touches a diamond or a circle.

The error is (θ − z)ᵀG(θ − z) plus a constant, where z is the least squares solution and
G = [[1, r], [r, 1]] is the Gram matrix of two unit columns with the correlation r.
"""

import numpy as np

from reglab.course.figures.chapter_10.common import draw_zero_lines
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_point_handle
from reglab.plotting.layout import Axes, Grid, reserve_readout_space
from reglab.plotting.marks import draw_points, draw_polygons, draw_readout, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GREEN, GREY, SELECTED, TRAIN, Style

ANGLES = np.linspace(0, 2 * np.pi, 97)
UNIT_CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
UNIT_DIAMOND = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])
CONTOUR: Style = {"color": GREY, "linewidth": 1.8}
INNER_CONTOUR: Style = {"color": GREY, "linewidth": 0.8, "alpha": 0.6}
NEWTON_STEP_COUNT = 8  # converges to double precision for all control values


def solve_on_diamond(gram: np.ndarray, z: np.ndarray, budget: float) -> tuple[np.ndarray, float]:
    """Return the θ, (2,), of least error with |θ₁| + |θ₂| ≤ `budget`, and the equivalent λ."""
    if abs(z).sum() <= budget + 1e-9:
        return z, 0.0
    starts = budget * UNIT_DIAMOND
    edges = np.roll(starts, -1, axis=0) - starts
    fractions = np.vecdot((z - starts) @ gram, edges) / np.vecdot(edges @ gram, edges)
    candidates = starts + fractions.round(12).clip(0, 1)[:, None] * edges  # the best of each edge
    theta = candidates[np.vecdot((candidates - z) @ gram, candidates - z).argmin()]
    return theta, 2 * float(abs(gram @ (z - theta)).max())


def solve_on_circle(gram: np.ndarray, z: np.ndarray, budget: float) -> tuple[np.ndarray, float]:
    """Return the θ, (2,), of least error with ‖θ‖ ≤ `budget`, and the equivalent λ."""
    if np.hypot(*z) <= budget + 1e-9:
        return z, 0.0
    eigenvalues, eigenvectors = np.linalg.eigh(gram)
    moments, lam = z @ gram @ eigenvectors, 0.0
    for _ in range(NEWTON_STEP_COUNT):  # on 1/‖θ(λ)‖ = 1/budget, which is nearly linear in λ
        rotated = moments / (eigenvalues + lam)
        norm = np.hypot(*rotated)
        lam += (norm / budget - 1) * norm**2 / np.sum(rotated**2 / (eigenvalues + lam))
    return eigenvectors @ (moments / (eigenvalues + lam)), float(lam)


def _draw_backdrop(left: Axes, right: Axes) -> None:
    for ax in (left, right):
        ax.set(xlim=(-2.5, 4.5), ylim=(-2.5, 3.5), xlabel="θ₁", ylabel="θ₂", aspect="equal")
        draw_zero_lines(ax)
        reserve_readout_space(ax, 3)


def _draw_contours(panel: Panel, gram: np.ndarray, z: np.ndarray, theta: np.ndarray) -> None:
    """Draw the error's contour line through `theta`, and two smaller ones."""
    radius = np.sqrt((theta - z) @ gram @ (theta - z))
    ellipse = radius * UNIT_CIRCLE @ np.linalg.inv(np.linalg.cholesky(gram))
    for scale, style in ((1 / 3, INNER_CONTOUR), (2 / 3, INNER_CONTOUR), (1, CONTOUR)):
        draw_points(panel, z + scale * ellipse, style)


def _format_pair(theta: np.ndarray) -> str:
    """Format `theta`, (2,), so that only an exact zero reads "0"."""
    return f"({'; '.join(format_number(value, 2) if value else '0' for value in theta)})"


def _draw_foreground(
    left: Panel, right: Panel, budget: float, z1: float, z2: float, correlation: float
) -> None:
    z, gram = np.array([z1, z2]), np.array([[1, correlation], [correlation, 1]])
    for panel, solve, shape, color, constraint in (
        (left, solve_on_diamond, UNIT_DIAMOND, BLUE, "Lasso: |θ₁| + |θ₂| ≤ {}"),
        (right, solve_on_circle, UNIT_CIRCLE, GREEN, "Ridge: θ₁² + θ₂² ≤ {}²"),
    ):
        theta, lam = solve(gram, z, budget)
        region = {"facecolor": color, "edgecolor": color, "alpha": 0.3}
        solution = SELECTED | {"color": color, "marker": "*", "markersize": 17, "zorder": 6}
        draw_polygons(panel, [budget * shape], region)
        _draw_contours(panel, gram, z, theta)
        draw_points(panel, z, TRAIN)
        draw_points(panel, theta, solution)
        add_handle(panel, -budget, 0, lambda event: {"budget": -event.x})
        add_point_handle(panel, z, lambda event: {"z1": event.x, "z2": event.y})
        draw_readout(
            panel,
            constraint.format(format_number(budget)),
            (TRAIN, f"ohne Strafe: z = {_format_pair(z)}"),
            (solution, f"θ = {_format_pair(theta)}, λ = {format_number(round(lam, 2))}"),
        )
    if abs(z).sum() <= budget + 1e-9:
        set_title(left, "Das Budget reicht für die Lösung ohne Strafe")


DIAMOND_AND_CIRCLE = Scene(
    title="Wo die Höhenlinie das Budget berührt",
    alt="Zweimal die Ebene der Parameter θ₁ und θ₂ mit elliptischen Höhenlinien des Fehlers. Links "
    "berührt eine Ellipse eine Raute in deren Ecke, wo θ₂ null ist. Rechts berührt sie einen "
    "Kreis in einem Punkt, in dem kein Parameter null ist.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "budget": create_slider("Budget t", create_range(0.2, 2.4, 0.1), 1.0),
        "z1": create_slider("z₁", create_range(-2, 4, 0.1), 2.5),
        "z2": create_slider("z₂", create_range(-2, 3, 0.1), 1.0),
        "correlation": create_slider("Korrelation", create_range(-0.9, 0.9, 0.1), 0.4),
    },
    height=5.2,
    grid=Grid("AB", narrow_strips=(("A", 3.2), ("B", 3.2))),
)
