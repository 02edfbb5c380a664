"""Runs the example under "Adding a figure" in docs/contributing.md."""

import re

import numpy as np

from reglab.course.figures.tables import load_xy
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.static_output import render_png
from support.prerequisites import REPOSITORY_ROOT


def test_the_example_renders_and_its_handle_moves_x0():
    page = (REPOSITORY_ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    namespace = {}
    exec(re.search(r"# Adding a figure\n.*?```python\n(.*?)```", page, re.DOTALL)[1], namespace)
    scene = namespace["PREDICTION"]
    renderer = FrameRenderer(scene)
    gesture = {"handle": 0, "from": [0, 0], "to": [10_000, 0]}

    (frame,) = renderer.handle_request({"positions": [[]], "gesture": gesture})["frames"]

    assert renderer.decode_position(frame["position"]) == {"degree": 2, "x0": 11}
    expected = np.polyval(np.polyfit(*load_xy("stern"), 2), 11)
    assert f"h(11) = {expected:.1f}".replace(".", ",") in "".join(frame["slots"])
    assert render_png(scene, scene.defaults).startswith(b"\x89PNG")
