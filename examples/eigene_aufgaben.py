"""Zwei eigene Aufgaben mit frischen Zahlen. Die Anleitung steht in docs/practice.md."""

import numpy as np

import reglab


def define_slope_task(task):
    x1, x2 = task.draw_integers(2, -3, 6, distinct=True)
    y1, y2 = task.draw_integers(2, -5, 9)
    task.require(y1 != y2)  # sonst wird neu gezogen
    slope = (y2 - y1) / (x2 - x1)

    task.add_text(r"Welche Steigung $\theta_1$ hat die Gerade durch diese beiden Punkte?")
    task.add_table({"Punkt": ["A", "B"], "$x$": [x1, x2], "$y$": [y1, y2]})
    mistakes = {"Zähler und Nenner sind vertauscht.": (x2 - x1) / (y2 - y1)}
    task.add_field("Steigung θ₁", slope, points=2, mistakes=mistakes)
    task.add_step(rt"$\theta_1 = \dfrac{{{y2} - {y1}}}{{{x2} - {x1}}} \approx {slope:.2f}$")


steigung = reglab.TaskTemplate("steigung", "Die Steigung", define_slope_task, chapter=1)


def define_rmse_task(task):
    unit = task.draw_item(["kWh", "Litern", "Euro"])
    residuals = np.array([task.draw_number(-3, 3, 0.5) for _ in range(4)])
    mse = np.mean(residuals**2)
    mae = np.mean(np.abs(residuals))

    task.add_text(t"""
        Ein Modell hat auf vier **Testbeispielen** diese Residuen, in {unit}: {residuals}.

        Berechnen Sie den mittleren quadratischen Fehler (MSE) und seine Wurzel (RMSE).
    """)
    task.add_field("MSE", mse, points=2, mistakes={"Das ist erst die Summe.": 4 * mse})
    task.add_field(
        "RMSE",
        np.sqrt(mse),
        mistakes={"Das ist der mittlere Betrag der Residuen.": mae},
        formula=lambda entered_mse: np.sqrt(entered_mse),  # für Folgefehler
    )
    task.add_choice(
        "Die Einheit der Zielgröße hat",
        "der RMSE",
        ["der MSE", "der RMSE"],
        advice="Beim Quadrieren wird auch die Einheit quadriert.",
    )
    task.add_step(t"Die Quadrate der Residuen sind {residuals**2}.")
    task.add_step(rt"$$\text{{MSE}} = \frac{{1}}{{4}} \sum_{{i=1}}^4 r_i^2 = {mse}$$")
    task.add_step(rt"$$\text{{RMSE}} = \sqrt{{{mse}}} \approx {np.sqrt(mse):.2f}$$")


rmse = reglab.TaskTemplate("rmse", "MSE und RMSE", define_rmse_task, chapter=2)
