"""Time `reglab.read_table` beside `pandas.read_csv` given the right options.

Run `python benchmarks/reading.py [ROWS …]`. The files are constructed, with ten columns each.
Times are the best of seven, in wall and CPU time; pandas reads a plain file on all cores.
"""

import csv
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import reglab

ROW_COUNTS = (10_000, 100_000)
REPEAT_COUNT = 7
GERMAN_OPTIONS = {"sep": ";", "decimal": ","}


def generate_files(row_count: int) -> Iterator[tuple[str, str, dict]]:
    """For each kind of file its name, its text and the options that pandas needs."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(0, 100, (row_count, 9)).round(4)).add_prefix("Größe ")
    table["Anzahl"] = rng.integers(0, 5000, row_count)
    yield "numbers, English", table.to_csv(index=False), {}
    yield "short numbers, English", table.round(1).to_csv(index=False), {}
    german = table.to_csv(index=False, **GERMAN_OPTIONS)
    yield "numbers, German", german, GERMAN_OPTIONS
    yield "numbers, all quoted", table.to_csv(index=False, quoting=csv.QUOTE_ALL), {}
    skip_options = GERMAN_OPTIONS | {"skiprows": 2, "nrows": row_count}
    yield "title and footer", f"Titel\n\n{german}\nQuelle: erfunden\n", skip_options
    sparse = table.mask(rng.random(table.shape) < 0.05).to_csv(
        index=False, na_rep="-", **GERMAN_OPTIONS
    )
    yield (
        "missing values and empty rows",
        sparse.replace("00\n", "00\n\n"),
        GERMAN_OPTIONS | {"na_values": "-"},
    )
    dotted = (table * 100).to_csv(index=False, sep=";", float_format="{:,.2f}".format)
    yield (
        "thousands dots",
        dotted.translate(str.maketrans(",.", ".,")),
        GERMAN_OPTIONS | {"thousands": "."},
    )
    days = pd.date_range("2000-01-01", periods=9000).strftime("%d.%m.%Y")
    table["Größe 0"] = rng.choice(days, row_count)
    table["Größe 1"] = rng.choice(["Köln", "Bad Tölz", "Ulm"], row_count)
    dates = {"parse_dates": ["Größe 0"], "date_format": "%d.%m.%Y"}
    yield (
        "numbers, dates and text, German",
        table.to_csv(index=False, **GERMAN_OPTIONS),
        GERMAN_OPTIONS | dates,
    )


def time_call(read: Callable[[], pd.DataFrame]) -> tuple[float, float]:
    wall_start, cpu_start = time.perf_counter(), time.process_time()
    read()
    return time.perf_counter() - wall_start, time.process_time() - cpu_start


def main() -> None:
    print("| File | Rows | `read_table` (ms) | `read_csv` (ms) | Ratio | In CPU time |")
    print("|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "table.csv")
        for row_count in map(int, sys.argv[1:] or ROW_COUNTS):
            for name, text, options in generate_files(row_count):
                path.write_text(text, encoding="utf-8", newline="")
                readers = partial(reglab.read_table, path), partial(pd.read_csv, path, **options)
                pd.testing.assert_frame_equal(*(read() for read in readers), rtol=1e-15, atol=0)
                # Interleaved, so that background load affects both readers equally.
                reglab_times, pandas_times = np.min(
                    [list(map(time_call, readers)) for _ in range(REPEAT_COUNT)], axis=0
                )
                ratios = " | ".join(f"{ratio:.1f}×" for ratio in reglab_times / pandas_times)
                times = f"{reglab_times[0] * 1e3:.0f} | {pandas_times[0] * 1e3:.0f}"
                print(f"| {name} | {row_count:,} | {times} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
