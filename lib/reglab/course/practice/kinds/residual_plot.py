"""Reading a residual plot."""

from collections.abc import Callable
from dataclasses import dataclass

from reglab.assessment.practice.notation import (
    format_equation,
    format_linear_combination,
    format_prediction,
    format_sum,
    format_tex,
)
from reglab.assessment.practice.plot import Axis, Plot, Series
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import ChoiceField, NumberField, Task
from reglab.course.practice.arithmetic import centred, dot, square_sum

_X = range(1, 16)
_MIDDLE = 8


def _draw_noise(rng: SeededRandom) -> list[int]:
    """Return residuals with no visible offset, trend, curvature or change of spread."""
    residuals = rng.draw_integers(len(_X), -2, 2)
    trend, curvature = centred(_X), centred([(x - _MIDDLE) ** 2 for x in _X])
    for column in ([1] * len(_X), trend, curvature):
        explained = dot(column, residuals) ** 2 / square_sum(column)
        require_conditions(20 * explained < square_sum(residuals))
    require_conditions(square_sum(residuals[:5]) >= 6, square_sum(residuals[-5:]) >= 6)
    return residuals


def _draw_arc(rng: SeededRandom) -> list[int]:
    sign = rng.draw_nonzero(1)
    return [sign * ((x - _MIDDLE) ** 2 // 5 - 3) + rng.draw_integer(-1, 1) for x in _X]


def _draw_funnel(rng: SeededRandom) -> list[int]:
    signs = [sign for _ in range(8) for sign in rng.shuffle_items([-1, 1])]
    return [
        sign * rng.draw_integer(x // 3, (x + 1) // 2) for x, sign in zip(_X, signs, strict=False)
    ]


def _draw_outlier(rng: SeededRandom) -> list[int]:
    residuals = rng.draw_integers(len(_X), -1, 1)
    residuals[rng.draw_integer(3, 11)] = rng.draw_nonzero(1) * rng.draw_integer(7, 8)
    return residuals


@dataclass(frozen=True)
class Pattern:
    diagnosis: str
    remedy: str
    explanation: str
    draw_residuals: Callable[[SeededRandom], list[int]]


PATTERNS = [
    Pattern(
        "Krümmung fehlt",
        "Grad erhöhen",
        "An beiden Rändern liegen die Residuen auf der einen Seite der Null, in der Mitte auf der "
        "anderen. Dem Modell fehlt diese Krümmung. Ein höherer Grad kann sie aufnehmen.",
        _draw_arc,
    ),
    Pattern(
        "Streuung wächst",
        "Beispiele gewichten",
        "Die Residuen liegen überall um die Null, streuen aber nach rechts immer stärker. Die Form "
        "des Modells stimmt. Ungenauere Beispiele sollten ein kleineres Gewicht bekommen.",
        _draw_funnel,
    ),
    Pattern(
        "ein Ausreißer",
        "Messwert prüfen",
        "Ein einziges Residuum liegt weit von allen anderen entfernt. Prüfen Sie diesen Messwert. "
        "Ein höherer Grad würde ihm nur nachlaufen.",
        _draw_outlier,
    ),
    Pattern(
        "kein Muster",
        "nichts ändern",
        "Die Residuen streuen überall ähnlich stark und regellos um die Null. Nichts spricht gegen "
        "das Modell.",
        _draw_noise,
    ),
]


def create_residual_plot_task(rng: SeededRandom, pattern: Pattern) -> Task:
    residuals = pattern.draw_residuals(rng)
    theta = [rng.draw_integer(5, 30), rng.draw_integer(2, 5)]
    x = rng.draw_item(_X)
    residual, prediction = residuals[x - 1], theta[0] + theta[1] * x
    negative_count = sum(value < 0 for value in residuals)
    model = format_linear_combination(theta, ["", "x"])
    return Task(
        text=rf"Das Diagramm zeigt die Residuen $y - \hat y$ der Geraden $h_\theta(x) = {model}$ "
        f"auf {len(_X)} Validierungsbeispielen. Alle Punkte liegen auf dem Gitter. Was fällt auf, "
        f"und was tun Sie? Welchen Zielwert hat das Beispiel bei $x = {x}$? Für wie viele "
        "Beispiele ist die Vorhersage zu hoch?",
        plot=Plot(
            Axis("Merkmal x", range(17), tick_stride=2),
            Axis("Residuum", range(-8, 9), tick_stride=2),
            [Series(list(zip(_X, residuals, strict=True)))],
        ),
        steps=[
            pattern.explanation,
            f"Bei $x = {x}$ liest man das Residuum ${format_tex(residual)}$ ab. Es kommt zur "
            "Vorhersage hinzu:"
            + format_equation(r"\hat y", format_prediction(theta, [x]), prediction)
            + format_equation("y", format_sum([prediction, residual]), prediction + residual),
            r"Ist die Vorhersage zu hoch, so ist $y - \hat y$ negativ. Zählen Sie also die Punkte "
            f"unter der Nulllinie: {negative_count}.",
        ],
        fields=[
            ChoiceField(
                "Befund",
                pattern.diagnosis,
                [item.diagnosis for item in PATTERNS],
                "Vergleichen Sie links, Mitte und rechts: Ändert sich die Lage oder die Streuung? "
                "Fällt nur ein Punkt heraus?",
            ),
            ChoiceField(
                "Nächster Schritt",
                pattern.remedy,
                sorted((item.remedy for item in PATTERNS), key=str.casefold),
                "Fragen Sie, was nicht stimmt: die Form, die Genauigkeit, ein Wert oder nichts.",
            ),
            NumberField(
                f"Zielwert bei x = {x}",
                prediction + residual,
                {
                    "Das ist die Vorhersage. Es fehlt das Residuum.": prediction,
                    "Das Residuum ist y − ŷ. Es wird also zu ŷ addiert.": prediction - residual,
                },
                points=2,
            ),
            NumberField(
                "Zu hohe Vorhersagen",
                negative_count,
                {
                    "So viele Punkte liegen über der Nulllinie. Dort ist die Vorhersage zu "
                    "niedrig.": sum(value > 0 for value in residuals)
                },
            ),
        ],
    )
