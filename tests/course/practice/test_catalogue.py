import os
import re
import subprocess
import sys
from itertools import combinations

import pytest

from reglab.assessment.outline import is_core_section
from reglab.assessment.practice.task import sum_points
from reglab.course.outline import OUTLINE
from reglab.course.practice.catalogue import CATALOGUE, KINDS, POOLS
from reglab.markup.headings import format_anchor
from reglab.markup.markdown import render_markdown
from reglab.notebook_io.sections import iterate_cells_with_headings
from support.course_files import read_chapter_notebook

QUESTIONS = [question for pool in POOLS.values() for question in pool.questions]
FINGERPRINT = """
import sys, zlib
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "IPython", "ipywidgets", "typst"]))
import reglab
from reglab.course.practice.catalogue import CATALOGUE
exam = reglab.exam(7)
exam.handle_action("begin", {"chapter1": "on", "chapter6": "on"})
cards = [exam, *(reglab.practice(topic, 999_999_999) for topic in CATALOGUE.topics)]
print(zlib.crc32("".join(card.render_html() for card in cards).encode()))
"""


def test_a_seed_gives_the_same_in_every_process_and_needs_no_heavy_library():
    def compute_fingerprint(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return int(subprocess.check_output([sys.executable, "-c", FINGERPRINT], env=environment))

    assert compute_fingerprint("1") == compute_fingerprint("2")


def test_a_seed_gives_the_same_on_every_python():
    """Sheets that were handed out must be reproducible."""
    text = CATALOGUE.create_task("normalengleichungen", 1).text
    assert "| $x$ | −1 | 1 | 2 |\n| $y$ | 3 | 4 | 8 |" in text


def test_every_cited_section_exists_and_only_extra_kinds_cite_an_optional_one():
    used = {section for item in [*KINDS.values(), *QUESTIONS] for section in item.sections}
    assert used == {
        section for chapter in OUTLINE.chapters.values() for section in chapter.section_titles
    }
    is_core_by_link = {
        f"{chapter.notebook_name}#{format_anchor(title)}": is_core_section(titles[:depth])
        for number, chapter in OUTLINE.chapters.items()
        for _, titles in iterate_cells_with_headings(read_chapter_notebook(number).cells)
        for depth, title in enumerate(titles, start=1)
    }
    assert set(map(OUTLINE.format_section_link, used)) - set(is_core_by_link) == set()
    for item in [*(kind for kind in KINDS.values() if not kind.is_extra), *QUESTIONS]:
        for section in item.sections:
            assert is_core_by_link[OUTLINE.format_section_link(section)], section


def test_the_notebook_names_every_topic():
    listed = re.findall(r"`(\w+)`", read_chapter_notebook(9).cells[-1].source)
    assert sorted(listed) == sorted(CATALOGUE.topics)


def test_every_formula_is_typeset():
    tasks = [
        *QUESTIONS,
        *(CATALOGUE.create_task(kind, seed) for kind in KINDS for seed in range(6)),
    ]
    for task in tasks:
        html = "".join(map(render_markdown, [task.text, *task.steps, *task.rubric]))
        assert not re.search(r"<code>|[$\\]|\*\*", html), task.title


def test_essay_questions_cover_all_chapters_with_equal_points():
    assert len({question.title for question in QUESTIONS}) == len(QUESTIONS)
    for pool, verb, points in (("herleiten", "Leiten Sie", 6), ("erklaeren", "Erklären Sie", 4)):
        assert {question.chapter for question in POOLS[pool].questions} == set(CATALOGUE.chapters)
        assert all(
            verb in question.text and question.points == points
            for question in POOLS[pool].questions
        )


@pytest.mark.parametrize(
    ("topic", "core_count"), [("gemischt", 15), ("herleiten", 14), ("erklaeren", 20)]
)
def test_consecutive_seeds_cover_all_tasks_of_each_part(topic, core_count):
    items = POOLS[topic].questions if topic in POOLS else KINDS.values()
    core = [CATALOGUE.create_task(topic, 40 + offset) for offset in range(core_count)]
    second_part = [
        CATALOGUE.create_task(f"{topic}_teil2", 40 + offset)
        for offset in range(len(items) - core_count)
    ]
    assert {task.chapter for task in core} == set(range(1, 8))
    assert sorted(task.title for task in core + second_part) == sorted(item.title for item in items)


def test_extra_kinds_join_their_chapter_only_beside_an_optional_chapter():
    assert CATALOGUE.list_kinds([2]) == ["r2", "kreuzvalidierung"]
    assert CATALOGUE.list_kinds([2, 12]) == [
        "r2",
        "kreuzvalidierung",
        "geschachtelt",
        "standardfehler",
        "dummys",
    ]


def test_an_exam_has_sixty_points_from_all_chapters_and_no_two_are_alike():
    exams = [CATALOGUE.compose_exam(seed) for seed in range(20)]
    for tasks in exams:
        assert sum_points(tasks) == 60
        assert {task.chapter for task in tasks} == set(range(1, 8))
        assert sorted(task.points for task in tasks if task.rubric) == [4, 4, 6]
    assert len({tuple(task.title for task in tasks) for tasks in exams}) == len(exams)
    assert {task.title for tasks in exams for task in tasks} > {
        KINDS[name].title for name in CATALOGUE.list_kinds(range(1, 8))
    }


@pytest.mark.parametrize(
    "chapters",
    [
        *combinations(CATALOGUE.chapters, 1),
        (1, 2, 3, 4, 5),
        (6, 7),
        (10, 11, 12),
        CATALOGUE.chapters,
    ],
)
def test_an_exam_keeps_to_its_chapters(chapters):
    tasks = CATALOGUE.compose_exam(3, chapters)
    assert {task.chapter for task in tasks} == set(chapters)
    assert len({task.text for task in tasks}) == len(tasks)
    assert (50 if len(chapters) > 1 else 15) <= sum_points(tasks) <= 60


def test_groups_have_the_same_tasks_with_other_numbers():
    for a, b in zip(CATALOGUE.compose_exam(5), CATALOGUE.compose_exam(5, group=1), strict=True):
        assert (a.title, a.points) == (b.title, b.points)
        assert (a.text == b.text) == bool(a.rubric)
