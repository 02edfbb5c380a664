"""Using a live figure in the browser, and comparing what it shows with what Python draws."""

import json

from playwright.sync_api import expect

from reglab.interactive.controls import Control
from reglab.interactive.frame_renderer import FrameRenderer
from support.figure_driver import encode_position

# The viewport coordinates of all draggable points. Each frame replaces their elements.
POINT_CENTERS = """[...document.querySelectorAll(".reglab-point circle")]
    .map((circle) => circle.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""
# Pairs each slot's HTML with the expected HTML, both as the browser serializes them.
NORMALIZE_SLOTS = """(figure, slots) =>
[...figure.querySelectorAll("[data-slot]")].map((slot, i) => {
    const copy = slot.cloneNode();
    copy.innerHTML = slots[i];
    // An element that is updated in place keeps its attributes' order, which has no meaning.
    return [slot.cloneNode(true), copy].map((root) => {
        for (const element of root.querySelectorAll("*")) {
            for (const name of element.getAttributeNames().sort()) {
                element.setAttributeNode(element.removeAttributeNode(element.attributes[name]));
            }
        }
        return root.innerHTML;
    });
})"""


def get_displayed_position(figure):
    return json.loads(figure.locator(".reglab-stage").get_attribute("data-position"))


def wait_for_frame(figure, scene, **values):
    """Wait until the figure shows the frame of `values`, with no message over it."""
    steps = json.loads(
        json.dumps(encode_position(scene, values)), parse_float=_parse_like_javascript
    )
    position = json.dumps(steps, separators=(",", ":"))
    expect(figure.locator(".reglab-stage")).to_have_attribute("data-position", position)
    expect(figure.locator(".reglab-veil")).to_be_empty()


def _parse_like_javascript(text):
    return int(float(text)) if float(text).is_integer() else float(text)


def assert_displays_frame(figure, scene, **values):
    wait_for_frame(figure, scene, **values)
    narrow = figure.locator(".reglab-narrow").count() > 0
    slots = FrameRenderer(scene).render_frame(scene.defaults | values, narrow)["slots"]
    for actual_html, expected_html in figure.evaluate(NORMALIZE_SLOTS, slots):
        assert actual_html == expected_html


def locate_control(figure, control):
    return figure.get_by_label(control.label, exact=True)


def change_control(figure, control):
    """Set `control` to the end of its range farthest from its default, and return that value."""
    element = locate_control(figure, control)
    index = 0 if control.default_step > len(control.values) / 2 - 1 else -1
    if control.kind == "switch":
        element.click()
    elif control.kind == "choice":
        element.select_option(index=index % len(control.values))
    else:
        element.press("End" if index else "Home")
    return control.values[index]


def use_every_control(figure, scene):
    for summary in figure.locator("details:not([open]) summary").all():
        summary.press("Enter")
    controls = {name: c for name, c in scene.controls.items() if isinstance(c, Control)}
    values = {name: change_control(figure, control) for name, control in controls.items()}
    assert_displays_frame(figure, scene, **values)
    figure.get_by_role("button", name="Zurücksetzen").click()
    wait_for_frame(figure, scene)
    values = {}
    for name, control in scene.controls.items():
        if control.button:
            figure.get_by_role("button", name=control.button).click()
            values[name] = control.decode_step(control.advance_step(control.default_step))
            wait_for_frame(figure, scene, **values)


def to_viewport_coordinates(figure, scene, x, y, panel=0):
    """Return the viewport coordinates of the data point (`x`, `y`) in the panel with that index."""
    narrow = figure.locator(".reglab-narrow").count() > 0
    layout = scene.render_layout(narrow)
    ax = scene.draw_foreground(layout.panels, scene.defaults)[panel]
    box = figure.locator(".reglab-panels").nth(ax.strip).bounding_box()
    offset_x, offset_y = ax.to_page([x, y]) * box["width"] / layout.width
    return box["x"] + offset_x, box["y"] + offset_y


def measure_min_font_size(figure):
    """Return the smallest font size in `figure`, in screen pixels after SVG scaling."""
    return figure.evaluate("""figure => {
        const shadows = [...figure.querySelectorAll(".reglab-backdrop")].map(el => el.shadowRoot);
        const all = [figure, ...shadows].flatMap(root => [...root.querySelectorAll("*")]);
        const hasText = el => [...el.childNodes].some(n => n.nodeType === 3 && n.data.trim());
        return Math.min(...all.filter(el => hasText(el) && el.checkVisibility()).map(el => {
            const {a, b} = el.getScreenCTM?.() ?? {a: 1, b: 0};
            return parseFloat(getComputedStyle(el).fontSize) * Math.hypot(a, b);
        }));
    }""")


def drag_slider(page, slider, *fractions, steps=10):
    """Press on `slider`, move to each of `fractions` of its track in turn, and release."""
    slider.hover()
    track = slider.bounding_box()
    page.mouse.down()
    for fraction in fractions:
        x = track["x"] + fraction * track["width"]
        page.mouse.move(x, track["y"] + track["height"] / 2, steps=steps)
    page.mouse.up()
