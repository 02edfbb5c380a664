"""Time `reglab figures` and `reglab demo`, as a lecturer starts them.

uv run --group dev python benchmarks/commands.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.chromium import launch_chromium
from support.processes import start_reglab

RELOAD_COUNT = 8


def time_export(directory: str, *options: str) -> str:
    command = [sys.executable, "-m", "reglab", "figures", "out", *options]
    times_before, start = os.times(), time.perf_counter()
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    cpu_seconds = sum(os.times()[2:4]) - sum(times_before[2:4])  # of child processes
    return f"{time.perf_counter() - start:.1f} s ({cpu_seconds:.1f} s CPU)"


def get_cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def time_demo(directory: str) -> dict[str, str]:
    """Return the table rows for the lecture view, whose server is a single process."""
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        figure = page.locator(".reglab-wide").first
        start = time.perf_counter()
        with start_reglab(directory, "demo", "--no-browser", "--port=0") as (process, url):
            server = psutil.Process(process.pid)
            page.goto(url)
            figure.wait_for()
            startup_seconds, startup_cpu = time.perf_counter() - start, get_cpu_seconds(server)

            start = time.perf_counter()
            for _ in range(RELOAD_COUNT):
                page.reload()
                figure.wait_for()
            reload_seconds = (time.perf_counter() - start) / RELOAD_COUNT
            reload_cpu = (get_cpu_seconds(server) - startup_cpu) / RELOAD_COUNT
            return {
                "Start to first picture": f"{startup_seconds:.1f} s ({startup_cpu:.1f} s CPU)",
                "Reload": f"{reload_seconds:.2f} s ({reload_cpu:.2f} s CPU)",
                f"Memory after {RELOAD_COUNT} reloads": f"{server.memory_info().rss / 1e6:.0f} MB",
            }


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        rows = {
            "15 PNGs": time_export(directory),
            "15 PDFs": time_export(directory, "--format", "pdf"),
            **time_demo(directory),
        }
    print("| Step | Result |\n|---|---|")
    for label, result in rows.items():
        print(f"| {label} | {result} |")


if __name__ == "__main__":
    main()
