"""Reading a table of errors over the degree."""

from fractions import Fraction
from itertools import accumulate

from reglab.assessment.practice.notation import format_difference, format_equation, format_table
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import ChoiceField, NumberField, Rational, Task, TaskKind
from reglab.course.practice.kinds.learning_curves import DIAGNOSES, create_learning_curves_task
from reglab.formatting import format_number

_DIAGNOSES = ["unterangepasst", "überangepasst"]


def choosing_a_degree(rng: SeededRandom, measure: str) -> Task:
    best, last = rng.draw_integer(2, 4), 6
    # Errors in hundredths: they fall steeply up to the best degree, then only in training.
    drops = [
        rng.draw_integer(9, 24) if d < best else rng.draw_integer(1, 3) for d in range(1, last)
    ]
    train = list(accumulate(reversed(drops), initial=rng.draw_integer(1, 9)))[::-1]
    widenings = [
        rng.draw_integer(1, 2) if d < best else rng.draw_integer(8, 22) for d in range(1, last)
    ]
    gaps = list(accumulate(widenings, initial=rng.draw_integer(1, 3)))
    valid = [error + gap for error, gap in zip(train, gaps, strict=True)]
    low, high = rng.draw_integer(1, best - 1), rng.draw_integer(best + 1, last)
    require_conditions(
        max(valid) < 100, min(valid[low - 1], valid[high - 1]) > 1.5 * valid[best - 1]
    )

    is_r2 = measure == "R²"
    unit = Fraction(1, 100 if is_r2 else rng.draw_item([1, 10]))
    learnt, checked = ([is_r2 + (-e if is_r2 else e) * unit for e in row] for row in (train, valid))
    name, other = rng.shuffle_items("AB")
    never, better = ("fällt", "größten") if is_r2 else ("steigt", "kleinsten")
    pair = sorted([learnt[high - 1], checked[high - 1]], reverse=True)

    def shown(value: Rational) -> str:
        return format_number(float(value), len(str(unit.denominator)) - 1)

    def both(d: int) -> str:
        return f"{shown(learnt[d - 1])} im Training, {shown(checked[d - 1])} in der Validierung"

    findings = {
        low: f"ist in beiden Zeilen schlechter als Grad {best}. Das Modell ist zu starr, also "
        "unterangepasst.",
        high: f"ist im Training besser als Grad {best}, in der Validierung aber schlechter. Das "
        "Modell lernt das Rauschen mit, ist also überangepasst.",
    }
    asked = rng.shuffle_items(findings)
    rows = {name: map(shown, learnt), other: map(shown, checked)}
    advice = "Vergleichen Sie mit dem besten Grad: Ist schon das Training schlechter?"
    return Task(
        "An denselben Datensatz wurden Polynome angepasst, ohne Regularisierung. Eine Zeile zeigt "
        f"{'das' if is_r2 else 'den'} {measure} im Training, die andere in der Kreuzvalidierung:"
        + format_table({"Grad": range(1, last + 1), "A": rows["A"], "B": rows["B"]})
        + "Welche Zeile gehört zum Training, und welchen Grad wählen Sie? Beurteilen Sie die "
        f"Grade {asked[0]} und {asked[1]}. "
        f"Wie groß ist bei Grad {high} die Lücke zwischen den Zeilen?",
        [
            "Ein höherer Grad kann jede Kurve des niedrigeren nachbilden. Im Training "
            f"{never} {'das' if is_r2 else 'der'} {measure} deshalb nie. Das gilt nur für "
            f"Zeile {name}.",
            f"Gewählt wird nach der Validierung. Zeile {other} hat ihren {better} Wert, "
            f"{shown(checked[best - 1])}, bei Grad {best}.",
            *(f"Grad {d} ({both(d)}) {findings[d]}" for d in asked),
            f"Die Lücke bei Grad {high}:"
            + format_equation(format_difference(*pair), pair[0] - pair[1]),
        ],
        [
            ChoiceField(
                "Zeile des Trainings", name, ["A", "B"], "Im Training schadet ein höherer Grad nie."
            ),
            NumberField(
                "Gewählter Grad",
                best,
                {
                    "Dieser Grad ist im Training der beste. Das ist der höchste immer.": last,
                    "Hier ist die Lücke am kleinsten, aber beide Werte sind schlecht. Es zählt "
                    "der beste Wert der Validierung.": 1,
                },
            ),
            *(
                ChoiceField(f"Grad {d} ist", _DIAGNOSES[d > best], _DIAGNOSES, advice)
                for d in asked
            ),
            NumberField(
                f"Lücke bei Grad {high}",
                pair[0] - pair[1],
                {"Die Lücke ist ein Abstand, also nie negativ.": pair[1] - pair[0]},
            ),
        ],
    )


KINDS = {
    "gradwahl": TaskKind("Den Grad wählen", ["4.4", "4.6"], choosing_a_degree, forms=["MSE", "R²"]),
    "lernkurven": TaskKind(
        "Lernkurven lesen", ["4.7"], create_learning_curves_task, forms=DIAGNOSES, is_extra=True
    ),
}
