"""The derivations of the optional chapters. Each is worth six points."""

from reglab.assessment.practice.notation import format_equation, format_long_formula
from reglab.assessment.practice.task import Task

OPTIONAL_DERIVATIONS = [
    Task(
        title="Soft Thresholding für eine Spalte",
        sections=["10.2"],
        text=r"$x$ und $y$ sind zentriert, und es ist $S_{xx} > 0$. Leiten Sie das $\theta$ her, "
        r"das $K(\theta) = \sum (y - \theta x)^2 + \lambda\,|\theta|$ minimiert.",
        steps=[
            "Ausmultiplizieren:"
            + format_long_formula(
                r"K(\theta)",
                r"= S_{yy} - 2\,\theta\,S_{xy}",
                r"+ \theta^2 S_{xx} + \lambda\,|\theta|",
            ),
            r"Für $\theta > 0$ ist die Ableitung $-2\,S_{xy} + 2\,\theta\,S_{xx} + \lambda$. Ihre "
            r"Nullstelle ist nur für $S_{xy} > \lambda / 2$ positiv:"
            + format_equation(r"\theta", r"\dfrac{S_{xy} - \lambda / 2}{S_{xx}}"),
            r"Für $\theta < 0$ steht $-\lambda$ in der Ableitung. Die Nullstelle ist nur für "
            r"$S_{xy} < -\lambda / 2$ negativ:"
            + format_equation(r"\theta", r"\dfrac{S_{xy} + \lambda / 2}{S_{xx}}"),
            r"Für $|S_{xy}| \le \lambda / 2$ fällt $K$ links der Null und steigt rechts davon. Das "
            r"Minimum liegt im Knick, bei $\theta = 0$.",
            "$K$ ist konvex. In jedem der drei Fälle ist das Minimum deshalb global.",
        ],
        rubric={
            r"Die Fälle sind nach dem Vorzeichen von $\theta$ getrennt.": 1,
            r"Die Lösung für $\theta > 0$ stimmt, samt ihrer Bedingung.": 2,
            r"Die Lösung für $\theta < 0$ stimmt, samt ihrer Bedingung.": 1,
            r"Für $|S_{xy}| \le \lambda / 2$ ist $\theta = 0$ begründet.": 2,
        },
    ),
    Task(
        title="Lasso bei orthonormalen Spalten",
        sections=["10.2"],
        text=r"Die Daten sind zentriert, es gilt $X^\top X = I$, und $z = X^\top y$. Leiten Sie "
        "her, dass das Lasso in ein eigenes Problem für jeden Parameter zerfällt. Geben Sie dessen "
        "Lösung an, und leiten Sie zum Vergleich die Lösung von Ridge her.",
        steps=[
            r"Ausmultiplizieren und $X^\top X = I$ einsetzen:"
            + format_equation(
                r"\|X\theta - y\|^2", r"\theta^\top \theta - 2\,\theta^\top z + y^\top y"
            ),
            r"Quadratisch ergänzen. Der Rest $c = y^\top y - z^\top z$ hängt nicht von $\theta$ ab:"
            + format_equation("L", r"\sum_j (\theta_j - z_j)^2 + c"),
            r"Auch die Strafe ist eine Summe. Jedes $\theta_j$ minimiert also für sich:"
            + format_long_formula(r"(\theta_j - z_j)^2 + \lambda\,|\theta_j|"),
            r"Das ist das Problem einer Spalte. Der Betrag von $z_j$ schrumpft um $\lambda / 2$, "
            "höchstens aber bis 0, und das Vorzeichen bleibt.",
            r"Bei Ridge verschwindet die Ableitung $2\,(\theta_j - z_j) + 2\,\lambda\,\theta_j$ "
            "für:" + format_equation(r"\theta_j", r"\dfrac{z_j}{1 + \lambda}"),
        ],
        rubric={
            r"$L$ ist ausmultipliziert, und $X^\top X = I$ ist benutzt.": 2,
            "Die Kosten stehen als Summe mit einem Term je Parameter da.": 2,
            r"Die Lösung ist Soft Thresholding mit der Schwelle $\lambda / 2$.": 1,
            "Die Lösung von Ridge ist hergeleitet.": 1,
        },
    ),
    Task(
        title="Zwillingsspalten unter Ridge und Lasso",
        sections=["10.5"],
        text=r"Zwei Spalten sind gleich, und ihre Parameter haben die Summe $s > 0$. Leiten Sie "
        r"für $\lambda > 0$ her, wie Ridge und wie das Lasso diese Summe auf $\theta_1$ und "
        r"$\theta_2$ verteilt.",
        steps=[
            r"Die Vorhersage enthält $\theta_1 x + \theta_2 x = s\,x$. Bei festem $s$ ist $L$ also "
            "fest, und nur die Strafe entscheidet.",
            r"Mit $\theta_1 = s / 2 + d$ und $\theta_2 = s / 2 - d$ gilt für Ridge:"
            + format_equation(r"\theta_1^2 + \theta_2^2", r"s^2 / 2 + 2\,d^2")
            + "Das ist nur für $d = 0$ minimal. Beide bekommen die Hälfte.",
            "Für das Lasso gilt die Dreiecksungleichung:"
            + format_long_formula(r"|\theta_1| + |\theta_2|", r"\ge |\theta_1 + \theta_2| = s"),
            "Gleichheit gilt genau dann, wenn kein Parameter negativ ist. Jede solche Aufteilung "
            "ist gleich gut. Die Lösung ist nicht eindeutig.",
        ],
        rubric={
            "$L$ hängt nur von der Summe ab.": 1,
            "Die Strafe von Ridge ist bei fester Summe minimiert.": 2,
            "Ridge verteilt zu gleichen Teilen.": 1,
            "Die Strafe des Lassos ist für alle nichtnegativen Aufteilungen gleich und minimal.": 2,
        },
    ),
    Task(
        title="Der Median als beste Konstante",
        sections=["11.2"],
        text="Gegeben sind $m$ verschiedene Zielwerte. Leiten Sie her, welche Konstante $c$ die "
        r"Summe $A(c) = \sum_i |y^{(i)} - c|$ minimiert. Wann ist sie eindeutig?",
        steps=[
            "Ein Summand hat nach $c$ die Ableitung $1$, wenn sein Zielwert unter $c$ liegt, und "
            "$-1$, wenn er darüber liegt.",
            "Liegen $k$ Zielwerte unter $c$ und die übrigen darüber, so folgt:"
            + format_equation("A'(c)", "k - (m - k)", "2k - m"),
            "$A$ ist stetig. Es fällt, solange weniger als die Hälfte unter $c$ liegt, und steigt, "
            "sobald es mehr sind. Das Minimum liegt beim Median.",
            "Für ungerades $m$ ist das genau der mittlere Wert. Für gerades $m$ ist $A$ zwischen "
            "den beiden mittleren Werten konstant, und jedes $c$ dort ist optimal.",
        ],
        rubric={
            "Die Ableitung eines Summanden stimmt in beiden Fällen.": 1,
            "Die Steigung ist die Differenz der beiden Anzahlen.": 2,
            "Aus dem Wechsel ihres Vorzeichens ist der Median gefolgert.": 2,
            "Gerades und ungerades $m$ sind unterschieden.": 1,
        },
    ),
    Task(
        title="Kleinste Quadrate als Maximum Likelihood",
        sections=["11.4"],
        text=r"Es sei $y = h_\theta(x) + \varepsilon$ mit unabhängigem, normalverteiltem Rauschen "
        r"vom Erwartungswert 0 und der Varianz $\sigma^2$. Leiten Sie die Log-Likelihood her. "
        r"Welches $\theta$ und welches $\sigma^2$ maximieren sie, wenn stets $L > 0$ ist?",
        steps=[
            "Ein Beispiel mit dem Residuum $r$ hat die Dichte:"
            + format_long_formula(r"\dfrac{1}{\sqrt{2\pi\sigma^2}} \exp(-r^2 / (2\sigma^2))"),
            "Wegen der Unabhängigkeit ist die Likelihood das Produkt der Dichten. Der Logarithmus "
            "macht daraus eine Summe:"
            + format_long_formula(
                r"-\dfrac{m}{2} \log(2\pi\sigma^2)", r"- \dfrac{L(\theta)}{2\sigma^2}"
            ),
            r"Nur $L$ hängt von $\theta$ ab, und es hat einen negativen Faktor. Das Maximum liegt "
            "also beim kleinsten quadratischen Fehler.",
            r"Die Ableitung nach $\sigma^2$ ist $-m / (2\sigma^2) + L / (2\sigma^4)$. Sie wechselt "
            "von positiv zu negativ bei:" + format_equation(r"\sigma^2", "L / m"),
        ],
        rubric={
            "Die Dichte eines Beispiels stimmt.": 1,
            "Das Produkt ist mit der Unabhängigkeit begründet.": 1,
            "Die Log-Likelihood stimmt.": 2,
            r"Ihr Maximum in $\theta$ ist als Minimum von $L$ erkannt.": 1,
            r"$\sigma^2 = L / m$ ist hergeleitet.": 1,
        },
    ),
    Task(
        title="Ridge als MAP-Schätzer",
        sections=["11.5"],
        text=r"Das Rauschen ist unabhängig und normalverteilt mit der Varianz $\sigma^2$. A priori "
        r"sind $\theta_1$ bis $\theta_n$ unabhängig und normalverteilt um 0, mit der Varianz "
        r"$\tau^2$; für $\theta_0$ ist kein Wert bevorzugt. Leiten Sie her, dass der MAP-Schätzer "
        r"Ridge ist. Wie groß ist $\lambda$?",
        steps=[
            "Nach dem Satz von Bayes ist die A-posteriori-Dichte proportional zum Produkt aus "
            "Likelihood und A-priori-Dichte.",
            r"Bis auf Konstanten ist der Logarithmus der Likelihood $-L / (2\sigma^2)$, und der "
            r"Logarithmus der A-priori-Dichte ist:"
            + format_long_formula(r"-\dfrac{1}{2\tau^2} \sum_{j \ge 1} \theta_j^2"),
            r"Beides addieren und mit $-2\sigma^2$ multiplizieren. Aus dem Maximum wird das "
            "Minimum von:"
            + format_long_formula(r"L + \dfrac{\sigma^2}{\tau^2} \sum_{j \ge 1} \theta_j^2"),
            r"Das ist Ridge mit $\lambda = \sigma^2 / \tau^2$.",
        ],
        rubric={
            "Der Satz von Bayes ist angewandt.": 1,
            "Der Logarithmus der Likelihood stimmt.": 1,
            "Der Logarithmus der A-priori-Dichte stimmt.": 2,
            "Die Maximierung ist in die Kosten von Ridge umgeformt.": 1,
            r"Es ist $\lambda = \sigma^2 / \tau^2$.": 1,
        },
    ),
    Task(
        title="R² und Korrelation",
        sections=["12.1"],
        text="Weder $x$ noch $y$ ist konstant. Leiten Sie her, dass das Trainings-$R^2$ der besten "
        "Geraden das Quadrat der Korrelation $r$ ist. Sie dürfen benutzen, dass die Gerade mit der "
        r"Steigung $\theta_1 = S_{xy} / S_{xx}$ durch den Schwerpunkt geht.",
        steps=[
            r"Die Residuen sind $(y - \bar y) - \theta_1 (x - \bar x)$. Quadrieren und summieren:"
            + format_equation("L", r"S_{yy} - 2\,\theta_1 S_{xy} + \theta_1^2 S_{xx}"),
            "Die Steigung einsetzen:" + format_equation("L", r"S_{yy} - \dfrac{S_{xy}^2}{S_{xx}}"),
            "Damit ist:"
            + format_equation("R^2", r"1 - \dfrac{L}{S_{yy}}", r"\dfrac{S_{xy}^2}{S_{xx}\,S_{yy}}"),
            "Das ist das Quadrat von:"
            + format_equation("r", r"\dfrac{S_{xy}}{\sqrt{S_{xx}\,S_{yy}}}"),
        ],
        rubric={
            "Die Residuen sind mit zentrierten Werten geschrieben.": 1,
            "$L$ ist ausmultipliziert und mit der Steigung vereinfacht.": 2,
            "$L$ ist in die Definition von $R^2$ eingesetzt.": 2,
            "Das Ergebnis ist mit der Definition von $r$ verglichen.": 1,
        },
    ),
    Task(
        title="Erwartungswert und Varianz der Steigung",
        sections=["12.2"],
        text=r"Es sei $y = \theta_0 + \theta_1 x + \varepsilon$ mit festen $x$ und unabhängigem "
        r"Rauschen vom Erwartungswert 0 und der Varianz $\sigma^2$. Leiten Sie Erwartungswert und "
        r"Varianz von $\hat\theta_1 = S_{xy} / S_{xx}$ her.",
        steps=[
            r"Mit den Gewichten $w = (x - \bar x) / S_{xx}$ gilt $\sum w = 0$ und $\sum w\,x = 1$. "
            "Deshalb ist:"
            + format_equation(r"\hat\theta_1", r"\sum w\,y", r"\theta_1 + \sum w\,\varepsilon"),
            r"Jedes $\varepsilon$ hat den Erwartungswert 0. Der Schätzer ist also erwartungstreu:"
            + format_equation(r"E(\hat\theta_1)", r"\theta_1"),
            "Wegen der Unabhängigkeit addieren sich die Varianzen. Die Gewichte gehen im Quadrat "
            "ein:"
            + format_equation(
                r"\text{Var}(\hat\theta_1)", r"\sigma^2 \sum w^2", r"\dfrac{\sigma^2}{S_{xx}}"
            ),
        ],
        rubric={
            "Der Schätzer steht als gewichtete Summe der Zielwerte da.": 1,
            "Das Modell ist eingesetzt und vereinfacht.": 2,
            "Die Erwartungstreue ist gefolgert.": 1,
            r"Die Varianz $\sigma^2 / S_{xx}$ ist mit der Unabhängigkeit hergeleitet.": 2,
        },
    ),
    Task(
        title="Die gewichtete Gerade durch den Ursprung",
        sections=["12.9"],
        text=r"Es sei $y = \theta x + \varepsilon$ mit festen $x$, die nicht alle 0 sind. Das "
        "Rauschen ist unabhängig, und jede Messung hat ihre eigene Varianz $1 / w$. Leiten Sie das "
        r"$\hat\theta$ her, das $\sum w\,(y - \theta x)^2$ minimiert, und seine Varianz.",
        steps=[
            r"Die Ableitung ist $-2 \sum w\,x\,(y - \theta x)$. Null setzen und auflösen:"
            + format_equation(r"\hat\theta", r"\dfrac{\sum w\,x\,y}{\sum w\,x^2}"),
            r"Die zweite Ableitung $2 \sum w\,x^2$ ist positiv. Es ist also das Minimum.",
            r"Im Zähler hat jeder Summand die Varianz $w^2 x^2 / w$, und wegen der Unabhängigkeit "
            "addieren sie sich. Der Nenner geht im Quadrat ein:"
            + format_equation(
                r"\text{Var}(\hat\theta)",
                r"\dfrac{\sum w\,x^2}{(\sum w\,x^2)^2}",
                r"\dfrac{1}{\sum w\,x^2}",
            ),
        ],
        rubric={
            "Die Ableitung stimmt.": 1,
            r"Sie ist null gesetzt und nach $\theta$ aufgelöst.": 2,
            "Das Minimum ist begründet.": 1,
            "Die Varianz ist mit der Unabhängigkeit hergeleitet.": 2,
        },
    ),
]
