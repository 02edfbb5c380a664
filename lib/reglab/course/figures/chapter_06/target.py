"""Bias and variance as arrows on a target: the four classic cases, and one to set by hand."""

from itertools import product

import numpy as np

from reglab.course.figures.chapter_06.marks import OFFSET
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_sample_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_point_handle
from reglab.plotting.layout import Axes, Grid
from reglab.plotting.marks import draw_points, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLACK, BLUE, SELECTED, TRAIN, Style

ARROWS = 30
RADIUS = 10  # of the target, in cm
ASKEW = np.array([0.8, 0.6])  # the direction in which the sight is off
ACROSS = np.array([0.6, -0.8])
CASES = list(product((0.0, 5.0), (1.0, 3.0)))  # bias and spread of the small targets, row by row

HIT: Style = TRAIN | {"markersize": 6.5, "clip_on": False}
CIRCLE: Style = {"color": BLUE, "linewidth": 2, "zorder": 4.5}
BULLSEYE: Style = TRAIN | {"color": BLACK, "marker": "P", "markersize": 11, "zorder": 4.8}


def hits(bias: float, spread: float, sample: int) -> np.ndarray:
    """Random places, moved and scaled until their mean and spread are exactly the given ones."""
    scatter = np.random.default_rng(sample).uniform(-1, 1, (ARROWS, 2, 2)).sum(axis=2)
    scatter -= scatter.mean(axis=0)
    return bias * ASKEW + spread * scatter / np.sqrt(scatter.var(axis=0).sum())


def _circle(radius: float) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 73)
    return radius * np.column_stack([np.cos(turn), np.sin(turn)])


def _backdrop(*axes: Axes) -> None:
    *targets, _ = axes
    for ax in targets:
        ax.set(xlim=(-10.3, 10.3), ylim=(-10.3, 10.3), aspect="equal", xticks=(), yticks=())
        ax.spines[:].set_visible(False)
        for radius in range(2, RADIUS + 1, 2):
            ax.plot(*_circle(radius).T, color="#b5b5b5", linewidth=0.8)
    for ax, size in zip(targets[1:3], ("kleine", "große"), strict=True):
        ax.set_title(f"{size}\nVarianz", size=11)
    for ax, size in zip(targets[1::2], ("kein", "großer"), strict=True):
        ax.set_ylabel(f"{size} Bias", size=11)


def _case(ax: Panel, bias: float, spread: float, sample: int) -> None:
    draw_points(ax, hits(bias, spread, sample), HIT | {"markersize": 4, "markeredgewidth": 0.3})
    add_area_handle(ax, on_tap=lambda _: {"bias": bias, "spread": spread})


def _target(ax: Panel, *others: Panel, bias: float, spread: float, sample: int) -> None:
    *small, side = others
    for panel, case in zip(small, CASES, strict=True):
        _case(panel, *case, sample)
    places, mean = hits(bias, spread, sample), bias * ASKEW

    def widen(to: PointerEvent) -> dict[str, float]:
        return {"spread": np.hypot(*(to[:2] - mean))}

    draw_points(ax, places, HIT)
    draw_points(ax, (0, 0), BULLSEYE)
    draw_points(ax, [np.zeros(2), mean], OFFSET | {"linewidth": 3.5, "zorder": 4.5})
    draw_points(ax, mean + _circle(spread), CIRCLE)
    draw_points(ax, mean, SELECTED)
    add_point_handle(ax, mean + spread * ACROSS, widen, radius=7)
    add_point_handle(ax, mean, lambda to: {"bias": to[:2] @ ASKEW})
    draw_readout(
        side,
        (BULLSEYE, "Ziel"),
        (HIT, f"{ARROWS} Pfeile"),
        (SELECTED, "ihr Mittel"),
        anchor=(0.1, 0.95),
    )
    draw_readout(
        side,
        (OFFSET, f"Bias² = {format_number(bias**2)}"),
        (CIRCLE, f"Varianz = {format_number(spread**2)}"),
        anchor=(0.1, 0.95),
        line_offset=4,
    )
    error = format_number(np.mean(np.sum(places**2, axis=1)))
    draw_readout(
        side, "Abstand² zum Ziel,", f"im Mittel: {error} cm²", anchor=(0.1, 0.95), line_offset=7
    )


TARGET = Scene(
    title="Bias und Varianz auf der Zielscheibe (konstruiert)",
    alt="Dreißig Pfeile auf einer Zielscheibe. Ihr Mittel liegt um den Bias neben dem Ziel, und "
    "sie streuen um dieses Mittel. Vier kleine Scheiben zeigen die Fälle ohne und mit Bias, bei "
    "kleiner und großer Varianz.",
    backdrop=_backdrop,
    foreground=_target,
    controls={
        "bias": create_slider("Versatz (cm)", create_range(0, 6, 0.5), 4.0),
        "spread": create_slider("Streuung (cm)", create_range(1, 4, 0.5), 3.0),
        "sample": create_sample_slider("Serie"),
    },
    height=3.9,
    grid=Grid("BCAT;DEAT", (1, 1, 2.7, 1.75), narrow_strips=(("A", 3.2), ("T", 0), ("BC;DE", 2.8))),
)
