"""The path of mini-batch gradient descent on the error surface of a line."""

import numpy as np

from reglab.course.figures.chapter_11.likelihood import MAXIMUM
from reglab.formatting import format_count, format_number
from reglab.interactive.controls import (
    create_range,
    create_sample_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import draw_curve, draw_line, draw_points, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLUE, GUIDE, SELECTED, USER_MODEL

ROW_COUNT = 32
EPOCH_COUNT = 10
X = np.linspace(-1.2, 2, ROW_COUNT)
Y = 1 + 2 * X + np.random.default_rng(4).standard_normal(ROW_COUNT)
DESIGN = np.column_stack([np.ones(ROW_COUNT), X])
BEST_THETA = np.linalg.lstsq(DESIGN, Y)[0]

PATH = USER_MODEL | {"linewidth": 1.2}
EPOCH_END = SELECTED | {"marker": "o", "markersize": 6, "zorder": 3.5}


def compute_mse(thetas: np.ndarray) -> np.ndarray:
    """Return the MSE on all rows for each parameter vector in `thetas`, (…, 2)."""
    return np.mean((thetas @ DESIGN.T - Y) ** 2, axis=-1)


def compute_descent_path(
    start: tuple[float, float], batch_size: int, eta: float, decay: bool, seed: int
) -> np.ndarray:
    """Return θ before the first and after each step, (step_count + 1, 2).

    The rows are shuffled before each epoch. With `decay`, epoch e = 1, 2, … uses the rate eta/e.
    """
    rng = np.random.default_rng(seed)
    path = [np.array(start)]
    for epoch in range(1, EPOCH_COUNT + 1):
        rate = eta / epoch if decay else eta
        batches = rng.permutation(ROW_COUNT).reshape(-1, batch_size)
        for design, y in zip(DESIGN[batches], Y[batches], strict=True):
            path.append(path[-1] - 2 * rate / batch_size * ((design @ path[-1] - y) @ design))
    return np.array(path)


def _draw_backdrop(map_ax: Axes, error_ax: Axes) -> None:
    map_ax.set(xlim=(-1.5, 3), ylim=(-0.5, 4), xlabel="θ₀", ylabel="θ₁")
    map_ax.grid(False)
    grid = np.meshgrid(np.linspace(*map_ax.get_xlim(), 80), np.linspace(*map_ax.get_ylim(), 80))
    levels = compute_mse(BEST_THETA) + np.arange(0.5, 5, 0.5) ** 2
    errors = compute_mse(np.stack(grid, axis=-1))
    map_ax.contour(*grid, errors, levels=levels, colors=BLUE, linewidths=0.7, alpha=0.5)
    error_ax.set(xlim=(0, EPOCH_COUNT), ylim=(0, 12), xlabel="Epoche", ylabel="MSE auf allen Daten")
    reserve_readout_space(map_ax, 2)


def _draw_foreground(
    map_panel: Panel,
    error_panel: Panel,
    batch_size: int,
    eta: float,
    decay: bool,
    seed: int,
    start_intercept: float,
    start_slope: float,
) -> None:
    path = compute_descent_path((start_intercept, start_slope), batch_size, eta, decay, seed)
    steps_per_epoch = ROW_COUNT // batch_size
    draw_curve(map_panel, path[:, 0], path[:, 1], PATH)
    draw_points(map_panel, path[::steps_per_epoch], EPOCH_END)
    draw_points(map_panel, BEST_THETA, MAXIMUM | {"markersize": 13})
    add_handle(
        map_panel,
        start_intercept,
        start_slope,
        lambda event: {"start_intercept": event.x, "start_slope": event.y},
    )
    draw_readout(
        map_panel,
        (PATH, f"{format_count(steps_per_epoch, 'Schritt', 'Schritte')} je Epoche"),
        (EPOCH_END, "Start und Ende jeder Epoche"),
    )

    errors, min_error = compute_mse(path), float(compute_mse(BEST_THETA))
    epochs = np.arange(len(path)) / steps_per_epoch
    draw_line(error_panel, error_panel.xlim, min_error, GUIDE)
    draw_curve(error_panel, epochs, errors, PATH)
    draw_line(error_panel, epochs[::steps_per_epoch], errors[::steps_per_epoch], EPOCH_END)
    draw_readout(
        error_panel,
        f"nach Epoche 1: {format_number(errors[steps_per_epoch], 2)}, "
        f"am Ende: {format_number(errors[-1], 2)}",
        (GUIDE, f"Minimum: {format_number(min_error, 2)}"),
    )


DESCENT_PATH = Scene(
    title="Zehn Epochen Gradientenabstieg",
    alt="Links Höhenlinien des Fehlers über θ₀ und θ₁ und ein zittriger Weg zum Minimum. Rechts "
    "der Fehler über den Epochen: Er fällt schnell und schwankt dann knapp über dem Minimum.",
    backdrop=_draw_backdrop,
    foreground=_draw_foreground,
    controls={
        "batch_size": create_slider("Batchgröße", (1, 2, 4, 8, 16, 32), 4),
        "eta": create_slider("Lernrate η", (0.01, 0.02, 0.05, 0.1, 0.15, 0.2), 0.1),
        "decay": create_switch("Lernrate senken"),
        "seed": create_sample_slider("Mischung", collapsed=True),
        "start_intercept": create_slider(
            "Start θ₀", create_range(-1.25, 2.75, 0.25), -1.0, collapsed=True
        ),
        "start_slope": create_slider(
            "Start θ₁", create_range(-0.25, 3.75, 0.25), 0.5, collapsed=True
        ),
    },
    height=4.8,
    grid=create_row_grid(1, 1),
)
