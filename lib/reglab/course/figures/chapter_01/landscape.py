"""The error as a landscape over θ: a bowl for the ring sizes, a trough where x does not vary."""

from functools import cache

import numpy as np

from reglab.course.figures.chapter_01.contours import LOWEST, Contours
from reglab.course.figures.chapter_01.lines import GRIP, PIVOT
from reglab.course.figures.chapter_01.shared import pair, signed
from reglab.course.figures.manual_fit import add_manual_fit_handles, draw_straight_line
from reglab.course.figures.tables import configure_dataset_axes, draw_dataset, load_xy
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_line,
    draw_polygons,
    draw_readout,
    draw_residuals,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import MODEL, SELECTED, TRAIN, USER_MODEL
from reglab.solver.model import fit
from reglab.solver.scores import squared_error

UNIT = 10  # cm; in decimetres from PIVOT, the landscape is neither round nor a narrow gorge


def ring_in_decimetres() -> tuple[np.ndarray, np.ndarray]:
    x, y = load_xy("ring")
    return (x - PIVOT) / UNIT, y


@cache
def ring_contours() -> Contours:
    return Contours(*ring_in_decimetres(), levels=(10, 20, 40, 70, 110, 160), label_at=38)


def ring_map(ax: Axes) -> None:
    ax.set(xlim=(44.7, 52.3), ylim=(-0.4, 6.4), aspect="equal")
    ax.set(xlabel=f"θ₀ (mm bei {PIVOT} cm)", ylabel=f"θ₁ (mm je {UNIT} cm)")
    ring_contours().shade(ax)


def _bowl_backdrop(left: Axes, right: Axes) -> None:
    reserve_readout_space(configure_dataset_axes(left, "ring"), 2)
    reserve_readout_space(right, 2)
    ring_map(right)


def _bowl(left: Panel, right: Panel, theta0: float, theta1: float, minimum: bool) -> None:
    def placed(to: PointerEvent) -> dict[str, float]:
        return {"theta0": to.x, "theta1": to.y}

    u, y = ring_in_decimetres()
    y_hat = theta0 + theta1 * u
    draw_straight_line(left, theta0 - theta1 * PIVOT / UNIT, theta1 / UNIT, USER_MODEL)
    draw_residuals(left, load_xy("ring")[0], y, y_hat)
    draw_dataset(left, "ring")
    add_manual_fit_handles(
        left, (PIVOT, theta0), theta1 / UNIT, GRIP, lambda a, b: {"theta0": a, "theta1": b * UNIT}
    )
    draw_line(right, theta0, theta1, SELECTED)
    add_area_handle(right, on_tap=placed)
    add_handle(right, theta0, theta1, placed)
    ring_contours().label(right, clear_of=[(theta0, theta1)])
    lines = [(USER_MODEL, f"h = {format_number(theta0, 1)} {signed(theta1, 1)}·u")]
    places = [
        (SELECTED, f"{pair((theta0, theta1), 1)},  L = {format_number(squared_error(y, y_hat), 2)}")
    ]
    if minimum:
        best = fit(u, y)
        level, slope = best.theta
        draw_straight_line(
            left, level - slope * PIVOT / UNIT, slope / UNIT, MODEL | {"linestyle": "--"}
        )
        draw_line(right, level, slope, LOWEST)
        lines.append((MODEL | {"linestyle": "--"}, "beste Gerade"))
        places.append(
            (LOWEST, f"Minimum: L = {format_number(squared_error(y, best.predict(u)), 2)}")
        )
    draw_readout(left, *lines)
    draw_readout(right, *places)
    add_footnote(left, f"u = (Körpergröße − {PIVOT} cm) / {UNIT} cm")


def _five_points(spread: float) -> tuple[np.ndarray, np.ndarray]:
    """Constructed so that the line 2 + x/2 is a best one at every spread, with the same L."""
    x = 2 + spread * np.linspace(-1, 1, 5)
    return x, 2 + x / 2 + np.array([-0.4, 0.8, 0, -0.8, 0.4])


def _trough_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(0, 4), xticks=range(5), ylim=(-0.2, 6.2), xlabel="x", ylabel="y")
    right.set(xlim=(-2, 7), ylim=(-1.8, 2.2), xlabel="θ₀", ylabel="θ₁")
    right.set_yticks(range(-1, 3))
    right.grid(False)
    reserve_readout_space(left, 2)
    reserve_readout_space(right, 2)


def _trough(left: Panel, right: Panel, slope: float, spread: float) -> None:
    x, y = _five_points(spread)
    intercept = y.mean() - slope * x.mean()
    y_hat = intercept + slope * x
    draw_straight_line(left, intercept, slope, USER_MODEL)
    draw_residuals(left, x, y, y_hat)
    draw_line(left, x, y, TRAIN)
    add_handle(left, 0.5, intercept + 0.5 * slope, lambda to: {"slope": slope - to.dy / 1.5})
    add_handle(left, x[-1], y[-1], lambda to: {"spread": to.x - 2}, radius=8)
    formula = f"h = {format_number(intercept, 1)} {signed(slope, 1)}·x"
    draw_readout(left, (TRAIN, "fünf konstruierte Punkte"), (USER_MODEL, formula))

    contours = Contours(x, y, levels=(2.5, 5, 12, 30))
    for outline, look in contours.rings():
        draw_polygons(right, [outline], look)
    if spread:
        draw_line(right, *contours.lowest, LOWEST)
        verdict = LOWEST, "Schüssel: genau ein Minimum"
        set_title(right, "Bei verschiedenen x gibt es genau eine beste Gerade")
    else:
        slopes = np.array(right.ylim)
        draw_line(right, y.mean() - slopes * x.mean(), slopes, MODEL)
        verdict = MODEL, "Rinne: lauter Minima"
    draw_line(right, intercept, slope, SELECTED)
    add_handle(right, intercept, slope, lambda to: {"slope": to.y})
    error = format_number(squared_error(y, y_hat), 3)
    draw_readout(right, verdict, (SELECTED, f"{pair((intercept, slope), 1)},  L = {error}"))


BOWL = Scene(
    title="Die Fehlerlandschaft: Jede Gerade ist ein Punkt auf der Karte",
    alt="Links die zehn Punkte mit einer Geraden. Rechts eine Karte über θ₀ und θ₁, deren "
    "Höhenlinien Ellipsen um einen einzigen tiefsten Punkt sind. Eine Raute markiert die Gerade.",
    backdrop=_bowl_backdrop,
    foreground=_bowl,
    controls={
        "theta0": create_slider("θ₀", create_range(45.5, 51.5, 0.1), 50.5),
        "theta1": create_slider("θ₁", create_range(0, 6, 0.1), 0.5),
        "minimum": create_switch("Minimum zeigen"),
    },
    height=4.9,
    grid=create_row_grid(1.1, 1),
)
TROUGH = Scene(
    title="Wenn es viele beste Geraden gibt",
    alt="Links fünf Punkte senkrecht übereinander und eine Gerade durch ihre Mitte. Rechts hat "
    "die Fehlerlandschaft statt eines tiefsten Punkts eine Rinne mit überall gleichem Fehler.",
    backdrop=_trough_backdrop,
    foreground=_trough,
    controls={
        "slope": create_slider("Steigung θ₁", create_range(-1.5, 1.5, 0.1), -0.5),
        "spread": create_slider("Punkte spreizen", create_range(0, 1.8, 0.1), 0.0),
    },
    height=4.7,
    grid=create_row_grid(1, 1),
)
