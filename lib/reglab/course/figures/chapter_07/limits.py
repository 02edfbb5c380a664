"""Where classifying by regression runs into trouble."""

from functools import cache

import numpy as np

from reglab.course.figures.chapter_07.parts import (
    CLASSES,
    MISTAKEN,
    PLUS,
    WRONG,
    axes,
    boundary,
    chord,
    classes,
    count,
    decide,
    direction,
    regions,
    write,
)
from reglab.course.figures.chapter_07.samples import noise, pattern, separable
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_degree_slider,
    create_dropdown,
    create_lam_slider,
    create_slider,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle, add_point_handle, add_x_handle
from reglab.plotting.layout import (
    LINE_HEIGHT,
    Axes,
    Grid,
    create_row_grid,
    create_sidebar_grid,
    reserve_readout_space,
)
from reglab.plotting.marks import (
    NOT_UNIQUE_NOTE,
    add_footnote,
    draw_points,
    draw_readout,
    set_title,
)
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    GREY,
    GROUND_TRUTH,
    GUIDE,
    MODEL,
    SELECTED,
    TEST_SCORE,
    TRAIN_SCORE,
    Style,
)
from reglab.solver.classifier import fit_classifier
from reglab.solver.model import fit
from reglab.solver.model_stack import fit_path

SEPARABLE_WINDOW = ((0, 9), (0, 7))
NEWCOMER = np.array([2.0, 6.0])
OTHER_LINES: Style = {"color": GREY, "linewidth": 0.7, "alpha": 0.5, "zorder": 1}
GAP = np.array([4.0, 3.5])  # between the separable classes
LINES = range(1, 21)
FEATURES = range(1, 41)
ABOVE = -5 / LINE_HEIGHT  # the row at which readouts above a panel end
FAR_FROM = 11  # from this x₁ on, the extra point lies well beyond its group


def gap(beta: np.ndarray) -> tuple[float, float]:
    """Seen along β: where the class −1 of the separable points ends, and where +1 begins."""
    X, y = separable()
    return (X[y < 0] @ beta).max(), (X[y > 0] @ beta).min()


def _separating(line: int) -> tuple[np.ndarray, float]:
    """The lines fan out, and pass through the gap now nearer to one class, now to the other."""
    beta = direction(np.linspace(15, 70, len(LINES))[line - 1])
    low, high = gap(beta)
    return beta, low + (0.2, 0.5, 0.8)[line % 3] * (high - low)


def locate_line_handle(beta: np.ndarray, beta0: float) -> np.ndarray:
    """A place for a handle on the line ⟨β, x⟩ = β₀, ‖β‖ = 1, to the upper left of the gap."""
    return GAP + (beta0 - beta @ GAP) * beta + 2.8 * np.array([-beta[1], beta[0]])


def _many_backdrop(ax: Axes, side: Axes) -> None:
    for line in LINES:
        ax.plot(*chord(*_separating(line)).T, **OTHER_LINES)
    axes(ax, SEPARABLE_WINDOW)


def _nearest_line(to: PointerEvent) -> dict[str, int]:
    distances = [abs(beta @ to[:2] - beta0) for beta, beta0 in map(_separating, LINES)]
    return {"line": LINES[np.argmin(distances)]}


def _many(ax: Panel, side: Panel, line: int) -> None:
    X, y = separable()
    beta, beta0 = _separating(line)
    boundary(ax, beta, beta0)
    classes(ax, X, y)
    draw_points(ax, NEWCOMER, SELECTED)
    add_area_handle(ax, _nearest_line, _nearest_line)
    add_point_handle(ax, locate_line_handle(beta, beta0), _nearest_line)
    write(side, 0, *CLASSES, (SELECTED, "neuer Punkt"))
    write(
        side,
        4,
        (MODEL, f"Gerade {line}"),
        f"Trainingsfehler: {count(y, decide(X @ beta - beta0))}",
        f"neuer Punkt: Klasse {'+1' if NEWCOMER @ beta >= beta0 else '−1'}",
    )


@cache
def _noise_fit(n: int) -> tuple[np.ndarray, float, float]:
    """With the first n features: h on the training rows, and both error rates in percent."""
    sets = [(X[:, :n], y) for X, y in (noise(20, seed=0), noise(1000, seed=1))]
    model = fit_path(*sets[0], degree=1, lams=[0])  # unlike `fit`, silent where it is not unique
    train, test = (100 * np.mean(decide(model.predict(X)) != y) for X, y in sets)
    return model.predict(sets[0][0])[0], train, test


def _noise_backdrop(left: Axes, right: Axes) -> None:
    left.set(xlim=(0, 21), ylim=(-2, 2), xlabel="Trainingsbeispiel", ylabel="h(x)")
    left.set(xticks=[1, 5, 10, 15, 20], yticks=[-2, -1, 0, 1, 2])
    left.axhline(0, **MODEL)
    right.set(xlim=(0, 41), ylim=(-3, 62), xlabel="Zahl der Merkmale n", ylabel="Fehlerquote (%)")
    errors = np.array([_noise_fit(n)[1:] for n in FEATURES])
    for column, style in zip(errors.T, (TRAIN_SCORE, TEST_SCORE), strict=True):
        thin: Style = style | {"markersize": 5, "linewidth": 1.4}
        right.plot(FEATURES, column, **thin)
    reserve_readout_space(left, 2)


def _noise(left: Panel, right: Panel, n: int) -> None:
    _, y = noise(20, seed=0)
    h, train, test = _noise_fit(n)
    classes(left, np.column_stack([np.arange(1, 21), h]), y, decide(h))
    draw_points(right, [(n, -3), (n, 62)], GUIDE | {"linewidth": 2})
    add_x_handle(right, lambda to: {"n": to.x}, n, 58)
    draw_readout(left, *CLASSES)
    draw_readout(
        left, (WRONG, "falsch"), (MODEL, "Schwelle"), anchor=(0.55, 1), line_offset=ABOVE - 2
    )
    draw_readout(
        right,
        (TRAIN_SCORE, f"Training bei n = {n}: {format_number(train, 0)} % falsch"),
        (TEST_SCORE, f"Test: {format_number(test, 0)} % falsch"),
    )
    if n + 1 > len(y):
        add_footnote(left, NOT_UNIQUE_NOTE)


def _curved_backdrop(ax: Axes, side: Axes) -> None:
    axes(ax, ((-1.2, 1.2), (-1.2, 1.2)))
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])


def _curved(ax: Panel, side: Panel, degree: int, lam: float, shape: str) -> None:
    X, y = pattern(shape, 100, seed=1)
    X_test, y_test = pattern(shape, 1000, seed=2)
    classifier = fit_classifier(X, y, degree, lam, standardize=True)
    y_hat = classifier.predict(X)
    regions(ax, classifier)
    classes(ax, X, y, y_hat, scale=0.85)
    write(side, 0, *CLASSES, MISTAKEN, (MODEL, "Grenze h(x) = 0"))
    write(
        side,
        5,
        f"Grad {degree}: {(degree + 1) * (degree + 2) // 2} Parameter",
        f"Training: {format_number(100 * np.mean(y_hat != y), 0)} % falsch",
        f"Test: {format_number(100 * np.mean(classifier.predict(X_test) != y_test), 1)} % falsch",
    )


def _far_backdrop(ax: Axes) -> None:
    axes(ax, ((0, 35), (0, 7)), true_angles=False)
    reserve_readout_space(ax, 3)


def _far(ax: Panel, x1: int) -> None:
    X, y = separable()
    far = np.array([[x1, 6]])
    before = fit(X, y)
    X, y = np.vstack([X, far]), np.append(y, 1)
    after = fit(X, y)
    y_hat = decide(after.predict(X))
    boundary(ax, before.theta[1:], -before.theta[0], GROUND_TRUTH, tinted=False)
    boundary(ax, after.theta[1:], -after.theta[0])
    classes(ax, X, y, y_hat)
    draw_points(ax, far, PLUS | {"markersize": 15})
    add_handle(ax, x1, 6, lambda to: {"x1": to.x}, radius=13)
    draw_readout(ax, *CLASSES, MISTAKEN, anchor=(0.7, 1), line_offset=ABOVE - 3)
    h = before.predict(far)[0]
    draw_readout(
        ax,
        (PLUS | {"markersize": 15}, f"zusätzlicher Punkt bei x₁ = {x1}"),
        (MODEL, f"mit ihm angepasst: {count(y, y_hat)} falsch"),
        (GROUND_TRUTH, f"ohne ihn angepasst: {count(y, decide(before.predict(X)))} falsch"),
    )
    cost = f"h = {format_number(h, 2)}; Verlust (1 − h)² = {format_number((1 - h) ** 2, 1)}"
    add_footnote(ax, f"Der zusätzliche Punkt im gestrichelten Modell: {cost}")
    if x1 < FAR_FROM:
        set_title(ax, "Ein naher Punkt ändert die Grenze wenig (konstruierte Daten)")


MANY_LINES = Scene(
    title="Viele Geraden, kein Fehler (konstruierte Daten)",
    alt="Zwei getrennte Punktgruppen und ein Fächer von Geraden, die alle fehlerfrei trennen. "
    "Ein neuer Punkt liegt je nach Gerade auf der einen oder der anderen Seite.",
    backdrop=_many_backdrop,
    foreground=_many,
    controls={"line": create_slider("Gerade", LINES, 4)},
    grid=create_sidebar_grid(1.6),
)

NOISE = Scene(
    title="Zwanzig Beispiele, lauter zufällige Merkmale (simuliert)",
    alt="Die Modellwerte der zwanzig Beispiele, dazu die Fehlerquoten. Mit der Zahl der "
    "Merkmale fällt der Trainingsfehler auf null; der Testfehler bleibt bei etwa 50 Prozent.",
    backdrop=_noise_backdrop,
    foreground=_noise,
    controls={"n": create_slider("Merkmale n", FEATURES, 5)},
    grid=create_row_grid(1, 1),
)

CURVED = Scene(
    title="Klassen, die keine Gerade trennt (simulierte Daten)",
    alt="Hundert Punkte zweier Klassen, von denen eine die andere umschließt. Eine Gerade trennt "
    "sie nicht; ab Grad 2 wird die Grenze zur geschlossenen Kurve.",
    backdrop=_curved_backdrop,
    foreground=_curved,
    controls={
        "degree": create_degree_slider(2),
        "lam": create_lam_slider(),
        "shape": create_dropdown(
            "Muster", {"circle": "Kreis", "xor": "XOR", "wave": "Welle"}, "circle"
        ),
    },
    height=5.2,
    grid=Grid("AT", (1.4, 1), narrow_strips=(("A", 3.4), ("T", 0))),
)

FAR_POINT = Scene(
    title="Ein ferner Punkt zieht an der Grenze (konstruierte Daten)",
    alt="Zwei getrennte Punktgruppen und ein weiterer Punkt weit auf der richtigen Seite. Mit ihm "
    "kippt die angepasste Grenze so, dass sie andere Punkte falsch einordnet.",
    backdrop=_far_backdrop,
    foreground=_far,
    controls={"x1": create_slider("Lage x₁", range(7, 35), 30)},
    height=4.8,
)
