"""Exercises and quizzes of chapter 6: bias and variance."""

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz


def _prize(
    mean: object = ..., variance: object = ..., gain: object = ..., spread: object = ...
) -> dict[str, object]:
    return {"E(X)": mean, "Var(X)": variance, "E(G)": gain, "Var(G)": spread}


def _parts(bias2: object = ..., variance: object = ..., total: object = ...) -> dict[str, object]:
    return {"Bias²": bias2, "Varianz": variance, "EPE": total}


def _cars(
    a: object = ..., b: object = ..., cause_a: object = ..., cause_b: object = ...
) -> dict[str, object]:
    return {"MSE A": a, "MSE B": b, "Problem A": cause_a, "Problem B": cause_b}


def _bias2(predictions: np.ndarray, truth: np.ndarray) -> float:
    return np.mean((predictions.mean(axis=0) - truth) ** 2)


def _variance(predictions: np.ndarray) -> float:
    return predictions.var(axis=0).mean()


EXERCISES = {
    "wheel_of_fortune": Exercise(
        solution="""
            points = np.array([0, 2, 6])
            chances = np.array([1 / 2, 1 / 4, 1 / 4])
            mean = chances @ points
            variance = chances @ points**2 - mean**2  # Verschiebungssatz
            wheel_of_fortune = {
                "E(X)": mean,
                "Var(X)": variance,
                "E(G)": 3 * mean - 5,
                "Var(G)": 3**2 * variance,
            }
        """,
        explanation="Es ist $E(X) = 2$ und $E(X^2) = 10$, also $\\operatorname{Var}(X) = 10 - 4 "
        "= 6$. Der Einsatz verschiebt jeden Gewinn um denselben Betrag und ändert die Streuung "
        "nicht. Der Faktor 3 geht im Quadrat ein: $E(G) = 1$ und $\\operatorname{Var}(G) = 54$.",
        hints=(
            "Gewichten Sie jeden Wert mit seiner Wahrscheinlichkeit, erst für $X$, dann für $X^2$.",
            "Für $G$ brauchen Sie keine neue Tabelle. Nehmen Sie die Regeln für $kX + d$.",
        ),
        mistakes={
            "Die drei Werte sind nicht gleich wahrscheinlich. Gewichten Sie sie.": _prize(8 / 3),
            "Das ist E(X²). Für die Varianz ziehen Sie noch E(X)² ab.": _prize(variance=10),
            "Ziehen Sie von E(X²) das Quadrat von E(X) ab, nicht E(X).": _prize(variance=8),
            "Das ist die Standardabweichung, die Wurzel der Varianz.": _prize(variance=6**0.5),
            "In E(G) fehlt der Einsatz von 5 €.": _prize(gain=6),
            "Ein Faktor geht in die Varianz im Quadrat ein.": _prize(spread=18),
            "Der Einsatz verschiebt nur. Die Varianz ändert er nicht.": _prize(spread=49),
            "Für Var(kX + d) gilt eine andere Regel als für E(kX + d).": _prize(spread=13),
        },
        tolerance=0.05,
    ),
    "mean_losses": Exercise(
        solution="""
            def mean_losses(y, y_hat):
                residuals = y - y_hat
                absolute = np.mean(np.abs(residuals))
                squared = np.mean(residuals**2)
                zero_one = np.mean(y != y_hat)  # True zählt als 1
                return absolute, squared, zero_one
        """,
        explanation="Jeder Verlust wird erst für jedes Beispiel berechnet und dann gemittelt. "
        "Der mittlere 0/1-Verlust ist der Anteil der falschen Vorhersagen.",
        hints=(
            "Berechnen Sie zuerst die Residuen `y - y_hat`. Den Betrag liefert `np.abs`.",
            "`y != y_hat` ergibt ein Array aus `True` und `False`, das `np.mean` mitteln kann.",
        ),
        mistakes={
            "Sie haben summiert. Gesucht ist der Mittelwert über die Beispiele.": lambda y, h: (
                np.sum(abs(y - h)),
                np.sum((y - h) ** 2),
                np.sum(y != h),
            ),
            "Ohne Betrag heben sich positive und negative Residuen auf.": lambda y, h: (
                np.mean(y - h),
                np.mean((y - h) ** 2),
                np.mean(y != h),
            ),
            "Quadrieren Sie jedes Residuum, bevor Sie mitteln.": lambda y, h: (
                np.mean(abs(y - h)),
                np.mean(y - h) ** 2,
                np.mean(y != h),
            ),
            "Sie zählen die Treffer. Der 0/1-Verlust ist 1, wo y ≠ ŷ ist.": lambda y, h: (
                np.mean(abs(y - h)),
                np.mean((y - h) ** 2),
                np.mean(y == h),
            ),
        },
        trials=(
            (np.array([1.0, 2, 4, 8]), np.array([2.0, 2, 2, 2])),
            (np.array([1.0, -1, 1, 1, -1]), np.array([1.0, 1, -1, 1, -1])),
            (np.array([0.5, 3, -2]), np.array([1.0, 0, -2.25])),
        ),
    ),
    "four_models": Exercise(
        solution="""
            predictions = np.array([0, 2, 2, 4])
            truth, sigma = 5, 2
            bias = predictions.mean() - truth
            variance = np.mean((predictions - predictions.mean()) ** 2)
            four_models = {
                "Bias²": bias**2,
                "Varianz": variance,
                "EPE": sigma**2 + bias**2 + variance,
            }
        """,
        explanation="Die mittlere Vorhersage ist 2, der Bias also −3 und sein Quadrat 9. Die "
        "Abstände zur mittleren Vorhersage sind −2, 0, 0 und 2; das ergibt die Varianz 2. Mit "
        "$\\sigma^2 = 4$ ist die Summe 15. Für die Varianz haben Sie $f(x_0)$ nicht gebraucht.",
        hints=(
            "Beginnen Sie mit der mittleren Vorhersage. Beide Größen bauen auf ihr auf.",
            "Der Bias vergleicht die mittlere Vorhersage mit $f(x_0)$. Die Varianz vergleicht "
            "die einzelnen Vorhersagen mit der mittleren.",
        ),
        mistakes={
            "Sie haben Bias² und Varianz vertauscht.": _parts(2, 9),
            "Das ist der Bias. In die Zerlegung geht sein Quadrat ein.": _parts(-3),
            "Das ist der Betrag des Bias. Gesucht ist sein Quadrat.": _parts(3),
            "Mitteln Sie für den Bias² erst die Vorhersagen und quadrieren Sie dann.": _parts(11),
            "Die Varianz misst Abstände zur mittleren Vorhersage, nicht zu f(x₀).": _parts(..., 11),
            "Die vier Vorhersagen sind hier alle möglichen. Teilen Sie durch 4.": _parts(
                ..., 8 / 3
            ),
            "Die Varianz ist das Mittel der Quadrate, nicht ihre Summe.": _parts(..., 8),
            "Im EPE fehlt das Rauschen.": _parts(9, 2, 11),
            "Das Rauschen geht mit σ² ein, nicht mit σ.": _parts(9, 2, 13),
        },
        tolerance=0.05,
    ),
    "mean_bias2_and_variance": Exercise(
        solution="""
            def mean_bias2_and_variance(predictions, truth):
                mean_curve = predictions.mean(axis=0)  # ein Wert je Stelle
                bias2 = (mean_curve - truth) ** 2
                variance = ((predictions - mean_curve) ** 2).mean(axis=0)
                return bias2.mean(), variance.mean()
        """,
        explanation="Zerlegt wird an jeder Stelle einzeln, also spaltenweise mit `axis=0`. Über "
        "die Stellen wird erst zuletzt gemittelt. Sonst höbe ein positiver Bias an der einen "
        "Stelle einen negativen an der anderen auf.",
        hints=(
            "Jede Spalte ist eine Stelle. `predictions.mean(axis=0)` ist die mittlere Kurve.",
            "Berechnen Sie Bias² und Varianz für jede Spalte. Mitteln Sie beide erst am Schluss.",
        ),
        mistakes={
            "Die Reihenfolge ist vertauscht: erst Bias², dann Varianz.": lambda P, f: (
                _variance(P),
                _bias2(P, f),
            ),
            "Sie mitteln den Bias. Gesucht ist das Mittel seines Quadrats.": lambda P, f: (
                np.mean(P.mean(axis=0) - f),
                _variance(P),
            ),
            "Quadrieren Sie den Bias, bevor Sie über die Stellen mitteln.": lambda P, f: (
                np.mean(P - f) ** 2,
                _variance(P),
            ),
            "Ihr Bias² enthält die Varianz. Bilden Sie erst die mittlere Kurve.": lambda P, f: (
                np.mean((P - f) ** 2),
                _variance(P),
            ),
            "Ihre Varianz mischt alle Stellen. Rechnen Sie je Spalte, mit axis=0.": lambda P, f: (
                _bias2(P, f),
                P.var(),
            ),
            "Ihre Varianz läuft entlang jeder Kurve. Nehmen Sie axis=0.": lambda P, f: (
                _bias2(P, f),
                P.var(axis=1).mean(),
            ),
            "Teilen Sie durch die Zahl der Modelle, nicht durch eins weniger.": lambda P, f: (
                _bias2(P, f),
                P.var(axis=0, ddof=1).mean(),
            ),
        },
        trials=(
            (np.array([[1.0, 5], [3, 6], [5, 10]]), np.array([1.0, 8])),
            (np.array([[0.0, 2, -1], [1, 4, 3]]), np.array([2.0, 0, 1.5])),
            (np.array([[2.0, 0, 1], [4, 1, 1], [0, -4, 7]]), np.array([-1.0, 1, 3])),
        ),
        without=["reglab"],
    ),
    "true_error": Exercise(
        solution="""
            m, p = 50, 9 + 1  # θ₀ zählt mit
            training_mse = 4.0
            noise = training_mse / (1 - p / m)
            true_error = {"σ²": noise, "neue Zielwerte": noise * (1 + p / m)}
        """,
        explanation="Mit $p/m = 0{,}2$ ist der Trainingsfehler $0{,}8\\,\\sigma^2$, also "
        "$\\sigma^2 = 5$. Auf neuen Zielwerten sind $1{,}2\\,\\sigma^2 = 6$ zu erwarten, "
        "anderthalbmal so viel, wie das Training verspricht.",
        hints=(
            "Wie viele Parameter hat ein lineares Modell mit neun Merkmalen?",
            "Lösen Sie die Formel für den Trainingsfehler nach $\\sigma^2$ auf. Setzen Sie das "
            "Ergebnis in die Formel für neue Zielwerte ein.",
        ),
        mistakes={
            message: {"σ²": noise, "neue Zielwerte": new}
            for message, noise, new in (
                ("θ₀ ist auch ein Parameter. Zählen Sie ihn in p mit.", 4 / 0.82, ...),
                ("Der Trainingsfehler ist nicht σ². Er liegt darunter.", 4, ...),
                ("Im Trainingsfehler wird (p/m)σ² abgezogen, nicht addiert.", 4 / 1.2, ...),
                ("Teilen Sie durch 1 − p/m, statt damit zu multiplizieren.", 3.2, ...),
                ("Der Abzug ist p/m mal σ², nicht p/m mal der Trainingsfehler.", 4.8, ...),
                ("Auf neuen Zielwerten kommt zu σ² noch die Varianz hinzu.", 5, 5),
            )
        },
        tolerance=0.025,
    ),
    "car_diagnosis": Exercise(
        solution="""
            def errors(cars, columns, degree):
                X, y = cars[columns], cars["Reichweite (mpg)"]
                y_hat = reglab.fit(X, y, degree).predict(X)
                cv = reglab.cross_validate(X, y, k=len(y), degree=degree)
                return [np.mean((y - y_hat) ** 2), cv.mse]

            auto = reglab.load("auto")
            four = auto.columns[3:7]  # Hubraum bis Beschleunigung
            car_diagnosis = {
                "MSE A": errors(auto, ["Leistung (hp)"], 1),
                "MSE B": errors(auto[::10], four, 2),
                "Problem A": "Bias",  # kaum eine Lücke, und Grad 2 ist besser
                "Problem B": "Varianz",  # weite Lücke
            }
        """,
        explanation="Bei A liegen 23,9 und 24,2 dicht beieinander: Zwei Parameter streuen bei 392 "
        "Autos kaum. Dass der Rest nicht nur Rauschen ist, zeigt die Parabel mit ihren 19,2. Bei B "
        "stehen 17,0 gegen 74,8, denn 15 Parameter sind für 40 Autos zu viele. Mit allen 392 "
        "Autos kommt dasselbe Modell in der Kreuzvalidierung auf 16,3.",
        hints=(
            "Den Trainingsfehler liefern `reglab.fit` und `predict`, den anderen "
            "`reglab.cross_validate(X, y, k=len(y), degree=...).mse`.",
            "Sehen Sie auf die Lücke zwischen beiden Fehlern. Welcher Teil der Zerlegung reißt "
            "sie auf?",
        ),
        mistakes={
            "Nennen Sie erst den Trainingsfehler, dann den der Kreuzvalidierung.": _cars(
                b=[74.8, 17.0]
            ),
            "Bei A steht der Trainingsfehler hinten. Er gehört nach vorn.": _cars(a=[24.2, 23.9]),
            "Modell B hat Grad 2. Sie haben mit Grad 1 gerechnet.": _cars(b=[24.8, ...]),
            "Geben Sie den Grad auch bei der Kreuzvalidierung an.": _cars(b=[..., 32.6]),
            "Modell B kennt nur jedes zehnte Auto: auto[::10].": _cars(b=[14.1, ...]),
            "Bei A sind beide Fehler fast gleich. Hohe Varianz risse eine Lücke.": _cars(
                cause_a="Varianz"
            ),
            "Nur Rauschen ist es bei A nicht: Probieren Sie dort Grad 2.": _cars(
                cause_a="Rauschen"
            ),
            "B trifft seine Trainingsdaten gut. Ein hoher Bias zeigte sich schon dort.": _cars(
                cause_b="Bias"
            ),
        },
        tolerance=0.1,
    ),
}

QUIZZES = {
    "varianz_schaetzen": Quiz(
        "Sie schätzen eine Varianz aus fünf Werten, als mittlere quadratische Abweichung von "
        "deren Mittelwert. Das wiederholen Sie sehr oft. Wo liegt das Mittel Ihrer Schätzungen?",
        {
            "Genau bei der wahren Varianz": "Wiederholen mittelt nur das Zufällige weg. Hier "
            "steckt aber in jeder Schätzung derselbe systematische Fehler.",
            "Unter der wahren Varianz": "Die fünf Werte liegen näher an ihrem eigenen Mittelwert "
            "als am Erwartungswert. Im Mittel fehlt deshalb ein Fünftel.",
            "Über der wahren Varianz": "Einzelne Schätzungen sind viel zu groß. Aber der "
            "Mittelwert passt sich den fünf Werten an und verkleinert so die Abweichungen.",
        },
        right=1,
    ),
    "gerade_oder_grad_neun": Quiz(
        "Wir lernen aus 200 Datensätzen 200 Geraden und 200 Polynome vom Grad 9. Bei welchen "
        "liegt das Mittel der Kurven näher am wahren Sinus?",
        {
            "Bei den Geraden, denn sie schwanken weniger": "Die Geraden sind sich einig, irren "
            "aber alle auf dieselbe Weise. Auch ihr Mittel ist eine Gerade.",
            "Bei beiden gleich, denn Fehler mitteln sich weg": "Nur zufällige Fehler mitteln sich "
            "weg. Dass eine Gerade keinen Bogen machen kann, ist kein Zufall.",
            "Bei Grad 9, obwohl jede Kurve stärker schwankt": "Jede Kurve folgt ihrem eigenen "
            "Rauschen, mal nach oben, mal nach unten. Im Mittel bleibt der Sinus übrig.",
        },
        right=2,
    ),
    "viermal_so_viele_beispiele": Quiz(
        "Die Geraden lernen aus 80 statt aus 20 Beispielen. Was geschieht bei x₀ = 0,2?",
        {
            "Die Streuung halbiert sich, der Versatz bleibt groß": "Das Rauschen mittelt sich "
            "besser heraus. Aber auch aus beliebig vielen Daten wird eine Gerade kein Sinus.",
            "Der Versatz halbiert sich, die Streuung bleibt groß": "Es ist umgekehrt. Der Versatz "
            "kommt von der Form des Modells, und die ändern weitere Beispiele nicht.",
            "Streuung und Versatz halbieren sich beide": "Mehr Daten helfen gegen den Zufall, "
            "aber nicht gegen ein zu starres Modell. Der Versatz ändert sich nur wenig.",
        },
        right=0,
    ),
    "fehler_des_perfekten_modells": Quiz(
        "Angenommen, ein Modell träfe die wahre Funktion f genau. Wie groß wäre bei σ = 0,3 sein "
        "mittlerer quadratischer Fehler auf neuen Beobachtungen?",
        {
            "0": "Das Modell trifft den wahren Wert. Gemessen wird es aber am beobachteten, und "
            "der rauscht.",
            "0,09": "Es bleibt genau das Rauschen, E(ε²) = σ². Darunter kommt auf neuen Daten im "
            "Mittel kein Modell.",
            "0,3": "Das ist σ. Der Fehler wird aber quadriert, also zählt σ².",
        },
        right=1,
    ),
    "was_lambda_tauscht": Quiz(
        "Sie erhöhen bei Grad 14 das λ von 0,001 auf 1. Was geschieht mit Bias² und Varianz?",
        {
            "Beide sinken": "Das wäre ein Geschenk. Die Strafe zieht aber auch die mittlere Kurve "
            "von der Wahrheit weg.",
            "Der Bias² sinkt, die Varianz steigt": "So wirkt ein höherer Grad. Ein größeres λ "
            "macht das Modell dagegen starrer.",
            "Der Bias² steigt, die Varianz sinkt": "Die Kurven rücken zusammen und werden dabei "
            "alle zu flach. Hier kostet das mehr, als es einbringt.",
            "Beide steigen": "Die Summe steigt hier wirklich. Die Varianz aber sinkt, denn die "
            "Kurven können dem Rauschen schlechter folgen.",
        },
        right=2,
    ),
    "nutzlose_merkmale": Quiz(
        "Ein lineares Modell hat schon alle Merkmale, auf die es ankommt. Sie geben ihm zehn "
        "weitere aus reinen Zufallszahlen. Was geschieht im Mittel?",
        {
            "Der Trainingsfehler sinkt, der Testfehler steigt": "Mit jedem weiteren Parameter "
            "lernt das Modell etwas mehr vom Rauschen. Auf neuen Daten rächt sich das.",
            "Nichts, denn die neuen Parameter werden null": "Null sind sie nur im Erwartungswert. "
            "In jedem einzelnen Datensatz passen die Zufallszahlen ein wenig zum Rauschen.",
            "Trainingsfehler und Testfehler steigen beide": "Der Trainingsfehler kann nicht "
            "steigen: Das Modell dürfte die neuen Parameter ja auf null setzen.",
        },
        right=0,
    ),
}
