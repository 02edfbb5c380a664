"""`reglab demo`, as it is used at a lectern."""

import base64
import io
import re
import signal

import nbformat
import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver import Keys

from reglab.course import figures
from reglab.hosts.lecture import pages
from support.formulas import EXPECTED_DERIVATION, MACRO_CELLS, MEASURE_DERIVATION
from support.live_figure import (
    get_displayed_position,
    measure_min_font_size,
    use_every_control,
    wait_for_frame,
)
from support.processes import find_free_port, start_reglab
from support.selenium_browsers import wait_for_script
from support.waiting import wait_until

SCREEN_SIZES = (1920, 1080), (1024, 768), (1280, 720)
# Nothing to scroll, the picture clear of the controls, and as large as the room that they leave.
FITS_SCREEN = """() => {
    const section = document.querySelector("section:not([hidden])");
    const box = (part) => section.querySelector(`.reglab-${part}`).getBoundingClientRect();
    const [stage, room, controls] = ["stage", "picture", "controls"].map(box);
    return section.scrollHeight <= section.clientHeight
        && section.scrollWidth <= section.clientWidth
        && stage.top >= room.top && stage.bottom <= controls.top && controls.bottom <= innerHeight
        && room.height > 0.75 * innerHeight
        && Math.max(stage.width / room.width, stage.height / room.height) > 0.9;
}"""
QUIZ = 'reglab.quiz(reglab.Quiz("Ist $x^2$ konvex?", {"Ja": "Genau.", "Nein": "Doch."}, 0))'


def start_demo(directory, *arguments, port=0):
    return start_reglab(directory, "demo", *arguments, "--no-browser", f"--port={port}")


def locate_slide(page):
    return page.locator("section:visible")


def wait_for_slide(page, name):
    expect(page).to_have_url(re.compile(f"/#{name}$"))
    expect(page.locator("section:visible > div")).to_be_visible()


@pytest.fixture(scope="module")
def course_demo(tmp_path_factory):
    with start_demo(tmp_path_factory.mktemp("course")) as (process, url):
        yield process, url


@pytest.fixture(scope="module")
def notebook_demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("notebook")
    (directory := home / "Woche 3").mkdir()
    (directory / "punkte.csv").write_text("x;y\n1;2\n2;2,5\n3;5\n")
    (directory / "meins.py").write_text("ZAHL = 42")
    Image.new("RGB", (30, 20)).save(directory / "ein bild.png")
    Image.new("RGB", (40, 20)).save(attached := io.BytesIO(), "png")
    attachments = {"a b.png": {"image/png": base64.b64encode(attached.getvalue()).decode()}}
    text = "# Größen\n\n$ a^2 $ <b>fett</b>\n\n![](<ein bild.png>) ![](attachment:a%20b.png)"
    cells = [
        new_code_cell("%matplotlib inline\nimport reglab, meins\nimport matplotlib.pyplot as plt"),
        new_markdown_cell(text, attachments=attachments),
        new_code_cell('t = reglab.read_table("punkte.csv")\nreglab.playground(t.x, t.y, degree=2)'),
        new_code_cell(QUIZ),
        new_code_cell("x = 1\n1 / 0"),
        new_code_cell("reglab.figure(99)"),
        new_code_cell("x = (1"),
        new_code_cell("input()"),
        new_code_cell("'still';"),
        new_markdown_cell("Geheim", metadata={"slideshow": {"slide_type": "notes"}}),
        new_code_cell("print('<i>', meins.ZAHL)\nplt.plot([1, 2]);"),
        new_code_cell('f = reglab.figure(13)\nf.controls["degree"].value = 4\ndisplay(f)\nt'),
        new_markdown_cell("## Lang\n\n" + "Zeile\n\n" * 40),
        new_markdown_cell("## Lang"),
    ]
    nbformat.write(new_notebook(cells=cells), directory / "v.ipynb")
    with start_demo(home, "Woche 3/v.ipynb") as (process, url):
        yield process, url


def test_every_figure_fits_and_fills_a_projector(page, course_demo):
    page.goto(course_demo[1])
    for slide in pages.create_course_pages():
        wait_for_slide(page, slide.name)
        figure = locate_slide(page).locator(".reglab-figure")
        expect(figure.locator("[data-control]:visible")).to_have_count(
            sum(hasattr(control, "values") for control in slide.content.controls.values())
        )
        for width, height in SCREEN_SIZES:
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(FITS_SCREEN)
        assert measure_min_font_size(figure) >= 14.5, slide.name
        page.keyboard.press("PageDown")


def test_the_remote_pages_whatever_was_clicked_and_moves_nothing(page, course_demo):
    page.goto(course_demo[1] + "#abbildung-4")
    scene, figure = figures.get_scene(4), locate_slide(page).locator(".reglab-figure")
    slider = figure.get_by_label("Neigung")
    slider.press("End")
    for element in (slider, figure.locator("select"), page.get_by_label("Thema")):
        element.focus()
        page.keyboard.press("PageUp")
        wait_for_slide(page, "abbildung-3")
        page.keyboard.press("PageDown")
        wait_for_slide(page, "abbildung-4")
        wait_for_frame(figure, scene, elevation=60)

    slider.press("ArrowLeft")
    wait_for_frame(figure, scene, elevation=55)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    wait_for_slide(page, "abbildung-3")
    use_every_control(figure, figures.get_scene(3))


@pytest.mark.parametrize("selector", ["[type=range]", "select", "[type=checkbox]"])
def test_arrows_turn_the_page_after_a_click_on_a_control(page, course_demo, selector):
    name = {"[type=checkbox]": "abbildung-15"}.get(selector, "abbildung-4")
    page.goto(f"{course_demo[1]}#{name}")
    wait_for_slide(page, name)
    for key, opposite in (("ArrowLeft", "ArrowRight"), ("ArrowDown", "PageUp")):
        control = locate_slide(page).locator(selector).first
        if selector == "select":  # a real click would leave the browser's own list open
            control.dispatch_event("pointerdown")
            control.focus()
        else:
            control.click()
        state = control.evaluate("control => [control.value, control.checked]")
        page.keyboard.press(key)
        expect(page).not_to_have_url(re.compile(f"#{name}$"))
        page.keyboard.press(opposite)
        wait_for_slide(page, name)
        assert control.evaluate("control => [control.value, control.checked]") == state


def test_arrows_turn_the_page_after_a_drag_and_move_a_point_after_tab(page, notebook_demo):
    name = "spielwiese-die-kurve-folgt-ihren-punkten"
    page.goto(f"{notebook_demo[1]}#{name}")
    page.wait_for_function(
        f"document.querySelector('section:not([hidden]) .reglab-wide') && ({FITS_SCREEN})()"
    )
    initial = get_displayed_position(locate_slide(page))
    point = locate_slide(page).locator(".reglab-point circle").first
    point.hover()
    box = point.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 100)
    page.mouse.up()
    wait_until(lambda: get_displayed_position(locate_slide(page)) != initial)
    dragged = get_displayed_position(locate_slide(page))
    page.keyboard.press("ArrowRight")
    expect(locate_slide(page)).to_contain_text("konvex")
    page.keyboard.press("ArrowLeft")
    wait_for_slide(page, name)
    assert get_displayed_position(locate_slide(page)) == dragged

    page.keyboard.press("Tab")
    expect(locate_slide(page).locator(".reglab-handles :focus")).to_have_count(1)
    page.keyboard.press("ArrowUp")
    wait_until(lambda: get_displayed_position(locate_slide(page)) != dragged)
    wait_for_slide(page, name)


def test_arrows_move_a_slider_that_was_reached_with_tab_after_a_click(page, course_demo):
    page.goto(course_demo[1] + "#abbildung-4")
    slider = locate_slide(page).get_by_label("Neigung")
    slider.click()
    value = int(slider.input_value())
    for key in ("Shift+Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(slider).to_have_value(str(value + 1))
    wait_for_slide(page, "abbildung-4")


def test_formulas_and_macros_look_as_in_jupyter(page, tmp_path):
    texts = [*MACRO_CELLS, r"## Fehler" "\n\n" r"$\unbekannt x$"]
    nbformat.write(new_notebook(cells=list(map(new_markdown_cell, texts))), tmp_path / "v.ipynb")
    with start_demo(tmp_path, "v.ipynb") as (process, url):
        page.goto(url + "#herleitung")
        wait_for_slide(page, "herleitung")
        assert locate_slide(page).evaluate(MEASURE_DERIVATION) == EXPECTED_DERIVATION
        page.keyboard.press("PageUp")
        expect(locate_slide(page)).to_contain_text("θ∈ℝn")
        expect(page.locator("#count")).to_have_text("1 / 3")
        page.get_by_label("Thema").select_option("fehler")
        message = r"Die Formel \unbekannt x lässt sich nicht setzen"
        expect(locate_slide(page)).to_contain_text(message)
        assert f"Zelle 4: {message}" in process.startup_output


def test_the_url_keeps_the_slide_and_reloads_start_nothing(page, course_demo):
    process, url = course_demo
    page.goto(url)
    page.get_by_label("Thema").select_option(label=figures.get_scene(15).format_caption())
    page.get_by_role("button", name="Weiter").click()
    for _ in range(8):
        page.reload()
        wait_for_slide(page, "abbildung-ridge_einheiten")
    assert psutil.Process(process.pid).children() == []
    page.go_back()
    wait_for_slide(page, "abbildung-15")
    expect(locate_slide(page)).to_contain_text("Abbildung 15")
    assert "token" not in page.url
    page.goto(url.split("?")[0] + "#unsinn%")
    wait_for_slide(page, "abbildung-15")


def test_a_stopped_server_is_reported_and_a_restart_resumes(page, tmp_path):
    port = find_free_port()
    with start_demo(tmp_path, port=port) as (process, url):
        page.goto(url + "#abbildung-5")
        wait_for_slide(page, "abbildung-5")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    page.get_by_label("Thema").select_option("abbildung-14")
    expect(page.get_by_role("alert")).to_contain_text("Wiederholen Sie im Terminal den Befehl")
    with start_demo(tmp_path, port=port) as (_, url), page.context.new_page() as second_page:
        second_page.goto(url)
        page.reload()
        wait_for_slide(page, "abbildung-14")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_lecturers_notebook_page_by_page(page, notebook_demo):
    process, url = notebook_demo
    page.goto(url)
    expect(locate_slide(page).locator("math msup, b")).to_have_count(2)
    page.wait_for_function("[...document.images].map(i => i.naturalWidth).join() === '30,40'")
    for expected_text in (
        "Polynom, Grad 2",
        "konvex",
        "Zeile 2: ZeroDivisionError",
        "Zeile 1: Es gibt keine Abbildung 99",
        "Zeile 1: SyntaxError: '(' was never closed",
        "EOFError",
        "<i> 42",
        "Die Kurve vom Grad 4",
        "2.5",
        "Lang",
    ):
        page.keyboard.press("PageDown")
        expect(locate_slide(page)).to_contain_text(expected_text)
        assert locate_slide(page).locator("img").count() == ("42" in expected_text)
    assert "Zelle 5 bricht ab. Zeile 2: ZeroDivisionError" in process.startup_output

    page.keyboard.press("PageDown")
    assert locate_slide(page).evaluate("section => section.scrollTop") > 0
    for _ in range(4):
        page.keyboard.press("PageDown")
    wait_for_slide(page, "lang-2")
    expect(page.locator("#count")).to_have_text("12 / 12")


def test_dragging_a_quiz_and_the_catalogue(page, notebook_demo):
    page.goto(notebook_demo[1] + "#spielwiese-die-kurve-folgt-ihren-punkten")
    page.wait_for_function(
        f"document.querySelector('section:not([hidden]) .reglab-wide') && ({FITS_SCREEN})()"
    )
    before = get_displayed_position(locate_slide(page))[-1]
    locate_slide(page).locator(".reglab-point circle").first.hover()
    box = locate_slide(page).locator(".reglab-point circle").first.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 100, steps=3)
    page.mouse.up()
    wait_until(lambda: get_displayed_position(locate_slide(page))[-1][0][1] > before[0][1] + 0.5)

    locate_slide(page).locator(".reglab-handles [tabindex]").first.press("PageDown")
    locate_slide(page).get_by_label("Nein").click()
    expect(locate_slide(page)).to_contain_text("Doch.")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    expect(locate_slide(page).get_by_label("Nein")).to_be_checked()
    page.reload()  # a rehearsal leaves no answer behind
    expect(locate_slide(page).get_by_label("Nein")).not_to_be_checked()

    page.get_by_role("link", name="Katalog").click()
    expect(locate_slide(page).locator("article")).to_have_count(len(pages.create_course_pages()))
    page.wait_for_function("document.querySelector('article img').naturalWidth")
    locate_slide(page).get_by_role("link", name="Abbildung 1:").click()
    use_every_control(locate_slide(page), figures.get_scene(1))
    page.keyboard.press("PageDown")
    expect(locate_slide(page)).to_contain_text("konvex")


@pytest.mark.parametrize("page", [{"viewport": {"width": 1024, "height": 768}}], indirect=True)
def test_the_example_lecture(page, tmp_path):
    with start_demo(tmp_path, "--example") as (process, url):
        assert "bricht ab" not in process.startup_output and "Warning" not in process.startup_output
        page.goto(url)
        for number in range(1, 14):
            expect(page.locator("#count")).to_have_text(f"{number} / 13")
            expect(page.locator("section:visible > div")).to_be_visible()
            expect(locate_slide(page).locator(".reglab-veil:not(:empty), code")).to_have_count(0)
            if number in (2, 4, 12):  # formulas, a quiz, explore
                assert (
                    Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa"]}).violations_count
                    == 0
                )
            page.keyboard.press("PageDown")
        expect(locate_slide(page)).to_contain_text("Zum Mitnehmen")
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["beispielvorlesung.ipynb"]
    assert not (tmp_path / ".reglab-progress").exists()


def test_in_firefox_and_webkit(selenium_driver, course_demo):
    has_text = "return document.querySelector('section:not([hidden])')?.textContent.includes('%s')"
    selenium_driver.get(course_demo[1] + "#abbildung-14")
    wait_for_script(selenium_driver, has_text % "Abbildung 14")
    slider = selenium_driver.find_element("css selector", "section:not([hidden]) [type=range]")
    slider.send_keys(Keys.END)
    wait_for_script(selenium_driver, has_text % "Test-R² = 0,778")
    wait_for_script(selenium_driver, f"return ({FITS_SCREEN})()")
    slider.send_keys(Keys.PAGE_UP)
    wait_for_script(selenium_driver, has_text % "Abbildung 13")
    assert slider.get_property("value") == "8"
