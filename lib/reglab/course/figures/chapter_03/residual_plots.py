"""Residuals over the feature: on the houses, on Anscombe's quartet and on Auto MPG."""

from functools import cache

import numpy as np

from reglab.course.figures.tables import AXIS_LIMITS, configure_dataset_axes, draw_dataset, load_xy
from reglab.datasets import load_columns
from reglab.formatting import format_number
from reglab.interactive.controls import create_degree_slider
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Axes, Grid, create_row_grid, reserve_readout_space
from reglab.plotting.marks import (
    draw_curve,
    draw_label,
    draw_line,
    draw_model_curve,
    draw_readout,
    draw_residuals,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, MODEL, PURPLE, SELECTED, TRAIN, Style
from reglab.solver.cross_validation import cross_validate
from reglab.solver.model import fit
from reglab.solver.scores import r2

RESIDUAL_POINT = TRAIN | {"color": PURPLE}
GROUP_MEAN: Style = SELECTED | {"color": BLACK, "markersize": 8, "linestyle": "-", "linewidth": 1.6}
CAR: Style = TRAIN | {"markersize": 4.5, "markeredgewidth": 0.3, "alpha": 0.7}
GROUPS = 8  # of cars, each with as many as the others


def _draw_fit(ax: Panel, x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    """Draw the best polynomial, and return its predictions for `x`."""
    model = fit(x, y, degree)
    draw_model_curve(ax, model)
    return model.predict(x)


def _zero_line(ax: Axes, limit: float) -> None:
    ax.set_ylim(-limit, limit)
    ax.axhline(0, **MODEL | {"linewidth": 1.4, "zorder": 1})


def _draw_stem_plot(ax: Panel, x: np.ndarray, residual: np.ndarray, size: float) -> None:
    draw_residuals(ax, x, residual, np.zeros_like(x))
    draw_curve(ax, x, residual, RESIDUAL_POINT | {"markersize": size})


def _houses_backdrop(ax: Axes, rest: Axes) -> None:
    rest.set(xlim=AXIS_LIMITS["houses"][0], xlabel="Fläche (m²)", ylabel="Residuum y − ŷ (EUR)")
    _zero_line(rest, 600_000)
    reserve_readout_space(configure_dataset_axes(ax, "houses"))


def _houses(ax: Panel, rest: Panel, degree: int) -> None:
    x, y = load_xy("houses")
    y_hat = _draw_fit(ax, x, y, degree)
    draw_residuals(ax, x, y, y_hat)
    draw_dataset(ax, "houses")
    _draw_stem_plot(rest, x, y - y_hat, 8)
    draw_readout(ax, (MODEL, f"Grad {degree}: R² = {format_number(r2(y, y_hat), 3)}"))
    draw_readout(rest, f"größter Betrag: {format_number(abs(y - y_hat).max(), 0)} EUR")


HOUSES = Scene(
    title="Der Residuenplot: Was das Modell übrig lässt",
    alt="Links die Hauspreise mit der Geraden, rechts ihre Residuen über der Fläche. Sie bilden "
    "ein U: an den Rändern positiv, in der Mitte negativ.",
    backdrop=_houses_backdrop,
    foreground=_houses,
    grid=create_row_grid(1, 1),
    controls={"degree": create_degree_slider(max_degree=3)},
)


@cache
def _quartet() -> dict[str, np.ndarray]:
    table = load_columns("anscombe")
    points, names = np.array([table["x"], table["y"]]), table["Datensatz"]
    return {str(name): points[:, names == name] for name in dict.fromkeys(names)}


def _anscombe_backdrop(*axes: Axes) -> None:
    for ax, rest in zip(axes[:4], axes[4:], strict=True):
        ax.set(ylim=(2, 14), yticks=[4, 8, 12], ylabel="y")
        ax.set_title(" ")  # room for the set's name and score
        rest.set(xlabel="x", yticks=[-3, 0, 3], ylabel="Residuum y − ŷ")
        _zero_line(rest, 4)
    for ax in axes:
        ax.set(xlim=(2, 20), xticks=[5, 10, 15])
        ax.label_outer()


def _anscombe(*panels: Panel, degree: int) -> None:
    for ax, rest, (name, (x, y)) in zip(panels[:4], panels[4:], _quartet().items(), strict=True):
        y_hat = _draw_fit(ax, x, y, degree)
        draw_curve(ax, x, y, TRAIN | {"markersize": 7})
        _draw_stem_plot(rest, x, y - y_hat, 6)
        draw_label(
            ax, *ax.locate_fraction(0, 1), f"{name}: R² = {format_number(r2(y, y_hat), 2)}", (0, 8)
        )


ANSCOMBE = Scene(
    title="Anscombes Quartett: vier konstruierte Datensätze",
    alt="Oben vier Datensätze mit derselben Geraden und demselben R², unten ihre Residuen: "
    "regellos, ein Bogen, ein Ausreißer, und ein einzelner Punkt weit rechts.",
    backdrop=_anscombe_backdrop,
    foreground=_anscombe,
    controls={"degree": create_degree_slider(max_degree=3)},
    height=5.0,
    grid=Grid("ABCD;EFGH", heights=(1.4, 1), narrow_strips=(("AB;EF", 3.8), ("CD;GH", 3.8))),
)


@cache
def _cars() -> np.ndarray:
    """Power and range, in the order of power."""
    table = load_columns("auto")
    cars = np.array([table["Leistung (hp)"], table["Reichweite (mpg)"]])
    return cars[:, np.argsort(cars[0], kind="stable")]


@cache
def _leave_one_out_mse(degree: int) -> float:
    x, y = _cars()
    return cross_validate(x, y, len(y), degree).mse


def _auto_backdrop(ax: Axes, rest: Axes) -> None:
    ax.set(xlim=(35, 240), ylim=(0, 50), xlabel="Leistung (hp)", ylabel="Reichweite (mpg)")
    ax.plot(*_cars(), **CAR)
    rest.set(xlim=ax.get_xlim(), xlabel="Leistung (hp)", ylabel="Residuum y − ŷ (mpg)")
    _zero_line(rest, 18)
    reserve_readout_space(ax, 2)


def _auto(ax: Panel, rest: Panel, degree: int) -> None:
    x, y = _cars()
    y_hat = _draw_fit(ax, x, y, degree)
    draw_curve(
        rest, x, y - y_hat, RESIDUAL_POINT | {"markersize": 4, "markeredgewidth": 0, "alpha": 0.4}
    )
    centres, means = np.reshape([x, y - y_hat], (2, GROUPS, -1)).mean(axis=2)
    draw_line(rest, centres, means, GROUP_MEAN)
    draw_readout(rest, (GROUP_MEAN, f"Mittel über je {len(x) // GROUPS} Autos"))
    draw_readout(
        ax,
        (MODEL, f"Grad {degree}: Trainings-R² = {format_number(r2(y, y_hat), 3)}"),
        f"Leave-one-out: MSE = {format_number(_leave_one_out_mse(degree), 2)}",
    )


AUTO = Scene(
    title="Auto MPG: Sparsamkeit und Leistung von 392 Autos",
    alt="Links fällt der Wert in mpg mit der Leistung, erst steil, dann flach. Rechts die Residuen "
    "der Geraden, deren Gruppenmittel einen Bogen bilden.",
    backdrop=_auto_backdrop,
    foreground=_auto,
    grid=create_row_grid(1, 1),
    controls={"degree": create_degree_slider(max_degree=5)},
)
