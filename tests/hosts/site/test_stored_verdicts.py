"""What an exercise says about stored work, and how it uses the code of earlier exercises."""

import json

from playwright.sync_api import expect

from reglab.course.exercises.chapter_01 import EXERCISES
from support.website import (
    enter_code,
    locate_card,
    open_site_page,
    submit_code,
    wait_until_interactive,
)

KEY = "exercise:warm_up"
DESCENT_LOOP = """
def descent_loop(X_D, y, rate, steps):
    thetas = [np.zeros(X_D.shape[1])]
    for _ in range(steps):
        thetas.append(descent_step(X_D, y, thetas[-1], rate))
    return thetas[-1], [np.sum((X_D @ theta - y) ** 2) for theta in thetas]
"""


def reload_page(page):
    page.reload()
    wait_until_interactive(page)


def test_a_verdict_shows_in_a_second_tab_and_after_a_reload_until_the_code_changes(server, page):
    second = page.context.new_page()
    for tab in (second, page):
        open_site_page(tab, server.url)
    exercise = locate_card(page, KEY)
    verdict, second_verdict = (
        locate_card(tab, KEY).locator(".reglab-verdict") for tab in (page, second)
    )
    submit_code(exercise, "warm_up = 5,5")
    expect(second_verdict).to_contain_text("Dezimalpunkt")
    submit_code(exercise, "print('ausgeführt')\nwarm_up = 5.5")
    expect(second_verdict).to_contain_text("Richtig!")
    reload_page(page)
    expect(verdict).to_contain_text("Richtig!")
    expect(exercise.locator(".site-printed")).to_be_empty()

    enter_code(exercise, "warm_up = 6")
    for tab_verdict in (verdict, second_verdict):
        expect(tab_verdict).to_contain_text(
            "schon einmal gelöst. Seit der letzten Prüfung haben Sie"
        )
    page.keyboard.press("ControlOrMeta+z")
    expect(verdict).to_contain_text("Richtig!")

    page.route("**/course.bin", lambda route: route.abort())
    page.reload()
    expect(exercise).to_contain_text("Ihr gespeicherter Stand erscheint")
    expect(exercise).not_to_contain_text("noch offen")


def test_an_imported_answer_without_a_verdict_counts_as_solved(server, page):
    open_site_page(page, server.url)
    states = {KEY: {"done": True, "hints": 0}, f"code:{KEY}": {"text": "warm_up = 5.5"}}
    content = json.dumps({"reglab": 1, "states": states}).encode()
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
    page.locator("footer [type=file]").set_input_files(file)
    verdict = locate_card(page, KEY).locator(".reglab-verdict")
    expect(verdict).to_contain_text("schon einmal gelöst")
    expect(verdict).not_to_contain_text("noch offen")


def test_an_exercise_calls_the_students_function_from_an_earlier_one(server, page):
    open_site_page(page, server.url + "01_grundlagen.html")
    step = locate_card(page, "exercise:descent_step")
    descent = locate_card(page, "exercise:descent_loop")
    enter_code(locate_card(page, "exercise:theta_by_hand"), "while True: pass")
    submit_code(step, EXERCISES["descent_step"].code)
    expect(step).to_contain_text("Richtig!")
    reload_page(page)
    submit_code(descent, DESCENT_LOOP)
    expect(descent.locator(".site-printed")).to_contain_text("Ihr Code für descent_step")
    expect(descent.locator(".reglab-verdict")).to_contain_text("Richtig!")
