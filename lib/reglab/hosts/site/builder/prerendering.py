"""Renders the frames that a visitor is likeliest to ask for, so that they need no Python.

Each layout of a figure gets a sequence of files, which `prerendered-frames.js` loads. A file is a
gzipped `FrameRenderer` reply without a stage. The figure's data lists them under "prerendered":
for the wide and then the narrow layout, a list of {"url", "positions"}.
"""

import itertools
import json
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from reglab.course import figures
from reglab.hosts.site.browser.deserialization import deserialize_value
from reglab.hosts.site.browser.host import BrowserHost
from reglab.hosts.site.builder.kernel_extension import FIGURE_MIME_TYPE
from reglab.hosts.site.builder.notebook_runs import WORKER_COUNT
from reglab.hosts.site.builder.result_cache import (
    ensure_result,
    hash_directory,
    hash_environment,
    hash_path,
    load_result,
)
from reglab.hosts.site.builder.runtime import compress_bytes
from reglab.hosts.site.builder.toolchain import compute_fingerprint
from reglab.interactive.controls import Control
from reglab.interactive.frame_renderer import Position
from reglab.interactive.scene import Scene

FRAME_DIRECTORY_NAME = "frames"
# A file ends with the frame that takes it past either size. The second bounds the parsing time.
FILE_COMPRESSED_BYTES = 24_000
FILE_UNCOMPRESSED_BYTES = 1_000_000
# Per figure and layout. Only a lecturer's large table reaches these; Python renders the rest.
MAX_FILE_COUNT = 60
MAX_CPU_SECONDS = 30

type Frame = dict[str, Any]


def prerender_figures(
    notebooks: Iterable[NotebookNode], site_directory: Path, package_root: Path
) -> None:
    """Write the frame files of all live figures in `notebooks`, and list them in their outputs.

    `package_root` is the directory that `pack_runtime` filled.
    """
    live_figures = [
        figure["live"]
        for notebook in notebooks
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "live" in (figure := output.get("data", {}).get(FIGURE_MIME_TYPE, {}))
    ]
    code_hashes = hash_environment(), hash_directory(package_root), hash_path(Path(__file__))
    # As JSON, a figure is hashable, and equal whether it was executed or restored.
    specs = [json.dumps([live["scene"], live["layouts"]], sort_keys=True) for live in live_figures]
    results = {spec: load_result((code_hashes, spec)) for spec in specs}
    if missing_specs := [spec for spec, result in results.items() if result is None]:
        print(f"Abbildungen, deren Bilder vorab gezeichnet werden: {len(missing_specs)}.")
        with ProcessPoolExecutor(WORKER_COUNT) as pool:
            rendered = pool.map(_ensure_frames, itertools.repeat(code_hashes), missing_specs)
            results.update(zip(missing_specs, rendered, strict=True))
    (site_directory / FRAME_DIRECTORY_NAME).mkdir(exist_ok=True)
    for live, spec in zip(live_figures, specs, strict=True):
        live["prerendered"] = [
            [_write_frame_file(frames, site_directory) for frames in layout_files]
            for layout_files in json.loads(results[spec] or "")
        ]


def list_positions(scene: Scene) -> list[Position]:
    """Return the positions to prerender, the most urgent first.

    These are the default, each control's other steps from there, and for a numbered figure every
    pair of degree and λ.
    """
    start = {name: control.default_step for name, control in scene.controls.items()}
    steps = {
        name: sorted(range(len(control.values)), key=lambda step: abs(step - start[name]))  # type: ignore[operator]
        for name, control in sorted(scene.controls.items(), key=lambda item: item[1].collapsed)
        if isinstance(control, Control)
    }
    changes = [{name: step} for name in steps for step in steps[name][1:]]
    if scene.number and {"degree", "lam"} <= steps.keys():
        pairs = itertools.product(steps["degree"][1:], steps["lam"][1:])
        changes += [{"degree": degree, "lam": lam} for degree, lam in pairs]
    return [list((start | change).values()) for change in [{}, *changes]]


def split_into_files(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """Yield consecutive runs of `frames`, each of about the size of one file."""
    remaining_frames = iter(frames)
    while True:
        file_frames, compressor = [], zlib.compressobj()
        compressed_size = uncompressed_size = 0
        for frame in remaining_frames:
            file_frames.append(frame)
            content = _encode_json(frame)
            uncompressed_size += len(content)
            compressed_size += len(compressor.compress(content))
            compressed_size += len(compressor.flush(zlib.Z_SYNC_FLUSH))
            if (
                compressed_size > FILE_COMPRESSED_BYTES
                or uncompressed_size > FILE_UNCOMPRESSED_BYTES
            ):
                break
        if not file_frames:
            return
        yield file_frames


def _ensure_frames(code_hashes: object, spec: str) -> bytes:
    """Return JSON with the frames of each file of each layout, and cache it."""

    def render_layouts() -> bytes:
        files = [split_into_files(_render_frames(spec, narrow)) for narrow in (False, True)]
        return _encode_json([list(itertools.islice(layout, MAX_FILE_COUNT)) for layout in files])

    return ensure_result((code_hashes, spec), render_layouts)


def _render_frames(spec: str, narrow: bool) -> Iterator[Frame]:
    """Yield the frames for `list_positions`, from the code that answers in the browser."""
    serialized_spec, layouts = json.loads(spec)
    source, start_values = deserialize_value(serialized_spec)
    host = BrowserHost()
    deadline = time.process_time() + MAX_CPU_SECONDS
    for position in list_positions(figures.get_scene(source).replace_defaults(start_values)):
        request = {"positions": [position], "narrow": narrow, "staged": True}
        (frame,) = host.render_frames("figure", serialized_spec, layouts, request)["frames"]
        if "error" not in frame:
            yield frame
        if time.process_time() > deadline:
            return


def _write_frame_file(frames: list[Frame], site_directory: Path) -> Mapping[str, Any]:
    """Return the file's entry in "prerendered". Its URL is relative to the figure's data file."""
    content = compress_bytes(_encode_json({"frames": frames}))
    name = f"{FRAME_DIRECTORY_NAME}/{compute_fingerprint(content)}.bin"
    (site_directory / name).write_bytes(content)
    return {"url": f"../{name}", "positions": [frame["position"] for frame in frames]}


def _encode_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
