"""The live picture on an empty page: against its static output, on a phone, and under a finger."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from reglab.course import figures
from reglab.interactive import static_output
from reglab.plotting.layout import HEADER_HEIGHT, WIDE_WIDTH
from support import figure_driver
from support.figure_page import open_figure_page
from support.live_figure import (
    assert_displays_frame,
    measure_min_font_size,
    to_viewport_coordinates,
)
from support.touch import swipe

BLUR = ImageFilter.BoxBlur(1)  # the two renderers smooth a thin line differently
MAX_MISMATCHED_PIXELS = 60
high_dpi = pytest.mark.parametrize("page", [{"device_scale_factor": 2}], indirect=True)
PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
every_chapter = pytest.mark.parametrize(
    "chapter", figures.get_scenes_by_chapter(), ids="chapter_{:02}".format
)


def count_mismatched_pixels(image, reference):
    """Count the pixels of `image` whose colour occurs nowhere within 3 pixels in `reference`."""
    low, high = (np.asarray(reference, np.int16),) * 2
    for axis in (0, 1):
        low = np.min([np.roll(low, shift, axis) for shift in range(-3, 4)], axis=0)
        high = np.max([np.roll(high, shift, axis) for shift in range(-3, 4)], axis=0)
    pixels = np.asarray(image, np.int16)
    return ((pixels < low - 25) | (pixels > high + 25)).any(axis=-1)[3:-3].sum()


def compare_with_static_output(mount, name, **static_values):
    scene, figure = figures.get_scene(name), mount(figure_driver.get_renderer(name))
    screenshot = figure.locator(".reglab-panels").screenshot(
        style=".reglab-handles { display: none }"
    )
    live = Image.open(io.BytesIO(screenshot))
    static_image = Image.open(
        io.BytesIO(static_output.render_png(scene, scene.defaults | static_values))
    )
    top = round(HEADER_HEIGHT / WIDE_WIDTH * static_image.width)
    static_image = static_image.crop((0, top, live.width, top + live.height))
    live, static_image = (
        image.convert("RGB").reduce(2).filter(BLUR) for image in (live, static_image)
    )
    return max(
        count_mismatched_pixels(live, static_image), count_mismatched_pixels(static_image, live)
    )


@every_chapter
@high_dpi
def test_the_live_picture_matches_the_static_output(page, chapter):
    mount = open_figure_page(page)
    for name in figures.get_scenes_by_chapter()[chapter]:
        assert compare_with_static_output(mount, name) < MAX_MISMATCHED_PIXELS, name


@high_dpi
def test_that_comparison_sees_a_single_step(page):
    assert compare_with_static_output(open_figure_page(page), 1, guess=46.5) > MAX_MISMATCHED_PIXELS


def test_axe_finds_nothing_light_or_dark_wide_or_narrow(page):
    mount = open_figure_page(page)
    for name in (3, 7, 15, "spielwiese"):
        mount(figure_driver.get_renderer(name), replace=False)
    for summary in page.locator("summary").all():
        summary.click()
    for theme, width, layout in (("light", 1000, "wide"), ("dark", 360, "narrow")):
        page.evaluate("theme => document.documentElement.style.colorScheme = theme", theme)
        page.set_viewport_size({"width": width, "height": 900})
        expect(page.locator(f".reglab-{layout}")).to_have_count(4)
        assert Axe().run(page, context=".reglab-figure").response["violations"] == []


@every_chapter
@pytest.mark.parametrize("page", [PHONE_OPTIONS], indirect=True, ids=["phone"])
def test_on_a_phone_all_fits_and_can_be_read(page, chapter):
    mount = open_figure_page(page)
    for name in figures.get_scenes_by_chapter()[chapter]:
        figure = mount(figure_driver.get_renderer(name))
        figure.locator(".reglab-narrow").wait_for()
        assert measure_min_font_size(figure) >= 11, name
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name


@pytest.mark.parametrize("page", [PHONE_OPTIONS], indirect=True, ids=["phone"])
def test_a_finger_moves_a_handle_and_scrolls_the_page_elsewhere(page):
    scene = figures.get_scene("ridge_karte")
    figure = open_figure_page(page)(figure_driver.get_renderer("ridge_karte"))
    page.add_style_tag(content="body { height: 3000px }")
    figure.locator(".reglab-narrow").wait_for()

    def locate_cell(lam, degree):
        return to_viewport_coordinates(figure, scene, np.log10(lam), degree, panel=1)

    swipe(page, locate_cell(0.1, 9), locate_cell(0.1, 3))
    assert_displays_frame(figure, scene, degree=3)
    assert page.evaluate("scrollY") == 0
    page.touchscreen.tap(*locate_cell(1000, 7))
    assert_displays_frame(figure, scene, degree=7, lam=1000)
    swipe(page, locate_cell(1e-4, 2), locate_cell(1e-4, 9))
    page.wait_for_function("scrollY > 50")
    assert_displays_frame(figure, scene, degree=7, lam=1000)


@pytest.mark.parametrize("pointer", ["mouse", "pen"])
def test_dragging_turns_a_view(page, pointer):
    scene = figures.get_scene(6)
    figure = open_figure_page(page)(figure_driver.get_renderer(6))
    device = page.context.new_cdp_session(page)
    for kind, x_value in (("Pressed", 0.5), ("Moved", 0.6), ("Moved", 0.75), ("Released", 0.75)):
        x, y = to_viewport_coordinates(figure, scene, x_value, 0.5)
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "clickCount": 1}
        device.send("Input.dispatchMouseEvent", event | {"pointerType": pointer})
    assert_displays_frame(figure, scene, azimuth=scene.defaults["azimuth"] - 60)


def test_a_slider_speaks_its_value_and_its_number_cannot_be_edited(page):
    figure = open_figure_page(page)(figure_driver.get_renderer(1))
    slider = figure.get_by_role("slider", name="Größe (cm)")
    slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == "173"
    figure.locator(".reglab-value").first.click()
    page.keyboard.type("1000")
    assert figure.locator(".reglab-value").first.text_content() == "173"
