"""The embedded answers of a Moodle Cloze question.

The syntax follows Moodle's `question/type/multianswer/questiontype.php`.
"""

import html
import re

from reglab.assessment.practice.task import AnswerField, ChoiceField, NumberField, Rational
from reglab.markup.templates import Html


def format_subquestion(field: AnswerField) -> Html:
    """Return `field` as "{points:TYPE:answers}", with feedback for each wrong answer."""
    if isinstance(field, ChoiceField):
        question_type = "MULTICHOICE"
        answers = [
            f"={_escape_text(option)}"
            if option == field.answer
            else f"%0%{_escape_text(option)}#{_escape_text(field.advice)}".removesuffix("#")
            for option in field.options
        ]
    else:
        question_type = "NUMERICAL"
        answers = [f"={_format_with_tolerance(field, field.answer)}"]
        for message, value in field.possible_mistakes:
            answers.append(f"%0%{_format_with_tolerance(field, value)}#{_escape_text(message)}")
    return Html(f"{{{field.points}:{question_type}:{'~'.join(answers)}}}")


def _format_with_tolerance(field: NumberField, value: Rational) -> str:
    return f"{_format_decimal(value)}:{_format_decimal(field.compute_tolerance(value))}"


def _format_decimal(value: Rational) -> str:
    return f"{float(value):.6f}".rstrip("0").removesuffix(".")


def _escape_text(text: str) -> str:
    """Encode the special characters of HTML and Cloze as character references.

    Moodle decodes them after splitting the answers, whereas a backslash would not protect "~".
    """
    escaped = html.escape(text, quote=False)
    return re.sub(r"[~#{}\\]", lambda match: f"&#{ord(match[0])};", escaped)
