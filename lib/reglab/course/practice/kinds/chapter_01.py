"""Squared error, normal equations, a descent step, standardising."""

from fractions import Fraction
from math import isqrt, sqrt

from reglab.assessment.practice.notation import (
    format_difference,
    format_dot_product,
    format_equation,
    format_example_table,
    format_fraction,
    format_linear_combination,
    format_matrix,
    format_prediction,
    format_product,
    format_square_sum,
    format_sum,
    format_tex,
    format_tuple,
    format_vector,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import NumberField, Rational, Task, TaskKind, are_multiples
from reglab.course.practice.arithmetic import (
    HALF,
    TENTH,
    best_line,
    difference,
    dot,
    largest,
    mean,
    predict,
    square_sum,
    zero_sum,
)

_AVERAGED = "Das ist der Mittelwert der Quadrate. L ist ihre Summe."


def squared_error(rng: SeededRandom, n: int) -> Task:
    m, names = (4, ["x"]) if n == 1 else (3, ["x_1", "x_2"])
    features = [rng.draw_distinct_integers(m, -2, 6), rng.draw_integers(m, 0, 4)][:n]
    theta = [rng.draw_nonzero(5), *(rng.draw_nonzero(3) for _ in names)]
    y_hat, residuals = predict(theta, *features), rng.draw_integers(m, -4, 4)
    y = [h + r for h, r in zip(y_hat, residuals, strict=True)]
    require_conditions(min(residuals) < 0 < max(residuals), largest(y) <= 20)
    i, L = rng.draw_integer(0, m - 1), square_sum(residuals)
    rows = {f"${name}$": values for name, values in zip(names, features, strict=True)}
    return Task(
        "Gegeben sind das Modell "
        rf"$h_\theta(x) = {format_linear_combination(theta, ['', *names])}$ und diese Daten:"
        + format_example_table({**rows, "$y$": y})
        + f"Berechnen Sie Vorhersage und Residuum für Beispiel {i + 1} und den quadratischen "
        "Fehler $L$ auf allen Beispielen.",
        [
            "Jeden Datenpunkt in das Modell einsetzen:"
            + "".join(
                format_equation(rf"\hat y^{{({j + 1})}}", format_prediction(theta, row), y_hat[j])
                for j, row in enumerate(zip(*features, strict=True))
            ),
            "Das Residuum ist Zielwert minus Vorhersage:"
            + format_example_table({"$y$": y, r"$\hat y$": y_hat, r"$y - \hat y$": residuals}),
            "Die Residuen quadrieren und addieren:"
            + format_equation("L", format_square_sum(residuals), L),
        ],
        [
            NumberField(
                f"Vorhersage für Beispiel {i + 1}",
                y_hat[i],
                {"Hier fehlt der Achsenabschnitt θ₀.": y_hat[i] - theta[0]},
            ),
            NumberField(
                f"Residuum von Beispiel {i + 1}",
                residuals[i],
                {"Das ist ŷ − y. Das Residuum ist Zielwert minus Vorhersage.": -residuals[i]},
                formulas=[lambda e: y[i] - e[0]],
            ),
            NumberField(
                "Quadratischer Fehler L",
                L,
                {
                    _AVERAGED: L / m,
                    "Das ist die Summe der Beträge. L addiert Quadrate.": sum(map(abs, residuals)),
                    "So viel ergibt erst addieren, dann quadrieren. Quadrieren Sie jedes Residuum "
                    "einzeln.": sum(residuals) ** 2,
                    "So viel kommt heraus, wenn Quadrate ihr Minus behalten. Es ist aber "
                    "(−2)² = +4.": sum(r * abs(r) for r in residuals),
                },
                points=2,
                formulas=[lambda e: L - residuals[i] ** 2 + e[1] ** 2],
            ),
        ],
    )


def normal_equations(rng: SeededRandom, m: int) -> Task:
    x, y = rng.draw_distinct_integers(m, -2, 5), rng.draw_integers(m, -2, 9)
    theta = best_line(x, y)
    require_conditions(are_multiples(HALF, *theta), all(theta))
    residuals = difference(y, predict(theta, x))
    require_conditions(any(residuals), square_sum(residuals) <= 14)
    sx, sxx, sy, sxy = sum(x), dot(x, x), sum(y), dot(x, y)
    det = m * sxx - sx**2
    tops = [sxx * sy - sx * sxy, m * sxy - sx * sy]
    swapped = "Das ist der andere Parameter. θ₀ ist der Achsenabschnitt, θ₁ die Steigung."
    undivided = "Hier fehlt noch das Teilen durch die Determinante."
    signs = "So viel ergibt die Inverse ohne die Minuszeichen auf der Nebendiagonalen."
    return Task(
        r"Gesucht ist die Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ mit dem kleinsten "
        "quadratischen Fehler auf diesen Daten:"
        + format_example_table({"$x$": x, "$y$": y})
        + r"Stellen Sie die Normalengleichungen $X_D^\top X_D\,\theta = X_D^\top y_D$ auf und "
        "lösen Sie sie.",
        [
            "Die Einsen bilden die erste Spalte von $X_D$, also die erste Zeile der "
            "Transponierten:" + format_equation(r"X_D^\top", format_matrix([[1] * m, x])),
            f"In den beiden Produkten stehen deshalb $m = {m}$ und vier Summen:"
            + format_equation(r"\sum x", format_sum(x), sx)
            + format_equation(r"\sum x^2", format_square_sum(x), sxx)
            + format_equation(r"\sum y", format_sum(y), sy)
            + format_equation(r"\sum xy", format_dot_product(x, y), sxy),
            "Die Normalengleichungen lauten:"
            + format_equation(
                rf"{format_matrix([[m, sx], [sx, sxx]])} \theta", format_vector([sy, sxy])
            ),
            "Die Determinante ist nicht 0, es gibt also genau eine Lösung:"
            + format_equation(
                r"\det", format_sum([format_product(m, sxx), "-" + format_square_sum([sx])]), det
            ),
            "Für die Inverse die Einträge der Diagonalen tauschen, die beiden anderen negieren "
            "und durch die Determinante teilen:"
            + format_equation(
                r"\theta",
                format_fraction(1, det)
                + format_matrix([[sxx, -sx], [-sx, m]])
                + format_vector([sy, sxy]),
            )
            + format_equation(
                r"\theta_0",
                format_fraction(format_dot_product([sxx, -sx], [sy, sxy]), det),
                theta[0],
            )
            + format_equation(
                r"\theta_1", format_fraction(format_dot_product([-sx, m], [sy, sxy]), det), theta[1]
            ),
            "Probe: Die Residuen von "
            rf"$h_\theta(x) = {format_linear_combination(theta, ['', 'x'])}$ müssen sich "
            "aufheben." + format_equation(format_sum(residuals), 0),
        ],
        [
            NumberField("XᵀX, rechts oben", sx, {"Das ist m und steht links oben.": m}),
            NumberField(
                "XᵀX, rechts unten",
                sxx,
                {"Das ist (Σx)². Hier steht Σx²: erst quadrieren, dann addieren.": sx**2},
            ),
            NumberField(
                "Xᵀy, oben", sy, {"Das ist Σxy und steht unten: Die Einsen kommen zuerst.": sxy}
            ),
            NumberField(
                "Xᵀy, unten",
                sxy,
                {"Das ist Σx · Σy. Hier steht Σxy: erst multiplizieren, dann addieren.": sx * sy},
            ),
            NumberField(
                "Achsenabschnitt θ₀",
                theta[0],
                {swapped: theta[1], undivided: tops[0], signs: Fraction(sxx * sy + sx * sxy, det)},
                points=2,
                formulas=[
                    lambda e: (e[1] * e[2] - e[0] * e[3]) / (m * e[1] - e[0] ** 2),
                    lambda e: (e[2] - e[0] * e[5]) / m,  # θ₁ put into the first equation
                ],
            ),
            NumberField(
                "Steigung θ₁",
                theta[1],
                {
                    swapped: theta[0],
                    undivided: tops[1],
                    signs: Fraction(m * sxy + sx * sy, det),
                    "Das ist Σxy / Σx², die Steigung einer Geraden durch den Ursprung. Es fehlt "
                    "die Einsenspalte.": Fraction(sxy, sxx),
                },
                points=2,
                formulas=[lambda e: (m * e[3] - e[0] * e[2]) / (m * e[1] - e[0] ** 2)],
            ),
        ],
    )


def descent_step(rng: SeededRandom) -> Task:
    x, y = rng.draw_distinct_integers(3, -2, 4), rng.draw_integers(3, -2, 8)
    theta, rate = rng.draw_integers(2, -2, 3), Fraction(rng.draw_item([1, 2, 5, 10]), 100)
    y_hat = predict(theta, x)
    errors = difference(y_hat, y)
    gradient = [2 * sum(errors), 2 * dot(x, errors)]
    new = [t - rate * g for t, g in zip(theta, gradient, strict=True)]
    before, after = square_sum(errors), square_sum(difference(predict(new, x), y))
    require_conditions(largest(errors) <= 5, after < before - 1)

    def derivative(label: str, g: Rational) -> NumberField:
        mistakes: dict[str, Rational] = {
            "Es fehlt der Faktor 2 aus der Ableitung des Quadrats.": g * HALF,
            "Das Vorzeichen ist verkehrt. Im Gradienten steht Vorhersage minus Zielwert.": -g,
            "Hier wurde durch m geteilt. L ist eine Summe, kein Mittelwert.": Fraction(g, 3),
        }
        return NumberField(label, g, mistakes, points=2)

    def moved(label: str, j: int) -> NumberField:
        t, g = theta[j], gradient[j]
        mistakes = {
            "Dieser Schritt führt bergauf. Der Gradient wird abgezogen.": t + rate * g,
            "Hier fehlt die Lernrate η vor dem Gradienten.": t - g,
            "Das ist nur ein halber Schritt: Im Gradienten fehlt der Faktor 2.": t - rate * g / 2,
        }
        return NumberField(label, t - rate * g, mistakes, formulas=[lambda e: t - rate * e[1 + j]])

    return Task(
        r"Die Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ soll an diese Daten angepasst werden:"
        + format_example_table({"$x$": x, "$y$": y})
        + rf"Der Gradientenabstieg steht bei $\theta = {format_tuple(theta)}$ und hat die Lernrate "
        rf"$\eta = {format_tex(rate)}$. Berechnen Sie dort den quadratischen Fehler $L$ und seinen "
        "Gradienten. Führen Sie dann einen Schritt aus.",
        [
            rf"Die Vorhersagen $\hat y = {format_sum(theta)} \cdot x$ mit den "
            "Zielwerten vergleichen:"
            + format_example_table({r"$\hat y$": y_hat, "$y$": y, r"$\hat y - y$": errors})
            + format_equation("L", format_square_sum(errors), before),
            r"Der Gradient ist $2\,X_D^\top (X_D\,\theta - y_D)$. Für $\theta_0$ werden die "
            r"Abweichungen addiert, für $\theta_1$ vorher mit $x$ multipliziert:"
            + format_equation(
                r"\partial L / \partial \theta_0", rf"2 \cdot ({format_sum(errors)})", gradient[0]
            )
            + format_equation(
                r"\partial L / \partial \theta_1",
                rf"2 \cdot ({format_dot_product(x, errors)})",
                gradient[1],
            ),
            r"Der Schritt geht gegen den Gradienten, $\theta \leftarrow \theta - \eta\,\nabla L$:"
            + "".join(
                format_equation(
                    rf"\theta_{j}",
                    format_sum([theta[j], format_product(-rate, gradient[j])]),
                    new[j],
                )
                for j in range(2)
            ),
            "Probe: Mit den neuen Parametern ist der Fehler kleiner."
            + format_equation("L", format_square_sum(difference(predict(new, x), y)), after),
        ],
        [
            NumberField("L vor dem Schritt", before, {_AVERAGED: before / 3}),
            derivative("Ableitung nach θ₀", gradient[0]),
            derivative("Ableitung nach θ₁", gradient[1]),
            moved("θ₀ nach dem Schritt", 0),
            moved("θ₁ nach dem Schritt", 1),
        ],
    )


def standardising(rng: SeededRandom, m: int) -> Task:
    deviations = zero_sum(rng, m, 9)
    variance = square_sum(deviations) / m
    s = isqrt(int(variance))
    require_conditions(s * s == variance, s > 1, len(set(deviations)) > 2)
    centre, i = rng.draw_integer(10, 60), rng.draw_integer(0, m - 1)
    x, fresh = [centre + d for d in deviations], centre + rng.draw_nonzero(12)
    require_conditions(
        fresh > 0, fresh not in x, are_multiples(TENTH / 2, Fraction(fresh - centre, s))
    )

    def scaled(label: str, value: int) -> NumberField:
        mistakes = {
            "Hier wurde durch die Varianz geteilt statt durch s.": (value - centre) / variance,
            "Das Vorzeichen ist verkehrt: Es heißt x − x̄.": Fraction(centre - value, s),
            "Vor dem Teilen wird noch der Mittelwert abgezogen.": Fraction(value, s),
        }
        return NumberField(
            label, Fraction(value - centre, s), mistakes, formulas=[lambda e: (value - e[0]) / e[1]]
        )

    return Task(
        "Ein Merkmal hat in den Trainingsdaten diese Ausprägungen:"
        + format_example_table({"$x$": x})
        + "Berechnen Sie Mittelwert und Standardabweichung (mit dem Nenner $m$). Standardisieren "
        f"Sie dann Beispiel {i + 1} und einen Testpunkt mit $x = {fresh}$.",
        [
            "Der Mittelwert:"
            + format_equation(r"\bar x", format_fraction(format_sum(x), m), centre),
            "Die Abweichungen vom Mittelwert quadrieren, mitteln und die Wurzel ziehen:"
            + format_example_table(
                {r"$x - \bar x$": deviations, "Quadrat": [d * d for d in deviations]}
            )
            + format_equation(
                "s",
                rf"\sqrt{{{format_tex(variance * m)} / {m}}}",
                rf"\sqrt{{{format_tex(variance)}}}",
                s,
            ),
            rf"Beispiel {i + 1} in $z = (x - \bar x) / s$ einsetzen:"
            + format_equation(
                "z", format_fraction(format_difference(x[i], centre), s), Fraction(deviations[i], s)
            ),
            r"Für den Testpunkt gelten dieselben Werte $\bar x$ und $s$, denn die Skalierung wird "
            "allein aus den Trainingsdaten gelernt:"
            + format_equation(
                "z",
                format_fraction(format_difference(fresh, centre), s),
                Fraction(fresh - centre, s),
            ),
        ],
        [
            NumberField(
                "Mittelwert",
                centre,
                {"Hier zählt der Testpunkt mit. Das wäre ein Datenleck.": mean([*x, fresh])},
            ),
            NumberField(
                "Standardabweichung s",
                s,
                {
                    "Das ist die Varianz s². Es fehlt die Wurzel.": variance,
                    "Hier wurde durch m − 1 geteilt statt durch m.": sqrt(variance * m / (m - 1)),
                },
                points=2,
                formulas=[lambda e: Fraction(sqrt(variance + (e[0] - centre) ** 2))],
            ),
            scaled(f"z für Beispiel {i + 1}", x[i]),
            scaled("z für den Testpunkt", fresh),
        ],
    )


KINDS = {
    "fehler": TaskKind("Quadratischer Fehler", ["1.3"], squared_error, forms=[1, 1, 2]),
    "normalengleichungen": TaskKind("Normalengleichungen", ["1.5"], normal_equations, forms=[3, 4]),
    "abstieg": TaskKind("Gradientenabstieg", ["1.7"], descent_step),
    "standardisieren": TaskKind("Standardisieren", ["1.8"], standardising, forms=[4, 5, 6]),
}
