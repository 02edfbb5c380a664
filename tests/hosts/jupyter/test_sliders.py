"""After any input, the displayed frame matches the values of the controls."""

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from reglab.interactive.controls import LAMBDAS
from support.jupyterlab import (
    KERNEL,
    block_kernel,
    execute_in_kernel,
    execute_lab_command,
    run_all_cells,
)
from support.live_figure import (
    assert_displays_frame,
    drag_slider,
    locate_control,
    measure_min_font_size,
    to_viewport_coordinates,
    wait_for_frame,
)
from support.waiting import wait_until

RIDGE = figures.get_scene(15)
FRAME_CACHE = "globalThis[Symbol.for('reglab')]"
RECORD_FRAMES = """
from reglab.interactive.frame_renderer import FrameRenderer
figure_numbers, render_frame = [], FrameRenderer.render_frame

def record_frame(renderer, *args):
    figure_numbers.append(renderer.scene.number)
    return render_frame(renderer, *args)

FrameRenderer.render_frame = record_frame
"""
WAIT_FOR_PREFETCH_QUEUE = f"""async () => {{
    let request;
    while (request !== {FRAME_CACHE}.turn) {{
        await (request = {FRAME_CACHE}.turn);
        await new Promise(requestAnimationFrame);
    }}
}}"""


def locate_slider(figure, name):
    return locate_control(figure, RIDGE.controls[name])


def get_displayed_values(figure):
    def get_value(name):
        control = RIDGE.controls[name]
        text = locate_slider(figure, name).get_attribute("aria-valuetext")
        return control.values[control.texts.index(text)]

    return {name: get_value(name) for name in ("degree", "lam")}


def test_fast_drags_keyboard_python_and_reset(page, run_cells):
    run_cells("live = reglab.figure(15)\nlive")
    figure = page.locator(".reglab-figure")
    assert_displays_frame(figure, RIDGE)
    height = figure.bounding_box()["height"]

    drag_slider(page, locate_slider(figure, "lam"), *[0, 1] * 5, 0.7, steps=30)
    drag_slider(page, locate_slider(figure, "degree"), 0, 1, 0, 0.5, steps=3)
    values = get_displayed_values(figure)
    assert values["degree"] == 5
    assert_displays_frame(figure, RIDGE, **values)
    wait_until(lambda: execute_in_kernel(page, "print(live.values['lam'])") == str(values["lam"]))
    assert (figure.locator(".reglab-marks").count(), figure.bounding_box()["height"]) == (1, height)

    locate_slider(figure, "lam").press("ArrowRight")
    assert_displays_frame(figure, RIDGE, degree=5, lam=LAMBDAS[LAMBDAS.index(values["lam"]) + 1])

    execute_in_kernel(page, "live.controls['lam'].value = 1000; live.controls['degree'].value = 2")
    assert_displays_frame(figure, RIDGE, degree=2, lam=1000)

    figure.get_by_role("button", name="Zurücksetzen").click()
    assert_displays_frame(figure, RIDGE)


def test_the_picture_follows_before_the_button_is_released(page, run_cells):
    run_cells("reglab.figure(15)")
    figure = page.locator(".reglab-figure")
    locate_slider(figure, "degree").hover()
    page.mouse.down()
    page.mouse.move(0, locate_slider(figure, "degree").bounding_box()["y"])
    assert_displays_frame(figure, RIDGE, degree=1)


@pytest.mark.parametrize("page", [{"device_scale_factor": 2}], indirect=True)
def test_two_views_of_one_output_on_a_dense_screen(page, run_cells):
    run_cells("reglab.figure(15)")
    page.locator(".reglab-title").click()
    execute_lab_command(page, "notebook:create-output-view")
    views = page.locator(".reglab-figure")
    expect(views).to_have_count(2)
    locate_slider(views.last, "degree").press("ArrowLeft")
    for view in views.all():
        assert_displays_frame(view, RIDGE, degree=8)


def test_prefetching_ends_skips_figures_out_of_view_and_outlasts_a_busy_kernel(page, run_cells):
    distant_figures = "for n in (15, 1):\n    display(reglab.figure(n))\n    print('\\n' * 200)"
    page.clock.install()
    run_cells(RECORD_FRAMES, distant_figures)
    figure = page.locator(".reglab-figure").first
    expect(page.locator(".reglab-figure")).to_have_count(2)
    figure.scroll_into_view_if_needed()
    reachable_count = 1 + sum(len(control.values) - 1 for control in RIDGE.controls.values())

    def count_frames(number):
        code = f"print(figure_numbers.count({number}))"
        return int(execute_in_kernel(page, code))

    wait_until(lambda: count_frames(15) >= reachable_count)
    page.clock.run_for(1500)  # fires every timer that could start another prefetch
    page.evaluate(WAIT_FOR_PREFETCH_QUEUE)
    assert (count_frames(15), count_frames(1)) == (reachable_count, 1)

    with block_kernel(page):
        locate_slider(figure, "lam").press("End")
        assert_displays_frame(figure, RIDGE, lam=1e6)
        locate_slider(figure, "degree").press("Home")
        expect(figure).to_contain_text("Warte auf den Kernel")
    assert_displays_frame(figure, RIDGE, lam=1e6, degree=1)


def test_the_browser_evicts_old_frames_at_the_cache_limit(page, run_cells):
    run_cells("reglab.figure(15)")
    figure = page.locator(".reglab-figure")
    wait_for_frame(figure, RIDGE)
    page.evaluate(f"""() => {{
        {FRAME_CACHE}.frames = new Map([["old", {{letters: 32e6}}], ...{FRAME_CACHE}.frames]);
        {FRAME_CACHE}.letters += 32e6;
    }}""")
    locate_slider(figure, "degree").press("Home")
    wait_for_frame(figure, RIDGE, degree=1)
    assert page.evaluate(f"!{FRAME_CACHE}.frames.has('old') && {FRAME_CACHE}.letters < 32e6")


def test_a_student_sees_the_error_of_their_own_drawing_function(page, run_cells):
    run_cells("def draw(ax, a):\n    ax.plot([0, 1 / a])  # <b>\n\nreglab.explore(draw, a=[1, 0])")
    slider = page.locator(".reglab-figure input")
    message = page.locator(".reglab-veil")
    slider.press("End")
    expect(message).to_contain_text("Zeile 2: ax.plot([0, 1 / a])  # <b>\nZeroDivisionError")
    slider.press("Home")
    expect(message).to_be_empty()


def test_a_figure_recovers_from_a_lost_reply(page, run_cells):
    page.clock.install()
    run_cells("live = reglab.figure(15)\nlive.send = lambda reply: None\nlive")
    figure = page.locator(".reglab-figure")
    slider = locate_slider(figure, "degree")
    slider.press("Home")
    expect(figure).to_contain_text("Warte auf den Kernel")
    execute_in_kernel(page, "del live.send")
    page.clock.fast_forward(3000)  # the request's timeout
    slider.press("ArrowRight")
    assert_displays_frame(figure, RIDGE, degree=2)


def test_after_a_restart_a_figure_asks_for_run_all(page, run_cells):
    run_cells("reglab.playground()")
    figure = page.locator(".reglab-figure")
    expect(figure).to_contain_text("8 Punkte")
    page.evaluate(f"{KERNEL}.restart()")
    figure.get_by_role("button", name="Punkt hinzufügen").click()
    expect(figure.locator(".reglab-veil")).to_contain_text("Run All")
    run_all_cells(page)
    figure.get_by_role("button", name="Punkt hinzufügen").click()
    expect(figure).to_contain_text("9 Punkte")


def test_the_playground_by_mouse_and_by_keyboard_gives_its_points_back(page, run_cells):
    run_cells("live = reglab.playground([1, 2, 3, 7], [2, 1, 4, 5])\nlive", "pass")
    figure = page.locator(".reglab-figure")
    scene = figures.get_scene({"points": [(1, 2), (2, 1), (3, 4), (7, 5)]})
    wait_for_frame(figure, scene)

    def wait_for_points(points):
        code = "print(np.transpose(live.points).round(1).tolist())"
        wait_until(lambda: execute_in_kernel(page, f"import numpy as np; {code}") == str(points))

    page.mouse.click(*to_viewport_coordinates(figure, scene, 5, 1))
    wait_for_points([[1.0, 2.0], [2.0, 1.0], [3.0, 4.0], [7.0, 5.0], [5.0, 1.0]])
    page.mouse.move(*to_viewport_coordinates(figure, scene, 3, 4))
    page.mouse.down()
    page.mouse.move(*to_viewport_coordinates(figure, scene, 6, 3), steps=20)
    page.mouse.up()
    page.mouse.click(*to_viewport_coordinates(figure, scene, 2, 1))
    wait_for_points([[1.0, 2.0], [6.0, 3.0], [7.0, 5.0], [5.0, 1.0]])

    figure.get_by_role("button", name="Punkt bei 1; 2").focus()
    with block_kernel(page):  # as on a slow connection, the keys precede the first reply
        for key in ("Delete", "Delete", "Tab", "Delete", "Shift+ArrowUp"):
            page.keyboard.press(key)
    for key in ["Shift+ArrowUp"] * 29:  # more than it takes to reach the limit
        page.keyboard.press(key)
    wait_for_points([[7.0, 6.3]])  # the top of the window
    expect(page.locator(".jp-CodeCell")).to_have_count(3)  # no key reached JupyterLab


def test_a_narrow_window_and_the_dark_theme(page, run_cells):
    run_cells("reglab.figure('ridge_karte')")
    figure = page.locator(".reglab-figure")
    wait_for_frame(figure, figures.get_scene("ridge_karte"))
    change_theme = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
    page.evaluate(change_theme, "JupyterLab Dark")
    expect(figure.locator(".reglab-picture")).to_have_css("background-color", "rgb(17, 17, 17)")
    execute_lab_command(page, "application:toggle-left-area")
    page.set_viewport_size({"width": 360, "height": 740})
    expect(figure.locator(".reglab-narrow .reglab-strip")).to_have_count(2)
    box = figure.bounding_box()
    assert box["x"] + box["width"] <= 360
    assert measure_min_font_size(figure) >= 11
