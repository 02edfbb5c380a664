"""Classifying by regression: a threshold, a boundary by hand, and the penguins."""

import numpy as np

from reglab.course.figures.chapter_07.parts import (
    MISTAKEN,
    WRONG,
    axes,
    boundary,
    classes,
    count,
    decide,
    direction,
    movable,
    named,
    regions,
    turned,
    write,
)
from reglab.course.figures.chapter_07.samples import SEX, penguins, people
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_degree_slider,
    create_dropdown,
    create_lam_slider,
    create_range,
    create_slider,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_handle, add_line_handle, add_point_handle
from reglab.plotting.layout import Axes, create_sidebar_grid
from reglab.plotting.marks import draw_arrow, draw_model_curve, draw_points
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GUIDE, MODEL, USER_MODEL
from reglab.solver.classifier import fit_classifier
from reglab.solver.model import fit
from reglab.solver.scores import squared_error

LEAST_SQUARES = MODEL | {"linestyle": "--", "linewidth": 2}
LEVEL = GUIDE | {"linewidth": 2}
PIVOT = np.array([75, 172])  # the boundary by hand turns about this person
MAGNIFIED = 200  # times, the arrow for β
ERRORS = ("absolut", "quadratisch", "0/1")

TASKS = {
    "sex": ("Geschlecht", SEX),
    "adelie_gentoo": ("Art", ("Adeliepinguin", "Eselspinguin")),
    "adelie_chinstrap": ("Art", ("Adeliepinguin", "Zügelpinguin")),
}


def _threshold_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, ((145, 195), (-1.6, 2)), ("Körpergröße (cm)", "Label y und h(x)"), true_angles=False)
    ax.set_yticks([-1, 0, 1])


def _threshold(ax: Panel, side: Panel, threshold: float) -> None:
    X, y = people()
    model = fit(X[:, 1], y)
    y_hat = decide(model.predict(X[:, 1]) - threshold)
    height = (threshold - model.theta[0]) / model.theta[1]
    draw_model_curve(ax, model)
    boundary(ax, np.array([-1.0, 0.0]), -height, USER_MODEL)
    draw_points(ax, [(0, threshold), (height, threshold)], LEVEL)
    classes(ax, np.column_stack([X[:, 1], y]), y, y_hat, scale=0.8)

    def lift(to: PointerEvent) -> dict[str, float]:
        return {"threshold": threshold + to.dy}

    def push(to: PointerEvent) -> dict[str, float]:
        return {"threshold": threshold + model.theta[1] * to.dx}

    add_line_handle(ax, (ax.xlim[0], height), threshold, lift)
    add_line_handle(ax, height, ax.ylim, push)
    add_handle(ax, 147, threshold, lift)
    add_handle(ax, height, 1.6, push)
    write(side, 0, *named(SEX), MISTAKEN, (MODEL, "Regressionsgerade h"))
    write(
        side,
        5,
        (LEVEL, f"Schwelle {format_number(threshold)}"),
        (USER_MODEL, f"Grenze bei {format_number(height, 1)} cm"),
    )
    write(
        side,
        8,
        f"Männer falsch: {count(y[y < 0], y_hat[y < 0])}",
        f"Frauen falsch: {count(y[y > 0], y_hat[y > 0])}",
        f"zusammen: {count(y, y_hat)}",
    )


def _errors(y: np.ndarray, h: np.ndarray) -> list[str]:
    return [
        format_number(abs(y - h).sum(), 2),
        format_number(squared_error(y, h), 2),
        str(sum(y != decide(h))),
    ]


def _by_hand_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, ((38, 110), (145, 199)), ("Gewicht (kg)", "Körpergröße (cm)"))


def _by_hand(ax: Panel, side: Panel, angle: int, shift: int, length: float) -> None:
    X, y = people()
    model, beta = fit(X, y), direction(angle)
    h = length * ((X - PIVOT) @ beta - shift)
    reach = shift + MAGNIFIED * length
    foot, tip = PIVOT + shift * beta, PIVOT + reach * beta
    boundary(ax, model.theta[1:], -model.theta[0], LEAST_SQUARES, tinted=False)
    boundary(ax, beta, beta @ foot, USER_MODEL)
    draw_arrow(ax, foot, tip, USER_MODEL | {"zorder": 6})
    classes(ax, X, y, decide(h))

    def push(to: PointerEvent) -> dict[str, float]:
        return {"shift": shift + beta @ (to.dx, to.dy)}

    def turn(to: PointerEvent) -> dict[str, float]:
        new = turned(to, PIVOT, reach, angle, middle=225)
        return {"angle": new, "length": ((to[:2] - PIVOT) @ direction(new) - shift) / MAGNIFIED}

    movable(ax, beta, beta @ foot, push)
    add_point_handle(ax, foot, push, radius=8)
    add_point_handle(ax, tip, turn)
    write(
        side,
        0,
        *named(SEX),
        (USER_MODEL, "von Hand"),
        (WRONG, "von Hand falsch"),
        (LEAST_SQUARES, "kleinste Quadrate (KQ)"),
    )
    _table(side, _errors(y, h), _errors(y, model.predict(X)))


def _table(side: Panel, by_hand: list[str], fitted: list[str]) -> None:
    if side.narrow:  # there, readouts do not keep their places as columns
        write(side, 6, *map("{}: Hand {}, KQ {}".format, ERRORS, by_hand, fitted, strict=False))
        return
    write(side, 6, "Fehler", *ERRORS)
    write(side, 6, "Hand", *by_hand, x=0.5)
    write(side, 6, "KQ", *fitted, x=0.8)


def _penguins_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, ((2500, 6500), (12.5, 22)), ("Masse (g)", "Schnabelhöhe (mm)"), true_angles=False)


def _penguins(ax: Panel, side: Panel, task: str, degree: int, lam: float) -> None:
    column, names = TASKS[task]
    X, y = penguins(column, names)
    classifier = fit_classifier(X, y, degree, lam, standardize=True)
    y_hat = classifier.predict(X)
    regions(ax, classifier)
    classes(ax, X, y, y_hat, scale=0.7)
    write(side, 0, *named(names), MISTAKEN, (MODEL, "Grenze h(x) = 0"))
    write(side, 5, "Trainingsfehler:", f"{count(y, y_hat)} falsch")
    write(side, 8, "immer die größere Klasse:", f"{min(sum(y < 0), sum(y > 0))} falsch")


THRESHOLD = Scene(
    title="Eine Gerade und eine Schwelle (simulierte Daten)",
    alt="Körpergrößen von Männern auf Höhe −1 und von Frauen auf Höhe +1, dazu eine fallende "
    "Gerade. Wo sie die Schwelle kreuzt, wechselt die vorhergesagte Klasse.",
    backdrop=_threshold_backdrop,
    foreground=_threshold,
    controls={"threshold": create_slider("Schwelle", create_range(-1, 1, 0.1), 0.0)},
    grid=create_sidebar_grid(2),
)

BY_HAND = Scene(
    title="Von Hand gegen kleinste Quadrate (simulierte Daten)",
    alt="Gewicht und Größe von 43 Personen mit zwei Grenzen, eine von Hand gelegt und eine "
    "angepasst. Eine Tabelle nennt für beide den absoluten, quadratischen und 0/1-Fehler.",
    backdrop=_by_hand_backdrop,
    foreground=_by_hand,
    controls={
        "angle": create_slider("Richtung β (°)", range(90, 361, 5), 160),
        "shift": create_slider("Verschiebung", range(-12, 13), 0),
        "length": create_slider("Länge ‖β‖", create_range(0.01, 0.12, 0.005), 0.045),
    },
    height=4.8,
    grid=create_sidebar_grid(1.55),
)

PENGUINS = Scene(
    title="Pinguine, eingeordnet nach Masse und Schnabelhöhe",
    alt="Masse und Schnabelhöhe von Pinguinen zweier Klassen, mit der angepassten Grenze. Die "
    "Männchen liegen zumeist rechts oberhalb der Weibchen.",
    backdrop=_penguins_backdrop,
    foreground=_penguins,
    controls={
        "task": create_dropdown(
            "Frage",
            {
                "sex": "männlich oder weiblich",
                "adelie_gentoo": "Adelie- oder Eselspinguin",
                "adelie_chinstrap": "Adelie- oder Zügelpinguin",
            },
            "sex",
        ),
        "degree": create_degree_slider(max_degree=6, collapsed=True),
        "lam": create_lam_slider(collapsed=True),
    },
    height=4.8,
    grid=create_sidebar_grid(2.1),
)
