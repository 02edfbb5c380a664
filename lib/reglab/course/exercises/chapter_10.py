"""Exercises and quizzes of chapter 10: the lasso and feature selection."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.features import standardize

_TWO_COLUMNS = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / 2
_THREE_COLUMNS = np.column_stack([_TWO_COLUMNS, np.array([1, -1, -1, 1]) / 2])
_TABLE = np.array([[1.0, 30.0], [2.0, 10.0], [4.0, 50.0], [5.0, 20.0], [8.0, 70.0]])


def _create_part_mistakes(
    keys: tuple[str, ...], *mistakes: tuple[str, Any, str]
) -> dict[str, dict[str, Any]]:
    """Map each (key, value, message) to an answer that is wrong in `key` and open in the rest."""
    return {message: dict.fromkeys(keys, ...) | {key: value} for key, value, message in mistakes}


def _create_shrinkage(shrink: Callable[[np.ndarray, float], np.ndarray]) -> Callable[..., Any]:
    """Return an answer to `orthonormal_lasso` that applies `shrink(z, lam)` to z = Qᵀy."""
    return lambda Q, y, lam: shrink(Q.T @ y, lam)


def _compute_loo_mse(
    X: np.ndarray,
    y: np.ndarray,
    selects_on_all_rows: bool = False,
    fits_on_all_rows: bool = False,
    rank: Callable[[np.ndarray], np.ndarray] = np.abs,
) -> float:
    """Answer `selection_loo_mse`; each keyword that differs from its default adds one mistake."""
    errors = []
    for row in range(len(y)):
        all_rows = np.arange(len(y))
        train = np.delete(all_rows, row)
        rows = all_rows if selects_on_all_rows else train
        column = X[:, rank(standardize(X[rows]).T @ y[rows]).argmax()]
        rows = all_rows if fits_on_all_rows else train
        errors.append(y[row] - np.polyval(np.polyfit(column[rows], y[rows], 1), column[row]))
    return float(np.mean(np.square(errors)))


def _draw_noise(seed: int, row_count: int, column_count: int) -> tuple[np.ndarray, np.ndarray]:
    table = np.random.default_rng(seed).normal(size=(row_count, column_count + 1)).round(1)
    return table[:, :-1], table[:, -1]


EXERCISES = {
    "lasso_line": Exercise(
        solution="""
            x, y, lam = np.array([0, 2, 4]), np.array([11, 4, 3]), 12
            s_xx = np.sum((x - x.mean()) ** 2)
            s_xy = np.sum((x - x.mean()) * (y - y.mean()))
            theta_1 = (s_xy + lam / 2) / s_xx  # denn s_xy < -lam / 2
            theta_0 = y.mean() - theta_1 * x.mean()
            lasso_line = {"theta_0": theta_0, "theta_1": theta_1, "lam_max": 2 * abs(s_xy)}
        """,
        explanation="Der Schwerpunkt ist (2; 6), und es gilt $S_{xx} = 8$, $S_{xy} = -16$. Die "
        "Schwelle 6 verkleinert den *Betrag* des Zählers: $\\theta_1 = -10/8 = -1{,}25$ und damit "
        "$\\theta_0 = 8{,}5$. Waagerecht wird die Gerade, sobald $\\lambda/2$ die 16 erreicht.",
        hints=[
            "Ziehen Sie die Mittelwerte ab und berechnen Sie $S_{xx}$ und $S_{xy}$.",
            "$S_{xy}$ ist negativ. Rücken Sie es um $\\lambda/2$ näher an die Null.",
            "Die Gerade geht durch den Schwerpunkt. Waagerecht ist sie, wenn der Zähler null ist.",
        ],
        mistakes=_create_part_mistakes(
            ("theta_0", "theta_1", "lam_max"),
            ("theta_1", -0.5, "Die Schwelle ist λ/2, nicht λ."),
            ("theta_1", -2.75, "Die Strafe zieht zur Null hin. Bei negativem Sxy wird addiert."),
            ("theta_1", -0.8, "Das ist Ridge. Beim Lasso ändert λ den Zähler, nicht den Nenner."),
            ("theta_1", -2, "Das ist die Steigung ohne Strafe."),
            ("theta_1", 0, "Verglichen wird der Betrag von Sxy mit λ/2, und der ist größer."),
            ("theta_0", 10, "θ₀ gehört noch zur Steigung ohne Strafe. Es folgt der neuen."),
            ("theta_0", 3.5, "Achten Sie in θ₀ = ȳ − θ₁x̄ auf das Vorzeichen von θ₁."),
            ("lam_max", 16, "16 ist die nötige Schwelle λ/2. Gesucht ist λ."),
            ("lam_max", -32, "λ ist nie negativ. Es kommt auf den Betrag von Sxy an."),
        ),
        tolerance=0.01,
    ),
    "orthonormal_lasso": Exercise(
        solution="""
            def orthonormal_lasso(Q, y, lam):
                z = Q.T @ y  # die Lösung ohne Strafe
                return np.sign(z) * np.maximum(np.abs(z) - lam / 2, 0)
        """,
        explanation="`np.maximum` vergleicht Eintrag für Eintrag. So bleibt jeder Parameter an der "
        "Null stehen, statt über sie hinwegzulaufen. `np.sign` gibt ihm sein Vorzeichen zurück.",
        hints=[
            "Bei orthonormalen Spalten ist die Lösung ohne Strafe `Q.T @ y`.",
            "Sie brauchen `np.abs`, `np.sign` und `np.maximum`. `np.max` liefert nur eine Zahl.",
        ],
        mistakes={
            message: _create_shrinkage(shrink)
            for message, shrink in {
                "Die Schwelle ist λ/2, nicht λ.": (
                    lambda z, lam: np.sign(z) * np.maximum(abs(z) - lam, 0)
                ),
                "Kleine Parameter laufen über die Null hinweg. Sie müssen dort stehen bleiben.": (
                    lambda z, lam: z - np.sign(z) * lam / 2
                ),
                "Die Beträge stimmen, aber die Vorzeichen sind verloren gegangen.": (
                    lambda z, lam: np.maximum(abs(z) - lam / 2, 0)
                ),
                "Bei Ihnen wird jeder negative Parameter null. Verkleinert wird der Betrag.": (
                    lambda z, lam: np.maximum(z - lam / 2, 0)
                ),
                "Das ist Hard Thresholding. Das Lasso verkleinert auch die übrigen Parameter.": (
                    lambda z, lam: z * (abs(z) > lam / 2)
                ),
                "Das ist Ridge. Das Lasso zieht ab, statt zu teilen.": lambda z, lam: z / (1 + lam),
            }.items()
        },
        without=["reglab"],
        trials=[
            (_THREE_COLUMNS, np.array([3.0, 7.0, -2.0, 3.0]), 2.0),
            (_TWO_COLUMNS, np.array([1.0, 2.0, 9.0, 6.0]), 5.0),
            (_TWO_COLUMNS, np.array([8.0, 1.0, 2.0, 3.0]), 0.0),
        ],
    ),
    "lasso_budget": Exercise(
        solution="""
            z = np.array([5, -3, 1])
            # Ab der Schwelle s = 1 ist θ₃ null. Dann gilt (5 - s) + (3 - s) = 4.
            threshold = (5 + 3 - 4) / 2
            theta = np.sign(z) * np.maximum(np.abs(z) - threshold, 0)
            lasso_budget = {"lam": 2 * threshold, "theta": theta}
        """,
        explanation="Ohne Strafe ist die Summe der Beträge 9. Bis zur Schwelle 1 schrumpfen alle "
        "drei Parameter, und die Summe fällt auf 6. Danach schrumpfen nur noch zwei, und bei der "
        "Schwelle 2 ist das Budget eingehalten: $\\theta = (3; -1; 0)$ und $\\lambda = 4$.",
        hints=[
            "Alle Beträge schrumpfen um dieselbe Schwelle, aber keiner unter null.",
            "Wie groß ist die Summe der Beträge bei der Schwelle 1? Wie viele schrumpfen danach?",
        ],
        mistakes=_create_part_mistakes(
            ("lam", "theta"),
            ("lam", 2, "2 ist die Schwelle, also λ/2."),
            ("lam", 10 / 3, "θ₃ bleibt bei null stehen. Danach schrumpfen nur noch zwei Beträge."),
            (
                "theta",
                [20 / 9, -12 / 9, 4 / 9],
                "Sie verkleinern alle Parameter um denselben Faktor. Das Lasso zieht von jedem "
                "Betrag dieselbe Zahl ab.",
            ),
            ("theta", [3, 1, 0], "θ₂ behält sein Vorzeichen."),
            ("theta", [4, 0, 0], "Das hält das Budget ein, hat aber nicht den kleinsten Fehler."),
        ),
        tolerance=0.04,
    ),
    "lasso_lam_max": Exercise(
        solution="""
            def lasso_lam_max(X, y):
                Z = (X - X.mean(axis=0)) / X.std(axis=0)
                return 2 * np.abs(Z.T @ (y - y.mean())).max()
        """,
        explanation="Bei $\\theta_1 = \\dots = \\theta_n = 0$ fällt der Fehler in Richtung der "
        "Spalte $z_j$ mit der Steigung $2\\lvert z_j^\\top y\\rvert$. Ist $\\lambda$ mindestens so "
        "groß wie die größte dieser Steigungen, lohnt sich kein Schritt. Knapp darunter kommt "
        "das Merkmal ins Modell, das dem Betrag nach am stärksten mit $y$ korreliert.",
        hints=[
            "Standardisieren Sie mit `X.mean(axis=0)` und `X.std(axis=0)`.",
            "`Z.T @ y` enthält $S_{xy}$ für jede Spalte. Welche hält der Strafe am längsten stand?",
        ],
        mistakes={
            "Der Faktor 2 fehlt: Die Schwelle ist λ/2.": (
                lambda X, y: abs(standardize(X).T @ y).max()
            ),
            "Der Betrag fehlt. Auch ein Merkmal mit negativer Korrelation kann das letzte sein.": (
                lambda X, y: 2 * (standardize(X).T @ y).max()
            ),
            "Ihre Spalten sind zentriert, aber nicht durch die Standardabweichung geteilt.": (
                lambda X, y: 2 * abs(X.T @ (y - y.mean())).max()
            ),
            "Die Spalten müssen zuerst standardisiert werden.": (
                lambda X, y: 2 * abs(X.T @ y).max()
            ),
            "Es zählt die stärkste Spalte allein, nicht die Summe über alle.": (
                lambda X, y: 2 * abs(standardize(X).T @ y).sum()
            ),
        },
        without=["reglab.fit_lasso", "reglab.compute_lasso_path"],
        trials=[
            (_TABLE, np.array([12.0, 11.0, 19.0, 16.0, 27.0])),
            (_TABLE, np.array([20.0, 31.0, 9.0, 30.0, 5.0])),
            (_TABLE[:3, :1], np.array([7.0, 4.0, 3.0])),
        ],
    ),
    "stepwise_choice": Exercise(
        solution="""
            stepwise_choice = {
                "vorwaerts": {"A", "C"},  # erst A (40), dann C dazu (35)
                "rueckwaerts": {"B"},  # erst A weg (20), dann C weg (70)
                "beste": {"B", "C"},
                "modelle": 1 + 20 * 21 // 2,
            }
        """,
        explanation="A ist allein am besten, doch B und C ergänzen einander. Die Vorwärtsauswahl "
        "wird A nicht mehr los und verpasst das beste Paar. Die Rückwärtsauswahl wirft A zuerst "
        "hinaus und verpasst das beste einzelne Merkmal. Dafür kommen beide bei 20 Merkmalen mit "
        "211 Modellen aus statt mit 1 048 576.",
        hints=[
            "Vorwärts stehen im zweiten Schritt nur Paare mit dem ersten Sieger zur Wahl.",
            "Rückwärts beginnen Sie bei A, B, C. Was einmal entfernt ist, kommt nicht zurück.",
            "Zählen Sie das Modell ohne Merkmale, dann die Kandidaten jedes Schritts: 20, 19, …",
        ],
        mistakes=_create_part_mistakes(
            ("vorwaerts", "rueckwaerts", "beste", "modelle"),
            ("vorwaerts", {"B", "C"}, "Vorwärts bleibt das zuerst gewählte Merkmal im Modell."),
            (
                "vorwaerts",
                {"A", "B"},
                "B ist allein das zweitbeste. Es zählt aber, was zusammen mit A am besten ist.",
            ),
            ("rueckwaerts", {"A"}, "A ist rückwärts schon im ersten Schritt ausgeschieden."),
            ("rueckwaerts", {"C"}, "Es bleibt das Modell mit dem kleineren Fehler übrig."),
            ("beste", {"A", "C"}, "Die vollständige Suche vergleicht alle Paare, auch ohne A."),
            ("modelle", 210, "Zählen Sie das Modell ohne Merkmale mit."),
            ("modelle", 2**20, "So viele Modelle braucht die vollständige Suche."),
            ("modelle", 21, "In jedem Schritt wird jedes übrige Merkmal ausprobiert."),
        ),
    ),
    "selection_loo_mse": Exercise(
        solution="""
            def selection_loo_mse(X, y):
                errors = []
                for i in range(len(y)):
                    X_train, y_train = np.delete(X, i, axis=0), np.delete(y, i)
                    # Auch die Auswahl sieht die Zeile i nicht.
                    correlations = [np.corrcoef(x, y_train)[0, 1] for x in X_train.T]
                    j = np.argmax(np.abs(correlations))
                    theta_1, theta_0 = np.polyfit(X_train[:, j], y_train, 1)
                    errors.append(y[i] - (theta_0 + theta_1 * X[i, j]))
                return np.mean(np.square(errors))
        """,
        explanation="Die Auswahl steht *in* der Schleife, und so kann jeder Durchgang eine andere "
        "Spalte wählen. Das ist kein Mangel: Bewertet wird das Verfahren „auswählen und anpassen“. "
        "Für das endgültige Modell wendet man es einmal auf alle Zeilen an.",
        hints=[
            "`np.delete(X, i, axis=0)` und `np.delete(y, i)` liefern die Daten ohne die Zeile `i`.",
            "`np.corrcoef(a, b)[0, 1]` ist die Korrelation zweier Spalten. `np.argmax` liefert den "
            "Index des größten Werts.",
            "`np.polyfit(x, y, 1)` liefert Steigung und Achsenabschnitt, in dieser Reihenfolge.",
        ],
        mistakes={
            "Sie wählen die Spalte mit allen Zeilen. So kennt die Auswahl schon die Zeile, an der "
            "Sie prüfen.": partial(_compute_loo_mse, selects_on_all_rows=True),
            "Das ist der Trainingsfehler: Auswahl und Gerade kennen alle Zeilen.": partial(
                _compute_loo_mse, selects_on_all_rows=True, fits_on_all_rows=True
            ),
            "Es zählt der Betrag der Korrelation. Eine negative ist ebenso nützlich.": partial(
                _compute_loo_mse, rank=np.positive
            ),
            "Das ist die Summe der quadrierten Fehler. Gesucht ist ihr Mittelwert.": (
                lambda X, y: len(y) * _compute_loo_mse(X, y)
            ),
        },
        trials=[_draw_noise(1, 6, 4), _draw_noise(2, 8, 5), _draw_noise(3, 12, 30)],
    ),
}

QUIZZES = {
    "lasso_letzter_rest": Quiz(
        "Ein Parameter steht bei 0,01, und es ist λ = 100. Wie viel Strafe spart es, ihn ganz auf "
        "0 zu setzen?",
        {
            "Bei Lasso und Ridge jeweils 1.": "Ridge bestraft das Quadrat, also nur 0,0001.",
            "Beim Lasso 1, bei Ridge 0,01.": "100 · 0,01 = 1, aber 100 · 0,01² = 0,01. Für Ridge "
            "ist der letzte Rest fast umsonst, das Lasso verlangt bis zuletzt den vollen Preis.",
            "Beim Lasso 0,01, bei Ridge 1.": "Umgekehrt: Unterhalb von 1 ist das Quadrat kleiner "
            "als der Betrag.",
        },
        right=1,
    ),
    "lasso_budget_waechst": Quiz(
        "Das Lasso minimiert den quadratischen Fehler unter der Bedingung |θ₁| + … + |θₙ| ≤ t. Sie "
        "vergrößern das Budget t von 0 an. Was macht der Trainingsfehler?",
        {
            "Er fällt und bleibt schließlich gleich.": "Jedes bisher erlaubte θ bleibt erlaubt. "
            "Sobald das Budget für die Lösung ohne Strafe reicht, ändert sich nichts mehr.",
            "Er steigt, wie bei wachsendem λ.": "Umgekehrt: Mehr Budget wirkt wie weniger λ.",
            "Er fällt zuerst und steigt dann wieder.": "So verhält sich oft der Testfehler. Im "
            "Training kann mehr Auswahl nicht schaden.",
        },
        right=0,
    ),
    "lasso_oder_ridge": Quiz(
        "Sie haben 100 Beispiele und 500 standardisierte, kaum korrelierte Merkmale. Wann sagt das "
        "Lasso voraussichtlich besser vorher als Ridge?",
        {
            "Immer, denn sein Modell ist kleiner.": "Kleiner heißt nicht besser. Wirken viele "
            "Merkmale, so wirft das Lasso nützliche hinaus.",
            "Wenn alle Merkmale ein wenig wirken.": "Dann ist Ridge im Vorteil: Es behält alle "
            "und verkleinert sie gemeinsam.",
            "Wenn nur wenige Merkmale stark wirken.": "Dann sind die meisten wahren Parameter 0, "
            "und das Lasso kann das Rauschen dieser Spalten ganz ausblenden.",
            "Nie, denn es braucht mehr Beispiele als Merkmale.": "Das Lasso funktioniert auch mit "
            "mehr Merkmalen als Beispielen, genau wie Ridge.",
        },
        right=2,
    ),
    "lasso_null_deuten": Quiz(
        "Ein Lasso sagt Mieten vorher. Die Wohnfläche bekommt einen großen Parameter, die Zahl der "
        "Zimmer genau 0. Was folgt daraus?",
        {
            "Die Zahl der Zimmer hängt nicht mit der Miete zusammen.": "Sie kann stark mit der "
            "Miete korrelieren. Die Wohnfläche enthält nur fast dieselbe Information.",
            "Bei diesem λ bringt sie neben den gewählten Merkmalen zu wenig.": "Mehr sagt die Null "
            "nicht. Ohne die Wohnfläche oder mit einer anderen Stichprobe kann sie im Modell sein.",
            "Auch mit jeder anderen Stichprobe wäre ihr Parameter 0.": "Gerade unter korrelierten "
            "Merkmalen entscheidet oft der Zufall der Stichprobe, welches bleibt.",
        },
        right=1,
    ),
    "auswahl_vor_validierung": Quiz(
        "Eine Tabelle hat 50 Zeilen, 1000 Merkmale und eine Zielvariable, alles unabhängige "
        "Zufallszahlen. Sie behalten die zehn Merkmale, die am stärksten mit der Zielvariablen "
        "korrelieren, und bewerten danach ein lineares Modell darauf per Kreuzvalidierung. "
        "Welches R² erwarten Sie?",
        {
            "Etwa 0 oder darunter.": "So schneidet das Modell auf wirklich neuen Daten ab. Die "
            "Auswahl hat aber alle Zeilen gesehen, auch die, an denen geprüft wird.",
            "Genau 1.": "Zehn Merkmale reichen nicht, um 50 zufällige Zielwerte genau zu treffen.",
            "Deutlich über 0.": "Unter 1000 Spalten passen einige zufällig zu genau diesen 50 "
            "Zielwerten, und zwar in jedem Block. Die Kreuzvalidierung kommt zu spät.",
        },
        right=2,
    ),
}
