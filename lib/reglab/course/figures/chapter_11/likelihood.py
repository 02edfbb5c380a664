"""The likelihood of a line, and the posterior of a slope, for Gaussian and Laplace densities."""

import numpy as np

from reglab.course.figures.chapter_11.losses import MINIMUM
from reglab.course.figures.chapter_11.robust_lines import fit_absolute_line
from reglab.course.figures.manual_fit import add_manual_fit_handles, draw_straight_line
from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown, create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_row_grid, create_sidebar_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_line,
    draw_polygons,
    draw_readout,
    draw_segments,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    BLUE,
    GREY,
    GUIDE,
    MODEL,
    PURPLE,
    RESIDUAL,
    SELECTED,
    TRAIN,
    USER_MODEL,
    Style,
)
from reglab.solver.model import fit

DISTRIBUTIONS = {"gauss": "Normalverteilung", "laplace": "Laplace-Verteilung"}
X, Y = np.arange(1.0, 6), np.array([2.0, 4, 3, 7, 6])
PIVOT_X = 3.0
SCALES = create_range(0.5, 3, 0.05)
DENSITY_WIDTH = 0.95  # units of x per unit of density

DENSITY_AREA: Style = {"facecolor": BLUE, "edgecolor": BLUE, "alpha": 0.25}
DENSITY_BAR = RESIDUAL | {"linewidth": 3.5, "solid_capstyle": "butt", "zorder": 3.5}
MAXIMUM = MINIMUM | {"color": BLUE}
PRIOR = MODEL | {"color": PURPLE, "linewidth": 1.8, "linestyle": "--"}
LIKELIHOOD = MODEL | {"color": GREY, "linewidth": 1.8, "linestyle": "-."}


def compute_log_density(
    values: np.ndarray, scale: float | np.ndarray, distribution: str
) -> np.ndarray:
    """Return the log density at `values` of "gauss" (`scale` is σ) or "laplace" (`scale` is b)."""
    if distribution == "gauss":
        return -np.log(2 * np.pi * scale**2) / 2 - values**2 / (2 * scale**2)
    return -np.log(2 * scale) - np.abs(values) / scale


def _find_likelihood_maximum(noise: str) -> tuple[float, float]:
    """Return the scale and the log-likelihood at the maximum over all lines and scales."""
    intercept, slope = fit(X, Y).theta if noise == "gauss" else fit_absolute_line(X, Y)
    residuals = Y - intercept - slope * X
    scale = np.sqrt(np.mean(residuals**2)) if noise == "gauss" else np.mean(np.abs(residuals))
    return scale, compute_log_density(residuals, scale, noise).sum()


def _draw_line_backdrop(data_ax: Axes, scale_ax: Axes) -> None:
    data_ax.set(xlim=(0.3, 6.2), ylim=(-1, 10), xlabel="x", ylabel="y", xticks=X)
    scale_ax.set(xlim=(0.4, 3.1), ylim=(-25, -5), xlabel="Breite", ylabel="Log-Likelihood")
    scale_ax.set(xticks=[1, 2, 3], yticks=range(-25, -4, 5))
    reserve_readout_space(data_ax, 3)


def _draw_densities(panel: Panel, predictions: np.ndarray, scale: float, noise: str) -> None:
    """Draw the density of y sideways at each of `X`, with a bar at the observed value."""
    offsets = np.linspace(-5, 5, 81) * scale
    widths = DENSITY_WIDTH * np.exp(compute_log_density(offsets, scale, noise))
    widths[[0, -1]] = 0
    outlines = [stack_points(x + widths, y + offsets) for x, y in zip(X, predictions, strict=True)]
    draw_polygons(panel, outlines, DENSITY_AREA)
    bar_lengths = DENSITY_WIDTH * np.exp(compute_log_density(Y - predictions, scale, noise))
    draw_segments(panel, stack_points(X, Y), stack_points(X + bar_lengths, Y), DENSITY_BAR)


def _draw_line_foreground(
    data_panel: Panel, scale_panel: Panel, height: float, slope: float, scale: float, noise: str
) -> None:
    intercept = height - slope * PIVOT_X
    predictions = intercept + slope * X
    residuals = Y - predictions
    _draw_densities(data_panel, predictions, scale, noise)
    draw_straight_line(data_panel, intercept, slope, USER_MODEL)
    draw_line(data_panel, X, Y, TRAIN | {"markersize": 7})
    add_manual_fit_handles(
        data_panel,
        (PIVOT_X, height),
        slope,
        5.7,
        lambda new_height, new_slope: {"height": new_height, "slope": new_slope},
    )
    draw_readout(
        data_panel,
        (USER_MODEL, f"θ = ({format_number(intercept, 2)}; {format_number(slope, 2)})"),
        (DENSITY_BAR, "Dichte am beobachteten Wert"),
        f"L = {format_number(residuals @ residuals, 2)}, "
        f"Σ|r| = {format_number(np.abs(residuals).sum(), 2)}",
    )

    scales = np.array([scale, *SCALES])[:, None]
    log_likelihood, *curve = compute_log_density(residuals, scales, noise).sum(axis=1)
    best_scale, max_log_likelihood = _find_likelihood_maximum(noise)
    draw_curve(scale_panel, SCALES, curve, USER_MODEL)
    draw_line(scale_panel, best_scale, max_log_likelihood, MAXIMUM)
    draw_curve(scale_panel, scale, log_likelihood, SELECTED)
    add_x_handle(scale_panel, lambda event: {"scale": event.x}, scale, log_likelihood)
    draw_readout(
        scale_panel,
        f"Breite {'σ' if noise == 'gauss' else 'b'} = {format_number(scale)}",
        (SELECTED, f"Ihre Wahl: {format_number(log_likelihood, 2)}"),
        (MAXIMUM, f"Maximum: {format_number(max_log_likelihood, 2)}"),
    )


def _draw_posterior_backdrop(ax: Axes, sidebar: Axes) -> None:
    ax.set(xlim=(-2, 4), ylim=(0, 1.1), xlabel="Steigung θ₁", ylabel="relative Höhe")


def _draw_posterior_foreground(
    panel: Panel, sidebar: Panel, estimate: float, scale: float, m: int, prior: str
) -> None:
    """Draw the case of one column with Σx² = `m` and σ = 1; `estimate` is the ML slope."""
    if prior == "gauss":
        lam = 1 / scale**2
        map_slope = m * estimate / (m + lam)
        scale_name, penalty_text = "τ", "λ = σ²/τ²"
    else:
        lam = 2 / scale
        map_slope = np.sign(estimate) * max(abs(estimate) - lam / (2 * m), 0)
        scale_name, penalty_text = "b", "λ = 2σ²/b"
    slopes = np.sort(np.append(np.linspace(*panel.xlim, 301), [map_slope, estimate]))
    log_prior = compute_log_density(slopes, scale, prior)
    log_likelihood = -m * (slopes - estimate) ** 2 / 2
    for log_values, style in [
        (log_prior, PRIOR),
        (log_likelihood, LIKELIHOOD),
        (log_prior + log_likelihood, MODEL),
    ]:
        draw_line(panel, slopes, np.exp(log_values - log_values.max()), style)
    draw_line(panel, map_slope, [0, 1], GUIDE)
    draw_line(panel, map_slope, 1, MAXIMUM)
    add_handle(panel, estimate, 1, lambda event: {"estimate": event.x})
    prior_height = np.exp(compute_log_density(np.array(scale), scale, prior) - log_prior.max())
    add_handle(panel, -scale, prior_height, lambda event: {"scale": -event.x})
    draw_readout(
        sidebar,
        (PRIOR, "Prior"),
        f"{scale_name} = {format_number(scale)}",
        f"{penalty_text} = {format_number(lam, 2)}",
        anchor=(0, 1),
    )
    draw_readout(
        sidebar,
        (LIKELIHOOD, f"Likelihood, m = {m}"),
        f"ML: θ₁ = {format_number(estimate, 2)}",
        anchor=(0, 1),
        line_offset=4,
    )
    draw_readout(
        sidebar,
        (MODEL, "Posterior"),
        f"MAP: θ₁ = {format_number(map_slope, 2)}",
        anchor=(0, 1),
        line_offset=7,
    )
    add_footnote(panel, "Jede Kurve ist auf die Höhe 1 gebracht")


LINE_LIKELIHOOD = Scene(
    title="Wie plausibel macht eine Gerade die Daten?",
    alt="Links fünf konstruierte Punkte und eine Gerade. An jeder Stelle liegt eine Dichte "
    "seitlich um die Gerade, und ein Balken zeigt ihren Wert am Punkt. Rechts die Log-Likelihood "
    "dieser Geraden über der Breite der Dichte, darüber ein Stern für das Maximum.",
    backdrop=_draw_line_backdrop,
    foreground=_draw_line_foreground,
    controls={
        "height": create_slider("Höhe bei x = 3", create_range(2, 7, 0.1), 5.0),
        "slope": create_slider("Steigung θ₁", create_range(-0.5, 2, 0.05), 0.3),
        "scale": create_slider("Breite", SCALES, 1.0),
        "noise": create_dropdown("Rauschen", DISTRIBUTIONS, "gauss"),
    },
    height=5.2,
    grid=create_row_grid(1.7, 1),
)
POSTERIOR = Scene(
    title="Prior mal Likelihood ergibt den Posterior",
    alt="Drei Kurven über der Steigung: der Prior um null, die Likelihood um die Schätzung der "
    "kleinsten Quadrate und dazwischen der Posterior, mit einem Stern auf seinem Gipfel.",
    backdrop=_draw_posterior_backdrop,
    foreground=_draw_posterior_foreground,
    controls={
        "estimate": create_slider("ML-Schätzung", create_range(-1.5, 3.5, 0.1), 2.0),
        "scale": create_slider("Breite des Priors", create_range(0.1, 1.9, 0.05), 0.5),
        "m": create_slider("Beispiele m", (2, 4, 8, 16, 32, 64, 100), 4),
        "prior": create_dropdown("Prior", DISTRIBUTIONS, "gauss"),
    },
    grid=create_sidebar_grid(2.3),
)
