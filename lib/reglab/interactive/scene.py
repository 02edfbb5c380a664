"""The definition of a figure: a fixed backdrop, and a foreground that depends on the controls."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from reglab.errors import InvalidTypeError
from reglab.interactive.controls import Control
from reglab.interactive.points_control import PointsControl
from reglab.plotting.layout import Grid, Layout
from reglab.plotting.panel import Panel, collect_notes
from reglab.solver.inputs import Notice

AnyControl = Control | PointsControl
Values = Mapping[str, Any]  # by control name


@dataclass(frozen=True)
class Scene:
    """A figure. Every host and the export render it from this one definition.

    Attributes:
        title: The heading, without the figure's number.
        alt: The text alternative for screen readers.
        backdrop: Takes the matplotlib axes of each panel, sets their limits and draws what is
            fixed. It runs once per layout.
        foreground: Takes each `Panel` and one keyword per control, and adds marks. It runs for
            each frame, with numpy alone. If None, `backdrop` takes the keywords and runs for each
            frame instead.
        controls: The controls by keyword. Their order is that of the steps in a position.
        height: Inches, at a width of 9.
        grid: The arrangement of the panels.
        number: The number in "Abbildung 1" to "Abbildung 15", if the figure has one.
        source: JSON-serializable values from which `course.figures` recreates this scene.
        required_switches: Maps a control to the switch without which it has no visible effect.
    """

    title: str
    alt: str
    backdrop: Callable[..., Any]
    foreground: Callable[..., None] | None
    controls: Mapping[str, AnyControl]
    height: float = 4.4
    grid: Grid = Grid()
    number: int | None = None
    source: Any = None
    required_switches: Mapping[str, str] = field(default_factory=dict)

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: control.default for name, control in self.controls.items()}

    @property
    def summary(self) -> str:
        """The caption followed by the text alternative."""
        caption = self.format_caption()
        return f"{caption}{'' if caption.endswith('?') else '.'} {self.alt}"

    def replace_defaults(self, values: Values) -> Scene:
        """Return a copy with `values` as defaults, and with those controls not collapsed.

        Raises `InvalidTypeError` for an unknown name, and whatever the control's
        `replace_default` raises for a value.
        """
        controls = dict(self.controls)
        for name, value in values.items():
            if name not in controls:
                control_names = ", ".join(controls) or "keine"
                raise InvalidTypeError(
                    f"Diese Abbildung hat keinen Regler „{name}“. Sie hat: {control_names}."
                )
            controls[name] = replace(controls[name].replace_default(value), collapsed=False)
        return replace(self, controls=controls)

    def apply_keywords(self, values: Values) -> Scene:
        """Like `replace_defaults`, for a user's keywords: also turns on their required switches."""
        switches = {
            self.required_switches[name]: True for name in values if name in self.required_switches
        }
        return self.replace_defaults({**switches, **values})

    def bind_backdrop(self, values: Values) -> Callable[..., Any]:
        """Return `backdrop` as a function of the axes alone."""
        return self.backdrop if self.foreground else partial(self.backdrop, **values)

    def render_layout(self, narrow: bool = False, values: Values | None = None) -> Layout:
        """Render the backdrop with matplotlib. `values` matter only without a foreground."""
        from reglab.plotting.backdrop import render_layout  # the browser has no matplotlib

        backdrop = self.bind_backdrop(values or self.defaults)
        return render_layout(backdrop, self.grid, self.height, narrow)

    def draw_foreground(self, geometries: list[dict[str, Any]], values: Values) -> list[Panel]:
        """Return new panels for `geometries` (`Layout.panels`), with the marks for `values`."""
        panels = [Panel(**geometry) for geometry in geometries]
        if self.foreground:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", Notice)  # figures report these in their footnote
                self.foreground(*panels, **values)
        return panels

    def format_caption(self, panels: list[Panel] | None = None) -> str:
        """Return the number and the title, or the title that the foreground set on `panels`."""
        title = [self.title, *collect_notes(panels or [], "title")][-1]
        return f"Abbildung {self.number}: {title}" if self.number else title

    def format_settings(self, values: Values) -> str:
        """Return the `values` that differ from the course's defaults, as a note for an image."""
        settings = (control.format_setting(values[name]) for name, control in self.controls.items())
        changed_settings = "; ".join(filter(None, settings))
        return f"Eingestellt: {changed_settings}" if changed_settings else ""
