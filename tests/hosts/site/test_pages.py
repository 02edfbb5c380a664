"""The built files, and what a reader gets before Python runs or without it."""

import re
import zipfile
from html import unescape
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from reglab.hosts.site.builder.publish import list_files
from reglab.manifest import SITE_MANIFEST_NAME
from reglab.notebook_io.originals import read_original
from reglab.registry import merge_chapters
from reglab.resources import NOTEBOOKS
from support.website import (
    LECTURE_PAGE,
    PHONE_OPTIONS,
    block_prerendered_frames,
    locate_card,
    open_site_page,
    submit_code,
    wait_until_interactive,
)

CHAPTER = "05_regularisierung.html"


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: path.read_text(encoding="utf-8") for path in site.glob("*.html")}


def test_every_link_and_picture_leads_somewhere_in_the_site(site, pages):
    ids = {
        name: set(map(unescape, re.findall(r' id="(.*?)"', html))) for name, html in pages.items()
    }
    broken_links = []
    for name, html in pages.items():
        for link in map(unescape, re.findall(r' (?:href|src|data-figure)="(.*?)"', html)):
            if not link.startswith(("http", "data:")):
                file, _, anchor = map(unquote, re.sub(r"\?v=.*", "", link).partition("#"))
                if not (site / (file or name)).is_file() or anchor not in {
                    "",
                    *ids.get(file or name, []),
                }:
                    broken_links.append((name, link))
    assert broken_links == []


def test_every_formula_is_set_and_every_figure_is_there(pages):
    for name, html in pages.items():
        prose = re.sub(r"(?s)<(pre|code|script)\b.*?</\1>|<.*?>", "", html)
        assert re.findall(r".{0,30}(?:\$\S|\\[a-z]{2}).{0,30}", prose) == [], name
        assert "reglab-tex-error" not in html
        assert not re.search("On this page|Skip to|Back to top|Toggle ", html)
    actual_names = set(re.findall(r'id="abbildung-(\w+)', "".join(pages.values())))
    names = set(map(str, merge_chapters(figures.get_scenes_by_chapter())))
    assert actual_names == {name for name in names if not name.startswith("spielwiese_")}


def test_the_build_names_the_lecturers_static_outputs_and_no_warning(site):
    build_log = (site.parent / "build.log").read_text(encoding="utf-8")
    static_lines = [line for line in build_log.splitlines() if "Standbild" in line]
    assert (
        len(static_lines) == 2 and "pandas" in static_lines[0] and "explore" in static_lines[1]
    ), build_log
    assert not re.search("warning|error:", build_log.replace(static_lines[0], ""), re.IGNORECASE), (
        build_log
    )


def test_the_downloads_are_small(site, pages):
    size = {name: (site / name).stat().st_size for name in list_files(site)}
    assert sum(size[name] for name in size if re.match(r"live-.*(\.bin|worker\.js)", name)) < 10e6
    for name, html in pages.items():
        blocking = re.findall(r'(?:stylesheet"[^>]* href|<script src)="([^"?]+)', html)
        assert size[name] + sum(size[file] for file in blocking) < 500e3, name


def test_the_zip_holds_the_site_with_its_notices_and_nothing_private(site):
    names = set(list_files(site)) - {SITE_MANIFEST_NAME}
    with zipfile.ZipFile(f"{site}.zip") as archive:
        archived = {name for name in archive.namelist() if name[-1] != "/"}
    assert archived == names | {"imsmanifest.xml", "scorm-launcher.html"}
    assert "_images/skizze.png" in names and not re.search("privat|geheim", " ".join(names))
    notices = (site / "lizenzen.txt").read_text(encoding="utf-8")
    for expected_text in (
        "Mozilla Public",
        "NumPy Developers",
        "Haverbeke",
        "Open Font",
        "Pradyun",
        "PSF",
    ):
        assert expected_text.lower() in notices.lower()


@pytest.mark.parametrize("options", [PHONE_OPTIONS, {"viewport": {"width": 1366, "height": 768}}])
def test_the_start_page_opens_with_a_sentence_and_a_live_figure(server, new_page, options):
    server.failing_paths.add("/worker.js")  # the slider must not need Python
    page = new_page(**options)
    page.goto(server.url)
    figure = page.locator(".site-figure").first
    slider = figure.get_by_label("Grad")
    for element in (page.get_by_text("Ein Kurs zum Ausprobieren"), slider):
        expect(element).to_be_in_viewport(ratio=1)
    slider.press("ArrowRight")
    expect(figure.locator(".reglab-stage")).to_contain_text("Grad 2")
    assert figure.bounding_box()["y"] < page.get_by_role("table").first.bounding_box()["y"]


def test_a_page_offers_its_notebook(server, page):
    page.goto(server.url + CHAPTER)
    with page.expect_download() as download:
        page.get_by_role("link", name="Als Notebook herunterladen").click()
    assert download.value.suggested_filename == "05_regularisierung.ipynb"
    assert download.value.path().read_bytes() == read_original(
        NOTEBOOKS / "05_regularisierung.ipynb"
    )


def test_the_search_knows_german_endings(server, page):
    page.goto(server.url + "website.html")
    page.get_by_role("textbox", name="Suche").fill("Kreuzvalidierungen")
    page.keyboard.press("Enter")
    page.locator("ul.search a[href^='02_evaluation']").first.click()
    expect(page.locator("h1")).to_contain_text("Evaluation")


def test_without_python_the_pictures_show_and_the_page_says_so(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    server.failing_paths.add("libraries.bin")
    page.goto(server.url + CHAPTER)
    expect(page.locator(".site-notes")).to_contain_text("Python lässt sich nicht starten")
    figure = page.locator("#abbildung-15")
    expect(figure.locator(".reglab-narrow")).to_contain_text("R²")
    figure.get_by_label("λ", exact=True).press("End")
    figure.get_by_role("checkbox").click()  # this combination is not prerendered
    expect(figure.locator(".reglab-veil")).to_have_text("Python lässt sich nicht starten.")
    server.failing_paths.clear()
    page.get_by_role("button", name="Noch einmal versuchen").click()
    wait_until_interactive(page)
    expect(figure.locator(".reglab-veil")).to_be_empty()


def test_opened_as_a_file_or_without_scripts_a_page_can_be_read(site, server, new_page):
    for page, url, advice in [
        (new_page(), (site / CHAPTER).as_uri(), "als Datei geöffnet"),
        (new_page(java_script_enabled=False), server.url + CHAPTER, "Ohne JavaScript"),
    ]:
        page.goto(url)
        expect(page.locator(".site-note:visible").first).to_contain_text(
            advice, use_inner_text=True
        )
        static_image = page.locator("#abbildung-15 img")
        static_image.scroll_into_view_if_needed()
        expect(static_image).not_to_have_js_property("naturalWidth", 0)


def test_a_lecturers_notebooks_replace_or_extend_the_course(server, page, pages):
    assert "Hörsaal 7" in pages["09_pruefung.html"]
    block_prerendered_frames(page)
    open_site_page(page, server.url + LECTURE_PAGE)
    article = page.locator("article")
    assert not re.search("Nur für Jupyter|right=1|2 \\* x", article.inner_text())
    playground = page.locator("#abbildung-spielwiese")
    playground.get_by_role("button", name="Punkt hinzufügen").click()
    expect(playground).to_contain_text(re.compile("Alter <b>.*5 Punkte.*Grad 2|5 Punkte.*Grad 2"))
    page.locator("#abbildung-15").get_by_label("Grad").press("Home")
    expect(page.locator("#abbildung-15 .reglab-stage")).to_have_attribute(
        "data-position", re.compile(r"^\[0,")
    )
    expect(page.locator("#abbildung-15 .reglab-stage")).to_contain_text("λ = 0,3")
    page.get_by_label("Vier").check()
    expect(article).to_contain_text("Stimmt genau.")
    quiz_from_table = article.locator(".site-card", has_text="Zeilen?")
    quiz_from_table.get_by_role("radio").first.check()
    expect(quiz_from_table).to_contain_text("Richtig!")
    exercise = locate_card(page, "exercise:own")
    submit_code(exercise, "def double(x):\n    return x * x")
    expect(exercise).to_contain_text("Das ist das Quadrat.")
    submit_code(exercise, "def double(x):\n    return x + x")
    expect(exercise).to_contain_text("Richtig!")
    expect(article.get_by_text("Hier nur als Standbild")).to_have_count(2)
    expect(article.get_by_alt_text("Eigene Gerade")).to_be_visible()
