"""What a page does before Python runs, and that no input from that time is lost."""

import re
import threading

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from support.course_files import NOTEBOOK_PATHS
from support.live_figure import get_displayed_position, wait_for_frame
from support.website import (
    PHONE_OPTIONS,
    StaticFileHandler,
    locate_card,
    measure_first_screen,
    read_figure_data,
    serve_site,
    submit_code,
    wait_until_interactive,
)

CHAPTER = "04_ueber_und_unteranpassung.html"
# A request counts as lost in Jupyter after 3 s. On the site, it must wait as long as Python loads.
ADVANCE_CLOCK = (
    "() => { const now = performance.now.bind(performance); performance.now = () => now() + 1e4 }"
)
MEASURE_TEXT_BOTTOM_GAP = """(element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return element.getBoundingClientRect().bottom - range.getBoundingClientRect().bottom;
}"""
RECORD_UNVEILED_POSITION = """(veil) => new MutationObserver(() => {
    const { position } = veil.previousElementSibling.dataset;
    if (!veil.textContent) window.unveiledPosition ??= JSON.parse(position);
}).observe(veil, { childList: true })"""


class HoldingHandler(StaticFileHandler):
    def do_GET(self):
        if self.path.endswith("/worker.js"):
            self.server.python_released.wait()
        super().do_GET()


@pytest.fixture
def server(site):
    """A server that holds back Python until `release_python`."""
    with serve_site(site, HoldingHandler) as server:
        server.python_released = threading.Event()
        yield server
        server.python_released.set()


def release_python(server, page):
    server.python_released.set()
    wait_until_interactive(page)


def drag_point(figure, index):
    point = figure.locator(".reglab-point circle").nth(index)
    point.hover()
    box, mouse = point.bounding_box(), figure.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, box["y"] - 20, steps=3)
    mouse.up()
    figure.page.evaluate(ADVANCE_CLOCK)


@pytest.mark.parametrize("narrow", [False, True])
def test_links_sliders_and_buttons_need_no_python(site, server, new_page, narrow):
    page = new_page(**PHONE_OPTIONS if narrow else {})
    page.goto(f"{server.url}{CHAPTER}#abbildung-11/7,30")
    figure, scene = page.locator("#abbildung-11"), figures.get_scene(11)
    wait_for_frame(figure, scene, degree=8, lam=scene.controls["lam"].values[30])
    figure.get_by_role("slider", name="Grad").press("Home")
    wait_for_frame(figure, scene, degree=1, lam=scene.controls["lam"].values[30])
    expect(figure.locator(".reglab-narrow")).to_have_count(int(narrow))

    sampled = page.locator("#abbildung-neue_stichprobe")
    sampled.get_by_role("button", name="Neue Stichprobe").click()
    wait_for_frame(sampled, figures.get_scene("neue_stichprobe"), sample=2)
    layout_urls = {
        file["url"].removeprefix("..")
        for element in page.locator(".site-figure").all()
        for file in read_figure_data(site, element)["prerendered"][narrow]
    }
    assert set(re.findall(r"/frames/\w+\.bin", " ".join(server.requested_paths))) <= layout_urls


def test_gestures_wait_for_python_while_prerendered_frames_show(server, page):
    page.goto(f"{server.url}{CHAPTER}#abbildung-spielwiese")
    figure = page.locator("#abbildung-spielwiese")
    *_, old_points = get_displayed_position(figure)
    drag_point(figure, 2)
    expect(figure.locator(".reglab-veil")).to_have_text("Python lädt noch …")
    drag_point(figure, 5)
    figure.get_by_role("button", name="Punkt hinzufügen").click()
    figure.get_by_role("slider", name="Grad").fill("1")
    expect(figure.locator(".reglab-stage")).to_contain_text("Grad 2")

    release_python(server, page)
    expect(figure.locator(".reglab-point circle")).to_have_count(len(old_points) + 1)
    degree_step, *_, points = get_displayed_position(figure)
    assert degree_step == 1
    assert [index for index, old in enumerate(old_points) if points[index] != old] == [2, 5]


def test_the_waiting_message_stays_until_a_queued_drag_is_drawn(server, page):
    page.goto(server.url + "index.html")
    figure = page.locator("#abbildung-spielwiese")
    old_position = get_displayed_position(figure)
    drag_point(figure, 2)
    veil = figure.locator(".reglab-veil")
    expect(veil).to_have_text("Python lädt noch …")
    veil.evaluate(RECORD_UNVEILED_POSITION)
    server.python_released.set()
    assert page.wait_for_function("window.unveiledPosition").json_value() != old_position


def test_a_phone_shows_the_waiting_message_over_the_narrow_layout(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    page.goto(f"{server.url}05_regularisierung.html#abbildung-15/4,19,1")  # not prerendered
    figure = page.locator("#abbildung-15")
    message = figure.get_by_text("Python lädt noch …")
    expect(message).to_be_visible()
    expect(figure.locator(".reglab-narrow")).to_have_count(1)
    assert message.evaluate(MEASURE_TEXT_BOTTOM_GAP) < 60  # pixels above the controls
    expect(page.get_by_text("Python lädt …")).to_have_css("pointer-events", "none")


def test_cards_take_input_before_python_runs(server, page):
    page.goto(server.url + "01_grundlagen.html")
    reloaded_quiz = locate_card(page, "quiz:residuen_summe_null")
    reloaded_quiz.get_by_role("radio").last.check()
    page.reload()
    expect(reloaded_quiz.get_by_role("radio").last).to_be_checked()
    quiz, exercise = locate_card(page, "quiz:alle_x"), locate_card(page, "exercise:theta_by_hand")
    quiz.get_by_role("radio").first.check()
    exercise.get_by_role("button", name="Hinweis zeigen").click()
    submit_code(exercise, "theta_by_hand = [0.5, 1.5]")
    expect(quiz).to_contain_text("Ihre Eingabe ist vorgemerkt")
    get_after_content = "element => getComputedStyle(element, '::after').content"
    assert "sobald Python" in exercise.locator(".site-tools").evaluate(get_after_content)

    release_python(server, page)
    for card in (reloaded_quiz, quiz):
        expect(card.locator(".reglab-verdict")).to_be_visible()
    expect(quiz.get_by_role("radio").first).to_be_checked()
    expect(exercise).to_contain_text("Richtig!")
    assert page.evaluate(
        "JSON.parse(localStorage['reglab:exercise:theta_by_hand']).state.hints === 1"
    )


def test_a_chapters_first_screen_is_small_and_has_frames_before_python(site, server, page):
    for notebook in NOTEBOOK_PATHS[1:]:  # the chapters
        sizes = measure_first_screen(page, site, server.url, f"{notebook.stem}.html")
        assert sum(sizes.values()) < 500e3, (notebook.stem, sizes)
        if page.locator(".site-figure").count():
            assert any(name.startswith("frames/") for name in sizes), notebook.stem
