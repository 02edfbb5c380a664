"""Answers in the browser survive `localStorage.clear()`, a closed tab and an upgrade."""

import json

import pytest
from playwright.sync_api import expect

from support.website import enter_code, locate_card, open_site_page, submit_code

KEY = "exercise:warm_up"
SOLUTION = "warm_up = 5.5"
FIELD = "input:not([type]), textarea"
RELEASED_STATES = {
    KEY: {"done": True, "hints": 1},
    f"code:{KEY}": {"text": SOLUTION},
    "quiz:of_another_course": {"done": False, "picked": 2},
}
WRITE_RELEASED_ITEMS = """(states) => {
    for (const [key, state] of Object.entries(states)) {
        localStorage.setItem("reglab:" + key, JSON.stringify({ version: 1, state }));
    }
}"""
COUNT_RECORDS = """() => new Promise((resolve) => {
    indexedDB.open("reglab").onsuccess = ({ target: { result: database } }) => {
        const request = database.transaction("states").objectStore("states").count();
        request.onsuccess = () => (database.close(), resolve(request.result));
    };
})"""
BLOCK = """Object.defineProperty(window, "%s", {
    get() { throw new DOMException("refused", "SecurityError") } })"""
FILL_LOCAL_STORAGE = """for (let size = 1 << 22, i = 0; size; ) {
    try { localStorage.setItem(i++, "x".repeat(size)) } catch { size >>= 1 } }"""
ABORT_WRITES = "IDBTransaction.prototype.commit = IDBTransaction.prototype.abort"


def open_host_page(page, server):
    """Navigate to a page of the same origin that does not belong to the site."""
    url = server.url + "host.html"
    html = '<link rel="icon" href="data:,">'
    page.route(url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(url)


def solve_warm_up(page):
    submit_code(locate_card(page, KEY), SOLUTION)
    expect(locate_card(page, KEY)).to_contain_text("Richtig!")


def export_states(page, container="footer"):
    with page.expect_download() as download:
        page.locator(container).get_by_role("button", name="als Datei sichern").click()
    return json.loads(download.value.path().read_bytes())["states"]


def test_answers_survive_a_login_that_clears_local_storage(server, page):
    open_site_page(page, server.url)
    solve_warm_up(page)
    host_page = page.context.new_page()
    open_host_page(host_page, server)
    host_page.evaluate("localStorage.clear()")
    assert export_states(page).get(KEY, {}).get("done")
    open_site_page(host_page, server.url)
    expect(locate_card(host_page, KEY)).to_contain_text(SOLUTION)


def test_released_items_are_migrated_whole(server, page):
    open_host_page(page, server)
    page.evaluate(WRITE_RELEASED_ITEMS, RELEASED_STATES)
    newer_item = '{"version": 2, "state": {}}'
    page.evaluate("(item) => (localStorage['reglab:quiz:newer'] = item)", newer_item)
    page.goto(server.url + "website.html")
    assert export_states(page) == RELEASED_STATES
    assert page.evaluate("localStorage['reglab:quiz:newer']") == newer_item
    page.evaluate("localStorage.clear()")
    page.reload()
    assert export_states(page) == RELEASED_STATES


def test_a_released_draft_is_restored_and_a_new_one_survives_closing_the_tab(server, page):
    open_site_page(page, server.url + "09_pruefung.html")
    exam = locate_card(page, "exam:")
    exam.get_by_role("button", name="Klausur beginnen").click()
    draft = json.dumps({exam.locator(FIELD).first.get_attribute("name"): "3/7"})
    open_host_page(page, server)
    page.evaluate("(draft) => (sessionStorage['reglab-draft-1 exam:any'] = draft)", draft)
    open_site_page(page, server.url + "09_pruefung.html")
    expect(exam.locator(FIELD).first).to_have_value("3/7")

    second = page.context.new_page()
    page.evaluate("window.setTimeout = () => 1")  # the text is never reported to Python
    exam.locator(FIELD).first.fill("17/23")
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    open_site_page(second, server.url + "09_pruefung.html")
    expect(locate_card(second, "exam:").locator(FIELD).first).to_have_value("17/23")


@pytest.mark.parametrize(
    "script", [BLOCK % "localStorage", FILL_LOCAL_STORAGE], ids=["blocked", "full"]
)
def test_answers_are_kept_without_local_storage(server, new_page, script):
    page = new_page(expected_errors=["refused"])  # the theme's script does not catch it
    page.add_init_script(script)
    open_site_page(page, server.url)
    solve_warm_up(page)
    assert page.evaluate(COUNT_RECORDS) == 2
    page.goto(server.url + "website.html")
    assert export_states(page)[KEY]["done"]
    expect(page.locator(".site-notes")).to_be_empty()


@pytest.mark.parametrize(
    "script",
    [BLOCK % "indexedDB", ABORT_WRITES, "if (self === top) indexedDB.open('reglab', 2)"],
    ids=["blocked", "aborted", "newer"],
)
def test_a_failing_database_is_reported_and_loses_nothing(server, page, script):
    page.add_init_script(script)
    open_site_page(page, server.url)
    solve_warm_up(page)
    expect(page.locator(".site-notes")).to_contain_text("speichert Ihre Antworten nicht")
    assert export_states(page, ".site-notes")[KEY]["done"]
    page.goto(server.url + "website.html")
    assert export_states(page)[KEY]["done"]


def test_a_deleted_database_is_reported_and_the_next_change_restores_it(server, page):
    open_site_page(page, server.url)
    solve_warm_up(page)
    page.evaluate("localStorage.clear(), void indexedDB.deleteDatabase('reglab')")
    expect(page.locator(".site-notes")).to_contain_text("speichert Ihre Antworten nicht")
    enter_code(locate_card(page, KEY), "warm_up = 6")
    expect(page.locator(".site-notes")).to_be_empty()
    page.evaluate("localStorage.clear()")
    page.goto(server.url + "website.html")
    assert export_states(page)[KEY]["done"]
