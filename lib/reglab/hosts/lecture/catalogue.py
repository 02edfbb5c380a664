"""Lists each figure with its name and keywords, as a lecture page and as terminal text."""

from collections.abc import Iterator
from itertools import groupby
from string.templatelib import Template

from reglab.hosts.lecture.pages import (
    CATALOGUE_PAGE_NAME,
    Page,
    create_course_pages,
    format_figure_page_name,
)
from reglab.interactive.controls import Control
from reglab.interactive.scene import AnyControl, Scene
from reglab.markup.templates import render_html
from reglab.shell_commands import format_command

CATALOGUE_TITLE = "Katalog der Abbildungen"
MAX_UNABBREVIATED_VALUES = 4


def format_catalogue() -> str:
    """Return the output of `reglab figures --list`."""
    lines = []
    for section, scenes in _group_scenes_by_section():
        lines += [f"Kapitel {section}", ""]
        for scene in scenes:
            lines.append(f"  {scene.source}  {scene.title}")
            for keyword, control in scene.controls.items():
                lines.append(f"      {keyword:<12} {_describe_control(control)}")
            lines.append("")
    return "\n".join(lines)


def create_catalogue_page() -> Page:
    """Return the page that links to every figure of the course."""
    command = format_command("figures", "folien", "--figure", "15", "--lam", "0.5")
    sections = [
        t"<h2>{section}</h2>{map(_render_entry, scenes)}"
        for section, scenes in _group_scenes_by_section()
    ]
    html = render_html(
        t'<div class="catalogue"><h1>{CATALOGUE_TITLE}</h1>'
        t"<p>Jedes Schlüsselwort stellt einen Regler ein: im Notebook "
        t"<code>reglab.figure(15, lam=0.5)</code>, im Terminal <code>{command}</code>.</p>"
        t"{sections}</div>"
    )
    return Page(CATALOGUE_PAGE_NAME, CATALOGUE_TITLE, section="", content=html)


def _group_scenes_by_section() -> Iterator[tuple[str, list[Scene]]]:
    for section, pages in groupby(create_course_pages(), lambda page: page.section):
        yield section, [page.content for page in pages if isinstance(page.content, Scene)]


def _render_entry(scene: Scene) -> Template:
    page_name = format_figure_page_name(scene.source)
    keywords = [
        t"<dt><code>{keyword}</code></dt><dd>{_describe_control(control)}</dd>"
        for keyword, control in scene.controls.items()
    ]
    return (
        t'<article><img src="thumbnails/{page_name}" alt="{scene.alt}" loading="lazy"><div>'
        t'<h3><a href="#{page_name}">{scene.format_caption()}</a></h3>'
        t"<code>reglab.figure({scene.source!r})</code><dl>{keywords}</dl></div></article>"
    )


def _describe_control(control: AnyControl) -> str:
    """Return the label of `control`, with its values and its default as Python literals."""
    if not isinstance(control, Control):
        x_range, y_range = (f"von {low:.4g} bis {high:.4g}" for low, high in control.limits)
        return f"Punkte: Paare (x, y) mit x {x_range} und y {y_range}"
    literals = [_format_literal(value) for value in control.values]
    if control.kind == "choice":
        literals = [f"{item} ({text})" for item, text in zip(literals, control.texts, strict=True)]
    elif control.is_continuous:
        literals = [f"{literals[0]} bis {literals[-1]}"]
    elif len(literals) > MAX_UNABBREVIATED_VALUES:
        first, second, *_, last = control.values
        if control.values == tuple(range(first, last + 1, second - first)):
            literals[2:-1] = ["…"]
    return f"{control.label}: {', '.join(literals)}; zu Beginn {_format_literal(control.default)}"


def _format_literal(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else repr(value)
