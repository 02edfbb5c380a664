"""The HTML of an interactive figure: the stage, the content of its slots, and the controls.

The stage is the fixed markup, with the backdrop. Its slots, marked `data-slot`, are the elements
whose content each frame replaces.
"""

import json
from collections.abc import Mapping
from string.templatelib import Template

from reglab.interactive.controls import Control
from reglab.interactive.scene import AnyControl, Scene
from reglab.markup.templates import Html, render_html
from reglab.plotting import svg
from reglab.plotting.layout import Layout
from reglab.plotting.panel import Panel, collect_handles, format_footnote
from reglab.plotting.svg_geometry import UNITS_PER_POINT


def render_stage(scene: Scene, layout: Layout, narrow: bool) -> Html:
    """Return the stage, with empty slots."""
    strips = []
    for index, (backdrop_svg, height) in enumerate(layout.strips):
        # Screen readers get the text alternative once, on the first strip.
        aria = t'role="img" aria-label="{scene.alt}"' if index == 0 else t'aria-hidden="true"'
        view_box = f"0 0 {UNITS_PER_POINT * layout.width:.0f} {UNITS_PER_POINT * height:.0f}"
        strips.append(
            t'<div class="reglab-strip"><div class="reglab-panels" style="--height:{height:.1f}">'
            t'<div class="reglab-backdrop" {aria}>{Html(backdrop_svg)}</div>'
            t'<svg class="reglab-marks" viewBox="{view_box}" aria-hidden="true" data-slot></svg>'
            t'<svg class="reglab-handles" viewBox="{view_box}" role="group" data-slot></svg>'
            t'</div><div class="reglab-readouts" data-slot></div></div>'
        )
    layout_class = "reglab-narrow" if narrow else "reglab-wide"
    return render_html(
        t'<div class="{layout_class}" style="--width:{layout.width:.1f}">'
        t'<div class="reglab-title" data-slot></div>{strips}'
        t'<div class="reglab-footnote" data-slot></div></div>'
    )


def render_slots(scene: Scene, layout: Layout, panels: list[Panel]) -> list[Html]:
    """Return the content of each slot for the marks on `panels`, in document order."""
    handles = [(index, *entry) for index, entry in enumerate(collect_handles(panels))]
    slots = [render_html(scene.format_caption(panels))]
    for strip_index in range(len(layout.strips)):
        strip_panels = [panel for panel in panels if panel.strip == strip_index]
        strip_handles = [
            (index, panel, handle) for index, panel, handle in handles if panel.strip == strip_index
        ]
        slots += [
            svg.render_marks(strip_panels),
            svg.render_handles(strip_handles),
            svg.render_readouts(strip_panels),
        ]
    return [*slots, render_html(format_footnote(panels))]


def render_controls(controls: Mapping[str, AnyControl], collapse: bool) -> Html:
    """Return the inputs and buttons. With `collapse`, collapsed controls go into <details>."""
    visible_items: list[Template] = []
    collapsed_items: list[Template] = []
    for index, control in enumerate(controls.values()):
        items = collapsed_items if collapse and control.collapsed else visible_items
        if isinstance(control, Control):
            items.append(_create_input(index, control))
        if control.button:
            items.append(t'<button type="button" data-press="{index}">{control.button}</button>')
    if controls:
        visible_items.append(t'<button type="button" data-reset>Zurücksetzen</button>')
    markup = t'<div class="reglab-row">{visible_items}</div>'
    if collapsed_items:
        markup += (
            t"<details><summary>Weitere Regler</summary>"
            t'<div class="reglab-row">{collapsed_items}</div></details>'
        )
    return render_html(markup)


def _create_input(index: int, control: Control) -> Template:
    label = t"<span>{control.label}</span>"
    attributes = t'data-control="{index}" aria-label="{control.label}" autocomplete="off"'
    match control.kind:
        case "switch":
            checkbox = t'<input type="checkbox" {attributes}>'
            return t'<label class="reglab-switch">{checkbox}{label}</label>'
        case "choice":
            options = [
                t'<option value="{step}">{text}</option>' for step, text in enumerate(control.texts)
            ]
            select = t"<select {attributes}>{options}</select>"
            return t'<label class="reglab-choice">{label}{select}</label>'
        case "slider":
            last_step = len(control.values) - 1
            texts_json = json.dumps(control.texts, ensure_ascii=False)
            return (
                t'<label class="reglab-slider">{label}'
                t'<input type="range" max="{last_step}" data-texts="{texts_json}" {attributes}>'
                t'<span class="reglab-value" aria-hidden="true"></span></label>'
            )
