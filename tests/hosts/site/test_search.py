"""The search leads to sections, and previews only course text."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.website import PHONE_OPTIONS, wait_until_interactive


def search_for(page, server, query):
    page.goto(f"{server.url}search.html?q={quote(query)}")
    return page.locator("ul.search > li")


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("Überanpassung", "Überanpassung mit Daten heilen"),
        ("ueberanpassung", "Verzerrung und Varianz"),
        ("Ausreißer", "Ausreißer und Hebelpunkte"),
        ("ausreisser", "Ausreißer und Hebelpunkte"),
        ("Lernrate", "Die Lernrate wählen"),
    ],
)
def test_a_top_result_opens_the_section(query, heading, server, new_page):
    page = new_page(**PHONE_OPTIONS)
    results = search_for(page, server, query)
    expect(results.first.locator("p")).to_be_visible()
    assert not re.search(
        "als Datei geöffnet|ließen sich nicht|JavaScript", page.inner_text("ul.search")
    )
    titles = results.get_by_role("link").all_inner_texts()
    assert any(heading in title for title in titles[:3]), titles
    results.get_by_role("link", name=heading).tap()
    wait_until_interactive(page)
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()


def test_the_search_works_by_keyboard_and_back_returns_to_the_results(server, page):
    page.goto(server.url + "website.html")
    page.get_by_role("textbox", name="Suche").press_sequentially("Hebelpunkten")
    page.keyboard.press("Enter")
    status = page.locator("article").get_by_role("status")
    expect(status).to_contain_text("Treffer für „Hebelpunkten“")
    expect(page.get_by_role("searchbox")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Ausreißer und Hebelpunkte")).to_be_in_viewport()
    page.go_back()
    expect(status).to_contain_text("Treffer für „Hebelpunkten“")


@pytest.mark.parametrize("query", ["Webserver", "Quantencomputer", "<b>Zebra</b>"])
def test_hidden_notices_and_unknown_words_have_no_results(query, server, page):
    results = search_for(page, server, query)
    expect(page.locator("article")).to_contain_text(f"Keine Treffer für „{query}“.")
    expect(results).to_have_count(0)


def test_code_is_found_but_not_previewed(server, page):
    results = search_for(page, server, "column_stack")
    expect(results.get_by_role("link", name="3.3 Eine Spalte mehr")).to_be_visible()
    expect(page.locator("ul.search")).not_to_contain_text("print(")


def test_a_lecturers_page_is_found(server, page):
    search_for(page, server, "Siehe dort").get_by_role("link", name="10 Übung #1").click()
    expect(page.locator("h1")).to_contain_text("10 Übung #1")


@pytest.mark.parametrize("path", ["pagefind.js", ".pf_fragment", ".pf_index", ".pf_meta"])
def test_a_missing_index_file_is_reported(path, server, new_page):
    # Without its metadata, Pagefind also rejects a promise that it does not return.
    errors = ["Pagefind: WASM Error (No pointer)"] if path == ".pf_meta" else []
    page = new_page(expected_errors=errors)
    server.failing_paths.add(path)
    search_for(page, server, "Lernrate")
    expect(page.locator("article")).to_contain_text("Die Suche ließ sich nicht laden")


def test_the_site_ships_one_search_with_its_licence(site):
    assert not [*site.rglob("searchindex.js"), *site.rglob("searchtools.js")]
    assert re.search(r"Copyright .*Pagefind", (site / "lizenzen.txt").read_text(encoding="utf-8"))
