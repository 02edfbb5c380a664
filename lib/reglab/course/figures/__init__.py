"""The course's figures. Each module `chapter_NN` lists its scenes in `FIGURES`."""

from dataclasses import replace
from functools import cache
from typing import Any

from reglab.course.figures import custom_data, playground_scene
from reglab.interactive.scene import Scene
from reglab.registry import collect_by_chapter, get_by_name, merge_chapters
from reglab.workflow.scatter_data import ScatterData


@cache
def get_scenes_by_chapter() -> dict[int, dict[int | str, Scene]]:
    """Return each chapter's scenes in notebook order, keyed by figure number or name."""
    return {
        chapter: {
            name: replace(scene, source=name, number=name if isinstance(name, int) else None)
            for name, scene in scenes.items()
        }
        for chapter, scenes in collect_by_chapter(__name__, "FIGURES").items()
    }


def has_custom_data(source: Any) -> bool:
    """Return whether the `Scene.source` contains rows of a lecturer's table."""
    return isinstance(source, dict) and "data" in source


def get_scene(source: Any) -> Scene:
    """Return the scene for `source`: a figure number, a name, or a `Scene.source` dictionary.

    Raises `InvalidValueError` if the number or name is unknown.
    """
    if has_custom_data(source):
        data = ScatterData.from_json(source["data"])
        return custom_data.create_custom_scene(source["number"], data)
    if isinstance(source, dict):
        return playground_scene.create_scene(**source)
    return get_by_name(source, merge_chapters(get_scenes_by_chapter()), "Abbildung")
