"""Flexible models on one noisy sine sample: early stopping, basis functions, nearest neighbours."""

from functools import cache

import numpy as np

from reglab.course.figures.chapter_11.losses import MINIMUM
from reglab.course.figures.sine_data import (
    SAMPLE_SIZE,
    SIGMA,
    create_inputs,
    evaluate_true_function,
    simulate_targets,
)
from reglab.formatting import format_number
from reglab.interactive.controls import create_dropdown, create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import draw_curve, draw_line, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    GREEN,
    GREY,
    GROUND_TRUTH,
    GUIDE,
    MODEL,
    ORANGE,
    SELECTED,
    TRAIN,
)

# The offsets prevent ties between the distances of two neighbours.
X = create_inputs(SAMPLE_SIZE) + np.random.default_rng(0).uniform(-0.01, 0.01, SAMPLE_SIZE)
Y = simulate_targets(X, SIGMA, seed=4, set_count=1)[0]
VALIDATION_X = create_inputs(200)
VALIDATION_Y = simulate_targets(VALIDATION_X, SIGMA, seed=100, set_count=1)[0]

BELL_COUNT = 18
LEARNING_RATE = 0.2
STEP_COUNTS = (*(mantissa * 10**exponent for exponent in range(6) for mantissa in (1, 2, 5)), 10**6)
BASES = {"powers": "Potenzen", "bells": "Glocken", "steps": "Stufen", "hinges": "Knicke"}

TRAINING_ERROR = MODEL | {"color": GREY, "linewidth": 2}
VALIDATION_ERROR = TRAINING_ERROR | {"color": GREEN, "linestyle": "-."}
BEST_STOP = MINIMUM | {"color": GREEN}
BASIS_TERM = MODEL | {"linewidth": 0.9, "alpha": 0.45, "zorder": 2}
NEIGHBOR = TRAIN | {"color": ORANGE, "zorder": 4.5}


def build_design_matrix(x: np.ndarray, basis: str, function_count: int) -> np.ndarray:
    """Return a column of ones and `function_count` functions of `basis`, a key of `BASES`.

    The shape is (len(x), function_count + 1). The functions are spaced evenly over [0, 1].
    """
    column, indices = x[:, None], np.arange(function_count)
    match basis:
        case "powers":
            features = column ** (indices + 1)
        case "bells":  # the standard deviation equals the spacing of the centres
            features = np.exp(-((column * function_count - indices - 0.5) ** 2) / 2)
        case "steps":
            features = column > (indices + 1) / (function_count + 1)
        case _:  # x itself, and then the hinges
            features = np.where(indices, np.maximum(column - indices / function_count, 0), column)
    return np.column_stack([np.ones_like(x), features])


@cache
def compute_descent_iterates() -> np.ndarray:
    """Return θ after each of `STEP_COUNTS` batch steps on the MSE from θ = 0, (count, p).

    Each step multiplies the distance to the optimum along a singular vector with the value s by
    1 − 2ηs²/m, so a power replaces the loop.
    """
    design = build_design_matrix(X, "bells", BELL_COUNT)
    left, singular_values, right = np.linalg.svd(design, full_matrices=False)
    factors = 1 - 2 * LEARNING_RATE * singular_values**2 / len(X)
    progress = 1 - factors ** np.array(STEP_COUNTS)[:, None]
    return progress * (Y @ left / singular_values) @ right


def _predict_iterates(x: np.ndarray) -> np.ndarray:
    """Return the predictions at `x` after each of `STEP_COUNTS`, (count, len(x))."""
    return compute_descent_iterates() @ build_design_matrix(x, "bells", BELL_COUNT).T


def find_neighbors(queries: np.ndarray, k: int) -> np.ndarray:
    """Return the indices of the `k` values of `X` nearest to each query, (len(queries), k)."""
    return np.argsort(np.abs(queries[:, None] - X), axis=1)[:, :k]


def _draw_sample(panel: Panel) -> None:
    draw_line(panel, VALIDATION_X, evaluate_true_function(VALIDATION_X), GROUND_TRUTH)
    draw_line(panel, X, Y, TRAIN)


def _draw_stopping_backdrop(data_ax: Axes, error_ax: Axes) -> None:
    data_ax.set(xlim=(-0.03, 1.03), ylim=(-2, 2), xlabel="x", ylabel="y", yticks=range(-2, 3))
    error_ax.set(xscale="log", xlim=(0.7, 1.5e6), ylim=(0, 0.6), xlabel="Schritte", ylabel="MSE")
    error_ax.set_xticks([1, 1e2, 1e4, 1e6], ["1", "100", "10⁴", "10⁶"])
    error_ax.minorticks_off()
    reserve_readout_space(data_ax, 3)


def _draw_stopping_foreground(data_panel: Panel, error_panel: Panel, step_count: int) -> None:
    index = STEP_COUNTS.index(step_count)
    validation_predictions = _predict_iterates(VALIDATION_X)
    training_errors = np.mean((_predict_iterates(X) - Y) ** 2, axis=1)
    validation_errors = np.mean((validation_predictions - VALIDATION_Y) ** 2, axis=1)
    best_index = validation_errors.argmin()
    theta_norm = np.linalg.norm(compute_descent_iterates()[index])
    _draw_sample(data_panel)
    draw_curve(data_panel, VALIDATION_X, validation_predictions[index])
    draw_readout(
        data_panel,
        (GROUND_TRUTH, "wahre Funktion"),
        (MODEL, f"Modell nach Schritt {format_number(step_count)}"),
        f"Länge von θ: {format_number(theta_norm, 1)}",
    )

    draw_curve(error_panel, STEP_COUNTS, training_errors, TRAINING_ERROR)
    draw_curve(error_panel, STEP_COUNTS, validation_errors, VALIDATION_ERROR)
    draw_line(error_panel, STEP_COUNTS[best_index], validation_errors[best_index], BEST_STOP)
    draw_line(error_panel, step_count, error_panel.ylim, GUIDE)
    draw_line(error_panel, step_count, validation_errors[index], SELECTED)
    add_x_handle(
        error_panel, lambda event: {"step_count": event.x}, step_count, validation_errors[index]
    )
    draw_readout(
        error_panel,
        (TRAINING_ERROR, f"Training: {format_number(training_errors[index], 3)}"),
        (VALIDATION_ERROR, f"Validierung: {format_number(validation_errors[index], 3)}"),
        (BEST_STOP, f"bester Halt: Schritt {format_number(STEP_COUNTS[best_index])}"),
    )


def _draw_comparison_backdrop(basis_ax: Axes, neighbor_ax: Axes) -> None:
    for ax in (basis_ax, neighbor_ax):
        ax.set(xlim=(-0.1, 1.4), ylim=(-2.5, 2.5), xlabel="x", ylabel="y", xticks=[0, 0.5, 1])
    reserve_readout_space(basis_ax, 3)


def _draw_comparison_foreground(
    basis_panel: Panel, neighbor_panel: Panel, basis: str, function_count: int, k: int, x0: float
) -> None:
    theta = np.linalg.lstsq(build_design_matrix(X, basis, function_count), Y)[0]
    grid = np.linspace(*basis_panel.xlim, 400)
    for column in build_design_matrix(grid[::2], basis, function_count).T[1:]:
        draw_line(basis_panel, grid[::2], 0.6 * column - 2.4, BASIS_TERM)
    queries = np.concatenate([[x0], X, grid])
    neighbors = find_neighbors(queries, k)
    for panel, name, predictions in [
        (
            basis_panel,
            f"{BASES[basis]}, {function_count + 1} Parameter",
            build_design_matrix(queries, basis, function_count) @ theta,
        ),
        (neighbor_panel, f"kNN, k = {k}", Y[neighbors].mean(axis=1)),
    ]:
        (prediction,), fitted, curve = np.split(predictions, [1, 1 + len(X)])
        _draw_sample(panel)
        draw_curve(panel, grid, curve)
        draw_curve(panel, x0, prediction, SELECTED)
        add_x_handle(panel, lambda event: {"x0": event.x}, x0, prediction)
        draw_readout(
            panel,
            (MODEL, name),
            (SELECTED, f"h({format_number(x0)}) = {format_number(prediction, 2)}"),
            f"Trainings-MSE = {format_number(np.mean((Y - fitted) ** 2), 3)}",
        )
    draw_line(neighbor_panel, X[neighbors[0]], Y[neighbors[0]], NEIGHBOR)


EARLY_STOPPING = Scene(
    title="Wann soll der Abstieg aufhören?",
    alt="Links 20 simulierte Punkte um eine Sinuskurve und ein Modell, das ihrem Rauschen folgt. "
    "Rechts die Fehler über der Zahl der Schritte: Der Trainingsfehler fällt immer weiter, der "
    "Validierungsfehler fällt und steigt dann wieder.",
    backdrop=_draw_stopping_backdrop,
    foreground=_draw_stopping_foreground,
    controls={"step_count": create_slider("Schritte", STEP_COUNTS, 10**6)},
    height=4.8,
    grid=create_row_grid(1, 1),
)
BASIS_OR_NEIGHBORS = Scene(
    title="Basisfunktionen und nächste Nachbarn",
    alt="Zweimal dieselben 20 simulierten Punkte um eine Sinuskurve. Links eine glatte Kurve aus "
    "Glocken, die am unteren Rand einzeln zu sehen sind. Rechts die Treppe der nächsten Nachbarn; "
    "die Nachbarn einer Stelle sind hervorgehoben.",
    backdrop=_draw_comparison_backdrop,
    foreground=_draw_comparison_foreground,
    controls={
        "basis": create_dropdown("Basis", BASES, "bells"),
        "function_count": create_slider("Basisfunktionen", range(1, 10), 4),
        "k": create_slider("Nachbarn k", range(1, SAMPLE_SIZE + 1), 3),
        "x0": create_slider("Stelle x₀", create_range(-0.05, 1.35, 0.05), 0.4),
    },
    height=5.0,
    grid=create_row_grid(1, 1),
)
