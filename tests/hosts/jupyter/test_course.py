"""Every notebook in JupyterLab, from a directory with a space and an umlaut in its name."""

import re

import pytest
from playwright.sync_api import expect

from reglab.course import figures
from support.course_files import NOTEBOOK_PATHS, get_code_cells
from support.jupyterlab import open_notebook, run_all_cells_and_wait_for_scroll, stop_kernel
from support.live_figure import use_every_control, wait_for_frame


@pytest.mark.parametrize(
    "chapter", range(len(NOTEBOOK_PATHS)), ids=[path.stem for path in NOTEBOOK_PATHS]
)
def test_run_all_then_use_every_control(page, make_notebook_url, chapter):
    open_notebook(page, make_notebook_url(f"Übung 1/{NOTEBOOK_PATHS[chapter].name}"))
    run_all_cells_and_wait_for_scroll(page)
    cells = page.locator(".jp-CodeCell")
    for index, cell in enumerate(get_code_cells(chapter)):
        if call := re.search(r"^reglab\.(figure\(.*\))\Z", cell.source, re.MULTILINE):
            scene = eval(
                call[1],
                {
                    "figure": lambda name, **defaults: figures.get_scene(name).replace_defaults(
                        defaults
                    )
                },
            )
            cells.nth(index).scroll_into_view_if_needed()
            figure = cells.nth(index).locator(".reglab-figure")
            wait_for_frame(figure, scene)
            use_every_control(figure, scene)
        elif "reglab.quiz(" in cell.source:
            cells.nth(index).scroll_into_view_if_needed()
            cells.nth(index).get_by_role("radio").last.click()
            expect(cells.nth(index)).to_contain_text(re.compile("Richtig!|Noch nicht"))
        elif "reglab.check(" in cell.source:
            cells.nth(index).scroll_into_view_if_needed()
            cells.nth(index).get_by_role("button", name="Hinweis zeigen").click()
            expect(cells.nth(index)).to_contain_text("Hinweis 1 von")
    assert page.locator('[data-mime-type="application/vnd.jupyter.error"]').count() == 0
    assert page.locator("mjx-merror, [data-mjx-error]").count() == 0
    stop_kernel(page)
