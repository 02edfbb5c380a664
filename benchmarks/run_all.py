"""Run All in JupyterLab on a fresh kernel, and the kernel's size, beside the baseline.

uv run python benchmarks/run_all.py
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from baseline import CURRENT, Installation, install_baseline
from playwright.sync_api import Browser, Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.chromium import launch_chromium
from support.jupyterlab import (
    execute_in_kernel,
    open_notebook,
    run_all_cells,
    start_jupyterlab,
    stop_kernel,
)

PRINT_MEGABYTES = "import psutil; print(round(psutil.Process().memory_info().rss / 1e6))"


def measure_notebook(page: Page, notebook_url: str) -> tuple[float, str]:
    open_notebook(page, notebook_url)
    page.wait_for_timeout(4000)  # the page is still typesetting its formulas
    start = time.perf_counter()
    run_all_cells(page)
    seconds = time.perf_counter() - start
    for picture in page.locator(".reglab-picture").all():
        picture.scroll_into_view_if_needed()
        page.wait_for_timeout(400)
    megabytes = execute_in_kernel(page, PRINT_MEGABYTES)
    stop_kernel(page)
    return seconds, megabytes


def measure_notebooks(browser: Browser, installation: Installation) -> dict[str, str]:
    """Return the table cell for each notebook of `installation`, by stem."""
    results = {}
    with (
        tempfile.TemporaryDirectory() as directory,
        start_jupyterlab(directory, installation.python) as make_notebook_url,
    ):
        for path in sorted(installation.notebook_directory.glob("*.ipynb")):
            shutil.copy(path, directory)
            with browser.new_page(viewport={"width": 1400, "height": 1000}) as page:
                seconds, megabytes = measure_notebook(page, make_notebook_url(path.name))
            results[path.stem] = f"{seconds:.1f} s, {megabytes} MB"
    return results


if __name__ == "__main__":
    with install_baseline() as baseline, launch_chromium() as chromium:
        current_results = measure_notebooks(chromium, CURRENT)
        baseline_results = measure_notebooks(chromium, baseline)
    print(f"| Notebook | {CURRENT.label} | {baseline.label} |\n|---|---|---|")
    for stem, result in current_results.items():
        print(f"| {stem} | {result} | {baseline_results.get(stem, '')} |")
