"""Exercises and quizzes of chapter 3: nonlinear models."""

from collections.abc import Callable, Iterable
from itertools import combinations, product
from typing import Any

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.features import polynomial_features
from reglab.solver.model import fit


def _with_products(X: np.ndarray, pairs: Iterable[tuple[int, ...]]) -> np.ndarray:
    return np.column_stack([X, *(X[:, i] * X[:, j] for i, j in pairs)])


def _columns_in_any_order(matrix: np.ndarray, *_: object) -> list[list[float]]:
    return sorted(np.round(np.asarray(matrix, float), 9).T.tolist())


def _drawn(draw: Callable[..., Any], *arguments: Any) -> Any:
    """What a viewer finds on fresh axes after `draw`, by whichever calls it got there."""
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.figure import Figure

    ax = Figure().subplots()
    if draw(*arguments, ax) is ... and not ax.has_data():
        return ...
    dots: list[Any] = [c.get_offsets() for c in ax.collections if isinstance(c, PathCollection)]
    dots += [line.get_xydata() for line in ax.lines if line.get_marker() not in ("None", "")]
    strokes: list[Any] = [line.get_xydata() for line in ax.lines if line.get_linestyle() != "None"]
    strokes += [
        s for c in ax.collections if isinstance(c, LineCollection) for s in c.get_segments()
    ]
    return {
        "Punkte": sorted(np.round(dot, 6).tolist() for group in dots for dot in np.asarray(group)),
        "Nulllinie": any(len(stroke) > 1 and not stroke[:, 1].any() for stroke in strokes),
        "Achsen beschriftet": bool(ax.get_xlabel().strip() and ax.get_ylabel().strip()),
    }


def _plot(
    points: Callable[..., Any] = lambda x, y, y_hat: (x, y - y_hat),
    *,
    marker: str = "o",
    zero: bool = True,
    labels: bool = True,
) -> Callable[..., None]:
    """A residual plot with something amiss."""

    def draw(x: np.ndarray, y: np.ndarray, degree: int, ax: Any) -> None:
        ax.plot(*points(x, y, fit(x, y, degree).predict(x)), marker)
        if zero:
            ax.axhline(0)
        if labels:
            ax.set(xlabel="x", ylabel="Residuum")

    return draw


EXERCISES = {
    "parabola_by_hand": Exercise(
        solution="""
            X_D = np.array([[1, 0, 0], [1, 1, 1], [1, 2, 4]])  # Spalten: 1, x, x²
            y_D = np.array([1, 0, 3])
            parabola_by_hand = np.linalg.solve(X_D, y_D)
        """,
        explanation=r"Zeile 1 liefert $\theta_0 = 1$. Es bleiben $\theta_1 + \theta_2 = -1$ "
        r"und $2\theta_1 + 4\theta_2 = 2$, also $\theta = (1, -3, 2)$. Die Kurve ist krumm, aber "
        "gelöst haben Sie ein lineares Gleichungssystem.",
        hints=(
            r"Setzen Sie jeden Punkt in $\theta_0 + \theta_1 x + \theta_2 x^2 = y$ ein. Das gibt "
            "drei Gleichungen für drei Unbekannte.",
            r"Aus $x = 0$ folgt $\theta_0$ sofort. Der Punkt $(2, 3)$ ergibt "
            r"$\theta_0 + 2\theta_1 + 4\theta_2 = 3$.",
        ),
        mistakes={
            "Die Zahlen stimmen, die Reihenfolge nicht: θ₀ steht vorn, θ₂ hinten.": [2, -3, 1],
            "θ₁ und θ₂ sind vertauscht. θ₁ gehört zu x, θ₂ zu x².": [1, 2, -3],
            "Das sind die Zielwerte. Gesucht sind die Parameter der Parabel.": [1, 0, 3],
        },
        tolerance=0.01,
    ),
    "power_matrix": Exercise(
        solution="""
            def power_matrix(x, degree):
                # x**0 ist die Spalte der Einsen.
                return np.column_stack([x**j for j in range(degree + 1)])
        """,
        explanation="Die Einsen sind die nullte Potenz, deshalb hat die Matrix $d + 1$ Spalten. "
        "Sie heißt Vandermonde-Matrix; `np.vander(x, degree + 1, increasing=True)` baut sie auch.",
        hints=(
            "Jede Spalte ist eine Potenz von `x`, auch die erste. Welche Exponenten kommen vor?",
            "Sammeln Sie die Spalten in einer Liste und übergeben Sie sie an `np.column_stack`. "
            "Denken Sie daran, dass `range(n)` vor `n` aufhört.",
        ),
        mistakes={
            "Die Spalte der Einsen fehlt. Sie gehört zu θ₀ und steht vorn.": polynomial_features,
            "Die höchste Potenz fehlt: range(degree) endet bei degree − 1.": (
                lambda x, degree: x[:, None] ** np.arange(degree)
            ),
            "Ihre Potenzen fallen. Sie sollen von links nach rechts steigen.": (
                lambda x, degree: np.vander(x, degree + 1)
            ),
            "Zeilen und Spalten sind vertauscht. Jedes Beispiel bekommt eine Zeile.": (
                lambda x, degree: np.vander(x, degree + 1, increasing=True).T
            ),
            "Sie bilden Vielfache von x statt Potenzen. Potenziert wird mit **.": (
                lambda x, degree: np.outer(x, np.arange(degree + 1))
            ),
        },
        trials=(
            (np.array([2.0, 3.0, 5.0, 7.0]), 2),
            (np.array([-1.0, 0.0, 0.5]), 4),
            (np.array([1.5, 4.0, -2.0]), 1),
        ),
    ),
    "linear_models": Exercise(
        solution="""
            # A: Spalten 1, sin(x), cos(x)
            # C: Spalten 1, x₁, x₁·x₂
            # E: Spalten 1, 1/x
            linear_models = {"A", "C", "E"}
        """,
        explanation="Bei A, C und E können Sie jede Spalte ausrechnen, ohne θ zu kennen. Bei B und "
        r"D steckt $\theta_1$ in einer Funktion. Ohne $\theta_1$ gibt es dort keine Spalte und "
        "damit auch keine Normalengleichungen.",
        hints=(
            "Achten Sie nur auf die Parameter. Was mit $x$ geschieht, spielt keine Rolle.",
            "Versuchen Sie, $X_D$ aufzuschreiben. Lässt sich jede Spalte allein aus den Merkmalen "
            "berechnen?",
        ),
        mistakes={
            "Bei B steht θ₁ im Exponenten. Diese Spalte können Sie ohne θ₁ nicht ausrechnen.": (
                {"A", "B", "C", "E"}
            ),
            "Bei D steht θ₁ im Sinus. Vergleichen Sie das mit A.": {"A", "C", "D", "E"},
            "Ein Produkt zweier Merkmale ist nur eine weitere Spalte.": {"A", "E"},
            "Auch ein Kehrwert lässt sich vorab ausrechnen und als Spalte anhängen.": {"A", "C"},
            "Auch Sinus und Kosinus von x lassen sich vorab ausrechnen.": {"C", "E"},
            "Die neuen Spalten müssen keine Potenzen oder Produkte sein.": {"C"},
        },
    ),
    "quadratic_columns": Exercise(
        solution="""
            def quadratic_columns(X):
                n = X.shape[1]
                # j beginnt bei i: So entsteht jedes Produkt genau einmal.
                products = [X[:, i] * X[:, j] for i in range(n) for j in range(i, n)]
                return np.column_stack([X, *products])
        """,
        explanation="Für `j == i` entstehen die Quadrate, für `j > i` die gemischten Produkte. "
        "Stünden $x_1 x_2$ und $x_2 x_1$ beide in der Matrix, wären zwei Spalten gleich und θ "
        "wäre nicht mehr eindeutig.",
        hints=(
            "`X[:, i] * X[:, j]` ist eine neue Spalte. Welche Paare `(i, j)` brauchen Sie?",
            "Verschachteln Sie zwei Schleifen und lassen Sie die innere bei `i` beginnen. Die "
            "ursprünglichen Spalten gehören auch ins Ergebnis.",
        ),
        mistakes={
            "Die gemischten Produkte wie x₁·x₂ fehlen.": lambda X: np.column_stack([X, X**2]),
            "Die Quadrate fehlen. Ein Merkmal wird auch mit sich selbst multipliziert.": (
                lambda X: _with_products(X, combinations(range(X.shape[1]), 2))
            ),
            "Die gemischten Produkte kommen doppelt vor: x₁·x₂ und x₂·x₁ sind dieselbe Spalte.": (
                lambda X: _with_products(X, product(range(X.shape[1]), repeat=2))
            ),
            "Die ursprünglichen Merkmale fehlen. Die Produkte kommen zu ihnen hinzu.": (
                lambda X: polynomial_features(X, 2)[:, X.shape[1] :]
            ),
            "Lassen Sie die Spalte der Einsen hier weg.": (
                lambda X: np.column_stack([np.ones(len(X)), polynomial_features(X, 2)])
            ),
        },
        without=["reglab"],
        trials=(
            (np.array([[2.0, 3.0], [5.0, 7.0], [-1.0, 0.5]]),),
            (np.array([[2.0, 3.0, 5.0], [1.0, -2.0, 4.0]]),),
            (np.array([[1.5, 2.0, -3.0, 7.0], [4.0, 0.5, 6.0, -1.0]]),),
            (np.array([[2.0], [3.0], [-4.0]]),),
        ),
        essence=_columns_in_any_order,
    ),
    "pixel_columns": Exercise(
        solution="""
            import math

            n = 10 * 10
            columns = math.comb(n + 2, 2) - 1  # 102 · 101 / 2 − 1
            # Übrig bleiben die gemischten Produkte, wenn Merkmale und Quadrate wegfallen.
            pixel_columns = {"Spalten": columns, "gemischt": columns - 2 * n}
        """,
        explanation="Es sind 5150 Spalten: 100 Merkmale, 100 Quadrate und 4950 gemischte Produkte, "
        "eines für jedes Paar von Pixeln. Fast das ganze Wachstum kommt also von den Paaren.",
        hints=(
            r"Setzen Sie $n = 100$ und $d = 2$ ein. Es gilt $\binom{a}{2} = a(a - 1)/2$.",
            "Jede Spalte ist ein Merkmal, ein Quadrat oder ein gemischtes Produkt. Wie viele gibt "
            "es von den ersten beiden Sorten?",
        ),
        mistakes={
            "Das Bild hat 10 · 10 = 100 Merkmale, nicht 10.": {"Spalten": 65, "gemischt": ...},
            "Sie zählen die Spalte der Einsen mit.": {"Spalten": 5151, "gemischt": ...},
            "Das sind nur die neuen Spalten. Die 100 Merkmale selbst bleiben in der Tabelle.": (
                {"Spalten": 5050, "gemischt": ...}
            ),
            "Sie zählen jedes Paar doppelt: x₁·x₂ und x₂·x₁ sind dieselbe Spalte.": (
                {"Spalten": ..., "gemischt": 9900}
            ),
            "Die Quadrate zählen nicht zu den gemischten Produkten.": (
                {"Spalten": ..., "gemischt": 5050}
            ),
        },
    ),
    "fuel_verdict": Exercise(
        solution="""
            cars = reglab.load("auto")
            weight = cars["Gewicht (lb)"]
            fuel = 235.2 / cars["Reichweite (mpg)"]  # Liter je 100 km
            line, parabola = (
                reglab.cross_validate(weight, fuel, k=len(cars), degree=degree).r2_pooled
                for degree in (1, 2)
            )
            fuel_verdict = {
                "Grad 1": line,
                "Grad 2": parabola,
                "Wahl": 2 if parabola - line >= 0.01 else 1,
            }
        """,
        explanation="Die Gerade erreicht 0,781, die Parabel 0,783. Dafür lohnt sich kein weiterer "
        "Parameter. Der Verbrauch wächst ungefähr linear mit dem Gewicht; krumm wird der "
        "Zusammenhang vor allem durch den Kehrwert in „Meilen je Gallone“. Manchmal hilft also "
        "eine passende Zielvariable mehr als ein höherer Grad.",
        hints=(
            'Die neue Zielvariable ist `235.2 / auto["Reichweite (mpg)"]`.',
            "Leave-one-out heißt `k=len(auto)`. Rufen Sie `reglab.cross_validate` mit `degree=1` "
            "und mit `degree=2` auf und vergleichen Sie `r2_pooled`.",
        ),
        mistakes={
            "Diese Werte gehören zur Spalte in mpg. Rechnen Sie zuerst in den Verbrauch um.": (
                {"Grad 1": 0.6898, "Grad 2": 0.7116, "Wahl": ...}
            ),
            "Diese Werte gehören zur Leistung. Das Merkmal ist diesmal das Gewicht.": (
                {"Grad 1": 0.7266, "Grad 2": 0.7376, "Wahl": ...}
            ),
            "Das ist eine Kreuzvalidierung mit k = 5 Blöcken. Leave-one-out hat so viele Blöcke "
            "wie Zeilen: k=len(auto).": {"Grad 1": 0.7828, "Grad 2": 0.7855, "Wahl": ...},
            "Das ist eine Kreuzvalidierung mit k = 10 Blöcken. Leave-one-out hat so viele Blöcke "
            "wie Zeilen: k=len(auto).": {"Grad 1": 0.7824, "Grad 2": 0.7833, "Wahl": ...},
            "Das ist das Mittel von k = 5 Blöcken. Gefragt ist r2_pooled bei k=len(auto).": (
                {"Grad 1": 0.7799, "Grad 2": 0.7824, "Wahl": ...}
            ),
            "Das sind k = 5 ungemischte Blöcke. Leave-one-out hat so viele Blöcke wie Zeilen: "
            "k=len(auto).": {"Grad 1": 0.7289, "Grad 2": 0.7286, "Wahl": ...},
            "Das sind die Trainings-R². Für den Vergleich brauchen Sie die Kreuzvalidierung.": (
                {"Grad 1": 0.7833, "Grad 2": 0.7865, "Wahl": ...}
            ),
            "Die Parabel liegt vorn. Aber beträgt ihr Vorsprung mindestens 0,01?": (
                {"Grad 1": ..., "Grad 2": ..., "Wahl": 2}
            ),
        },
        tolerance=0.0006,
    ),
    "residual_plot": Exercise(
        solution="""
            def residual_plot(x, y, degree, ax):
                y_hat = reglab.fit(x, y, degree).predict(x)
                ax.scatter(x, y - y_hat)
                ax.axhline(0, color="grey")
                ax.set(xlabel="Merkmal x", ylabel="Residuum y − ŷ")
        """,
        explanation="Über der Nulllinie war die Vorhersage zu niedrig, darunter zu hoch. Bei den "
        "Häusern zeigen auch die Residuen der Parabel noch eine leichte Welle. Zeichnen Sie zum "
        "Vergleich Grad 1 und Grad 3.",
        hints=(
            "`reglab.fit(x, y, degree).predict(x)` liefert die Vorhersagen. Ein Residuum ist "
            "gemessen minus vorhergesagt.",
            "Sie brauchen drei Aufrufe: `ax.scatter`, `ax.axhline` und `ax.set`. Zurückgeben "
            "muss die Funktion nichts.",
        ),
        mistakes={
            "In ax ist nichts gezeichnet. Schreiben Sie etwa ax.scatter, nicht plt.scatter.": (
                lambda x, y, degree, ax: None
            ),
            "Das Vorzeichen ist verkehrt. Ein Residuum ist y − ŷ.": (
                _plot(lambda x, y, y_hat: (x, y_hat - y))
            ),
            "Sie zeichnen die Zielwerte. Ziehen Sie die Vorhersagen davon ab.": (
                _plot(lambda x, y, y_hat: (x, y))
            ),
            "Bei Ihnen stehen die Residuen über ŷ. Hier sollen sie über x stehen.": (
                _plot(lambda x, y, y_hat: (y_hat, y - y_hat))
            ),
            "Das sind immer die Residuen der Geraden. Geben Sie degree an reglab.fit weiter.": (
                _plot(lambda x, y, y_hat: (x, y - fit(x, y).predict(x)))
            ),
            "Es sind keine Punkte zu sehen. ax.plot allein zeichnet eine Linie; nehmen Sie "
            "ax.scatter.": _plot(marker="-"),
            "Die Punkte stimmen. Es fehlt noch die Nulllinie.": _plot(zero=False),
            "Das Bild stimmt. Beschriften Sie noch beide Achsen.": _plot(labels=False),
            "Die Punkte stimmen. Es fehlen noch die Nulllinie und die Beschriftung der Achsen.": (
                _plot(zero=False, labels=False)
            ),
        },
        trials=(
            (np.array([0.0, 1, 2, 3]), np.array([1.0, 0, 1, 6]), 1),
            (np.array([4.0, -1, 2, 0, 5]), np.array([7.0, 3, -1, 2, 9]), 2),
            (np.array([1.0, 2, 3, 5, 6, 8]), np.array([2.0, 5, 3, 8, 4, 9]), 3),
        ),
        tolerance=1e-4,
        observe=_drawn,
    ),
}

QUIZZES = {
    "hohes_r2_gutes_modell": Quiz(
        "Die beste Gerade durch die Hauspreise hat R² = 0,93. Was folgt daraus?",
        {
            "Der Zusammenhang ist im Wesentlichen gerade.": "Auch auf deutlich gekrümmten Daten "
            "kann eine Gerade ein hohes R² erreichen. Über die Form sagt R² nichts.",
            "Die Preise werden auf etwa 7 % genau getroffen.": "Die 7 % vergleichen zwei Summen "
            "von Quadraten. Ein einzelner Preis kann trotzdem völlig falsch sein.",
            "Die Gerade ist viel besser als der Mittelwert.": "Mehr sagt R² nicht. Ob die Gerade "
            "zu den Daten passt, zeigt erst das Bild.",
        },
        right=2,
    ),
    "gleiche_kennzahlen": Quiz(
        "Vier Datensätze haben dieselbe beste Gerade und dasselbe R² = 0,67. Was wissen Sie damit "
        "über ihre Residuen?",
        {
            "Sie können ganz verschiedene Muster bilden.": "R² fasst alle Residuen in einer "
            "einzigen Summe zusammen. Wo sie liegen, geht dabei verloren.",
            "Sie streuen in allen vier regellos um die Null.": "Ihre Summe ist zwar jedes Mal 0. "
            "Das gilt aber auch für einen Bogen oder bei einem Ausreißer.",
            "Das größte ist in allen vier ungefähr gleich groß.": "Dieselbe Summe von Quadraten "
            "kann aus vielen kleinen Residuen entstehen oder aus einem großen.",
        },
        right=0,
    ),
    "theta_in_gleichen_schritten": Quiz(
        "Im Modell θ₀ + θ₁·x + θ₂·x² erhöhen Sie θ₂ von 20 auf 30 und dann auf 40. Wie ändert "
        "sich die Vorhersage für ein Haus mit 300 m²?",
        {
            "Sie steigt beim zweiten Schritt stärker.": "Quadriert wird x, nicht θ₂. Für dieses "
            "Haus ist x² eine feste Zahl.",
            "Sie steigt beide Male um denselben Betrag.": "Beide Male um 10 · 300² = 900 000 EUR. "
            "Genau das bedeutet „linear in θ“.",
            "Das hängt von den Werten θ₀ und θ₁ ab.": "Deren Beitrag ist vorher und nachher "
            "derselbe und fällt aus der Differenz heraus.",
        },
        right=1,
    ),
    "zehn_merkmale_grad_fuenf": Quiz(
        "Sie erweitern 10 Merkmale bis zum Grad 5. Wie viele Spalten entstehen ungefähr?",
        {
            "50": "So viele reine Potenzen gibt es. Die gemischten Produkte kommen noch hinzu.",
            "300": "Schon bei Grad 3 sind es 285, und jeder weitere Grad vervielfacht die Zahl.",
            "3000": "Es sind 3002, und nur 50 davon sind reine Potenzen.",
            "100 000": "10⁵ zählt jede Reihenfolge der Faktoren einzeln. x₁·x₂ und x₂·x₁ sind aber "
            "dieselbe Spalte.",
        },
        right=2,
    ),
}
