"""Exercises and quizzes of chapter 1: the model, its error, normal equations, descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz

_ONE = np.array([[0.0], [1], [3], [4]]), np.array([2.0, 1, 7, 6])
_TWO = np.array([[1.0, 2], [2, 0], [3, 5], [5, 1], [6, 4]]), np.array([3.0, -1, 8, 2, 9])
_THREE = (
    np.array([[1.0, 0, 2], [2, 1, 1], [0, 3, 1], [4, 1, 0], [2, 2, 5], [3, 0, 3]]),
    np.array([1.0, 4, 2, 8, 3, 7]),
)
_THETAS = np.array([0.5, 2]), np.array([-1, 0.5, 2]), np.array([2, 1, -0.5, 0.25])
_TABLES = _ONE, _TWO, _THREE


def _with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def _least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(X, y)[0]


def _vary_descent(
    factor: float = 2, *, anew: bool = True, kept: slice = slice(None)
) -> Callable[..., Any]:
    """A descent with another factor, one gradient for all steps, or only some of its errors."""

    def descent(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> tuple[Any, Any]:
        path = [np.zeros(X.shape[1])]
        for _ in range(steps):
            path.append(path[-1] - rate * factor * X.T @ (X @ path[-1 if anew else 0] - y))
        return path[-1], [np.sum((X @ theta - y) ** 2) for theta in path][kept]

    return descent


EXERCISES = {
    "grade_by_hand": Exercise(
        solution="""
            # θ₀ + θ₁·x₁ + θ₂·x₂
            grade_by_hand = 6 + (-0.01) * 200 + (-0.2) * 4
        """,
        explanation="Das Modell startet bei 6. Die 200 Stunden verbessern die Note um 2, "
        "die vier Sprechstunden um weitere 0,8. Es bleibt 3,2.",
        hints=[
            r"Setzen Sie in $\theta_0 + \theta_1 x_1 + \theta_2 x_2$ ein.",
            r"Hier ist $x_1 = 200$ und $x_2 = 4$. Zu $\theta_0$ gehört kein Merkmal.",
        ],
        mistakes={
            "Es fehlt noch θ₀, der Wert, bei dem das Modell startet.": -2.8,
            "Achten Sie auf die Vorzeichen: θ₁ und θ₂ sind negativ.": 8.8,
            "Die Merkmale sind vertauscht: θ₁ gehört zum Lernaufwand.": -34.04,
            "Der Lernaufwand stimmt. Es fehlen noch die Sprechstunden.": 4,
        },
        tolerance=0.005,
    ),
    "error_by_hand": Exercise(
        solution="""
            x = np.array([0, 1, 3])
            y = np.array([2, 0, 7])
            residuals = y - (1 + x)  # 1, −2 und 3
            error_by_hand = np.sum(residuals**2)
        """,
        explanation="Die Vorhersagen sind 1, 2 und 4, die Residuen also 1, −2 und 3. "
        "Ihre Quadrate ergeben $1 + 4 + 9 = 14$.",
        hints=[
            "Berechnen Sie zuerst für jedes der drei $x$ die Vorhersage $1 + x$.",
            "Beim ersten Punkt ist die Vorhersage 1 und das Residuum $2 - 1 = 1$. "
            "Quadrieren Sie jedes Residuum einzeln und addieren Sie dann.",
        ],
        mistakes={
            "Das ist die Summe der Residuen. Quadrieren Sie jedes vor dem Addieren.": 2,
            "Sie haben erst addiert und dann quadriert. Umgekehrt ist es richtig.": 4,
            "Haben Sie Beträge addiert oder (−2)² als −4 gerechnet? Quadrate sind nie negativ.": 6,
            "Das ist der Mittelwert der Quadrate. L ist ihre Summe.": 14 / 3,
            "Sie haben noch die Wurzel gezogen. L ist die Summe der Quadrate selbst.": 14**0.5,
        },
        tolerance=0.05,
    ),
    "cost_of_theta": Exercise(
        solution="""
            def cost_of_theta(X, y, theta):
                X_D = np.column_stack([np.ones(len(X)), X])  # Einsen für θ₀
                residuals = y - X_D @ theta
                return np.sum(residuals**2)
        """,
        explanation="Mit der Einsenspalte liefert `X_D @ theta` alle Vorhersagen auf einmal, "
        "gleich wie viele Merkmale es gibt. Der Rest ist die Definition von $L$.",
        hints=[
            "`theta` hat einen Eintrag mehr, als `X` Spalten hat. Welche Spalte fehlt?",
            "`np.column_stack([np.ones(len(X)), X])` ergibt $X_D$.",
            "Ziehen Sie `X_D @ theta` von `y` ab, quadrieren Sie und summieren Sie mit `np.sum`.",
        ],
        mistakes={
            "Sie mitteln die Quadrate. L ist ihre Summe.": lambda X, y, theta: np.mean(
                (y - _with_ones(X) @ theta) ** 2
            ),
            "In Ihren Vorhersagen fehlt θ₀.": lambda X, y, theta: np.sum((y - X @ theta[1:]) ** 2),
            "Die Einsenspalte gehört nach vorn, denn θ₀ steht in theta zuerst.": (
                lambda X, y, theta: np.sum((y - X @ theta[:-1] - theta[-1]) ** 2)
            ),
            "Sie addieren erst und quadrieren dann. Das Quadrat gehört in die Summe.": (
                lambda X, y, theta: np.sum(y - _with_ones(X) @ theta) ** 2
            ),
            "Das ist die Länge des Residuenvektors. L ist ihr Quadrat.": (
                lambda X, y, theta: np.linalg.norm(y - _with_ones(X) @ theta)
            ),
            "Sie ziehen eine Spalte (m, 1) und einen flachen Vektor (m,) voneinander ab. "
            "numpy macht daraus eine m × m-Matrix. Lassen Sie beide flach.": (
                lambda X, y, theta: np.sum((y[:, None] - _with_ones(X) @ theta) ** 2)
            ),
        },
        trials=[(*table, theta) for table, theta in zip(_TABLES, _THETAS, strict=True)],
    ),
    "theta_by_hand": Exercise(
        solution="""
            X_D = np.array([[1, 0], [1, 1], [1, 2]])
            y_D = np.array([1, 1, 4])
            # 3·θ₀ + 3·θ₁ = 6  und  3·θ₀ + 5·θ₁ = 9
            theta_by_hand = np.linalg.solve(X_D.T @ X_D, X_D.T @ y_D)
        """,
        explanation=r"Die Normalengleichungen lauten $3\theta_0 + 3\theta_1 = 6$ und "
        r"$3\theta_0 + 5\theta_1 = 9$. Ihre Differenz ist $2\theta_1 = 3$. "
        r"Also ist $\theta_1 = 1{,}5$ und $\theta_0 = 0{,}5$.",
        hints=[
            "$X_D$ hat die Zeilen $(1, 0)$, $(1, 1)$ und $(1, 2)$.",
            r"$X_D^\top X_D$ hat die Zeilen $(m, \sum x)$ und $(\sum x, \sum x^2)$. "
            r"Rechts steht $X_D^\top y_D = (\sum y, \sum x y)^\top$.",
            r"Die erste Gleichung ist $3\theta_0 + 3\theta_1 = 6$. "
            "Ziehen Sie sie von der zweiten ab.",
        ],
        mistakes={
            "Die Zahlen stimmen, die Reihenfolge nicht: θ₀ kommt zuerst.": [1.5, 0.5],
            "Das ist erst die rechte Seite. Lösen Sie jetzt das Gleichungssystem.": [6, 9],
            "Diese Gerade verbindet die äußeren Punkte. Der mittlere zählt auch.": [1, 1.5],
            "Das ist die beste Gerade durch den Ursprung. Es fehlt die Einsenspalte.": [0, 1.8],
        },
        tolerance=0.005,
    ),
    "solve_normal_equations": Exercise(
        solution="""
            def solve_normal_equations(X, y):
                X_D = np.column_stack([np.ones(len(X)), X])
                # links die Matrix, rechts der Vektor der Normalengleichungen
                return np.linalg.solve(X_D.T @ X_D, X_D.T @ y)
        """,
        explanation=r"Die Normalengleichungen haben die Form $A\theta = b$ mit "
        r"$A = X_D^\top X_D$ und $b = X_D^\top y_D$. Eine Inverse braucht man dafür nicht.",
        hints=[
            "Bauen Sie zuerst $X_D$, wie in Aufgabe 1.3.",
            r"Was ist in $X_D^\top X_D\,\theta = X_D^\top y_D$ die Matrix `A`, was der Vektor `b`?",
            "`A` ist `X_D.T @ X_D`. Achtung: `*` multipliziert nur Eintrag für Eintrag.",
        ],
        mistakes={
            "Die Einsenspalte fehlt, und mit ihr θ₀.": _least_squares,
            "Die Einsenspalte gehört nach vorn, damit θ₀ zuerst kommt.": (
                lambda X, y: np.roll(_least_squares(_with_ones(X), y), -1)
            ),
            "Sie multiplizieren mit der Matrix, statt das Gleichungssystem zu lösen.": (
                lambda X, y: _with_ones(X).T @ _with_ones(X) @ _with_ones(X).T @ y
            ),
        },
        without=["reglab"],
        trials=_TABLES,
    ),
    "descent_step": Exercise(
        solution="""
            def descent_step(X_D, y, theta, rate):
                gradient = 2 * X_D.T @ (X_D @ theta - y)
                return theta - rate * gradient  # gegen den Gradienten, also bergab
        """,
        explanation="Der Gradient zeigt bergauf, deshalb wird er abgezogen. "
        "Die Lernrate bestimmt, welchen Bruchteil davon wir gehen.",
        hints=[
            r"Berechnen Sie zuerst den Gradienten $2 X_D^\top (X_D \theta - y_D)$.",
            "`X_D @ theta - y` hat einen Eintrag je Beispiel. "
            "`X_D.T @` macht daraus einen Eintrag je Parameter.",
        ],
        mistakes={
            "Sie gehen bergauf. Prüfen Sie die Vorzeichen.": (
                lambda X, y, theta, rate: theta + rate * 2 * X.T @ (X @ theta - y)
            ),
            "Ihr Schritt ist halb so lang, wie er sein soll: Im Gradienten fehlt die 2.": (
                lambda X, y, theta, rate: theta - rate * X.T @ (X @ theta - y)
            ),
            "Sie teilen durch m. Unser L ist eine Summe, kein Mittelwert.": (
                lambda X, y, theta, rate: theta - rate * 2 * X.T @ (X @ theta - y) / len(y)
            ),
            "Das ist nur der Schritt. Gesucht ist das neue θ nach dem Schritt.": (
                lambda X, y, theta, rate: -rate * 2 * X.T @ (X @ theta - y)
            ),
            "Die Lernrate fehlt: Sie ziehen den ganzen Gradienten ab.": (
                lambda X, y, theta, rate: theta - 2 * X.T @ (X @ theta - y)
            ),
        },
        trials=[
            (_with_ones(X), y, theta, rate)
            for (X, y), theta, rate in zip(_TABLES, _THETAS, (0.01, 0.005, 0.02), strict=True)
        ],
    ),
    "penguin_mass": Exercise(
        solution="""
            penguins = reglab.load("penguins").dropna(subset="Masse (g)")
            mass = penguins["Masse (g)"]
            new = {"Schnabellänge (mm)": 45, "Schnabelhöhe (mm)": 15, "Flossenlänge (mm)": 215}

            errors, predictions = {}, {}
            for name, value in new.items():
                model = reglab.fit(penguins[name], mass)
                errors[name] = reglab.squared_error(mass, model.predict(penguins[name]))
                predictions[name] = model.predict([value])[0]

            best = min(errors, key=errors.get)  # das Merkmal mit dem kleinsten L
            penguin_mass = predictions[best]
        """,
        explanation="Die Flossenlänge gewinnt deutlich: Ihr $L$ beträgt rund 53 Millionen, gegen "
        "142 und 170 Millionen für Schnabellänge und Schnabelhöhe. Sie sagt etwa 4902 g voraus. "
        "Dabei hat ausgerechnet ihre Gerade die betragsmäßig kleinste Steigung. "
        "Wie gut ein Merkmal ist, verrät der Fehler und nicht die Steigung.",
        hints=[
            '`reglab.fit(penguins["Schnabellänge (mm)"], mass)` liefert die erste Gerade.',
            "Geben Sie `model.predict` dieselbe Spalte, und vergleichen Sie die Vorhersagen mit "
            "`reglab.squared_error(mass, ...)`.",
            "Setzen Sie in die Gerade mit dem kleinsten $L$ den passenden Messwert ein: "
            "`model.predict([wert])`.",
        ],
        mistakes={
            "Das sagt die Schnabellänge voraus. Ein anderes Merkmal hat ein kleineres L.": 4296,
            "Das sagt die Schnabelhöhe voraus. Ihre Gerade ist am steilsten, "
            "aber nicht am genauesten. Vergleichen Sie L.": 4614,
            "Das Merkmal stimmt, aber in Ihrer Vorhersage fehlt θ₀.": 10682,
        },
        tolerance=5,
    ),
    "descent_loop": Exercise(
        solution="""
            def descent_loop(X_D, y, rate, steps):
                theta = np.zeros(X_D.shape[1])
                errors = [np.sum((X_D @ theta - y) ** 2)]  # der Fehler am Start
                for _ in range(steps):
                    gradient = 2 * X_D.T @ (X_D @ theta - y)
                    theta = theta - rate * gradient
                    errors.append(np.sum((X_D @ theta - y) ** 2))
                return theta, errors
        """,
        explanation="Der Gradient wird in jeder Runde an der neuen Stelle berechnet. Die Liste "
        "hat einen Eintrag mehr, als es Schritte gibt. An ihr prüft man die Lernrate: Steigen die "
        "Fehler, ist sie zu groß.",
        hints=[
            "`np.zeros(X_D.shape[1])` ist der Start. Sein Fehler ist der erste Eintrag der Liste.",
            "Wiederholen Sie in `for _ in range(steps):` den Schritt aus Aufgabe 1.6. Hängen Sie "
            "danach jedes Mal den neuen Fehler mit `errors.append(...)` an.",
        ],
        mistakes={
            "θ stimmt. In der Liste fehlt der Fehler am Start.": _vary_descent(kept=slice(1, None)),
            "θ stimmt. In der Liste fehlt der Fehler nach dem letzten Schritt.": (
                _vary_descent(kept=slice(-1))
            ),
            "Sie gehen immer in dieselbe Richtung. Der Gradient gehört in die Schleife.": (
                _vary_descent(anew=False)
            ),
            "Sie gehen bergauf. Prüfen Sie die Vorzeichen.": _vary_descent(-2),
            "Ihre Schritte sind halb so lang wie nötig: Im Gradienten fehlt die 2.": _vary_descent(
                1
            ),
            "Sie teilen den Gradienten durch m. Unser L ist eine Summe, kein Mittelwert.": (
                lambda X, y, rate, steps: _vary_descent(2 / len(y))(X, y, rate, steps)
            ),
            "Sie gehen einen Schritt zu wenig.": (
                lambda X, y, rate, steps: _vary_descent()(X, y, rate, steps - 1)
            ),
            "Sie gehen einen Schritt zu viel.": (
                lambda X, y, rate, steps: (
                    _vary_descent()(X, y, rate, steps + 1)[0],
                    _vary_descent()(X, y, rate, steps)[1],
                )
            ),
        },
        without=["reglab"],
        trials=[
            (_with_ones(X), y, rate, steps)
            for (X, y), rate, steps in zip(_TABLES, (0.01, 0.005, 0.002), (2, 5, 30), strict=True)
        ],
    ),
}

QUIZZES = {
    "residuen_summe_null": Quiz(
        "Die Residuen einer Geraden addieren sich genau zu null. Was wissen Sie damit?",
        {
            "Die Gerade geht durch alle Punkte.": "Dann wäre die Summe zwar null, "
            "aber auch +5 und −5 ergeben null.",
            "Keine andere Gerade passt besser.": "Jede Gerade durch den Schwerpunkt der Punkte "
            "hat die Summe null, auch eine, die völlig quer liegt.",
            "Wenig: Sie kann trotzdem schlecht passen.": "Große positive und große negative "
            "Residuen heben einander auf. Die Summe taugt deshalb nicht als Fehlermaß.",
        },
        right=2,
    ),
    "beste_gerade_trifft": Quiz(
        "Durch wie viele der zehn Punkte geht die beste Gerade genau hindurch?",
        {
            "Durch keinen einzigen": "Sie ist ein Kompromiss zwischen allen zehn Punkten und muss "
            "keinen davon treffen. Hier trifft sie tatsächlich keinen.",
            "Durch die beiden äußeren": "Dann hätten die acht übrigen Punkte nichts zu sagen. "
            "In L zählt aber jeder Punkt mit.",
            "Durch so viele wie möglich": "L belohnt keine Treffer. Viele kleine Residuen kosten "
            "weniger als ein paar Treffer und dafür ein großes Residuum.",
        },
        right=0,
    ),
    "alle_x_gleich": Quiz(
        "Fünf Punkte liegen senkrecht übereinander bei x = 2. Sie drehen eine Gerade um die "
        "Mitte dieser Punkte. Was geschieht mit L?",
        {
            "L sinkt, je steiler die Gerade wird.": "Eine steile Gerade sieht näher aus. "
            "Residuen werden aber senkrecht gemessen, also immer bei x = 2.",
            "L bleibt bei jeder Steigung gleich.": "Für L zählt nur die Vorhersage bei x = 2, "
            "und die ändert sich beim Drehen nicht.",
            "L ist am kleinsten bei Steigung null.": "Die waagerechte Gerade ist gut, aber nicht "
            "besser als die anderen. Was sagen sie alle bei x = 2 voraus?",
        },
        right=1,
    ),
    "lernrate_verzehnfachen": Quiz(
        "Mit η = 0,01 nähert sich der Abstieg in der nächsten Abbildung dem Minimum. "
        "Was erwarten Sie für die zehnfache Lernrate η = 0,1?",
        {
            "Er ist sicher zehnmal so schnell am Ziel.": "Das gilt nur ungefähr und nur, solange "
            "die Schritte klein bleiben. Ein langer Schritt führt über das Tal hinaus.",
            "Er kann in einem anderen Minimum landen.": "L ist konvex, es gibt kein Nebental, "
            "in dem er hängen bleiben könnte.",
            "Er kann sich immer weiter vom Ziel entfernen.": "Landet ein Schritt am Gegenhang "
            "höher als zuvor, wird der nächste noch länger. Dafür kann der Faktor 10 genügen.",
            "Er geht denselben Weg, nur in weniger Schritten.": "Die Richtung wird nach jedem "
            "Schritt neu bestimmt. Andere Schrittlängen ergeben also einen anderen Weg.",
        },
        right=2,
    ),
}
