"""R² on training and test rows, and cross-validation."""

from collections.abc import Sequence
from fractions import Fraction

from reglab.assessment.practice.notation import (
    format_difference,
    format_equation,
    format_example_table,
    format_fraction,
    format_linear_combination,
    format_product,
    format_square_sum,
    format_sum,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import (
    HUNDREDTH,
    ChoiceField,
    NumberField,
    Rational,
    Task,
    TaskKind,
    are_multiples,
)
from reglab.course.practice.arithmetic import (
    HALF,
    around_a_line,
    best_line,
    centred,
    difference,
    largest,
    mean,
    predict,
    scatter,
    square_sum,
)
from reglab.course.practice.kinds.nested_validation import create_nested_validation_task

_SHARE = "Das ist der Bruch allein. R² ist 1 minus dieser Bruch."


def _r2(y: Sequence[Rational], y_hat: Sequence[Rational]) -> Fraction:
    require_conditions(scatter(y))
    return 1 - square_sum(difference(y, y_hat)) / scatter(y)


def _r2_worked(name: str, y: Sequence[Rational], y_hat: Sequence[Rational]) -> str:
    L = square_sum(difference(y, y_hat))
    return (
        format_equation(r"\bar y", format_fraction(format_sum(y), len(y)), mean(y))
        + format_equation(r"\sum (y - \bar y)^2", format_square_sum(centred(y)), scatter(y))
        + format_equation(name, f"1 - {format_fraction(L, scatter(y))}", _r2(y, y_hat))
    )


def _error_worked(y: Sequence[Rational], y_hat: Sequence[Rational]) -> str:
    residuals = difference(y, y_hat)
    rows = format_example_table({"$y$": y, r"$\hat y$": y_hat, r"$y - \hat y$": residuals})
    return rows + format_equation("L", format_square_sum(residuals), square_sum(residuals))


def r_squared(rng: SeededRandom, beats_mean: bool) -> Task:
    x = rng.draw_distinct_integers(4, 0, 6)
    y = around_a_line(rng, x)
    require_conditions(sum(y) % 2 == 0)  # so that the means are halves at worst
    theta = best_line(x, y)
    x_test = rng.draw_distinct_integers(3, 0, 6)
    fitted, foreseen = predict(theta, x), predict(theta, x_test)
    y_test = [h + rng.draw_integer(-3, 3) for h in foreseen]
    require_conditions(sum(y_test) % 3 == 0)
    train, test = _r2(y, fitted), _r2(y_test, foreseen)
    require_conditions(train > HALF, -3 < test < 1, test, (test > 0) == beats_mean)
    require_conditions(not set(zip(x, y, strict=True)) & set(zip(x_test, y_test, strict=True)))
    L, L_test = square_sum(difference(y, fitted)), square_sum(difference(y_test, foreseen))
    averaged = "Das ist der MSE. L ist die Summe der Quadrate."
    verdict = "besser" if beats_mean else "schlechter"
    return Task(
        "Aus diesen Trainingsdaten wurde "
        rf"$h_\theta(x) = {format_linear_combination(theta, ['', 'x'])}$ gelernt:"
        + format_example_table({"$x$": x, "$y$": y})
        + "Zurückgehalten wurden diese Testdaten:"
        + format_example_table({"$x$": x_test, "$y$": y_test})
        + "Berechnen Sie für beide Datensätze den quadratischen Fehler $L$ und $R^2$. Ist die "
        "Gerade auf den Testdaten besser oder schlechter als deren Mittelwert?",
        [
            "Vorhersagen und Residuen auf den Trainingsdaten:" + _error_worked(y, fitted),
            "$R^2$ vergleicht $L$ mit dem Fehler des Mittelwertmodells:"
            + _r2_worked(r"R^2_\text{train}", y, fitted),
            "Dieselbe Gerade auf den Testdaten:" + _error_worked(y_test, foreseen),
            "In den Nenner gehört jetzt der Mittelwert der **Testdaten**:"
            + _r2_worked(r"R^2_\text{test}", y_test, foreseen),
            f"Das Test-R² ist {'positiv' if beats_mean else 'negativ'}. Die Gerade ist dort also "
            f"{verdict} als der Mittelwert.",
        ],
        [
            NumberField("L im Training", L, {averaged: L / 4}),
            NumberField(
                "R² im Training",
                train,
                {
                    _SHARE: 1 - train,
                    "Hier steht im Zähler der MSE, im Nenner aber eine Summe.": 1 - (1 - train) / 4,
                },
                points=2,
                formulas=[lambda e: 1 - e[0] / scatter(y)],
            ),
            NumberField("L im Test", L_test, {averaged: L_test / 3}),
            NumberField(
                "R² im Test",
                test,
                {
                    _SHARE: 1 - test,
                    "Hier steht im Nenner der Mittelwert der Trainingsdaten. ȳ gehört immer zu "
                    "den Daten, die bewertet werden.": 1
                    - L_test / square_sum([v - mean(y) for v in y_test]),
                    "Das Minus fehlt: Trotz seines Namens kann R² negativ sein.": (
                        None if beats_mean else -test
                    ),
                },
                points=3,
                formulas=[lambda e: 1 - e[2] / scatter(y_test)],
            ),
            ChoiceField(
                "Im Test ist die Gerade",
                verdict,
                ["besser", "schlechter"],
                "Der Mittelwert selbst hat R² = 0. Es kommt also auf das Vorzeichen an.",
            ),
        ],
    )


def _fit_parameters(x: Sequence[Rational], y: Sequence[Rational], line: bool) -> list[Rational]:
    theta: list[Rational] = best_line(x, y) if line else [mean(y), 0]
    require_conditions(are_multiples(HALF, *theta), theta[1] or not line)
    return theta


def _round_worked(x: Sequence[Rational], y: Sequence[Rational], theta: Sequence[Rational]) -> str:
    if not theta[1]:
        return format_equation("h(x)", format_fraction(format_sum(y), len(y)), theta[0])
    return (
        format_equation(
            r"\theta_1",
            format_fraction(format_difference(y[1], y[0]), format_difference(x[1], x[0])),
            theta[1],
        )
        + format_equation(
            r"\theta_0", format_sum([y[0], format_product(-x[0], theta[1])]), theta[0]
        )
        + format_equation("h(x)", format_linear_combination(theta, ["", "x"]))
    )


def cross_validation(rng: SeededRandom, form: tuple[bool, int, int]) -> Task:
    line, m, k = form  # a line always learns from two rows, which it passes through
    x, y = rng.shuffle_items(rng.draw_distinct_integers(m, 0, 6)), rng.draw_integers(m, 0, 12)
    require_conditions(2 * sum(y) % m == 0, len(set(y)) > 2)
    size = m // k
    blocks = [slice(start, start + size) for start in range(0, m, size)]
    others = [[i for i in range(m) if i // size != j] for j in range(k)]
    training = [([x[i] for i in rows], [y[i] for i in rows]) for rows in others]
    thetas = [_fit_parameters(*rows, line) for rows in training]
    y_hat = [value for j in range(k) for value in predict(thetas[j], x[blocks[j]])]
    residuals = difference(y, y_hat)
    L, pooled, i = square_sum(residuals), _r2(y, y_hat), rng.draw_integer(0, m - 1)
    require_conditions(L, largest(residuals) <= 6, pooled > (0 if line else -2))
    seen = predict(best_line(x, y) if line else [mean(y), 0], x)
    leak = "So viel ergibt ein Modell, das aus allen Beispielen lernt. Der Testblock muss fehlen."
    steps = [
        f"Durchgang {j + 1} lernt aus den Beispielen {', '.join(str(i + 1) for i in rows[:-1])} "
        f"und {rows[-1] + 1}:{_round_worked(*training[j], thetas[j])}"
        for j, rows in enumerate(others)
    ]
    steps += [
        "Jedes Beispiel wird von dem Modell vorhergesagt, das es nicht gesehen hat:"
        + _error_worked(y, y_hat)
        + format_equation(r"\text{MSE}", format_fraction(L, m), L / m),
        "Für das $R^2$ über alle Vorhersagen zählt die Streuung des ganzen Datensatzes:"
        + _r2_worked(r"R^2_\text{gesamt}", y, y_hat),
    ]
    fields = [
        NumberField(f"Vorhersage für Beispiel {i + 1}", y_hat[i], {leak: seen[i]}, points=2),
        NumberField(
            "MSE",
            L / m,
            {
                "Das ist die Summe L. Der MSE teilt sie durch m.": L,
                leak: square_sum(difference(y, seen)) / m,
            },
            points=2 if size > 1 else 4,
            formulas=[lambda e: (L - residuals[i] ** 2 + (y[i] - e[0]) ** 2) / m],
        ),
        NumberField(
            "R² über alle Vorhersagen",
            pooled,
            {_SHARE: 1 - pooled},
            points=2,
            formulas=[lambda e: 1 - m * e[1] / scatter(y)],
        ),
    ]
    if size > 1:
        scores = [_r2(y[block], y_hat[block]) for block in blocks]
        require_conditions(min(scores) > -20, are_multiples(HUNDREDTH / 100, *scores))
        steps.append(
            "Für das Mittel wird jeder Block an seinem eigenen Mittelwert gemessen:"
            + "".join(
                format_equation(
                    f"R^2_{j}",
                    "1 - "
                    + format_fraction(
                        format_square_sum(residuals[block]), format_square_sum(centred(y[block]))
                    ),
                    score,
                )
                for j, (block, score) in enumerate(zip(blocks, scores, strict=True), start=1)
            )
            + format_equation(
                r"R^2_\text{Mittel}", format_fraction(format_sum(scores), k), mean(scores)
            )
        )
        confused = "Das ist das R² über alle Vorhersagen. Hier hat jeder Block sein eigenes ȳ."
        rounding_error = abs(mean([round(score, 2) for score in scores]) - mean(scores))
        fields.append(
            NumberField("Mittel der Test-R²", mean(scores), {confused: pooled}, 2, rounding_error)
        )
    model = (
        "die **beste Gerade**"
        if line
        else "das **Mittelwertmodell**, das den Mittelwert seiner Trainingsdaten vorhersagt,"
    )
    rows: dict[str, Sequence[Rational | str]] = {"$x$": x, "$y$": y} if line else {"$y$": y}
    if size > 1:
        rows["Block"] = [i // size + 1 for i in range(m)]
    return Task(
        f"Bewerten Sie {model} mit "
        + (f"{k}-facher Kreuzvalidierung:" if size > 1 else "Leave-one-out:")
        + format_example_table(rows)
        + f"Welche Vorhersage erhält dabei Beispiel {i + 1}? Berechnen Sie den MSE und das $R^2$ "
        "über alle Vorhersagen"
        + (", außerdem das Mittel der Test-R² der Blöcke." if size > 1 else "."),
        steps,
        fields,
    )


KINDS = {
    "r2": TaskKind(
        "R² im Training und im Test", ["2.1", "2.2"], r_squared, forms=[True, True, False]
    ),
    "kreuzvalidierung": TaskKind(
        "Kreuzvalidierung",
        ["2.4"],
        cross_validation,
        forms=[(True, 4, 2), (True, 3, 3), (False, 6, 3), (False, 4, 4)],
    ),
    "geschachtelt": TaskKind(
        "Geschachtelte Kreuzvalidierung", ["2.7"], create_nested_validation_task, is_extra=True
    ),
}
