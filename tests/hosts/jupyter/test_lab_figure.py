"""A lab table in JupyterLab, from the live figure to the report that is handed in."""

from playwright.sync_api import expect

import reglab
from support.live_figure import use_every_control

X, Y = [1, 2, 3, 4, 5, 6], [2.1, 3.9, 6.2, 7.8, 10.1, 11.7]


def test_the_figure_is_live_and_its_report_needs_no_other_file(page, run_cells, notebook_directory):
    run_cells(f"line = reglab.plot_fit({X}, {Y}, intercept=False)\nline", 'line.save_report("a")')
    expect(page.locator(".jp-OutputArea").last).to_contain_text("Gespeichert: a.html")
    figure = page.locator(".reglab-figure")
    expect(figure).to_contain_text("Steigung = 1,982 ± 0,019")
    use_every_control(figure, reglab.plot_fit(X, Y, intercept=False).scene)

    report_url, requested_urls = (notebook_directory / "a.html").as_uri(), []
    with page.context.browser.new_page() as report:
        report.on("request", lambda request: requested_urls.append(request.url))
        report.goto(report_url)
        expect(report.get_by_role("img")).to_have_js_property("naturalWidth", 1800)
    assert requested_urls == [report_url]
