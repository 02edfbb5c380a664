"""Ctrl+S in JupyterLab saves what is on screen, and a playground's points outlast the kernel."""

import base64

import nbformat
from playwright.sync_api import expect

from reglab.course import figures
from reglab.interactive import static_output
from support.jupyterlab import (
    NOTEBOOK_PANEL,
    block_kernel,
    execute_in_kernel,
    restart_kernel,
    run_all_cells,
)
from support.waiting import wait_until

PICKER = """import pandas as pd
reglab.pick_columns(pd.DataFrame({"a": [1, 5, 2], "b": [4, 1, 9], "c": [3, 8, 1]}))"""
FORM = """
from reglab.assessment.card import Card
from reglab.markup.templates import render_html

class Form(Card):
    text = ""

    def handle_action(self, action, fields):
        self.text = fields["text"]

    def render_html(self):
        return render_html(t'<label>Text <input name="text"></label>')

    def render_static_html(self):
        return render_html(t"<p>{self.text}</p>")

Form()"""


def read_notebook(page, notebook_directory):
    return nbformat.read(
        notebook_directory / page.evaluate(f"{NOTEBOOK_PANEL}.context.path"), as_version=4
    )


def save_by_keyboard(page, notebook_directory):
    """Press Ctrl+S once, and return the notebook as the first completed save wrote it."""
    start_save(page)
    return wait_for_save(page, notebook_directory)


def start_save(page):
    page.evaluate(f"""() => {{
        window.isSaved = false;
        const {{saveState}} = {NOTEBOOK_PANEL}.context;
        saveState.connect((_, state) => {{ isSaved ||= state == "completed" }});
    }}""")
    page.keyboard.press("Control+s")


def wait_for_save(page, notebook_directory):
    page.wait_for_function("isSaved", timeout=20_000)
    return read_notebook(page, notebook_directory)


def get_output_data(notebook, cell_index):
    (output,) = notebook.cells[cell_index].outputs
    return output.data


def has_png(notebook, scene, **values):
    expected_png = static_output.render_png(scene, scene.defaults | values)
    return base64.b64decode(get_output_data(notebook, 1)["image/png"]) == expected_png


def add_point(figure, expected_count):
    figure.get_by_role("button", name="Punkt hinzufügen").click()
    expect(figure).to_contain_text(f"{expected_count} Punkte")


def wait_for_points(page, expression, expected_count):
    wait_until(
        lambda: execute_in_kernel(page, f"print(len({expression}.x))") == str(expected_count)
    )


def test_ctrl_s_saves_from_each_kind_of_card(page, run_cells, notebook_directory):
    run_cells('reglab.quiz("standbild")', PICKER, FORM, "reglab.upload()")
    expect(page.locator(".reglab-card")).to_have_count(4)
    page.get_by_role("radio").nth(1).click()
    assert "Richtig!" in get_output_data(save_by_keyboard(page, notebook_directory), 1)["text/html"]
    page.get_by_role("checkbox", name="a", exact=True).click()
    assert (
        "Merkmale: b<"
        in get_output_data(save_by_keyboard(page, notebook_directory), 2)["text/html"]
    )
    page.get_by_label("Text", exact=True).press_sequentially("dd x")
    assert (
        get_output_data(save_by_keyboard(page, notebook_directory), 3)["text/html"] == "<p>dd x</p>"
    )
    page.get_by_role("button", name="Datei hochladen").focus()
    assert len(save_by_keyboard(page, notebook_directory).cells) == 5


def test_keys_in_a_control_run_no_cell_command(page, run_cells):
    run_cells("reglab.figure(15)", "reglab.upload()", PICKER, 'reglab.quiz("standbild")', FORM)
    controls = [
        page.locator(".reglab-figure").get_by_role("slider").first,
        page.get_by_role("button", name="Datei hochladen"),
        page.get_by_label("Zielvariable"),
        page.get_by_role("radio").first,
        page.get_by_label("Text", exact=True),
    ]
    expect(controls[-1]).to_be_visible()
    page.evaluate("""() => {
        window.commandIds = [];
        jupyterapp.commands.commandExecuted.connect((_, {id}) => commandIds.push(id));
    }""")
    for control in controls:
        control.focus()
        for key in (*"abxmdd00", "ArrowDown", "Shift+ArrowUp", "Control+Backspace", "Control+a"):
            page.keyboard.press(key)
        assert page.evaluate("commandIds.filter(id => /^(notebook|kernelmenu):/.test(id))") == []
    controls[0].press("Shift+Enter")
    page.wait_for_function("commandIds.some(id => /run/.test(id))")


def test_a_save_right_after_a_move_has_the_slider_position(page, run_cells, notebook_directory):
    run_cells("reglab.figure(15)")
    slider = page.locator(".reglab-figure").get_by_role("slider", name="Grad")
    slider.focus()
    save_by_keyboard(page, notebook_directory)
    slider.press("Home")
    assert page.evaluate(f"{NOTEBOOK_PANEL}.context.model.dirty")
    assert has_png(save_by_keyboard(page, notebook_directory), figures.get_scene(15), degree=1)
    assert not page.evaluate(f"{NOTEBOOK_PANEL}.context.model.dirty")
    page.get_by_role("button", name="Zurücksetzen").click()
    assert has_png(save_by_keyboard(page, notebook_directory), figures.get_scene(15))


def test_a_busy_kernel_does_not_block_the_save_and_completes_it_later(
    page, run_cells, notebook_directory
):
    run_cells("reglab.figure(15)")
    slider = page.locator(".reglab-figure").get_by_role("slider", name="Grad")
    slider.focus()
    with block_kernel(page):
        slider.press("Home")
        assert has_png(save_by_keyboard(page, notebook_directory), figures.get_scene(15))
    wait_until(
        lambda: has_png(read_notebook(page, notebook_directory), figures.get_scene(15), degree=1)
    )


def test_a_save_waits_for_a_point_that_python_has_not_removed_yet(
    page, run_cells, notebook_directory
):
    run_cells("reglab.playground([1, 2, 3, 7], [2, 1, 4, 5])")
    scene = figures.get_scene({"points": [(1, 2), (2, 1), (3, 4), (7, 5)]})
    page.get_by_role("button", name="Punkt bei 1; 2").focus()
    with block_kernel(page):
        page.keyboard.press("Delete")
        start_save(page)
    notebook = wait_for_save(page, notebook_directory)
    assert has_png(notebook, scene, points=((2, 1), (3, 4), (7, 5)))


def test_each_playground_gets_its_own_points_back_after_a_restart(
    page, run_cells, notebook_directory
):
    run_cells(
        "a, b = reglab.playground(), reglab.playground()\ndisplay(a, b)",
        "c = reglab.playground()\nc",
    )
    playgrounds = page.locator(".reglab-figure")
    add_point(playgrounds.nth(0), 9)
    add_point(playgrounds.nth(2), 9)
    add_point(playgrounds.nth(2), 10)
    wait_for_points(page, "c", 10)
    restart_kernel(page)
    run_all_cells(page)
    expect(playgrounds).to_contain_text(["9 Punkte", "8 Punkte", "10 Punkte"])
    assert execute_in_kernel(page, "print(len(a.x), len(b.x), len(c.x))") == "9 8 10"

    playgrounds.nth(2).get_by_role("button", name="Zurücksetzen").click()
    wait_for_points(page, "c", 8)
    restart_kernel(page)
    run_all_cells(page)
    assert execute_in_kernel(page, "print(len(a.x), len(b.x), len(c.x))") == "9 8 8"
