"""An `Exercise` or `Quiz` that a lecturer defines."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import reglab
from reglab import Exercise, Quiz
from reglab.errors import UserFacingError

OPTIONS = {"Ja": "Doch nicht.", "Nein, $x^2$": "Genau."}


def test_an_exercise_requires_only_a_solution():
    area = Exercise("width = 3\narea = width * 4")
    assert [reglab.check(area, a).verdict.state for a in (..., 12, 3)] == ["open", "right", "wrong"]
    assert "Musterlösung zeigen" in reglab.check(area, 3).render_html()
    assert "Hinweis" not in reglab.check(area, 3).render_html()
    assert "width * 4" in reglab.solution(area).data
    assert "keinen Hinweis" in reglab.hint(area).data


def test_different_tasks_have_different_storage_keys():
    names = ["warm_up", Exercise("warm_up = 1"), Exercise("warm_up = 2"), Exercise("warm_up = 2")]
    assert len({reglab.check(name, ...).key for name in names}) == 3


def test_each_call_of_hint_adds_one_hint():
    exercise = Exercise("counted = 1", hints=["eins", "zwei"])
    assert [reglab.hint(exercise).data.count("Hinweis") for _ in range(3)] == [1, 2, 2]


def test_a_quiz_shows_the_explanation_of_the_selected_option():
    card = reglab.quiz(Quiz("Ist <b>das</b> so?", OPTIONS, right=1))
    card.handle_action("pick", {"option": "1"})
    assert all(
        part in card.render_html() for part in ("Richtig!", "Genau.", "<msup>", "&lt;b&gt;das")
    )


@pytest.mark.parametrize(
    ("call", "expected_text"),
    [
        (lambda: Exercise(12), "solution muss Python-Code"),
        (lambda: Exercise("3 * 4"), "einem Namen zuweisen"),
        (lambda: Exercise("a = 1\nb = ("), "Zeile 2"),
        (lambda: Exercise("a = 1", hints="nur einer"), "hints muss eine Liste"),
        (lambda: Exercise("a = 1", mistakes={14: "Umfang"}), "mistakes muss"),
        (lambda: Exercise("a = 1", tolerance=-1), "tolerance"),
        (lambda: Exercise("a = 1", without="reglab"), "without"),
        (lambda: Exercise("a = abs", trials=[1, 2]), "Tupel"),
        (lambda: Exercise("a = abs", trials=[(1,)], mistakes={"Nein.": 2}), "eine Funktion"),
        (lambda: reglab.check(Exercise("a = table.mean()"), ...), "keine Variablen des Notebooks"),
        (lambda: reglab.check(Exercise("def a(x): return x"), ...), "braucht Proben"),
        (lambda: reglab.check(Exercise("def a(x): x", trials=[(1,)]), ...), "nichts zurück"),
        (lambda: reglab.check(Exercise("def a(x): return x", trials=[(1, 2)]), ...), "TypeError"),
        (lambda: reglab.check(Exercise("a = None"), ...), "vergleichen"),
        (lambda: reglab.check(5.5, "warm_up"), "An erster Stelle"),
        (lambda: reglab.quiz(Exercise("a = 1")), "reglab.check"),
        (lambda: Quiz("Frage?", ["Ja", "Nein"], 0), "Begründung"),
        (lambda: Quiz("Frage?", {"Ja": "."}, 0), "mindestens zwei"),
        (lambda: Quiz("Frage?", OPTIONS, 2), "von 0 bis 1"),
        (lambda: Quiz("Frage?", OPTIONS, "Ja"), "ab 0 gezählt"),
    ],
)
def test_an_invalid_definition_raises_a_specific_message(call, expected_text):
    with pytest.raises(UserFacingError, match=expected_text):
        call()


def test_the_examples_in_the_manual_work():
    page = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
    namespace = {"reglab": reglab}
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), namespace)
    assert reglab.check(namespace["task"], lambda y, y_hat: max(abs(y_hat - y))).passed
    assert reglab.check(namespace["slope_task"], 0.67).passed


def test_cards_require_only_numpy():
    code = """import sys
sys.modules.update(dict.fromkeys("matplotlib pandas IPython ipywidgets anywidget".split()))
import reglab
print(reglab.check("warm_up", 5.5).render_html(), reglab.quiz("standbild").render_html())"""
    process = subprocess.run([sys.executable, "-Xutf8", "-c", code], capture_output=True)
    assert b"Richtig!" in process.stdout, process.stderr.decode()
