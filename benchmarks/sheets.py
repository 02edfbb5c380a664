"""Time `reglab sheet` as a lecturer starts it, and the clicks of practice and exam.

uv run python benchmarks/sheets.py
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import reglab
from reglab.assessment.card import Card
from reglab.course.practice.catalogue import CATALOGUE

SHEET_OPTIONS = ["--kind ridge", "--exam", "", "--exam --groups 4", "--groups 4 --variants 100"]


def get_child_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_command(options: str) -> float:
    with tempfile.TemporaryDirectory() as directory:
        command = [
            sys.executable,
            "-m",
            "reglab",
            "sheet",
            directory,
            "--seed",
            "1",
            *options.split(),
        ]
        start = get_child_cpu_seconds()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return get_child_cpu_seconds() - start


def time_action(card: Card, action: str, fields: dict) -> float:
    start = time.process_time()
    card.handle_action(action, fields)
    card.render_html()
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    print("| Command | CPU time, best of three |\n|---|---:|")
    for options in SHEET_OPTIONS:
        seconds = min(time_command(options) for _ in range(3))
        print(f"| `{f'reglab sheet FOLDER {options}'.strip()}` | {seconds:.1f} s |", flush=True)
    practice, chapters = (
        reglab.practice(seed=0),
        {f"chapter{n}": "on" for n in CATALOGUE.core_chapters},
    )
    clicks = {
        "Neue Aufgabe": [time_action(practice, f"after {seed}", {}) for seed in range(300)],
        "Lösungsweg zeigen": [
            time_action(reglab.practice(seed=n), "reveal", {}) for n in range(300)
        ],
        "Klausur beginnen": [
            time_action(reglab.exam(seed), "begin", chapters) for seed in range(30)
        ],
    }
    print("\n| Click | Median in Python | Slowest |\n|---|---:|---:|")
    for label, times in clicks.items():
        print(f"| {label} | {median(times):.0f} ms | {max(times):.0f} ms |")
