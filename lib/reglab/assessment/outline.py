"""The structure of a course: its chapters, their sections, and the location of each task."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reglab.markup.headings import format_anchor
from reglab.notebook_io.check_calls import find_check_calls
from reglab.notebook_io.sections import iterate_cells_with_headings

OPTIONAL_SUFFIX = " (Vertiefung)"


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    notebook_name: str
    # Titles by section number ("1.5"), for the sections that practice tasks cite. They repeat the
    # notebook's headings, because the website's Python has no notebooks to read.
    section_titles: Mapping[str, str] = field(default_factory=dict)
    # Whether the chapter belongs to the second part, which nothing selects by default.
    is_optional: bool = False

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}"


class Outline:
    """The `chapters` of a course whose original notebooks are in `notebook_directory`."""

    def __init__(self, chapters: Iterable[Chapter], notebook_directory: Path) -> None:
        self.chapters = {chapter.number: chapter for chapter in chapters}
        self.notebook_directory = notebook_directory

    def format_section_heading(self, section: str) -> str:
        """Return for example "1.5 Die Normalengleichungen" for "1.5", or raise `KeyError`.

        A number without a point, here and in `format_section_link`, stands for a whole chapter.
        """
        chapter = self.chapters[parse_chapter_number(section)]
        if "." not in section:
            return chapter.heading
        return f"{section} {chapter.section_titles[section]}"

    def format_section_link(self, section: str) -> str:
        """Return the URL of `section`, relative to the directory of the notebooks."""
        chapter = self.chapters[parse_chapter_number(section)]
        if "." not in section:
            return chapter.notebook_name
        return f"{chapter.notebook_name}#{format_anchor(self.format_section_heading(section))}"

    def locate_tasks(self, directory: Path) -> list[dict[str, Any]]:
        """Return the chapters with tasks as JSON.

        An entry is {title, link, optional, tasks: [{key, label, link, core}]}. `core` is false in
        a section that is marked with `OPTIONAL_SUFFIX`, regardless of the chapter's `optional`.
        Reads the notebooks in `directory`, and the original of each that is missing or unreadable.
        """
        entries = []
        for chapter in self.chapters.values():
            name = chapter.notebook_name
            try:
                tasks = _read_tasks(directory / name)
            except OSError, ValueError, LookupError, TypeError:
                tasks = _read_tasks(self.notebook_directory / name)
            if tasks:
                entries.append(
                    {
                        "title": chapter.heading,
                        "link": name,
                        "optional": chapter.is_optional,
                        "tasks": tasks,
                    }
                )
        return entries


def parse_chapter_number(section: str) -> int:
    """Return 1 for the section number "1.5"."""
    return int(section.partition(".")[0])


def is_core_section(titles: Sequence[str]) -> bool:
    """Return whether none of the nested section `titles` is marked as optional."""
    return not any(title.endswith(OPTIONAL_SUFFIX) for title in titles)


def _read_tasks(path: Path) -> list[dict[str, Any]]:
    """Return one entry for each exercise and quiz of the notebook at `path`."""
    tasks = {}
    for cell, titles in iterate_cells_with_headings(json.loads(path.read_bytes())["cells"]):
        code = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        for call in find_check_calls(code, include_quizzes=True):
            if (name := call.task_name) is None:  # a lecturer's task, whose key needs a kernel
                continue
            if call.function == "check":
                heading = titles[-1]
                key, label = f"exercise:{name}", heading
            else:
                heading = titles[:2][-1]  # the numbered section, or else the chapter
                key, label = f"quiz:{name}", f"Quiz in {heading}"
            tasks[key] = {
                "key": key,
                "label": label.removesuffix(OPTIONAL_SUFFIX),
                "link": f"{path.name}#{format_anchor(heading)}",
                "core": is_core_section(titles),
            }
    return list(tasks.values())
