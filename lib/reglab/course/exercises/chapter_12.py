"""Exercises and quizzes of chapter 12: uncertainty."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz

_ONE_FEATURE = np.array([[1.0], [2.0], [4.0], [7.0], [8.0]]), np.array([21.0, 26, 27, 38, 35])
_TWO_FEATURES = (
    np.array([[1.0, 30], [2, 10], [4, 50], [5, 20], [8, 70], [9, 40], [3, 60]]),
    np.array([12.0, 11, 19, 16, 27, 20, 22]),
)
_BOOTSTRAP_TRIALS = [
    (
        np.array([1.0, 2, 4, 7, 8]),
        np.array([21.0, 26, 27, 38, 35]),
        np.array([[0, 0, 2, 3, 4], [1, 4, 4, 2, 1], [3, 0, 1, 1, 3], [2, 2, 0, 4, 1]]),
    ),
    (
        np.array([10.0, 20, 30, 50]),
        np.array([9.0, 4, 6, 1]),
        np.array([[0, 1, 1, 3], [2, 2, 3, 0], [1, 2, 2, 1]]),
    ),
]


def _create_field_mistakes(
    keys: Iterable[str], mistakes: Iterable[tuple[str, float | str, str]]
) -> dict[str, Any]:
    """Return `Exercise.mistakes` for a dictionary with `keys`, from (key, value, message)."""
    wildcards: dict[str, Any] = dict.fromkeys(keys, ...)
    return {message: wildcards | {key: value} for key, value, message in mistakes}


def _create_standard_error_mistake(
    formula: Callable[[float, int, int, np.ndarray], np.ndarray],
) -> Callable[..., np.ndarray]:
    """Return an answer that evaluates the incorrect `formula(L, m, p, XᵀX)`."""

    def compute_standard_errors(X: np.ndarray, y: np.ndarray) -> np.ndarray:
        X_D = np.column_stack([np.ones(len(y)), X])
        gram = X_D.T @ X_D
        residuals = y - X_D @ np.linalg.solve(gram, X_D.T @ y)
        return formula(residuals @ residuals, len(y), len(gram), gram)

    return compute_standard_errors


def _compute_inverse_diagonal(matrix: np.ndarray) -> np.ndarray:
    return np.diag(np.linalg.inv(matrix))


def _create_bootstrap_mistake(
    statistic: Callable[[np.ndarray], Any], *, resample_targets: bool = True
) -> Callable[..., Any]:
    """Return an answer that applies `statistic` to the bootstrap slopes."""

    def compute_bootstrap_error(x: np.ndarray, y: np.ndarray, draws: np.ndarray) -> Any:
        fits = (np.polyfit(x[rows], y[rows] if resample_targets else y, 1) for rows in draws)
        return statistic(np.array([slope for slope, _ in fits]))

    return compute_bootstrap_error


EXERCISES = {
    "correlation_by_hand": Exercise(
        solution="""
            x, y = np.array([1, 2, 3, 4, 5]), np.array([4, 2, 8, 6, 10])
            dx, dy = x - x.mean(), y - y.mean()
            s_xx, s_yy, s_xy = dx @ dx, dy @ dy, dx @ dy
            r = s_xy / np.sqrt(s_xx * s_yy)
            correlation_by_hand = {"kovarianz": s_xy / (len(x) - 1), "r": r, "r2": r**2}
        """,
        explanation="Es ist $S_{xx} = 10$, $S_{yy} = 40$ und $S_{xy} = 16$. Daraus folgen die "
        "Kovarianz $16/4 = 4$ und $r = 16/\\sqrt{400} = 0{,}8$. Für $R^2 = r^2 = 0{,}64$ müssen "
        "Sie die Gerade gar nicht ausrechnen.",
        hints=[
            "Die Mittelwerte sind 3 und 6. Schreiben Sie die Abweichungen davon in zwei Zeilen "
            "untereinander.",
            "$S_{xy}$ ist die Summe der fünf Produkte, $S_{xx}$ und $S_{yy}$ sind die Summen der "
            "Quadrate. Im Nenner von $r$ steht eine Wurzel.",
        ],
        mistakes=_create_field_mistakes(
            ["kovarianz", "r", "r2"],
            [
                ("kovarianz", 16, "Das ist Sxy. Die Kovarianz teilt noch durch m − 1."),
                ("kovarianz", 3.2, "Sie teilen durch m. Gefragt ist hier der Nenner m − 1."),
                ("r", 1.6, "Das ist die Steigung Sxy/Sxx. Eine Korrelation ist höchstens 1."),
                ("r", 0.04, "Im Nenner von r fehlt die Wurzel aus Sxx · Syy."),
                ("r2", 0.8, "Das ist r. Das Bestimmtheitsmaß ist sein Quadrat."),
                ("r2", 0.36, "Das ist der Anteil, den die Gerade nicht erklärt: 1 − R²."),
            ],
        ),
        tolerance=0.006,
    ),
    "parameter_standard_errors": Exercise(
        solution="""
            def parameter_standard_errors(X, y):
                X_D = np.column_stack([np.ones(len(y)), X])
                m, p = X_D.shape
                residuals = y - X_D @ np.linalg.solve(X_D.T @ X_D, X_D.T @ y)
                s_squared = residuals @ residuals / (m - p)
                covariance = s_squared * np.linalg.inv(X_D.T @ X_D)
                return np.sqrt(np.diag(covariance))
        """,
        explanation="Auf der Diagonalen der Kovarianzmatrix stehen die Varianzen der Parameter, "
        "und ihre Wurzeln sind die Standardfehler. Die Zielwerte gehen nur über die eine Zahl "
        "$s^2$ ein. Alles andere liegt fest, sobald die Merkmale feststehen.",
        hints=[
            "Bauen Sie $X_D$ mit `np.column_stack`, lösen Sie die Normalengleichungen und "
            "berechnen Sie die Residuen.",
            "$s^2 = L/(m - p)$, und $p$ ist die Zahl der Spalten von $X_D$.",
            "`np.linalg.inv` invertiert eine Matrix, `np.diag` liest ihre Diagonale ab.",
        ],
        mistakes={
            message: _create_standard_error_mistake(formula)
            for message, formula in {
                "Das sind die Varianzen. Der Standardfehler ist die Wurzel daraus.": (
                    lambda L, m, p, gram: L / (m - p) * _compute_inverse_diagonal(gram)
                ),
                "Sie teilen L durch m und unterschätzen so das Rauschen. Der Nenner ist m − p.": (
                    lambda L, m, p, gram: np.sqrt(L / m * _compute_inverse_diagonal(gram))
                ),
                "Ihr Nenner ist um 1 zu groß. Bei p zählt θ₀ mit.": (
                    lambda L, m, p, gram: np.sqrt(L / (m - p + 1) * _compute_inverse_diagonal(gram))
                ),
                "Der Nenner m − 2 gilt nur für eine Gerade. Allgemein ist er m − p.": (
                    lambda L, m, p, gram: np.sqrt(L / (m - 2) * _compute_inverse_diagonal(gram))
                ),
                "Sie nehmen die Kehrwerte der Diagonalen. Invertieren Sie erst die ganze Matrix.": (
                    lambda L, m, p, gram: np.sqrt(L / (m - p) / np.diag(gram))
                ),
                "Der Faktor s² fehlt. Ohne ihn hängt das Ergebnis nicht vom Rauschen ab.": (
                    lambda L, m, p, gram: np.sqrt(_compute_inverse_diagonal(gram))
                ),
            }.items()
        },
        without=["reglab"],
        trials=[_TWO_FEATURES, _ONE_FEATURE],
    ),
    "slope_t_test": Exercise(
        solution="""
            m, slope, s_xx, L = 12, 1.2, 25, 40
            se = np.sqrt(L / (m - 2) / s_xx)
            t_star = 2.228  # 10 Freiheitsgrade
            slope_t_test = {
                "se": se,
                "t": slope / se,
                "unten": slope - t_star * se,
                "oben": slope + t_star * se,
                "signifikant": "ja" if abs(slope / se) > t_star else "nein",
            }
        """,
        explanation="Mit $s^2 = 40/10 = 4$ ist $\\operatorname{SE} = 2/\\sqrt{25} = 0{,}4$ und "
        "$t = 3$. Das Intervall $1{,}2 \\pm 2{,}228 \\cdot 0{,}4$ reicht von 0,31 bis 2,09. Es "
        "enthält die 0 nicht, und $t$ liegt über 2,228: Beides besagt, dass die Steigung auf dem "
        "5-%-Niveau signifikant ist. Genau bekannt ist sie deshalb noch lange nicht.",
        hints=[
            "Eine Gerade hat zwei Parameter, es bleiben also 10 Freiheitsgrade. Schätzen Sie "
            "zuerst $s^2$.",
            "Der Standardfehler ist $s/\\sqrt{S_{xx}}$. Den Faktor für das Intervall finden Sie in "
            "der Tabelle in Abschnitt 12.3.",
        ],
        mistakes=_create_field_mistakes(
            ["se", "t", "unten", "oben", "signifikant"],
            [
                ("se", 0.16, "Das ist die Varianz der Steigung. Es fehlt die Wurzel."),
                ("se", 2, "Das ist s, die Streuung der Punkte. Teilen Sie noch durch √Sxx."),
                ("se", 0.08, "Im Nenner steht die Wurzel aus Sxx."),
                ("se", 0.365, "Sie teilen L durch m. Der Nenner ist m − 2."),
                ("se", 0.381, "Sie teilen L durch m − 1. Eine Gerade hat aber zwei Parameter."),
                ("t", 2.228, "Das ist die Schranke t*. Gesucht ist Schätzwert durch SE."),
                ("unten", 0.416, "1,96 gilt bei bekanntem σ. Hier brauchen Sie t* für m − 2."),
                ("unten", 0.8, "Das ist nur ein Standardfehler Abstand. Der Faktor t* fehlt."),
                (
                    "signifikant",
                    "nein",
                    "Lesen Sie den Test verkehrt herum? Beim p-Wert ist ein kleiner Wert "
                    "signifikant, beim t-Wert ein großer Betrag. Vergleichen Sie |t| mit t*.",
                ),
            ],
        ),
        tolerance=0.006,
    ),
    "interval_half_widths": Exercise(
        solution="""
            m, s, x_mean, s_xx, x0 = 10, 2, 5, 60, 8
            leverage = 1 / m + (x0 - x_mean) ** 2 / s_xx
            t_star = 2.306  # 8 Freiheitsgrade
            interval_half_widths = {
                "konfidenz": t_star * s * np.sqrt(leverage),
                "vorhersage": t_star * s * np.sqrt(1 + leverage),
            }
        """,
        explanation="Der Hebelwert ist $v_0 = 1/10 + 9/60 = 0{,}25$. Damit sind die halben Breiten "
        "$2{,}306 \\cdot 2 \\cdot \\sqrt{0{,}25} \\approx 2{,}31$ und "
        "$2{,}306 \\cdot 2 \\cdot \\sqrt{1{,}25} \\approx 5{,}16$. Vier Fünftel der Varianz des "
        "Vorhersagefehlers sind hier Rauschen, gegen das mehr Daten nicht helfen.",
        hints=[
            "Berechnen Sie zuerst den Hebelwert $v_0$. Die Zahl der Freiheitsgrade ist 8.",
            "Beide Formeln beginnen mit $t^* \\cdot s$. Unter der Wurzel steht einmal $v_0$ und "
            "einmal $1 + v_0$.",
        ],
        mistakes=_create_field_mistakes(
            ["konfidenz", "vorhersage"],
            [
                ("konfidenz", 5.156, "Die 1 unter der Wurzel gehört zum Vorhersageintervall."),
                ("konfidenz", 1.458, "Das gilt bei x₀ = x̄. Es fehlt der Summand (x₀ − x̄)²/Sxx."),
                ("konfidenz", 1, "Das ist erst der Standardfehler. Der Faktor t* fehlt."),
                ("konfidenz", 1.153, "Fehlt die Wurzel aus dem Hebelwert, oder der Faktor s?"),
                ("konfidenz", 4.612, "Das ist die ganze Breite. Gesucht ist die Zahl hinter ±."),
                ("konfidenz", 2.228, "Bei m = 10 hat eine Gerade 8 Freiheitsgrade, nicht 10."),
                ("vorhersage", 6.918, "Es addieren sich die Varianzen: Die 1 gehört unter die √."),
                ("vorhersage", 4.612, "Das ist nur das Rauschen. Auch die Gerade ist unsicher."),
            ],
        ),
        tolerance=0.02,
    ),
    "bootstrap_slope_error": Exercise(
        solution="""
            def bootstrap_slope_error(x, y, draws):
                slopes = []
                for rows in draws:
                    dx, dy = x[rows] - x[rows].mean(), y[rows] - y[rows].mean()
                    slopes.append(dx @ dy / (dx @ dx))
                return np.std(slopes, ddof=1)
        """,
        explanation="Dieselben Zeilennummern wählen aus `x` und aus `y`, damit jedes Beispiel "
        "zusammenbleibt. Die Streuung der Steigungen *ist* schon der Standardfehler. Mehr "
        "Ziehungen bestimmen ihn genauer, machen ihn aber nicht kleiner: Dafür bräuchte es mehr "
        "Daten.",
        hints=[
            "`for rows in draws:` liefert eine Ziehung nach der anderen, und `x[rows]` sind ihre "
            "$x$-Werte.",
            "Berechnen Sie für jede Ziehung $S_{xy}/S_{xx}$, mit deren eigenen Mittelwerten. Am "
            "Schluss brauchen Sie `np.std` mit `ddof=1`.",
        ],
        mistakes={
            "Teilen Sie nicht noch durch √B. Die Streuung der Steigungen ist der Standardfehler.": (
                _create_bootstrap_mistake(lambda slopes: slopes.std(ddof=1) / len(slopes) ** 0.5)
            ),
            "Ihre Standardabweichung teilt durch B. Mit ddof=1 teilt sie durch B − 1.": (
                _create_bootstrap_mistake(np.std)
            ),
            "Das ist die Varianz der Steigungen. Es fehlt die Wurzel.": (
                _create_bootstrap_mistake(lambda slopes: slopes.var(ddof=1))
            ),
            "Das ist der Mittelwert der Steigungen. Gesucht ist ihre Streuung.": (
                _create_bootstrap_mistake(np.mean)
            ),
            "Sie ziehen nur x neu und zerreißen so die Beispiele. Auch y braucht die Zeilen.": (
                _create_bootstrap_mistake(lambda slopes: slopes.std(ddof=1), resample_targets=False)
            ),
        },
        without=["reglab"],
        trials=_BOOTSTRAP_TRIALS,
    ),
    "rent_model_reading": Exercise(
        solution="""
            def predict_rent(area, centre):
                return 200 + 8 * area + 50 * centre + 3 * area * centre


            rent_model_reading = {
                "steigung": predict_rent(61, 1) - predict_rent(60, 1),
                "aufschlag": predict_rent(60, 1) - predict_rent(60, 0),
                "prozent": 100 * (np.exp(0.3) - 1),
            }
        """,
        explanation="Im Zentrum gilt die Gerade $250 + 11x$, außerhalb $200 + 8x$. Bei 60 m² "
        "liegen sie $50 + 3 \\cdot 60 = 230$ Euro auseinander. Im zweiten Modell multipliziert "
        "das Zentrum die Miete mit $e^{0{,}3} \\approx 1{,}35$, bei jeder Fläche.",
        hints=[
            "Setzen Sie einmal $d = 0$ und einmal $d = 1$ ein und schreiben Sie beide Geraden auf.",
            "Ein Summand im Logarithmus ist ein Faktor in der Miete. `np.exp` berechnet ihn.",
        ],
        mistakes=_create_field_mistakes(
            ["steigung", "aufschlag", "prozent"],
            [
                ("steigung", 8, "Das ist die Steigung außerhalb. Die Interaktion kommt hinzu."),
                ("steigung", 3, "Das ist nur der Unterschied der beiden Steigungen."),
                ("aufschlag", 50, "50 Euro ist der Abstand bei 0 m². Er wächst mit der Fläche."),
                ("aufschlag", 180, "Das ist nur die Interaktion. Der Dummy selbst kommt hinzu."),
                ("aufschlag", 910, "Das ist die ganze Miete im Zentrum, nicht der Unterschied."),
                ("prozent", 30, "Die Näherung 100 · θ taugt nur für kleine θ. Nehmen Sie exp."),
                ("prozent", 135, "Das ist die neue Miete in Prozent der alten. Ziehen Sie 100 ab."),
                ("prozent", 1.35, "Das ist der Faktor. Um wie viel Prozent liegt er über 1?"),
                ("prozent", 0.35, "Das ist der Anteil. Geben Sie ihn in Prozent an."),
            ],
        ),
        tolerance=0.06,
    ),
}

QUIZZES = {
    "korrelation_null": Quiz(
        "Ein Merkmal x und die Zielvariable y haben die Korrelation r = 0. Was folgt daraus?",
        {
            "Aus x lässt sich nichts über y vorhersagen.": "Auch Punkte, die genau auf einer "
            "Parabel liegen, können r = 0 haben. Die Korrelation sieht nur Geraden.",
            "Die Kleinste-Quadrate-Gerade ist waagerecht.": "Mit r ist auch Sxy null, und damit "
            "die Steigung Sxy/Sxx. Ein gekrümmter Zusammenhang bleibt möglich.",
            "Alle Punkte liegen auf derselben Höhe.": "Dann wäre Syy = 0 und r gar nicht "
            "definiert. Bei r = 0 dürfen die Punkte beliebig stark streuen.",
        },
        right=1,
    ),
    "steigung_doppelt_so_genau": Quiz(
        "Sie haben die Steigung einer Geraden aus 50 Messungen geschätzt und wollen ihre "
        "Standardabweichung halbieren. Rauschen und Streuung der x-Werte bleiben gleich. Wie "
        "viele Messungen brauchen Sie insgesamt?",
        {
            "Etwa 70.": "Damit sinkt die Standardabweichung nur um rund 15 %.",
            "Etwa 100.": "Das halbiert die Varianz. Die Standardabweichung ist deren Wurzel.",
            "Etwa 200.": "Sxx wächst wie m, und die Standardabweichung ist σ/√Sxx. Für die Hälfte "
            "braucht es viermal so viele Messungen.",
            "Etwa 2500.": "Damit sänke sie auf ein Siebtel. Die Zahl wird vervierfacht, nicht "
            "quadriert.",
        },
        right=2,
    ),
    "konfidenzintervall_deuten": Quiz(
        "Das 95-%-Konfidenzintervall für die Steigung einer Geraden reicht von 0,18 bis 0,36. "
        "Worauf beziehen sich die 95 %?",
        {
            "So oft liefert das Verfahren ein Intervall mit der wahren Steigung.": "Die wahre "
            "Steigung steht fest, das Intervall ändert sich mit jeder Stichprobe. Auf lange Sicht "
            "enthalten 95 % dieser Intervalle den wahren Wert.",
            "So viele der Beispiele liegen zwischen den Geraden mit diesen Steigungen.": "Das "
            "Intervall gilt für einen Parameter. Mit mehr Daten wird es beliebig schmal, während "
            "die Punkte weiter streuen.",
            "So oft ergibt eine neue Stichprobe eine Steigung zwischen 0,18 und 0,36.": "Neue "
            "Schätzwerte streuen um die wahre Steigung, nicht um unseren Schätzwert. Der kann "
            "selbst weit danebenliegen.",
        },
        right=0,
    ),
    "p_wert_deuten": Quiz(
        "Der t-Test für die Steigung einer Geraden ergibt den p-Wert 0,03. Was bedeutet das?",
        {
            "Die wahre Steigung ist mit 3 % Wahrscheinlichkeit null.": "Der p-Wert setzt voraus, "
            "dass sie null ist. Wie wahrscheinlich diese Voraussetzung ist, sagt er nicht.",
            "Die Gerade erklärt 97 % der Streuung der Zielwerte.": "Das wäre R² = 0,97. Bei "
            "vielen Beispielen kann der p-Wert klein sein, obwohl R² fast null ist.",
            "Eine Wiederholung wird mit 97 % Wahrscheinlichkeit signifikant.": "Das hängt von der "
            "wahren Steigung ab, und die kennen wir nicht.",
            "Bei wahrer Steigung null wären 3 % der t-Werte mindestens so extrem.": "Der p-Wert "
            "misst, wie ungewöhnlich die Daten unter der Nullhypothese wären.",
        },
        right=3,
    ),
    "intervalle_bei_vielen_daten": Quiz(
        "Sie passen eine Gerade an immer mehr verrauschte Beispiele an. Was wird an einer festen "
        "Stelle aus dem Konfidenzintervall für die wahre Gerade und dem Vorhersageintervall für "
        "einen neuen Zielwert?",
        {
            "Beide schrumpfen auf einen Punkt.": "Ein neuer Zielwert bringt sein eigenes Rauschen "
            "mit, auch wenn die Gerade genau bekannt ist.",
            "Nur das Konfidenzintervall schrumpft auf einen Punkt.": "Die Gerade wird immer "
            "genauer bekannt. Dem Vorhersageintervall bleibt das Rauschen: ±1,96 σ bei 95 %.",
            "Nur das Vorhersageintervall schrumpft auf einen Punkt.": "Es ist immer das breitere "
            "von beiden, denn zur Unsicherheit der Geraden kommt das Rauschen hinzu.",
        },
        right=1,
    ),
    "dummys_fuer_jahreszeiten": Quiz(
        "Ein lineares Modell mit Achsenabschnitt und ohne Regularisierung soll jeder der vier "
        "Jahreszeiten ein eigenes Niveau geben. Wie kodieren Sie die Jahreszeit, damit die "
        "Parameter eindeutig sind?",
        {
            "Als eine Spalte mit den Werten 1 bis 4.": "Das erzwingt eine Reihenfolge mit "
            "gleichen Abständen. Vier freie Niveaus sind so nicht möglich.",
            "Als vier Spalten aus Nullen und Einsen.": "Ihre Summe ist die Spalte aus Einsen. Die "
            "Spalten sind dann linear abhängig, und die Parameter sind nicht eindeutig.",
            "Als drei Spalten aus Nullen und Einsen.": "Die vierte Jahreszeit ist die Referenz "
            "und steckt im Achsenabschnitt. Die drei Parameter sind die Abstände zu ihr.",
        },
        right=2,
    ),
}
