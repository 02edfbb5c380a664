"""A seed gives the tasks that it gave at commit e5b8d58, whose code generated the expected data.

Printed sheets are reproduced from their seed, and stored answers are keyed by the text's checksum.
"""

import json
import zlib
from pathlib import Path

import pytest

from reglab.course.practice.catalogue import CATALOGUE
from reglab.export.sheet_config import SheetConfig

RELEASED = json.loads(Path(__file__).with_name("released_tasks.json").read_bytes())


def summarize_task(task):
    """Return "title; points; checksum of the text; answers"."""
    answers = " | ".join(str(field.answer) for field in task.fields)
    checksum = zlib.crc32(task.text.encode())
    return f"{task.title}; {task.points}; {checksum:08x}; {answers}".rstrip("; ")


@pytest.mark.parametrize("topic", RELEASED["topics"])
def test_tasks_of_a_topic(topic):
    for seed, expected in RELEASED["topics"][topic].items():
        assert summarize_task(CATALOGUE.create_task(topic, int(seed))) == expected


@pytest.mark.parametrize("expected", RELEASED["exams"])
def test_composition_of_an_exam(expected):
    tasks = CATALOGUE.compose_exam(expected["seed"], expected["chapters"])
    assert list(map(summarize_task, tasks)) == expected["tasks"]


@pytest.mark.parametrize("expected", RELEASED["sheets"])
def test_composition_of_a_sheet(expected):
    config = SheetConfig(**expected["config"], variant_count=2)
    assert list(map(summarize_task, config.create_tasks(expected["group"]))) == expected["tasks"]
    second_variants = [summarize_task(variants[1]) for variants in config.create_variants()]
    assert second_variants == expected["moodle_variants"]
    assert len(config.select_essay_questions()) == expected["moodle_question_count"]
    assert list(config.select_quizzes()) == expected["quiz_chapters"]
