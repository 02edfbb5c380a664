"""`reglab`, from the command line to the picture."""

import signal

import psutil
from playwright.sync_api import expect

from reglab.resources import NOTEBOOKS
from support.processes import start_reglab
from support.waiting import wait_until

START_NOTEBOOK = "00_start.ipynb"


def interrupt_server(process):
    kernels = psutil.Process(process.pid).children(recursive=True)
    assert kernels
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert not any(kernel.is_running() for kernel in kernels)
    assert "Beendet." in process.remaining_output.result()
    assert "Traceback" not in process.remaining_output.result()


def test_a_saved_notebook_reopens_with_its_static_outputs_and_no_frames(page, tmp_path):
    with start_reglab(tmp_path, "--no-browser") as (process, url):
        page.goto(url)
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        slider = page.locator(".reglab-figure [type=range]").first
        slider.press("End")
        expect(page.locator(".reglab-card [type=radio]").first).to_be_attached()
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        notebook_path = tmp_path / "kurs" / START_NOTEBOOK
        previous_mtime = notebook_path.stat().st_mtime_ns
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.locator('.lm-Menu [data-command="docmanager:save"]').click()
        expect(page.locator(".lm-DockPanel-tabBar .jp-mod-dirty")).to_have_count(0)
        wait_until(lambda: notebook_path.stat().st_mtime_ns > previous_mtime)
        page.goto("about:blank")
        interrupt_server(process)
    assert notebook_path.stat().st_size < 1.05 * (NOTEBOOKS / START_NOTEBOOK).stat().st_size

    with start_reglab(tmp_path, "--no-browser") as (process, url):
        page.goto(url)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        assert page.locator(".jupyter-widgets").count() == 0
        expect(page.locator(".jp-Notebook")).not_to_contain_text("model not found")
        page.goto("about:blank")
