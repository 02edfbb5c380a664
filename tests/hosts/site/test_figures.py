"""What the site adds to a figure: its URL, the full screen, and the phone's drawers."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from reglab.course import figures
from support.live_figure import POINT_CENTERS, get_displayed_position, wait_for_frame
from support.website import PHONE_OPTIONS, open_site_page

CHAPTER = "05_regularisierung.html"
HAS_POINT_NEAR = f"([x, y]) => {POINT_CENTERS}.some(([a, b]) => Math.hypot(a - x, b - y) < 6)"


def test_the_url_shares_a_position_and_the_full_screen(server, page, new_page):
    scene = figures.get_scene(15)
    open_site_page(page, server.url + CHAPTER)
    # The focus would scroll there slowly, and a click on the way there can end past the picture.
    page.locator("#abbildung-15").scroll_into_view_if_needed()
    page.locator("#abbildung-15").get_by_label("Grad").fill("2")
    expect(page).to_have_url(re.compile("#abbildung-15/2,"))
    page.locator("#abbildung-15").get_by_role("button", name="Vollbild").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("λ", exact=True).press("End")
    wait_for_frame(dialog, scene, degree=3, lam=1e6)
    assert dialog.locator(".reglab-picture").bounding_box()["width"] > 1000
    expect(page).to_have_url(re.compile("/2,37.*/vollbild"))
    shared_url = page.url
    page.go_back()
    expect(dialog).to_be_hidden()
    expect(page.locator("#abbildung-15 .reglab-stage")).to_be_in_viewport()

    phone = new_page(**PHONE_OPTIONS)
    open_site_page(phone, shared_url)
    wait_for_frame(phone.get_by_role("dialog"), scene, degree=3, lam=1e6)
    expect(phone.get_by_role("dialog").locator(".reglab-narrow")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(phone).to_have_url(shared_url.removesuffix("/vollbild"))
    expect(phone.locator("#abbildung-15 .reglab-stage")).to_be_in_viewport()

    start = [control.default_step for control in scene.controls.values()]
    for invalid_position in (
        "%",
        "1",
        "x,y",
        ",".join(["999"] * len(start)),
        ",".join(["{}"] * len(start)),
    ):
        page.goto(f"{server.url}{CHAPTER}#abbildung-15/{str(start)[1:-1]}")
        page.goto(f"{server.url}{CHAPTER}#abbildung-15/{invalid_position}")
        wait_for_frame(page.locator("#abbildung-15"), scene)


def test_a_dragged_point_survives_a_reload(server, page):
    open_site_page(page, server.url + "01_grundlagen.html")
    figure = page.locator("#abbildung-spielwiese")
    before = get_displayed_position(figure)[-1]
    point = figure.locator(".reglab-point circle").first
    point.hover()
    box = point.bounding_box()
    page.mouse.down()
    target = [box["x"] + 40, box["y"] - 40]
    page.mouse.move(*target, steps=3)
    page.mouse.up()
    # The moves are over 13 pixels apart, so only the last one's frame has the point this close.
    page.wait_for_function(HAS_POINT_NEAR, arg=target)
    after = get_displayed_position(figure)
    assert after[-1][0][1] > before[0][1] and after[-1][1:] == before[1:]
    moved = figure.locator(".reglab-stage").get_attribute("data-position")
    fragment = f"#abbildung-spielwiese/{quote(moved[1:-1], safe=',')}"
    expect(page).to_have_url(f"{server.url}01_grundlagen.html{fragment}")
    page.reload()
    expect(figure.locator(".reglab-stage")).to_have_attribute("data-position", moved)


def test_on_a_phone_a_link_keeps_its_section_and_the_keyboard_opens_the_chapters(server, new_page):
    page = new_page(**PHONE_OPTIONS)
    open_site_page(page, server.url + "index.html")
    page.get_by_label("Kapitel zeigen").press("Space")
    expect(page.locator(".sidebar-tree").get_by_text("2 Evaluation")).to_be_in_viewport()
    open_site_page(page, server.url + "02_evaluation.html#2.4-Kreuzvalidierung")
    expect(page.get_by_role("heading", name="2.4 Kreuzvalidierung")).to_be_in_viewport()
