"""Practice and exam in JupyterLab, including reloads, restarts and keyboard use."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglab.assessment.store import PROGRESS_DIRECTORY_NAME
from reglab.course.practice.catalogue import CATALOGUE
from support.course_files import NOTEBOOK_PATHS
from support.jupyterlab import (
    execute_lab_command,
    follow_link,
    open_notebook,
    restart_kernel,
    run_all_cells,
)
from support.waiting import wait_until


@pytest.fixture
def card(page):
    return page.locator(".reglab-card")


def click_button(card, name):
    card.get_by_role("button", name=name, exact=True).click()


def wait_until_stored(notebook_directory, text):
    directory = notebook_directory / PROGRESS_DIRECTORY_NAME
    wait_until(lambda: any(text in path.read_text() for path in directory.glob("*.json")))


def find_serious_violations(page):
    violations = Axe().run(page, context=".reglab-card").response["violations"]
    return [
        violation["id"]
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def test_practice_by_keyboard_alone(page, run_cells, card):
    run_cells('reglab.practice("normalengleichungen", 1)')  # x = −1, 1, 2 and y = 3, 4, 8
    card.get_by_label("XᵀX, rechts oben").click()
    for answer in ("2", "4", "15", "17", "4,0", "3/2"):
        page.keyboard.type(answer)
        page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(card.locator(".reglab-spoken")).to_contain_text("Richtig: 5 von 6")
    expect(card.locator("form")).to_contain_text("erst quadrieren")
    expect(card.get_by_label("Steigung")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(card.get_by_role("heading", name="Lösungsweg")).to_be_focused()
    assert find_serious_violations(page) == []
    card.get_by_role("button", name="Neue Aufgabe").press("Enter")
    expect(card.get_by_role("heading", name="Nr. 2")).to_be_focused()
    expect(card.get_by_label("Steigung")).to_have_value("")


@pytest.mark.parametrize("page", [{"viewport": {"width": 400, "height": 800}}], indirect=True)
def test_every_topic_fits_a_narrow_window(page, run_cells, card):
    run_cells("reglab.practice(seed=1)")
    page.evaluate("jupyterapp.shell.collapseLeft()")
    for number, topic in enumerate(list(CATALOGUE.topics)[1:], start=2):
        card.get_by_label("Thema").select_option(topic)
        expect(card.locator("h3")).to_contain_text(f"Nr. {number}")
        card.get_by_role("button", name="zeigen").dispatch_event("click")
        expect(card.locator("h4")).to_have_count(1)
        assert card.evaluate("card => card.scrollWidth - card.clientWidth") <= 1, topic


def test_a_typed_exam_survives_run_all_reload_and_restart(
    page, run_cells, card, notebook_directory
):
    run_cells("reglab.exam()")
    click_button(card, "Klausur beginnen")
    field = card.get_by_role("textbox").first
    field.fill("4711")
    wait_until_stored(notebook_directory, "4711")
    run_all_cells(page)
    expect(field).to_have_value("4711")

    field.fill("4712")
    wait_until_stored(notebook_directory, "4712")
    execute_lab_command(page, "docmanager:save")
    open_notebook(page, page.url)
    run_all_cells(page)
    expect(field).to_have_value("4712")

    restart_kernel(page)
    field.fill("4713")  # the new kernel has no widget yet
    expect(card.locator(".reglab-note")).to_contain_text("Run All Cells")
    run_all_cells(page)
    wait_until_stored(notebook_directory, "4713")
    expect(field).to_have_value("4713")


def test_hand_in_mark_oneself_and_follow_a_link(page, run_cells, card, notebook_directory):
    shutil.copy(NOTEBOOK_PATHS[1], notebook_directory)
    run_cells("reglab.exam(1)")
    click_button(card, "Klausur beginnen")
    expect(card.get_by_role("heading", name="Aufgabe 1:")).to_be_focused()
    click_button(card, "Abgabe")
    click_button(card, "Klausur abgeben")
    expect(card.get_by_role("heading", name="Auswertung: 0 von 60")).to_be_focused()
    assert find_serious_violations(page) == []
    card.get_by_role("button", name="bewerten").first.click()
    card.get_by_role("checkbox").first.check()
    points = next(n for task in CATALOGUE.compose_exam(1) for n in task.rubric.values())
    expect(card).to_contain_text(f"{points} von 60 Punkten")
    click_button(card, "Auswertung")
    # The task's page has such links too, and stays until Python has answered.
    expect(card.get_by_role("heading", name=f"Auswertung: {points} von 60")).to_be_visible()
    link = card.get_by_role("link", name=re.compile(r"^1\.")).first
    follow_link(link, page.get_by_role("heading", name=link.inner_text()))
