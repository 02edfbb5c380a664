"""The questions that begin "Leiten Sie her". Each is worth six points."""

from reglab.assessment.practice.notation import format_equation, format_long_formula
from reglab.assessment.practice.task import Task

DERIVATIONS = [
    Task(
        title="Die Normalengleichungen",
        sections=["1.5"],
        text=r"Leiten Sie aus $L(\theta) = \|X_D\,\theta - y_D\|^2$ den Gradienten und die "
        "Normalengleichungen her. Warum ist jede ihrer Lösungen ein globales Minimum?",
        steps=[
            "Als Summe über die Beispiele, mit $x_0 = 1$:"
            + format_equation(r"L(\theta)", r"\sum_i (h_\theta(x^{(i)}) - y^{(i)})^2"),
            r"Die Vorhersage hat nach $\theta_j$ die Ableitung $x_j$. Mit der Kettenregel folgt:"
            + format_equation(
                r"\partial L / \partial \theta_j",
                r"\sum_i 2\,(h_\theta(x^{(i)}) - y^{(i)})\,x_j^{(i)}",
            ),
            r"Das ist zweimal das Skalarprodukt der Spalte $j$ von $X_D$ mit $X_D\,\theta - y_D$. "
            "Alle Ableitungen untereinander:"
            + format_equation(r"\nabla L(\theta)", r"2\,X_D^\top (X_D\,\theta - y_D)")
            + "Dasselbe ergibt das Ableiten der ausmultiplizierten Form:"
            + format_long_formula(
                r"\theta^\top X_D^\top X_D\,\theta",
                r"- 2\,\theta^\top X_D^\top y_D",
                r"+ y_D^\top y_D",
            ),
            "Null setzen, durch 2 teilen und umstellen:"
            + format_equation(r"X_D^\top X_D\,\theta", r"X_D^\top y_D"),
            "$L$ ist konvex. Wo der Gradient verschwindet, liegt deshalb ein globales Minimum.",
        ],
        rubric={
            "$L$ ist als Summe ausgeschrieben oder ausmultipliziert.": 1,
            "Die Ableitung stimmt, samt Faktor 2.": 2,
            "Der Gradient steht in Matrixform da.": 1,
            "Der Gradient ist null gesetzt und zu den Normalengleichungen umgestellt.": 1,
            "Das Minimum ist mit der Konvexität begründet.": 1,
        },
    ),
    Task(
        title="Die beste Gerade durch den Ursprung",
        sections=["1.5"],
        text=r"Das Modell $h(x) = \theta x$ hat keinen Achsenabschnitt. Leiten Sie das $\theta$ "
        "mit dem kleinsten quadratischen Fehler her. Wann ist es eindeutig?",
        steps=[
            "Der Fehler, summiert über alle Beispiele:"
            + format_equation(r"L(\theta)", r"\sum (\theta x - y)^2"),
            "Mit der Kettenregel ableiten:"
            + format_equation(
                r"L'(\theta)", r"\sum 2\,(\theta x - y)\,x", r"2\,\theta \sum x^2 - 2 \sum xy"
            ),
            "Null setzen und auflösen:" + format_equation(r"\theta", r"\dfrac{\sum xy}{\sum x^2}"),
            r"Die zweite Ableitung $2 \sum x^2$ ist positiv, sobald ein $x$ nicht 0 ist. Dann ist "
            r"dies das einzige Minimum. Sind alle $x$ gleich 0, ist jedes $\theta$ gleich gut.",
        ],
        rubric={
            "Der Fehler ist richtig aufgestellt.": 1,
            "Die Ableitung stimmt, mit der inneren Ableitung $x$.": 2,
            r"Die Ableitung ist null gesetzt und nach $\theta$ aufgelöst.": 1,
            "Es ist begründet, dass ein Minimum vorliegt.": 1,
            "Die Bedingung ist genannt: Nicht alle $x$ sind 0.": 1,
        },
    ),
    Task(
        title="Die Gerade geht durch den Schwerpunkt",
        sections=["1.5"],
        text=r"Leiten Sie für die beste Gerade $h_\theta(x) = \theta_0 + \theta_1 x$ her, dass "
        r"ihre Residuen die Summe 0 haben und dass sie durch $(\bar x;\ \bar y)$ geht.",
        steps=[
            "Der Fehler, summiert über alle Beispiele:"
            + format_equation("L", r"\sum (\theta_0 + \theta_1 x - y)^2"),
            r"Im Minimum ist die Ableitung nach $\theta_0$ null:"
            + format_equation(
                r"\partial L / \partial \theta_0", r"2 \sum (\theta_0 + \theta_1 x - y)", 0
            ),
            "In der Klammer steht das negative Residuum. Die Residuen haben also die Summe 0.",
            "Die Summe aufteilen und durch $2m$ teilen:"
            + format_equation(r"\theta_0 + \theta_1 \bar x - \bar y", 0)
            + r"Das heißt $h_\theta(\bar x) = \bar y$.",
        ],
        rubric={
            "Der Fehler ist richtig aufgestellt.": 1,
            r"Die Ableitung nach $\theta_0$ stimmt und ist null gesetzt.": 2,
            "Darin ist die Summe der Residuen erkannt.": 1,
            r"Durch $m$ geteilt folgt $h_\theta(\bar x) = \bar y$.": 2,
        },
    ),
    Task(
        title="Das Mittelwertmodell",
        sections=["2.1"],
        text="Ein Modell sagt immer dieselbe Zahl $c$ voraus. Leiten Sie das $c$ mit dem kleinsten "
        "quadratischen Fehler her. Folgern Sie, dass die beste Gerade auf ihren Trainingsdaten nie "
        "ein negatives $R^2$ hat.",
        steps=[
            r"Den Fehler $L(c) = \sum (y - c)^2$ ableiten:"
            + format_equation("L'(c)", r"-2 \sum (y - c)", r"2\,m c - 2 \sum y"),
            r"Die Ableitung ist null bei $c = \bar y$. Wegen $L''(c) = 2m > 0$ ist das ein "
            "Minimum.",
            r"Das Mittelwertmodell ist selbst eine Gerade, mit $\theta_0 = \bar y$ und "
            r"$\theta_1 = 0$. Für die beste Gerade gilt deshalb $L \le \sum (y - \bar y)^2$.",
            r"Der Bruch in $R^2 = 1 - L / \sum (y - \bar y)^2$ ist also höchstens 1, und es folgt "
            r"$R^2 \ge 0$.",
        ],
        rubric={
            "Der Fehler ist aufgestellt und richtig abgeleitet.": 2,
            r"Es folgt $c = \bar y$.": 1,
            "Es ist begründet, dass ein Minimum vorliegt.": 1,
            "Das Mittelwertmodell ist als eine der möglichen Geraden erkannt.": 1,
            "Der Schluss auf $R^2$ benutzt dessen Definition.": 1,
        },
    ),
    Task(
        title="Die Spalten vom Grad 2",
        sections=["3.5"],
        text="Leiten Sie durch Abzählen her, wie viele Spalten die polynomielle Erweiterung von "
        "$n$ Merkmalen bis zum Grad 2 hat, ohne die Einsen. Zeigen Sie, dass Ihr Ergebnis gleich "
        r"$\binom{n + 2}{2} - 1$ ist.",
        steps=[
            "Es gibt $n$ Merkmale und $n$ Quadrate.",
            "Für ein gemischtes Produkt wählt man zwei verschiedene Merkmale, ohne Reihenfolge. "
            "Das geht auf $n(n - 1)/2$ Arten.",
            "Zusammen:" + format_equation(r"2n + \dfrac{n(n - 1)}{2}", r"\dfrac{n^2 + 3n}{2}"),
            "Die Formel liefert dasselbe:"
            + format_equation(
                r"\dfrac{(n + 2)(n + 1)}{2} - 1",
                r"\dfrac{n^2 + 3n + 2}{2} - 1",
                r"\dfrac{n^2 + 3n}{2}",
            ),
        ],
        rubric={
            "Merkmale und Quadrate sind gezählt.": 1,
            "Die gemischten Produkte sind gezählt, keines doppelt.": 2,
            "Die Summe stimmt.": 1,
            "Der Binomialkoeffizient ist ausgeschrieben und die Gleichheit gezeigt.": 2,
        },
    ),
    Task(
        title="Das Trainings-R² fällt nie",
        sections=["4.4"],
        text="An dieselben Daten werden mit kleinsten Quadraten Polynome vom Grad $d$ und $d + 1$ "
        "angepasst. Leiten Sie her, dass das Trainings-R² dabei nicht fallen kann. Warum gilt das "
        "nicht für das Test-R²?",
        steps=[
            r"Jedes Polynom vom Grad $d$ steht auch beim Grad $d + 1$ zur Wahl: Man setzt "
            r"$\theta_{d+1} = 0$.",
            "Das Minimum über eine größere Auswahl kann nicht größer sein. Für die "
            r"Trainingsfehler gilt also $L_{d+1} \le L_d$.",
            r"Der Nenner von $R^2 = 1 - L / \sum (y - \bar y)^2$ hängt nicht vom Modell ab. Also "
            r"ist $R^2_{d+1} \ge R^2_d$.",
            "Minimiert wird nur der Fehler auf den Trainingsdaten. Über andere Daten sagt der "
            "zweite Schritt nichts.",
        ],
        rubric={
            "Das kleinere Modell ist als Sonderfall des größeren erkannt.": 2,
            "Daraus folgt, dass der minimale Fehler nicht steigt.": 2,
            "Der Schluss auf $R^2$ nennt den gleichen Nenner.": 1,
            "Auf den Testdaten wird nicht minimiert.": 1,
        },
    ),
    Task(
        title="Ridge in geschlossener Form",
        sections=["5.2"],
        text=r"Die Ridge-Regression minimiert diese Kosten:"
        + format_long_formula(
            r"\|X_D\,\theta - y_D\|^2", r"+ \lambda\,(\theta_1^2 + \dots + \theta_n^2)"
        )
        + r"Leiten Sie das Gleichungssystem für "
        r"$\theta$ her. Den Gradienten des quadratischen Fehlers dürfen Sie benutzen.",
        steps=[
            r"Der quadratische Fehler hat den Gradienten $2\,X_D^\top (X_D\,\theta - y_D)$.",
            r"Die Strafe hat nach $\theta_0$ die Ableitung 0 und nach jedem anderen $\theta_j$ die "
            r"Ableitung $2\,\lambda\,\theta_j$. Ihr Gradient ist $2\,\lambda\,I_0\,\theta$. Dabei "
            "ist $I_0$ die Einheitsmatrix mit einer 0 links oben.",
            "Die Kosten sind konvex, also die Summe beider Gradienten null setzen:"
            + format_equation(r"X_D^\top X_D\,\theta - X_D^\top y_D + \lambda\,I_0\,\theta", 0),
            r"$\theta$ ausklammern:"
            + format_equation(r"(X_D^\top X_D + \lambda\,I_0)\,\theta", r"X_D^\top y_D"),
        ],
        rubric={
            "Der Gradient des Fehlers stimmt.": 1,
            "Die Strafe ist richtig abgeleitet.": 2,
            r"$\theta_0$ bleibt frei, etwa durch $I_0$.": 1,
            "Die Summe der Gradienten ist null gesetzt.": 1,
            r"$\theta$ ist richtig ausgeklammert.": 1,
        },
    ),
    Task(
        title="Die Steigung der Ridge-Geraden",
        sections=["5.2", "5.3"],
        text=r"Merkmal und Zielwerte haben den Mittelwert 0, sodass $\theta_0 = 0$ ist. Leiten Sie "
        r"das $\theta_1$ her, das $\sum (\theta_1 x - y)^2 + \lambda\,\theta_1^2$ minimiert. Was "
        r"ergibt sich für $\lambda = 0$ und für sehr großes $\lambda$?",
        steps=[
            "Ableiten und null setzen. Die Kosten sind eine nach oben offene Parabel, dort liegt "
            "also ihr Minimum:"
            + format_equation(r"2 \sum (\theta_1 x - y)\,x + 2\,\lambda\,\theta_1", 0),
            r"Durch 2 teilen und $\theta_1$ ausklammern:"
            + format_equation(r"\theta_1\,(\lambda + \sum x^2)", r"\sum xy"),
            "Auflösen:"
            + format_equation(
                r"\theta_1",
                r"\dfrac{\sum xy}{\sum x^2 + \lambda}",
                r"\dfrac{S_{xy}}{S_{xx} + \lambda}",
            ),
            r"$\lambda = 0$ gibt die Steigung der kleinsten Quadrate. Mit wachsendem $\lambda$ "
            "geht sie gegen 0, ohne ihr Vorzeichen zu wechseln.",
        ],
        rubric={
            "Fehler und Strafe sind richtig abgeleitet.": 2,
            r"Die Ableitung ist null gesetzt und nach $\theta_1$ aufgelöst.": 2,
            r"$\lambda = 0$ ergibt die kleinsten Quadrate.": 1,
            r"Für großes $\lambda$ geht die Steigung gegen 0.": 1,
        },
    ),
    Task(
        title="Der Verschiebungssatz",
        sections=["6.1"],
        text="Leiten Sie aus der Definition der Varianz den Verschiebungssatz "
        r"$\text{Var}(X) = E(X^2) - E(X)^2$ her, und für feste Zahlen $k$ und $d$ die Regel "
        r"$\text{Var}(kX + d) = k^2\,\text{Var}(X)$.",
        steps=[
            r"Mit $\mu = E(X)$ die Definition ausmultiplizieren:"
            + format_equation(r"\text{Var}(X)", r"E((X - \mu)^2)", r"E(X^2 - 2\mu X + \mu^2)"),
            r"Summen- und Faktorregel anwenden, denn $\mu$ ist eine feste Zahl:"
            + format_equation(r"\text{Var}(X)", r"E(X^2) - 2\mu\,E(X) + \mu^2", r"E(X^2) - \mu^2"),
            r"$kX + d$ hat den Erwartungswert $k\mu + d$. In der Abweichung fällt $d$ heraus:"
            + format_equation(r"\text{Var}(kX + d)", r"E((kX - k\mu)^2)", r"k^2\,E((X - \mu)^2)"),
        ],
        rubric={
            "Die Definition der Varianz stimmt.": 1,
            "Das Quadrat ist ausmultipliziert.": 1,
            "Der Erwartungswert ist aufgeteilt und richtig zusammengefasst.": 2,
            "Die Konstante $d$ fällt heraus.": 1,
            "Der Faktor $k^2$ ist herausgezogen.": 1,
        },
    ),
    Task(
        title="Der Mittelwert als Schätzer",
        sections=["6.2"],
        text=r"$X_1, \dots, X_m$ sind unabhängig, jedes mit Erwartungswert $\mu$ und Varianz "
        r"$\sigma^2$. Leiten Sie Bias und Varianz des Mittelwerts $\bar X$ als Schätzer für $\mu$ "
        "her. Wo brauchen Sie die Unabhängigkeit?",
        steps=[
            "Nach Summen- und Faktorregel:"
            + format_equation(
                r"E(\bar X)", r"\dfrac{1}{m} \sum_i E(X_i)", r"\dfrac{m\,\mu}{m}", r"\mu"
            ),
            r"Der Bias $E(\bar X) - \mu$ ist 0, der Mittelwert ist also erwartungstreu.",
            "Der Faktor $1/m$ geht im Quadrat ein. Nur weil die Werte unabhängig sind, addieren "
            "sich ihre Varianzen:"
            + format_equation(
                r"\text{Var}(\bar X)",
                r"\dfrac{1}{m^2} \sum_i \text{Var}(X_i)",
                r"\dfrac{\sigma^2}{m}",
            ),
        ],
        rubric={
            r"$E(\bar X) = \mu$ ist hergeleitet.": 2,
            "Der Bias ist definiert und gleich 0.": 1,
            r"Die Varianz $\sigma^2 / m$ ist hergeleitet, mit dem Faktor $1/m^2$.": 2,
            "Die Unabhängigkeit wird nur für die Varianz der Summe gebraucht.": 1,
        },
    ),
    Task(
        title="Die beste Vorhersage",
        sections=["6.3"],
        text="Leiten Sie her, welche feste Zahl $c$ den erwarteten Verlust $E((Y - c)^2)$ "
        "minimiert, und wie groß er dann ist. Was folgt für die beste Vorhersage an der Stelle "
        "$x$?",
        steps=[
            r"$\mu = E(Y)$ einschieben, also $Y - c = (Y - \mu) + (\mu - c)$, und quadrieren:"
            + format_long_formula(
                "E((Y - c)^2)", r"= E((Y - \mu)^2)", r"+ 2\,(\mu - c)\,E(Y - \mu)", r"+ (\mu - c)^2"
            ),
            r"Wegen $E(Y - \mu) = 0$ fällt der gemischte Term weg:"
            + format_equation("E((Y - c)^2)", r"\text{Var}(Y) + (\mu - c)^2"),
            r"Das ist für $c = \mu$ am kleinsten, und es bleibt $\text{Var}(Y)$.",
            "Dieselbe Rechnung gilt an jeder Stelle $x$ für sich. Die beste Vorhersage ist dort "
            r"$E(Y \mid X = x)$.",
        ],
        rubric={
            "Das Quadrat ist ausmultipliziert, mit oder ohne eingeschobenes $E(Y)$.": 2,
            "Als Minimum ist $c = E(Y)$ begründet.": 2,
            "Der kleinste Verlust ist die Varianz von $Y$.": 1,
            "Die beste Vorhersage ist der bedingte Erwartungswert.": 1,
        },
    ),
    Task(
        title="Die Bias-Varianz-Zerlegung",
        sections=["6.6"],
        text=r"An der Stelle $x_0$ ist $Y = f_0 + \varepsilon$ ein frischer Zielwert, mit "
        r"$E(\varepsilon) = 0$ und $\text{Var}(\varepsilon) = \sigma^2$. Die Vorhersage $\hat y$ "
        r"hat den Erwartungswert $\bar h$. Leiten Sie die Zerlegung von $E((Y - \hat y)^2)$ in "
        "drei Teile her und benennen Sie diese.",
        steps=[
            r"Mit $Y - \hat y = \varepsilon + (f_0 - \hat y)$ quadrieren:"
            + format_long_formula(
                r"E((Y - \hat y)^2)",
                r"= E(\varepsilon^2)",
                r"+ 2\,E(\varepsilon\,(f_0 - \hat y))",
                r"+ E((f_0 - \hat y)^2)",
            ),
            r"Der erste Term ist $\sigma^2$. Das frische Rauschen ist von $\hat y$ unabhängig, "
            r"deshalb ist der zweite $2\,E(\varepsilon)\,E(f_0 - \hat y) = 0$.",
            r"Im dritten $\bar h$ einschieben:"
            + format_long_formula(
                r"E((f_0 - \hat y)^2)",
                r"= (f_0 - \bar h)^2",
                r"+ 2\,(f_0 - \bar h)\,E(\bar h - \hat y)",
                r"+ E((\bar h - \hat y)^2)",
            ),
            r"Wegen $E(\bar h - \hat y) = 0$ bleiben Rauschen, Bias² und Varianz:"
            + format_equation(
                r"\text{EPE}(x_0)", r"\sigma^2 + (\bar h - f_0)^2 + E((\hat y - \bar h)^2)"
            ),
        ],
        rubric={
            r"Das Rauschen ist abgetrennt, mit $E(\varepsilon^2) = \sigma^2$.": 1,
            "Der erste gemischte Term ist null, begründet mit der Unabhängigkeit.": 2,
            r"$\bar h$ ist eingeschoben.": 1,
            r"Der zweite gemischte Term ist null, weil $E(\hat y) = \bar h$ ist.": 1,
            "Die drei Teile sind richtig benannt.": 1,
        },
    ),
    Task(
        title="Die Gleichung einer Hyperebene",
        sections=["7.3"],
        text=r"Eine Hyperebene hat den Stützvektor $a$ und den Normalenvektor $\beta$. Leiten Sie "
        r"ihre Gleichung $\langle \beta, x \rangle - \beta_0 = 0$ her. Für welches $\theta$ ist "
        r"sie die Grenze $h_\theta(x) = 0$, und auf welcher Seite ist $h_\theta$ positiv?",
        steps=[
            r"$x$ liegt genau dann auf der Hyperebene, wenn $x - a$ senkrecht auf $\beta$ steht:"
            + format_equation(r"\langle \beta, x - a \rangle", 0),
            r"Das Skalarprodukt aufteilen und $\beta_0 = \langle \beta, a \rangle$ setzen:"
            + format_equation(r"\langle \beta, x \rangle - \beta_0", 0),
            r"Der Vergleich mit $h_\theta$ ergibt $\theta_0 = -\beta_0$ und sonst "
            r"$\theta_j = \beta_j$.",
            r"Auf der Seite, in die $\beta$ zeigt, ist der Winkel zwischen $\beta$ und $x - a$ "
            r"spitz. Dort ist ihr Skalarprodukt, also $h_\theta(x)$, positiv.",
        ],
        rubric={
            r"Der Ansatz stimmt: $x - a$ steht senkrecht auf $\beta$.": 2,
            r"Es folgt $\beta_0 = \langle \beta, a \rangle$.": 1,
            r"$\theta$ ist angegeben, mit dem Minus in $\theta_0 = -\beta_0$.": 2,
            "Die positive Seite ist genannt und begründet.": 1,
        },
    ),
    Task(
        title="Der Abstand von einer Hyperebene",
        sections=["7.4"],
        text="Leiten Sie den Abstand mit Vorzeichen her, den ein Punkt $x$ von der Hyperebene "
        r"$\langle \beta, x \rangle - \beta_0 = 0$ hat. Was vereinfacht sich in der Hesseschen "
        "Normalform, und wie weit ist der Ursprung entfernt?",
        steps=[
            "Vom Fußpunkt $z$ des Lots geht es um den Abstand $t$ in Richtung des normierten "
            "Normalenvektors:" + format_equation("x", r"z + t\,\dfrac{\beta}{\|\beta\|}"),
            r"Einsetzen. Weil $z$ auf der Hyperebene liegt, ist $\langle \beta, z \rangle = "
            r"\beta_0$:"
            + format_equation(
                r"\langle \beta, x \rangle - \beta_0",
                r"t\,\dfrac{\langle \beta, \beta \rangle}{\|\beta\|}",
                r"t\,\|\beta\|",
            ),
            "Auflösen:"
            + format_equation("t", r"\dfrac{\langle \beta, x \rangle - \beta_0}{\|\beta\|}"),
            r"In der Hesseschen Normalform ist $\|\beta\| = 1$, bloßes Einsetzen genügt. Für "
            r"$x = 0$ folgt der Abstand $|\beta_0|$.",
        ],
        rubric={
            "Der Ansatz mit Fußpunkt und normiertem Normalenvektor stimmt.": 2,
            "Es ist benutzt, dass der Fußpunkt die Gleichung erfüllt.": 1,
            "Die Formel für den Abstand stimmt.": 1,
            r"In der Normalform ist $\|\beta\| = 1$.": 1,
            r"Der Ursprung hat dann den Abstand $|\beta_0|$.": 1,
        },
    ),
]
