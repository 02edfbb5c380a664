"""Students keep their copies of the notebooks, so a name that was released must stay."""

from pathlib import Path

import reglab
from reglab.course import figures
from reglab.course.practice.catalogue import CATALOGUE
from reglab.registry import collect_by_chapter, merge_chapters

RELEASED_NAMES_PATH = Path(__file__).with_name("released_names.txt")


def iterate_public_names():
    yield from (f"function {name}" for name in reglab.__all__)
    yield from (f"topic {name}" for name in CATALOGUE.topics)
    for name, scene in merge_chapters(figures.get_scenes_by_chapter()).items():
        yield from (f"figure {name} {control}" for control in scene.controls)
    for kind, table in (("exercise", "EXERCISES"), ("quiz", "QUIZZES")):
        yield from (
            f"{kind} {name}"
            for name in merge_chapters(collect_by_chapter("reglab.course.exercises", table))
        )


def test_no_released_name_is_gone_and_each_new_one_is_listed():
    lines = map(str.split, RELEASED_NAMES_PATH.read_text(encoding="utf-8").splitlines())
    released = {
        f"{kind} {name} {control}".strip()
        for kind, name, *controls in lines
        for control in controls or [""]
    }
    assert released - set(iterate_public_names()) == set()
    assert set(iterate_public_names()) - released == set()
