"""Exercises and quizzes of chapter 4: underfitting and overfitting."""

import numpy as np

from reglab.assessment.exercise import Exercise
from reglab.assessment.quiz import Quiz
from reglab.solver.inputs import Array
from reglab.solver.model import fit
from reglab.solver.scores import r2, squared_error

# Two small problems, each as x, y, x_test, y_test.
ARCH = (
    np.array([3.0, 0, 5, 1, 6, 2, 4, 7]),
    np.array([13.0, 1, 9, 5, 7, 11, 11, 0]),
    np.array([0.5, 2.5, 4.5, 6.5, 3.5]),
    np.array([4.0, 10, 13, 3, 14]),
)
SLOPE = (
    np.array([2.0, -2, 0, 3, -1, 1]),
    np.array([6.0, -4, 2, 5, 0, 1]),
    np.array([-1.5, 0.5, 2.5, 1.5]),
    np.array([-1.0, 3, 7, 3]),
)


def _mse(x: Array, y: Array, degree: int, x_scored: Array, y_scored: Array) -> float:
    return squared_error(y_scored, fit(x, y, degree).predict(x_scored)) / len(y_scored)


EXERCISES = {
    "line_or_parabola": Exercise(
        solution="""
            x, y = np.array([0, 1, 2]), np.array([1, 5, 3])
            x_test, y_test = np.array([0.5, 1.5]), np.array([2, 3])

            # L ist die Summe der quadrierten Residuen.
            line_or_parabola = {
                "g Training": np.sum((y - (2 + x)) ** 2),
                "h Training": np.sum((y - (1 + 7 * x - 3 * x**2)) ** 2),
                "g Test": np.sum((y_test - (2 + x_test)) ** 2),
                "h Test": np.sum((y_test - (1 + 7 * x_test - 3 * x_test**2)) ** 2),
            }
        """,
        explanation="Im Training hat die Gerade die Residuen −1, 2 und −1, also L = 6. Die Parabel "
        "trifft alle drei Punkte: L = 0. Im Test sagt die Gerade 2,5 und 3,5 voraus (L = 0,5), "
        "die Parabel 3,75 und 4,75 (L = 6,125). Die Rangfolge kehrt sich um, denn die Parabel hat "
        "den hohen mittleren Punkt für bare Münze genommen.",
        hints=[
            "Setzen Sie jedes x in die Funktion ein und bilden Sie das Residuum y − ŷ.",
            "Zum Beispiel ist h(0,5) = 1 + 3,5 − 0,75. Quadrieren Sie die Residuen und addieren "
            "Sie, getrennt nach Trainings- und Testdaten.",
        ],
        mistakes={
            "Das sieht nach dem Mittelwert aus. L ist die Summe der quadrierten Residuen.": {
                "g Training": 2,
                "h Training": ...,
                "g Test": 0.25,
                "h Test": ...,
            },
            "Sie haben die Beträge der Residuen addiert. Quadrieren Sie jedes Residuum zuerst.": {
                "g Training": 4,
                "h Training": ...,
                "g Test": 1,
                "h Test": ...,
            },
            "Die Parabel trifft die Trainingspunkte. Für die Testpunkte müssen Sie nachrechnen.": {
                "g Training": ...,
                "h Training": ...,
                "g Test": ...,
                "h Test": 0,
            },
        },
        tolerance=0.006,
    ),
    "r2_by_degree": Exercise(
        solution="""
            def r2_by_degree(x, y, x_test, y_test, degrees):
                scores = []
                for degree in degrees:
                    model = reglab.fit(x, y, degree=degree)  # nur Trainingsdaten
                    scores.append(reglab.r2(y_test, model.predict(x_test)))
                return scores
        """,
        explanation="Jedes Modell lernt allein aus den Trainingsdaten und wird allein an den "
        "Testdaten gemessen. Auch der Mittelwert im Nenner von R² gehört zu den Testdaten.",
        hints=[
            "Passen Sie in einer Schleife über `degrees` je ein Modell mit `reglab.fit` an.",
            "`reglab.r2` erwartet zuerst die beobachteten Werte, dann die Vorhersagen. Beide "
            "gehören hier zu den Testdaten.",
        ],
        mistakes={
            "Das ist das Trainings-R². Bewerten Sie das Modell an x_test und y_test.": (
                lambda x, y, xt, yt, ds: [r2(y, fit(x, y, d).predict(x)) for d in ds]
            ),
            "Ihr Modell lernt aus den Testdaten. Passen Sie es nur an x und y an.": (
                lambda x, y, xt, yt, ds: [r2(yt, fit(xt, yt, d).predict(xt)) for d in ds]
            ),
            "Die Argumente von r2 sind vertauscht: erst die Zielwerte, dann die Vorhersagen.": (
                lambda x, y, xt, yt, ds: [r2(fit(x, y, d).predict(xt), yt) for d in ds]
            ),
            "Im Nenner steht der Mittelwert der Trainingsdaten. Nehmen Sie den von y_test.": (
                lambda x, y, xt, yt, ds: [
                    1 - _mse(x, y, d, xt, yt) / np.mean((yt - y.mean()) ** 2) for d in ds
                ]
            ),
        },
        trials=[(*ARCH, [1, 2, 3]), (*SLOPE, [1, 3]), (*ARCH, [4, 2])],
    ),
    "fit_diagnoses": Exercise(
        solution="""
            scores = {  # Trainings-R², Test-R²
                "A": (0.93, 0.71),
                "B": (0.52, 0.51),
                "C": (0.99, 0.38),
                "D": (0.87, 0.83),
            }
            best_train, best_test = max(scores.values(), key=lambda pair: pair[1])

            fit_diagnoses = {}
            for name, (train, test) in scores.items():
                if test == best_test:
                    fit_diagnoses[name] = "passend"
                else:  # Im Test schlechter. Und im Training?
                    fit_diagnoses[name] = "unter" if train < best_train else "über"
        """,
        explanation="D hat das höchste Test-R² und ist der Maßstab. B bleibt schon im Training "
        "weit dahinter zurück: Unteranpassung, trotz der winzigen Lücke. A und C übertreffen D im "
        "Training und verlieren im Test: Überanpassung, bei A mäßig, bei C stark.",
        hints=[
            "Suchen Sie zuerst das Modell, das auf neuen Daten am besten ist.",
            "Vergleichen Sie die anderen mit ihm. Sind sie schon im Training schlechter oder erst "
            "im Test?",
        ],
        mistakes={
            "B hat zwar die kleinste Lücke. Aber wie gut ist es, verglichen mit den anderen?": {
                "A": ...,
                "B": "passend",
                "C": ...,
                "D": ...,
            },
            "C hat das höchste Trainings-R². Entscheidend sind aber die neuen Daten.": {
                "A": ...,
                "B": ...,
                "C": "passend",
                "D": ...,
            },
            "Ein unterangepasstes Modell ist schon im Training schlecht. Trifft das auf C zu?": {
                "A": ...,
                "B": ...,
                "C": "unter",
                "D": ...,
            },
            "Ein anderes Modell ist im Training schlechter als A und im Test deutlich besser.": {
                "A": "passend",
                "B": ...,
                "C": ...,
                "D": ...,
            },
        },
    ),
    "simplest_good_degree": Exercise(
        solution="""
            def simplest_good_degree(degrees, mse, slack):
                limit = (1 + slack) * mse.min()  # so groß darf der Fehler sein
                return degrees[mse <= limit].min()
        """,
        explanation="Die Schranke bemisst sich am kleinsten Fehler und hängt deshalb nicht von der "
        "Einheit der Zielvariablen ab. Mindestens der beste Grad hält sie ein. Mit `slack = 0` "
        "gewinnt wieder der kleinste Fehler.",
        hints=[
            "Berechnen Sie zuerst, wie groß der Fehler höchstens sein darf.",
            "`mse <= limit` ist ein Array aus `True` und `False`. Damit können Sie aus `degrees` "
            "auswählen.",
        ],
        mistakes={
            "Das ist der Grad mit dem kleinsten Fehler. Ein kleinerer Grad ist fast so gut.": (
                lambda degrees, mse, slack: degrees[mse.argmin()]
            ),
            "slack ist ein Anteil des kleinsten Fehlers und kein fester Zuschlag.": (
                lambda degrees, mse, slack: degrees[mse <= mse.min() + slack].min()
            ),
            "Das ist die Position im Array. Gesucht ist der Grad, der in degrees dort steht.": (
                lambda degrees, mse, slack: np.argmax(mse <= (1 + slack) * mse.min())
            ),
            "Die Grade beginnen nicht immer bei 1. Lesen Sie den Grad aus degrees ab.": (
                lambda degrees, mse, slack: np.argmax(mse <= (1 + slack) * mse.min()) + 1
            ),
            "Das ist der größte der guten Grade. Gesucht ist der kleinste.": (
                lambda degrees, mse, slack: degrees[mse <= (1 + slack) * mse.min()].max()
            ),
        },
        trials=[
            (np.array([1, 2, 3, 4, 5]), np.array([30.0, 20.6, 20.9, 20.0, 20.4]), 0.05),
            (np.array([2, 4, 6, 8]), np.array([0.09, 0.06, 0.052, 0.05]), 0.1),
            (np.array([1, 2, 3, 4]), np.array([900.0, 410.0, 400.0, 650.0]), 0.0),
            (np.array([3, 5, 7]), np.array([115.0, 100.0, 300.0]), 0.2),
        ],
    ),
    "learning_curve_point": Exercise(
        solution="""
            def learning_curve_point(x, y, x_test, y_test, degree, m):
                x, y = x[:m], y[:m]  # mehr bekommt das Modell nicht zu sehen
                model = reglab.fit(x, y, degree=degree)
                train = np.mean((y - model.predict(x)) ** 2)
                test = np.mean((y_test - model.predict(x_test)) ** 2)
                return train, test
        """,
        explanation="Der Trainingsfehler gehört zu genau den m Beispielen, aus denen das Modell "
        "gelernt hat. Die Testdaten bleiben vollständig. Beide Fehler sind Mittelwerte: Die Summe "
        "L würde allein deshalb wachsen, weil Summanden hinzukommen.",
        hints=[
            "`x[:m]` und `y[:m]` sind die ersten m Beispiele.",
            "Passen Sie ein einziges Modell an. Berechnen Sie `np.mean((y - y_hat) ** 2)` einmal "
            "für diese m Beispiele und einmal für alle Testdaten.",
        ],
        mistakes={
            "Das sind Summen. Erst Mittelwerte lassen sich für verschiedene m vergleichen.": (
                lambda x, y, xt, yt, d, m: (
                    m * _mse(x[:m], y[:m], d, x[:m], y[:m]),
                    len(yt) * _mse(x[:m], y[:m], d, xt, yt),
                )
            ),
            "Ihr Trainingsfehler zählt Beispiele mit, aus denen das Modell nicht gelernt hat.": (
                lambda x, y, xt, yt, d, m: (
                    _mse(x[:m], y[:m], d, x, y),
                    _mse(x[:m], y[:m], d, xt, yt),
                )
            ),
            "Sie haben auch die Testdaten gekürzt. Nur die Trainingsdaten hängen von m ab.": (
                lambda x, y, xt, yt, d, m: (
                    _mse(x[:m], y[:m], d, x[:m], y[:m]),
                    _mse(x[:m], y[:m], d, xt[:m], yt[:m]),
                )
            ),
            "Ihr Modell lernt aus allen Beispielen. Es soll nur die ersten m sehen.": (
                lambda x, y, xt, yt, d, m: (_mse(x, y, d, x, y), _mse(x, y, d, xt, yt))
            ),
            "Die Reihenfolge ist vertauscht: erst der Trainings-MSE, dann der Test-MSE.": (
                lambda x, y, xt, yt, d, m: (
                    _mse(x[:m], y[:m], d, xt, yt),
                    _mse(x[:m], y[:m], d, x[:m], y[:m]),
                )
            ),
        },
        trials=[(*ARCH, 2, 4), (*ARCH, 3, 7), (*SLOPE, 1, 3)],
    ),
    "strong_cars": Exercise(
        solution="""
            auto = reglab.load("auto")
            power, mpg = auto["Leistung (hp)"], auto["Reichweite (mpg)"]
            known = power <= 130

            # Den Grad allein mit den schwächeren Autos wählen.
            mse = {
                d: reglab.cross_validate(power[known], mpg[known], k=10, degree=d).mse
                for d in range(1, 6)
            }
            degree = min(mse, key=mse.get)

            model = reglab.fit(power[known], mpg[known], degree=degree)
            outside = np.mean((mpg[~known] - model.predict(power[~known])) ** 2)
            strong_cars = {
                "Grad": degree,
                "innen": mse[degree],
                "außen": outside,
                "Ursache": "Extrapolation",
            }
        """,
        explanation="Die Kreuzvalidierung wählt Grad 4 mit einem MSE von 22,2. Die anderen Grade "
        "liegen knapp darüber; im Bereich der Daten taugt das Modell also. Bei den starken "
        "Autos steigt der MSE auf über 100 000. Davor konnte die Kreuzvalidierung nicht warnen, "
        "denn kein Block enthielt ein solches Auto. Die Parabel käme dort auf 9,0 und die Gerade "
        "auf 117,7. Niedrige Grade entgleisen langsamer, aber verlassen kann man sich auf keinen.",
        hints=[
            "`known = power <= 130` wählt mit `power[known]` die schwächeren Autos aus und mit "
            "`power[~known]` die stärkeren.",
            "Gehen Sie vor wie in Abschnitt 4.6, aber nur mit den schwächeren Autos. Passen Sie "
            "den besten Grad danach an alle schwächeren Autos an.",
            "Zur Ursache: Versagt der gewählte Grad schon bei ungesehenen *schwächeren* Autos?",
        ],
        mistakes={
            "Grad 5 gewinnt im Training oder mit allen Autos. Validieren Sie nur bis 130 hp.": {
                "Grad": 5,
                "innen": ...,
                "außen": ...,
                "Ursache": ...,
            },
            "Grad 2 wäre vernünftig. Hier soll aber der kleinste Validierungs-MSE entscheiden.": {
                "Grad": 2,
                "innen": ...,
                "außen": ...,
                "Ursache": ...,
            },
            "Überanpassung hätte sich schon in der Kreuzvalidierung gezeigt.": {
                "Grad": ...,
                "innen": ...,
                "außen": ...,
                "Ursache": "Überanpassung",
            },
            "Ein unterangepasstes Modell wäre schon bei den schwächeren Autos schlecht.": {
                "Grad": ...,
                "innen": ...,
                "außen": ...,
                "Ursache": "Unteranpassung",
            },
        },
        tolerance=0.06,
    ),
}

QUIZZES = {
    "trainings_r2_und_grad": Quiz(
        "Sie erhöhen den Grad Schritt für Schritt von 1 bis 9. Was macht das Trainings-R²?",
        {
            "Es steigt zuerst und fällt dann wieder.": "So verhält sich oft das Test-R². Im "
            "Training kann der höhere Grad immer die Kurve des niedrigeren übernehmen.",
            "Es steigt oder bleibt gleich, fällt aber nie.": "Der höhere Grad kann alles, was der "
            "niedrigere kann: Er muss nur seinen letzten Parameter auf 0 setzen.",
            "Es geht je nach Daten mal hinauf, mal hinunter.": "Wie stark es steigt, hängt von "
            "den Daten ab. Fallen kann es nicht, denn die bisherige Kurve bleibt zur Wahl.",
        },
        right=1,
    ),
    "ein_punkt_wandert": Quiz(
        "Der Punkt bei x = 5 rückt um 10 nach oben. Wo ändert sich das Polynom vom Grad 9 "
        "zwischen x = 1 und x = 10 am stärksten?",
        {
            "Bei x = 5, und zwar um genau 10.": "Dort ändert es sich um 10. Weil es die neun "
            "anderen Punkte weiter treffen muss, schlägt es anderswo aber noch stärker aus.",
            "Überall gleich, und zwar um etwa 1.": "So ähnlich reagiert die Gerade. Grad 9 muss "
            "dem Punkt ganz folgen und bei den neun anderen bleiben, wo es war.",
            "Nahe am Rand, und zwar um etwa 40.": "Zwischen x = 1 und x = 2 ändert sich die Kurve "
            "viermal so stark wie der Punkt selbst, obwohl dort kein Messwert anders ist.",
        },
        right=2,
    ),
    "welcher_grad_schwankt": Quiz(
        "Sie ziehen immer neue Stichproben und passen jedes Mal Grad 1 und Grad 12 an. Was "
        "beobachten Sie?",
        {
            "Grad 1 irrt immer ähnlich, Grad 12 jedes Mal anders.": "Die Gerade kann keine Welle "
            "bilden, gleich welche Punkte sie sieht. Grad 12 folgt dem jeweiligen Rauschen.",
            "Grad 1 irrt jedes Mal anders, Grad 12 immer ähnlich.": "Umgekehrt: Zwei Parameter "
            "mitteln das Rauschen von 20 Punkten weitgehend weg, 13 Parameter bilden es nach.",
            "Grad 1 irrt immer ähnlich, Grad 12 so gut wie nie.": "Grad 12 liegt nah an den "
            "Punkten. Die sind aber verrauscht, und mit ihnen entfernt es sich von der Welle.",
        },
        right=0,
    ),
    "rauschen_und_bester_grad": Quiz(
        "Das Rauschen wächst von σ = 0,1 auf σ = 0,6. Die Welle und die Zahl der Beispiele bleiben "
        "gleich. Was geschieht mit dem besten Grad?",
        {
            "Er steigt, denn die Daten werden unruhiger.": "Die Unruhe ist Zufall und wiederholt "
            "sich in den Testdaten nicht. Wer ihr folgt, verliert dort.",
            "Er bleibt, denn die wahre Funktion ist dieselbe.": "Der beste Grad hängt auch davon "
            "ab, wie viel von der wahren Funktion die Daten erkennen lassen.",
            "Er sinkt, denn Feinheiten gehen im Rauschen unter.": "Jeder weitere Parameter fängt "
            "nun mehr Rauschen ein, ohne mehr zu nützen. Das Optimum rückt von Grad 5 auf Grad 3.",
        },
        right=2,
    ),
    "mehr_daten_fuer_die_gerade": Quiz(
        "Die Gerade hat mit 20 Beispielen einen Test-MSE von etwa 0,3; die wahre Funktion käme "
        "auf 0,09. Was erreicht die Gerade mit 200 Beispielen?",
        {
            "Etwa 0,03, also ein Zehntel des Fehlers.": "Das wäre besser als die wahre Funktion. "
            "Das Rauschen in neuen Daten kann kein Modell vorhersagen.",
            "Etwa 0,3, also fast dasselbe wie zuvor.": "Mehr Daten legen die beste Gerade genauer "
            "fest. Eine Welle wird daraus nicht: Der Verzerrungsfehler bleibt.",
            "Etwa 0,09, also so viel wie die wahre Funktion.": "Dorthin kommt nur ein Modell, das "
            "die Welle darstellen kann. Der Geraden fehlt es nicht an Daten.",
        },
        right=1,
    ),
    "jenseits_der_daten": Quiz(
        "Grad 3 erreicht mit 200 Beispielen zwischen 0 und 1 im Training wie im Test R² = 0,86. "
        "Was sagt das über die Vorhersage bei x = 1,5?",
        {
            "Nichts, denn dort wurde das Modell nie geprüft.": "Ein Test gilt für den Bereich, "
            "aus dem die Testdaten stammen. Bei 1,5 sagt das Modell 18 voraus; richtig wäre 0.",
            "Sie ist gut, denn das Modell ist nicht überangepasst.": "Überangepasst ist es "
            "wirklich nicht. Wie es rechts von 1 weitergeht, hat es trotzdem nie gesehen.",
            "Sie ist brauchbar, mit Grad 9 wäre sie aber besser.": "Auch Grad 9 kennt nur den "
            "Bereich von 0 bis 1. Außerhalb laufen hohe Potenzen noch schneller davon.",
        },
        right=0,
    ),
}
