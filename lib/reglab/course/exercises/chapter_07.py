"""Exercises and quizzes of chapter 7: classification."""

import numpy as np
from numpy.linalg import norm

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz


def _h(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return theta[0] + X @ theta[1:]


def _errors(y: np.ndarray, h: np.ndarray, y_hat: np.ndarray | None = None) -> np.ndarray:
    y_hat = np.where(h >= 0, 1, -1) if y_hat is None else y_hat
    return np.array([abs(y - h).sum(), ((y - h) ** 2).sum(), (y != y_hat).sum()])


def _floats(*parts: list) -> tuple[np.ndarray, ...]:
    return tuple(np.array(part, float) for part in parts)


EXERCISES = {
    "vector_facts": Exercise(
        solution="""
            u, v = np.array([2, -1, 2]), np.array([4, 0, -3])
            length_u, length_v = np.sqrt(u @ u), np.sqrt(v @ v)
            vector_facts = {
                "Skalarprodukt": u @ v,  # 8 + 0 − 6
                "Kosinus": u @ v / (length_u * length_v),
                "v normiert": v / length_v,
            }
        """,
        explanation="Das Skalarprodukt ist 8 + 0 − 6 = 2, die Längen sind √9 = 3 und √25 = 5. Also "
        "ist cos φ = 2/15 ≈ 0,13: Der Winkel ist spitz, aber mit etwa 82° fast ein rechter. "
        "Durch 5 geteilt, wird v zu (0,8; 0; −0,6).",
        hints=[
            "Multiplizieren Sie Koordinate für Koordinate und addieren Sie, mit Vorzeichen.",
            r"Beide Längen sind ganze Zahlen. Lösen Sie die Winkelformel nach $\cos\varphi$ auf.",
        ],
        mistakes={
            "Achten Sie auf das Vorzeichen: 2 · (−3) ist negativ.": {
                "Skalarprodukt": 14,
                "Kosinus": ...,
                "v normiert": ...,
            },
            "Beim Kosinus fehlen die Wurzeln: ⟨u, u⟩ ist erst das Quadrat der Länge.": {
                "Skalarprodukt": ...,
                "Kosinus": 2 / 225,
                "v normiert": ...,
            },
            "Sie haben v durch 25 geteilt. Die Länge ist die Wurzel daraus.": {
                "Skalarprodukt": ...,
                "Kosinus": ...,
                "v normiert": [0.16, 0, -0.12],
            },
        },
        tolerance=0.005,
    ),
    "plane_theta": Exercise(
        solution="""
            beta, a = np.array([2, -1, 2]), np.array([3, 4, 5])
            beta_0 = beta @ a  # 6 − 4 + 10
            plane_theta = [-beta_0, *beta]
        """,
        explanation="Es ist β₀ = ⟨β, a⟩ = 12. Die Ebene 2x₁ − x₂ + 2x₃ − 12 = 0 hat also die "
        "Konstante θ₀ = −12. Die Probe mit dem Stützvektor ergibt −12 + 6 − 4 + 10 = 0.",
        hints=[
            "Die drei letzten Parameter sind die Koordinaten des Normalenvektors.",
            r"Der Punkt $a$ liegt auf der Ebene. Für welches $\theta_0$ ist $h_\theta(a) = 0$?",
        ],
        mistakes={
            "Die Ebene stimmt, aber β zeigt nun zur anderen Seite.": [12, -2, 1, -2],
            "Teilen Sie hier nicht durch ‖β‖, auch θ₀ nicht.": [-4, ..., ..., ...],
            "Die Konstante hat das falsche Vorzeichen: θ₀ = −β₀.": [12, 2, -1, 2],
            "Die Konstante θ₀ steht vorn, nicht hinten.": [2, -1, 2, -12],
            "Stütz- und Normalenvektor sind vertauscht. In θ steht β.": [..., 3, 4, 5],
            "Mit θ₀ = 0 geht die Ebene durch den Ursprung, aber nicht durch a.": [0, 2, -1, 2],
            "Im Skalarprodukt ⟨β, a⟩ ist der mittlere Summand negativ.": [-20, 2, -1, 2],
        },
    ),
    "signed_distances": Exercise(
        solution="""
            def signed_distances(X, theta):
                beta = theta[1:]  # der Normalenvektor, ohne die Konstante
                return (theta[0] + X @ beta) / np.linalg.norm(beta)
        """,
        explanation="Im Zähler steht h(x) = ⟨β, x⟩ − β₀, denn θ₀ ist schon −β₀. Das Teilen durch "
        "‖β‖ bringt die Gleichung in Hessesche Normalform. θ₀ verschiebt die Hyperebene nur "
        "und zählt deshalb bei der Länge nicht mit.",
        hints=[
            r"Welcher Teil von $\theta$ ist der Normalenvektor?",
            r"`theta[0] + X @ theta[1:]` liefert $h_\theta$ für alle Zeilen zugleich.",
            "Teilen Sie das durch die Länge von `theta[1:]`.",
        ],
        mistakes={
            "Das ist h(x). Zum Abstand wird es erst, wenn Sie durch ‖β‖ teilen.": _h,
            "θ₀ gehört nicht zum Normalenvektor und zählt bei dessen Länge nicht mit.": (
                lambda X, theta: _h(X, theta) / norm(theta)
            ),
            "θ₀ ist schon −β₀. Addieren Sie es, statt es abzuziehen.": (
                lambda X, theta: (X @ theta[1:] - theta[0]) / norm(theta[1:])
            ),
            "Sie teilen durch ‖β‖². Es fehlt die Wurzel.": (
                lambda X, theta: _h(X, theta) / norm(theta[1:]) ** 2
            ),
            "Die Beträge stimmen. Behalten Sie das Vorzeichen: Es nennt die Seite.": (
                lambda X, theta: abs(_h(X, theta)) / norm(theta[1:])
            ),
            "Auch θ₀ muss durch ‖β‖ geteilt werden, sonst verschiebt sich die Hyperebene.": (
                lambda X, theta: theta[0] + X @ theta[1:] / norm(theta[1:])
            ),
            "Die Konstante θ₀ fehlt: Ihre Hyperebene geht immer durch den Ursprung.": (
                lambda X, theta: X @ theta[1:] / norm(theta[1:])
            ),
        },
        trials=[
            _floats([[0, 0], [3, 4], [2, 1]], [-10, 3, 4]),
            _floats([[0, 0, 0], [1, -2, 5]], [-4, 1, 2, 3]),
            _floats([[1], [2], [7]], [6, -2]),
        ],
    ),
    "three_errors": Exercise(
        solution="""
            def three_errors(X, y, theta):
                h = theta[0] + X @ theta[1:]
                y_hat = np.where(h >= 0, 1, -1)  # nur der 0/1-Fehler braucht die Klasse
                return np.sum(abs(y - h)), np.sum((y - h) ** 2), np.sum(y != y_hat)
        """,
        explanation="Der absolute und der quadratische Fehler vergleichen y mit dem Modellwert h, "
        "der 0/1-Fehler vergleicht y mit der vorhergesagten Klasse. `np.sign` genügt dafür "
        "nicht: Auf der Grenze liefert es 0, und das ist keine der beiden Klassen.",
        hints=[
            "Berechnen Sie erst die Modellwerte `h` und daraus die Klassen `y_hat`.",
            "`np.sum` zählt in einem Array von Wahrheitswerten, wie oft `True` vorkommt.",
        ],
        mistakes={
            "Gesucht sind drei Summen, keine Mittelwerte.": (
                lambda X, y, theta: _errors(y, _h(X, theta)) / len(y)
            ),
            "Der 0/1-Fehler ist hier eine Anzahl, kein Anteil.": (
                lambda X, y, theta: _errors(y, _h(X, theta)) / [1, 1, len(y)]
            ),
            "Der absolute und der quadratische Fehler brauchen den Modellwert h, nicht ŷ.": (
                lambda X, y, theta: _errors(y, np.where(_h(X, theta) >= 0, 1, -1))
            ),
            "Sie zählen die richtigen Vorhersagen. Der 0/1-Fehler zählt, wo y ≠ ŷ ist.": (
                lambda X, y, theta: _errors(y, _h(X, theta), np.where(_h(X, theta) >= 0, -1, 1))
            ),
            "Vergleichen Sie y für den 0/1-Fehler mit der Klasse ŷ, nicht mit h selbst.": (
                lambda X, y, theta: _errors(y, _h(X, theta), _h(X, theta))
            ),
            "Fast! Für h = 0 liefert np.sign eine 0. Ein Punkt auf der Grenze bekommt aber +1.": (
                lambda X, y, theta: _errors(y, _h(X, theta), np.sign(_h(X, theta)))
            ),
            "Fast! Ein Punkt genau auf der Grenze bekommt +1. Vergleichen Sie mit >= statt >.": (
                lambda X, y, theta: _errors(y, _h(X, theta), np.where(_h(X, theta) > 0, 1, -1))
            ),
        },
        trials=[
            _floats([[0, 1], [2, 2], [4, 1], [1, 0]], [-1, 1, 1, 1], [-2, 1, 0.5]),
            _floats([[1], [2], [3], [2], [2]], [-1, 1, -1, -1, 1], [-1, 0.5]),
            _floats([[1, 0, 2], [0, 3, 1]], [1, -1], [0.5, 1, -1, 0.25]),
        ],
    ),
    "telling_feature": Exercise(
        solution="""
            birds = reglab.load("penguins").dropna()
            birds = birds[birds["Art"] != "Eselspinguin"]
            wrong = {}
            for column in birds.columns[3:]:  # die vier Messwerte
                classifier = reglab.fit_classifier(birds[column], birds["Art"])
                wrong[column] = np.sum(classifier.predict(birds[column]) != birds["Art"])
            best = min(wrong, key=wrong.get)
            telling_feature = {"Merkmal": best, "Fehler": wrong[best]}
        """,
        explanation="Mit der Schnabellänge sind nur 9 der 214 Tiere falsch eingeordnet, mit der "
        "Flossenlänge 57. Masse und Schnabelhöhe kommen auf je 68 und sind damit nicht besser "
        "als die Regel „immer Adeliepinguin“. Für eine ehrliche Fehlerquote bräuchten Sie nach "
        "dieser Wahl noch Testdaten.",
        hints=[
            '`penguins[penguins["Art"] != "Eselspinguin"]` lässt die beiden Arten übrig.',
            "Rufen Sie in einer Schleife über die vier Spalten `reglab.fit_classifier` auf "
            "und zählen Sie, wo seine Vorhersage von der Spalte `Art` abweicht.",
        ],
        mistakes={
            "Die Flossenlänge hilft ein wenig, ein anderes Merkmal aber viel mehr.": {
                "Merkmal": "Flossenlänge (mm)",
                "Fehler": ...,
            },
            "68 Fehler macht schon die Regel „immer Adeliepinguin“. Es geht viel besser.": {
                "Merkmal": ...,
                "Fehler": 68,
            },
            "Sie haben die richtig eingeordneten Tiere gezählt.": {"Merkmal": ..., "Fehler": 205},
        },
    ),
    "xor_theta": Exercise(
        solution="""
            # Eine Zeile je Ecke, mit den Spalten 1, x₁, x₂ und x₁·x₂
            corners = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]])
            xor_theta = np.linalg.solve(corners, [-1, 1, 1, -1])
        """,
        explanation="Die Ecke (0; 0) liefert θ₀ = −1. Aus (1; 0) und (0; 1) folgt θ₁ = θ₂ = 2. "
        "Ohne das Produkt käme bei (1; 1) nun 3 heraus statt −1, also ist θ₃ = −4. Im Raum der "
        "drei Merkmale x₁, x₂ und x₁x₂ trennt eine gewöhnliche Ebene die vier Punkte.",
        hints=[
            "Setzen Sie zuerst die Ecke (0; 0) ein. Dort bleibt nur ein Parameter übrig.",
            "Jede weitere Ecke bringt genau einen neuen Parameter ins Spiel, (1; 1) den letzten.",
        ],
        mistakes={
            "Die Klassen sind vertauscht: Bei (0; 0) soll −1 herauskommen.": [1, -2, -2, 4],
            "Das passt zu den Labels 0 und 1. Hier heißen sie −1 und +1.": [0, 1, 1, -2],
            "Bei (1; 0) zählt auch θ₀ mit: Es muss θ₀ + θ₁ = 1 gelten.": [-1, 1, 1, ...],
            "Damit liegt (1; 1) genau auf der Grenze. Dort soll −1 herauskommen.": [-1, 2, 2, -3],
        },
    ),
}

QUIZZES = {
    "normale_verdoppeln": Quiz(
        "Sie verdoppeln den Normalenvektor β und lassen den Stützvektor, wie er ist. "
        "Was geschieht mit der Geraden?",
        {
            "Sie wird doppelt so steil.": "Die Steigung hängt nur vom Verhältnis β₁ : β₂ ab, und "
            "das bleibt gleich.",
            "Sie rückt doppelt so weit vom Ursprung weg.": "β₀ verdoppelt sich zwar, aber ⟨β, x⟩ "
            "ebenso. Die Gerade geht weiter durch den Punkt a.",
            "Sie bleibt genau dort, wo sie ist.": "Die ganze Gleichung wird mit 2 multipliziert "
            "und behält ihre Lösungen. Nur die Werte h(x) neben der Geraden verdoppeln sich.",
        },
        right=2,
    ),
    "kleinste_quadrate_schlagen": Quiz(
        "Kann eine von Hand gelegte Gerade weniger Trainingsbeispiele falsch einordnen als die "
        "Gerade der kleinsten Quadrate?",
        {
            "Nein, die Anpassung findet die beste Gerade.": "Die beste nach dem quadratischen "
            "Fehler. Die Zahl der falschen Vorhersagen kommt in ihrer Rechnung gar nicht vor.",
            "Ja, denn die Anpassung minimiert etwas anderes.": "Sie minimiert Σ(y − h(x))² und "
            "zählt keine Fehler. Eine andere Gerade kann deshalb besser einordnen.",
            "Nur wenn auch ihr quadratischer Fehler kleiner ist.": "Kleiner als das Minimum kann "
            "er nicht sein. Die beiden Fehler müssen aber auch nicht gemeinsam fallen.",
        },
        right=1,
    ),
    "rauschen_trennen": Quiz(
        "20 Beispiele zweier gleich großer Klassen haben 30 Merkmale, alle rein zufällig. "
        "Welche Fehlerquoten erwarten Sie vom angepassten Klassifikator?",
        {
            "Training 0 %, Test etwa 50 %": "31 Parameter treffen 20 Labels exakt, wie sie auch "
            "lauten. Über neue Beispiele weiß das Modell trotzdem nichts.",
            "Training etwa 50 %, Test etwa 50 %": "Für den Test stimmt das. Im Training lernt das "
            "Modell aber auch den Zufall auswendig.",
            "Training 0 %, Test etwa 100 %": "Wer immer falsch liegt, müsste seine Antwort nur "
            "umdrehen und läge immer richtig. So viel verraten zufällige Merkmale nicht.",
            "Training 0 %, Test etwa 0 %": "Die Merkmale haben mit der Klasse nichts zu tun. "
            "Bei neuen Beispielen kann das Modell nur raten.",
        },
        right=0,
    ),
    "ferner_punkt_richtig": Quiz(
        "Eine angepasste Gerade trennt fehlerfrei. Ein Punkt kommt hinzu, sehr weit draußen auf "
        "der richtigen Seite. Was geschieht, wenn Sie neu anpassen?",
        {
            "Nichts, er ist ja schon richtig eingeordnet.": "So wäre es beim 0/1-Fehler. Der "
            "quadratische Fehler will aber h(x) = 1 sehen, und dort draußen ist h(x) viel größer.",
            "Die Grenze bewegt sich, bleibt aber fehlerfrei.": "Darauf ist kein Verlass: Die "
            "Anpassung nimmt falsche Vorhersagen in Kauf, wenn die Quadratsumme dadurch sinkt.",
            "Die Grenze bewegt sich und kann Fehler machen.": "Der Punkt hat ein riesiges "
            "Residuum. Um es zu verkleinern, opfert die Anpassung Punkte nahe der Grenze.",
        },
        right=2,
    ),
}
