"""A lecture is a list of pages, each with one scene, card or HTML fragment."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from reglab.assessment.card import Card
from reglab.course.figures import get_scenes_by_chapter
from reglab.course.outline import CHAPTER_TITLES
from reglab.interactive.scene import Scene
from reglab.markup.templates import Html

CATALOGUE_PAGE_NAME = "katalog"  # also in lecture.js and index.html
MAX_PAGE_NAME_WORDS = 6

type PageContent = Scene | Card | Html


@dataclass(frozen=True)
class Page:
    name: str  # the URL fragment
    title: str
    section: str  # the page's group in the menu
    content: PageContent


def create_course_pages() -> list[Page]:
    """Return one page for each figure of the course, in the order of the chapters."""
    return [
        Page(
            name=format_figure_page_name(figure_name),
            title=scene.format_caption(),
            section=f"{chapter} {CHAPTER_TITLES[chapter]}",
            content=scene,
        )
        for chapter, scenes in get_scenes_by_chapter().items()
        for figure_name, scene in scenes.items()
    ]


def format_figure_page_name(figure_name: int | str) -> str:
    return f"abbildung-{figure_name}"


def create_named_pages(entries: Iterable[tuple[str, str, PageContent]]) -> list[Page]:
    """Return a page with a unique name for each (title, section, content) in `entries`.

    A name derives from the title, so a bookmark stays valid when other pages are inserted.
    """
    used_names = {CATALOGUE_PAGE_NAME, *(page.name for page in create_course_pages())}
    pages = []
    for title, section, content in entries:
        slug = "-".join(re.findall(r"\w+", title.lower())[:MAX_PAGE_NAME_WORDS]) or "seite"
        name, suffix = slug, 2
        while name in used_names:
            name = f"{slug}-{suffix}"
            suffix += 1
        used_names.add(name)
        pages.append(Page(name, title, section, content))
    return pages
