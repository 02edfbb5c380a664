"""Gradient descent on the ring sizes: its path, its learning rate, and the scale of x."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from reglab.course.figures.chapter_01.contours import LOWEST, Contours
from reglab.course.figures.chapter_01.landscape import ring_contours, ring_map
from reglab.course.figures.chapter_01.shared import pair
from reglab.course.figures.tables import load_xy
from reglab.formatting import format_number
from reglab.interactive import controls
from reglab.interactive.controls import create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_x_handle
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_line, draw_readout, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLACK, GROUND_TRUTH, SELECTED, USER_MODEL, Style
from reglab.solver.descent import descend
from reglab.solver.features import standardize

MOST_STEPS = 40
PATH: Style = USER_MODEL | {"linewidth": 1.6, "marker": "o", "markersize": 4.5}
PATH_POINTS: Style = PATH | {"linestyle": ""}
FIRST: Style = PATH | {"color": BLACK, "markersize": 7, "zorder": 4}
RAW_RATES = (1e-7, 2e-7, 5e-7, 1e-6, 2e-6, 3e-6, 3.5e-6, 3.7e-6, 3.8e-6, 4e-6, 1e-5, 0.001, 0.02)
OFF_THE_MAP = "Der Weg verlässt die Karte"


def _describe_convergence(x: np.ndarray, rate: float, first_steps: np.ndarray) -> str:
    # Each step multiplies the distance to the minimum, across the valley, by this factor.
    factor = 1 - 2 * rate * np.linalg.norm(np.column_stack([np.ones(len(x)), x]), 2) ** 2
    if abs(factor + 1) < 1e-9:
        return "pendelt ewig"
    if factor < -1:
        return "divergiert"
    # A slight overshoot still looks smooth. A jump takes back much of the step before it.
    jumps = (after @ step < -0.25 * step @ step - 1e-9 for step, after in pairwise(first_steps))
    return "springt hin und her" if any(jumps) else "geht bergab"


def _draw_descent_path(
    ax: Panel, land: Contours, start: tuple[float, float], rate: float, steps: int, control: str
) -> tuple[np.ndarray, np.ndarray, str]:
    """Draw a descent. Returns where it ends, its errors, and how it behaves."""
    run = descend(land.x, land.y, rate, max(steps, 4), start)
    thetas, first_steps = run.thetas[: steps + 1], np.diff(run.thetas[:5], axis=0)
    on_map = ax.contains(thetas)
    if not on_map.all():
        add_footnote(ax, OFF_THE_MAP)
    # Far outside, further steps would only paint the map over.
    far = ~((abs(thetas - start) / np.ptp([ax.xlim, ax.ylim], axis=1)).max(axis=1) < 3)
    count = int(np.argmax(far)) + 1 if far.any() else len(far)
    shown = thetas[: min(count, 200)]
    draw_line(ax, shown[:, 0], shown[:, 1], PATH)
    draw_line(ax, *start, FIRST)
    draw_line(ax, *land.lowest, LOWEST)
    if on_map[-1]:
        draw_line(ax, thetas[-1, 0], thetas[-1, 1], SELECTED)
    land.label(ax, clear_of=[*shown, thetas[-1]])

    def stretched(to: PointerEvent) -> dict[str, float]:
        """The first step is as long as the rate says, so its end is the rate's handle."""
        origin, step, way = ax.to_page(np.add(start, [(0, 0), first_steps[0], (to.dx, to.dy)]))
        step, way = step - origin, way - origin
        return {control: rate * (1 + way @ step / (step @ step))}

    if steps and on_map[1]:
        add_handle(ax, thetas[1, 0], thetas[1, 1], stretched, radius=6)
    return thetas[-1], run.errors[: steps + 1], _describe_convergence(land.x, rate, first_steps)


def _descent_backdrop(left: Axes, right: Axes) -> None:
    ring_map(left)
    right.set(xlim=(-1, MOST_STEPS + 1), ylim=(0, 100), xlabel="Schritt", ylabel="Fehler L")
    right.axhline(ring_contours().least, **GROUND_TRUTH)
    reserve_readout_space(left, 2)
    reserve_readout_space(right, 2)


def _descent(
    left: Panel, right: Panel, rate: float, steps: int, start0: float, start1: float
) -> None:
    land = ring_contours()
    add_handle(left, start0, start1, lambda to: {"start0": to.x, "start1": to.y}, radius=7)
    theta, errors, behaviour = _draw_descent_path(left, land, (start0, start1), rate, steps, "rate")
    if behaviour == "divergiert":
        set_title(left, "Gradientenabstieg mit zu großer Lernrate")
    draw_readout(
        left, (PATH, f"η = {format_number(rate)}: {behaviour}"), (SELECTED, pair(theta, 2))
    )

    draw_curve(right, np.arange(steps + 1), errors, PATH | {"marker": ""})
    draw_line(right, np.arange(steps + 1), errors, PATH_POINTS)
    add_x_handle(right, lambda to: {"steps": to.x}, steps, min(errors[-1], 93))
    error = format_number(errors[-1], 3 if errors[-1] < 1e3 else 0)
    least = GROUND_TRUTH, f"Minimum: {format_number(land.least, 3)}"
    draw_readout(right, least, (PATH, f"Schritt {steps}: L = {error}"))


@cache
def _create_contours() -> tuple[Contours, Contours]:
    """Over the raw heights, and over the standardised ones."""
    (x, y), levels = load_xy("ring"), (1000, 5000, 15000)
    return Contours(x, y, levels, label_at=2.2), Contours(standardize(x), y, levels, label_at=40)


def _scaling_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(-6, 14), ylim=(-0.08, 0.68), xlabel="θ₀ (mm)", ylabel="θ₁ (mm je cm)")
    right.set(xlim=(-8, 104), ylim=(-45, 49), xlabel="θ₀ (mm)", ylabel="θ₁ (mm je Einheit von z)")
    left.set_xticks(range(-5, 11, 5))
    right.set_aspect("equal", adjustable="box")
    for ax, land in zip((left, right), _create_contours(), strict=True):
        land.shade(ax)
        reserve_readout_space(ax, 3)


def _scaling(left: Panel, right: Panel, steps: int, raw_rate: float, rate: float) -> None:
    cases = (left, "Roh", raw_rate, "raw_rate"), (right, "Standardisiert", rate, "rate")
    for (ax, name, eta, control), land in zip(cases, _create_contours(), strict=True):
        theta, errors, behaviour = _draw_descent_path(ax, land, (0, 0), eta, steps, control)
        error = errors[-1]
        end = (
            f"{pair(theta, 3)},  L = {format_number(error, 3)}"
            if error < 1e6
            else "L über 1 000 000"
        )
        draw_readout(ax, f"{name}, η = {format_number(eta)}", behaviour, end)
    add_footnote(left, f"★ Minimum mit L = {format_number(_create_contours()[0].least, 3)}")


DESCENT = Scene(
    title="Gradientenabstieg: Schritt für Schritt ins Tal",
    alt="Links führt ein Weg aus immer kürzeren Schritten quer zu den Höhenlinien auf das Minimum "
    "zu. Rechts fällt der Fehler von Schritt zu Schritt, erst schnell, dann langsam.",
    backdrop=_descent_backdrop,
    foreground=_descent,
    controls={
        "rate": create_slider("Lernrate η", controls.create_range(0.002, 0.1, 0.002), 0.01),
        "steps": replace(
            create_slider("Schritte", range(MOST_STEPS + 1), 15), button="Nächster Schritt"
        ),
        "start0": create_slider(
            "Start θ₀", controls.create_range(45, 52, 0.1), 46.0, collapsed=True
        ),
        "start1": create_slider("Start θ₁", controls.create_range(0, 6, 0.1), 5.0, collapsed=True),
    },
    height=4.9,
    grid=create_row_grid(1, 1),
)
SCALING = Scene(
    title="Derselbe Abstieg, roh und standardisiert",
    alt="Mit der rohen Körpergröße ist die Landschaft eine Schlucht, in der der Abstieg weit vor "
    "dem Minimum stecken bleibt. Standardisiert ist sie rund, und der Weg führt geradewegs hinein.",
    backdrop=_scaling_backdrop,
    foreground=_scaling,
    controls={
        "steps": create_slider("Schritte", (*range(11), 15, 20, 30, 50, 100, 200, 500, 1000), 20),
        "raw_rate": create_slider("η roh", RAW_RATES, 1e-6),
        "rate": create_slider(
            "η standardisiert", (1e-6, 0.001, *controls.create_range(0.01, 0.12, 0.01)), 0.02
        ),
    },
    height=4.9,
    grid=create_row_grid(1, 1),
)
