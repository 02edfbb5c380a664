"""One click on a link into a chapter that is not open yet shows its section."""

import re

import pytest
from playwright.sync_api import expect

from support.jupyterlab import NOTEBOOK_PANEL, execute_lab_command, follow_link, open_notebook


@pytest.fixture(autouse=True)
def open_start_page(page, make_notebook_url):
    open_notebook(page, make_notebook_url("Übung 1/00_start.ipynb"))
    yield
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def test_markdown_links_on_a_machine_that_is_never_idle(page):
    start_page = page.locator(".jp-Notebook").first
    expect(start_page.locator("td", has_text="voller Spaltenrang")).not_to_have_count(0)
    page.evaluate("void (window.requestIdleCallback = () => 0)")
    for section in ("1.8", "6.3"):  # a link to a heading, and one to a cell id
        link = start_page.locator(f'a:text-is("{section}")').last
        follow_link(link, page.locator("h2", has_text=re.compile(f"^{section} ")))
        page.locator("#jp-main-dock-panel .lm-TabBar-tab", has_text="00_start").click()


def test_a_progress_link_in_the_untrusted_start_page(page):
    for source in ("import reglab", "reglab.progress()"):
        page.locator(".jp-CodeCell .cm-content", has_text=source).first.click()
        execute_lab_command(page, "notebook:run-cell")
    overview = page.locator(".reglab-card")
    overview.get_by_text("6 Bias").click()
    link = overview.get_by_role("link", name="Aufgabe 6.5")
    follow_link(link, page.locator("h3", has_text="Aufgabe 6.5"))
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    assert page.evaluate(
        f"[...{NOTEBOOK_PANEL}.model.cells].some(cell => cell.type == 'code' && !cell.trusted)"
    )
