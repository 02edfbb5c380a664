"""The start page's warm-up, which only shows how exercises and quizzes are used."""

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz

EXERCISES = {
    "warm_up": Exercise(
        solution="warm_up = 2 + 0.5 * 7",
        explanation="Sie setzen 7 für $x$ ein: $2 + 3{,}5 = 5{,}5$. Statt der Zahl dürfen Sie "
        "immer auch die Rechnung hinschreiben.",
        hints=["Setzen Sie 7 für $x$ ein.", "In Python lautet das Produkt `0.5 * 7`."],
        mistakes={
            "Punkt vor Strich: Nur die 0,5 wird mit x multipliziert.": (2 + 0.5) * 7,
            "Das ist erst 0,5 · x. Die 2 kommt noch dazu.": 0.5 * 7,
        },
    ),
}

QUIZZES = {
    "standbild": Quiz(
        "Sie öffnen morgen ein gespeichertes Kapitel. Die Abbildungen sind da, aber die Regler "
        "fehlen. Was tun Sie?",
        {
            "Ich installiere den Kurs neu.": "Das ist nicht nötig: Ein Notebook speichert von "
            "jeder Abbildung nur das Standbild.",
            "Ich wähle Run → Run All Cells.": "Die Regler brauchen ein laufendes Python. Ihre "
            "Lösungen der Aufgaben bleiben dabei stehen.",
            "Ich lösche das Notebook.": "Dann bekämen Sie beim nächsten Start zwar ein frisches, "
            "aber Ihre Lösungen wären weg, und die Regler fehlten auch dort.",
        },
        right=1,
    ),
}
