"""Widgets work in a browser that takes longer to load them than anywidget allows."""

from playwright.sync_api import expect

from reglab.course import figures
from support.live_figure import assert_displays_frame, locate_control

RIDGE = figures.get_scene(15)
# Each widget's module is loaded from a blob. This one finishes loading after the timeout of 2 s.
DELAY_MODULES = """window.Blob = class extends Blob {
    constructor(parts = [], options = {}) {
        const isModule = options.type === "text/javascript";
        const delay = "await new Promise((resolve) => setTimeout(resolve, 2100));";
        super(isModule ? [delay, ...parts] : parts, options);
    }
}"""


def test_figure_and_card_reach_the_kernel_after_the_timeout(page, run_cells):
    page.add_init_script(DELAY_MODULES)
    run_cells(
        "live = reglab.figure(15)\nlive.controls['degree'].value = 4\nlive",
        "reglab.check('warm_up', 1)",
    )
    figure, card = page.locator(".reglab-figure"), page.locator(".reglab-card")
    assert_displays_frame(figure, RIDGE, degree=4)

    locate_control(figure, RIDGE.controls["degree"]).press("Home")
    assert_displays_frame(figure, RIDGE, degree=1)
    card.get_by_role("button").click()
    expect(card).to_contain_text("Hinweis 1 von 2")
