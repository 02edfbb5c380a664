"""The coefficient paths of the lasso and of ridge on the standardised diabetes data."""

from functools import cache

import numpy as np

from reglab.course.figures.tables import load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number, format_superscript
from reglab.interactive.controls import LAMBDAS, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, Grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, TRAIN, Style
from reglab.solver.features import standardize
from reglab.solver.lasso import LassoPath, compute_lasso_path
from reglab.solver.model_stack import fit_path

LAMS = tuple(lam for lam in LAMBDAS if 1 <= lam <= 1e5)
STYLES: list[Style] = [
    {"color": color, "linestyle": linestyle, "linewidth": 1.7}
    for linestyle in ("-", "--")
    for color in (PURPLE, GREEN, BLUE, ORANGE, BLACK)
]
CURSOR: Style = {"color": GREY, "linewidth": 1.2}


@cache
def _load_standardized() -> tuple[np.ndarray, np.ndarray]:
    X, y = load_xy("diabetes")
    return standardize(X), y


@cache
def _compute_lasso_path() -> LassoPath:
    return compute_lasso_path(*_load_standardized())


def _compute_slopes(lams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return θ₁, θ₂, … of the lasso and of ridge, each (lams, features)."""
    lasso = _compute_lasso_path().compute_theta(lams)
    return lasso[:, 1:], fit_path(*_load_standardized(), 1, lams).theta[:, 1:]


def _draw_backdrop(left: Axes, right: Axes, sidebar: Axes) -> None:
    breakpoints = _compute_lasso_path().lams[:-1]
    lams = np.union1d(np.logspace(-0.2, 5.2, 82), breakpoints)
    exponents = range(6)
    tick_labels = ["1", "10", "100", *(f"10{format_superscript(n)}" for n in exponents[3:])]
    for ax, slopes in zip((left, right), _compute_slopes(lams), strict=True):
        ax.set(xlim=(-0.2, 5.2), ylim=(-48, 42), xlabel="λ (logarithmisch)")
        ax.set_xticks(exponents, tick_labels)
        ax.set_ylabel("θⱼ (standardisiert)")
        for path, style in zip(slopes.T, STYLES, strict=True):
            ax.plot(np.log10(lams), path, **style)
        reserve_readout_space(ax)


def _find_lam(exponent: float) -> dict[str, float]:
    return {"lam": LAMS[int(abs(np.log10(LAMS) - exponent).argmin())]}


def _draw_foreground(left: Panel, right: Panel, sidebar: Panel, lam: float) -> None:
    (lasso,), (ridge,) = _compute_slopes(np.array([lam]))
    exponent = float(np.log10(lam))
    for panel, name, slopes in ((left, "Lasso", lasso), (right, "Ridge", ridge)):
        draw_line(panel, exponent, panel.ylim, CURSOR)
        draw_line(panel, exponent, slopes[slopes != 0], TRAIN | {"markersize": 6})
        add_x_handle(panel, lambda event: _find_lam(event.x), exponent)
        draw_readout(panel, f"{name}: {np.count_nonzero(slopes)} von 10 Merkmalen")
    names = list(load_columns("diabetes"))[:-1]
    lines = [
        (style, f"{name}: {format_number(slope, 1) if slope else 0}")
        for style, name, slope in zip(STYLES, names, lasso, strict=True)
    ]
    draw_readout(
        sidebar, f"Lasso bei λ = {format_number(lam)}", *lines, anchor=(0, 1), font_size=11
    )
    add_footnote(left, "Die Strafen sind verschieden: Dasselbe λ wirkt nicht gleich stark")


PATHS = Scene(
    title="Koeffizientenpfade von Lasso und Ridge auf den Diabetesdaten",
    alt="Zehn Koeffizienten über λ. Links, beim Lasso, erreicht einer nach dem anderen die Null, "
    "zuletzt der für den BMI. Rechts, bei Ridge, nähern sich alle gemeinsam der Null.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={"lam": create_slider("λ", LAMS, 2000.0)},
    height=4.8,
    grid=Grid("ABT", (1, 1, 0.9)),
)
