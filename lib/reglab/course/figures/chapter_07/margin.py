"""The outlook on support vector machines: the widest margin, and the hinge loss."""

from collections.abc import Callable

import numpy as np

from reglab.course.figures.chapter_07.limits import GAP, SEPARABLE_WINDOW, gap, locate_line_handle
from reglab.course.figures.chapter_07.parts import (
    CLASSES,
    MISTAKEN,
    WRONG,
    axes,
    boundary,
    chord,
    classes,
    decide,
    direction,
    heading,
    shade,
    write,
)
from reglab.course.figures.chapter_07.samples import separable
from reglab.formatting import format_number
from reglab.interactive.controls import create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_point_handle, add_x_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.marks import draw_points
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, GREEN, GUIDE, MODEL, ORANGE, PURPLE, USER_MODEL, Style

# Not a ring, which marks a wrong prediction in the other figures.
TOUCHING = WRONG | {"marker": "D", "markersize": 14, "markeredgecolor": ORANGE}

# Each loss of an example with y = +1, as a function of the model's value h.
LOSSES: dict[str, tuple[Callable[..., np.ndarray], Style]] = {
    "quadratisch": (lambda h: (1 - h) ** 2, MODEL),
    "absolut": (lambda h: abs(1 - h), MODEL | {"color": PURPLE, "linestyle": "--", "zorder": 4}),
    "0/1": (lambda h: 1.0 * (h < 0), MODEL | {"color": BLACK, "linestyle": ":", "zorder": 4}),
    "Hinge": (lambda h: np.maximum(0, 1 - h), {"color": GREEN, "linewidth": 6, "alpha": 0.4}),
}


def _margin_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, SEPARABLE_WINDOW)


def _margin(ax: Panel, side: Panel, angle: int) -> None:
    X, y = separable()
    beta = direction(angle)
    low, high = gap(beta)
    middle = (low + high) / 2
    boundary(ax, beta, middle, USER_MODEL, tinted=False)
    classes(ax, X, y, decide(X @ beta - middle))
    place = locate_line_handle(beta, middle)
    held = heading(place - GAP, middle=135)
    add_point_handle(
        ax, place, lambda to: {"angle": angle + heading(to[:2] - GAP, middle=135) - held}
    )
    write(side, 0, *CLASSES)
    if high <= low:
        write(side, 3, MISTAKEN)
        write(side, 6, "In dieser Richtung", "trennt keine Gerade.")
        return
    shade(ax, [*chord(beta, low), *chord(beta, high)[::-1]], ORANGE, alpha=0.18)
    touching = np.isclose(X @ beta, np.where(y < 0, low, high))
    draw_points(ax, X[touching], TOUCHING)
    write(
        side,
        3,
        (USER_MODEL, "Mitte des Streifens"),
        (TOUCHING, f"{sum(touching)} Punkte berühren ihn"),
    )
    write(
        side,
        6,
        f"Breite: {format_number(high - low, 2)}",
        f"Rand: {format_number((high - low) / 2, 2)}",
    )


def _loss_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, ((-2.2, 4.2), (-0.4, 9.6)), ("Modellwert h(x)", "Verlust"), true_angles=False)
    h = np.sort([*create_range(-2.2, 4.2, 0.05), -1e-9])
    for loss, style in LOSSES.values():
        ax.plot(h, loss(h), **style)
    ax.axvspan(-3, 0, facecolor=BLACK, alpha=0.06)
    for x, text in ((-0.1, "falsch"), (0.1, "richtig")):
        ax.text(x, 8.9, text, ha="right" if x < 0 else "left")


def _loss(ax: Panel, side: Panel, h: float) -> None:
    draw_points(ax, [(h, -1), (h, 8.7)], GUIDE)
    add_x_handle(ax, lambda to: {"h": to.x}, h, 7)
    losses = [(name, float(loss(h)), style) for name, (loss, style) in LOSSES.items()]
    for _, loss, style in losses:
        draw_points(ax, (h, loss), {"color": style["color"], "marker": "o", "zorder": 5})
    write(side, 0, f"y = +1,  h(x) = {format_number(h)}")
    write(side, 2, *((style, f"{name}: {format_number(loss)}") for name, loss, style in losses))


MARGIN = Scene(
    title="Wie breit ist der freie Streifen? (konstruierte Daten)",
    alt="Zwischen zwei Punktgruppen liegt ein freier Streifen, dessen Breite von seiner Richtung "
    "abhängt. Die Punkte, die ihn berühren, sind markiert.",
    backdrop=_margin_backdrop,
    foreground=_margin,
    controls={"angle": create_slider("Richtung β (°)", range(0, 91, 3), 24)},
    grid=create_sidebar_grid(1.6),
)

LOSS = Scene(
    title="Was ein Beispiel der Klasse +1 kostet",
    alt="Vier Verlustfunktionen über dem Modellwert. Quadratischer und absoluter Verlust steigen "
    "rechts von 1 wieder an; 0/1- und Hinge-Verlust bleiben dort null.",
    backdrop=_loss_backdrop,
    foreground=_loss,
    controls={"h": create_slider("Modellwert h(x)", create_range(-2, 4, 0.25), 3.0)},
    grid=create_sidebar_grid(2.1),
)
