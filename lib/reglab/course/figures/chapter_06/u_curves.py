"""The decomposition, averaged over x₀, as the degree or λ changes."""

from dataclasses import replace

import numpy as np

from reglab.course.figures.chapter_06.experiment import (
    CONTROLS,
    DEGREE,
    HIGHEST,
    LAM,
    SAMPLE,
    run,
    scores,
)
from reglab.course.figures.chapter_06.marks import (
    MEASURED,
    PICKED,
    SUM,
    amount,
    bundle,
    cursor,
    curves_window,
    format_decomposition,
    layers,
)
from reglab.formatting import format_number
from reglab.interactive.controls import LAMBDAS
from reglab.interactive.scene import Scene
from reglab.plotting.lam_axis import (
    compute_lam_line,
    compute_lam_position,
    configure_lam_axis,
    find_nearest_lam,
)
from reglab.plotting.layout import Axes, Grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import draw_curve, draw_readout, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, TRAIN_SCORE, Style
from reglab.solver.simulation import Decomposition

DEGREES = range(1, HIGHEST + 1)
DECADES = (0.0, *LAMBDAS[1::3])  # a marker at every step of the slider would crowd the curve
TOP = 0.62

TRAINING: Style = TRAIN_SCORE | {"linewidth": 1.6, "markersize": 6}
VALLEY: Style = {
    "color": BLACK,
    "marker": "o",
    "markersize": 15,
    "markerfacecolor": "none",
    "linestyle": "",
    "zorder": 5,
}

PANELS = Grid("AB;AT", (2.1, 1), (1, 0.95), narrow_strips=(("A", 3.3), ("T", 0), ("B", 1.6)))


def _backdrop(ax: Axes, small: Axes) -> None:
    ax.set(ylim=(0, TOP), ylabel="mittlerer quadratischer Fehler")
    curves_window(small).set(xlabel="", ylabel="", xticks=(0, 0.5, 1), yticks=(-2, 0, 2))
    reserve_readout_space(ax)
    reserve_readout_space(small)


def _degree_backdrop(ax: Axes, small: Axes, side: Axes) -> None:
    _backdrop(ax, small)
    ticks = DEGREES[::2] if is_narrow(ax) else DEGREES
    ax.set(xlim=(0.6, HIGHEST + 0.4), xticks=ticks, xlabel="Grad d")


def _lam_backdrop(ax: Axes, small: Axes, side: Axes) -> None:
    _backdrop(configure_lam_axis(ax), small)


def _stack(ax: Panel, x: np.ndarray, rows: np.ndarray) -> None:
    parts = Decomposition(*rows.T[:3])
    layers(ax, x, parts)
    draw_curve(ax, x, parts.total, SUM)
    draw_curve(ax, x, rows[:, 4], TRAINING | {"marker": ""})


def _points(ax: Panel, x: np.ndarray, rows: np.ndarray, names: list[str], over: str) -> None:
    """The two measured errors, and a ring around the least sum, which the eye cannot find."""
    draw_curve(ax, x, rows[:, 4], TRAINING | {"linestyle": ""})
    draw_curve(ax, x, rows[:, 3], MEASURED)
    totals = rows[:, :3].sum(axis=1)
    best = totals.argmin()
    draw_curve(ax, [x[best]], [totals[best]], VALLEY)
    draw_readout(ax, (VALLEY, f"kleinste Summe im Bild: {amount(totals[best])} bei {names[best]}"))
    if min(totals[0], totals[-1]) <= 1.05 * totals[best] + 0.001:
        set_title(ax, f"Der Fehler über {over}: hier kein deutliches U (simuliert)")


def _draw_selected_setting(
    small: Panel, side: Panel, name: str, curves: np.ndarray, row: np.ndarray
) -> None:
    bundle(small, curves)
    draw_readout(small, (PICKED, name))
    bias2, variance, noise, error, training = row
    lines = format_decomposition(Decomposition(bias2, variance, noise), error)
    draw_readout(side, *lines, (TRAINING, f"Training: {amount(training)}"), anchor=(0, 1))


def _format_setting(degree: int, lam: float) -> str:
    return f"Grad {degree}, λ = {format_number(lam)}"


def _over_degree(
    ax: Panel, small: Panel, side: Panel, degree: int, lam: float, m: int, sigma: float, sample: int
) -> None:
    x, rows = np.array(DEGREES), scores(DEGREES, [lam], m, sigma, sample)
    _stack(ax, x, rows)
    _points(ax, x, rows, [f"Grad {d}" for d in DEGREES], "dem Grad")
    cursor(ax, degree, lambda to: {"degree": to.x})
    curves = run(degree, lam, m, sigma, sample).predictions
    _draw_selected_setting(
        small, side, _format_setting(degree, lam), curves, rows[DEGREES.index(degree)]
    )


def _over_lam(
    ax: Panel, small: Panel, side: Panel, degree: int, lam: float, m: int, sigma: float, sample: int
) -> None:
    lams = sorted({*DECADES, lam})
    rows = scores([degree], lams, m, sigma, sample)
    x, line = compute_lam_line(lams, rows)
    (gap,) = np.flatnonzero(np.isnan(x))
    for piece in (slice(gap), slice(gap + 1, None)):
        _stack(ax, x[piece], line[piece])
    _points(
        ax, compute_lam_position(lams), rows, [f"λ = {format_number(value)}" for value in lams], "λ"
    )
    cursor(
        ax, float(compute_lam_position(lam)), lambda to: {"lam": find_nearest_lam(to.x, LAMBDAS)}
    )
    curves = run(degree, lam, m, sigma, sample).predictions
    _draw_selected_setting(small, side, _format_setting(degree, lam), curves, rows[lams.index(lam)])


OVER_DEGREE = Scene(
    title="Die U-Kurve über dem Grad (simuliert)",
    alt="Mit dem Grad schrumpft der Bias² und wächst die Varianz. Ihre Summe mit dem Rauschen "
    "bildet ein U, während der Trainingsfehler immer weiter fällt.",
    backdrop=_degree_backdrop,
    foreground=_over_degree,
    controls=CONTROLS | {"degree": replace(DEGREE, default=3), "sample": SAMPLE},
    height=5.2,
    grid=PANELS,
)

OVER_LAM = Scene(
    title="Die U-Kurve über λ (simuliert)",
    alt="Bei λ = 0 überwiegt die Varianz, bei großem λ der Bias². Dazwischen liegt das Tal des "
    "Fehlers. Der Trainingsfehler steigt mit λ.",
    backdrop=_lam_backdrop,
    foreground=_over_lam,
    controls=dict(OVER_DEGREE.controls)
    | {"degree": replace(DEGREE, default=14), "lam": replace(LAM, default=0.001)},
    height=5.2,
    grid=PANELS,
)
