"""Counting the fits of a nested cross-validation."""

from fractions import Fraction

from reglab.assessment.practice.notation import format_equation, format_fraction, format_product
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import NumberField, Task


def create_nested_validation_task(rng: SeededRandom) -> Task:
    outer, inner = rng.draw_item([3, 4, 5, 6, 10]), rng.draw_integer(3, 5)
    degree_count, lam_count = rng.draw_integer(2, 6), rng.draw_integer(2, 7)
    m = outer * inner * rng.draw_integer(2, 12)
    candidates = degree_count * lam_count
    search_fits = inner * candidates
    total_fits = outer * (search_fits + 1)
    require_conditions(outer != inner, total_fits <= 1500)
    outer_rows = m * (outer - 1) // outer
    inner_rows = outer_rows * (inner - 1) // inner
    return Task(
        text=f"Ein Datensatz hat {m} Beispiele. Zur Wahl stehen {degree_count} Grade und "
        rf"{lam_count} Werte für $\lambda$, in jeder Kombination. Eine geschachtelte "
        f"Kreuzvalidierung hat außen {outer} Blöcke und innen {inner} Blöcke. In jeder äußeren "
        "Runde wird innen der beste Kandidat gesucht, dann auf allen Trainingsdaten der Runde neu "
        "angepasst und am äußeren Testblock bewertet.\n\nWie viele Anpassungen braucht eine innere "
        "Suche, und wie viele braucht das ganze Verfahren? Das endgültige Modell auf allen Daten "
        "zählt nicht mit. Aus wie vielen Beispielen lernt ein Modell der inneren Suche?",
        steps=[
            "Jeder Grad wird mit jedem Wert kombiniert. Die Zahl der Kandidaten:"
            + format_equation("c", format_product(degree_count, lam_count), candidates),
            "Eine innere Suche passt jeden Kandidaten für jeden inneren Block einmal an:"
            + format_equation(format_product(inner, candidates), search_fits),
            "Jede äußere Runde braucht eine Suche und eine Anpassung für deren Sieger:"
            + format_equation(rf"{outer} \cdot ({search_fits} + 1)", total_fits),
            "Erst wird ein äußerer Block zurückgelegt, dann vom Rest ein innerer:"
            + format_equation(
                rf"{m} \cdot {format_fraction(outer - 1, outer)} "
                rf"\cdot {format_fraction(inner - 1, inner)}",
                inner_rows,
            ),
        ],
        fields=[
            NumberField(
                "Kandidaten",
                candidates,
                {"Jeder Grad trifft auf jedes λ: Multiplizieren Sie.": degree_count + lam_count},
            ),
            NumberField(
                "Anpassungen einer inneren Suche",
                search_fits,
                {
                    "Das ist mit der Zahl der äußeren Blöcke gerechnet.": outer * candidates,
                    "Die Anpassung des Siegers folgt erst nach der Suche.": search_fits + 1,
                },
                formulas=[lambda entries: inner * entries[0]],
            ),
            NumberField(
                "Anpassungen insgesamt",
                total_fits,
                {
                    "Es fehlt in jeder äußeren Runde die Anpassung des Siegers.": total_fits
                    - outer,
                    "Jede äußere Runde passt ihren eigenen Sieger an.": total_fits - outer + 1,
                },
                points=2,
                formulas=[lambda entries: outer * (entries[1] + 1)],
            ),
            NumberField(
                "Trainingsbeispiele innen",
                inner_rows,
                {
                    "So viele hat die äußere Runde. Innen fehlt noch ein Block.": outer_rows,
                    "Die innere Suche sieht den äußeren Testblock nie.": m - Fraction(m, inner),
                },
            ),
        ],
    )
