"""Exercises and quizzes of chapter 2: evaluation."""

from collections.abc import Callable

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.model import fit
from reglab.solver.scores import r2, squared_error


def _against_training_mean(x: np.ndarray, y: np.ndarray, u: np.ndarray, v: np.ndarray) -> float:
    return 1 - squared_error(v, fit(x, y).predict(u)) / np.sum((v - y.mean()) ** 2)


def _rounds(x: np.ndarray, y: np.ndarray, k: int, seen: bool = False) -> list[np.ndarray]:
    """Each block's targets and predictions, from a line that has `seen` the block or has not."""
    rounds = []
    for block in np.array_split(np.arange(len(y)), k):
        model = fit(x, y) if seen else fit(np.delete(x, block), np.delete(y, block))
        rounds.append(np.array([y[block], model.predict(x[block])]))
    return rounds


def _mean_r2(rounds: list[np.ndarray]) -> float:
    return float(np.mean([r2(y, y_hat) for y, y_hat in rounds]))


def _mse(rounds: list[np.ndarray]) -> float:
    y, y_hat = np.hstack(rounds)
    return squared_error(y, y_hat) / len(y)


def _scored(
    score: Callable[..., float] = _mean_r2, error: Callable[..., float] = _mse, seen: bool = False
) -> Callable[..., tuple[float, float]]:
    """A cross-validation with one part done another way."""
    return lambda x, y, k: (score(rounds := _rounds(x, y, k, seen)), error(rounds))


def _trial(*parts: list[float]) -> tuple[np.ndarray, ...]:
    return tuple(np.array(part, float) for part in parts)


EXERCISES = {
    "r2_by_hand": Exercise(
        solution="""
            y = np.array([3, 5, 7, 9])
            y_hat = np.array([4, 5, 9, 9])
            error = np.sum((y - y_hat) ** 2)  # 1 + 0 + 4 + 0 = 5
            total = np.sum((y - y.mean()) ** 2)  # 9 + 1 + 1 + 9 = 20
            r2_by_hand = 1 - error / total
        """,
        explanation="Das Mittelwertmodell sagt immer 6 voraus und hat den Fehler 20. Davon lässt "
        "das Modell 5 übrig, also ein Viertel. Drei Viertel hat es beseitigt: $R^2 = 0{,}75$.",
        hints=(
            "Sie brauchen zwei Summen von Quadraten: eine für das Modell, eine für das "
            "Mittelwertmodell.",
            r"Der Mittelwert der Zielwerte ist $\bar y = 6$. Der Nenner beginnt mit $(3 - 6)^2$.",
        ),
        mistakes={
            "Das ist der Anteil des Fehlers, der übrig bleibt. Ziehen Sie ihn von 1 ab.": 5 / 20,
            "Sie haben Beträge addiert. In Zähler und Nenner stehen Quadrate.": 1 - 3 / 8,
            "Im Zähler steht bei Ihnen ein Mittel, im Nenner eine Summe. Nehmen Sie zweimal "
            "die Summe.": 1 - 1.25 / 20,
            "In den Nenner gehört der Mittelwert der Zielwerte y, nicht der Mittelwert der "
            "Vorhersagen.": 1 - 5 / 22.25,
            "Sie haben y und ŷ vertauscht. Der Nenner hängt nur von den Zielwerten ab.": (
                1 - 5 / 20.75
            ),
            "Geben Sie R² als Anteil an, nicht in Prozent.": 75,
        },
        tolerance=0.004,
    ),
    "holdout_r2": Exercise(
        solution="""
            def holdout_r2(x_train, y_train, x_test, y_test):
                model = reglab.fit(x_train, y_train)  # lernt nur aus den Trainingsdaten
                error = np.sum((y_test - model.predict(x_test)) ** 2)
                total = np.sum((y_test - y_test.mean()) ** 2)
                return 1 - error / total
        """,
        explanation="Die Trainingsdaten kommen nur in der ersten Zeile vor. Alles Weitere stammt "
        "aus den Testdaten, auch der Mittelwert im Nenner.",
        hints=(
            "Drei Schritte: anpassen, für `x_test` vorhersagen, mit `y_test` vergleichen.",
            "`reglab.fit(x_train, y_train).predict(x_test)` liefert die Vorhersagen. Welcher "
            "Datensatz wird bewertet? Dessen Mittelwert gehört in den Nenner.",
        ),
        mistakes={
            "Im Nenner steht bei Ihnen der Mittelwert der Trainingsdaten. ȳ gehört immer zu den "
            "Daten, die gerade bewertet werden.": _against_training_mean,
            "Das ist das Trainings-R². Bewerten Sie die Gerade auf den Testdaten.": (
                lambda x, y, u, v: r2(y, fit(x, y).predict(x))
            ),
            "Sie passen die Gerade an die Testdaten an. Lernen darf sie nur aus den "
            "Trainingsdaten.": lambda x, y, u, v: r2(v, fit(u, v).predict(u)),
            "Ihre Gerade lernt aus allen Daten und kennt die Testdaten deshalb schon.": (
                lambda x, y, u, v: r2(v, fit(np.r_[x, u], np.r_[y, v]).predict(u))
            ),
            "Zielwerte und Vorhersagen sind vertauscht. Der Nenner hängt nur von y_test ab.": (
                lambda x, y, u, v: r2(fit(x, y).predict(u), v)
            ),
            "Das ist der Anteil des Fehlers, der übrig bleibt. Ziehen Sie ihn von 1 ab.": (
                lambda x, y, u, v: 1 - r2(v, fit(x, y).predict(u))
            ),
        },
        without=["reglab.r2"],
        trials=(
            _trial([0, 1, 2, 3], [1, 3, 4, 8], [4, 5, 6], [9, 10, 15]),
            _trial([1, 2, 4], [6, 5, 1], [0, 3], [4, 5]),
            _trial([-2, 0, 1, 3, 5], [0.5, 1, 2.5, 2, 4], [-1, 2, 4, 6], [1, 1.5, 4, 3.5]),
        ),
    ),
    "dealt_folds": Exercise(
        solution="""
            def dealt_folds(m, k):
                # Block j beginnt bei Index j und nimmt jeden k-ten Index.
                return [np.arange(j, m, k) for j in range(k)]
        """,
        explanation="Jeder Index landet in genau einem Block, nämlich in dem mit der Nummer "
        "`i % k`. Geht die Teilung nicht auf, bekommen die ersten Blöcke einen Index mehr.",
        hints=(
            "Welche Indizes bekommt der Block 0? Wie groß ist der Abstand zwischen ihnen?",
            "`np.arange(start, stop, step)` zählt in Schritten. Sie brauchen einen solchen "
            "Aufruf für jeden der `k` Blöcke.",
        ),
        mistakes={
            "Ihre Blöcke sind zusammenhängende Stücke. Teilen Sie die Indizes reihum aus.": (
                lambda m, k: np.array_split(np.arange(m), k)
            ),
            "Sie zählen ab 1. Die Indizes laufen von 0 bis m − 1.": (
                lambda m, k: [np.arange(j, m, k) + 1 for j in range(k)]
            ),
            "Wenn m nicht durch k teilbar ist, bleiben bei Ihnen Zeilen übrig. Jede Zeile muss "
            "einmal getestet werden.": lambda m, k: [np.arange(j, m - m % k, k) for j in range(k)],
            "Sie geben die Trainingszeilen zurück. Gesucht sind die Testblöcke.": (
                lambda m, k: [np.flatnonzero(np.arange(m) % k != j) for j in range(k)]
            ),
        },
        trials=((6, 3), (10, 4), (7, 2), (4, 4)),
        essence=lambda blocks, *_: sorted(sorted(block) for block in blocks),
    ),
    "mean_model_loo": Exercise(
        solution="""
            y = np.array([2, 4, 9])
            y_hat = (y.sum() - y) / 2  # das Mittel der beiden anderen: 6.5, 5.5, 3
            error = np.sum((y - y_hat) ** 2)  # 20.25 + 2.25 + 36 = 58.5
            total = np.sum((y - y.mean()) ** 2)  # 9 + 1 + 16 = 26
            mean_model_loo = {"MSE": error / 3, "R2": 1 - error / total}
        """,
        explanation="Der MSE ist 19,5, das R² ist −1,25. Lässt man einen großen Wert weg, sinkt "
        "das Mittel der übrigen, und umgekehrt. In der Kreuzvalidierung bleibt deshalb selbst "
        "das Mittelwertmodell unter 0. Je größer $m$ ist, desto näher kommt es der 0.",
        hints=(
            "Im ersten Durchgang fehlt die 2. Das Modell lernt aus 4 und 9 und sagt 6,5 voraus.",
            "Addieren Sie die drei quadrierten Residuen. Für den MSE teilen Sie durch 3. Für R² "
            r"vergleichen Sie die Summe mit $\sum (y^{(i)} - 5)^2$.",
        ),
        mistakes={
            "Das ist die Summe der quadrierten Residuen. Der MSE ist ihr Mittel.": (
                {"MSE": 58.5, "R2": ...}
            ),
            "Sie sagen dreimal 5 voraus. In dieses Mittel ist der Testwert aber eingegangen. "
            "Mitteln Sie nur die beiden anderen.": {"MSE": 26 / 3, "R2": ...},
            "Für R² vergleichen Sie den MSE mit einer Summe. In den Zähler gehört ebenfalls die "
            "Summe.": {"MSE": ..., "R2": 1 - 19.5 / 26},
            "R² = 0 hat das Mittelwertmodell nur, wenn es den Mittelwert der bewerteten Daten "
            "kennt. Rechnen Sie mit Ihren drei Vorhersagen.": {"MSE": ..., "R2": 0},
        },
        tolerance=0.01,
    ),
    "bill_verdict": Exercise(
        solution="""
            birds = reglab.load("penguins").dropna(subset=["Masse (g)"])


            def score(feature, shuffle):
                x, y = birds[f"{feature} (mm)"], birds["Masse (g)"]
                return reglab.cross_validate(x, y, k=5, shuffle=shuffle).r2_pooled


            features = ["Schnabellänge", "Schnabelhöhe"]
            bill_verdict = {
                "sortiert": score("Schnabelhöhe", shuffle=False),
                "gemischt": score("Schnabelhöhe", shuffle=True),
                # Für zufällig gewählte Tiere zählt der Wert mit Mischen.
                "besser": max(features, key=lambda name: score(name, shuffle=True)),
            }
        """,
        explanation="Ohne Mischen läge die Schnabelhöhe vorn, mit 0,07 gegen −0,24. Mit Mischen "
        "gewinnt die Schnabellänge, mit 0,35 gegen 0,22. Die Sortierung verfälscht also nicht nur "
        "die Zahlen. Sie kann auch zur falschen Wahl führen.",
        hints=(
            'Rufen Sie `reglab.cross_validate` mit `penguins["Schnabelhöhe (mm)"]` auf, einmal '
            "mit `shuffle=False` und einmal mit `shuffle=True`. Lesen Sie `r2_pooled` ab.",
            "Die beiden Verfahren küren verschiedene Sieger. Bei welchem ähneln die Testblöcke "
            "einem zufällig gefangenen Tier?",
        ),
        mistakes={
            "Das ist das Mittel der Blöcke. Gefragt ist das R² über alle Vorhersagen, r2_pooled.": (
                {"sortiert": -1.567, "gemischt": ..., "besser": ...}
            ),
            "Die beiden Zahlen gehören zur Schnabellänge. Gefragt sind die der Schnabelhöhe.": (
                {"sortiert": -0.242, "gemischt": 0.349, "besser": ...}
            ),
            "cross_validate mischt von sich aus. Für „sortiert“ brauchen Sie shuffle=False.": (
                {"sortiert": 0.216, "gemischt": ..., "besser": ...}
            ),
            "Die Schnabelhöhe gewinnt nur ohne Mischen. Welche Zahl sagt etwas über zufällig "
            "gefangene Tiere?": {"sortiert": ..., "gemischt": ..., "besser": "Schnabelhöhe"},
        },
        tolerance=0.006,
    ),
    "own_cross_validation": Exercise(
        solution="""
            def own_cross_validation(x, y, k):
                predictions = np.zeros(len(y))
                scores = []
                for block in np.array_split(np.arange(len(y)), k):
                    model = reglab.fit(np.delete(x, block), np.delete(y, block))
                    predictions[block] = model.predict(x[block])
                    scores.append(reglab.r2(y[block], predictions[block]))
                return np.mean(scores), np.mean((y - predictions) ** 2)
        """,
        explanation="In jedem Durchgang entsteht ein neues Modell, das den Testblock nicht kennt. "
        "Das R² wird je Block berechnet und gemittelt, der MSE einmal am Ende. So zählt in ihm "
        "jede Zeile gleich viel, auch wenn die Blöcke verschieden groß sind.",
        hints=(
            "Abschnitt 2.4 zeigt einen Durchgang. Wiederholen Sie ihn für jeden Block.",
            "Sammeln Sie die Test-R² in einer Liste und die Vorhersagen in einem Array: "
            "`predictions[block] = model.predict(x[block])`.",
        ),
        mistakes={
            "Ihre Gerade kennt den Testblock schon. Passen Sie in jedem Durchgang eine neue an, "
            "ohne ihn.": _scored(seen=True),
            "Das ist das R² über alle Vorhersagen. Gefragt ist das Mittel der k Test-R².": (
                _scored(lambda rounds: r2(*np.hstack(rounds)))
            ),
            "Zielwerte und Vorhersagen sind in R² vertauscht: erst y, dann ŷ.": (
                _scored(lambda rounds: _mean_r2([pair[::-1] for pair in rounds]))
            ),
            "Sie mitteln die MSE der Blöcke. Bei ungleichen Blöcken ist das nicht dasselbe wie "
            "der MSE über alle Vorhersagen.": (
                _scored(error=lambda rounds: sum(_mse([pair]) for pair in rounds) / len(rounds))
            ),
            "Das ist die Summe der quadrierten Residuen. Der MSE ist ihr Mittel.": (
                _scored(error=lambda rounds: squared_error(*np.hstack(rounds)))
            ),
            "Sie werten nur den ersten Block aus. Steht das return in der Schleife?": (
                _scored(lambda rounds: _mean_r2(rounds[:1]), lambda rounds: _mse(rounds[:1]))
            ),
        },
        without=["reglab.cross_validate", "reglab.search", "sklearn.cross_val_predict"],
        trials=(
            (*_trial([0, 4, 1, 5, 2, 6], [1, 9, 4, 10, 4, 15]), 3),
            (*_trial([3, 1, 4, 7, 5, 9, 2], [5, 8, 4, 1, 5, -2, 6]), 2),
            (*_trial([2, 7, 1, 8, 3, 6, 4, 9, 5, 0], [3, 8, 1, 7, 5, 5, 3, 9, 7, 2]), 4),
        ),
    ),
}

QUIZZES = {
    "kleinstes_r2": Quiz(
        "Sie dürfen eine beliebig schlechte Gerade durch die Ringdaten legen. Wie klein kann R² "
        "dabei werden?",
        {
            "Nicht kleiner als 0, denn R² ist ein Quadrat.": "Der Name täuscht. R² ist 1 minus ein "
            "Bruch, und dieser Bruch kann größer als 1 sein.",
            "Nicht kleiner als −1, denn nach oben ist bei 1 Schluss.": "Diese Schranke hat R² "
            "nicht. Schon ein dreimal so großer Fehler wie beim Mittelwertmodell ergibt −2.",
            "Beliebig klein, es gibt keine untere Grenze.": "Der Nenner steht fest, der Fehler im "
            "Zähler kann beliebig wachsen. Dazu genügt es, die Gerade zu verschieben.",
        },
        right=2,
    ),
    "zwei_aehnliche_testwerte": Quiz(
        "Die Zeilen 5 und 10 haben die Umfänge 47,7 mm und 47,8 mm. Als Testzeilen werden beide "
        "auf weniger als 1 mm genau vorhergesagt. Welches Test-R² erwarten Sie?",
        {
            "Knapp unter 1": "Klein im Vergleich wozu? R² misst den Fehler "
            "an der Streuung der Testwerte, und die ist hier winzig.",
            "Weit unter 0": "Der Mittelwert 47,75 verfehlt beide "
            "Werte nur um 0,05 mm. Dagegen sieht selbst eine gute Gerade schlecht aus.",
            "Etwa 0,86": "So viel erreicht die Gerade auf den Trainingsdaten. "
            "Das Test-R² hat aber seinen eigenen Nenner, aus nur zwei Werten.",
        },
        right=1,
    ),
    "ein_block_je_zeile": Quiz(
        "Sie stellen bei zehn Zeilen k = 10 ein. Was wird aus dem Mittel der zehn Test-R²?",
        {
            "Es lässt sich gar nicht berechnen.": "Jeder Block enthält nur einen Wert, und der ist "
            "sein eigener Mittelwert. Alle zehn Nenner sind 0.",
            "Es wird besonders zuverlässig.": "Jedes Modell lernt zwar aus neun Zeilen. Aber wie "
            "lautet der Nenner von R² bei einer einzigen Testzeile?",
            "Es wird gleich dem Trainings-R².": "Auch bei k = 10 kennt kein Modell seine "
            "Testzeile. Sehen Sie sich den Nenner von R² an.",
        },
        right=0,
    ),
    "letzter_block_ungemischt": Quiz(
        "Sie teilen die 342 Pinguine ohne Mischen in fünf Blöcke. Was prüft der letzte Durchgang?",
        {
            "Wie gut das Modell ein typisches Tier trifft.": "Dafür müsste der Block alle Arten "
            "enthalten. Die letzten 68 Zeilen sind aber lauter Zügelpinguine.",
            "Wie gut das Modell seine Trainingsdaten trifft.": "Trainings- und Testzeilen bleiben "
            "auch ohne Mischen getrennt. Sie sind einander nur nicht mehr ähnlich.",
            "Wie gut das Modell eine unbekannte Art trifft.": "Alle 68 Zügelpinguine liegen im "
            "Testblock. Im Training kommt kein einziger vor.",
        },
        right=2,
    ),
    "sieger_auf_testdaten": Quiz(
        "Sie bewerten 200 Modelle auf denselben 20 Testzeilen und behalten das beste. Wie wird es "
        "voraussichtlich auf neuen Daten abschneiden?",
        {
            "Genauso gut, es hat die Testzeilen nie gesehen.": "Beim Anpassen nicht, aber Sie "
            "haben es anhand dieser Zeilen ausgesucht. Auch das ist Lernen.",
            "Schlechter, denn zu seinem Sieg gehörte Glück.": "Unter vielen Kandidaten gewinnt oft "
            "einer, der zufällig zu diesen Zeilen passt. Der Zufall wiederholt sich nicht.",
            "Besser, denn es hat sich gegen 199 durchgesetzt.": "Je mehr Kandidaten antreten, "
            "desto eher hat einer von ihnen einfach Glück. Das schönt seinen Wert.",
        },
        right=1,
    ),
}
