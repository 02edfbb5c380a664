"""Coefficient paths: how the θⱼ of standardised columns shrink as λ grows."""

from functools import cache, lru_cache

import numpy as np

from reglab.course.figures.chapter_05.sweep import CURSOR, FINE_LAMS, cursor, theta_over_lam
from reglab.course.figures.tables import load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number, format_subscript
from reglab.interactive.controls import LAMBDAS, create_degree_slider, create_lam_slider
from reglab.interactive.scene import Scene
from reglab.plotting.lam_axis import compute_lam_line, compute_lam_position, configure_lam_axis
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    MODEL,
    ORANGE,
    PURPLE,
    SELECTED,
    TRAIN,
    Style,
)
from reglab.solver.grid_search import search
from reglab.solver.model_stack import fit_path

STYLES: list[Style] = [
    {"color": color, "linestyle": dashes, "linewidth": 1.8}
    for dashes in ("-", "--", ":")
    for color in (BLUE, ORANGE, BLACK)
]
TWINS: dict[str, Style] = {
    "Cholesterin": MODEL | {"color": PURPLE},
    "LDL": MODEL | {"color": GREEN, "linestyle": "--"},
}
OTHERS: Style = {"color": "#b0b0b0", "linewidth": 1.1}
SAMPLES = 50


def _transform_theta(theta: np.ndarray) -> np.ndarray:
    """Linear near 0 and logarithmic far from it, so that millions and ones share an axis."""
    return np.arcsinh(theta)


def _powers_backdrop(ax: Axes, side: Axes) -> None:
    sizes = np.array([10, 1000, 100_000])
    ticks = np.concatenate([-sizes[::-1], [0], sizes])
    configure_lam_axis(ax).set_yticks(
        _transform_theta(ticks), [format_number(tick) for tick in ticks]
    )
    ax.set(ylim=_transform_theta(np.array([-1e7, 1e7])), ylabel="θⱼ (Achse gestaucht)")


def _powers(ax: Panel, side: Panel, degree: int, lam: float) -> None:
    x, paths = compute_lam_line(FINE_LAMS, _transform_theta(theta_over_lam("stern", degree)))
    for path, style in zip(paths.T, STYLES, strict=False):
        draw_curve(ax, x, path, style)
    (theta,) = theta_over_lam("stern", degree, (lam,))
    cursor(ax, lam)
    draw_curve(
        ax, compute_lam_position([lam] * degree), _transform_theta(theta), TRAIN | {"markersize": 6}
    )
    lines = [
        (style, f"θ{format_subscript(i)} = {format_number(value, digits=3)}")
        for i, (value, style) in enumerate(zip(theta, STYLES, strict=False), start=1)
    ]
    total = f"Σθⱼ² = {format_number(theta @ theta, digits=3)}"
    draw_readout(
        side, (CURSOR, f"λ = {format_number(lam)}"), "", *lines, "", total, anchor=(0, 1.02)
    )
    add_footnote(ax, "θⱼ gehört zur standardisierten Spalte der j-ten Potenz von x")


@cache
def _twin_columns() -> list[int]:
    return [list(load_columns("diabetes")).index(name) for name in TWINS]


@lru_cache(maxsize=2)
def _evaluate_penalties(lams: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each λ: the cross-validated R², and the twins' θ in samples drawn with replacement."""
    X, y = load_xy("diabetes")
    samples = np.random.default_rng(0).integers(len(y), size=(SAMPLES, len(y)))
    theta = [
        fit_path(X[rows], y[rows], 1, lams, standardize=True).theta[:, 1:] * X[rows].std(axis=0)
        for rows in samples
    ]
    scores = search(X, y, [1], lams, standardize=True).r2_pooled[0]
    return scores, np.stack(theta, axis=1)[..., _twin_columns()]


def _diabetes_backdrop(left: Axes, right: Axes) -> None:
    configure_lam_axis(left).set(ylim=(-42, 42), ylabel="θⱼ (standardisiert)")
    x, paths = compute_lam_line(FINE_LAMS, theta_over_lam("diabetes", 1))
    for name, path in zip(list(load_columns("diabetes"))[:-1], paths.T, strict=True):
        left.plot(x, path, **TWINS.get(name, OTHERS))
    right.set(xlim=(-100, 30), ylim=(-35, 75), xlabel="θ für Cholesterin", ylabel="θ für LDL")
    right.axhline(0, color=GREY, linewidth=0.8)
    right.axvline(0, color=GREY, linewidth=0.8)
    reserve_readout_space(left, 4)


def _diabetes(left: Panel, right: Panel, lam: float) -> None:
    twins = theta_over_lam("diabetes", 1, (lam,))[0, _twin_columns()]
    cursor(left, lam)
    draw_curve(left, compute_lam_position([lam, lam]), twins, SELECTED)
    lines = [
        (style, f"{name}: θ = {format_number(value, 1)}")
        for (name, style), value in zip(TWINS.items(), twins, strict=True)
    ]
    draw_readout(
        left, (CURSOR, f"λ = {format_number(lam)}"), *lines, (OTHERS, "die acht übrigen Merkmale")
    )
    lams = tuple(sorted({*LAMBDAS, lam}))  # the whole path costs little more than one λ
    score, cloud = (part[lams.index(lam)] for part in _evaluate_penalties(lams))
    dots = TRAIN | {"color": BLUE, "markersize": 6}
    draw_curve(right, cloud[:, 0], cloud[:, 1], dots)
    draw_curve(right, twins[:1], twins[1:], SELECTED)
    draw_readout(
        right,
        (SELECTED, "alle Daten"),
        f"Kreuzvalidierung: R² = {format_number(score, 3)}",
        (dots, f"{SAMPLES} Stichproben daraus"),
        f"Streuung waagerecht: s = {format_number(cloud[:, 0].std(), 1)}",
    )


POWERS = Scene(
    title="Koeffizientenpfade auf D*",
    alt="Neun Koeffizienten über λ. Ohne Strafe reichen sie mit wechselnden Vorzeichen bis in die "
    "Millionen. Mit wachsendem λ laufen alle auf null zu, manche kreuzen dabei die Nulllinie.",
    backdrop=_powers_backdrop,
    foreground=_powers,
    controls={"degree": create_degree_slider(9), "lam": create_lam_slider(0.1)},
    height=4.8,
    grid=create_sidebar_grid(2.6),
)
DIABETES = Scene(
    title="Korrelierte Merkmale in den Diabetesdaten",
    alt="Links die Koeffizientenpfade von zehn Merkmalen: Cholesterin beginnt stark negativ, LDL "
    "stark positiv, beide schrumpfen früh. Rechts diese zwei Koeffizienten für 50 Stichproben. "
    "Ohne Strafe streuen sie weit entlang einer fallenden Geraden.",
    backdrop=_diabetes_backdrop,
    foreground=_diabetes,
    controls={"lam": create_lam_slider(0.0)},
    height=5.1,
    grid=create_row_grid(1.3, 1),
)
