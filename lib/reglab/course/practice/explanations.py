"""The questions that begin "Erklären Sie". Each has four statements that earn a point."""

from reglab.assessment.practice.task import Task


def create_explanation(title: str, sections: str, question: str, answer: str, *rubric: str) -> Task:
    """Return a question with one point for each of `rubric`. `sections` is space-separated."""
    return Task(question, [answer], (), dict.fromkeys(rubric, 1), title, sections.split())


EXPLANATIONS = [
    create_explanation(
        "Konvexität",
        "1.4",
        "Erklären Sie, was es heißt, dass der quadratische Fehler konvex ist. Was folgt daraus für "
        "seine Minima und für den Gradientenabstieg, und was folgt nicht?",
        r"Die Verbindungsstrecke zweier Punkte des Graphen von $L$ verläuft nirgends unter dem "
        "Graphen. Deshalb ist jedes lokale Minimum ein globales, und der Abstieg kann in keinem "
        "Nebental stecken bleiben. Eindeutig muss das Minimum nicht sein: Der Boden kann eine "
        "waagerechte Rinne sein.",
        "Konvexität ist beschrieben, in Worten oder als Ungleichung.",
        "Jedes lokale Minimum ist ein globales.",
        "Der Abstieg bleibt in keinem schlechteren Tal stecken.",
        "Die Eindeutigkeit folgt nicht.",
    ),
    create_explanation(
        "Eine Lösung oder viele",
        "1.6",
        "Erklären Sie, wann die Normalengleichungen genau eine Lösung haben. Nennen Sie zwei "
        "verschiedene Fälle, in denen das nicht so ist. Wie viele Lösungen gibt es dann?",
        r"Genau eine Lösung gibt es, wenn die Spalten von $X_D$ linear unabhängig sind; dann ist "
        r"$X_D^\top X_D$ regulär. Das scheitert, wenn ein Merkmal konstant ist, wenn es sich "
        "linear aus anderen ergibt (Größe in cm und in m) oder wenn es weniger Beispiele als "
        "Parameter gibt. Dann haben unendlich viele Lösungen denselben kleinsten Fehler.",
        r"Die Bedingung ist voller Spaltenrang oder ein reguläres $X_D^\top X_D$.",
        "Ein passender Fall ist genannt.",
        "Ein zweiter passender Fall ist genannt.",
        "Es gibt dann unendlich viele Lösungen, nicht etwa keine.",
    ),
    create_explanation(
        "Die Lernrate",
        "1.7",
        "Erklären Sie einen Schritt des Gradientenabstiegs. Was geschieht bei zu kleiner und bei "
        "zu großer Lernrate?",
        r"Ein Schritt ist $\theta \leftarrow \theta - \eta\,\nabla L(\theta)$. Der Gradient zeigt "
        r"bergauf, deshalb wird er abgezogen. Ist $\eta$ zu klein, sinkt der Fehler nur sehr "
        r"langsam. Ist $\eta$ zu groß, springt der Schritt über das Tal und landet höher als "
        "zuvor: Der Fehler wächst, der Abstieg divergiert.",
        "Die Regel für den Schritt stimmt.",
        "Das Minus ist begründet: Der Gradient zeigt bergauf.",
        "Zu klein: Es braucht sehr viele Schritte.",
        "Zu groß: Der Abstieg schießt über das Ziel hinaus und divergiert.",
    ),
    create_explanation(
        "Direkt lösen oder absteigen",
        "1.9 1.8",
        "Erklären Sie, wann man die Normalengleichungen löst und wann man den Gradientenabstieg "
        "nimmt. Warum standardisiert man vor dem Abstieg?",
        "Direktes Lösen liefert das Minimum in einem Zug und braucht keine Lernrate. Sein Aufwand "
        "wächst aber mit $m p^2$, der eines Schritts nur mit $m p$. Bei sehr vielen Merkmalen oder "
        "bei Kostenfunktionen ohne Lösungsformel steigt man deshalb ab. Ohne Standardisieren ist "
        "das Tal oft eine schmale Schlucht: Die steile Richtung erzwingt eine winzige Lernrate, "
        "mit der es in der flachen kaum vorangeht.",
        "Direktes Lösen ist exakt und braucht keine Einstellungen.",
        "Der Abstieg lohnt sich bei sehr vielen Merkmalen.",
        "Er geht auch, wenn es keine Lösungsformel gibt.",
        "Standardisieren macht das Tal runder und den Abstieg schneller.",
    ),
    create_explanation(
        "R² deuten",
        "2.1",
        "Erklären Sie, womit $R^2$ ein Modell vergleicht und was die Werte 1, 0 und −0,5 bedeuten.",
        "$R^2$ vergleicht den quadratischen Fehler des Modells mit dem des Mittelwerts der "
        "bewerteten Daten. Bei 1 stimmt jede Vorhersage. Bei 0 ist das Modell so gut wie der "
        "Mittelwert. Bei −0,5 ist sein Fehler anderthalbmal so groß wie dessen Fehler; auf "
        "Testdaten kommt so etwas vor.",
        "Verglichen wird mit dem Mittelwertmodell.",
        "1: Der Fehler ist null.",
        "0: so gut wie der Mittelwert.",
        "−0,5: schlechter als der Mittelwert.",
    ),
    create_explanation(
        "Kreuzvalidierung",
        "2.4",
        "Erklären Sie den Ablauf der $k$-fachen Kreuzvalidierung. Nennen Sie einen Vorteil und "
        "einen Nachteil gegenüber einer einzigen Aufteilung.",
        "Die Daten werden gemischt und in $k$ etwa gleich große Blöcke zerlegt. Jeder Block dient "
        "einmal zum Testen eines Modells, das nur aus den übrigen gelernt hat. Die $k$ Ergebnisse "
        "werden gemittelt, oder man bewertet alle Vorhersagen zusammen. So wird jedes Beispiel "
        "einmal getestet, und das Urteil hängt weniger vom Los ab. Dafür muss man $k$ Modelle "
        "lernen.",
        "Jeder der $k$ Blöcke wird einmal getestet, gelernt wird aus den übrigen.",
        "Die Ergebnisse werden gemittelt oder zusammen bewertet.",
        "Vorteil: Das Urteil hängt weniger vom Zufall der Aufteilung ab.",
        "Nachteil: der Aufwand für $k$ Modelle.",
    ),
    create_explanation(
        "Verbrauchte Testdaten",
        "2.6 2.2",
        "Jemand probiert 200 Modelle aus und meldet das beste Test-R² als Güte des Siegers. "
        "Erklären Sie, was daran falsch ist und wie es richtig geht.",
        "Auch Auswählen ist Lernen: Die Testdaten haben das Modell mitbestimmt. Unter vielen "
        "Kandidaten passt einer zufällig gut zu ihnen, sein Wert ist also zu optimistisch. Richtig "
        "ist es, auf Validierungsdaten oder per Kreuzvalidierung zu wählen und die Testdaten nur "
        "einmal zu benutzen, ganz am Ende.",
        "Die Testdaten haben an der Wahl mitgewirkt.",
        "Der gemeldete Wert ist im Mittel zu gut.",
        "Gewählt wird mit Validierungsdaten oder Kreuzvalidierung.",
        "Unberührte Testdaten bewerten nur den Sieger.",
    ),
    create_explanation(
        "Residuen lesen",
        "3.2",
        "Eine Gerade erreicht $R^2 = 0{,}93$. Ihre Residuen sind links positiv, in der Mitte "
        "negativ und rechts wieder positiv. Erklären Sie den Befund. Was tun Sie, und wie prüfen "
        "Sie den Erfolg?",
        "Bei einem passenden Modell streuen die Residuen ohne Muster um 0. Der Bogen verrät eine "
        "Krümmung, die der Geraden fehlt. Das hohe $R^2$ sagt nur, dass sie viel besser ist als "
        "der Mittelwert. Man ergänzt die Spalte $x^2$ und prüft, ob der Bogen verschwindet und der "
        "Fehler der Kreuzvalidierung sinkt.",
        "Das Muster zeigt eine fehlende Krümmung.",
        "Ein hohes $R^2$ belegt nicht, dass die Form stimmt.",
        "Abhilfe ist eine weitere Spalte, etwa $x^2$.",
        "Geprüft wird an den neuen Residuen oder an zurückgehaltenen Daten.",
    ),
    create_explanation(
        "Gekrümmt und doch linear",
        "3.4",
        r"Erklären Sie, warum man $\theta_0 + \theta_1 x + \theta_2 x^2$ mit linearer Regression "
        r"anpassen kann. Geht das auch mit $\theta_0 + \theta_1 \sin x$ und mit "
        r"$\theta_0 + \sin(\theta_1 x)$?",
        "Es kommt darauf an, dass das Modell linear in den Parametern ist. $x^2$ wird vorab "
        "berechnet und ist dann eine Spalte von $X_D$ wie jede andere; die Normalengleichungen "
        r"gelten weiter. Ebenso ist $\sin x$ eine feste Spalte. In $\sin(\theta_1 x)$ steckt der "
        "Parameter dagegen in der Funktion, dafür geht es nicht.",
        r"Das Modell ist linear in $\theta$.",
        "$x^2$ wird als neues Merkmal zu einer Spalte.",
        r"Mit $\theta_1 \sin x$ geht es.",
        r"Mit $\sin(\theta_1 x)$ geht es nicht, mit Begründung.",
    ),
    create_explanation(
        "Über- und Unteranpassung",
        "4.4 4.3",
        "Erklären Sie Unteranpassung und Überanpassung. Woran erkennen Sie jede an Trainings- und "
        "Testfehler?",
        "Ein unterangepasstes Modell ist zu starr für den Zusammenhang. Sein Fehler ist schon im "
        "Training groß und im Test ähnlich groß. Ein überangepasstes Modell ist so biegsam, dass "
        "es das Rauschen seiner Trainingsdaten mitlernt. Sein Fehler ist im Training klein und im "
        "Test deutlich größer.",
        "Unteranpassung: Das Modell ist zu einfach.",
        "Dann sind beide Fehler groß.",
        "Überanpassung: Das Modell lernt das Rauschen mit.",
        "Dann ist der Trainingsfehler klein und der Testfehler deutlich größer.",
    ),
    create_explanation(
        "Ein Modell ohne Fehler",
        "4.6 4.4",
        "Ein Polynom vom Grad 9 erreicht auf zehn Beispielen mit verschiedenen $x$-Werten "
        "$R^2 = 1$. Erklären Sie, warum das nichts über seine Güte sagt und wie Sie den Grad "
        "stattdessen wählen.",
        "Mit zehn Parametern lassen sich zehn solche Punkte immer exakt treffen, auch gewürfelte. "
        "Zwischen ihnen kann die Kurve weit ausschlagen, denn sie folgt dem Rauschen. Man misst "
        "deshalb jeden Grad an Daten, aus denen er nicht gelernt hat, etwa per Kreuzvalidierung, "
        "und nimmt den mit dem kleinsten Fehler, im Zweifel den niedrigeren.",
        "Zehn Parameter treffen zehn Punkte immer.",
        "Das Modell ist überangepasst und auf neuen Daten schlecht.",
        "Verglichen wird auf zurückgehaltenen Daten.",
        "Gewählt wird der Grad, der dort am besten ist.",
    ),
    create_explanation(
        "Der Regularisierungsparameter",
        "5.6 5.1",
        r"Erklären Sie, was die Ridge-Regression minimiert. Was geschieht bei sehr kleinem und bei "
        r"sehr großem $\lambda$, und wie wählt man es?",
        r"Ridge minimiert $L + \lambda\,(\theta_1^2 + \dots + \theta_n^2)$, große Parameter kosten "
        r"also etwas. Bei sehr kleinem $\lambda$ bleibt es fast bei den kleinsten Quadraten, und "
        "ein biegsames Modell bleibt überangepasst. Bei sehr großem gehen alle Steigungen gegen "
        r"0; übrig bleibt die unterangepasste Konstante $\bar y$. Gewählt wird per "
        r"Kreuzvalidierung, denn im Training gewinnt immer $\lambda = 0$.",
        r"Minimiert wird der Fehler plus $\lambda$ mal die Summe der quadrierten Parameter.",
        r"Kleines $\lambda$: Die Überanpassung bleibt.",
        r"Großes $\lambda$: Unteranpassung, am Ende die Konstante $\bar y$.",
        r"$\lambda$ wird auf zurückgehaltenen Daten gewählt.",
    ),
    create_explanation(
        "Der freie Achsenabschnitt",
        "5.3",
        r"Erklären Sie, warum Ridge $\theta_0$ nicht bestraft. Was geschieht mit dem Modell, wenn "
        r"man zu allen Zielwerten 100 addiert, mit freiem und mit bestraftem $\theta_0$?",
        r"$\theta_0$ verschiebt die Kurve nur und macht sie nicht komplexer. Seine Größe hängt vom "
        r"willkürlichen Nullpunkt der Zielwerte ab. Bleibt es frei, so wächst es um 100, und alle "
        "Steigungen bleiben gleich. Wird es bestraft, so bleibt es zu klein, die Vorhersagen "
        "liegen im Mittel zu tief, und die Steigungen müssen einspringen: Die Form ändert sich.",
        r"$\theta_0$ macht das Modell nicht komplexer.",
        "Der Nullpunkt von $y$ soll keine Rolle spielen.",
        r"Frei: Nur $\theta_0$ ändert sich, um 100.",
        "Bestraft: Die Kurve folgt nicht ganz, oder ihre Form ändert sich.",
    ),
    create_explanation(
        "Ridge und die Einheiten",
        "5.5",
        "Erklären Sie, warum das Ergebnis der Ridge-Regression davon abhängt, ob eine Länge in "
        "Metern oder in Millimetern gemessen ist. Was hilft, und worauf achten Sie dabei?",
        "In Millimetern sind die Zahlen tausendmal so groß, für dieselbe Wirkung genügt also ein "
        "Tausendstel des Parameters. Die Strafe sieht nur dessen Größe und bremst das Merkmal dann "
        "viel schwächer. Deshalb standardisiert man alle Merkmale. Mittelwert und "
        "Standardabweichung stammen dabei allein aus den Trainingsdaten, sonst entsteht ein "
        "Datenleck.",
        "Die Größe eines Parameters hängt von der Einheit ab.",
        "Dieselbe Strafe wirkt deshalb verschieden stark.",
        "Abhilfe ist das Standardisieren.",
        "Die Skalierung wird nur aus den Trainingsdaten gelernt.",
    ),
    create_explanation(
        "Das Verzerrung-Varianz-Dilemma",
        "6.8 6.6",
        "Erklären Sie Bias und Varianz eines Lernverfahrens. Wie verlaufen sie und der erwartete "
        "Fehler typischerweise, wenn der Grad steigt?",
        "Man denkt sich viele Trainingsdatensätze. Der Bias ist der Versatz der mittleren "
        "Vorhersage vom wahren Wert. Die Varianz misst, wie die Vorhersagen um ihr eigenes Mittel "
        "streuen. Mit dem Grad sinkt der Bias², und die Varianz steigt. Der erwartete Fehler ist "
        r"ihre Summe plus $\sigma^2$ und bildet ein U; am besten ist ein mittlerer Grad.",
        "Bias: Versatz der mittleren Vorhersage von der Wahrheit.",
        "Varianz: Streuung der Vorhersage über die Trainingsdatensätze.",
        "Mit dem Grad sinkt der Bias², und die Varianz steigt.",
        "Der erwartete Fehler bildet ein U.",
    ),
    create_explanation(
        "Was mehr Daten bringen",
        "6.8 6.10",
        "Erklären Sie, wie sich Rauschen, Bias² und Varianz der kleinsten Quadrate ändern, wenn "
        "man bei festem Grad viel mehr Beispiele sammelt. Welchem Modell hilft das?",
        r"Das Rauschen $\sigma^2$ gehört zu den Daten und bleibt. Der Bias² bleibt etwa gleich, "
        r"denn die Form des Modells ändert sich nicht. Die Varianz sinkt, im Mittel wie "
        r"$(p/m)\,\sigma^2$. Mehr Daten helfen also einem überangepassten Modell, einem "
        "unterangepassten kaum.",
        "Das Rauschen bleibt.",
        "Der Bias² bleibt etwa gleich.",
        "Die Varianz sinkt.",
        "Es hilft bei Überanpassung, kaum bei Unteranpassung.",
    ),
    create_explanation(
        "Der geschönte Trainingsfehler",
        "6.10",
        "Erklären Sie für kleinste Quadrate mit $p$ Parametern und $m$ Beispielen, warum der MSE "
        "im Training im Mittel kleiner ist als auf neuen Zielwerten an denselben Eingaben. Geben "
        "Sie beide für ein Modell ohne Bias an. Was folgt für viele Merkmale?",
        "Das Modell hat einen Teil des Rauschens seiner Trainingsdaten mitgelernt. Im Training "
        "verkleinert das die Residuen, bei frischem Rauschen schadet es. Im Training ist der "
        r"erwartete MSE $\sigma^2 - (p/m)\,\sigma^2$, auf neuen Zielwerten "
        r"$\sigma^2 + (p/m)\,\sigma^2$. Jeder Parameter weitet die Lücke, auch ein nutzloser: Mehr "
        "Merkmale verlangen mehr Beispiele.",
        "Das Modell ist an das Rauschen der Trainingsdaten angepasst.",
        r"Im Training: $\sigma^2 - (p/m)\,\sigma^2$.",
        r"Auf neuen Zielwerten: $\sigma^2 + (p/m)\,\sigma^2$.",
        "Mehr Merkmale verlangen mehr Beispiele.",
    ),
    create_explanation(
        "Klassifizieren mit Regression",
        "7.1 7.3",
        "Erklären Sie, wie man mit linearer Regression zwei Klassen unterscheidet. Welche Form hat "
        "die Entscheidungsgrenze?",
        "Die Klassen bekommen die Labels −1 und +1. An diese Zahlen passt man mit kleinsten "
        r"Quadraten ein lineares Modell an. Ist $h_\theta(x) \ge 0$, sagt man +1 voraus, sonst −1. "
        r"Die Grenze $h_\theta(x) = 0$ ist eine Hyperebene mit dem Normalenvektor "
        r"$(\theta_1;\ \dots;\ \theta_n)$.",
        "Die Klassen werden zu Zahlen, etwa −1 und +1.",
        "An diese wird ein lineares Modell angepasst.",
        "Eine Schwelle macht aus dem Modellwert die Klasse.",
        "Die Grenze ist eine Hyperebene.",
    ),
    create_explanation(
        "Quadratischer Fehler und 0/1-Fehler",
        "7.5",
        "Erklären Sie, was der 0/1-Fehler und was der quadratische Fehler eines Klassifikators "
        "misst. Warum hat die Grenze der kleinsten Quadrate nicht immer den kleinsten 0/1-Fehler?",
        "Der 0/1-Fehler zählt die falsch eingeordneten Beispiele. Der quadratische Fehler misst, "
        "wie weit die Modellwerte von den Labels ±1 entfernt sind. Er bestraft deshalb auch ein "
        "richtig eingeordnetes Beispiel, das weit von der Grenze liegt. Ein solches Beispiel kann "
        "die Grenze so verschieben, dass andere auf die falsche Seite geraten.",
        "Der 0/1-Fehler zählt die falschen Vorhersagen.",
        "Der quadratische Fehler misst den Abstand des Modellwerts vom Label.",
        "Auch richtig eingeordnete, ferne Beispiele kosten etwas.",
        "Sie können die Grenze zum Schaden anderer verschieben.",
    ),
    create_explanation(
        "Grenzen linearer Klassifikatoren",
        "7.8 7.7",
        "Erklären Sie an einem Beispiel, dass sich nicht alle Klassen durch eine Hyperebene "
        "trennen lassen, und was dann hilft. Welches Problem entsteht umgekehrt bei mehr Merkmalen "
        "als Beispielen?",
        "Bei XOR gehören gegenüberliegende Ecken eines Quadrats zur selben Klasse, und keine "
        "Gerade trennt sie. Mit polynomiellen Merkmalen, hier $x_1 x_2$, wird die Grenze gekrümmt "
        "und schafft es. Bei mehr Merkmalen als Beispielen lassen sich dagegen in aller Regel "
        "beliebige Labels trennen, sogar durch unendlich viele Hyperebenen. Ein Trainingsfehler "
        "von 0 sagt dann nichts über neue Beispiele.",
        "Ein nicht linear trennbares Beispiel ist genannt.",
        "Polynomielle Merkmale erlauben eine gekrümmte Grenze.",
        "Bei sehr vielen Merkmalen trennen viele Hyperebenen die Trainingsdaten.",
        "Die Daten legen die Vorhersage dann nicht fest: Es droht Überanpassung.",
    ),
]
