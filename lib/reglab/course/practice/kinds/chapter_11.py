"""Robust losses, a log-likelihood, and a step of mini-batch descent."""

from fractions import Fraction
from math import ceil, log, pi

from reglab.assessment.practice.notation import (
    format_difference,
    format_dot_product,
    format_equation,
    format_example_table,
    format_factor,
    format_fraction,
    format_linear_combination,
    format_product,
    format_square_sum,
    format_sum,
    format_table,
    format_tex,
    format_tuple,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import HUNDREDTH, NumberField, Rational, Task, TaskKind
from reglab.course.practice.arithmetic import HALF, difference, dot, mean, predict, square_sum

_RESIDUAL_LABEL = r"$y - \hat y$"


def create_huber_task(rng: SeededRandom) -> Task:
    m, delta = 5, rng.draw_integer(2, 3)
    outlier = rng.draw_nonzero(1) * rng.draw_integer(7, 12)
    residuals = rng.shuffle_items([outlier, *rng.draw_integers(m - 1, -4, 4)])
    predictions = rng.draw_integers(m, 12, 25)
    y = [prediction + r for prediction, r in zip(predictions, residuals, strict=True)]
    magnitudes = [abs(r) for r in residuals]
    linear_losses = [delta * (r - HALF * delta) for r in magnitudes]
    losses = [HALF * r**2 if r <= delta else delta * (r - HALF * delta) for r in magnitudes]
    outlier_index = residuals.index(outlier)
    outlier_loss, median = losses[outlier_index], sorted(y)[m // 2]
    return Task(
        text="Ein Modell liefert diese Vorhersagen:"
        + format_example_table({"$y$": y, r"$\hat y$": predictions})
        + rf"Berechnen Sie den MAE. Der Huber-Verlust mit $\delta = {delta}$ ist $r^2 / 2$ für "
        r"$|r| \le \delta$ und sonst $\delta\,(|r| - \delta / 2)$. Berechnen Sie ihn für Beispiel "
        f"{outlier_index + 1} und im Mittel. Welche konstante Vorhersage hätte den kleinsten MAE?",
        steps=[
            "Die Residuen, und der Mittelwert ihrer Beträge:"
            + format_example_table({_RESIDUAL_LABEL: residuals})
            + format_equation(
                r"\text{MAE}", format_fraction(format_sum(magnitudes), m), mean(magnitudes)
            ),
            rf"Bei Beispiel {outlier_index + 1} ist $|r|$ größer als $\delta$. Dort wächst der "
            "Verlust nur noch linear:"
            + format_equation(
                rf"{delta} \cdot ({format_difference(abs(outlier), HALF * delta)})", outlier_loss
            ),
            "Für jedes Beispiel den passenden Fall wählen, dann mitteln:"
            + format_example_table({"Betrag": magnitudes, "Verlust": losses})
            + format_equation(format_fraction(sum(losses), m), mean(losses)),
            "Den kleinsten MAE hat der Median. Sortiert lauten die Zielwerte "
            f"{', '.join(map(str, sorted(y)))}. In der Mitte steht {median}.",
        ],
        fields=[
            NumberField(
                "MAE",
                mean(magnitudes),
                {
                    "Das ist erst die Summe der Beträge.": sum(magnitudes),
                    "Ohne Beträge heben sich die Residuen teilweise auf.": mean(residuals),
                    "Das ist der MSE.": square_sum(residuals) / m,
                },
                points=2,
            ),
            NumberField(
                f"Huber-Verlust von Beispiel {outlier_index + 1}",
                outlier_loss,
                {
                    "Das ist r²/2. Hier ist |r| aber größer als δ.": HALF * outlier**2,
                    "Vor der Klammer fehlt der Faktor δ.": outlier_loss / delta,
                },
            ),
            NumberField(
                "Mittlerer Huber-Verlust",
                mean(losses),
                {
                    "Das ist erst die Summe.": sum(losses),
                    "Für |r| ≤ δ gilt r²/2, nicht die lineare Formel.": mean(linear_losses),
                },
                points=2,
                formulas=[lambda entries: (sum(losses) - outlier_loss + entries[1]) / m],
            ),
            NumberField(
                "Beste Konstante",
                median,
                {
                    "Der Mittelwert minimiert den MSE, nicht den MAE.": mean(y),
                    "Sortieren Sie die Zielwerte, bevor Sie den mittleren nehmen.": y[m // 2],
                },
            ),
        ],
    )


def create_likelihood_task(rng: SeededRandom) -> Task:
    m, sigma = 4, rng.draw_integer(2, 3)
    x, theta = rng.draw_distinct_integers(m, 0, 6), [rng.draw_integer(3, 9), rng.draw_nonzero(2)]
    residuals = rng.draw_integers(m, -4, 4)
    y = [value + r for value, r in zip(predict(theta, x), residuals, strict=True)]
    loss, other_loss = square_sum(residuals), rng.draw_integer(10, 50)
    require_conditions(loss >= 6, other_loss > loss)
    logarithm = round(100 * log(2 * pi * sigma**2)) * HUNDREDTH
    constant, denominator = -HALF * m * logarithm, 2 * sigma**2
    log_likelihood, advantage = constant - loss / denominator, (other_loss - loss) / denominator
    model = format_linear_combination(theta, ["", "x"])
    return Task(
        text=rf"Die Zielwerte streuen unabhängig und normalverteilt mit $\sigma = {sigma}$ um die "
        rf"Gerade $h_\theta(x) = {model}$."
        + format_example_table({"$x$": x, "$y$": y})
        + "Berechnen Sie den quadratischen Fehler $L$ und die Log-Likelihood. Verwenden Sie den "
        rf"natürlichen Logarithmus, gerundet $\log(2\pi\sigma^2) = {format_tex(logarithm)}$. Eine "
        f"zweite Gerade hat $L = {other_loss}$. Um wie viel ist ihre Log-Likelihood kleiner? "
        r"Welches $\sigma^2$ würde die Likelihood der ersten Geraden maximieren?",
        steps=[
            "Die Residuen und ihre Quadratsumme:"
            + format_example_table({_RESIDUAL_LABEL: residuals})
            + format_equation("L", format_square_sum(residuals), loss),
            r"Jedes Beispiel trägt $-\log(2\pi\sigma^2) / 2 - r^2 / (2\sigma^2)$ bei. Zusammen:"
            + format_equation(
                r"-\dfrac{m}{2} \log(2\pi\sigma^2) - \dfrac{L}{2\sigma^2}",
                f"{format_product(-HALF * m, logarithm)} - {format_fraction(loss, denominator)}",
                log_likelihood,
            ),
            "Der erste Term ist für beide Geraden gleich. Es bleibt:"
            + format_equation(
                format_fraction(format_difference(other_loss, loss), denominator), advantage
            ),
            "Die Maximum-Likelihood-Schätzung der Varianz ist der MSE:"
            + format_equation("L / m", format_fraction(loss, m), loss / m),
        ],
        fields=[
            NumberField(
                "L", loss, {"Das ist der MSE. L ist die Summe der Quadrate.": loss / m}, points=2
            ),
            NumberField(
                "Log-Likelihood",
                log_likelihood,
                {
                    "Im Nenner steht 2σ². Es fehlt die 2.": constant - loss / sigma**2,
                    "Im Nenner steht 2σ². Es fehlt das Quadrat.": constant - loss / (2 * sigma),
                    "Der Term mit dem Logarithmus fällt für jedes Beispiel an.": constant / m
                    - loss / denominator,
                },
                points=2,
                rounding_error=HUNDREDTH,  # m/2 times the error of `logarithm`
                formulas=[lambda entries: constant - entries[0] / denominator],
            ),
            NumberField(
                "Abstand zur zweiten Geraden",
                advantage,
                {"Das ist der Abstand in L. Teilen Sie noch durch 2σ².": other_loss - loss},
                formulas=[lambda entries: (other_loss - entries[0]) / denominator],
            ),
            NumberField(
                "Bestes σ²",
                loss / m,
                {
                    "Maximum Likelihood teilt durch m, nicht durch m − 1.": loss / (m - 1),
                    "Maximum Likelihood teilt durch m, nicht durch m − p.": loss / (m - 2),
                },
                formulas=[lambda entries: entries[0] / m],
            ),
        ],
    )


def create_mini_batch_task(rng: SeededRandom, batch_size: int) -> Task:
    m, rate = 6, Fraction(1, rng.draw_item([10, 20]))
    x, y = rng.draw_distinct_integers(m, -2, 5), rng.draw_integers(m, 0, 9)
    theta = [rng.draw_nonzero(4), rng.draw_nonzero(2)]
    numbers = rng.draw_distinct_integers(batch_size, 1, m)
    errors = difference(predict(theta, x), y)
    batch_x, batch_errors = [x[n - 1] for n in numbers], [errors[n - 1] for n in numbers]
    factor = Fraction(2, batch_size)
    gradient = [factor * sum(batch_errors), factor * dot(batch_errors, batch_x)]
    require_conditions(all(value.denominator == 1 and abs(value) <= 30 for value in gradient))
    full_gradient = [Fraction(2 * sum(errors), m), Fraction(2 * dot(errors, x), m)]
    new_theta = [value - rate * slope for value, slope in zip(theta, gradient, strict=True)]
    require_conditions(
        square_sum(difference(predict(new_theta, batch_x), [y[n - 1] for n in numbers]))
        < square_sum(batch_errors)
    )
    row_count, large_batch_size = 50 * rng.draw_integer(5, 20), rng.draw_item([16, 32, 64])
    step_count = ceil(row_count / large_batch_size)
    sums = [format_sum(batch_errors), format_dot_product(batch_errors, batch_x)]

    def create_gradient_field(j: int) -> NumberField:
        mistakes: dict[str, Rational] = {
            "Das ist der Gradient der Summe. Teilen Sie durch die Größe des Batches.": batch_size
            * gradient[j],
            "Es fehlt der Faktor 2 aus der Ableitung des Quadrats.": gradient[j] / 2,
            "Das ist der Gradient über alle Beispiele.": full_gradient[j],
        }
        return NumberField(f"Ableitung nach θ{'₀₁'[j]}", gradient[j], mistakes, points=2)

    def create_parameter_field(j: int) -> NumberField:
        return NumberField(
            f"Neues θ{'₀₁'[j]}",
            new_theta[j],
            {"Der Gradient zeigt bergauf. Ziehen Sie ihn ab.": theta[j] + rate * gradient[j]},
            formulas=[lambda entries: theta[j] - rate * entries[j]],
        )

    return Task(
        text=r"Die Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ steht bei "
        rf"$\theta = {format_tuple(theta)}$."
        + format_example_table({"$x$": x, "$y$": y})
        + f"Der nächste Mini-Batch enthält die Beispiele {', '.join(map(str, numbers[:-1]))} und "
        f"{numbers[-1]}. Machen Sie einen Schritt auf dem MSE dieses Batches, mit der Lernrate "
        rf"$\eta = {format_tex(rate)}$. Wie viele Schritte hätte eine Epoche bei {row_count} "
        f"Beispielen und der Batchgröße {large_batch_size}, wenn kein Beispiel ausgelassen wird?",
        steps=[
            "Vorhersage minus Zielwert, nur für den Batch:"
            + format_table({"Beispiel": numbers, "$x$": batch_x, r"$\hat y - y$": batch_errors}),
            r"Die Ableitungen des MSE sind das Doppelte der Mittelwerte von $\hat y - y$ und von "
            r"$(\hat y - y)\,x$:"
            + "".join(
                format_equation(
                    f"g_{j}", rf"{format_fraction(2, batch_size)} \cdot ({sums[j]})", gradient[j]
                )
                for j in range(2)
            ),
            "Der Schritt geht gegen den Gradienten:"
            + "".join(
                format_equation(
                    rf"\theta_{j} - \eta\,g_{j}",
                    rf"{theta[j]} - {format_tex(rate)} \cdot {format_factor(gradient[j])}",
                    new_theta[j],
                )
                for j in range(2)
            ),
            f"Die {row_count} Beispiele füllen {row_count // large_batch_size} Batches ganz. Der "
            f"Rest bildet einen kleineren. Das sind {step_count} Schritte.",
        ],
        fields=[
            *map(create_gradient_field, range(2)),
            *map(create_parameter_field, range(2)),
            NumberField(
                "Schritte einer Epoche",
                step_count,
                {"Auch der letzte, kleinere Batch ist ein Schritt.": row_count // large_batch_size},
            ),
        ],
    )


KINDS = {
    "huber": TaskKind("MAE und Huber-Verlust", ["11.2", "11.3"], create_huber_task),
    "likelihood": TaskKind("Eine Log-Likelihood", ["11.4"], create_likelihood_task),
    "mini_batch": TaskKind(
        "Ein Mini-Batch-Schritt", ["11.6"], create_mini_batch_task, forms=[2, 3]
    ),
}
