import json
import shutil

from reglab.assessment.outline import Chapter, Outline
from reglab.assessment.overview import Overview
from reglab.course.outline import OUTLINE, locate_tasks
from reglab.registry import collect_by_chapter
from support.course_files import NOTEBOOK_PATHS


def test_the_outline_lists_each_task_of_each_chapter():
    chapters = locate_tasks()
    assert len(chapters) >= 8
    for number, chapter in zip(OUTLINE.chapters, chapters, strict=True):
        assert chapter["optional"] == (number >= 10)
        keys = {
            f"{kind}:{name}"
            for kind, attribute in (("exercise", "EXERCISES"), ("quiz", "QUIZZES"))
            for name in collect_by_chapter("reglab.course.exercises", attribute)[number]
        }
        assert {task["key"] for task in chapter["tasks"]} == keys
        for task in chapter["tasks"]:
            assert task["label"].startswith((f"Aufgabe {number}.", f"Quiz in {number}."))


def test_core_and_optional_tasks_are_counted_in_the_students_notebooks(tmp_path):
    texts = [
        "# 1\n## 1.1 Kern",
        "reglab.quiz('a')",
        "## 1.2 Mehr (Vertiefung)",
        "### Aufgabe 1.1: B",
    ]
    texts += ['reglab.check("b", b)', "## 1.3 Kern", "reglab.quiz('c')"]
    cells = [{"cell_type": "markdown" if t[0] == "#" else "code", "source": t} for t in texts]
    (tmp_path / NOTEBOOK_PATHS[1].name).write_text(json.dumps({"cells": cells}))
    shutil.copy(__file__, tmp_path / NOTEBOOK_PATHS[2].name)  # not a valid notebook
    states = {"quiz:a": {"done": True}, "quiz:c": {"done": False}}
    card = Overview(locate_tasks(tmp_path), states.get)
    assert "1 Grundlagen: 1 von 2 im Kern, 0 von 1 in der Vertiefung\n2 Evaluation: 0" in repr(card)
    assert card.render_html().count("✓ erledigt") == 1


def test_optional_chapters_are_listed_and_counted_apart_from_the_core(tmp_path):
    for name in "ab":
        cells = [
            {"cell_type": "markdown", "source": "# Kapitel"},
            {"cell_type": "code", "source": f"reglab.quiz('{name}')"},
        ]
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({"cells": cells}))
    chapters = [Chapter(1, "Erstes", "a.ipynb"), Chapter(10, "Lasso", "b.ipynb", is_optional=True)]
    entries = Outline(chapters, tmp_path).locate_tasks(tmp_path)
    card = Overview(entries, {"quiz:b": {"done": True}}.get)
    core, second_part = card.render_html().split("Zweiter Teil (freiwillig):")
    assert "Quizfragen:</b> 0 von 1 im Kern</p>" in core
    assert "Lasso" not in core
    assert second_part.startswith("</b> 1 von 1 erledigt</p>")
    assert "10 Lasso" in second_part
