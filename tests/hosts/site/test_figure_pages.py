"""The button "Einbetten", and a figure's own page in an iframe of another origin."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from support.live_figure import assert_displays_frame, get_displayed_position, wait_for_frame
from support.website import LECTURE_PAGE, StaticFileHandler, serve_site

PAGE_15 = "einbetten/05_regularisierung/abbildung-15.html"
IS_WHOLE_FIGURE_VISIBLE = """() => [
    ...document.querySelectorAll(".reglab-stage, .reglab-row > *, footer a"),
].every((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const room = element.closest(".reglab-picture, .reglab-controls, body").getBoundingClientRect();
    return !element.checkVisibility() || (left >= 0 && top >= room.top - 1
        && right <= innerWidth + 1 && bottom <= Math.min(room.bottom, innerHeight) + 1);
})"""


class CorsHandler(StaticFileHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


class LoginHandler(StaticFileHandler):
    def do_GET(self):
        if "session=1" in self.headers.get("Cookie", ""):
            super().do_GET()
        else:
            self.send_error(403)


@pytest.fixture
def embed(tmp_path, new_page):
    """Opens a snippet in a page of a second server, and returns the iframe's `Frame`."""
    with serve_site(tmp_path) as other_server:

        def embed(snippet):
            html = f'<!doctype html><meta charset="utf-8">{snippet}'
            (tmp_path / "index.html").write_text(html, encoding="utf-8")
            page = new_page()
            page.goto(other_server.url)
            return page.locator("iframe").element_handle().content_frame()

        yield embed


def open_embed_dialog(figure):
    figure.get_by_role("button", name="Einbetten").press("Enter")
    return figure.page.get_by_role("dialog", name="Abbildung einbetten")


def test_every_figure_has_a_page_whose_path_holds_no_hash(site):
    expected_paths = {
        f"einbetten/{path.stem}/{unescape(element_id)}.html"
        for path in site.glob("*.html")
        for element_id in re.findall(r'"site-figure" id="(.*?)"', path.read_text(encoding="utf-8"))
    }
    actual_paths = {path.relative_to(site).as_posix() for path in site.glob("einbetten/*/*")}
    assert actual_paths == expected_paths and PAGE_15 in actual_paths
    assert "einbetten/" not in (site / "sw.js").read_text(encoding="utf-8")


def test_the_snippet_shows_the_position_without_python_and_fits_any_frame(
    site, server, page, embed
):
    scene = figures.get_scene(15)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(server.url + "05_regularisierung.html")
    page.locator("#abbildung-15").get_by_label("Grad").fill("2")
    dialog = open_embed_dialog(page.locator("#abbildung-15"))
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("Der Code ist kopiert.")
    expect(dialog.locator(".site-note:visible")).to_have_text([re.compile("nur auf Ihrem Rechner")])
    snippet = page.evaluate("navigator.clipboard.readText()")
    page.close()

    with serve_site(site) as second_server:  # its log holds only the iframe's requests
        frame = embed(snippet.replace(server.url, second_server.url))
        figure = frame.locator("main")
        assert frame.frame_element().get_attribute("title") == scene.format_caption()
        assert_displays_frame(figure, scene, degree=3)
        figure.get_by_label("λ", exact=True).press("End")
        wait_for_frame(figure, scene, degree=3, lam=1e6)
        link_url = frame.get_by_role("link").evaluate("link => link.href")
        assert link_url == f"{second_server.url}05_regularisierung.html#abbildung-15/2,37,0"
        figure.get_by_role("button", name="Zurücksetzen").press("Enter")
        wait_for_frame(figure, scene, degree=3)
        assert not re.search(r"live-.*\.bin|_static|sw\.js", "\n".join(second_server.served_paths))

        for width, height, layout in [
            (480, 300, "wide"),
            (1380, 500, "wide"),
            (360, 620, "narrow"),
            (360, 520, "narrow"),
        ]:
            frame.frame_element().evaluate(
                "(iframe, size) => Object.assign(iframe, size)", {"width": width, "height": height}
            )
            frame.wait_for_function(f"innerWidth === {width}")
            expect(figure.locator(f".reglab-{layout}")).to_be_visible()
            frame.wait_for_function(IS_WHOLE_FIGURE_VISIBLE)


def test_a_lecturers_points_work_in_a_sandbox_without_storage(site, page, embed):
    with serve_site(site, CorsHandler) as server:
        page.goto(server.url + LECTURE_PAGE)
        playground = page.locator("#abbildung-spielwiese")
        playground.get_by_role("button", name="Punkt hinzufügen").click()
        expect(playground).to_contain_text("5 Punkte")
        position = get_displayed_position(playground)
        title = "Preis \"netto\" <b>&amp;</b> 'x'"
        playground.locator(".reglab-figure").evaluate("(el, text) => el.ariaLabel = text", title)
        snippet = open_embed_dialog(playground).get_by_label("HTML-Code").input_value()
        page.close()

        frame = embed(snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'))
        assert frame.frame_element().get_attribute("title") == title
        figure = frame.locator("main")
        expect(figure).to_contain_text("5 Punkte")
        assert get_displayed_position(figure) == position
        expect(figure.get_by_text("Alter <b>")).to_be_visible()
        figure.locator(".reglab-point circle").first.press("Delete")
        expect(figure).to_contain_text("4 Punkte")


@pytest.mark.parametrize("sandbox", ["", "allow-scripts"])
def test_a_frame_that_cannot_load_the_script_shows_the_picture_and_says_so(server, embed, sandbox):
    frame = embed(f'<iframe sandbox="{sandbox}" src="{server.url}{PAGE_15}#2,0,0"></iframe>')
    expect(frame.get_by_text("Standbild der Anfangseinstellung")).to_be_visible()
    expect(frame.locator("img")).not_to_have_js_property("naturalWidth", 0)


def test_a_short_or_invalid_position_gives_the_defaults(server, page):
    for fragment, values in [("2", {"degree": 3}), ("%", {}), ("3,0,0,7", {"degree": 4, "lam": 0})]:
        page.goto(f"{server.url}{PAGE_15}#{fragment}")
        wait_for_frame(page.locator("main"), figures.get_scene(15), **values)


@pytest.mark.parametrize(
    ("query", "expected_note"), [("", "Ohne Anmeldung"), ("?lms", "liegt in einer Lernplattform")]
)
def test_the_dialog_says_if_the_address_is_not_public(site, page, query, expected_note):
    with serve_site(site, LoginHandler) as server:
        page.context.add_cookies([{"name": "session", "value": "1", "url": server.url}])
        page.goto(server.url + query)
        dialog = open_embed_dialog(page.locator("#abbildung-spielwiese"))
        expect(dialog.get_by_text(expected_note)).to_be_visible()
        page.goto(dialog.get_by_label("Nur die Adresse").input_value())
        expect(page.get_by_role("slider", name="Grad")).to_be_visible()
        expect(page.get_by_role("link")).to_have_js_property("search", query)
