"""Exercises and quizzes of chapter 8. None of them depends on the student's file."""

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.inputs import Array

_HONEST = {"Fläche", "Baujahr", "Kilometer zum Zentrum"}


def _rmse(residuals: Array) -> float:
    return float(np.sqrt(np.mean(residuals**2)))


EXERCISES = {
    "rows_left": Exercise(
        solution="""
            area = np.array([54, 71, np.nan, 88, 45, 62])
            year = np.array([1962, np.nan, 1995, 2010, np.nan, 1978])
            floor = np.array([np.nan, np.nan, 1, 3, 2, 4])
            rent = np.array([610, 790, 850, np.nan, 520, 700])


            def complete(*columns):
                return int(np.isfinite(columns).all(axis=0).sum())


            # Es zählen die gewählten Merkmale und die Zielvariable.
            rows_left = {
                "A": complete(rent, area),
                "B": complete(rent, area, year),
                "C": complete(rent, area, year, floor),
            }
        """,
        explanation="Zeile 4 fällt immer weg, denn ihr fehlt die Miete, und Zeile 3 wegen der "
        "Fläche. Das Baujahr kostet die Zeilen 2 und 5. Die Etage kostet nur noch Zeile 1, denn "
        "Zeile 2 ist schon weg. Jedes Merkmal mit Lücken bezahlen Sie mit Beispielen.",
        hints=[
            "Decken Sie die Spalten ab, die das Modell nicht benutzt.",
            "Auch die Zielvariable wird benutzt. Eine Zeile mit zwei Lücken fällt nur einmal weg.",
        ],
        mistakes={
            "Auch ohne Zielwert taugt eine Zeile nicht als Beispiel.": {"A": 5, "B": 3, "C": ...},
            "Lücken in Spalten, die das Modell nicht benutzt, kosten keine Zeile.": {
                "A": 1,
                "B": 1,
                "C": ...,
            },
            "Das sind die weggelassenen Zeilen. Gefragt ist, wie viele bleiben.": {
                "A": 2,
                "B": 4,
                "C": ...,
            },
            "Zählen Sie Zeilen, nicht Lücken: Zeile 2 hat zwei Lücken und fällt einmal weg.": {
                "A": ...,
                "B": ...,
                "C": 0,
            },
        },
    ),
    "indicator_columns": Exercise(
        solution="""
            def indicator_columns(labels):
                levels = np.unique(labels)[1:]  # sortiert, ohne die erste
                return np.column_stack([labels == level for level in levels]) * 1.0
        """,
        explanation="Die erste Ausprägung erkennt das Modell daran, dass alle Spalten 0 sind. "
        "Hätte sie eine eigene Spalte, ergäben alle zusammen die Einsenspalte, und ohne Ridge wäre "
        "θ nicht eindeutig. Jeder Parameter misst nun den Unterschied zur ersten Ausprägung.",
        hints=[
            "`np.unique(labels)` liefert die Ausprägungen, alphabetisch sortiert.",
            "`labels == level` ist schon eine Spalte. `np.column_stack` stellt mehrere "
            "nebeneinander.",
        ],
        mistakes={
            "Das ist eine Spalte zu viel. Die alphabetisch erste Ausprägung bekommt keine.": (
                lambda labels: labels[:, None] == np.unique(labels)
            ),
            "Sie lassen die letzte Ausprägung weg. Verlangt ist es für die erste.": (
                lambda labels: labels[:, None] == np.unique(labels)[:-1]
            ),
            "Zeilen und Spalten sind vertauscht: Jedes Beispiel braucht eine Zeile.": (
                lambda labels: np.unique(labels)[1:, None] == labels
            ),
            "Sie nummerieren die Ausprägungen durch. Gesucht sind Spalten aus 0 und 1.": (
                lambda labels: np.unique(labels, return_inverse=True)[1]
            ),
            "Sortieren Sie die Ausprägungen alphabetisch, nicht nach ihrem ersten Auftreten.": (
                lambda labels: labels[:, None] == np.array(list(dict.fromkeys(labels))[1:])
            ),
        },
        trials=[
            (np.array(["USA", "Japan", "USA", "Europa", "Japan"]),),
            (np.array(["nein", "ja", "ja"]),),
            (np.array(["West", "Nord", "Ost", "Nord", "Mitte", "West"]),),
        ],
    ),
    "honest_features": Exercise(
        solution="""
            # Vor der Vermietung bekannt und sachlich mit der Miete verbunden:
            honest_features = {"Fläche", "Baujahr", "Kilometer zum Zentrum"}
        """,
        explanation="Kaution und Preis je m² werden aus der Miete berechnet. Mit ihnen sähe selbst "
        "der Test glänzend aus, aber bei einer neuen Wohnung kennen Sie beide nicht. Die "
        "Objektnummer ist ein Name, der nur wie eine Zahl aussieht.",
        hints=[
            "Stellen Sie sich eine Wohnung vor, deren Miete noch niemand festgelegt hat. Welche "
            "Spalten können Sie ausfüllen?",
            "Fragen Sie dann bei jeder übrigen Spalte, ob ihre Zahl etwas misst.",
        ],
        mistakes={
            "Die Kaution steht erst fest, wenn die Miete feststeht. Das ist ein Datenleck.": (
                _HONEST | {"Kaution"}
            ),
            "Im Preis je m² steckt die Miete schon drin. Das ist ein Datenleck.": (
                _HONEST | {"Preis je m²"}
            ),
            "Zwei dieser Spalten kennen Sie erst, wenn die Miete feststeht.": (
                _HONEST | {"Kaution", "Preis je m²"}
            ),
            "Die Objektnummer ist zwar bekannt, aber sie misst nichts.": _HONEST | {"Objektnummer"},
            "Das Baujahr ist kein bloßer Name: Es misst das Alter.": _HONEST - {"Baujahr"},
            "Auch die Lage ist vorher bekannt.": _HONEST - {"Kilometer zum Zentrum"},
        },
    ),
    "final_errors": Exercise(
        solution="""
            def final_errors(y_train, y_test, y_hat):
                own = np.sqrt(np.mean((y_test - y_hat) ** 2))
                # Auch das Mittelwertmodell lernt nur aus den Trainingsdaten.
                mean = np.sqrt(np.mean((y_test - y_train.mean()) ** 2))
                return own, mean
        """,
        explanation="Beide Modelle treten unter denselben Bedingungen an: Sie lernen aus den "
        "Trainingsdaten und werden an den Testdaten gemessen. Den Mittelwert der Testdaten kennt "
        "vorher niemand.",
        hints=[
            "Erst quadrieren, dann mitteln, zuletzt die Wurzel ziehen.",
            "Das Mittelwertmodell sagt für jede Testzeile dieselbe Zahl voraus. Aus welchen Daten "
            "darf es sie lernen?",
        ],
        mistakes={
            "Ihr Mittelwertmodell kennt die Testdaten. Es darf nur aus y_train lernen.": (
                lambda y, yt, y_hat: (_rmse(yt - y_hat), yt.std())
            ),
            "Messen Sie auch das Mittelwertmodell an den Testdaten.": (
                lambda y, yt, y_hat: (_rmse(yt - y_hat), y.std())
            ),
            "Das ist der MSE. Es fehlt noch die Wurzel.": (
                lambda y, yt, y_hat: (_rmse(yt - y_hat) ** 2, _rmse(yt - y.mean()) ** 2)
            ),
            "Unter der Wurzel steht der Mittelwert der Quadrate, nicht ihre Summe.": (
                lambda y, yt, y_hat: (np.linalg.norm(yt - y_hat), np.linalg.norm(yt - y.mean()))
            ),
            "Die Reihenfolge ist vertauscht: erst das Modell, dann das Mittelwertmodell.": (
                lambda y, yt, y_hat: (_rmse(yt - y.mean()), _rmse(yt - y_hat))
            ),
        },
        trials=[
            (np.array([1.0, 2, 6]), np.array([2.0, 10]), np.array([3.0, 9])),
            (np.array([-4.0, 0, 1]), np.array([-3.0, 2, 0, 5]), np.array([4.0, -2, 1, 0])),
            (np.array([8.0, 12, 9, 15]), np.array([7.0, 14, 9]), np.array([8.0, 12, 9.5])),
        ],
    ),
    "leaves_range": Exercise(
        solution="""
            def leaves_range(X_train, X_new):
                low, high = X_train.min(axis=0), X_train.max(axis=0)  # je Spalte
                return ((X_new < low) | (X_new > high)).any(axis=1)  # je Zeile
        """,
        explanation="Jedes Merkmal hat seinen eigenen Bereich, und ein einziger Wert außerhalb "
        "genügt. Die Prüfung zieht einen Quader um die Daten. Seine Ecken können leer sein: "
        "Ungewohnte Kombinationen findet sie nicht.",
        hints=[
            "`X_train.min(axis=0)` liefert das Minimum jeder Spalte.",
            "Verknüpfen Sie zwei Vergleiche mit `|` und fassen Sie jede Zeile mit `any` zusammen.",
        ],
        mistakes={
            "Jedes Merkmal hat seinen eigenen Bereich. Bilden Sie min und max je Spalte.": (
                lambda X, new: ((new < X.min()) | (new > X.max())).any(axis=1)
            ),
            "Es genügt, wenn ein einziges Merkmal außerhalb liegt.": (
                lambda X, new: ((new < X.min(axis=0)) | (new > X.max(axis=0))).all(axis=1)
            ),
            "Ein Wert genau auf dem Rand gehört noch zum Bereich.": (
                lambda X, new: ((new <= X.min(axis=0)) | (new >= X.max(axis=0))).any(axis=1)
            ),
            "Auch ein zu kleiner Wert liegt außerhalb.": (
                lambda X, new: (new > X.max(axis=0)).any(axis=1)
            ),
        },
        trials=[
            (
                np.array([[1.0, 10], [3, 30], [2, 50]]),
                np.array([[2.0, 20], [5, 20], [3, 10], [2, 5], [0, 20], [5, 5]]),
            ),
            (np.array([[4.0], [8], [6]]), np.array([[3.0], [7], [9]])),
            (np.array([[0.0, 5, -2], [1, 7, 2]]), np.array([[0.5, 6, 0], [0.5, 6, 3]])),
        ],
    ),
    "penguin_study": Exercise(
        solution="""
            birds = reglab.load("penguins")
            birds["männlich"] = birds["Geschlecht"].map({"männlich": 1, "weiblich": 0})
            columns = ["Flossenlänge (mm)", "männlich"]
            A, b = reglab.examples(birds, "Masse (g)", columns)

            A_train, A_test, b_train, b_test = reglab.split(A, b, 0.2, seed=0)
            study = reglab.tune(A_train, b_train, degrees=[1, 2, 3])
            result = study.score(A_test, b_test)
            penguin_study = {
                "Zeilen": len(b),
                "RMSE": result.rmse,
                "Mittelwertmodell": result.mean_rmse,
            }
        """,
        explanation="Bei 11 der 344 Pinguine fehlt das Geschlecht, also bleiben 333. Das Modell "
        "liegt typischerweise um 347 g daneben, das Mittelwertmodell um 858 g. Die beiden Merkmale "
        "lohnen sich also, auch wenn sie keine Waage ersetzen.",
        hints=[
            "Machen Sie aus „Geschlecht“ mit `.map` eine Spalte aus 0 und 1. Es nimmt ein "
            "Dictionary, das jedem Text seine Zahl zuordnet.",
            "Danach folgen `reglab.examples`, `reglab.split`, `reglab.tune` und zuletzt `.score`.",
        ],
        mistakes={
            "Bei einigen Pinguinen ist das Geschlecht unbekannt. Ein Vergleich mit == macht aus "
            "diesen Lücken eine 0, .map lässt sie stehen. Oder fehlt das Merkmal ganz?": {
                "Zeilen": 342,
                "RMSE": ...,
                "Mittelwertmodell": ...,
            },
            "Das sind alle Zeilen der Tabelle. Wie viele verwendet reglab.examples?": {
                "Zeilen": 344,
                "RMSE": ...,
                "Mittelwertmodell": ...,
            },
            "Das sind nur die Trainingszeilen. Gefragt ist die Zahl vor dem Aufteilen.": {
                "Zeilen": 266,
                "RMSE": ...,
                "Mittelwertmodell": ...,
            },
        },
        tolerance=1,
    ),
    "rent_by_location": Exercise(
        solution="""
            def rent(area, center, suburb):
                return 120 + 8 * area + 90 * center - 40 * suburb + 3 * area * center


            rent_by_location = {
                "Land": rent(50, 0, 0),  # die Referenz: Beide Indikatorspalten sind 0.
                "Zentrum": rent(50, 1, 0),
                "Steigung im Zentrum": rent(51, 1, 0) - rent(50, 1, 0),
                "Zentrum minus Vorort": rent(80, 1, 0) - rent(80, 0, 1),
            }
        """,
        explanation="Setzen Sie die Indikatorspalten ein, dann bleibt für jede Lage eine Gerade: "
        "120 + 8x auf dem Land, 80 + 8x im Vorort und 210 + 11x im Zentrum. Wegen der "
        "Wechselwirkung hängt der Aufschlag für das Zentrum von der Fläche ab. Die 90 € allein "
        "gälten für eine Wohnung von 0 m².",
        hints=[
            "Für welche Lage sind z und v beide 0?",
            "Schreiben Sie für jede Lage die Gerade auf. Im Zentrum ist z = 1, also wird aus "
            "3·x·z der Summand 3x.",
        ],
        mistakes={
            "Im Zentrum ist z = 1. Dann zählt auch die Wechselwirkung 3·x·z.": {
                "Land": ...,
                "Zentrum": 610,
                "Steigung im Zentrum": ...,
                "Zentrum minus Vorort": ...,
            },
            "Die 3 ist nur der Unterschied zur Steigung der Referenz.": {
                "Land": ...,
                "Zentrum": ...,
                "Steigung im Zentrum": 3,
                "Zentrum minus Vorort": ...,
            },
            "Die 8 ist die Steigung der Referenz. Im Zentrum kommt die Wechselwirkung dazu.": {
                "Land": ...,
                "Zentrum": ...,
                "Steigung im Zentrum": 8,
                "Zentrum minus Vorort": ...,
            },
            "Das ist der Abstand der Geraden bei 0 m². Er wächst mit der Fläche.": {
                "Land": ...,
                "Zentrum": ...,
                "Steigung im Zentrum": ...,
                "Zentrum minus Vorort": 130,
            },
            "Das ist der Abstand zum Land. Der Vorort liegt noch 40 € darunter.": {
                "Land": ...,
                "Zentrum": ...,
                "Steigung im Zentrum": ...,
                "Zentrum minus Vorort": 330,
            },
        },
    ),
}

QUIZZES = {
    "postleitzahl_als_merkmal": Quiz(
        "Eine Tabelle mit Mieten hat eine Spalte „Postleitzahl“, die als Zahl gelesen wurde. Was "
        "geschieht, wenn Sie sie unverändert als Merkmal einer Geraden verwenden?",
        {
            "Das Modell lernt für jeden Ort ein eigenes Mietniveau.": "Dafür bräuchte es eine "
            "Spalte je Ort. Zu einer Spalte gehört nur eine Steigung.",
            "Die Anpassung bricht mit einer Fehlermeldung ab.": "Dem Verfahren ist jede Zahl "
            "recht. Ob sie etwas misst, können nur Sie beurteilen.",
            "Das Modell hält 40000 für die Mitte von 20000 und 60000.": "Es rechnet mit der "
            "Postleitzahl wie mit einem Messwert, obwohl sie nur ein Name ist.",
            "Das Standardisieren macht die Spalte unschädlich.": "Es ändert nur Nullpunkt und "
            "Maßstab. Reihenfolge und Verhältnis der Abstände bleiben.",
        },
        right=2,
    ),
    "referenz_wechseln": Quiz(
        "Ein lineares Modell ohne Strafe sagt die Masse von Pinguinen aus der Flossenlänge und aus "
        "Indikatorspalten für die Art voraus. Sie machen eine andere Art zur Referenz und passen "
        "neu an. Was ändert sich?",
        {
            "Einige Parameter, aber keine einzige Vorhersage.": "Die Geraden bleiben, wo sie sind. "
            "Die Parameter messen ihre Höhe nur von einer anderen Art aus.",
            "Die Vorhersagen für die neue Referenz werden genauer.": "Jede Art hat so oder so "
            "ihre eigene Höhe. Die Referenz bekommt sie von θ₀, die anderen von θ₀ und ihrem "
            "Parameter zusammen.",
            "Die Steigung, denn sie gehört zur Referenz.": "Ohne Wechselwirkung teilen sich alle "
            "Arten eine Steigung, und sie wird aus allen Zeilen gelernt.",
            "Gar nichts.": "Der Parameter einer Indikatorspalte ist ein Unterschied zur Referenz. "
            "Mit ihr ändert er seinen Wert.",
        },
        right=0,
    ),
    "grad_drei_ohne_strafe": Quiz(
        "Mit den fünf Zahlenspalten von Auto MPG allein liegt Grad 3 bei seinem besten λ fast "
        "gleichauf mit Grad 2. Wie schneidet Grad 3 mit seinen 56 Parametern in der "
        "Kreuzvalidierung ab, wenn Sie λ auf 0 stellen?",
        {
            "Besser, denn nichts bremst mehr die Anpassung.": "Das gilt für die Trainingsdaten. "
            "Die Kreuzvalidierung misst an Zeilen, die das Modell nicht kennt.",
            "Deutlich schlechter, sogar schlechter als Grad 1.": "Ohne Strafe ist Grad 3 "
            "überangepasst: Der MSE verdoppelt sich von 15 auf 30. Grad 1 kommt auf gut 18.",
            "Etwa gleich, denn 314 Zeilen sind reichlich.": "Jeder Durchgang lernt aus rund 250 "
            "Zeilen. Das sind keine fünf je Parameter, und die Spalten sind stark korreliert.",
        },
        right=1,
    ),
    "schlussnote_enttaeuscht": Quiz(
        "Ihr Testfehler ist größer als erhofft. Mit seed=9 in reglab.split fällt er "
        "deutlich kleiner aus. Welche Zahl berichten Sie?",
        {
            "Die erste, denn diese Aufteilung stand vorher fest.": "Wer die Aufteilung nach dem "
            "Ergebnis aussucht, berichtet sein Glück. Nennen Sie ruhig dazu, wie stark der Fehler "
            "schwankt.",
            "Die zweite, denn auch sie stammt von Testdaten.": "Ausgewählt haben Sie diese "
            "Testdaten aber, weil sie leicht waren. Das Verfahren ist dadurch nicht besser.",
            "Den Trainingsfehler, denn er beruht auf mehr Zeilen.": "Er fällt systematisch zu "
            "günstig aus, weil das Modell diese Zeilen kennt.",
        },
        right=0,
    ),
    "jeder_wert_im_bereich": Quiz(
        "Die Autos im Training haben 46 bis 230 hp. Sie fragen nach einem Wagen mit 220 hp, der in "
        "allen anderen Merkmalen ganz gewöhnlich ist. Ist die Vorhersage verlässlich?",
        {
            "Ja, denn jeder einzelne Wert liegt im bekannten Bereich.": "Das genügt nur bei einem "
            "einzigen Merkmal. Starke Autos sind in diesen Daten immer auch groß.",
            "Ja, denn das Modell hat den Test ordentlich bestanden.": "Der Test spricht nur für "
            "Autos, die den Testautos ähneln.",
            "Nein, denn eine solche Kombination kam nie vor.": "Kein Auto in den Daten holt "
            "220 hp aus einem mittelgroßen Motor. Dort hat das Modell nie jemand geprüft.",
        },
        right=2,
    ),
}
