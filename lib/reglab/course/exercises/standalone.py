"""Quiz questions for export, in place of those that rely on the notebook around them.

Each states the data or the experiment that its options and their reasons refer to.
"""

from dataclasses import replace

from reglab.assessment.quiz import Quiz
from reglab.datasets import load
from reglab.formatting import format_number

_SINE = (
    "Die wahre Funktion ist die Welle f(x) = sin(2πx). Eine Stichprobe misst sie an 20 Stellen von "
    "0 bis 1, mit normalverteiltem Rauschen der Standardabweichung σ"
)
_RING = (
    "Für zehn Personen soll eine Gerade den Ringfingerumfang aus der Körpergröße vorhersagen:"
    "\n\n{ring}\n\n"
)
_AUTO = (
    "Ein Polynom soll die Reichweite von Autos (Meilen je Gallone) aus fünf Merkmalen vorhersagen, "
    "darunter Hubraum, Leistung und Gewicht."
)
# "{ring}" and "{stern}" stand for those datasets as tables.
QUESTIONS = {
    "beste_gerade_trifft": _RING + "Durch wie viele dieser zehn Punkte geht die Gerade mit dem "
    "kleinsten quadratischen Fehler L genau hindurch?",
    "lernrate_verzehnfachen": "Mit der Lernrate η = 0,01 nähert sich ein Gradientenabstieg dem "
    "Minimum des quadratischen Fehlers L einer Geraden. Was erwarten Sie für die zehnfache "
    "Lernrate η = 0,1?",
    "kleinstes_r2": "Sie dürfen eine beliebig schlechte Gerade durch zehn Punkte mit verschiedenen "
    "Zielwerten legen. Wie klein kann R² dabei werden?",
    "zwei_aehnliche_testwerte": _RING + "Die Zeilen 5 und 10 haben die Umfänge 47,7 mm und "
    "47,8 mm. Als Testzeilen werden beide auf weniger als 1 mm genau vorhergesagt. Welches Test-R² "
    "erwarten Sie?",
    "ein_block_je_zeile": "Sie bewerten eine Gerade auf zehn Zeilen durch Kreuzvalidierung mit "
    "k = 10 Blöcken. Was wird aus dem Mittel der zehn Test-R²?",
    "letzter_block_ungemischt": "Eine Tabelle mit 342 Pinguinen ist nach der Art sortiert: erst "
    "151 Adeliepinguine, dann 123 Eselspinguine, zuletzt 68 Zügelpinguine. Für eine "
    "Kreuzvalidierung teilen Sie sie ohne Mischen in fünf Blöcke. Was prüft der letzte Durchgang?",
    "hohes_r2_gutes_modell": "Eine Gerade sagt Hauspreise aus der Wohnfläche voraus und erreicht "
    "R² = 0,93. Was folgt daraus?",
    "theta_in_gleichen_schritten": "Das Modell θ₀ + θ₁·x + θ₂·x² sagt den Preis eines Hauses in "
    "EUR aus seiner Fläche x in m² voraus. Sie erhöhen θ₂ von 20 auf 30 und dann auf 40. Wie "
    "ändert sich die Vorhersage für ein Haus mit 300 m²?",
    "trainings_r2_und_grad": "Sie passen Polynome mit kleinsten Quadraten an dieselben Daten an "
    "und erhöhen den Grad Schritt für Schritt von 1 bis 9. Was macht das Trainings-R²?",
    "ein_punkt_wandert": "Ein Polynom vom Grad 9 geht genau durch diese zehn Punkte:\n\n{stern}\n\n"
    "Der Punkt bei x = 5 rückt um 10 nach oben, und Sie passen neu an. Wo ändert sich das Polynom "
    "zwischen x = 1 und x = 10 am stärksten?",
    "welcher_grad_schwankt": f"{_SINE} = 0,3. Sie ziehen immer neue Stichproben und passen jedes "
    "Mal Polynome vom Grad 1 und vom Grad 12 an. Was beobachten Sie?",
    "rauschen_und_bester_grad": f"{_SINE}. Das Rauschen wächst von σ = 0,1 auf σ = 0,6. Was "
    "geschieht mit dem Polynomgrad, der den kleinsten Testfehler hat?",
    "mehr_daten_fuer_die_gerade": f"{_SINE} = 0,3. Eine Gerade hat damit einen Test-MSE von etwa "
    "0,3; die wahre Funktion käme auf 0,09. Was erreicht die Gerade mit 200 Beispielen?",
    "jenseits_der_daten": "Ein Polynom vom Grad 3 lernt aus 200 verrauschten Beispielen zwischen "
    "x = 0 und x = 1. Es erreicht dort im Training wie im Test R² = 0,86. Was sagt das über die "
    "Vorhersage bei x = 1,5?",
    "ridge_trainingsfehler": "Sie passen ein Polynom mit Ridge an und erhöhen λ bei festem Grad. "
    "Was macht das R² auf den Trainingsdaten?",
    "ridge_meter": _RING + "Sie passen mit Ridge und λ = 200 an, ohne zu standardisieren. Dann "
    "geben Sie die Körpergröße in Metern statt in Zentimetern an und lassen λ stehen. Was wird aus "
    "der Ridge-Geraden?",
    "ridge_schrumpfen": "Sie passen ein Polynom vom Grad 9 mit Ridge an, und λ wächst von 0 an. "
    "Was gilt dabei immer für die Parameter θ₁ bis θ₉?",
    "gerade_oder_grad_neun": f"{_SINE} = 0,3. Wir lernen aus 200 Stichproben 200 Geraden und 200 "
    "Polynome vom Grad 9. Bei welchen liegt das Mittel der Kurven näher am wahren Sinus?",
    "viermal_so_viele_beispiele": f"{_SINE} = 0,3. An viele Stichproben wird je eine Gerade "
    "angepasst. Ihre Vorhersagen bei x₀ = 0,2 haben eine Streuung (Standardabweichung) und im "
    "Mittel einen Versatz zum wahren Wert. Was geschieht dort, wenn die Geraden aus 80 statt aus "
    "20 Beispielen lernen?",
    "was_lambda_tauscht": f"{_SINE} = 0,3. Sie passen ein Polynom vom Grad 14 mit Ridge auf "
    "standardisierten Potenzen an und erhöhen λ von 0,001 auf 1. Was geschieht mit Bias² und "
    "Varianz?",
    "normale_verdoppeln": "Die Gerade h(x) = ⟨β, x⟩ − β₀ = 0 hat den Normalenvektor β und den "
    "Stützvektor a. Sie verdoppeln β und lassen a, wie er ist. Was geschieht mit der Geraden?",
    "ferner_punkt_richtig": "Ein Klassifikator ist mit kleinsten Quadraten an die Labels +1 und −1 "
    "angepasst, und seine Grenze trennt fehlerfrei. Ein Punkt der Klasse +1 kommt hinzu, sehr weit "
    "draußen auf der richtigen Seite. Was geschieht, wenn Sie neu anpassen?",
    "grad_drei_ohne_strafe": f"{_AUTO} Die fünffache Kreuzvalidierung auf 314 Zeilen ergibt für "
    "Grad 3 mit seinem besten λ fast denselben Fehler wie für Grad 2. Wie schneidet Grad 3 mit "
    "seinen 56 Parametern und stark korrelierten Spalten ab, wenn Sie λ auf 0 stellen?",
    "schlussnote_enttaeuscht": "Sie bewerten Ihr fertiges Modell auf zurückgehaltenen Testdaten. "
    "Der Testfehler ist größer als erhofft. Mit einer anderen zufälligen Aufteilung fällt er "
    "deutlich kleiner aus. Welche Zahl berichten Sie?",
    "jeder_wert_im_bereich": f"{_AUTO} Die Autos im Training haben 46 bis 230 hp, und die starken "
    "sind alle groß und schwer. Sie fragen nach einem Wagen mit 220 hp, der in allen anderen "
    "Merkmalen ganz gewöhnlich ist. Ist die Vorhersage verlässlich?",
}


def make_standalone(name: str, quiz: Quiz) -> Quiz:
    """Return `quiz` with its entry of `QUESTIONS` as the question, if `name` has one."""
    if name not in QUESTIONS:
        return quiz
    tables = {dataset: _format_table(dataset) for dataset in ("ring", "stern")}
    return replace(quiz, question=QUESTIONS[name].format_map(tables))


def _format_table(dataset: str) -> str:
    """Return the dataset as a Markdown table whose rows are numbered from 1."""
    table = load(dataset)
    rows = [
        ["Zeile", *table.columns],
        ["--:"] * (1 + len(table.columns)),
        *(
            [str(index), *map(format_number, row)]
            for index, row in enumerate(table.to_numpy(), start=1)
        ),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
