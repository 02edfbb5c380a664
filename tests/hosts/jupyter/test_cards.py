"""Quizzes, verdicts and the overview in JupyterLab, including restarts, saving and keyboard use."""

import shutil

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglab.markup.headings import format_anchor
from support.course_files import NOTEBOOK_PATHS
from support.jupyterlab import (
    NOTEBOOK_PANEL,
    block_kernel,
    execute_in_kernel,
    execute_lab_command,
    follow_link,
    restart_kernel,
    run_all_cells,
)

QUIZ = 'reglab.quiz("standbild")'
WRONG_ANSWER = 'reglab.check("warm_up", 1)'
FORM = """
from reglab.assessment.card import Card, render_button, render_verdict
from reglab.markup.templates import render_html

NOTES = t'<label>Weg <textarea name="b"></textarea></label>'

class Form(Card):
    key, typed, verdict = "form:", "", ""

    def handle_action(self, action, fields):
        self.typed = fields["a"]
        if action == "check":
            self.verdict = render_verdict("wrong", self.typed)

    def render_html(self):
        field = t'<label>Zahl <input name="a" value="{self.typed}"></label>'
        return render_html([field, render_button("check", "Prüfen"), self.verdict, NOTES])

    render_static_html = render_html

Form()"""


def test_a_restart_shows_no_verdict_and_run_all_brings_the_answers_back(page, run_cells):
    run_cells(QUIZ, WRONG_ANSWER, FORM)
    quiz, feedback, form = (page.locator(".reglab-card").nth(i) for i in range(3))
    expect(form).to_be_visible()
    quiz.get_by_role("radio").nth(1).click()
    expect(quiz.locator(".reglab-verdict")).to_contain_text("Richtig!")
    restart_kernel(page)
    quiz.get_by_role("radio").first.click()
    feedback.get_by_role("button").click()
    form.get_by_label("Zahl").fill("nicht verloren")
    for card in (quiz, feedback, form):
        expect(card.locator(".reglab-note")).to_contain_text("Run All Cells")
    expect(quiz).not_to_contain_text("Richtig!")
    run_all_cells(page)
    expect(quiz.locator(".reglab-verdict")).to_contain_text("Richtig!")
    expect(quiz.get_by_role("radio").nth(1)).to_be_checked()
    expect(form.locator(".reglab-note")).to_be_empty()
    expect(form.get_by_label("Zahl")).to_have_value("nicht verloren")


def test_the_saved_notebook_has_the_answer_and_no_widget(page, run_cells, notebook_directory):
    run_cells(QUIZ)
    page.locator(".reglab-card").get_by_role("radio").nth(1).click()
    expect(page.locator(".reglab-verdict")).to_contain_text("Richtig!")
    execute_lab_command(page, "docmanager:save")
    saved = nbformat.read(
        notebook_directory / page.evaluate(f"{NOTEBOOK_PANEL}.context.path"), as_version=4
    )
    (output,) = saved.cells[1].outputs
    assert set(output.data) == {"text/plain", "text/html"}
    assert "Richtig!" in output.data["text/html"]


def test_by_keyboard_alone(page, run_cells):
    run_cells(QUIZ, WRONG_ANSWER, FORM)
    quiz, feedback, form = (page.locator(".reglab-card").nth(i) for i in range(3))
    expect(form).to_be_visible()
    quiz.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    expect(quiz.locator(".reglab-spoken")).to_contain_text("Richtig!")
    expect(quiz.get_by_role("radio").nth(1)).to_be_focused()

    feedback.get_by_role("button").focus()
    for announcement in ("Hinweis 1 von 2", "Hinweis 2 von 2"):
        page.keyboard.press("Enter")
        expect(feedback.locator(".reglab-spoken")).to_contain_text(announcement)
    page.keyboard.press("Enter")
    expect(feedback.locator(":focus")).to_contain_text("warm_up = 2 + 0.5 * 7")

    field = form.get_by_label("Zahl")
    field.focus()
    with block_kernel(page):
        page.keyboard.type("<b>1\n2")  # the 2 is typed before the reply to Enter
    execute_in_kernel(page, "pass")
    page.keyboard.type("3\n")
    expect(form.locator(".reglab-verdict")).to_contain_text("<b>123")
    expect(field).to_be_focused()
    page.keyboard.type("4")
    expect(form.locator(".reglab-verdict")).to_have_count(0)
    form.get_by_label("Weg").press_sequentially("a\nb")
    expect(form.get_by_label("Weg")).to_have_value("a\nb")


def test_decimal_commas_get_advice_from_the_first_cell_on(page, run_cells):
    run_cells(
        'warm_up = 0,05\nreglab.check("warm_up", warm_up)',
        'theta_by_hand = [0,7, 1,2]\nreglab.check("theta_by_hand", theta_by_hand)',
        'mean_model_loo = {"MSE": 19,5, "R2": ...}\nreglab.check("mean_model_loo", mean_model_loo)',
    )
    expect(page.locator(".reglab-verdict")).to_contain_text(["0,05 das", "0,7 das", "19,5 das"])


def test_the_overview_follows_the_work_and_its_links_stay_in_jupyterlab(
    page, run_cells, notebook_directory
):
    shutil.copy(NOTEBOOK_PATHS[1], notebook_directory)
    run_cells("reglab.progress()", 'reglab.check("grade_by_hand", 3.2)')
    overview = page.locator(".reglab-card").first
    expect(page.locator(".reglab-verdict")).to_contain_text("Richtig!")
    overview.get_by_text("1 Grundlagen").click()
    overview.get_by_role("button", name="Aktualisieren").click()
    expect(overview.get_by_role("listitem").filter(has_text="erledigt")).to_contain_text("1.1:")
    page.evaluate("window.samePage = true")
    link = overview.get_by_role("link", name="Aufgabe 1.4")
    follow_link(link, page.get_by_role("heading", name="Aufgabe 1.4"))
    assert page.evaluate("samePage")


@pytest.mark.parametrize("page", [{"viewport": {"width": 360, "height": 2400}}], indirect=True)
def test_cards_fit_a_phone_and_axe_finds_nothing_light_or_dark(page, run_cells):
    run_cells(QUIZ, WRONG_ANSWER, "reglab.progress()", FORM)
    page.evaluate("jupyterapp.shell.collapseLeft()")
    cards = page.locator(".reglab-card")
    expect(cards).to_have_count(4)
    cards.first.get_by_role("radio").first.click()
    cards.nth(1).get_by_role("button").click()
    cards.nth(2).get_by_text("1 Grundlagen").click()
    expect(cards.nth(1)).to_contain_text("Hinweis 1")
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme
        )
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert Axe().run(page, context=".reglab-card").response["violations"] == []
        assert cards.evaluate_all("all => all.map(c => c.scrollWidth - c.clientWidth)") == [0] * 4


def test_a_link_finds_a_heading_with_any_signs_from_text_and_from_a_card(
    page, run_cells, notebook_directory
):
    heading = r"1.9 Über λ, θ₀ und D\*: Warum? (Vertiefung)"
    texts = ["# Anfang", *["Zeile\n\n" * 20] * 6, f"## {heading}", *["Zeile\n\n" * 20] * 6]
    cells = list(map(nbformat.v4.new_markdown_cell, texts))
    for name in ("Ziel ä.ipynb", "Ziel ö.ipynb"):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), notebook_directory / name
        )
    in_text = f"[dorthin](Ziel%20ä.ipynb#cell-id={cells[7].id})"
    in_card = f"[dorthin](Ziel%20ö.ipynb#{format_anchor(heading)})"
    run_cells(
        f"from IPython.display import Markdown\nMarkdown({in_text!r})",
        f"reglab.quiz(reglab.Quiz({in_card!r}, dict(a='', b=''), 0))",
    )
    expect(page.locator(".reglab-card")).to_be_visible()
    for index in range(2):
        page.get_by_role("link", name="dorthin").nth(index).click()
        expect(page.get_by_role("heading", name="1.9 Über λ")).to_be_in_viewport()
        page.get_by_role("tab", name="test_a_link").click()
