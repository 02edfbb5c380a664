"""The Hesse normal form, and classifying."""

from fractions import Fraction
from math import isqrt

from reglab.assessment.practice.notation import (
    format_difference,
    format_dot_product,
    format_equation,
    format_example_table,
    format_fraction,
    format_linear_combination,
    format_prediction,
    format_square_sum,
    format_sum,
    format_tuple,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import ChoiceField, NumberField, Rational, Task, TaskKind
from reglab.course.practice.arithmetic import HALF, difference, dot, largest, predict, square_sum

# Vectors of whole length, so that nobody needs a calculator for the root.
_NORMALS: dict[int, list[tuple[int, ...]]] = {
    2: [(3, 4), (3, 4), (6, 8), (5, 12)],
    3: [(1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8), (4, 4, 7)],
}
_CLASSES = {1: "+1", -1: "−1"}


def hesse_form(rng: SeededRandom, form: tuple[int, bool]) -> Task:
    n, from_model = form
    w = [rng.draw_item([-1, 1, 1]) * v for v in rng.shuffle_items(rng.draw_item(_NORMALS[n]))]
    a, q = rng.draw_integers(n, -3, 4), rng.draw_integers(n, -4, 5)
    length, c = isqrt(int(square_sum(w))), int(dot(w, a))
    beta, beta_0 = [Fraction(v, length) for v in w], Fraction(c, length)
    t = dot(beta, q) - beta_0
    require_conditions(0 < abs(c) <= 30, t)
    names = [f"x_{j + 1}" for j in range(n)]
    if from_model:
        given = (
            f"Ein Klassifikator hat die Entscheidungsgrenze $h_\\theta(x) = 0$ mit\n\n"
            f"$h_\\theta(x) = {format_linear_combination([-c, *w], ['', *names])}$.\n\n"
        )
        side = "zur Klasse +1"
        first = (
            f"Die Steigungen bilden einen Normalenvektor $v = {format_tuple(w)}$, der zur "
            "Klasse +1 "
            r"zeigt. $\theta_0$ kommt auf die andere Seite und wechselt dabei das Vorzeichen:"
            + format_equation(r"\langle v, x \rangle", c)
        )
    else:
        given = (
            f"Eine {'Gerade' if n == 2 else 'Ebene'} geht durch den Punkt $a = "
            f"{format_tuple(a)}$ und "
            f"steht senkrecht auf $v = {format_tuple(w)}$.\n\n"
        )
        side = "in die Richtung von $v$"
        first = (
            "Jeder ihrer Punkte $x$ hat mit $v$ dasselbe Skalarprodukt wie $a$:"
            + format_equation(r"\langle v, x \rangle", format_dot_product(w, a), c)
        )
    rounded = [round(b, 2) for b in beta]
    # Whoever rounds β first gets these constants, and carries the error on.
    constants = [round(beta_0, 2), *([] if from_model else [dot(rounded, a)])]
    rounding_error = largest([0, *(each - beta_0 for each in constants[1:])])
    unscaled = "Hier fehlt das Teilen durch die Länge des Normalenvektors."
    squared = "Hier wurde durch das Quadrat der Länge geteilt. Es fehlt die Wurzel."
    return Task(
        given
        + r"Bestimmen Sie ihre Hessesche Normalform $\langle \beta, x \rangle - \beta_0 = 0$, "
        rf"wobei $\beta$ {side} zeigen soll. Wie weit ist sie vom Ursprung entfernt? Welchen "
        rf"Abstand hat der Punkt $q = {format_tuple(q)}$, mit positivem Vorzeichen auf der "
        r"Seite, in die $\beta$ zeigt?",
        [
            first,
            "Die Länge des Normalenvektors:"
            + format_equation(r"\|v\|", rf"\sqrt{{{format_square_sum(w)}}}", length),
            "Die ganze Gleichung durch diese Länge teilen:"
            + "".join(
                format_equation(rf"\beta_{j + 1}", format_fraction(w[j], length), beta[j])
                for j in range(n)
            )
            + format_equation(r"\beta_0", format_fraction(c, length), beta_0),
            "Der Abstand vom Ursprung ist der Betrag der Konstanten:"
            + format_equation(r"|\beta_0|", abs(beta_0)),
            "Den Punkt einsetzen. Wer erst zuletzt teilt, muss unterwegs nicht runden:"
            + format_equation(r"\langle v, q \rangle", format_dot_product(w, q), dot(w, q))
            + format_equation(
                r"\langle \beta, q \rangle - \beta_0",
                format_fraction(format_difference(dot(w, q), c), length),
                t,
            )
            + rf"$q$ liegt also {'auf' if t > 0 else 'gegenüber'} der Seite, in die $\beta$ zeigt.",
        ],
        [
            NumberField(
                "Erste Koordinate β₁",
                beta[0],
                {unscaled: w[0], squared: beta[0] / length},
                points=2,
            ),
            NumberField(
                "Konstante β₀",
                beta_0,
                {
                    unscaled: c,
                    "Das Vorzeichen ist verkehrt: In ⟨β, x⟩ − β₀ = 0 wird β₀ abgezogen.": -beta_0,
                },
                points=2,
                rounding_error=rounding_error,
            ),
            NumberField(
                "Abstand vom Ursprung",
                abs(beta_0),
                {unscaled: abs(c), "Gefragt ist hier der Abstand ohne Vorzeichen.": -abs(beta_0)},
                rounding_error=rounding_error,
                formulas=[lambda e: abs(e[1])],
            ),
            NumberField(
                "Abstand von q, mit Vorzeichen",
                t,
                {
                    unscaled: t * length,
                    "Hier wurde β₀ addiert statt abgezogen.": t + 2 * beta_0,
                    "Der Betrag stimmt, aber q liegt auf der anderen Seite.": -t,
                },
                points=2,
                rounding_error=largest(dot(rounded, q) - each - t for each in constants),
                formulas=[lambda e: dot(beta, q) - e[1]],
            ),
        ],
    )


def classifying(rng: SeededRandom, on_boundary: bool) -> Task:
    m = rng.draw_item([4, 5])
    theta: list[Rational] = [
        HALF * rng.draw_nonzero(6),
        HALF * rng.draw_nonzero(3),
        rng.draw_nonzero(1),
    ]
    x1, x2 = rng.draw_integers(m, -2, 4), rng.draw_integers(m, -2, 4)
    h = predict(theta, x1, x2)
    require_conditions(
        largest(h) <= 3, h.count(0) == on_boundary, len(set(zip(x1, x2, strict=True))) == m
    )
    y_hat = [1 if value >= 0 else -1 for value in h]
    wrong = rng.draw_distinct_integers(rng.draw_integer(1, 3), 0, m - 1)
    y = [-label if i in wrong else label for i, label in enumerate(y_hat)]
    require_conditions(len(set(y)) == len(set(y_hat)) == 2)
    residuals, count = difference(y, h), len(wrong)
    sizes = [abs(Fraction(r)) for r in residuals]
    absolute, L = sum(sizes), square_sum(residuals)
    i = rng.draw_integer(0, m - 1)
    strict = sum(label != (1 if value > 0 else -1) for label, value in zip(y, h, strict=True))
    labels, classes = [_CLASSES[v] for v in y], [_CLASSES[v] for v in y_hat]
    of_classes = "Hier wurde mit der Klasse ŷ gerechnet. Dieser Fehler misst den Modellwert h(x)."
    return Task(
        r"Ein Klassifikator sagt +1 voraus, falls $h_\theta(x) \ge 0$ ist, und sonst −1. Dabei ist"
        + format_equation(r"h_\theta(x)", format_linear_combination(theta, ["", "x_1", "x_2"]))
        + format_example_table({"$x_1$": x1, "$x_2$": x2, "$y$": labels})
        + f"Welche Klasse sagt er für Beispiel {i + 1} voraus? Berechnen Sie den 0/1-Fehler und "
        r"die Fehlerquote, außerdem für die Modellwerte $h_\theta(x)$ den absoluten und den "
        "quadratischen Fehler, jeweils als Summe.",
        [
            "Jeden Datenpunkt in das Modell einsetzen:"
            + "".join(
                format_equation(
                    rf"h_\theta(x^{{({j + 1})}})", format_prediction(theta, [x1[j], x2[j]]), h[j]
                )
                for j in range(m)
            ),
            "Die Schwelle macht daraus Klassen"
            + (". Genau auf der Grenze gilt +1:" if on_boundary else ":")
            + format_example_table(
                {
                    r"$\hat y$": classes,
                    "$y$": labels,
                    "Verlust": [int(j in wrong) for j in range(m)],
                }
            ),
            f"Der 0/1-Fehler zählt die falsch eingeordneten Beispiele und ist {count}."
            + format_equation(r"\text{Fehlerquote}", format_fraction(count, m), Fraction(count, m)),
            "Die beiden anderen Fehler messen, wie weit der Modellwert vom Label entfernt ist:"
            + format_example_table({"$y - h$": residuals})
            + format_equation(r"\text{absolut}", format_sum(sizes), absolute)
            + format_equation(r"\text{quadratisch}", format_sum(r * r for r in residuals), L),
        ],
        [
            ChoiceField(
                f"Vorhersage für Beispiel {i + 1}",
                classes[i],
                list(_CLASSES.values()),
                "Es zählt der Modellwert, nicht das Label: Ab h(x) = 0 heißt die Klasse +1.",
            ),
            NumberField(
                "0/1-Fehler",
                count,
                {
                    "So viele sind richtig eingeordnet. Gezählt werden die falschen.": m - count,
                    "Das ist schon die Fehlerquote. Gesucht ist die Anzahl.": Fraction(count, m),
                    "Ein Punkt genau auf der Grenze bekommt die Klasse +1.": (
                        strict if on_boundary else None
                    ),
                },
                points=2,
            ),
            NumberField(
                "Fehlerquote",
                Fraction(count, m),
                {
                    "Das ist der Anteil der richtigen Vorhersagen.": 1 - Fraction(count, m),
                    "Das sind Prozent. Schreiben Sie den Anteil, etwa 0,1 für 10 %.": Fraction(
                        100 * count, m
                    ),
                },
                formulas=[lambda e: e[1] / m],
            ),
            NumberField(
                "Absoluter Fehler",
                absolute,
                {of_classes: 2 * count, "Hier fehlen die Beträge.": sum(residuals)},
                points=2,
            ),
            NumberField(
                "Quadratischer Fehler",
                L,
                {of_classes: 4 * count, "Das ist der Mittelwert. Gesucht ist die Summe.": L / m},
                points=2,
            ),
        ],
    )


KINDS = {
    "hesse": TaskKind(
        "Hessesche Normalform",
        ["7.4", "7.3"],
        hesse_form,
        forms=[(2, False), (3, False), (2, True), (3, True)],
    ),
    "klassifikation": TaskKind("Klassifizieren", ["7.5", "7.1"], classifying, forms=[False, True]),
}
