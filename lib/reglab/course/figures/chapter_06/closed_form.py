"""Bias² and variance for fixed inputs: the closed form over the simulation."""

from dataclasses import replace

from reglab.course.figures.chapter_06.experiment import CONTROLS, DEGREE, GRID, SAMPLE, run
from reglab.course.figures.chapter_06.marks import BIAS, VARIANCE, area
from reglab.course.figures.sine_data import SET_COUNT, create_inputs, evaluate_true_function
from reglab.formatting import format_number
from reglab.interactive.controls import create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, Style
from reglab.solver.simulation import bias_variance_exact

FORMULA: Style = {"color": BLACK, "linewidth": 1.8, "zorder": 3}


def _formula_backdrop(left: Axes, right: Axes) -> None:
    for ax, label in ((left, "Bias²"), (right, "Varianz")):
        ax.set(xlim=(0, 1), ylim=(0, 0.1), xlabel="Stelle x₀", ylabel=label)
        reserve_readout_space(ax, 2)


def _formula(
    left: Panel, right: Panel, degree: int, lam: float, m: int, sigma: float, sets: int, sample: int
) -> None:
    simulated = run(degree, lam, m, sigma, sample, sets).parts
    exact = bias_variance_exact(
        evaluate_true_function, create_inputs(m), GRID, sigma, degree, lam, standardize=True
    )
    panels = ((BIAS, simulated.bias2, exact.bias2), (VARIANCE, simulated.variance, exact.variance))
    for ax, (style, found, expected) in zip((left, right), panels, strict=True):
        area(ax, GRID, found, style)
        draw_curve(ax, GRID, expected, FORMULA)
        draw_readout(
            ax,
            (style, f"Simulation, im Mittel {format_number(found.mean(), 4)}"),
            (FORMULA, f"Formel, im Mittel {format_number(expected.mean(), 4)}"),
        )
    add_footnote(left, f"Grad {degree}, {sets} Datensätze")


CLOSED_FORM = Scene(
    title="Bias² und Varianz: die Formel über der Simulation",
    alt="Bias² und Varianz über der Stelle x₀. Die simulierten Flächen folgen den berechneten "
    "Linien; die Varianz ist an den Rändern am größten.",
    backdrop=_formula_backdrop,
    foreground=_formula,
    controls=CONTROLS
    | {
        "degree": replace(DEGREE, default=3),
        "sets": create_slider("Datensätze", (SET_COUNT, 500, 1000, 2000, 5000), SET_COUNT),
        "sample": SAMPLE,
    },
    grid=create_row_grid(1, 1),
)
