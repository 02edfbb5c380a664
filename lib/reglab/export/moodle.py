"""A Moodle XML question bank of calculations (Cloze), essay questions and quizzes.

The format follows Moodle's `question/format/xml/format.php`.
"""

import re
from base64 import b64encode
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reglab.assessment.practice.notation import append_colon, format_points
from reglab.assessment.practice.plot import HEIGHT, WIDTH, Plot, render_svg
from reglab.assessment.practice.task import NO_CHAPTER, ROUNDING_INSTRUCTION, Task
from reglab.assessment.quiz import Quiz
from reglab.course.exercises.standalone import make_standalone
from reglab.course.outline import OUTLINE
from reglab.export.cloze import format_subquestion
from reglab.export.sheet_config import SheetConfig
from reglab.markup.markdown import render_markdown
from reglab.markup.templates import Html, render_html

# The rules of `apply_units` and `is_complete_response` in `question/type/numerical`: English drops
# a comma as a thousands separator, and German rejects a point as an incomplete response. Neither
# parses a fraction, a percentage or U+2212.
_INPUT_INSTRUCTION = (
    "Schreiben Sie Dezimalzahlen passend zur Sprache Ihrer Moodle-Oberfläche: auf Deutsch mit "
    "Komma (-1,25), auf Englisch mit Punkt (-1.25). Das Minus ist der Bindestrich der Tastatur. "
    "Brüche und Prozentangaben liest Moodle nicht."
)
_PLOT_FILE_NAME = "diagramm.svg"
_FORMULA = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]", re.DOTALL)
# A minus before a digit that follows no operand.
_UNARY_MINUS = re.compile(r"((?:[=(\[&]|\\[\\ ]|matrix\})\s*)-(?=\d)")


def build_question_bank(config: SheetConfig) -> bytes:
    """Return the XML file with the questions that `config` selects."""
    bank = Element("quiz")
    bank.extend(_build_entries(config))
    indent(bank)
    return tostring(bank, encoding="UTF-8", xml_declaration=True)


def _build_entries(config: SheetConfig) -> Iterator[Element]:
    """Yield each category, followed by its questions."""
    # One category for each kind, so that a Moodle quiz can draw a random variant from it.
    for variants in config.create_variants():
        yield _build_category(config.seed, variants[0].chapter, _format_category_name(variants[0]))
        for number, task in enumerate(variants, start=1):
            yield _build_cloze_question(task, number)
    essays = config.select_essay_questions()
    for chapter in sorted({task.chapter for task in essays}):
        yield _build_category(config.seed, chapter, "Herleiten und erklären")
        yield from (_build_essay_question(task) for task in essays if task.chapter == chapter)
    for chapter, quizzes in config.select_quizzes().items():
        yield _build_category(config.seed, chapter, "Quiz")
        for name, quiz in quizzes.items():
            yield _build_multiple_choice_question(name, make_standalone(name, quiz))


def _format_category_name(task: Task) -> str:
    """Return the category of a calculation's variants, with the points that a teacher must enter.

    `add_random_questions` in `mod/quiz/classes/structure.php` sets `maxmark` to 1, whatever the
    questions' default mark, so no import can set it.
    """
    return f"{task.title} ({format_points(task.points)})"


def _build_category(seed: int, chapter: int, name: str) -> Element:
    heading = "Eigene Aufgaben" if chapter == NO_CHAPTER else OUTLINE.chapters[chapter].heading
    path = ["top", f"reglab {seed}", heading, name]
    category = Element("question", type="category")
    _append_text(category, "category", "/".join(part.replace("/", "//") for part in path))
    return category


def _build_cloze_question(task: Task, variant_number: int) -> Element:
    image = _render_image(task.plot) if task.plot else None
    text = _replace_minus_signs(render_html([_render_text(task.text), image]))
    fields = [
        t"<p>{append_colon(field.label)} {format_subquestion(field)}</p>" for field in task.fields
    ]
    html = render_html(t"{text}<p>{ROUNDING_INSTRUCTION} {_INPUT_INSTRUCTION}</p>{fields}")
    question = _build_question("cloze", f"{task.title}, Variante {variant_number:02}", html)
    if task.plot:
        (question_text,) = question.iter("questiontext")
        file = SubElement(question_text, "file", name=_PLOT_FILE_NAME, path="/", encoding="base64")
        file.text = b64encode(render_svg(task.plot).encode()).decode()
    _append_html(question, "generalfeedback", _render_solution(task))
    return question


def _build_essay_question(task: Task) -> Element:
    text, solution = _render_text(task.text), _render_solution(task)
    rubric = "\n".join(
        f"- {criterion} ({format_points(points)})" for criterion, points in task.rubric.items()
    )
    question = _build_question(
        "essay", task.title, text, defaultgrade=task.points, responseformat="editor"
    )
    _append_html(question, "generalfeedback", solution)
    _append_html(question, "graderinfo", render_html([solution, _render_text(rubric)]))
    return question


def _build_multiple_choice_question(name: str, quiz: Quiz) -> Element:
    # Not shuffled, because an option or its explanation may refer to the previous option.
    settings = {"defaultgrade": 1, "single": "true", "shuffleanswers": "false"}
    text = _render_text(quiz.question)
    question = _build_question("multichoice", f"Quiz {name}", text, **settings)
    for index, (option, explanation) in enumerate(quiz.options.items()):
        fraction = "100" if index == quiz.right else "0"
        answer = _append_html(question, "answer", _render_text(option), fraction=fraction)
        _append_html(answer, "feedback", _render_text(explanation))
    return question


def _build_question(question_type: str, name: str, html: Html, **settings: object) -> Element:
    question = Element("question", type=question_type)
    _append_text(question, "name", name)
    _append_html(question, "questiontext", html)
    for tag, value in settings.items():
        SubElement(question, tag).text = str(value)
    return question


def _append_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    SubElement(child, "text").text = text
    return child


def _append_html(parent: Element, tag: str, html: Html, **attributes: str) -> Element:
    return _append_text(parent, tag, html, **attributes, format="html")


def _render_text(markdown: str) -> Html:
    """Return HTML with TeX formulas and the table classes of Moodle's Bootstrap theme."""
    html = render_markdown(markdown, keep_tex=True)
    return Html(html.replace("<table>", '<table class="table w-auto">'))


def _render_image(plot: Plot) -> Html:
    """Return an image that refers to the question's file. It is black, so it has a background."""
    return render_html(
        t'<p><img src="@@PLUGINFILE@@/{_PLOT_FILE_NAME}" alt="{plot.alt_text}" width="{WIDTH}" '
        t'height="{HEIGHT}" class="img-fluid" style="background-color:#fff"/></p>'
    )


def _render_solution(task: Task) -> Html:
    headings = ", ".join(map(OUTLINE.format_section_heading, task.sections))
    reading = t"<p>Zum Nachlesen: {headings}</p>" if headings else None
    return render_html(t"{map(_render_text, task.steps)}{reading}")


def _replace_minus_signs(html: Html) -> Html:
    """Print negative numbers with U+002D, so that they can be copied into a NUMERICAL field."""
    text = _FORMULA.sub(lambda formula: _UNARY_MINUS.sub(r"\1\\text{-}", formula[0]), html)
    return Html(text.replace("−", "-"))
