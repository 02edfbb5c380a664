"""Handles the requests of a page that displays a scene. All hosts use this protocol.

Request:
    positions: The positions to render, the most urgent first.
    narrow: Whether the page uses the narrow layout.
    staged: Whether the page already has the stage for that layout.
    press: Optional. The index of the control whose button was pressed.
    gesture: Optional. {"handle": index, "from": [x, y], "to": [x, y], "tap": bool}, in SVG units.

Reply:
    frames: For at least the first position, {"position", "slots"} or {"position", "error"}. The
        position is the one after the press or gesture.
    stage: The HTML that contains the slots, unless `staged`. A scene without a foreground has it
        in each frame instead.
"""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any

from reglab.errors import format_error
from reglab.interactive.controls import Control
from reglab.interactive.html import render_controls, render_slots, render_stage
from reglab.interactive.scene import Scene, Values
from reglab.plotting.handles import create_pointer_event
from reglab.plotting.layout import Layout
from reglab.plotting.panel import Panel, collect_handles
from reglab.plotting.primitives import Handle
from reglab.plotting.svg_geometry import UNITS_PER_POINT

# After this time a request starts no further frame, so prefetching delays no slider or cell.
BATCH_BUDGET_SECONDS = 0.008

Position = list[Any]


class FrameRenderer:
    """Renders the frames of `scene`.

    `load_layout(narrow)` supplies precomputed layouts where matplotlib is not available. By
    default, the scene renders them.
    """

    def __init__(self, scene: Scene, load_layout: Callable[[bool], Layout] | None = None) -> None:
        self.scene = scene
        self._load_layout = load_layout or scene.render_layout
        self._layouts: dict[bool, Layout] = {}
        # Each request of a drag refers to the frame in which it began, so its handles are cached.
        self._handles_key = ""
        self._handles: list[tuple[Panel, Handle]] = []

    def create_description(self, collapse: bool = True) -> dict[str, Any]:
        """Return what the page needs to mount the figure, including the first frame.

        If `collapse` is false, collapsed controls are displayed like the others.
        """
        controls = self.scene.controls.values()
        default_position = [control.default_step for control in controls]
        step_counts = [
            len(control.values) if isinstance(control, Control) else 0 for control in controls
        ]
        return {
            "name": self.scene.format_caption(),
            "controls": render_controls(self.scene.controls, collapse),
            "sizes": step_counts,
            "start": default_position,
            "first": self.handle_request({"positions": [default_position]}),
        }

    def handle_request(self, request: dict[str, Any]) -> dict[str, Any]:
        """Return the reply to `request`; the module's docstring defines both."""
        narrow = request.get("narrow", False)
        deadline = time.perf_counter() + BATCH_BUDGET_SECONDS
        frames = []
        for position in request["positions"]:
            frame: dict[str, Any] = {"position": position}
            try:
                frame["position"] = self._apply_input(position, narrow, request)
                frame |= self.render_frame(self.decode_position(frame["position"]), narrow)
            except Exception as error:  # shown in the figure, since students read no kernel log
                frame["error"] = format_error(error, self.scene.foreground or self.scene.backdrop)
            frames.append(frame)
            if time.perf_counter() > deadline:
                break
        if request.get("staged") or not self.scene.foreground:
            return {"frames": frames}
        stage = render_stage(self.scene, self.get_layout(narrow), narrow)
        return {"frames": frames, "stage": stage}

    def render_frame(self, values: Values, narrow: bool = False) -> dict[str, Any]:
        """Return {"slots"} for `values`, plus "stage" if the scene has no foreground."""
        scene = self.scene
        if scene.foreground:
            layout, frame = self.get_layout(narrow), {}
        else:
            layout = scene.render_layout(narrow, values)
            frame = {"stage": render_stage(scene, layout, narrow)}
        panels = scene.draw_foreground(layout.panels, values)
        return {"slots": render_slots(scene, layout, panels), **frame}

    def get_layout(self, narrow: bool) -> Layout:
        """Return the wide or the narrow layout, which is loaded on first use."""
        if narrow not in self._layouts:
            # A layout that was deserialized from JSON is a plain list.
            self._layouts[narrow] = Layout._make(self._load_layout(narrow))
        return self._layouts[narrow]

    def decode_position(self, position: Sequence[Any]) -> dict[str, Any]:
        """Return the values by control name. Missing and invalid steps give the default."""
        values = self.scene.defaults
        for (name, control), step in zip(self.scene.controls.items(), position, strict=False):
            values[name] = control.decode_step(step)
        return values

    def _apply_input(self, position: Position, narrow: bool, request: dict[str, Any]) -> Position:
        """Return the normalized `position` after the press or gesture of `request`."""
        controls = self.scene.controls
        values = self.decode_position(position)
        steps: dict[str, Any] = {
            name: controls[name].encode_value(value) for name, value in values.items()
        }
        if "press" in request:
            name = list(controls)[request["press"]]
            steps[name] = controls[name].advance_step(steps[name])
        if gesture := request.get("gesture"):
            for name, value in self._dispatch_gesture(gesture, position, narrow).items():
                steps[name] = controls[name].find_nearest_step(value)
        return list(steps.values())

    def _dispatch_gesture(
        self, gesture: dict[str, Any], position: Position, narrow: bool
    ) -> Values:
        """Call the handler that `gesture` addresses, and return its new values."""
        panel, handle = self._get_handles(position, narrow)[gesture["handle"]]
        handler = handle.on_tap if gesture.get("tap") else handle.on_drag
        if handler is None:
            return {}
        start = [coordinate / UNITS_PER_POINT for coordinate in gesture["from"]]
        end = [coordinate / UNITS_PER_POINT for coordinate in gesture["to"]]
        return handler(create_pointer_event(panel, handle, start, end))

    def _get_handles(self, position: Position, narrow: bool) -> list[tuple[Panel, Handle]]:
        key = json.dumps([position, narrow])
        if key != self._handles_key:
            geometries = self.get_layout(narrow).panels
            panels = self.scene.draw_foreground(geometries, self.decode_position(position))
            self._handles_key, self._handles = key, collect_handles(panels)
        return self._handles
