"""Bundles the page's scripts and styles with their libraries, and subsets the math font."""

import shutil
from pathlib import Path
from typing import Any

from fontTools import subset

from reglab.hosts.site.builder.toolchain import (
    ensure_cached_directory,
    ensure_node_modules,
    run_node,
)
from reglab.resources import FRONTEND

ENTRY_POINTS = [
    "page.js",
    "search.js",
    "editor.js",
    "worker.js",
    "scorm-launcher.js",
    "site.css",
    "figure-page.js",
    "figure-page.css",
]
EXTERNAL_IMPORTS = ["node:*", "ws", "*.woff", "*.woff2"]
MATH_FONT_PATH = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff"
# Latin, Greek, symbols, and the italic, bold, script and double-struck math alphabets.
MATH_UNICODE_RANGES = (
    "20-17f,237,2c6-36f,391-3f5,2000-208e,20d7,2100-214f,2190-21d5,2200-22ff,2308-230b,239b-23b7,"
    "23dc-23df,27c2,27e6-27fa,1d400-1d4cf,1d538-1d56b,1d6a4-1d755,1d7ce-1d7e1"
)


def bundle_frontend(output_directory: Path) -> None:
    """Write one minified file for each of `ENTRY_POINTS`, and math.woff2, to `output_directory`."""
    entry_points = [FRONTEND / "site" / name for name in ENTRY_POINTS]
    options = ["--bundle", "--minify", "--format=esm", "--target=es2022"]
    options += [f"--external:{pattern}" for pattern in EXTERNAL_IMPORTS]
    run_esbuild(*entry_points, *options, f"--outdir={output_directory}")
    shutil.copy(_ensure_math_font(), output_directory)


def run_esbuild(*arguments: object, **options: Any) -> str:
    """Return the stdout of esbuild. `options` go to `subprocess.run`."""
    return run_node(ensure_node_modules() / "esbuild" / "bin" / "esbuild", *arguments, **options)


def _ensure_math_font() -> Path:
    """Return a subset of the math font. Phones have no font that can stretch a bracket."""
    full_font = ensure_node_modules() / MATH_FONT_PATH

    def write_subset(directory: Path) -> None:
        options = [f"--unicodes={MATH_UNICODE_RANGES}", "--layout-features=ssty,dtls,ss04,flac"]
        options += ["--no-hinting", "--flavor=woff2", f"--output-file={directory}/math.woff2"]
        subset.main([str(full_font), *options])

    cache_key = full_font, MATH_UNICODE_RANGES, "woff2"
    return ensure_cached_directory("font", cache_key, write_subset) / "math.woff2"
