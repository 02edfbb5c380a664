"""A lecturer's templates in practice and the exam, and the errors that faulty ones get."""

import math
import re
import runpy
import time
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.assessment.practice.marking import grade_field, grade_fields
from reglab.assessment.practice.sampling import SeededRandom
from reglab.assessment.practice.task_builder import TaskBuilder
from reglab.assessment.practice.text_formatting import format_markdown
from reglab.assessment.session import CardSession
from reglab.assessment.store import MemoryStore
from reglab.errors import UserFacingError
from support.practice_cards import click_button, find_input_names, get_text

ROOT = Path(__file__).parents[3]
EXAMPLE = runpy.run_path(str(ROOT / "examples" / "eigene_aufgaben.py"))
SLOPE, RMSE = EXAMPLE["steigung"], EXAMPLE["rmse"]


def read_slope(task):
    """Return the exact slope through the points in the table of `task`."""
    rows = re.findall(r"\$[xy]\$ \| (\S+) \| (\S+) \|", task.text.replace("−", "-"))
    (x1, x2), (y1, y2) = (map(int, row) for row in rows)
    return Fraction(y2 - y1, x2 - x1)


def create_template(name="eigene", *, answer=1, chapter=None, **options):
    def define_task(task):
        task.add_text("Rechnen Sie.")
        task.add_field("Wert", answer, **options)

    return reglab.TaskTemplate(name, name.title(), define_task, chapter=chapter)


def create_field(answer, **options):
    return reglab.practice(create_template(answer=answer, **options), 0).attempt.task.fields[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_documented_template_is_graded_and_is_the_shipped_one(seed):
    page = (ROOT / "docs" / "practice.md").read_text(encoding="utf-8")
    namespace = {}
    exec(re.search(r"## Your own tasks.*?```python\n(.*?)```", page, re.DOTALL)[1], namespace)
    card = reglab.practice(namespace["steigung"], seed)
    assert card.attempt.task == reglab.practice(SLOPE, seed).attempt.task
    slope = read_slope(card.attempt.task)
    (name,) = find_input_names(card)
    for entry, expected in [
        (1 / slope, "vertauscht"),
        (slope, "Alles richtig."),
        (f"{float(slope):.2f}".replace(".", ","), "Alles richtig."),
    ]:
        click_button(card, "Prüfen", {name: str(entry)})
        assert expected in get_text(card)
    click_button(card, "Lösungsweg zeigen")
    assert '<a href="01_grundlagen.ipynb">1 Grundlagen</a>' in card.render_html()


def test_a_seed_keeps_its_numbers_on_every_platform_and_release():
    assert read_slope(reglab.practice(SLOPE, 3).attempt.task) == Fraction(2, 3)


@pytest.mark.parametrize(
    ("answer", "options", "accepted", "refused"),
    [
        (0.1 + 0.2, {}, ["0,3", "3/10"], ["0,31", "0,299"]),
        (2 / 3, {}, ["0,67", "0,66", "2/3"], ["0,7", "0,65"]),
        (0.1 + 0.2 - 0.3, {}, ["0"], ["0,01"]),
        (np.int64(7), {}, ["7"], ["7,01"]),
        (np.float32(0.1), {}, ["0,1"], ["0,11", "0,105"]),
        (np.array([2.5]), {}, ["2,5"], ["2,51"]),
        (1 / 300, {"decimals": 4}, ["0,0033"], ["0", "0,003"]),
    ],
)
def test_plain_numbers_are_answers(answer, options, accepted, refused):
    field = create_field(answer, **options)
    assert [
        entry for entry in accepted + refused if grade_field(field, entry).is_correct
    ] == accepted


@settings(deadline=None, derandomize=True)
@given(st.floats(0.02, 1e6), st.sampled_from([-1, 1]), st.integers(2, 4))
def test_a_correctly_rounded_float_is_accepted(magnitude, sign, decimals):
    builder = TaskBuilder(SeededRandom(0))
    builder.add_text("Rechnen Sie.")
    builder.add_field("Wert", sign * magnitude, decimals=decimals)
    (field,) = builder._build_task().fields
    assert grade_field(field, f"{sign * magnitude:.{decimals}f}").is_correct
    assert not grade_field(field, f"{sign * magnitude + 2 * 10**-decimals:.{decimals}f}").is_correct


@settings(deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(-50, 50), st.integers(1, 8), st.integers(0, 10**8))
def test_draws_stay_in_their_range(seed, low, count, slack):
    builder, high = TaskBuilder(SeededRandom(seed)), low + count - 1 + slack
    values = builder.draw_integers(count, low, high, distinct=True)
    assert len(set(values)) == count and low <= min(values) and max(values) <= high
    assert builder.draw_number(0.1, 0.35, 0.1) in (0.1, 0.2, 0.3)


def test_a_carried_error_earns_points_and_an_entry_outside_the_domain_does_not():
    fields = reglab.practice(RMSE, 3).attempt.task.fields
    assert grade_fields(fields, ["100", "10", ""])[1].is_carried_error
    with np.errstate(invalid="ignore"):
        assert not grade_fields(fields, ["-100", "10", ""])[1].earns_points


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (t"{0.5} {0.5:.2f} {1 / 3} {[-2, 0.5]} {Fraction(1, 3)}", "0,5 0,50 0,3333 −2; 0,5 1/3"),
        (rt"$3 \cdot {-2} + {-2}^2 = {-2.0}$", r"$3 \cdot (-2) + (-2)^2 = -2$"),
        (rt"$\frac{12}{0.5} x^{-1} x {3:+}$", r"$\frac{12}{0{,}5} x^{-1} x +3$"),
        (t"${np.eye(2)}$", r"$\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}$"),
        (t"{1.5} $ oder {2.5} $", "1,5 $ oder 2,5 $"),
        (t"${'x'} = {t'{1.5}'}$ {-0.001:.2f}", "$x = 1{,}5$ 0,00"),
        (t"\n    a\n\n    {1}\n    ", "a\n\n1"),
    ],
)
def test_a_t_string_formats_its_numbers(text, expected):
    assert format_markdown(text) == expected


@pytest.mark.parametrize(
    ("statement", "expected_line", "expected_message"),
    [
        ("task.add_field('y', x, mistakes={'Falsch.': x * 1.0})", 5, "„Falsch.“.*richtige Antwort"),
        ("task.add_field('y', x, mistakes={'A': 0, 'B': 0})", 5, "„A“ und „B“"),
        ("task.add_field('y', 0.001)", 5, "decimals=4"),
        ("task.add_field('y', float('nan'))", 5, "ist nan"),
        ("task.require(x > 9)", 5, "keine passenden Zahlen.*require"),
        ("while True: task.draw_integer(1, 2)", 5, "Schleife"),
        ("x / 0", 5, "ZeroDivisionError"),
        ("task.add_step(t'{unknown}')", 5, "NameError: name 'unknown' is not defined$"),
        (r"task.add_step(rt'$\hat{y}$')", 5, "NameError.*Klammern von TeX verdoppelt"),
        ("task.add_field('y', x, mistakes={0: 'Falsch.'})", 5, "mistakes hat die Form"),
        ("task.add_choice('y', x > 7, ['ja', 'nein'])", 5, "Texte oder Zahlen"),
        ("task.add_field('a', x); task.add_field('b', x, formula=lambda: x)", 5, "Zahlenfeld: „a“"),
        ("task.add_field('y', '3')", 5, "Zahl erwartet"),
        ("task.add_field('y', x, points=0.5)", 5, "points muss"),
        ("task.add_field('$y$', x)", 5, "reiner Text"),
        ("task.add_field('y', x, formula=lambda: 0)", 5, "formula ergibt"),
        ("task.add_choice('y', 'c', ['a', 'b'])", 5, "fehlt unter den Optionen"),
        ("task.add_table({'x': [1], 'y': [1, 2]})", 5, "gleich lang"),
        (r"task.add_step(r'$\fraction$'); task.add_field('y', x)", 5, "lässt sich nicht setzen"),
        (r"task.add_step('$\theta$')", 5, "ein r davor"),
        ("task.draw_integer(5, 1)", 5, "high muss"),
        ("task.draw_item({'a', 'b'})", 5, "Liste"),
        ("pass", 2, "kein Antwortfeld"),
        ("task.add_field('y', 1 + random.random())", 2, "Derselbe Startwert"),
        ("task.add_field('y', x, points=x)", 2, "gleich viele"),
    ],
)
def test_an_error_names_its_line_quickly(tmp_path, statement, expected_line, expected_message):
    path = tmp_path / "meine.py"
    path.write_text(
        "import random, reglab\ndef define(task):\n"
        "    x = task.draw_integer(1, 9); task.require(x > 6)\n"
        f"    task.add_text('Text')\n    {statement}\n"
        "template = reglab.TaskTemplate('a', 'A', define)",
        encoding="utf-8",
    )
    start_time = time.process_time()
    pattern = f"Vorlage „a“, meine.py, Zeile {expected_line}: .*{expected_message}"
    with pytest.raises(UserFacingError, match=pattern):
        reglab.practice(runpy.run_path(str(path))["template"])
    assert time.process_time() - start_time < 5


@pytest.mark.parametrize(
    ("call", "expected_message"),
    [
        (lambda: reglab.TaskTemplate("Zwei Wörter", "A", print), "Name einer Vorlage"),
        (lambda: reglab.TaskTemplate("a", "A", lambda: 1), "einem Parameter"),
        (lambda: reglab.practice(create_template(chapter=13)), "Kapitel 13 gibt es nicht"),
        (lambda: reglab.practice(create_template("ridge")), "vergeben"),
        (lambda: reglab.practice([create_template(), create_template()]), "2 Vorlagen heißen"),
        (lambda: reglab.practice([]), "leer"),
        (lambda: reglab.practice(math.sqrt), "TaskTemplate"),
        (lambda: reglab.practice(SLOPE.function), '"Überschrift", define_slope_task'),
        (lambda: reglab.practice(SLOPE, RMSE), "Mehrere Vorlagen"),
        (lambda: reglab.exam([SLOPE]), "tasks="),
    ],
)
def test_invalid_arguments(call, expected_message):
    with pytest.raises(UserFacingError, match=expected_message):
        call()


def test_a_rare_error_keeps_the_task_and_the_next_click_skips_its_seed():
    failing_values = set()

    def define_task(task):
        value = task.draw_integer(1, 10**6)
        assert value not in failing_values
        task.add_text(t"{value}")
        task.add_field("Wert", value)

    template = reglab.TaskTemplate("selten", "Selten", define_task)
    failing_values.add(reglab.practice(template, 2).attempt.task.fields[0].answer)
    session = CardSession(reglab.practice(template, 1))
    assert re.search("Nr. 1.*Zeile .*Assert", session.handle_action("after 1", {}), re.DOTALL)
    assert "Nr. 3" in session.handle_action("after 1", {})


def test_stored_answers_stay_with_their_template():
    store = MemoryStore()
    for template, entry in [(SLOPE, "111"), (RMSE, "222")]:
        session = CardSession(reglab.practice(template), store)
        session.handle_action("input", {find_input_names(session.card)[0]: entry})
    for kind, expected in [(SLOPE, ["111"]), (RMSE, ["222"]), (None, []), ([SLOPE, RMSE], [])]:
        html = CardSession(deepcopy(reglab.practice(kind)), store).save_and_render()
        assert re.findall(r'value="(111|222)"', html) == expected


def test_a_list_of_templates_alternates():
    cards = [reglab.practice([SLOPE, RMSE], seed) for seed in (0, 1)]
    assert {card.attempt.task.title for card in cards} == {SLOPE.title, RMSE.title}
    assert list(cards[0].catalogue.topics) == ["gemischt", "steigung", "rmse"]


def begin_exam(card, chapters):
    card.handle_action("begin", {f"chapter{number}": "on" for number in chapters})
    return [attempt.task for attempt in card.attempts]


def test_an_exam_includes_the_templates_of_its_chapters_and_is_restored():
    templates = [SLOPE, RMSE, create_template("a"), create_template("b", chapter=10)]
    store = MemoryStore()
    card = CardSession(reglab.exam(5, tasks=templates), store).card
    assert card.chapters == [*range(1, 8), 10]
    tasks = begin_exam(card, card.chapters[1:])
    assert {task.title for task in tasks if task.identifier} == {RMSE.title, "A", "B"}
    assert reglab.practice(RMSE, 5).attempt.task in tasks
    assert 55 <= card.points <= 60 and tasks[-1].title == "A"
    # "A" and "B" have the same text, but not the same input.
    CardSession(card, store).handle_action("hand-in", {card.attempts[-1].input_names[0]: "1"})
    assert "Zum Nachlesen" in get_text(card)
    assert CardSession(reglab.exam(5, tasks=templates[::-1]), store).card.score == 1
    assert CardSession(reglab.exam(5), store).card.seed is None


@pytest.mark.parametrize(("points", "essay_count"), [(46, 3), (47, 0), (70, 0)])
def test_essay_questions_give_way_to_templates(points, essay_count):
    tasks = begin_exam(reglab.exam(1, tasks=create_template(points=points)), range(1, 8))
    assert sum(bool(task.rubric) for task in tasks) == essay_count
    assert points <= sum(task.points for task in tasks) <= max(60, points)
