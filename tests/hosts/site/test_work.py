"""Exercises, practice and the exam, and how the student's work is kept."""

import json
import re
import runpy

from playwright.sync_api import expect

import reglab
from reglab.course.exercises.chapter_02 import EXERCISES
from support.website import (
    LECTURE_PAGE,
    enter_code,
    locate_card,
    open_site_page,
    submit_code,
    wait_until_interactive,
)

START, CHAPTER, EXAM = "index.html", "02_evaluation.html", "09_pruefung.html"
KEY = "exercise:warm_up"


def export_answers(page):
    with page.expect_download() as download:
        page.locator("footer").get_by_role("button", name="als Datei sichern").click()
    return json.loads(download.value.path().read_bytes())


def import_text(page, text):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("footer [type=file]").set_input_files(file)


def test_invalid_code_gets_a_message_and_an_endless_loop_loses_nothing(server, page):
    open_site_page(page, server.url + START)
    exercise = locate_card(page, KEY)
    for code, message in [
        ("warm_up = 5,5", "Dezimalpunkt"),
        ("warm_up = 0,05", "Dezimalpunkt"),
        ("a = 1\nwarm_up = a / 0", "Zeile 2: warm_up = a / 0"),
        ("warm_up = (1", "Zeile 1"),
        ("", "'warm_up' is not defined"),
        ("import pandas", "weder pandas noch matplotlib"),
        ("raise SystemExit", "SystemExit"),
        ("assert False, '<b>nein</b>'", "<b>nein</b>"),
        ("def f():\n    return f()\nf()", "RecursionError"),
        ("print('<i>x</i>' * 9999)\nwarm_up = 1", "<i>x</i><i>"),
    ]:
        enter_code(exercise, code) if code else exercise.locator(".cm-content").clear()
        page.keyboard.press("Shift+Enter")
        expect(exercise).not_to_have_attribute("aria-busy", "true")
        expect(
            exercise.locator(".reglab-card, .site-printed").filter(has_text=message)
        ).to_be_visible()

    submit_code(exercise, "while True:\n    print(1)")
    exercise.get_by_role("button", name="Hinweis zeigen").click()
    page.get_by_role("slider").first.press("End")
    exercise.get_by_role("button", name="Anhalten").click()
    expect(exercise).to_contain_text("Angehalten")
    expect(exercise.locator(".cm-content")).to_contain_text("while True")
    expect(page.locator(".reglab-veil").first).to_be_empty()
    expect(exercise).to_contain_text("Hinweis 1 von")

    page.reload()  # must not run the loop again
    wait_until_interactive(page)
    expect(exercise.locator(".cm-content")).to_contain_text("while True")
    expect(exercise).to_contain_text("Hinweis 1 von")
    submit_code(exercise, "warm_up = 5.5")
    expect(exercise).to_contain_text("Richtig!")
    page.keyboard.press("Shift+Tab")
    expect(exercise.locator(".cm-content")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(exercise.get_by_role("button", name="Zelle ausführen")).to_be_focused()


def test_two_tabs_share_the_work_and_a_file_carries_it(server, page, new_page):
    second = page.context.new_page()
    for tab in (page, second):
        open_site_page(tab, server.url + START)
    submit_code(locate_card(page, KEY), "warm_up = 5.5")
    expect(locate_card(second, KEY)).to_contain_text("warm_up = 5.5")
    expect(locate_card(second, KEY)).to_contain_text("Richtig!")
    open_site_page(second, server.url + CHAPTER)
    submit_code(locate_card(second, "exercise:r2_by_hand"), "r2_by_hand = 9")
    page.evaluate("""localStorage["reglab:exercise:r2_by_hand"] = "{damaged" """)
    saved = export_answers(page)
    assert saved["reglab"] == 1 and saved["states"][KEY]["done"]
    assert saved["states"]["code:exercise:r2_by_hand"] == {"text": "r2_by_hand = 9"}

    other = new_page()
    open_site_page(other, server.url + START)
    exercise, notes = locate_card(other, KEY), other.locator(".site-notes")
    enter_code(exercise, "warm_up = 7")
    for text in ("", "[1]", '{"reglab": 1, "states": {"a": 1}}', '{"reglab": 2, "states": {}}'):
        import_text(other, text)
        expect(notes).to_contain_text("Nichts wurde geändert")
    other.once("dialog", lambda dialog: dialog.dismiss())
    import_text(other, json.dumps(saved))
    expect(exercise).to_contain_text("schon einmal gelöst")
    expect(exercise).to_contain_text("warm_up = 7")
    other.on("dialog", lambda dialog: dialog.accept())
    import_text(other, json.dumps(saved))
    expect(exercise).to_contain_text("warm_up = 5.5")
    other.get_by_role("button", name="Antworten löschen").click()
    expect(exercise).to_contain_text("warm_up = ...")


def test_an_exam_goes_on_after_a_reload_and_links_to_the_sections(server, page):
    open_site_page(page, server.url + EXAM)
    practice, exam = locate_card(page, "practice:"), locate_card(page, "exam:")
    practice.get_by_role("button", name="Lösungsweg zeigen").click()
    expect(practice).to_contain_text("Lösungsweg")
    task = practice.locator("h3").inner_text()
    exam.get_by_role("button", name="Klausur beginnen").click()
    field = exam.locator("input:not([type]), textarea").first
    field.fill("1/2")
    page.wait_for_function("localStorage['reglab:exam:any'].includes('1/2')")
    page.reload()
    wait_until_interactive(page)
    expect(field).to_have_value("1/2")
    expect(practice.locator("h3")).to_have_text(task)
    exam.get_by_role("button", name="Abgabe").first.click()
    exam.locator("[data-action=hand-in]").click()
    link = exam.get_by_role("link").first
    url = link.evaluate("link => link.href")
    link.click()
    expect(page).to_have_url(url)
    expect(page.locator("section:has(> :target) > h2")).to_be_in_viewport()


def test_a_lecturers_templates_are_live_and_keep_their_answers(site, server, page):
    open_site_page(page, server.url + LECTURE_PAGE)
    practice, exam = locate_card(page, "practice:own"), locate_card(page, "exam:4:own")
    template = runpy.run_path(str(site.parent / "eigene" / "eigene_aufgaben.py"))["rmse"]
    residuals = re.search(
        r"Residuen, in .*: (.*)\.", reglab.practice(template, 3).attempt.task.text
    )[1]
    expect(practice).to_contain_text(residuals)  # as in CPython
    values = residuals.replace("−", "-").replace(",", ".").split(";")
    mse = sum(float(value) ** 2 for value in values) / 4
    practice.locator("input").first.fill(str(4 * mse))
    page.keyboard.press("Enter")
    expect(practice).to_contain_text("Das ist erst die Summe.")
    practice.locator("input").first.fill(str(mse))
    practice.locator("input").last.fill(f"{mse**0.5:.2f}")
    practice.get_by_label("Die Einheit").select_option("der RMSE")
    practice.get_by_role("button", name="Prüfen").click()
    expect(practice).to_contain_text("Alles richtig.")

    exam.get_by_role("button", name="Klausur beginnen").click()
    exam.locator(".reglab-pages button").nth(-2).click()
    expect(exam).to_contain_text("Eine Potenz")
    x = int(re.search(r"Quadrieren Sie (\d+)", exam.inner_text())[1])
    exam.get_by_label("Potenz").fill(str(x * x))
    exam.get_by_role("button", name="Weiter zur Abgabe").click()
    exam.locator("[data-action=hand-in]").click()
    expect(exam).to_contain_text("Auswertung: 1 von")
    page.reload()
    wait_until_interactive(page)
    expect(practice).to_contain_text("Alles richtig.")
    expect(exam).to_contain_text(re.compile("Auswertung: 1 von.*Die Steigung"))


def test_the_start_page_counts_what_is_done(server, page):
    open_site_page(page, server.url + CHAPTER)
    exercise = locate_card(page, "exercise:dealt_folds")
    submit_code(exercise, EXERCISES["dealt_folds"].code)
    expect(exercise).to_contain_text("Richtig!")
    open_site_page(page, server.url)
    chapter = page.locator(".reglab-chapter", has_text="2 Evaluation")
    expect(chapter.locator("summary")).to_contain_text("1 von")
    assert chapter.locator("a").first.get_attribute("href").startswith("02_evaluation.html#")
