"""Curves over the whole range of λ, and the cursor that marks the chosen λ on them."""

from functools import lru_cache

import numpy as np

from reglab.course.figures.tables import load_xy
from reglab.interactive.controls import LAMBDAS
from reglab.plotting.handles import add_x_handle
from reglab.plotting.lam_axis import compute_lam_position, find_nearest_lam
from reglab.plotting.marks import draw_line
from reglab.plotting.panel import Panel
from reglab.plotting.style import GREY, MODEL, Style
from reglab.solver.features import polynomial_features
from reglab.solver.model_stack import fit_path
from reglab.solver.scores import compute_r2

CURSOR: Style = MODEL | {"color": GREY, "linewidth": 1.2}
FINE_LAMS = (0.0, *(10 ** (step / 8) for step in range(-48, 49)))  # for smooth paths


@lru_cache(maxsize=36)
def r2_over_lam(table: str, degree: int, standardize: bool) -> list[float]:
    """R² on `table` of the fit to D* at each step of the λ slider."""
    path = fit_path(*load_xy("stern"), degree, LAMBDAS, standardize)
    x, y = load_xy(table)
    return [compute_r2(y, y_hat) for y_hat in path.predict(x)]


@lru_cache(maxsize=64)
def theta_over_lam(table: str, degree: int, lams: tuple[float, ...] = FINE_LAMS) -> np.ndarray:
    """θ₁, θ₂, … of the standardised columns, one row for each λ."""
    X, y = load_xy(table)
    theta = fit_path(X, y, degree, lams, standardize=True).theta
    return theta[:, 1:] * polynomial_features(X, degree).std(axis=0)


def cursor(ax: Panel, lam: float) -> None:
    draw_line(ax, compute_lam_position(lam), ax.ylim, CURSOR)
    add_x_handle(
        ax, lambda to: {"lam": find_nearest_lam(to.x, LAMBDAS)}, float(compute_lam_position(lam))
    )
