"""Reading a pair of learning curves."""

from reglab.assessment.practice.notation import format_difference, format_equation
from reglab.assessment.practice.plot import Axis, Plot, Series
from reglab.assessment.practice.sampling import SeededRandom
from reglab.assessment.practice.task import ChoiceField, NumberField, Task

DIAGNOSES = ["Verzerrung", "Varianz"]
_REMEDIES = ["mehr Daten", "ein biegsameres Modell"]
_POINT_COUNT = 6


def _draw_errors(rng: SeededRandom, noise: int, is_biased: bool) -> tuple[list[int], list[int]]:
    """Return the rising training errors and the falling validation errors."""
    if is_biased:
        level = noise + rng.draw_integer(4, 5)
        train = [level - rng.draw_integer(4, 5), level - 2, level - 1, level, level, level]
        excess = [rng.draw_integer(5, 6), rng.draw_integer(3, 4), 2, 1, 1, 1]
        return train, [level + value for value in excess]
    train = [max(noise - deficit, 1) for deficit in (4, 3, 2, 2, 1, 1)]
    level = noise + rng.draw_integer(3, 4)
    excess = [rng.draw_integer(6, 7), rng.draw_integer(4, 5), 3, 2, 1, 0]
    return train, [level + value for value in excess]


def create_learning_curves_task(rng: SeededRandom, diagnosis: str) -> Task:
    is_biased = diagnosis == "Verzerrung"
    noise, step = rng.draw_integer(3, 5), rng.draw_item([10, 20, 25, 50, 100])
    sizes = range(step, step * _POINT_COUNT + 1, step)
    train, validation = _draw_errors(rng, noise, is_biased)
    train_name, validation_name = rng.shuffle_items("AB")
    curves = {train_name: train, validation_name: validation}
    index = rng.draw_integer(0, 3)
    gap, excess = validation[index] - train[index], validation[-1] - noise
    return Task(
        text="Die Lernkurven eines Modells zeigen den MSE im Training und in der Validierung. Alle "
        rf"Punkte liegen auf dem Gitter. Das Rauschen hat die Varianz $\sigma^2 = {noise}$. Welche "
        f"Kurve gehört zum Training? Wie groß ist die Lücke bei {sizes[index]} Beispielen? Um wie "
        "viel könnte der letzte Validierungsfehler bestenfalls noch sinken? Welcher Fehler "
        "überwiegt dort, und was hilft?",
        plot=Plot(
            Axis("Trainingsbeispiele m", range(0, sizes.stop, step)),
            Axis("MSE", range(17), tick_stride=2),
            [Series(list(zip(sizes, curves[name], strict=True)), name) for name in "AB"],
        ),
        steps=[
            "Wenige Beispiele lassen sich fast auswendig lernen. Der Trainingsfehler beginnt "
            f"deshalb klein und steigt: Kurve {train_name}.",
            f"Die Lücke bei {sizes[index]} Beispielen:"
            + format_equation(format_difference(validation[index], train[index]), gap),
            r"Auf neuen Daten kommt auf Dauer kein Modell unter $\sigma^2$. Bis dahin fehlt:"
            + format_equation(format_difference(validation[-1], noise), excess),
            r"Am Ende liegen die Kurven dicht beieinander und beide weit über $\sigma^2$. Das ist "
            "Verzerrung. Mehr Daten ändern daran nichts, ein biegsameres Modell schon."
            if is_biased
            else r"Am Ende liegt der Trainingsfehler unter $\sigma^2$, und die Lücke ist noch "
            "groß. Das ist Varianz. Mehr Daten helfen, ein biegsameres Modell würde schaden.",
        ],
        fields=[
            ChoiceField(
                "Kurve des Trainings",
                train_name,
                ["A", "B"],
                "Welcher Fehler ist klein, wenn es nur wenige Beispiele zu lernen gibt?",
            ),
            NumberField(
                f"Lücke bei m = {sizes[index]}",
                gap,
                {"Das ist der Validierungsfehler. Es fehlt der Abzug.": validation[index]},
            ),
            NumberField(
                "Mögliche Verbesserung",
                excess,
                {
                    "Auf 0 sinkt der Fehler nie, denn das Rauschen bleibt.": validation[-1],
                    "Das ist die Lücke. Die Grenze ist aber σ².": validation[-1] - train[-1],
                },
            ),
            ChoiceField(
                "Es überwiegt",
                diagnosis,
                DIAGNOSES,
                "Sehen Sie ans rechte Ende: Ist die Lücke groß, oder schon der Trainingsfehler?",
            ),
            ChoiceField(
                "Es hilft",
                _REMEDIES[is_biased],
                _REMEDIES,
                "Mehr Daten schließen eine Lücke, senken aber keinen hohen Trainingsfehler.",
            ),
        ],
    )
