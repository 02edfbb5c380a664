"""The decomposition in three steps: many curves, one point, and the sum."""

import numpy as np

from reglab.course.figures.chapter_06.experiment import (
    CONTROLS,
    GRID,
    PLACE,
    SAMPLE,
    measured_error,
    run,
)
from reglab.course.figures.chapter_06.marks import (
    MEAN,
    MEASURED,
    OFFSET,
    PICKED,
    SHOWN,
    SINGLE,
    SKY,
    SUM,
    amount,
    area,
    bundle,
    cursor,
    curves_window,
    format_decomposition,
    layers,
)
from reglab.course.figures.sine_data import SET_COUNT, evaluate_true_function
from reglab.formatting import format_number
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, Grid, create_row_grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_line,
    draw_polygons,
    draw_readout,
    set_title,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GROUND_TRUTH, MODEL, RED, TRAIN, Style
from reglab.solver.simulation import Decomposition, decompose

EVERY = 5  # each fifth point of the grid is a step of the x₀ slider
REPEATS = 50  # fresh targets for each model at each of those points
TOP = 0.9  # room for the error of a line at the edges

SPREAD: Style = OFFSET | {"color": MODEL["color"]}


def _column(x0: float) -> int:
    return int(np.abs(GRID - x0).argmin())


def _to_x0(to: PointerEvent) -> dict[str, float]:
    return {"x0": to.x}


def _many_backdrop(one: Axes, many: Axes) -> None:
    for ax in (one, many):
        reserve_readout_space(curves_window(ax), 3)


def _many(
    one: Panel, many: Panel, degree: int, lam: float, m: int, sigma: float, sample: int
) -> None:
    experiment = run(degree, lam, m, sigma, sample)
    draw_curve(one, GRID, experiment.predictions[0], MODEL | {"color": SKY})
    draw_curve(one, GRID, evaluate_true_function(GRID), GROUND_TRUTH)
    draw_curve(one, experiment.x, experiment.Y[0], TRAIN | {"markersize": 7 if m <= 40 else 5})
    draw_readout(
        one,
        (GROUND_TRUTH, "wahre Funktion f"),
        (TRAIN, "ein Trainingsdatensatz"),
        (MODEL | {"color": SKY}, "das daraus gelernte Modell"),
    )
    bundle(many, experiment.predictions)
    draw_readout(
        many,
        (GROUND_TRUTH, "wahre Funktion f"),
        (SINGLE, f"{SHOWN} von {SET_COUNT} Modellen vom Grad {degree}"),
        (MEAN, f"Mittel aller {SET_COUNT} Modelle"),
    )
    if sigma == 0:
        set_title(one, "Ohne Rauschen sind alle Kurven gleich (simuliert)")


def _point_backdrop(ax: Axes, side: Axes) -> None:
    for panel in (ax, side):
        reserve_readout_space(curves_window(panel), 3)
    side.set(xlim=(0, 1.45), xticks=(), xlabel=f"Häufigkeit unter den {SET_COUNT} Vorhersagen")
    if is_narrow(side):
        side.set_xlabel("Häufigkeit der Vorhersagen")
    side.label_outer()


def _point(
    ax: Panel, side: Panel, degree: int, lam: float, m: int, sigma: float, x0: float, sample: int
) -> None:
    predictions = run(degree, lam, m, sigma, sample).predictions
    bundle(ax, predictions)
    cursor(ax, x0, _to_x0)
    here, target = predictions[:, _column(x0)], float(evaluate_true_function(GRID)[_column(x0)])
    mean, deviation = here.mean(), here.std()

    counts, edges = np.histogram(here, 79, side.ylim)  # odd, so that no edge lies at 0
    lengths = np.r_[0, counts.repeat(2), 0] / max(counts.max(), 1)
    draw_polygons(side, [stack_points(lengths, edges.repeat(2))], {"facecolor": SKY})
    if counts.sum() < SET_COUNT:
        add_footnote(side, f"Außerhalb des Histogramms: {SET_COUNT - counts.sum()}")
    draw_curve(side, [0, 1.45], [mean, mean], MEAN | {"linewidth": 1.8})
    draw_curve(side, [0, 1.45], [target, target], GROUND_TRUTH)
    draw_line(side, 1.15, [target, mean], OFFSET)
    draw_line(side, 1.32, [mean - deviation, mean + deviation], SPREAD)
    draw_readout(
        ax,
        (PICKED, f"x₀ = {format_number(x0)}"),
        (GROUND_TRUTH, f"wahrer Wert f(x₀) = {format_number(target, 3)}"),
        (MEAN, f"mittlere Vorhersage = {format_number(mean, 3)}"),
    )
    draw_readout(
        side,
        (OFFSET, f"Versatz: Bias = {format_number(mean - target, 3)}"),
        (SPREAD, f"Streuung: ± {format_number(deviation, 3)}"),
        f"Bias² = {amount((mean - target) ** 2)}; Varianz = {amount(deviation**2)}",
    )


def _sum_backdrop(ax: Axes, bars: Axes, side: Axes) -> None:
    ax.set(xlim=(-0.02, 1.02), ylim=(0, TOP), xlabel="Stelle x₀", ylabel="quadratischer Fehler")
    ax.set_title("an jeder Stelle")
    bars.set(xlim=(-0.55, 1.55), ylim=(0, 112), ylabel="Anteil an der Summe (%)")
    bars.set_xticks((0, 1), ("Summe", "gemessen"))
    bars.set_title("bei x₀, vergrößert")
    bars.grid(axis="x", visible=False)


def _shares(bars: Panel, parts: Decomposition, error: float) -> None:
    if parts.total < 1e-20:  # without noise, and where the curves cross the truth
        draw_readout(bars, "kein Fehler", anchor=(0.1, 0.55))
        return
    percent = 100 / parts.total
    shares = (percent * part for part in (parts.bias2, parts.variance, parts.noise))
    layers(bars, [-0.35, 0.35], Decomposition(*shares))
    area(bars, [0.65, 1.35], percent * error, {"color": RED})
    draw_curve(bars, [-0.35, 1.45], [100, 100], SUM)


def _sum(
    ax: Panel,
    bars: Panel,
    side: Panel,
    degree: int,
    lam: float,
    m: int,
    sigma: float,
    x0: float,
    sample: int,
) -> None:
    experiment = run(degree, lam, m, sigma, sample)
    errors = measured_error(experiment.predictions, sigma, sample, every=EVERY, repeats=REPEATS)
    layers(ax, GRID, experiment.parts)
    draw_curve(ax, GRID, experiment.parts.total, SUM)
    draw_curve(ax, GRID[::EVERY], errors, MEASURED)
    cursor(ax, x0, _to_x0)

    column = _column(x0)
    parts = decompose(
        experiment.predictions[:, column], evaluate_true_function(GRID)[column], sigma
    )
    error = errors[column // EVERY]
    _shares(bars, parts, error)
    draw_readout(side, (PICKED, f"x₀ = {format_number(x0)}"), anchor=(0, 1))
    draw_readout(side, *format_decomposition(parts, error), anchor=(0, 0.87))
    draw_readout(
        side,
        f"{SET_COUNT} Modelle vom Grad {degree},",
        f"jedes an {REPEATS} frischen",
        "Zielwerten gemessen",
        anchor=(0, 0.3),
        font_size=11,
    )


MANY_CURVES = Scene(
    title="Viele Trainingsdatensätze, viele Kurven (simuliert)",
    alt="Verrauschte Punkte um eine Sinuskurve und ein Modell. Dazu ein Bündel solcher "
    "Modelle und ihr Mittel: Die Geraden liegen eng beieinander, verfehlen aber den Sinus.",
    backdrop=_many_backdrop,
    foreground=_many,
    controls=CONTROLS | {"sample": SAMPLE},
    height=4.8,
    grid=create_row_grid(1, 1),
)

AT_ONE_POINT = Scene(
    title="Versatz und Streuung an einer Stelle x₀ (simuliert)",
    alt="Ein Schnitt durch das Kurvenbündel und das Histogramm der Vorhersagen dort. "
    "Ein Balken zeigt den Abstand ihres Mittels vom wahren Wert, ein zweiter ihre Streuung.",
    backdrop=_point_backdrop,
    foreground=_point,
    controls=CONTROLS | {"x0": PLACE, "sample": SAMPLE},
    height=5.2,
    grid=create_row_grid(1.15, 1),
)

THE_SUM = Scene(
    title="σ² + Bias² + Varianz und der gemessene Fehler (simuliert)",
    alt="Rauschen, Varianz und Bias² liegen als Schichten übereinander. Der an frischen "
    "Zielwerten gemessene Fehler trifft an jeder Stelle ihre Oberkante.",
    backdrop=_sum_backdrop,
    foreground=_sum,
    controls=AT_ONE_POINT.controls,
    height=4.8,
    grid=Grid("ABT", (2.1, 1.1, 1.3)),
)
