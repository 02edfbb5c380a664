"""The HTML of an attempt, shared by the practice card and the exam card."""

from reglab.assessment.card import render_verdict
from reglab.assessment.outline import Outline
from reglab.assessment.practice.attempt import MAX_ANSWER_LENGTH, Attempt
from reglab.assessment.practice.marking import FieldGrade
from reglab.assessment.practice.notation import format_answer, format_points
from reglab.assessment.practice.plot import render_svg
from reglab.assessment.practice.task import ROUNDING_INSTRUCTION, AnswerField, ChoiceField, Task
from reglab.markup.markdown import render_inline_markdown, render_markdown
from reglab.markup.templates import Html, render_html


def render_flag(name: str, is_set: bool) -> str:
    """Return the boolean attribute `name` with a leading space if `is_set`, or else nothing."""
    return f" {name}" if is_set else ""


def render_statement(task: Task) -> Html:
    """Return the text of `task`, and its plot if it has one."""
    return render_html([render_markdown(task.text), render_svg(task.plot) if task.plot else None])


def render_task(attempt: Attempt, *, show_grades: bool, is_final: bool = False) -> Html:
    """Return the task with its inputs. `is_final` locks them and shows the correct answers."""
    text = render_statement(attempt.task)
    if not attempt.fields:
        return render_html(
            t"{text}<label>Ihre Antwort (auf Papier geht es auch):"
            t'<textarea name="{attempt.name}" rows="6" maxlength="{MAX_ANSWER_LENGTH}"'
            t"{render_flag('readonly', is_final)}>\n{attempt.get_answer(attempt.name)}"
            t"</textarea></label>"
        )
    grades = attempt.grades if show_grades else {}
    rows = [
        t'<fieldset><label class="reglab-field"><span>{field.label}</span>'
        t"{_render_input(name, field, attempt.get_answer(name), is_final)}</label>"
        t"{_render_grade(field, grades.get(name), is_final)}</fieldset>"
        for name, field in attempt.fields.items()
    ]
    return render_html(
        t"{text}<p><small>{ROUNDING_INSTRUCTION} Brüche wie 2/3 gehen auch.</small></p>{rows}"
    )


def render_solution(attempt: Attempt, outline: Outline, *, take_focus: bool = False) -> Html:
    """Return the worked solution, the rubric of an essay question, and links to the sections."""
    title = "Lösungsweg" if attempt.fields else "Musterantwort"
    steps = [render_markdown(step) for step in attempt.task.steps]
    if len(steps) > 1:
        items = [t"<li>{step}</li>" for step in steps]
        steps = [render_html(t'<ol class="reglab-steps">{items}</ol>')]
    links = [
        t"{', ' if index else None}{render_section_link(outline, section)}"
        for index, section in enumerate(attempt.task.sections)
    ]
    reading = t"<p>Zum Nachlesen: {links}</p>" if links else None
    return render_html(
        t"<h4{render_flag('data-focus', take_focus)}>{title}</h4>{steps}"
        t"{_render_rubric(attempt) if attempt.criteria else None}{reading}"
    )


def render_section_link(outline: Outline, section: str) -> Html:
    url, heading = outline.format_section_link(section), outline.format_section_heading(section)
    return render_html(t'<a href="{url}">{heading}</a>')


def _render_input(name: str, field: AnswerField, entry: str, is_locked: bool) -> Html:
    if isinstance(field, ChoiceField):
        options = [
            t'<option value="{option}"{render_flag("selected", option == entry)}>'
            t"{option or 'bitte wählen'}</option>"
            for option in ["", *field.options]
        ]
        return render_html(
            t'<select name="{name}"{render_flag("disabled", is_locked)}>{options}</select>'
        )
    # No inputmode="decimal": that keypad has neither a minus nor a slash on phones.
    return render_html(
        t'<input name="{name}" value="{entry}" maxlength="60" spellcheck="false" '
        t'autocapitalize="off"{render_flag("readonly", is_locked)}>'
    )


def _render_grade(field: AnswerField, grade: FieldGrade | None, is_final: bool) -> Html:
    """Return the verdict on a field. `grade` is None if the field is empty or not graded."""
    if grade is None and not is_final:
        return Html()
    if grade and grade.is_correct:
        return render_verdict("right", format_points(field.points) if is_final else "")
    message = grade.message if grade else "Das Feld ist leer."
    answer = f" Richtig wäre: {format_answer(field)}." if is_final else ""
    if grade and grade.is_carried_error:
        points = f" Das gibt {format_points(field.points)}." if is_final else ""
        return render_verdict("carried", message + points + answer)
    return render_verdict("missed" if is_final else "wrong", message + answer)


def _render_rubric(attempt: Attempt) -> Html:
    checkboxes = [
        t'<label class="reglab-option"><input type="checkbox" name="{name}" data-action="tick"'
        t"{render_flag('checked', bool(attempt.get_answer(name)))}>"
        t"<span>{render_inline_markdown(criterion)} ({format_points(points)})</span></label>"
        for name, (criterion, points) in attempt.criteria.items()
    ]
    return render_html(
        t"<fieldset><legend><b>Haken Sie ab, was sinngemäß in Ihrer Antwort steht:</b></legend>"
        t"{checkboxes}</fieldset>"
        t"<p data-announce>Das sind {attempt.score} von {attempt.task.points} Punkten.</p>"
    )
