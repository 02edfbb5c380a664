import re

from reglab.assessment.exercise import Exercise
from reglab.assessment.feedback import Feedback
from reglab.assessment.grading.grader import grade_answer

DOUBLE = Exercise(
    "def double(x):\n    return 2 * x", hints=["erster", "zweiter"], trials=[(1.0,), (3.0,)]
)


def test_an_exception_is_shown_escaped_with_its_source_line():
    def raise_key_error(x):
        return {}["<b>$x$"]

    feedback = Feedback("double", DOUBLE, grade_answer("double", DOUBLE, raise_key_error))
    line = raise_key_error.__code__.co_firstlineno + 1
    assert f'Zeile {line}: return {{}}["<b>$x$"]\nKeyError' in repr(feedback)
    assert "&lt;b&gt;$x$" in feedback.render_html()


def test_the_button_reveals_each_hint_and_then_the_solution():
    feedback = Feedback("button", DOUBLE, grade_answer("double", DOUBLE, ...))
    visibility = []
    for _ in range(3):
        (action,) = re.findall('data-action="(.*?)"', feedback.render_html())
        feedback.handle_action(action, {})
        visibility.append(
            [word in feedback.render_html() for word in ("erster", "zweiter", "2 * x")]
        )
    assert visibility == [[True, False, False], [True, True, False], [True, True, True]]
