"""Expectation and variance, an estimator, the decomposition, and (p/m)σ²."""

from fractions import Fraction
from itertools import pairwise
from math import ceil

from reglab.assessment.practice.notation import (
    format_difference,
    format_dot_product,
    format_equation,
    format_factor,
    format_fraction,
    format_linear_combination,
    format_product,
    format_square_sum,
    format_sum,
    format_table,
    format_tex,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import HUNDREDTH, NumberField, Task, TaskKind, are_multiples
from reglab.course.practice.arithmetic import HALF, TENTH, dot, mean, square_sum, zero_sum

_UNSQUARED = "Hier steht σ, wo die Varianz σ² stehen muss."
_TURNED = "Das Vorzeichen ist verkehrt. Im Kurs ist der Bias Schätzung minus Wahrheit."


def expectation(rng: SeededRandom, count: int) -> Task:
    x, parts = rng.draw_distinct_integers(count, -3, 6), rng.draw_item([4, 5, 10, 10])
    cuts = [0, *rng.draw_distinct_integers(count - 1, 1, parts - 1), parts]
    P = [Fraction(b - a, parts) for a, b in pairwise(cuts)]
    mu, second = dot(x, P), dot([v * v for v in x], P)
    variance, k, d = second - mu**2, rng.draw_item([-3, -2, 2, 3, 4, 10]), rng.draw_nonzero(9)
    require_conditions(are_multiples(HALF, mu))
    return Task(
        "Die Zufallsvariable $X$ hat diese Verteilung:"
        + format_table({"$x$": x, "$P(X = x)$": P})
        + "Berechnen Sie $E(X)$, $E(X^2)$ und die Varianz von $X$, danach Erwartungswert und "
        f"Varianz von $Y = {format_linear_combination([k, d], ['X', ''])}$.",
        [
            "Jeden Wert mit seiner Wahrscheinlichkeit gewichten:"
            + format_equation("E(X)", format_dot_product(P, x), mu),
            "Ebenso die Quadrate der Werte:"
            + format_equation("E(X^2)", format_dot_product(P, [v * v for v in x]), second),
            "Der Verschiebungssatz liefert die Varianz:"
            + format_equation(
                r"\text{Var}(X)",
                "E(X^2) - E(X)^2",
                f"{format_tex(second)} - {format_square_sum([mu])}",
                variance,
            ),
            r"Für den Erwartungswert gilt $E(kX + d) = k\,E(X) + d$:"
            + format_equation("E(Y)", format_sum([format_product(k, mu), d]), k * mu + d),
            "Das Verschieben ändert die Varianz nicht, und der Faktor geht im Quadrat ein:"
            + format_equation(
                r"\text{Var}(Y)",
                rf"{format_factor(k)}^2 \cdot {format_tex(variance)}",
                k * k * variance,
            ),
        ],
        [
            NumberField(
                "E(X)",
                mu,
                {"Das ist der einfache Mittelwert. Es fehlen die Wahrscheinlichkeiten.": mean(x)},
            ),
            NumberField(
                "E(X²)",
                second,
                {"Das ist E(X)². Quadrieren Sie die Werte, bevor Sie gewichten.": mu**2},
            ),
            NumberField(
                "Var(X)",
                variance,
                {
                    "Das ist E(X²). Davon wird noch E(X)² abgezogen.": second,
                    "Hier wurde E(X) abgezogen statt E(X)².": second - mu,
                },
                points=2,
                formulas=[lambda e: e[1] - e[0] ** 2],
            ),
            NumberField(
                "E(Y)",
                k * mu + d,
                {"Die Konstante verschiebt den Erwartungswert mit.": k * mu},
                formulas=[lambda e: k * e[0] + d],
            ),
            NumberField(
                "Var(Y)",
                k * k * variance,
                {
                    "Der Faktor geht in die Varianz im Quadrat ein.": k * variance,
                    "Die Konstante ändert die Varianz nicht.": k * k * variance + d,
                },
                formulas=[lambda e: k * k * e[2]],
            ),
        ],
    )


def estimator(rng: SeededRandom, count: int) -> Task:
    weights = [TENTH * w for w in rng.draw_integers(count, 1, 9)]
    mu, sigma = rng.draw_item([2, 4, 5, 6, 8, 10, 12, 15, 20, 30]), rng.draw_item([2, 3, 4, 5, 10])
    share, names = Fraction(sum(weights)), [f"X_{i + 1}" for i in range(count)]
    require_conditions(share != 1, are_multiples(HUNDREDTH, 1 / share))
    bias, variance = share * mu - mu, square_sum(weights) * sigma**2
    return Task(
        f"Die Messwerte {', '.join(f'${name}$' for name in names)} sind unabhängig. Jeder hat den "
        rf"Erwartungswert $\mu = {mu}$ und die Standardabweichung $\sigma = {sigma}$. Als Schätzer "
        rf"für $\mu$ dient"
        + format_equation("T", format_linear_combination(weights, names))
        + "Berechnen Sie Erwartungswert, Bias (Schätzung minus Wahrheit) und Varianz von $T$. Mit "
        r"welchem Faktor $c$ wird $c \cdot T$ erwartungstreu?",
        [
            "Nach Summen- und Faktorregel addieren sich die Gewichte:"
            + format_equation("E(T)", rf"({format_sum(weights)}) \cdot {mu}", share * mu),
            "Der Bias ist der Versatz vom wahren Wert:"
            + format_equation(
                r"\text{Bias}(T)", r"E(T) - \mu", format_difference(share * mu, mu), bias
            ),
            "Bei unabhängigen Werten addieren sich die Varianzen, jede mit ihrem Gewicht im "
            "Quadrat:"
            + format_equation(
                r"\text{Var}(T)", rf"({format_square_sum(weights)}) \cdot {sigma}^2", variance
            ),
            r"Erwartungstreu heißt $c \cdot E(T) = \mu$:"
            + format_equation("c", format_fraction(mu, share * mu), 1 / share),
        ],
        [
            NumberField(
                "E(T)", share * mu, {"Das wäre richtig, wenn die Gewichte zusammen 1 wären.": mu}
            ),
            NumberField("Bias(T)", bias, {_TURNED: -bias}, formulas=[lambda e: e[0] - mu]),
            NumberField(
                "Var(T)",
                variance,
                {
                    "Die Gewichte gehen in die Varianz im Quadrat ein.": share * sigma**2,
                    "Quadrieren Sie jedes Gewicht einzeln, nicht ihre Summe.": (share * sigma) ** 2,
                    _UNSQUARED: variance / sigma,
                },
                points=2,
            ),
            NumberField(
                "Faktor c",
                1 / share,
                {"Das ist E(T) / μ. Gesucht ist der Kehrwert.": share},
                formulas=[lambda e: mu / e[0]],
            ),
        ],
    )


def decomposition(rng: SeededRandom, count: int) -> Task:
    deviations, centre, bias = zero_sum(rng, count, 4), rng.draw_integer(4, 15), rng.draw_nonzero(4)
    y_hat, truth = [centre + d for d in deviations], centre - bias
    sigma = HALF * rng.draw_item([1, 3, 4, 6])
    variance = square_sum(deviations) / count
    error = sigma**2 + bias**2 + variance
    return Task(
        f"An der Stelle $x_0$ ist der wahre Wert $f(x_0) = {truth}$. Das Rauschen hat die "
        rf"Standardabweichung $\sigma = {format_tex(sigma)}$. Je nach Trainingsdatensatz "
        "liefert ein Lernverfahren dort eine dieser Vorhersagen, jede gleich wahrscheinlich:"
        + format_table({"Datensatz": range(1, count + 1), r"$\hat y$": y_hat})
        + "Berechnen Sie die mittlere Vorhersage, den Bias (Schätzung minus Wahrheit), die Varianz "
        "und den erwarteten Vorhersagefehler.",
        [
            "Die mittlere Vorhersage:"
            + format_equation(r"\bar h", format_fraction(format_sum(y_hat), count), centre),
            "Der Bias ist ihr Versatz vom wahren Wert:"
            + format_equation(
                r"\text{Bias}", r"\bar h - f(x_0)", format_difference(centre, truth), bias
            ),
            "Die Varianz misst die Streuung um die mittlere Vorhersage, nicht um die Wahrheit:"
            + format_table({"Datensatz": range(1, count + 1), r"$\hat y - \bar h$": deviations})
            + format_equation(
                r"\text{Varianz}",
                format_fraction(format_sum(d * d for d in deviations), count),
                variance,
            ),
            "Die Zerlegung addiert Rauschen, Bias² und Varianz:"
            + format_equation(
                r"\text{EPE}(x_0)", format_sum([format_square_sum([sigma, bias]), variance]), error
            ),
        ],
        [
            NumberField("Mittlere Vorhersage", centre, {"Das ist der wahre Wert f(x₀).": truth}),
            NumberField(
                "Bias",
                bias,
                {_TURNED: -bias, "Das ist schon der Bias².": bias**2 if abs(bias) > 1 else None},
                formulas=[lambda e: e[0] - truth],
            ),
            NumberField(
                "Varianz",
                variance,
                {
                    "Das ist die Streuung um den wahren Wert. Die Varianz misst um die mittlere "
                    "Vorhersage.": variance + bias**2,
                    "Hier wurde durch eins weniger geteilt. Die Tabelle ist aber die ganze "
                    "Verteilung, keine Stichprobe.": variance * count / (count - 1),
                    "Das ist die Summe der Quadrate. Die Varianz ist ihr Mittel.": variance * count,
                },
                points=2,
                formulas=[lambda e: variance + (e[0] - centre) ** 2],
            ),
            NumberField(
                "Erwarteter Vorhersagefehler",
                error,
                {
                    "Es fehlt das Rauschen σ².": error - sigma**2,
                    _UNSQUARED: error - sigma**2 + sigma,
                    "Der Bias geht im Quadrat ein.": None if bias == 1 else error - bias**2 + bias,
                },
                points=2,
                formulas=[lambda e: sigma**2 + e[1] ** 2 + e[2]],
            ),
        ],
    )


def price_of_parameters(rng: SeededRandom, polynomial: bool) -> Task:
    size, m = (
        rng.draw_integer(2, 9 if polynomial else 24),
        rng.draw_item([10, 12, 16, 20, 25, 30, 40, 50, 100]),
    )
    p, sigma, bias2 = size + 1, rng.draw_item([2, 3, 4, 5, 10]), HALF * rng.draw_integer(0, 8)
    variance, shrink = Fraction(p, m) * sigma**2, rng.draw_item([2, 3, 4, 5])
    require_conditions(2 * p <= m, are_multiples(TENTH / 2, variance, variance / shrink))
    fresh, train = sigma**2 + variance + bias2, sigma**2 - variance + bias2
    model = (
        f"Ein Polynom vom Grad {size}"
        if polynomial
        else f"Ein lineares Modell mit {size} Merkmalen"
    )
    no_noise = "Es fehlt das Rauschen σ²."
    no_bias = "Es fehlt der Bias²."
    return Task(
        f"{model} wird mit kleinsten Quadraten an {m} Beispiele angepasst; $X_D$ hat vollen "
        rf"Spaltenrang. Das Rauschen hat die Standardabweichung $\sigma = {sigma}$. Über die "
        f"Trainingseingaben gemittelt ist der Bias² gleich ${format_tex(bias2)}$.\n\n"
        "Wie viele Parameter hat das Modell? "
        "Berechnen Sie die mittlere Varianz der Vorhersagen an diesen Eingaben, den erwarteten MSE "
        "auf neuen Zielwerten dort (In-Sample-Fehler) und den erwarteten MSE im Training. Bei wie "
        f"vielen Beispielen wäre die mittlere Varianz nur noch ${format_tex(variance / shrink)}$?",
        [
            r"$\theta_0$ zählt als Parameter mit:" + format_equation("p", f"{size} + 1", p),
            r"Jeder Parameter kostet $\sigma^2 / m$ an Varianz:"
            + format_equation(
                rf"{format_fraction('p', 'm')}\,\sigma^2",
                rf"{format_fraction(p, m)} \cdot {sigma}^2",
                variance,
            ),
            "Auf neuen Zielwerten kommt die Varianz zu Rauschen und Bias² hinzu:"
            + format_equation(format_sum([sigma**2, variance, bias2]), fresh),
            "Im Training wird sie abgezogen, denn das Modell hat dieses Rauschen mitgelernt:"
            + format_equation(format_sum([sigma**2, -variance, bias2]), train),
            "Die Formel für die Varianz nach $m$ auflösen:"
            + format_equation(
                "m", format_fraction(format_product(p, sigma**2), variance / shrink), m * shrink
            ),
        ],
        [
            NumberField("Parameter p", p, {"Es fehlt θ₀.": size}),
            NumberField(
                "Mittlere Varianz",
                variance,
                {"Hier fehlt θ₀ in p.": variance * size / p, _UNSQUARED: variance / sigma},
                formulas=[lambda e: e[0] / m * sigma**2],
            ),
            NumberField(
                "MSE auf neuen Zielwerten",
                fresh,
                {
                    "Das ist der Trainingsfehler. Auf neuen Zielwerten steht ein Plus.": train,
                    no_noise: fresh - sigma**2,
                    no_bias: fresh - bias2 if bias2 else None,
                },
                formulas=[lambda e: sigma**2 + e[1] + bias2],
            ),
            NumberField(
                "MSE im Training",
                train,
                {
                    "Das gilt für neue Zielwerte. Im Training wird (p/m)σ² abgezogen.": fresh,
                    no_bias: train - bias2 if bias2 else None,
                },
                formulas=[lambda e: sigma**2 - e[1] + bias2],
            ),
            NumberField(
                "Nötige Beispiele",
                m * shrink,
                {"Die Varianz fällt mit 1/m, nicht mit 1/√m.": m * shrink**2},
                formulas=[
                    lambda e: e[1] * m * shrink / variance,
                    lambda e: ceil(e[1] * m * shrink / variance),
                ],
            ),
        ],
    )


KINDS = {
    "erwartungswert": TaskKind("Erwartungswert und Varianz", ["6.1"], expectation, forms=[3, 3, 4]),
    "schaetzer": TaskKind("Bias eines Schätzers", ["6.2"], estimator, forms=[2, 3]),
    "bias_varianz": TaskKind("Bias und Varianz", ["6.6"], decomposition, forms=[4, 5]),
    "parameterzahl": TaskKind(
        "Was Parameter kosten", ["6.10"], price_of_parameters, forms=[True, False]
    ),
}
