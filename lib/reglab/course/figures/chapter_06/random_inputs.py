"""With random inputs, a few unlucky training sets decide the variance."""

import numpy as np

from reglab.course.figures.chapter_06.experiment import GRID, LAM, SAMPLE, SIZE, run
from reglab.course.figures.chapter_06.marks import SHOWN, SINGLE, amount, bundle, curves_window
from reglab.course.figures.sine_data import SET_COUNT, SIGMA, simulate_targets
from reglab.interactive.controls import create_degree_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_readout, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.style import GREEN, GROUND_TRUTH, MODEL, Style
from reglab.solver.model_stack import fit_many

FIXED: Style = MODEL | {"color": GREEN, "linestyle": "-."}


def _random_backdrop(ax: Axes, right: Axes) -> None:
    curves_window(ax)
    right.set(yscale="log", xlim=(0, SET_COUNT + 3), ylim=(1e-3, 1e6), yticks=np.logspace(-2, 6, 5))
    right.set(xlabel="ausgewertete Datensätze", ylabel="geschätzte Varianz")
    right.minorticks_off()
    for panel in (ax, right):
        reserve_readout_space(panel, 2)


def _compute_running_variance(predictions: np.ndarray) -> np.ndarray:
    """The variance among the first 2, 3, … models, averaged over the grid."""
    count = np.arange(1, len(predictions) + 1)[:, None]
    variance = (predictions**2).cumsum(axis=0) / count - (predictions.cumsum(axis=0) / count) ** 2
    return variance.mean(axis=1)[1:]


def _is_variance_concentrated(predictions: np.ndarray) -> bool:
    """Whether a twentieth of the models holds most of the variance."""
    shares = np.sort(np.sum((predictions - predictions.mean(axis=0)) ** 2, axis=1))
    return bool(shares[-SET_COUNT // 20 :].sum() > shares.sum() / 2)


def _random(ax: Panel, right: Panel, degree: int, lam: float, m: int, sample: int) -> None:
    X = (
        np.random.default_rng(sample).spawn(1)[0].random((SET_COUNT, m))
    )  # a stream apart from the noise
    scattered = fit_many(
        X, simulate_targets(X, SIGMA, sample), degree, lam, standardize=True
    ).predict(GRID)
    bundle(ax, scattered, mean=False)
    draw_readout(
        ax, (GROUND_TRUTH, "wahre Funktion f"), (SINGLE, f"{SHOWN} Modelle, zufällige Eingaben")
    )
    even = run(degree, lam, m, SIGMA, sample).predictions
    lines = []
    for name, style, predictions in (("zufällige", MODEL, scattered), ("feste", FIXED, even)):
        variance = _compute_running_variance(predictions)
        draw_curve(right, np.arange(2, SET_COUNT + 1), variance, style)
        lines.append((style, f"{name} Eingaben: {amount(variance[-1])}"))
    draw_readout(right, *lines)
    add_footnote(ax, f"Grad {degree}, m = {m}")
    if not _is_variance_concentrated(scattered):
        set_title(ax, "Zufällige und feste Eingaben im Vergleich (simuliert)")


RANDOM_INPUTS = Scene(
    title="Zufällige Eingaben: Wenige Ausreißer bestimmen die Varianz (simuliert)",
    alt="Einzelne Kurven schießen am Rand aus dem Bild. Die geschätzte "
    "Varianz steigt bei zufälligen Eingaben in Sprüngen, bei festen Eingaben bleibt sie ruhig.",
    backdrop=_random_backdrop,
    foreground=_random,
    controls={"degree": create_degree_slider(7), "lam": LAM, "m": SIZE, "sample": SAMPLE},
    grid=create_row_grid(1, 1),
)
