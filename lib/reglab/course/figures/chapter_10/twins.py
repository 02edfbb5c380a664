"""Two nearly equal columns under the elastic net, from ridge to the lasso."""

from functools import lru_cache

import numpy as np

from reglab.course.figures.chapter_10.common import apply_soft_threshold, draw_zero_lines
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_point_handle
from reglab.plotting.layout import Axes, Grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_line, draw_points, draw_polygons, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GUIDE, SELECTED, TRAIN, Style

SAMPLE_COUNT, ROW_COUNT, LAM = 50, 20, 5
L1_RATIOS = create_range(0, 1, 0.05)
ANGLES = np.linspace(0, 2 * np.pi, 97)
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
ESTIMATE: Style = TRAIN | {"color": BLUE, "markersize": 7}


@lru_cache(maxsize=8)
def draw_samples(correlation: float) -> tuple[np.ndarray, np.ndarray]:
    """Return centred samples of y = x₁ + x₂ + noise: X, (samples, m, 2), and y, (samples, m).

    The columns have variance 1 and the given `correlation` in expectation; the noise has σ = 1.
    """
    values = np.random.default_rng(0).normal(size=(SAMPLE_COUNT, ROW_COUNT, 4))
    values -= values.mean(axis=1, keepdims=True)
    X = np.sqrt(correlation) * values[..., :1] + np.sqrt(1 - correlation) * values[..., 1:3]
    return X, X.sum(axis=2) + values[..., 3]


def solve_elastic_net(X: np.ndarray, y: np.ndarray, lam_1: float, lam_2: float) -> np.ndarray:
    """Minimise ‖Xθ − y‖² + `lam_1`·Σ|θⱼ| + `lam_2`·Σθⱼ² for each sample; returns (samples, 2).

    The minimum lies on an axis or is the stationary point of a quadrant, so it is the cheapest of
    these six candidates.
    """
    gram, moments = X.mT @ X + lam_2 * np.eye(2), np.vecmat(y, X)[:, None]
    diagonal = np.diagonal(gram, axis1=1, axis2=2)[:, None]
    on_axes = np.eye(2) * apply_soft_threshold(moments, lam_1 / 2) / diagonal
    signs = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    in_quadrants = np.linalg.solve(gram, (moments - lam_1 / 2 * signs).mT).mT
    candidates = np.concatenate([on_axes, in_quadrants], axis=1)
    costs = np.vecdot(candidates @ gram - 2 * moments, candidates) + lam_1 * abs(candidates).sum(2)
    return candidates[np.arange(len(X)), costs.argmin(axis=1)]


def _compute_radius(l1_ratio: float | np.ndarray, l1_norm: float | np.ndarray) -> np.ndarray:
    """Return the distance at which the penalty is 1, along a unit vector with this `l1_norm`."""
    linear_term = l1_ratio * l1_norm
    return np.asarray(2 / (linear_term + np.sqrt(linear_term**2 + 4 * (1 - l1_ratio))))


def _find_l1_ratio(radius: float) -> dict[str, float]:
    """Return the step whose contour line crosses the diagonal nearest to `radius`."""
    radii = _compute_radius(np.array(L1_RATIOS), np.sqrt(2))
    return {"l1_ratio": L1_RATIOS[int(abs(radii - radius).argmin())]}


def _draw_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    right.set(xlim=(-0.3, 2.7), ylim=(-0.3, 2.7), xticks=[0, 1, 2], yticks=[0, 1, 2])
    for ax in (left, right):
        ax.set(xlabel="θ₁", ylabel="θ₂", aspect="equal")
        draw_zero_lines(ax)
        reserve_readout_space(ax, 3)


def _draw_foreground(left: Panel, right: Panel, l1_ratio: float, correlation: float) -> None:
    contour = _compute_radius(l1_ratio, abs(DIRECTIONS).sum(axis=1))[:, None] * DIRECTIONS
    draw_polygons(left, [contour], {"facecolor": BLUE, "edgecolor": BLUE, "alpha": 0.3})
    add_point_handle(
        left,
        np.full(2, _compute_radius(l1_ratio, np.sqrt(2)) / np.sqrt(2)),
        lambda event: _find_l1_ratio((event.x + event.y) / np.sqrt(2)),
    )
    lam_1, lam_2 = LAM * l1_ratio, LAM * (1 - l1_ratio)
    draw_readout(
        left,
        {0.0: "Ridge", 1.0: "Lasso"}.get(l1_ratio, "Elastic Net"),
        f"λ₁ = {format_number(lam_1)} und λ₂ = {format_number(lam_2)}",
        f"Im Gebiet ist die Strafe höchstens {LAM}",
    )

    thetas = solve_elastic_net(*draw_samples(correlation), lam_1, lam_2)
    draw_line(right, right.xlim, 2 - np.array(right.xlim), GUIDE)
    draw_points(right, thetas, ESTIMATE)
    draw_line(right, 1, 1, SELECTED)
    draw_readout(
        right,
        (SELECTED, "wahre Parameter"),
        (ESTIMATE, f"{SAMPLE_COUNT} Stichproben, {np.sum(~thetas.all(axis=1))} mit einer Null"),
        f"Standardabweichung von θ₁: {format_number(thetas[:, 0].std(), 2)}",
    )
    add_footnote(right, f"Simuliert: y = x₁ + x₂ + Rauschen, m = {ROW_COUNT}")


TWINS = Scene(
    title="Zwei korrelierte Spalten zwischen Ridge und Lasso",
    alt="Links die Form der Strafe, beim Lasso eine Raute. Rechts die Parameter θ₁ und θ₂ für 50 "
    "Stichproben. Beim Lasso liegen die meisten auf einer der beiden Achsen, weit entfernt von "
    "den wahren Werten 1 und 1.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "l1_ratio": create_slider("Lasso-Anteil", L1_RATIOS, 1.0),
        "correlation": create_slider("Korrelation", (0.0, 0.5, 0.8, 0.9, 0.99, 0.999), 0.999),
    },
    height=5.2,
    grid=Grid("AB", narrow_strips=(("A", 3.2), ("B", 3.2))),
)
