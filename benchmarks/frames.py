"""The rendering time and the size of a frame, for every figure.

    uv run python benchmarks/frames.py

Each figure is rendered at 30 random positions. In a third of them, all controls are at a limit.
"""

import json
import random
import time
from statistics import median

from reglab.course import figures
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.scene import Scene
from reglab.registry import merge_chapters

POSITION_COUNT = 30


def measure_frames(scene: Scene) -> dict[str, float]:
    rng, renderer = random.Random(1), FrameRenderer(scene)
    renderer.render_frame(scene.defaults)  # as the notebook's cell does before any interaction
    choices = {
        name: getattr(control, "values", [control.default])
        for name, control in scene.controls.items()
    }
    limits = {name: (values[0], values[-1]) for name, values in choices.items()}
    durations_ms, sizes_kb = [], []
    for index in range(POSITION_COUNT):
        candidates = choices if index % 3 else limits
        values = {name: rng.choice(options) for name, options in candidates.items()}
        start = time.perf_counter()
        message = json.dumps(renderer.render_frame(values), ensure_ascii=False).encode()
        durations_ms.append(1000 * (time.perf_counter() - start))
        sizes_kb.append(len(message) / 1000)
    return {"ms": median(durations_ms), "max_ms": max(durations_ms), "kB": median(sizes_kb)}


def main() -> None:
    scenes = merge_chapters(figures.get_scenes_by_chapter())
    results = {name: measure_frames(scene) for name, scene in scenes.items()}
    print("| The slowest figures | Median ms | Longest ms | kB |\n|---|---|---|---|")
    for name, result in sorted(results.items(), key=lambda item: -item[1]["ms"])[:8]:
        print(f"| {name} | {result['ms']:.1f} | {result['max_ms']:.0f} | {result['kB']:.0f} |")
    median_ms, median_kb = (median(row[key] for row in results.values()) for key in ("ms", "kB"))
    print(f"\nThe median of {len(results)} figures: {median_ms:.1f} ms, {median_kb:.1f} kB")


if __name__ == "__main__":
    main()
