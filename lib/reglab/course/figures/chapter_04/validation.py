"""The degree by cross-validation, on the ten points of D* and on 392 cars."""

from functools import cache, lru_cache

import numpy as np

from reglab.course.figures.chapter_04.parts import (
    BEST,
    DEGREES,
    ONE_OF_MANY,
    configure_degree_axis,
    curves,
    draw_draggable_band,
)
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number
from reglab.interactive.controls import create_degree_slider, create_sample_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import (
    NOT_UNIQUE_NOTE,
    add_footnote,
    draw_curve,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_rectangle,
    draw_residuals,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    GREY,
    LIGHT_GREY,
    MODEL,
    TRAIN,
    TRAIN_SCORE,
    VALIDATION_SCORE,
    Style,
)
from reglab.solver.grid_search import search
from reglab.solver.model import Model, fit
from reglab.solver.scores import squared_error
from reglab.solver.splitting import folds

# Not a triangle, which here marks a curve that leaves the axes.
HELD_OUT = VALIDATION_SCORE | {"linestyle": "", "marker": "X", "markersize": 9}
POWER, RANGE = "Leistung (hp)", "Reichweite (mpg)"
CONTROLS = {
    "degree": create_degree_slider(2),
    "k": create_slider("Blöcke k", range(2, 11), 10),
    "sample": create_sample_slider("Aufteilung"),
}


def _validation_curve(ax: Panel, mse: np.ndarray, degree: int) -> list[tuple[Style, str]]:
    """Draw the errors from degree 1 on, and return the lines that tell of them."""
    best = int(np.argmin(mse))
    draw_draggable_band(ax, "degree", degree, on_top=True)
    draw_curve(ax, DEGREES[: len(mse)], mse, VALIDATION_SCORE)
    draw_line(ax, DEGREES[best], mse[best], BEST)
    value = f"= {format_number(mse[degree - 1], 2)}" if degree <= len(mse) else "nicht eindeutig"
    return [
        (BEST | {"markersize": 12}, f"kleinster Wert: Grad {DEGREES[best]}"),
        (VALIDATION_SCORE, f"Validierungs-MSE {value}"),
    ]


@lru_cache(maxsize=256)
def _stern_errors(k: int, sample: int) -> np.ndarray:
    """Only of the degrees that the rows left by the largest fold can determine."""
    x, y = load_xy("stern")
    fewest = len(y) - max(map(len, folds(len(y), k)))
    return search(x, y, range(1, fewest), lams=[0], k=k, seed=sample).mse[:, 0]


def _stern_backdrop(left: Axes, right: Axes) -> None:
    configure_degree_axis(left).set(yscale="log", ylim=(10, 1e6), ylabel="MSE (logarithmisch)")
    reserve_readout_space(left, 2)
    configure_dataset_axes(right, "stern")


def _stern(left: Panel, right: Panel, degree: int, k: int, sample: int) -> None:
    mse = _stern_errors(k, sample)
    draw_readout(left, *_validation_curve(left, mse, degree))
    start, end = len(mse) + 0.5, DEGREES[-1] + 0.5
    draw_rectangle(
        left, (start, end), left.ylim, {"facecolor": LIGHT_GREY, "alpha": 0.6, "zorder": -1}
    )
    words = {"rotation": 90, "ha": "center", "va": "center", "size": 11, "color": GREY}
    draw_label(left, (start + end) / 2, 2000, "zu wenige Punkte", (0, 0), **words)

    x, y = load_xy("stern")
    grid = np.linspace(x.min() - 0.5, x.max() + 0.5, 150)
    rows, y_hat = [], np.empty(len(y))
    for held_out in folds(len(y), k, seed=sample):
        model = fit(np.delete(x, held_out), np.delete(y, held_out), degree)
        rows.append(model.predict(grid))
        y_hat[held_out] = model.predict(x[held_out])
    curves(right, grid, np.array(rows))
    draw_residuals(right, x, y, y_hat)
    draw_dataset(right, "stern")
    draw_curve(right, x, y_hat, HELD_OUT)
    draw_readout(
        right,
        (ONE_OF_MANY, f"{k} Modelle vom Grad {degree}"),
        (HELD_OUT, "Vorhersage ohne eigenen Block"),
    )
    if degree > len(mse):
        add_footnote(right, NOT_UNIQUE_NOTE)


STERN_VALIDATION = Scene(
    title="Der Grad per Kreuzvalidierung auf D*",
    alt="Links ist der Fehler der Kreuzvalidierung bei Grad 2 am kleinsten und wächst ab Grad 6 "
    "steil. Rechts liegen die zehn Parabeln, denen je ein Punkt fehlt, eng beieinander.",
    backdrop=_stern_backdrop,
    foreground=_stern,
    controls=CONTROLS,
    height=4.8,
    grid=create_row_grid(1, 1),
)


@cache
def _cars() -> tuple[np.ndarray, np.ndarray]:
    auto = load_columns("auto")
    return auto[POWER], auto[RANGE]


@lru_cache(maxsize=len(DEGREES))
def _car_model(degree: int) -> tuple[Model, float]:
    """The fit to all cars, and its training MSE."""
    x, y = _cars()
    model = fit(x, y, degree)
    return model, squared_error(y, model.predict(x)) / len(y)


@lru_cache(maxsize=256)
def _car_errors(k: int, sample: int) -> np.ndarray:
    return search(*_cars(), DEGREES, lams=[0], k=k, seed=sample).mse[:, 0]


def _cars_backdrop(left: Axes, right: Axes) -> None:
    configure_degree_axis(left).set(ylim=(17, 26), ylabel="MSE (mpg²)")
    reserve_readout_space(left, 3)
    right.set(xlim=(40, 240), ylim=(0, 50), xlabel=POWER, ylabel=RANGE)
    cloud: Style = TRAIN | {"markersize": 4.5, "markeredgewidth": 0, "alpha": 0.5}
    right.plot(*_cars(), **cloud)


def _car_validation(left: Panel, right: Panel, degree: int, k: int, sample: int) -> None:
    model, error = _car_model(degree)
    draw_curve(left, DEGREES, [_car_model(d)[1] for d in DEGREES], TRAIN_SCORE)
    lines = _validation_curve(left, _car_errors(k, sample), degree)
    draw_readout(left, *lines, (TRAIN_SCORE, f"Trainings-MSE = {format_number(error, 2)}"))
    draw_model_curve(right, model)
    draw_readout(right, (MODEL, f"Grad {degree}, an alle Autos angepasst"))


CAR_VALIDATION = Scene(
    title="Der Grad per Kreuzvalidierung auf Auto MPG",
    alt="Links fällt der Fehler der Kreuzvalidierung von Grad 1 auf Grad 2 stark und bleibt dann "
    "fast gleich. Rechts läuft eine Parabel durch die Punktwolke von 392 Autos.",
    backdrop=_cars_backdrop,
    foreground=_car_validation,
    controls=CONTROLS,
    height=4.8,
    grid=create_row_grid(1, 1),
)
