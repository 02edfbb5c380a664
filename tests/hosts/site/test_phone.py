"""The site on a phone: narrow layout, touch input, full screen, reload and Back."""

import re

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from reglab.hosts.site.browser.page_names import get_page_name
from reglab.resources import NOTEBOOKS
from support.live_figure import wait_for_frame
from support.touch import get_point, scroll_to_center, swipe
from support.waiting import wait_until
from support.website import PHONE_OPTIONS, locate_card, open_site_page, wait_until_interactive

CHAPTER = "05_regularisierung.html"
EXAM = "09_pruefung.html"
LANDSCAPE = PHONE_OPTIONS | {"viewport": {"width": 740, "height": 360}}
PAGE_NAMES = [*sorted(get_page_name(path.stem) for path in NOTEBOOKS.glob("*.ipynb")), "website"]

FIND_BROKEN_WORDS = r"""() => {
    const words = [];
    for (const cell of document.querySelectorAll("article :is(th, td), .reglab-row label")) {
        const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            for (const match of walker.currentNode.data.matchAll(/[\p{L}\d]{2,}/gu)) {
                const range = new Range();
                range.setStart(walker.currentNode, match.index);
                range.setEnd(walker.currentNode, match.index + match[0].length);
                const tops = [...range.getClientRects()].map(({top}) => top);
                if (Math.max(...tops) - Math.min(...tops) > 8) words.push(match[0]);
            }
        }
    }
    return words;
}"""
FIND_CLIPPED_WITHOUT_CUE = """() => [...document.querySelectorAll("article *")]
    .filter((el) => el.clientWidth > 1 && el.scrollWidth > el.clientWidth + 1)
    .filter((el) => !el.matches("input, select, textarea, .reglab-value"))
    .filter((el) => getComputedStyle(el).overflowX !== "visible")
    .filter((el) => !getComputedStyle(el).backgroundImage.includes("url(") || el.tabIndex)
    .map((el) => el.outerHTML.slice(0, 150))"""


def assert_nothing_is_cut_off(page):
    page.evaluate("""async () => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        await document.fonts.ready;
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }""")
    assert page.evaluate(FIND_CLIPPED_WITHOUT_CUE) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def open_figure(server, page):
    open_site_page(page, server.url + CHAPTER)
    figure = page.locator("#abbildung-15")
    scroll_to_center(figure.get_by_label("λ", exact=True))
    return figure


@pytest.mark.parametrize("page_name", PAGE_NAMES)
def test_words_stay_whole_and_clipped_content_has_a_cue(page_name, server, new_page):
    page = new_page(**PHONE_OPTIONS)
    page.goto(f"{server.url}{page_name}.html")
    if page.locator(".site-figure, .site-card").count():
        wait_until_interactive(page)
    assert_nothing_is_cut_off(page)
    assert page.evaluate(FIND_BROKEN_WORDS) == []


def test_worked_solutions_in_a_card_have_the_cue(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    open_site_page(page, server.url + EXAM)
    exam = locate_card(page, "exam:")
    exam.get_by_role("button", name="Klausur beginnen").tap()
    exam.get_by_role("button", name="Abgabe").first.tap()
    exam.locator("[data-action=hand-in]").tap()
    expect(exam.get_by_role("link").first).to_be_visible()
    locate_card(page, "practice:").get_by_role("button", name="Lösungsweg zeigen").tap()
    expect(page.locator(".reglab-steps").first).to_be_attached()
    assert_nothing_is_cut_off(page)
    page.locator(".reglab-steps").first.evaluate(
        "el => el.insertAdjacentHTML('afterend', `<pre id=wide>${'1 '.repeat(99)}</pre>`)"
    )
    expect(page.locator("#wide")).to_have_attribute("data-overflow", "right")


def test_the_cue_follows_a_swipe_and_disappears_when_the_content_fits(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    page.goto(server.url + CHAPTER)
    expect(page.locator(".reglab-narrow")).to_have_count(page.locator(".site-figure").count())
    output = page.locator(".cell_output pre").filter(has_text=re.compile(r"[^\n]{60}")).first
    expect(output).to_have_attribute("data-overflow", "right")
    scroll_to_center(output)
    swipe(page, get_point(output, 0.9), get_point(output, 0.1))
    expect(output).to_have_attribute("data-overflow", re.compile("left"))
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(output).not_to_have_attribute("data-overflow", re.compile("."))


def test_a_scroll_that_starts_on_a_slider_leaves_it_but_a_drag_or_tap_moves_it(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    figure = open_figure(server, page)
    slider = figure.get_by_label("λ", exact=True)
    initial_value = slider.input_value()
    for x_fraction, delta in [(0.9, (0, -150)), (0.1, (40, 150)), (0.5, (-60, -120))]:
        scroll_to_center(slider)
        x, y = get_point(slider, x_fraction)
        scroll_y = page.evaluate("scrollY")
        swipe(page, (x, y), (x + delta[0], y + delta[1]))
        page.wait_for_function("y => Math.abs(scrollY - y) > 50", arg=scroll_y)
        assert slider.input_value() == initial_value
    assert "#" not in page.url
    scroll_to_center(slider)
    swipe(page, get_point(slider, 0.3), get_point(slider, 1.1))
    wait_for_frame(figure, figures.get_scene(15), lam=1e6)
    page.touchscreen.tap(*get_point(slider, 0.01))
    expect(slider).to_have_value("0")


@pytest.mark.parametrize("device", [PHONE_OPTIONS, LANDSCAPE], ids=["portrait", "landscape"])
def test_the_close_button_stays_on_screen(device, server, new_page):
    page = new_page(**device)
    open_figure(server, page).get_by_role("button", name="Vollbild").tap()
    dialog = page.get_by_role("dialog")
    close_button = dialog.get_by_role("button", name="Vollbild schließen")
    expect(close_button).to_be_in_viewport(ratio=1)
    dialog.evaluate("el => el.scrollTo(0, el.scrollHeight)")
    expect(close_button).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(*get_point(close_button))
    expect(dialog).to_be_hidden()


def test_back_and_forward_keep_the_value_set_in_full_screen(server, new_page):
    page, scene = new_page(**PHONE_OPTIONS), figures.get_scene(15)
    page.goto(server.url + "website.html")
    figure = open_figure(server, page)
    figure.get_by_label("Grad").fill("2")
    expect(page).to_have_url(re.compile("#abbildung-15/2,"))
    figure.get_by_role("button", name="Vollbild").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("λ", exact=True).press("End")
    dialog.get_by_role("button", name="Vollbild schließen").tap()
    expect(page).to_have_url(re.compile(r"#abbildung-15/2,37[\d,]*$"))
    page.go_back()
    expect(page).to_have_url(server.url + "website.html")
    page.go_forward()
    wait_until_interactive(page)
    wait_for_frame(figure, scene, degree=3, lam=1e6)

    figure.get_by_role("button", name="Vollbild").tap()
    dialog.get_by_label("λ", exact=True).press("Home")
    page.go_back()
    expect(dialog).to_be_hidden()
    expect(page).to_have_url(re.compile(r"#abbildung-15/2,0[\d,]*$"))
    expect(figure.get_by_label("λ", exact=True)).to_have_value("0")


def test_a_reload_right_after_a_move_keeps_the_positions_of_all_figures(server, page):
    figure = open_figure(server, page)
    other_slider = page.locator(".site-figure:not(#abbildung-15) [type=range]").first
    other_slider.press("End")
    figure.get_by_label("Grad").fill("1")
    expect(page).to_have_url(re.compile("#abbildung-15/1,"))
    with page.expect_navigation():
        figure.get_by_label("Grad").evaluate("""slider => {
            slider.value = 2;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
            location.reload();
        }""")
    wait_until_interactive(page)
    expect(figure.get_by_label("Grad")).to_have_value("2")
    expect(other_slider).to_have_value(other_slider.get_attribute("max"))
    expect(page).to_have_url(re.compile("#abbildung-15/2,"))


def test_a_reload_during_the_exam_keeps_the_scroll_position(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    open_site_page(page, server.url + EXAM)
    exam = locate_card(page, "exam:")
    exam.get_by_role("button", name="Klausur beginnen").tap()
    expect(exam.get_by_role("button", name="Abgabe").first).to_be_visible()
    field = exam.locator("input:not([type]), textarea").last
    field.bounding_box()  # forces the layout, which starts loading the formulas' font
    page.evaluate("document.fonts.ready.then(() => null)")
    scroll_to_center(field)
    expected_y = field.bounding_box()["y"]
    page.reload()
    page.reload()  # before Python has filled the card
    wait_until_interactive(page)
    # The locator is resolved anew each time, because a redraw replaces the field.
    wait_until(lambda: abs(field.evaluate("el => el.getBoundingClientRect().y") - expected_y) < 5)


def test_a_reload_in_a_chapter_keeps_the_scroll_position_and_open_solutions(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    open_site_page(page, server.url + CHAPTER + "#abbildung-15")
    summary = page.locator("section > details > summary").last
    summary.tap()
    scroll_to_center(summary)
    expected_y = summary.bounding_box()["y"]
    page.reload()
    wait_until_interactive(page)
    expect(summary.locator("..")).to_have_attribute("open", "")
    page.wait_for_function(
        "([summary, y]) => Math.abs(summary.getBoundingClientRect().y - y) < 5",
        arg=[summary.element_handle(), expected_y],
        timeout=10_000,
    )
