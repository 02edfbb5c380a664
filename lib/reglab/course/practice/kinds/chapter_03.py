"""Polynomial columns."""

from math import comb

from reglab.assessment.practice.notation import (
    format_dot_product,
    format_equation,
    format_factor,
    format_fraction,
    format_linear_combination,
    format_product,
    format_sum,
    format_table,
    format_tuple,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import NumberField, Task, TaskKind
from reglab.course.practice.arithmetic import dot
from reglab.course.practice.kinds.residual_plot import PATTERNS, create_residual_plot_task


def polynomial_columns(rng: SeededRandom) -> Task:
    a, b = rng.draw_nonzero(4), rng.draw_nonzero(4)
    names, row = ["x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2"], [a, b, a * a, a * b, b * b]
    used = sorted([3, *rng.shuffle_items([0, 1])[:1], *rng.shuffle_items([2, 4])[:1]])
    intercept, slopes = rng.draw_nonzero(9), [rng.draw_nonzero(3) for _ in used]
    values = [row[j] for j in used]
    signed = [[a, b, a * abs(a), a * b, b * abs(b)][j] for j in used]
    y_hat = intercept + dot(slopes, values)
    n, d = rng.draw_integer(2, 9), rng.draw_integer(2, 4)
    p = comb(n + d, d)
    require_conditions(abs(a) != abs(b), min(a, b) < 0, -50 <= y_hat <= 50, p <= 250)
    model = format_linear_combination([intercept, *slopes], ["", *(names[j] for j in used)])
    falling = [r" \cdot ".join(map(str, range(top, top - d, -1))) for top in (n + d, d)]
    return Task(
        f"**a)** Erweitern Sie den Datenpunkt $x = {format_tuple([a, b])}$ polynomiell bis "
        "zum Grad 2. "
        f"Was sagt dieses Modell für ihn voraus?\n\n$h_\\theta(x) = {model}$\n\n"
        f"**b)** Ein anderer Datensatz hat {n} Merkmale und wird bis zum Grad {d} erweitert. Wie "
        "viele Spalten hat er dann, ohne die Einsen? Wie viele davon sind gemischte Produkte? Wie "
        "viele Beispiele braucht ein eindeutiges Minimum von $L$ mindestens?",
        [
            "Zu den Merkmalen kommen ihre Quadrate und ihr Produkt:"
            + format_equation("x_1^2", f"{format_factor(a)}^2", a * a)
            + format_equation("x_1 x_2", format_product(a, b), a * b)
            + format_equation("x_2^2", f"{format_factor(b)}^2", b * b)
            + format_table({"Spalte": [f"${name}$" for name in names], "Wert": row}),
            "In diesen Spalten ist das Modell linear:"
            + format_equation(
                r"\hat y", format_sum([intercept, format_dot_product(slopes, values)]), y_hat
            ),
            f"Bei $n = {n}$ und $d = {d}$ ist die Zahl der Spalten:"
            + format_equation(
                r"\dbinom{n + d}{d} - 1",
                rf"\dbinom{{{n + d}}}{{{d}}} - 1",
                f"{format_fraction(*falling)} - 1",
                p - 1,
            ),
            f"Jedes Merkmal hat {d} reine Potenzen. Alle übrigen Spalten sind gemischt:"
            + format_equation(f"{p - 1} - {format_product(n, d)}", p - 1 - n * d),
            rf"Mit $\theta_0$ sind es $p = {p}$ Parameter. Vollen Spaltenrang kann $X_D$ nur mit "
            f"mindestens ebenso vielen Zeilen haben, also ab {p} Beispielen.",
        ],
        [
            NumberField(
                "a) Spalte x₁x₂", a * b, {"Das ist die Summe. Hier steht das Produkt.": a + b}
            ),
            NumberField(
                "a) Vorhersage",
                y_hat,
                {
                    "Hier fehlt der Achsenabschnitt θ₀.": y_hat - intercept,
                    "So viel kommt heraus, wenn ein Quadrat sein Minus behält. Es ist aber "
                    "(−2)² = +4.": None if signed == values else intercept + dot(slopes, signed),
                },
                formulas=[lambda e: y_hat + slopes[used.index(3)] * (e[0] - a * b)],
            ),
            NumberField(
                "b) Spalten",
                p - 1,
                {
                    "Hier ist die Einsenspalte mitgezählt.": p,
                    "Das sind nur die reinen Potenzen. Es fehlen die gemischten Produkte.": n * d,
                    "Das sind nur die Spalten des höchsten Grades. Die niedrigeren bleiben "
                    "erhalten.": comb(n + d - 1, d),
                },
                points=2,
            ),
            NumberField(
                "b) Gemischte Produkte",
                p - 1 - n * d,
                {"Das ist eine Spalte zu viel: Die Einsen sind kein Produkt.": p - n * d},
                formulas=[lambda e: e[2] - n * d],
            ),
            NumberField(
                "b) Beispiele mindestens",
                p,
                {
                    "Auch θ₀ ist ein Parameter und braucht ein Beispiel.": p - 1,
                    "So viele genügen für ein Polynom in einem einzigen Merkmal.": d + 1,
                },
                formulas=[lambda e: e[2] + 1],
            ),
        ],
    )


KINDS = {
    "polynomspalten": TaskKind("Polynomielle Spalten", ["3.5"], polynomial_columns),
    "residuenplot": TaskKind(
        "Einen Residuenplot lesen",
        ["3.2"],
        create_residual_plot_task,
        forms=PATTERNS,
        is_extra=True,
    ),
}
