"""What holds for every stored notebook; nbval checks that its outputs are still true."""

import html
import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

import reglab
from reglab.course import figures
from reglab.course.outline import CHAPTER_TITLES
from reglab.hosts.jupyter.server_extension import WIDGET_VIEW_MIME_TYPE
from reglab.markup.headings import find_headings, format_anchor
from reglab.notebook_io.sections import resolve_cell_links
from support.course_files import NOTEBOOK_PATHS, get_code_cells, read_chapter_notebook

every_notebook = pytest.mark.parametrize(
    "chapter", range(len(NOTEBOOK_PATHS)), ids="chapter_{:02}".format
)
every_chapter = pytest.mark.parametrize("chapter", range(1, 9), ids="chapter_{:02}".format)
every_chapter_of_both_parts = pytest.mark.parametrize(
    "chapter", CHAPTER_TITLES, ids="chapter_{:02}".format
)


def prose(chapter):
    return "\n\n".join(
        c.source for c in read_chapter_notebook(chapter).cells if c.cell_type == "markdown"
    )


@every_notebook
def test_is_stored_executed_with_stills_and_without_widgets(chapter):
    cells = get_code_cells(chapter)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "widgets" not in read_chapter_notebook(chapter).metadata
    for cell in cells:
        assert "NBVAL" not in cell.source
        assert set(cell.metadata.get("tags", [])) <= {"raises-exception", "notebook-only"}
        bundles = [output.get("data", {}) for output in cell.outputs]
        assert not any(WIDGET_VIEW_MIME_TYPE in bundle for bundle in bundles)
        if re.search(r"reglab\.(figure|explore)\(", cell.source):
            assert any("image/png" in bundle for bundle in bundles)


@every_notebook
def test_uses_public_names_only(chapter):
    code = "\n".join(cell.source for cell in get_code_cells(chapter))
    assert set(re.findall(r"reglab\.(\w+)", code + prose(chapter))) <= set(reglab.__all__)
    assert "from reglab" not in code


@every_notebook
def test_a_folded_answer_ends_its_cell(chapter):
    """JupyterLab leaves no gap below a closed fold, so text there would read as the answer."""
    assert not [
        c.id
        for c in read_chapter_notebook(chapter).cells
        if re.search(r"</details>\s*\S", c.source)
    ]


def titles(chapter):
    return [title for _, title in find_headings(prose(chapter))]


@every_notebook
def test_links_lead_to_a_notebook_and_a_heading_in_it(chapter):
    anchors = {
        path.name: list(map(format_anchor, titles(n))) for n, path in enumerate(NOTEBOOK_PATHS)
    }
    # JupyterLab finds no heading with an umlaut: link to "FILE#cell-id=ID" of its cell instead.
    assert [
        link for link in re.findall(r"\]\(\S*#[^\s)]*", prose(chapter)) if not link.isascii()
    ] == []
    notebooks = {path.stem: read_chapter_notebook(n) for n, path in enumerate(NOTEBOOK_PATHS)}
    text = resolve_cell_links(prose(chapter), notebooks)
    for number, place in re.findall(r"\[(\d\.\d+)\]\(\S*?#([^-]*)", text):
        assert number == place
    page = MarkdownIt().enable("table").render(text)
    dead = []
    for link in map(unquote, re.findall(r'<a href="(?!https?:)(.*?)"', page)):
        file, _, place = html.unescape(link).partition("#")
        known = anchors.get(file or NOTEBOOK_PATHS[chapter].name, [])
        if not known or place and known.count(place) != 1:
            dead.append(link)
    assert dead == []
    assert not re.findall(r"\]\([^)]*\)", re.sub(r"(?s)<code.*?</code>|\$.*?\$", "", page))


@every_notebook
def test_the_sections_and_tasks_that_it_names_exist(chapter):
    there = {title.split(":")[0] for n in range(len(NOTEBOOK_PATHS)) for title in titles(n)}
    there |= {f"Abschnitt {title.split()[0]}" for title in there}
    named = set(re.findall(r"(?:Abschnitt|Aufgabe) \d+\.\d+(?!\.\d)", prose(chapter)))
    assert named - there == set()


@every_notebook
def test_an_exercise_that_raises_does_not_stop_run_all(chapter):
    for cell in get_code_cells(chapter):
        tagged = "raises-exception" in cell.metadata.get("tags", [])
        assert tagged == ("reglab.check(" in cell.source), cell.source
        assert not any(output.output_type == "error" for output in cell.outputs), cell.source


@every_chapter
def test_the_start_page_has_the_time_that_the_chapter_states(chapter):
    (minutes,) = re.findall(
        r"\*\*Zeit:\*\* etwa (\d+) Minuten", read_chapter_notebook(chapter).cells[0].source
    )
    rows = read_chapter_notebook(0).cells[0].source.splitlines()
    (row,) = [row for row in rows if row.startswith(f"| [{chapter} ")]
    assert row.endswith(f"| {minutes} |")


@every_chapter_of_both_parts
def test_shows_its_figures_in_the_order_of_the_lecture_view(chapter):
    code = "\n".join(cell.source for cell in get_code_cells(chapter))
    own = [str(name) for name in figures.get_scenes_by_chapter()[chapter]]
    playground = next((name for name in own if name.startswith("spielwiese")), "")
    code = code.replace("reglab.playground(", f'reglab.figure("{playground}", ')
    shown = dict.fromkeys(re.findall(r'reglab\.figure\("?(\w+)', code))
    if chapter == 8:  # it draws the student's table, so its figures are known by their stills
        bundles = [output.get("data", {}) for c in get_code_cells(chapter) for output in c.outputs]
        shown = [bundle["text/plain"] for bundle in bundles if "image/png" in bundle]
        own = [
            f"{scene.title}. {scene.alt}"
            for scene in figures.get_scenes_by_chapter()[chapter].values()
        ]
    assert [name for name in shown if name in own] == own


@every_chapter
def test_has_the_frame_of_a_chapter(chapter):
    text = prose(chapter)
    assert text.startswith(f"# {chapter} {CHAPTER_TITLES[chapter]}\n")
    for part in ("## Lernziele", "**Probieren Sie aus", "## Zusammenfassung"):
        assert part in text
    assert (
        f"]({NOTEBOOK_PATHS[(chapter + 1) % len(NOTEBOOK_PATHS)].name})"
        in read_chapter_notebook(chapter).cells[-1].source
    )
