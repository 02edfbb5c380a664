"""The curse of dimension: what each parameter of a linear model costs."""

import numpy as np

from reglab.course.figures.chapter_06.experiment import SAMPLE
from reglab.course.figures.chapter_06.marks import cursor
from reglab.course.figures.sine_data import SAMPLE_SIZE, SET_COUNT
from reglab.formatting import format_number
from reglab.interactive.controls import create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, Grid
from reglab.plotting.marks import add_footnote, draw_curve, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import GROUND_TRUTH, GUIDE, PURPLE, TEST_SCORE, TRAIN_SCORE, Style
from reglab.solver.model_stack import fit_many

NEW_INPUTS: Style = TEST_SCORE | {"color": PURPLE, "marker": "D", "linestyle": "-."}
MOST_PARAMETERS = 18  # at m = 20, one more makes the expected error at new inputs infinite


def expected_errors(p: np.ndarray | int, m: int) -> np.ndarray:
    """In units of σ²: at new normal inputs, on new targets at the same inputs, and in training."""
    return np.array([(m + 1) * (m - 2) / (m * (m - p - 1)), 1 + p / m, 1 - p / m])


def simulated_errors(p: int, m: int, sample: int) -> list[float]:
    """The same three errors, measured for y = x₁ + … + xₙ + noise with σ = 1."""
    normal = np.random.default_rng(sample).standard_normal
    X, X_new = normal((SET_COUNT, m, p - 1)), normal((500, p - 1))
    Y, Y_again = X.sum(axis=2) + normal((2, SET_COUNT, m))
    Y_new = X_new.sum(axis=1) + normal((SET_COUNT, len(X_new)))
    models = fit_many(X, Y)
    at_new = models.theta[:, :1] + models.theta[:, 1:] @ X_new.T
    residuals = (Y_new - at_new, Y_again - models.fitted, Y - models.fitted)
    return [float(np.mean(residual**2)) for residual in residuals]


def _dimension_backdrop(ax: Axes, side: Axes) -> None:
    ax.set(xlim=(1.5, MOST_PARAMETERS + 0.5), ylim=(0, 3), xticks=range(2, MOST_PARAMETERS + 1, 2))
    ax.set(xlabel="Zahl der Parameter p", ylabel="mittlerer quadratischer Fehler")
    ax.axhline(1, **GROUND_TRUTH)


def _dimension(ax: Panel, side: Panel, p: int, m: int, sample: int) -> None:
    counts = np.arange(2, MOST_PARAMETERS + 1)
    cursor(ax, p, lambda to: {"p": to.x}, GUIDE)
    names = ("neue Eingaben", "nur neue Zielwerte", "Trainingsfehler")
    styles = (NEW_INPUTS, TEST_SCORE, TRAIN_SCORE)
    rows = zip(
        names, styles, expected_errors(counts, m), simulated_errors(p, m, sample), strict=True
    )
    for row, (name, style, expected, found) in enumerate(rows):
        draw_curve(ax, counts, expected, style | {"marker": "", "zorder": 3})
        draw_curve(ax, [p], [found], style | {"markersize": 9})
        draw_readout(
            side,
            (style, name),
            f"Formel: {format_number(expected[p - counts[0]], 2)}",
            f"simuliert: {format_number(found, 2)}",
            anchor=(0, 1 - 0.29 * row),
        )
    draw_readout(side, (GROUND_TRUTH, "Rauschen σ² = 1"), anchor=(0, 0.1))
    add_footnote(ax, f"p = {p}, m = {m}; Linien: Formel, Punkte: {SET_COUNT} Datensätze")


DIMENSION = Scene(
    title="Jeder Parameter hat seinen Preis (simuliert)",
    alt="Mit der Zahl der Parameter sinkt der Trainingsfehler linear, der Fehler auf neuen "
    "Zielwerten steigt linear, und der Fehler an neuen Eingaben wächst immer schneller.",
    backdrop=_dimension_backdrop,
    foreground=_dimension,
    controls={
        "p": create_slider("Parameter p", range(2, MOST_PARAMETERS + 1), 4),
        "m": create_slider("Beispiele m", range(20, 41, 5), SAMPLE_SIZE),
        "sample": SAMPLE,
    },
    grid=Grid("AT", (1.9, 1), narrow_strips=(("A", 3.3), ("T", 0))),
)
