"""A standard error with its interval, and a model with dummies."""

from fractions import Fraction
from math import sqrt

from reglab.assessment.practice.notation import (
    format_difference,
    format_equation,
    format_fraction,
    format_linear_combination,
    format_prediction,
    format_product,
    format_sum,
    format_tex,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import (
    HUNDREDTH,
    ChoiceField,
    NumberField,
    Task,
    TaskKind,
    are_multiples,
)
from reglab.course.practice.arithmetic import TENTH

# The 97.5 % quantile of Student's t in hundredths, by degrees of freedom.
_T_QUANTILES = {4: 278, 5: 257, 6: 245, 8: 231, 10: 223, 12: 218, 16: 212, 20: 209, 25: 206}


def create_standard_error_task(rng: SeededRandom, is_significant: bool) -> Task:
    degrees_of_freedom = rng.draw_item(list(_T_QUANTILES))
    m, quantile = degrees_of_freedom + 2, _T_QUANTILES[degrees_of_freedom] * HUNDREDTH
    s, root = rng.draw_integer(2, 6), rng.draw_item([2, 4, 5, 6, 10, 12, 15, 20])
    loss, standard_error = degrees_of_freedom * s**2, Fraction(s, root)
    slope = rng.draw_nonzero(40) * TENTH
    t_value, margin = slope / standard_error, quantile * standard_error
    require_conditions(
        are_multiples(TENTH, standard_error, t_value),
        (abs(t_value) > quantile) == is_significant,
        abs(abs(slope) - margin) > TENTH,
    )

    def create_limit_field(label: str, sign: int) -> NumberField:
        return NumberField(
            label,
            slope + sign * margin,
            {
                "Der Standardfehler wird noch mit t* multipliziert.": slope + sign * standard_error,
                "Das ist mit s statt des Standardfehlers gerechnet.": slope + sign * quantile * s,
            },
            formulas=[lambda entries: slope + sign * quantile * entries[1]],
        )

    return Task(
        text=f"Eine Gerade mit Achsenabschnitt wurde an {m} Beispiele angepasst. Ihre Steigung ist "
        rf"$\hat\theta_1 = {format_tex(slope)}$, ihr quadratischer Fehler $L = {loss}$, und es ist "
        rf"$S_{{xx}} = {root**2}$. Das Rauschen sei unabhängig, normalverteilt und überall gleich "
        "stark. Schätzen Sie seine Varianz erwartungstreu. Berechnen Sie für die Steigung den "
        "Standardfehler, den t-Wert und das 95-%-Konfidenzintervall, mit dem Quantil "
        rf"$t^* = {format_tex(quantile)}$. Ist sie auf dem Niveau 5 % signifikant von 0 "
        "verschieden?",
        steps=[
            "Die Gerade hat zwei Parameter. Geteilt wird durch die übrigen Freiheitsgrade:"
            + format_equation(
                "s^2", r"\dfrac{L}{m - p}", format_fraction(loss, format_difference(m, 2)), s**2
            ),
            "Der Standardfehler der Steigung:"
            + format_equation(
                r"\text{SE}", r"\dfrac{s}{\sqrt{S_{xx}}}", format_fraction(s, root), standard_error
            ),
            "Der t-Wert misst die Steigung in Standardfehlern:"
            + format_equation("t", format_fraction(slope, standard_error), t_value),
            r"Die Grenzen liegen um $t^* \cdot \text{SE}$ unter und über der Schätzung:"
            + format_equation(format_product(quantile, standard_error), margin)
            + format_equation(format_difference(slope, margin), slope - margin)
            + format_equation(format_sum([slope, margin]), slope + margin),
            "Das Intervall enthält die 0 nicht. Die Steigung ist also signifikant."
            if is_significant
            else "Das Intervall enthält die 0. Die Steigung ist also nicht signifikant. Dass sie "
            "0 ist, folgt daraus nicht.",
        ],
        fields=[
            NumberField(
                "s²",
                s**2,
                {
                    "Das ist der MSE. Teilen Sie durch m − 2.": Fraction(loss, m),
                    "Die Gerade hat zwei Parameter: Teilen Sie durch m − 2.": Fraction(loss, m - 1),
                },
            ),
            NumberField(
                "Standardfehler",
                standard_error,
                {
                    "Das ist die geschätzte Varianz. Es fehlt die Wurzel.": standard_error**2,
                    "Im Nenner steht die Wurzel aus Sxx, nicht aus m.": s / sqrt(m),
                },
                points=2,
                formulas=[lambda entries: Fraction(sqrt(abs(entries[0]))) / root],
            ),
            NumberField(
                "t-Wert",
                t_value,
                {"Geteilt wird durch den Standardfehler, nicht durch s.": slope / s},
                formulas=[lambda entries: slope / entries[1]],
            ),
            create_limit_field("Untere Grenze", -1),
            create_limit_field("Obere Grenze", 1),
            ChoiceField(
                "Signifikant",
                "ja" if is_significant else "nein",
                ["ja", "nein"],
                "Signifikant ist die Steigung genau dann, wenn die 0 außerhalb des Intervalls "
                "liegt.",
            ),
        ],
    )


def create_dummies_task(rng: SeededRandom) -> Task:
    intercept, slope = 10 * rng.draw_integer(10, 20), rng.draw_integer(6, 12)
    offset_b, offset_c = (10 * rng.draw_nonzero(8) for _ in range(2))
    interaction, x = rng.draw_nonzero(3), 10 * rng.draw_integer(3, 8)
    district_count = rng.draw_integer(4, 12)
    theta = [intercept, slope, offset_b, offset_c, interaction]
    rent_a, extra_b = intercept + slope * x, offset_b + interaction * x
    rent_b, rent_c = rent_a + extra_b, rent_a + offset_c
    model = format_linear_combination(theta, ["", "x", r"\,b", r"\,c", r"\,x\,b"])
    return Task(
        text="Ein erfundenes Modell sagt die Miete in Euro aus der Fläche $x$ in m² und dem "
        "Stadtteil A, B oder C voraus. Der Dummy $b$ ist 1 in B, der Dummy $c$ ist 1 in C; sonst "
        f"sind sie 0.\n\n$h = {model}$\n\n"
        f"Welche Miete sagt es für {x} m² in B voraus? Was kostet dort ein weiterer Quadratmeter? "
        "Wie groß ist bei dieser Fläche die Differenz der Mieten, C minus B? Wie viele Dummys "
        f"bräuchte ein Modell mit Achsenabschnitt für {district_count} Stadtteile?",
        steps=[
            "In B ist $b = 1$ und $c = 0$. Also zählt auch die Interaktion:"
            + format_equation(
                "h_B",
                format_sum(
                    [format_prediction(theta[:2], [x]), offset_b, format_product(interaction, x)]
                ),
                rent_b,
            ),
            "Die Interaktion ändert in B die Steigung:"
            + format_equation(format_sum([slope, interaction]), slope + interaction),
            "In C ist $b = 0$ und $c = 1$:"
            + format_equation(
                "h_C", format_sum([format_prediction(theta[:2], [x]), offset_c]), rent_c
            )
            + format_equation("h_C - h_B", format_difference(rent_c, rent_b), rent_c - rent_b),
            "Ein Stadtteil ist die Referenz und bekommt keinen Dummy:"
            + format_equation(format_difference(district_count, 1), district_count - 1),
        ],
        fields=[
            NumberField(
                "Miete in B",
                rent_b,
                {
                    "Das ist die Miete in A, der Referenz.": rent_a,
                    "Es fehlt die Interaktion x · b.": rent_a + offset_b,
                },
                points=2,
            ),
            NumberField(
                "Weiterer Quadratmeter in B",
                slope + interaction,
                {
                    "Das ist die Steigung in A und C.": slope,
                    "Das ist nur der Unterschied zur Steigung in A.": interaction,
                },
            ),
            NumberField(
                "Miete in C minus Miete in B",
                rent_c - rent_b,
                {
                    "Der Parameter von c vergleicht C mit A, nicht mit B.": offset_c,
                    "Das gilt nur bei x = 0. Es fehlt die Interaktion.": offset_c - offset_b,
                },
                points=2,
                formulas=[lambda entries: rent_c - entries[0]],
            ),
            NumberField(
                f"Dummys für {district_count} Stadtteile",
                district_count - 1,
                {
                    "So viele Dummys ergeben zusammen die Einsenspalte. Die Lösung wäre nicht "
                    "mehr eindeutig.": district_count
                },
            ),
        ],
    )


KINDS = {
    "standardfehler": TaskKind(
        "Standardfehler und Intervall",
        ["12.3", "12.4"],
        create_standard_error_task,
        forms=[True, False],
    ),
    "dummys": TaskKind("Ein Modell mit Dummys", ["12.8"], create_dummies_task),
}
