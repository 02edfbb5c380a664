"""The chapters of the course. A new chapter is one entry of `CHAPTERS`.

The chapters of the second part, from 10 on, have `is_optional=True`.
"""

from pathlib import Path
from typing import Any

from reglab.assessment.outline import Chapter, Outline
from reglab.resources import NOTEBOOKS

CHAPTERS = [
    Chapter(
        1,
        "Grundlagen",
        "01_grundlagen.ipynb",
        {
            "1.3": "Wie gut passt eine Gerade?",
            "1.4": "Der Fehler als Landschaft",
            "1.5": "Die Normalengleichungen",
            "1.6": "Gibt es immer genau eine Lösung?",
            "1.7": "Der Gradientenabstieg",
            "1.8": "Warum man Merkmale standardisiert",
            "1.9": "Welchen Weg nimmt man?",
        },
    ),
    Chapter(
        2,
        "Evaluation",
        "02_evaluation.ipynb",
        {
            "2.1": "Das Bestimmtheitsmaß",
            "2.2": "Trainingsdaten und Testdaten",
            "2.4": "Kreuzvalidierung",
            "2.6": "Das beste von vielen Modellen",
            "2.7": "Wie viele Blöcke, wie viele Modelle?",
        },
    ),
    Chapter(
        3,
        "Nichtlineare Modelle",
        "03_nichtlineare_modelle.ipynb",
        {
            "3.2": "Residuen ansehen",
            "3.4": "Linear in θ, gekrümmt in x",
            "3.5": "Mehrere Merkmale erweitern",
        },
    ),
    Chapter(
        4,
        "Über- und Unteranpassung",
        "04_ueber_und_unteranpassung.ipynb",
        {
            "4.3": "Zwei Arten, falsch zu liegen",
            "4.4": "Training und Test laufen auseinander",
            "4.6": "Den Grad per Kreuzvalidierung wählen",
            "4.7": "Helfen mehr Daten? (Vertiefung)",
        },
    ),
    Chapter(
        5,
        "Regularisierung",
        "05_regularisierung.ipynb",
        {
            "5.1": "Ein Preis für große Parameter",
            "5.2": "Die Lösung in geschlossener Form",
            "5.3": "Warum θ₀ frei bleibt",
            "5.5": "Ridge hängt von den Einheiten ab",
            "5.6": "Zu wenig und zu viel",
        },
    ),
    Chapter(
        6,
        "Bias und Varianz",
        "06_bias_varianz.ipynb",
        {
            "6.1": "Erwartungswert und Varianz",
            "6.2": "Schätzer und ihr Bias",
            "6.3": "Die beste mögliche Vorhersage",
            "6.6": "Die Zerlegung",
            "6.8": "Die U-Kurve",
            "6.10": "Der Fluch der Dimension",
        },
    ),
    Chapter(
        7,
        "Klassifikation",
        "07_klassifikation.ipynb",
        {
            "7.1": "Von der Zahl zur Klasse",
            "7.3": "Hyperebenen",
            "7.4": "Die Hessesche Normalform",
            "7.5": "Welche Grenze ist die beste?",
            "7.7": "Erste Schwäche: zu viele Hyperebenen",
            "7.8": "Zweite Schwäche: keine passende Hyperebene",
        },
    ),
    Chapter(8, "Eigene Daten", "08_eigene_daten.ipynb"),
    Chapter(
        10,
        "Lasso und Merkmalsauswahl",
        "10_lasso.ipynb",
        {
            "10.2": "Soft Thresholding",
            "10.3": "Raute und Kreis",
            "10.4": "Koeffizientenpfade und die Wahl von λ",
            "10.5": "Zwillingsspalten und Elastic Net",
            "10.6": "Merkmalsauswahl",
            "10.7": "Die Auswahl gehört in die Kreuzvalidierung",
        },
        is_optional=True,
    ),
    Chapter(
        11,
        "Verlust und Likelihood",
        "11_verlust_und_likelihood.ipynb",
        {
            "11.1": "Hypothesenraum, Verlust und Risiko",
            "11.2": "Die beste Konstante",
            "11.3": "Ausreißer: absoluter Verlust und Huber-Verlust",
            "11.4": "Maximum Likelihood",
            "11.5": "Ridge und Lasso als MAP-Schätzer",
            "11.6": "Batch, Mini-Batch und stochastischer Gradientenabstieg",
            "11.7": "Early Stopping",
        },
        is_optional=True,
    ),
    Chapter(
        12,
        "Unsicherheit",
        "12_unsicherheit.ipynb",
        {
            "12.1": "Kovarianz und Korrelation",
            "12.2": "Die Parameter sind Zufallsvariablen",
            "12.3": "Standardfehler und Konfidenzintervall",
            "12.4": "Der t-Wert und der p-Wert",
            "12.5": "Konfidenzintervall und Vorhersageintervall",
            "12.6": "Der Bootstrap",
            "12.7": "Multikollinearität",
            "12.8": "Dummys, Interaktionen und Logarithmen",
            "12.9": "Eine Messreihe aus dem Labor",
        },
        is_optional=True,
    ),
]
OUTLINE = Outline(CHAPTERS, NOTEBOOKS)
CHAPTER_TITLES = {chapter.number: chapter.title for chapter in CHAPTERS}


def locate_tasks(directory: Path = NOTEBOOKS) -> list[dict[str, Any]]:
    """Return `Outline.locate_tasks` for the copy of the course in `directory`."""
    return OUTLINE.locate_tasks(directory)
