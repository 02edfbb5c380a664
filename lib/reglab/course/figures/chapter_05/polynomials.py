"""Abbildung 15: one polynomial under three penalties, on any data."""

from dataclasses import replace
from functools import partial

import numpy as np

from reglab.course.figures.scatter_plot import (
    STERN,
    add_data_notes,
    configure_scatter_axes,
    describe_columns,
    describe_points,
    draw_rows,
    format_r2,
    format_title,
    format_training_label,
)
from reglab.formatting import format_number
from reglab.interactive.controls import create_degree_slider, create_lam_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, create_sidebar_grid, is_narrow
from reglab.plotting.marks import add_footnote, draw_model_curve, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import MODEL, ORANGE, TRAIN
from reglab.workflow.scatter_data import ScatterData, compute_score

# The curves often coincide. A broad band below and dashes on top keep all three in sight.
BAND = MODEL | {"color": "#8fd4b8", "linewidth": 8, "solid_capstyle": "butt", "zorder": 2}
DASHES = MODEL | {"color": ORANGE, "linestyle": "--", "linewidth": 1.8, "zorder": 3.5}


def _draw_backdrop(data: ScatterData, ax: Axes, side: Axes) -> None:
    configure_scatter_axes(ax, data, *((180, 160) if is_narrow(ax) else (380, 230)))


def _draw_foreground(
    data: ScatterData, ax: Panel, side: Panel, degree: int, lam: float, standardize: bool
) -> None:
    add_data_notes(ax, data)
    draw_readout(side, (TRAIN, format_training_label(data)), anchor=(0, 1))
    for row, (strength, style) in enumerate(((0, DASHES), (0.1, BAND), (lam, MODEL))):
        model = data.fit_model(degree, strength, standardize)
        draw_model_curve(ax, model, style)
        with np.errstate(over="ignore"):  # θ is huge if x is tiny
            penalty = sum(model.theta[1:] ** 2)
        draw_readout(
            side,
            (style, f"λ = {format_number(strength)}"),
            f"R² = {format_r2(compute_score(data.train, model), 6)}",
            f"Σθⱼ² = {format_number(penalty, digits=5)}",
            anchor=(0, 0.87 - 0.29 * row),
        )
    draw_rows(ax, data, data.train, TRAIN)
    if standardize:
        add_footnote(ax, "θ ist auf die rohen Potenzen zurückgerechnet")


def create_ridge_scene(data: ScatterData) -> Scene:
    """Return Abbildung 15 for the training rows of `data`."""
    return Scene(
        title=format_title("Ridge-Regression", data),
        alt=f"{describe_columns(data)}: {describe_points(data.train, 'Trainingspunkt')} und drei "
        "Polynome, ohne Regularisierung, mit λ = 0,1 und mit dem gewählten λ.",
        backdrop=partial(_draw_backdrop, data),
        foreground=partial(_draw_foreground, data),
        controls={
            "degree": create_degree_slider(9),
            "lam": create_lam_slider(0.2),
            "standardize": create_switch("Standardisieren"),
        },
        grid=create_sidebar_grid(2.5),
    )


RIDGE = replace(
    create_ridge_scene(STERN),
    alt="Zehn Punkte und drei Polynome. Ohne Regularisierung schwingt die Kurve stark, "
    "mit λ = 0,1 und λ = 0,2 verläuft sie ruhiger.",
)
