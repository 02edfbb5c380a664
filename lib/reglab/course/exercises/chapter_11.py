"""Exercises and quizzes of chapter 11: loss functions, likelihood and stochastic descent."""

from collections.abc import Callable

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz

_TARGETS = np.array([3.0, 5.0, 4.0, 10.0, 1.0]), np.array([2.5, 6.0, 4.0, 3.0, 5.0])
_OTHER_TARGETS = np.array([-1.0, 2.0, 8.0]), np.array([0.2, 1.7, 5.0])
_BATCH_DATA = (
    np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, -1.0], [1.0, 3.0]]),
    np.array([1.0, 4.0, 4.0, -2.0, 8.0]),
)
_NEIGHBOR_DATA = np.array([7.0, 1.0, 4.0, 9.5, 2.0, 5.5]), np.array([8.0, 3, 10, 1, 4, 17])


def _create_huber_variant(
    compute_losses: Callable[[np.ndarray, float], np.ndarray],
) -> Callable[..., float]:
    """Return an answer that averages `compute_losses(residuals, delta)`."""
    return lambda y, y_hat, delta: float(np.mean(compute_losses(y - y_hat, delta)))


def _create_likelihood_variant(
    compute_value: Callable[[int, float, float], float],
) -> Callable[..., float]:
    """Return an answer whose result is `compute_value(m, squared_error, sigma)`."""
    return lambda y, y_hat, sigma: compute_value(len(y), np.sum((y - y_hat) ** 2), sigma)


def _create_epoch_variant(
    compute_factor: Callable[[int, int, int], float],
) -> Callable[..., np.ndarray]:
    """Return an epoch that scales each step by `compute_factor(row_count, batch_size, m)`.

    `row_count` is the size of the current batch. The correct factor is 2 / row_count.
    """

    def run_epoch(
        X_D: np.ndarray, y: np.ndarray, theta: np.ndarray, eta: float, batch_size: int
    ) -> np.ndarray:
        for start in range(0, len(y), batch_size):
            X_B, y_B = X_D[start : start + batch_size], y[start : start + batch_size]
            factor = compute_factor(len(y_B), batch_size, len(y))
            theta = theta - eta * factor * X_B.T @ (X_B @ theta - y_B)
        return theta

    return run_epoch


EXERCISES = {
    "best_constants": Exercise(
        solution="""
            y = np.array([9, 1, 20, 3, 7])
            best_constants = {
                "c_quadratisch": y.mean(),
                "mse": np.mean((y - y.mean()) ** 2),
                "c_absolut": np.median(y),
                "mae": np.mean(np.abs(y - np.median(y))),
            }
        """,
        explanation="Der Mittelwert ist 8, sein MSE $(1 + 49 + 144 + 25 + 1)/5 = 44$. Sortiert "
        "lauten die Werte 1, 3, 7, 9, 20. Der Median ist 7, sein MAE $(6 + 4 + 0 + 2 + 13)/5 = 5$. "
        "Jede der beiden Konstanten gewinnt nur unter ihrem eigenen Verlust.",
        hints=[
            "Gesucht sind Mittelwert und Median. Sortieren Sie die Werte für den Median.",
            "Der MSE mittelt die Quadrate der Abstände zum Mittelwert, der MAE die Beträge der "
            "Abstände zum Median.",
        ],
        mistakes={
            message: dict.fromkeys(["c_quadratisch", "mse", "c_absolut", "mae"], ...) | {key: value}
            for key, value, message in [
                ("c_quadratisch", 7, "7 ist der Median. Er gehört zum absoluten Verlust."),
                ("c_absolut", 8, "8 ist der Mittelwert. Er gehört zum quadratischen Verlust."),
                ("c_absolut", 20, "Sortieren Sie die Werte, bevor Sie den mittleren nehmen."),
                ("mse", 220, "Das ist die Summe L. Das empirische Risiko teilt noch durch m."),
                ("mse", 55, "Das empirische Risiko teilt durch m, nicht durch m − 1."),
                ("mae", 25, "Das ist die Summe der Beträge. Der MAE ist ihr Mittelwert."),
                ("mae", 5.2, "Das ist der MAE des Mittelwerts. Messen Sie vom Median aus."),
            ]
        },
        tolerance=0.01,
    ),
    "compute_huber_risk": Exercise(
        solution="""
            def compute_huber_risk(y, y_hat, delta):
                size = np.abs(y - y_hat)
                losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
                return losses.mean()
        """,
        explanation="Bei $|r| = \\delta$ ergeben beide Zweige $\\delta^2/2$, und beide steigen "
        "dort gleich steil. Der Verlust hat also weder Sprung noch Knick.",
        hints=[
            "Berechnen Sie zuerst die Beträge aller Residuen mit `np.abs`.",
            "`np.where(bedingung, a, b)` wählt Eintrag für Eintrag zwischen `a` und `b`.",
        ],
        mistakes={
            "Das ist die Summe der Verluste. Gesucht ist ihr Mittelwert.": _create_huber_variant(
                lambda r, d: len(r) * np.where(abs(r) <= d, r**2 / 2, d * (abs(r) - d / 2))
            ),
            "Im quadratischen Zweig fehlt der Faktor 1/2.": _create_huber_variant(
                lambda r, d: np.where(abs(r) <= d, r**2, d * (abs(r) - d / 2))
            ),
            "Im linearen Zweig fehlt der Faktor δ vor der Klammer.": _create_huber_variant(
                lambda r, d: np.where(abs(r) <= d, r**2 / 2, abs(r) - d / 2)
            ),
            "Im linearen Zweig fehlt −δ/2. So springt der Verlust bei δ.": _create_huber_variant(
                lambda r, d: np.where(abs(r) <= d, r**2 / 2, d * abs(r))
            ),
            "Vergleichen Sie den Betrag des Residuums mit δ. Auch ein negatives Residuum kann "
            "groß sein.": _create_huber_variant(
                lambda r, d: np.where(r <= d, r**2 / 2, d * (abs(r) - d / 2))
            ),
        },
        without=["reglab"],
        trials=[(*_TARGETS, 2.0), (*_OTHER_TARGETS, 0.5), (*_TARGETS, 10.0)],
    ),
    "compute_log_likelihood": Exercise(
        solution="""
            def compute_log_likelihood(y, y_hat, sigma):
                L = np.sum((y - y_hat) ** 2)
                return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - L / (2 * sigma**2)
        """,
        explanation="Von den Vorhersagen hängt nur $L$ ab. In der letzten Probe ist σ so klein, "
        "dass das Produkt der Dichten am Rechner 0 wäre. Die Summe der Logarithmen bleibt "
        "berechenbar.",
        hints=[
            "Sie brauchen nur $m$, den quadratischen Fehler $L$ und σ.",
            "Der natürliche Logarithmus heißt `np.log`, die Kreiszahl `np.pi`. Addieren Sie "
            "Logarithmen, statt Dichten zu multiplizieren.",
        ],
        mistakes={
            message: _create_likelihood_variant(compute_value)
            for message, compute_value in {
                "Das ist die negative Log-Likelihood. Drehen Sie das Vorzeichen um.": (
                    lambda m, L, s: m / 2 * np.log(2 * np.pi * s**2) + L / (2 * s**2)
                ),
                "Der Vorfaktor der Dichte fehlt. Er zählt, sobald man σ vergleicht.": (
                    lambda m, L, s: -L / (2 * s**2)
                ),
                "Jedes der m Beispiele bringt seinen Vorfaktor mit. Sie zählen nur einen.": (
                    lambda m, L, s: -np.log(2 * np.pi * s**2) / 2 - L / (2 * s**2)
                ),
                "sigma ist die Standardabweichung. In der Formel steht ihr Quadrat.": (
                    lambda m, L, s: -m / 2 * np.log(2 * np.pi * s) - L / (2 * s)
                ),
                "Unter L steht 2σ². Bei Ihnen fehlt die 2.": (
                    lambda m, L, s: -m / 2 * np.log(2 * np.pi * s**2) - L / s**2
                ),
                "Die Logarithmen der Dichten werden addiert, nicht gemittelt.": (
                    lambda m, L, s: -np.log(2 * np.pi * s**2) / 2 - L / (2 * m * s**2)
                ),
            }.items()
        },
        without=["reglab"],
        trials=[(*_TARGETS, 2.0), (*_OTHER_TARGETS, 0.7), (*_TARGETS, 0.1)],
    ),
    "map_slope": Exercise(
        solution="""
            x, y = np.array([1, 2, 2]), np.array([6, 10, 12])
            sigma, tau = 2, 0.5
            lam = sigma**2 / tau**2
            map_slope = {
                "theta_ml": x @ y / (x @ x),
                "lam": lam,
                "theta_map": x @ y / (x @ x + lam),
            }
        """,
        explanation="Mit $\\sum xy = 50$ und $\\sum x^2 = 9$ ist die ML-Schätzung 5,56. Aus "
        "$\\lambda = 4/0{,}25 = 16$ folgt die MAP-Schätzung $50/25 = 2$. Drei verrauschte "
        "Beispiele kommen gegen einen so engen Prior kaum an.",
        hints=[
            "Leiten Sie $\\sum (y - \\theta_1 x)^2 + \\lambda \\theta_1^2$ nach $\\theta_1$ ab, "
            "und setzen Sie die Ableitung null.",
            "Es ergibt sich $\\theta_1 = \\sum xy / (\\sum x^2 + \\lambda)$. Für die ML-Schätzung "
            "ist λ = 0, sonst der Quotient der beiden Varianzen.",
        ],
        mistakes={
            message: dict.fromkeys(["theta_ml", "lam", "theta_map"], ...) | {key: value}
            for key, value, message in [
                ("lam", 4, "In λ stehen die Varianzen. Quadrieren Sie σ und τ."),
                ("lam", 1 / 16, "Der Bruch steht auf dem Kopf: Ein enger Prior macht λ groß."),
                ("lam", 8, "Die 2 in den beiden Nennern kürzt sich, und auch τ wird quadriert."),
                ("theta_ml", 5, "Dieses Modell hat kein θ₀. Ziehen Sie keine Mittelwerte ab."),
                ("theta_map", 50 / 9, "Das ist die ML-Schätzung. Im Nenner fehlt noch λ."),
            ]
        },
        tolerance=0.01,
    ),
    "run_minibatch_epoch": Exercise(
        solution="""
            def run_minibatch_epoch(X_D, y, theta, eta, batch_size):
                for start in range(0, len(y), batch_size):
                    X_B, y_B = X_D[start : start + batch_size], y[start : start + batch_size]
                    theta = theta - eta * 2 / len(y_B) * X_B.T @ (X_B @ theta - y_B)
                return theta
        """,
        explanation="Jeder Batch rechnet schon mit dem θ, das der vorige hinterlassen hat. Mit "
        "`batch_size=1` ist das der stochastische Abstieg, mit `batch_size=len(y)` ein einziger "
        "Schritt des Batch-Abstiegs.",
        hints=[
            "`range(0, len(y), batch_size)` liefert die erste Zeile jedes Batches.",
            "`y[start : start + batch_size]` endet von selbst am Ende der Daten. Teilen Sie durch "
            "die Länge dieses Ausschnitts.",
        ],
        mistakes={
            message: _create_epoch_variant(compute_factor)
            for message, compute_factor in {
                "Sie summieren über den Batch. Teilen Sie durch seine Größe.": lambda *_: 2,
                "Der Faktor 2 aus der Ableitung des Quadrats fehlt.": lambda rows, *_: 1 / rows,
                "Sie gehen bergauf. Prüfen Sie das Vorzeichen.": lambda rows, *_: -2 / rows,
                "Sie teilen durch m. Gemittelt wird nur über den Batch.": (
                    lambda rows, size, m: 2 / m
                ),
                "Der letzte Batch kann kleiner sein. Teilen Sie durch seine wirkliche Größe.": (
                    lambda rows, size, m: 2 / size
                ),
                "Sie lassen den letzten, kleineren Batch aus. Er gehört zur Epoche.": (
                    lambda rows, size, m: 2 / size * (rows == size)
                ),
            }.items()
        },
        without=["reglab"],
        trials=[
            (*_BATCH_DATA, np.array([0.0, 0.0]), 0.1, 2),
            (*_BATCH_DATA, np.array([1.0, -1.0]), 0.05, 1),
            (*_BATCH_DATA, np.array([0.5, 1.0]), 0.1, 5),
        ],
    ),
    "predict_from_neighbors": Exercise(
        solution="""
            def predict_from_neighbors(x, y, x0, k):
                nearest = np.argsort(np.abs(x - x0))[:k]
                return y[nearest].mean()
        """,
        explanation="Ein Training gibt es nicht. Dafür braucht jede Vorhersage alle Beispiele. "
        "Als Mittelwert von Zielwerten verlässt sie deren Bereich nie, auch nicht weit außerhalb "
        "der Daten wie in der letzten Probe.",
        hints=[
            "Berechnen Sie zuerst den Abstand jedes Werts in `x` zu `x0`.",
            "`np.argsort` liefert die Indizes vom kleinsten zum größten Eintrag. Die ersten `k` "
            "davon wählen die Zielwerte aus.",
        ],
        mistakes={
            "Ein Abstand ist nie negativ. Es fehlt der Betrag.": (
                lambda x, y, x0, k: y[np.argsort(x - x0)[:k]].mean()
            ),
            "Sie mitteln die x-Werte der Nachbarn. Gesucht sind ihre Zielwerte.": (
                lambda x, y, x0, k: x[np.argsort(abs(x - x0))[:k]].mean()
            ),
            "Das sind die k fernsten Beispiele. argsort beginnt mit dem kleinsten Abstand.": (
                lambda x, y, x0, k: y[np.argsort(abs(x - x0))[-k:]].mean()
            ),
            "Das ist die Summe der Zielwerte. Teilen Sie noch durch k.": (
                lambda x, y, x0, k: y[np.argsort(abs(x - x0))[:k]].sum()
            ),
        },
        without=["reglab"],
        trials=[(*_NEIGHBOR_DATA, 5.0, 3), (*_NEIGHBOR_DATA, 2.4, 1), (*_NEIGHBOR_DATA, 30.0, 2)],
    ),
}

QUIZZES = {
    "risiko_groesserer_raum": Quiz(
        "Sie minimieren das empirische Risiko erst über alle Geraden, dann auf denselben Daten "
        "über alle Polynome bis zum Grad 5. Was gilt für das zweite Modell sicher?",
        {
            "Sein wahres Risiko ist höchstens so groß.": "Das wahre Risiko kann steigen, denn das "
            "Polynom kann dem Rauschen folgen. Das ist Überanpassung.",
            "Sein empirisches Risiko ist höchstens so groß.": "Der größere Hypothesenraum enthält "
            "alle Geraden. Sein Minimum kann also nicht höher liegen.",
            "Seine beiden Risiken liegen näher beieinander.": "Meist ist es umgekehrt: Je größer "
            "der Hypothesenraum, desto mehr schönt das empirische Risiko.",
        },
        right=1,
    ),
    "ausreisser_rueckt_weiter": Quiz(
        "Eine Gerade minimiert die Summe der Beträge der Residuen. Ein Punkt liegt über ihr und "
        "wird senkrecht noch viel weiter nach oben verschoben. Was wird aus der besten Geraden?",
        {
            "Sie folgt ihm im selben Verhältnis.": "So verhält sich der quadratische Verlust: Dort "
            "zieht ein Punkt umso stärker, je größer sein Residuum ist.",
            "Sie weicht ein Stück nach unten aus.": "Ein Punkt stößt die Gerade nie ab. Nach unten "
            "auszuweichen würde sein Residuum nur vergrößern.",
            "Sie bleibt genau, wo sie ist.": "Der Betrag hat für jedes positive Residuum die "
            "Steigung 1. Es zählt nur, auf welcher Seite der Punkt liegt.",
        },
        right=2,
    ),
    "likelihood_doppeltes_sigma": Quiz(
        "Sie schätzen eine Gerade per Maximum Likelihood, bei unabhängigem, normalverteiltem "
        "Rauschen mit festem σ. Nun nehmen Sie für dieselben Daten ein doppelt so großes σ an. "
        "Was wird aus der geschätzten Geraden?",
        {
            "Sie bleibt dieselbe.": "Für jedes σ ist die Likelihood dort am größten, wo der "
            "quadratische Fehler am kleinsten ist.",
            "Sie wird flacher.": "Das geschähe mit einem Prior um 0, denn dann wüchse λ mit σ². "
            "Maximum Likelihood hat keinen Prior.",
            "Sie wird steiler.": "σ ändert den Wert der Likelihood, aber nicht, bei welcher "
            "Geraden sie am größten ist.",
        },
        right=0,
    ),
    "prior_wird_enger": Quiz(
        "Ridge ist der MAP-Schätzer für einen normalverteilten Prior um 0 mit der "
        "Standardabweichung τ. Sie halbieren τ, das Rauschen bleibt gleich. Was wird aus λ?",
        {
            "Es halbiert sich.": "Ein engerer Prior hält große Parameter für unwahrscheinlicher. "
            "Die Strafe wächst also.",
            "Es verdoppelt sich.": "Die Richtung stimmt, aber τ geht im Quadrat ein.",
            "Es bleibt gleich.": "λ hängt vom Rauschen und vom Prior ab: λ = σ²/τ².",
            "Es vervierfacht sich.": "In λ = σ²/τ² schrumpft der Nenner auf ein Viertel.",
        },
        right=3,
    ),
    "minibatch_schritte_zaehlen": Quiz(
        "Sie trainieren auf 1000 Beispielen mit Mini-Batches der Größe 50, vier Epochen lang. "
        "Wie oft werden die Parameter geändert?",
        {
            "4-mal": "Einen Schritt je Epoche macht der Batch-Abstieg, der alle Beispiele auf "
            "einmal nimmt.",
            "80-mal": "Eine Epoche hat 1000/50 = 20 Batches, und jeder ergibt einen Schritt.",
            "200-mal": "50 ist die Größe eines Batches, nicht die Zahl der Batches.",
            "4000-mal": "Einen Schritt je Beispiel macht der stochastische Abstieg mit der "
            "Batchgröße 1.",
        },
        right=1,
    ),
    "nachbarn_weit_draussen": Quiz(
        "Die Trainingsdaten liegen genau auf y = 2x, bei x = 1, 2, …, 10. Was sagt die Regression "
        "mit den k = 3 nächsten Nachbarn bei x = 100 voraus?",
        {
            "200": "Das sagt eine Gerade voraus. Die nächsten Nachbarn kennen keine Steigung.",
            "20": "Das wäre die Vorhersage für k = 1, der Zielwert bei x = 10.",
            "18": "Am nächsten liegen x = 8, 9 und 10. Der Mittelwert von 16, 18 und 20 ist 18, "
            "egal wie weit rechts man fragt.",
            "11": "Das ist der Mittelwert aller Zielwerte, also die Vorhersage für k = 10.",
        },
        right=2,
    ),
}
