"""A ridge line."""

from fractions import Fraction

from reglab.assessment.practice.notation import (
    format_dot_product,
    format_equation,
    format_example_table,
    format_fraction,
    format_matrix,
    format_product,
    format_square_sum,
    format_sum,
    format_vector,
)
from reglab.assessment.practice.sampling import SeededRandom, require_conditions
from reglab.assessment.practice.task import NumberField, Task, TaskKind, are_multiples
from reglab.course.practice.arithmetic import HALF, TENTH, best_line, centred, dot, mean, scatter


def ridge_line(rng: SeededRandom, m: int) -> Task:
    x, y, lam = (
        rng.draw_distinct_integers(m, -1, 6),
        rng.draw_integers(m, 0, 12),
        rng.draw_integer(1, 12),
    )
    require_conditions(sum(x) % m == 0, sum(y) % m == 0)
    free, theta = best_line(x, y), best_line(x, y, lam)
    require_conditions(are_multiples(TENTH, *free, *theta))
    u, v = centred(x), centred(y)
    sxx, sxy = scatter(x), dot(u, v)
    require_conditions(
        abs(sxy / (sxx + lam)) >= HALF,
        sxy**2 > sxx * scatter(y) / 2,
    )
    a, b, d, right = m, sum(x), dot(x, x) + lam, [sum(y), dot(x, y)]
    det = (a + lam) * d - b * b
    all_fined = [
        Fraction(d * right[0] - b * right[1], det),
        Fraction((a + lam) * right[1] - b * right[0], det),
    ]
    fined = "So viel ergibt die volle Einheitsmatrix. θ₀ wird aber nicht bestraft."
    unfined = "Das ist der Wert ohne Strafe, also für λ = 0."
    return Task(
        r"Passen Sie die Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ mit Ridge-Regression und "
        rf"$\lambda = {lam}$ an diese Daten an, ohne zu standardisieren:"
        + format_example_table({"$x$": x, "$y$": y})
        + r"Minimiert wird $L + \lambda\,\theta_1^2$. Geben Sie zum Vergleich auch die Steigung "
        r"ohne Strafe an. Welchem Wert nähert sich $\theta_0$, wenn $\lambda$ immer größer wird?",
        [
            "Die Mittelwerte berechnen und abziehen:"
            + format_equation(r"\bar x", format_fraction(format_sum(x), m), mean(x))
            + format_equation(r"\bar y", format_fraction(format_sum(y), m), mean(y))
            + format_example_table({r"$x - \bar x$": u, r"$y - \bar y$": v}),
            "Daraus die Summe der Quadrate und die Summe der Produkte:"
            + format_equation("S_{xx}", format_square_sum(u), sxx)
            + format_equation("S_{xy}", format_dot_product(u, v), sxy),
            "Ohne Strafe ist die Steigung:"
            + format_equation(
                format_fraction("S_{xy}", "S_{xx}"), format_fraction(sxy, sxx), free[1]
            ),
            "Die Strafe vergrößert nur den Nenner:"
            + format_equation(
                r"\theta_1",
                format_fraction("S_{xy}", r"S_{xx} + \lambda"),
                format_fraction(sxy, format_sum([sxx, lam])),
                theta[1],
            ),
            r"Weil $\theta_0$ frei bleibt, geht die Gerade durch den Schwerpunkt der Daten:"
            + format_equation(
                r"\theta_0",
                r"\bar y - \theta_1 \bar x",
                format_sum([mean(y), format_product(-mean(x), theta[1])]),
                theta[0],
            ),
            r"Wächst $\lambda$, so geht $\theta_1$ gegen 0 und $\theta_0$ gegen "
            rf"$\bar y = {mean(y)}$.",
            r"Probe, und zugleich ein zweiter Weg: $\theta$ löst "
            r"$(X_D^\top X_D + \lambda I_0)\,\theta = X_D^\top y_D$."
            + format_equation(
                format_matrix([[a, b], [b, format_sum([d - lam, lam])]]) + format_vector(theta),
                format_vector(right),
            ),
        ],
        [
            NumberField(
                "Steigung ohne Strafe",
                free[1],
                {
                    "Das ist Σxy / Σx². Ziehen Sie erst die Mittelwerte ab.": Fraction(
                        right[1], d - lam
                    )
                },
                points=2,
            ),
            NumberField(
                "θ₁ mit Ridge",
                theta[1],
                {
                    unfined: free[1],
                    fined: all_fined[1],
                    "So viel ergibt die Strafe neben dem MSE. L ist aber eine Summe, im Nenner "
                    "steht also λ und nicht m · λ.": best_line(x, y, m * lam)[1],
                },
                points=2,
                formulas=[lambda e: e[0] * sxx / (sxx + lam)],
            ),
            NumberField(
                "θ₀ mit Ridge",
                theta[0],
                {
                    f"{unfined} Mit der Steigung ändert sich auch θ₀.": free[0],
                    fined: all_fined[0],
                    "Das ist ȳ. Davon wird noch θ₁ · x̄ abgezogen.": mean(y),
                },
                points=2,
                formulas=[lambda e: mean(y) - e[1] * mean(x)],
            ),
            NumberField(
                "θ₀ für sehr großes λ",
                mean(y),
                {"Gegen 0 geht nur die Steigung, denn θ₀ wird nicht bestraft.": 0},
            ),
        ],
    )


KINDS = {"ridge": TaskKind("Eine Ridge-Gerade", ["5.2", "5.3"], ridge_line, forms=[3, 4])}
