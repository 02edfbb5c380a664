"""Soft thresholding, for orthonormal columns and for a line."""

from fractions import Fraction

from reglab.assessment.practice.notation import (
    format_difference,
    format_dot_product,
    format_equation,
    format_example_table,
    format_fraction,
    format_product,
    format_square_sum,
    format_sum,
    format_tex,
    format_tuple,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import NumberField, Rational, Task, TaskKind, are_multiples
from reglab.course.practice.arithmetic import HALF, TENTH, centred, dot, mean, scatter

_WRONG_THRESHOLD = "Die Schwelle ist λ/2, denn die Ableitung von L trägt den Faktor 2."


def _shift_towards_zero(value: Rational, distance: Rational) -> Rational:
    return value - distance if value > 0 else value + distance


def _soft_threshold(value: Rational, threshold: Rational) -> Rational:
    return _shift_towards_zero(value, min(threshold, max(value, -value)))


def _format_shift(value: Rational, distance: Rational) -> str:
    return format_sum([value, -distance if value > 0 else distance])


def _create_coefficient_field(label: str, z: int, lam: int) -> NumberField:
    theta = _soft_threshold(z, HALF * lam)
    mistakes: dict[str, Rational] = {"Das ist der Wert ohne Strafe.": z}
    if theta:
        mistakes[_WRONG_THRESHOLD] = _soft_threshold(z, lam)
        mistakes["Der Betrag schrumpft. Gehen Sie auf die Null zu."] = 2 * z - theta
    else:
        message = "Bei der Null ist Schluss: Das Vorzeichen wechselt nie."
        mistakes[message] = _shift_towards_zero(z, HALF * lam)
    return NumberField(label, theta, mistakes)


def create_soft_thresholding_task(rng: SeededRandom) -> Task:
    lam = rng.draw_item([3, 4, 5, 7, 9])
    threshold = HALF * lam
    large = [sign * rng.draw_integer(lam // 2 + 1, 12) for sign in (-1, 1)]
    z = rng.shuffle_items([*large, rng.draw_nonzero((lam - 1) // 2)])
    max_magnitude, ridge = max(map(abs, z)), Fraction(z[0], 1 + lam)
    return Task(
        text="Drei zentrierte Spalten sind orthonormal. Ohne Strafe haben sie die Parameter "
        rf"$z = {format_tuple(z)}$. Das Lasso minimiert $L + \lambda \sum_j |\theta_j|$ mit "
        rf"$\lambda = {lam}$. Berechnen Sie seine Parameter, und zum Vergleich $\theta_1$ für "
        r"Ridge mit demselben $\lambda$. Ab welchem $\lambda$ setzt das Lasso alle drei auf 0?",
        steps=[
            "Bei orthonormalen Spalten rückt jeder Parameter für sich um die Schwelle auf die Null "
            "zu. Die Schwelle ist:"
            + format_equation(r"\lambda / 2", format_fraction(lam, 2), threshold),
            *(
                f"Der Betrag von $z_{j}$ liegt über der Schwelle:"
                + format_equation(
                    rf"\theta_{j}",
                    _format_shift(value, threshold),
                    _soft_threshold(value, threshold),
                )
                if abs(value) > threshold
                else f"Der Betrag von $z_{j}$ liegt unter der Schwelle:"
                + format_equation(rf"\theta_{j}", 0)
                for j, value in enumerate(z, start=1)
            ),
            r"Ridge teilt durch $1 + \lambda$ und erreicht die Null deshalb nie:"
            + format_equation(format_fraction(z[0], format_sum([1, lam])), ridge),
            "Alle sind 0, sobald die Schwelle den größten Betrag erreicht:"
            + format_equation(r"\lambda", format_product(2, max_magnitude), 2 * max_magnitude),
        ],
        fields=[
            *(
                _create_coefficient_field(f"θ{subscript} mit Lasso", value, lam)
                for subscript, value in zip("₁₂₃", z, strict=True)
            ),
            NumberField("θ₁ mit Ridge", ridge, {"Im Nenner steht 1 + λ.": Fraction(z[0], lam)}),
            NumberField(
                "Kleinstes λ für lauter Nullen",
                2 * max_magnitude,
                {_WRONG_THRESHOLD: max_magnitude},
            ),
        ],
    )


def create_lasso_line_task(rng: SeededRandom) -> Task:
    m = 4
    x, y = rng.draw_distinct_integers(m, -1, 7), rng.draw_integers(m, 0, 12)
    require_conditions(sum(x) % m == 0, sum(y) % m == 0)
    u, v = centred(x), centred(y)
    sxx, sxy, lam = scatter(x), dot(u, v), 2 * rng.draw_integer(1, 10)
    slope = _soft_threshold(sxy, HALF * lam) / sxx
    require_conditions(are_multiples(TENTH, slope), abs(slope) >= HALF)
    intercept, magnitude = mean(y) - slope * mean(x), max(sxy, -sxy)
    return Task(
        text=r"Passen Sie die Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ mit dem Lasso und "
        rf"$\lambda = {lam}$ an diese Daten an, ohne zu standardisieren:"
        + format_example_table({"$x$": x, "$y$": y})
        + r"Minimiert wird $L + \lambda\,|\theta_1|$. Ab welchem $\lambda$ ist die Gerade "
        "waagerecht?",
        steps=[
            f"Die Mittelwerte {format_tex(mean(x))} und {format_tex(mean(y))} abziehen:"
            + format_example_table({r"$x - \bar x$": u, r"$y - \bar y$": v})
            + format_equation("S_{xx}", format_square_sum(u), sxx)
            + format_equation("S_{xy}", format_dot_product(u, v), sxy),
            r"Der Zähler rückt um $\lambda / 2$ auf die Null zu, der Nenner bleibt:"
            + format_equation(
                r"\theta_1", format_fraction(_format_shift(sxy, HALF * lam), sxx), slope
            ),
            r"Weil $\theta_0$ frei bleibt, geht die Gerade durch den Schwerpunkt:"
            + format_equation(
                r"\theta_0",
                r"\bar y - \theta_1 \bar x",
                format_difference(mean(y), slope * mean(x)),
                intercept,
            ),
            r"Die Steigung ist 0, sobald $\lambda / 2$ den Betrag von $S_{xy}$ erreicht:"
            + format_equation(r"\lambda", format_product(2, magnitude), 2 * magnitude),
        ],
        fields=[
            NumberField(
                "Sxy",
                sxy,
                {"Das ist Σxy. Ziehen Sie erst die Mittelwerte ab.": dot(x, y)},
                points=2,
            ),
            NumberField(
                "θ₁ mit Lasso",
                slope,
                {
                    "Das ist die Steigung ohne Strafe.": sxy / sxx,
                    _WRONG_THRESHOLD: _soft_threshold(sxy, lam) / sxx,
                    "Das ist Ridge. Das Lasso ändert den Zähler.": sxy / (sxx + lam),
                },
                points=2,
                formulas=[lambda entries: _soft_threshold(entries[0], HALF * lam) / sxx],
            ),
            NumberField(
                "θ₀ mit Lasso",
                intercept,
                {"Das ist ȳ. Davon wird noch θ₁ · x̄ abgezogen.": mean(y)},
                points=2,
                formulas=[lambda entries: mean(y) - entries[1] * mean(x)],
            ),
            NumberField(
                "Kleinstes λ mit Steigung 0",
                2 * magnitude,
                {_WRONG_THRESHOLD: magnitude},
                formulas=[lambda entries: 2 * abs(entries[0])],
            ),
        ],
    )


KINDS = {
    "soft_thresholding": TaskKind("Soft Thresholding", ["10.2"], create_soft_thresholding_task),
    "lasso": TaskKind("Eine Lasso-Gerade", ["10.2"], create_lasso_line_task),
}
