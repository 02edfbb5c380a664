"""The explanations of the optional chapters. Each has four statements that earn a point."""

from reglab.course.practice.explanations import create_explanation

OPTIONAL_EXPLANATIONS = [
    create_explanation(
        "Warum das Lasso Nullen liefert",
        "10.3",
        "Erklären Sie an einer Skizze für zwei Parameter, warum das Lasso Parameter genau auf 0 "
        "setzt und Ridge in der Regel nicht.",
        "Die Strafe entspricht einem Budget für die Parameter. Beim Lasso ist der erlaubte Bereich "
        "eine Raute, bei Ridge ein Kreis. Die Lösung liegt dort, wo die kleinste Höhenlinie von "
        "$L$ den Bereich berührt. Bei der Raute geschieht das oft in einer Ecke, und die Ecken "
        "liegen auf den Achsen. Der Kreis hat keine Ecken und wird nur ausnahmsweise auf einer "
        "Achse berührt.",
        "Die Strafe ist als Budget gedeutet.",
        "Raute und Kreis sind richtig zugeordnet.",
        "Die Lösung ist der Berührpunkt mit einer Höhenlinie von $L$.",
        "In einer Ecke ist ein Parameter 0, und der Kreis hat keine.",
    ),
    create_explanation(
        "Koeffizientenpfade des Lassos",
        "10.4",
        r"Erklären Sie, wie sich die Parameter von Lasso und Ridge mit wachsendem $\lambda$ "
        r"verhalten. Wie bereiten Sie die Merkmale vor, und wie wählen Sie $\lambda$?",
        r"Beim Lasso werden immer mehr Parameter genau 0, ab einem endlichen $\lambda$ alle außer "
        r"$\theta_0$. Bei Ridge nähern sie sich der Null nur. Die Strafe hängt von den Einheiten "
        r"ab, deshalb standardisiert man die Merkmale mit den Trainingsdaten. $\lambda$ wählt man "
        "per Kreuzvalidierung, denn der Trainingsfehler ist ohne Strafe immer am kleinsten.",
        r"Das Lasso erreicht die Null bei endlichem $\lambda$.",
        "Ridge schrumpft, ohne Merkmale zu entfernen.",
        "Die Merkmale werden wegen ihrer Einheiten standardisiert.",
        r"$\lambda$ wird auf zurückgehaltenen Daten gewählt.",
    ),
    create_explanation(
        "Ähnliche Merkmale und Elastic Net",
        "10.5",
        "Erklären Sie, wie Ridge und Lasso zwei fast gleiche Merkmale behandeln. Was ist das "
        "Elastic Net, und was gewinnt man damit?",
        "Ridge gibt beiden etwa denselben Parameter. Das Lasso behält oft nur eines, und welches, "
        "kann mit der Stichprobe wechseln. Das Elastic Net addiert beide Strafen. Es liefert "
        "weiter Nullen, behält oder entfernt ähnliche Merkmale aber eher gemeinsam.",
        "Ridge verteilt das Gewicht auf beide.",
        "Das Lasso wählt oft eines, und die Wahl ist instabil.",
        "Das Elastic Net verbindet beide Strafen.",
        "Es liefert Nullen und behandelt ähnliche Merkmale ähnlich.",
    ),
    create_explanation(
        "Merkmale auswählen",
        "10.6 10.7",
        "Erklären Sie die Suche nach der besten Teilmenge und die Vorwärtsauswahl, mit Vorteil und "
        "Nachteil. Warum gehört die Auswahl in die Kreuzvalidierung hinein?",
        "Die Suche nach der besten Teilmenge probiert alle $2^n$ Teilmengen und ist deshalb nur "
        "für wenige Merkmale bezahlbar. Die Vorwärtsauswahl beginnt ohne Merkmal und nimmt jeweils "
        "das hinzu, das den Fehler am stärksten senkt. Sie ist viel billiger, kann die beste "
        "Teilmenge aber verfehlen. Wer vorab auf allen Daten auswählt, hat die Zielwerte der "
        "Testblöcke schon benutzt und schätzt den Fehler zu klein.",
        "Die vollständige Suche braucht $2^n$ Modelle.",
        "Die Vorwärtsauswahl nimmt schrittweise das beste Merkmal hinzu.",
        "Sie ist billiger, aber nicht immer optimal.",
        "Eine Auswahl auf allen Daten schönt den geschätzten Fehler.",
    ),
    create_explanation(
        "Empirisches und wahres Risiko",
        "11.1",
        "Erklären Sie die Begriffe Hypothesenraum, empirisches Risiko und wahres Risiko. Wie "
        "zeigt sich Überanpassung in diesen Begriffen?",
        "Der Hypothesenraum ist die Menge der Funktionen, aus der das Verfahren wählt. Das "
        "empirische Risiko ist der mittlere Verlust auf den Trainingsdaten. Das wahre Risiko ist "
        "der erwartete Verlust auf einem neuen Beispiel; es ist unbekannt. Bei Überanpassung ist "
        "das empirische Risiko klein und das wahre deutlich größer.",
        "Der Hypothesenraum enthält die wählbaren Funktionen.",
        "Das empirische Risiko ist ein Mittelwert über die Daten.",
        "Das wahre Risiko ist ein Erwartungswert über neue Beispiele.",
        "Überanpassung ist als Abstand der beiden beschrieben.",
    ),
    create_explanation(
        "Verluste und Ausreißer",
        "11.3",
        "Erklären Sie, wie ein Ausreißer im Zielwert beim quadratischen, beim absoluten und beim "
        r"Huber-Verlust wirkt. Welche Rolle spielt $\delta$?",
        "Beim quadratischen Verlust wächst die Ableitung mit dem Residuum, ein Ausreißer zieht das "
        "Modell also beliebig stark zu sich. Beim absoluten Verlust zieht jedes Beispiel gleich "
        "stark, wie groß sein Residuum auch ist. Der Huber-Verlust ist für kleine Residuen "
        r"quadratisch und für große linear, also robust und ohne Knick. $\delta$ ist die Grenze: "
        "Ein großes ergibt kleinste Quadrate, ein kleines nähert sich dem absoluten Verlust.",
        "Beim quadratischen Verlust wächst der Einfluss mit dem Residuum.",
        "Beim absoluten Verlust ist er begrenzt.",
        "Der Huber-Verlust ist innen quadratisch und außen linear.",
        r"$\delta$ legt den Übergang fest.",
    ),
    create_explanation(
        "Die Größe des Batches",
        "11.6",
        "Erklären Sie, worin sich Batch-, Mini-Batch- und stochastischer Gradientenabstieg "
        "unterscheiden. Was gewinnt und was verliert man mit kleinen Batches? Was ist eine Epoche?",
        "Ein Schritt benutzt alle Beispiele, eine kleine zufällige Auswahl oder ein einziges. Mit "
        "kleinen Batches ist ein Schritt billig. Der Gradient stimmt dann aber nur im Mittel, und "
        "bei fester Lernrate schwankt der Weg um das Minimum. Eine Epoche ist ein Durchlauf durch "
        "alle Trainingsbeispiele.",
        "Die drei Verfahren sind nach der Zahl der Beispiele je Schritt unterschieden.",
        "Kleine Batches machen den Schritt billig.",
        "Ihr Gradient ist verrauscht.",
        "Eine Epoche benutzt jedes Beispiel einmal.",
    ),
    create_explanation(
        "Early Stopping",
        "11.7",
        "Erklären Sie Early Stopping. Woran erkennt man den richtigen Zeitpunkt, und warum wirkt "
        "es wie eine Regularisierung?",
        "Man beendet den Gradientenabstieg, bevor der Trainingsfehler sein Minimum erreicht. Dazu "
        "verfolgt man den Fehler auf Validierungsdaten und behält die Parameter, bei denen er am "
        "kleinsten war. Vom Start bei 0 aus wachsen die Parameter erst allmählich. Früh anzuhalten "
        r"hält sie klein, ähnlich wie ein großes $\lambda$ bei Ridge.",
        "Der Abstieg endet vor dem Minimum des Trainingsfehlers.",
        "Der Zeitpunkt wird auf Validierungsdaten bestimmt.",
        "Vom Start bei 0 aus bleiben die Parameter klein.",
        "Weniger Schritte entsprechen einer stärkeren Strafe.",
    ),
    create_explanation(
        "Was ein p-Wert sagt",
        "12.4",
        "Ein Parameter hat den p-Wert 0,01. Erklären Sie, was das bedeutet. Nennen Sie zwei "
        "Schlüsse, die man daraus nicht ziehen darf.",
        "Wäre der wahre Parameter 0 und träfen die Annahmen des Modells zu, so hätte nur 1 % der "
        "Stichproben einen t-Wert von mindestens diesem Betrag. Das ist nicht die "
        "Wahrscheinlichkeit dafür, dass der Parameter 0 ist. Es heißt auch nicht, dass der Effekt "
        "groß ist oder dass das Merkmal die Ursache ist.",
        "Der p-Wert gilt unter der Annahme, dass der Parameter 0 ist.",
        "Er ist die Wahrscheinlichkeit eines mindestens so extremen t-Werts.",
        "Ein unzulässiger Schluss ist genannt.",
        "Ein zweiter unzulässiger Schluss ist genannt.",
    ),
    create_explanation(
        "Zwei Arten von Intervallen",
        "12.5",
        "Erklären Sie den Unterschied zwischen dem Konfidenzintervall und dem Vorhersageintervall "
        "an einer Stelle $x$. Was wird aus beiden bei sehr vielen Beispielen?",
        "Das Konfidenzintervall soll den Erwartungswert von $y$ an dieser Stelle überdecken, das "
        "Vorhersageintervall einen einzelnen neuen Zielwert. Das zweite ist breiter, weil zur "
        "Unsicherheit der Parameter das Rauschen des neuen Werts kommt. Mit sehr vielen Beispielen "
        "schrumpft das erste auf einen Punkt. Das zweite behält die Breite, die das Rauschen "
        "vorgibt.",
        "Das Konfidenzintervall gilt dem Erwartungswert.",
        "Das Vorhersageintervall gilt einem neuen Zielwert.",
        "Es ist wegen des Rauschens breiter.",
        "Nur die Breite des Konfidenzintervalls geht gegen 0.",
    ),
    create_explanation(
        "Der Bootstrap",
        "12.6",
        "Erklären Sie, wie man mit dem Bootstrap den Standardfehler einer Steigung schätzt. Was "
        "ist der Vorteil gegenüber der Formel?",
        "Man zieht aus den $m$ Beispielen $m$-mal mit Zurücklegen und passt die Gerade an diese "
        "Stichprobe an. Das wiederholt man viele Male. Die Standardabweichung der Steigungen "
        "schätzt den Standardfehler. Dazu muss das Rauschen nicht überall gleich stark sein, und "
        "es geht auch bei Größen, für die man keine Formel hat.",
        "Es werden $m$ Beispiele mit Zurücklegen gezogen.",
        "Das Modell wird auf vielen solchen Stichproben neu angepasst.",
        "Die Standardabweichung der Schätzungen ist der Standardfehler.",
        "Ein Vorteil ist genannt: weniger Annahmen oder keine Formel nötig.",
    ),
    create_explanation(
        "Multikollinearität",
        "12.7",
        "Erklären Sie, was Multikollinearität ist und was sie für die Parameter und für die "
        "Vorhersagen bedeutet. Wie erkennt man sie?",
        "Ein Merkmal lässt sich fast als Linearkombination der anderen schreiben. Die Daten können "
        "ihre Beiträge dann kaum trennen, und die Parameter haben große Standardfehler. Die "
        "Vorhersagen bleiben brauchbar, solange neue Daten denselben Zusammenhang zeigen. Man "
        "erkennt sie am Varianzinflationsfaktor $1 / (1 - R_j^2)$, wobei $R_j^2$ misst, wie gut "
        "die anderen Merkmale das Merkmal $j$ vorhersagen.",
        "Merkmale sind fast linear abhängig.",
        "Die einzelnen Parameter werden unsicher.",
        "Die Vorhersagen für ähnliche Daten leiden kaum.",
        "Ein Maß ist genannt, etwa der Varianzinflationsfaktor.",
    ),
]
