"""Exercises and quizzes of chapter 5: regularisation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.features import standardize
from reglab.solver.model import fit

_ONE = np.array([[1.0], [2.0], [4.0], [7.0]]), np.array([21.0, 26.0, 27.0, 38.0])
_TWO = (
    np.array([[1.0, 30.0], [2.0, 10.0], [4.0, 50.0], [5.0, 20.0], [8.0, 70.0]]),
    np.array([12.0, 11.0, 19.0, 16.0, 27.0]),
)
_WIDE = np.array([[1.0, 0.0, 2.0], [3.0, 1.0, 5.0]]), np.array([4.0, 9.0])


def _ridge_with(added: Callable[[np.ndarray, float, int], np.ndarray]) -> Callable[..., Any]:
    """Ridge that adds a wrong matrix, made from I₀, λ and m, to the normal equations."""

    def theta(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
        X_D = np.column_stack([np.ones(len(y)), X])
        I_0 = np.diag([0.0] + [1.0] * X.shape[1])
        return np.linalg.solve(X_D.T @ X_D + added(I_0, lam, len(y)), X_D.T @ y)

    return theta


def _forecast_with(scaled: Callable[..., Any]) -> Callable[..., Any]:
    """A forecast that scales the training and the new rows in a wrong way."""

    def forecast(X: np.ndarray, y: np.ndarray, X_new: np.ndarray, lam: float) -> np.ndarray:
        Z, Z_new = scaled(X, X_new)
        return fit(Z, y, lam=lam).predict(Z_new)

    return forecast


EXERCISES = {
    "ridge_costs": Exercise(
        solution="""
            x, y, lam = np.array([0, 1, 2]), np.array([1, 3, 5]), 3
            ridge_costs = []
            for theta_0, theta_1 in [(1, 2), (2, 1)]:
                error = np.sum((y - (theta_0 + theta_1 * x)) ** 2)
                ridge_costs.append(error + lam * theta_1**2)  # θ₀ kostet nichts
        """,
        explanation="A trifft alle Punkte, zahlt aber für die Steigung: $0 + 3 \\cdot 2^2 = 12$. "
        "B hat die Residuen −1, 0 und 1 und kommt auf $2 + 3 \\cdot 1^2 = 5$. Mit Strafe gewinnt "
        "also die Gerade, die schlechter passt.",
        hints=[
            "Berechnen Sie für jede Gerade zuerst die drei Residuen und daraus $L$.",
            "Zu $L$ kommt $\\lambda \\theta_1^2$. Bei A ist $L = 0$, es bleibt nur die Strafe.",
        ],
        mistakes={
            "Sie haben θ₀ mitbestraft. Die Summe im Regularisierer beginnt bei θ₁.": [15, 17],
            "In die Strafe geht das Quadrat von θ₁ ein, nicht θ₁ selbst.": [6, 5],
            "Der Faktor λ = 3 vor dem Regularisierer fehlt.": [4, 3],
            "Das ist nur der Fehler L. Die Strafe kommt noch hinzu.": [0, 2],
            "L ist die Summe der quadrierten Residuen, nicht ihr Mittelwert.": [12, 11 / 3],
            "Quadriert wird nur θ₁. Der Faktor λ steht vor dem Quadrat.": [36, 11],
        },
        tolerance=0.04,
    ),
    "ridge_theta": Exercise(
        solution="""
            def ridge_theta(X, y, lam):
                X_D = np.column_stack([np.ones(len(X)), X])
                I_0 = np.eye(X_D.shape[1])
                I_0[0, 0] = 0  # θ₀ bleibt frei
                return np.linalg.solve(X_D.T @ X_D + lam * I_0, X_D.T @ y)
        """,
        explanation="Gegenüber den Normalengleichungen ist nur `lam * I_0` neu. Die letzte Probe "
        "hat vier Parameter und nur zwei Beispiele. Dank $\\lambda > 0$ ist die Matrix trotzdem "
        "regulär.",
        hints=[
            "Bauen Sie zuerst $X_D$: `np.column_stack` setzt eine Spalte aus Einsen vor `X`.",
            "`np.eye(p)` ist die Einheitsmatrix mit `p` Zeilen. Ein Eintrag muss noch 0 werden.",
            "`np.linalg.solve(A, b)` löst $A\\theta = b$. Hier ist $b = X_D^\\top y_D$.",
        ],
        mistakes={
            "Sie bestrafen θ₀ mit. Der Eintrag links oben in I₀ muss 0 sein.": _ridge_with(
                lambda I_0, lam, m: lam * np.eye(len(I_0))
            ),
            "λ landet in jedem Eintrag der Matrix. Es gehört nur auf die Diagonale.": _ridge_with(
                lambda I_0, lam, m: np.full_like(I_0, lam)
            ),
            "Ihre Strafe ist m-mal zu groß. L ist hier eine Summe, kein Mittelwert.": _ridge_with(
                lambda I_0, lam, m: m * lam * I_0
            ),
            "Ihre Strafe ist doppelt so groß wie verlangt. Die 2 des Gradienten kürzt sich.": (
                _ridge_with(lambda I_0, lam, m: 2 * lam * I_0)
            ),
            "Das Vorzeichen stimmt nicht: λI₀ wird addiert.": _ridge_with(
                lambda I_0, lam, m: -lam * I_0
            ),
            "Die Spalte aus Einsen fehlt, und mit ihr θ₀.": lambda X, y, lam: np.linalg.solve(
                X.T @ X + lam * np.eye(X.shape[1]), X.T @ y
            ),
        },
        without=["reglab"],
        trials=[(*_ONE, 3.0), (*_TWO, 0.5), (*_TWO, 0.0), (*_WIDE, 2.0)],
    ),
    "halved_slope": Exercise(
        solution="""
            x, y = np.array([1, 3, 5]), np.array([10, 14, 24])
            s_xx = np.sum((x - x.mean()) ** 2)
            s_xy = np.sum((x - x.mean()) * (y - y.mean()))
            lam = s_xx  # verdoppelt den Nenner
            theta_1 = s_xy / (s_xx + lam)
            theta_0 = y.mean() - theta_1 * x.mean()
            halved_slope = {"lam": lam, "theta_0": theta_0, "theta_1": theta_1}
        """,
        explanation="Mit $S_{xx} = 8$ und $S_{xy} = 28$ ist die Steigung ohne Strafe 3,5. "
        "$\\lambda = 8$ verdoppelt den Nenner und halbiert sie auf 1,75. Die Gerade dreht sich um "
        "den Schwerpunkt (3; 16), also *wächst* $\\theta_0$ von 5,5 auf 10,75. Ob ein λ groß oder "
        "klein ist, zeigt erst der Vergleich mit $S_{xx}$.",
        hints=[
            "Ziehen Sie die Mittelwerte ab und berechnen Sie $S_{xx}$ und $S_{xy}$.",
            "Ein Bruch halbiert sich, wenn sich sein Nenner verdoppelt.",
            "Setzen Sie die *neue* Steigung in $\\theta_0 = \\bar y - \\theta_1 \\bar x$ ein.",
        ],
        mistakes={
            message: {"lam": ..., "theta_0": ..., "theta_1": ...} | {key: value}
            for key, value, message in [
                ("lam", 35, "Ziehen Sie den Mittelwert von x ab, bevor Sie quadrieren."),
                ("lam", 8 / 3, "Im Nenner steht eine Summe von Quadraten, nicht ihr Mittelwert."),
                ("lam", 16, "16 ist der ganze neue Nenner. λ ist nur das, was hinzukommt."),
                ("theta_1", 3.5, "Das ist die Steigung ohne Strafe. Gesucht ist die halbierte."),
                ("theta_0", 5.5, "θ₀ ist frei, aber nicht fest: Es folgt der neuen Steigung."),
                ("theta_0", 2.75, "θ₀ schrumpft nicht mit. Die Gerade geht durch den Schwerpunkt."),
            ]
        },
        tolerance=0.01,
    ),
    "ridge_forecast": Exercise(
        solution="""
            def ridge_forecast(X_train, y_train, X_test, lam):
                # Auch die Skalierung wird nur aus den Trainingsdaten gelernt.
                mean, std = X_train.mean(axis=0), X_train.std(axis=0)
                model = reglab.fit((X_train - mean) / std, y_train, lam=lam)
                return model.predict((X_test - mean) / std)
        """,
        explanation="Mittelwert und Standardabweichung gehören zum Modell wie $\\theta$. Sie "
        "werden einmal gelernt und dann auf jede neue Zeile angewandt. So hängt keine Vorhersage "
        "davon ab, welche anderen Zeilen in `X_test` stehen.",
        hints=[
            "`X.mean(axis=0)` und `X.std(axis=0)` liefern einen Wert je Spalte.",
            "Stellen Sie sich vor, `X_test` käme erst morgen an, und zwar Zeile für Zeile.",
            "Berechnen Sie beide Werte aus `X_train` und rechnen Sie damit beide Matrizen um.",
        ],
        mistakes={
            message: _forecast_with(scaled)
            for message, scaled in {
                "Sie standardisieren mit allen Zeilen, also wie vor dem Aufteilen. So fließen die "
                "Testdaten ins Modell ein. Lernen Sie die Skalierung nur aus X_train.": (
                    lambda X, new: [standardize(part, np.vstack([X, new])) for part in (X, new)]
                ),
                "Sie standardisieren X_test mit dessen eigenen Werten. Das Modell kennt aber nur "
                "die Skala von X_train.": lambda X, new: (standardize(X), standardize(new)),
                "Das Modell hat auf standardisierten Spalten gelernt, bekommt X_test aber roh.": (
                    lambda X, new: (standardize(X), new)
                ),
                "Das ist Ridge auf den rohen Spalten. Teilen Sie durch die Standardabweichung.": (
                    lambda X, new: (X, new)
                ),
                "Sie teilen alle Spalten durch dieselbe Zahl. Fehlt axis=0?": (
                    lambda X, new: (X / X.std(), new / X.std())
                ),
                "Ihre Standardabweichung teilt durch m − 1, wie in pandas. Hier gilt m (ddof=0).": (
                    lambda X, new: (X / X.std(axis=0, ddof=1), new / X.std(axis=0, ddof=1))
                ),
            }.items()
        },
        without=["reglab.standardize", "reglab.fit(standardize=True)"],
        trials=[
            (*_TWO, np.array([[3.0, 90.0], [10.0, 40.0], [6.0, 0.0]]), 2.0),
            (*_ONE, np.array([[0.0], [12.0]]), 5.0),
            (*_WIDE, np.array([[2.0, 1.0, 3.0], [0.0, 2.0, 4.0]]), 1.0),
        ],
    ),
    "small_study": Exercise(
        solution="""
            table = reglab.load("diabetes").to_numpy()
            X_train, y_train = table[:40, :-1], table[:40, -1]
            X_test, y_test = table[40:, :-1], table[40:, -1]

            # Die Suche sieht nur die Trainingsdaten.
            lams = [0, 1, 2, 5, 10, 20, 50, 100]
            best = reglab.search(
                X_train, y_train, degrees=[1], lams=lams, k=40, standardize=True
            )
            small_study = {"lam": best.lam}
            for name, lam in [("r2_ohne", 0), ("r2_mit", best.lam)]:
                model = reglab.fit(X_train, y_train, lam=lam, standardize=True)
                small_study[name] = reglab.r2(y_test, model.predict(X_test))
        """,
        explanation="Die Kreuzvalidierung wählt $\\lambda = 10$, und das Test-$R^2$ steigt von "
        "0,29 auf 0,45. Bei 40 Beispielen für elf Parameter lohnt sich Ridge also deutlich, bei "
        "442 Beispielen änderte es fast nichts. Nach der Regel vom einfachsten Modell wäre "
        "auch $\\lambda = 20$ eine gute Wahl, denn sein Validierungs-MSE ist nur knapp 4 % größer.",
        hints=[
            "`X.iloc[:40]` sind die ersten 40 Zeilen, `X.iloc[40:]` die übrigen.",
            "`reglab.search` bekommt nur die Trainingsdaten, dazu `degrees=[1]`, Ihre Liste als "
            "`lams`, `k=40` und `standardize=True`. Das Ergebnis hat ein Attribut `lam`.",
            "Passen Sie zwei Modelle an die 40 Zeilen an, beide mit `standardize=True`, und "
            "bewerten Sie sie mit `reglab.r2` auf den übrigen.",
        ],
        mistakes={
            message: {"lam": ..., "r2_ohne": ..., "r2_mit": ...} | {key: value}
            for key, value, message in [
                (
                    "lam",
                    20,
                    "λ = 20 ist vertretbar: Es ist fast so gut wie das beste und macht das "
                    "Modell einfacher. Gefragt ist hier aber der kleinste Validierungs-MSE.",
                ),
                (
                    "lam",
                    5,
                    "λ = 5 ist fast so gut wie das beste. Gefragt ist das λ mit dem "
                    "kleinsten Validierungs-MSE bei k = 40.",
                ),
                ("lam", 0, "λ = 0 gewinnt nur im Training. Nutzen Sie die Kreuzvalidierung."),
                ("lam", 100, "Dieses λ gewinnt auf den rohen Spalten. Fehlt standardize=True?"),
                ("r2_ohne", 0.690, "Das ist das R² der Trainingsdaten. Gesucht ist das Test-R²."),
                ("r2_mit", 0.630, "„r2_mit“ stammt von den Trainingsdaten, nicht vom Test."),
                ("r2_mit", 0.419, "Das ist das R² der Kreuzvalidierung, noch nicht das Test-R²."),
                ("r2_mit", 0.2325, "Auch das endgültige Modell braucht standardize=True."),
            ]
        },
        tolerance=0.006,
    ),
}

QUIZZES = {
    "ridge_riesiges_lambda": Quiz(
        "Sie passen eine Gerade mit Ridge an und machen λ riesig. Wo endet die Gerade?",
        {
            "Waagerecht auf der Höhe 0.": "Dafür müsste auch θ₀ bestraft werden. Es ist aber frei.",
            "Waagerecht auf der Höhe ȳ.": "Die Strafe drückt θ₁ gegen 0. Das freie θ₀ wählt dann "
            "die beste Konstante, und das ist der Mittelwert.",
            "Schräg durch den Ursprung.": "Umgekehrt: Die Steigung wird bestraft, θ₀ nicht.",
            "Dort, wo sie ohne Strafe liegt.": "Das gilt für winziges λ. Bei riesigem λ kostet "
            "jede Steigung mehr, als sie an Fehler spart.",
        },
        right=1,
    ),
    "ridge_trainingsfehler": Quiz(
        "Sie erhöhen λ bei festem Grad. Was macht das R² auf den Trainingsdaten?",
        {
            "Es steigt, denn das Modell wird besser.": "Besser wird es höchstens auf neuen Daten. "
            "Den kleinsten Trainingsfehler hat schon λ = 0.",
            "Es steigt zuerst und fällt dann wieder.": "So verhält sich oft das Test-R². Auf den "
            "Trainingsdaten ist λ = 0 nicht zu schlagen.",
            "Es fällt oder bleibt allenfalls gleich.": "Je größer λ, desto mehr Trainingsfehler "
            "nimmt das Modell in Kauf, um kleinere Parameter zu bekommen.",
        },
        right=2,
    ),
    "ridge_meter": Quiz(
        "Sie geben die Körpergröße in Metern statt in Zentimetern an und lassen λ = 200 stehen. "
        "Was wird aus der Ridge-Geraden?",
        {
            "Sie wird viel flacher.": "Dieselbe Gerade bräuchte ein 100-mal so großes θ₁ und "
            "kostete 10 000-mal so viel Strafe. Das lohnt sich nicht mehr.",
            "Sie bleibt, wie sie ist.": "Das gilt nur für λ = 0. Die Strafe sieht allein die Zahl "
            "θ₁, und die hängt von der Einheit ab.",
            "Sie wird viel steiler.": "Kleinere x-Werte verlangen ein größeres θ₁. Gerade das "
            "macht die Strafe aber teuer.",
        },
        right=0,
    ),
    "ridge_schrumpfen": Quiz(
        "λ wächst von 0 an. Was gilt dabei immer für die Parameter θ₁ bis θ₉?",
        {
            "Jeder einzelne rückt stets näher an 0.": "Ein einzelner kann wachsen, wenn er die "
            "Arbeit anderer übernimmt. Bestraft wird nur die Summe der Quadrate.",
            "Einer nach dem anderen bleibt bei 0 stehen.": "Nahe 0 ist das Quadrat so flach, dass "
            "der letzte Rest fast nichts kostet. Ganz verschwinden muss deshalb keiner.",
            "Jeder einzelne behält sein Vorzeichen.": "Bei so ähnlichen Spalten wechseln die "
            "Vorzeichen oft, manche sogar mehrmals.",
            "Die Summe ihrer Quadrate wird kleiner.": "Nur diese Summe wird bestraft, und nur für "
            "sie gibt es eine Garantie.",
        },
        right=3,
    ),
    "ridge_zwillinge": Quiz(
        "Ein Merkmal steht versehentlich zweimal in der Tabelle. Wie verteilt Ridge dessen "
        "Wirkung auf die beiden gleichen Spalten?",
        {
            "Eine bekommt alles, die andere nichts.": "Das kostet mehr Strafe als nötig: "
            "2² + 0² = 4, aber 1² + 1² = 2.",
            "Beide bekommen genau gleich viel.": "Für den Fehler zählt nur die Summe der beiden "
            "Parameter. Die Strafe ist am kleinsten, wenn sie sich diese Summe teilen.",
            "Beliebig, denn die Matrix ist singulär.": "Singulär ist sie nur ohne Strafe. Für "
            "λ > 0 gibt es genau eine Lösung.",
        },
        right=1,
    ),
}
