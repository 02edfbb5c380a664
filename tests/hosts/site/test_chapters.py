"""Every figure, exercise and quiz of each chapter, in the browser's Python against this one."""

import base64
import json
import pickle
import re
from html import unescape

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reglab.assessment.grading.solution import run_solution
from reglab.course import figures
from reglab.hosts.site.browser.page_names import get_page_name
from reglab.interactive.controls import Control
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.registry import collect_by_chapter, merge_chapters
from reglab.resources import NOTEBOOKS
from support.figure_driver import encode_position
from support.live_figure import NORMALIZE_SLOTS, locate_control, wait_for_frame
from support.website import (
    PHONE_OPTIONS,
    block_prerendered_frames,
    locate_card,
    open_site_page,
    read_figure_data,
    read_prerendered_frames,
    submit_code,
)

EXERCISES = merge_chapters(collect_by_chapter("reglab.course.exercises", "EXERCISES"))
QUIZZES = merge_chapters(collect_by_chapter("reglab.course.exercises", "QUIZZES"))
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
HORIZONTAL_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.parametrize("stem", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_all_that_a_chapter_holds_works(stem, site, server, page):
    block_prerendered_frames(page)
    open_site_page(page, f"{server.url}{get_page_name(stem)}.html")
    notebook = json.loads((NOTEBOOKS / f"{stem}.ipynb").read_bytes())
    code = "\n".join(
        "".join(cell["source"])
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and "notebook-only" not in cell["metadata"].get("tags", [])
    )
    code += "".join(re.findall("<!-- website: .*", "".join(notebook["cells"][0]["source"])))
    figure_locators = page.locator(".site-figure").all()
    # `plot_fit` draws a table that the cell defines, so the site shows its static output.
    assert len(figure_locators) == len(
        re.findall(r"(?:reglab\.figure|\.playground|\.plot_(?!fit)\w+)\(", code)
    )
    for figure in figure_locators:
        check_control_limits(site, figure)
    for name in re.findall(r'reglab\.check\("(\w+)"', code):
        solve_exercise(locate_card(page, f'exercise:{name}"'), name)
    for name in re.findall(r'reglab\.quiz\("(\w+)"', code):
        quiz = locate_card(page, f'quiz:{name}"')
        quiz.get_by_role("radio").nth(QUIZZES[name].right).check()
        expect(quiz.locator(".reglab-verdict")).to_contain_text("Richtig!")

    assert find_serious_violations(page) == []
    page.set_viewport_size(PHONE_OPTIONS["viewport"])
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".reglab-narrow")).to_have_count(len(figure_locators))
    assert page.evaluate(HORIZONTAL_OVERFLOW) == 0
    assert find_serious_violations(page) == []


def find_serious_violations(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def check_control_limits(site, figure):
    """Compare Pyodide's frames with the prerendered ones, which must be this Python's too."""
    data = read_figure_data(site, figure)
    prerendered_frames = read_prerendered_frames(site, data, narrow=False)
    source, start = pickle.loads(base64.b64decode(data["scene"]))
    scene = figures.get_scene(source).replace_defaults(start)
    renderer = FrameRenderer(scene, data["layouts"].__getitem__)
    figure.evaluate("figure => figure.querySelectorAll('details').forEach(d => (d.open = true))")
    controls = {name: c for name, c in scene.controls.items() if isinstance(c, Control)}
    for name, control in controls.items():
        for step in (0, len(control.values) - 1):
            set_control(figure, control, step)
            values = {name: control.values[step]}
            wait_for_frame(figure, scene, **values)
            slots = prerendered_frames[json.dumps(encode_position(scene, values))]["slots"]
            native_slots = renderer.render_frame(scene.defaults | values)["slots"]
            for actual_html, expected_html in zip(slots, native_slots, strict=True):
                assert_html_close(actual_html, expected_html, f"{source}: {values}")
            for actual_html, expected_html in figure.evaluate(NORMALIZE_SLOTS, slots):
                assert_html_close(actual_html, expected_html, f"{source}: {values}")
        set_control(figure, control, control.default_step)


def set_control(figure, control, step):
    element = locate_control(figure, control)
    if control.kind == "choice":
        element.select_option(index=step)
    elif control.kind == "switch":
        element.set_checked(bool(step))
    else:
        element.fill(str(step))


def assert_html_close(actual_html, expected_html, description):
    """Assert equal text, and coordinates that differ by at most 1 (a tenth of a point)."""
    if actual_html == expected_html:
        return
    assert unescape(re.sub("<.*?>", "|", actual_html)) == unescape(
        re.sub("<.*?>", "|", expected_html)
    ), description
    actual_numbers, expected_numbers = (
        np.array(NUMBER.findall(html), float) for html in (actual_html, expected_html)
    )
    np.testing.assert_allclose(
        actual_numbers, expected_numbers, atol=1.01, rtol=0, err_msg=description
    )


def solve_exercise(card, name):
    exercise, mode = EXERCISES[name], json.loads(card.get_attribute("data-card"))["mode"]
    beyond_numpy = re.search(r"\b(pd|plt|ax)\.|reglab\.load|pandas|matplotlib", exercise.code)
    verdict = card.locator(".reglab-verdict")
    if mode == "notebook":
        assert beyond_numpy or any("pandas" in str(type(a)) for t in exercise.trials for a in t)
        expect(verdict).to_contain_text("nur im Notebook")
        return
    assert mode == "run" or (beyond_numpy and not exercise.trials), name
    with np.printoptions(legacy="1.25"):  # plain numbers, as a student would type them
        typed = f"{name} = {run_solution(name, exercise)!r}".replace("array(", "np.array(")
    submit_code(card, exercise.code if mode == "run" else typed)
    expect(verdict).to_contain_text("Richtig!")
