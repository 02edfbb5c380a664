"""The Jupyter widget that connects picture.js to a `FrameRenderer`."""

import base64
from pathlib import Path
from typing import Any, override

import traitlets

from reglab.errors import InvalidValueError
from reglab.hosts.jupyter.base_widget import BaseWidget, Message, MimeBundle, read_assets
from reglab.interactive import static_output
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.scene import Scene
from reglab.resources import BUNDLE_DIRECTORY, FRONTEND

STATIC_IMAGE_WIDTH_PIXELS = 900


class ControlProxy:
    """One control of a `LiveFigure`. Assigning to `value` updates the figure."""

    def __init__(self, figure: LiveFigure, name: str) -> None:
        self._figure = figure
        self._name = name

    @property
    def value(self) -> Any:
        return self._figure.values[self._name]

    @value.setter
    def value(self, value: Any) -> None:
        controls = self._figure.scene.controls
        position = list(self._figure.position)
        position[list(controls).index(self._name)] = controls[self._name].encode_value(value)
        self._figure.position = position

    @property
    def options(self) -> tuple[Any, ...]:
        """The selectable values; empty for a control that holds points."""
        return getattr(self._figure.scene.controls[self._name], "values", ())

    def __repr__(self) -> str:
        return f"Regler(value={self.value!r})"


class LiveFigure(BaseWidget):
    """A scene with its controls. `controls["degree"].value = 3` moves a slider from Python."""

    _esm = read_assets(BUNDLE_DIRECTORY / "figure_widget.js")
    _css = read_assets(FRONTEND / "figure" / "picture.css")
    # Includes the first frame, so the figure appears while Run All still occupies the kernel.
    description: Any = traitlets.Dict().tag(sync=True)
    position: Any = traitlets.List().tag(sync=True)  # one encoded value per control
    warning = traitlets.Unicode().tag(sync=True)  # shown below the controls

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._renderer = FrameRenderer(scene)
        description = self._renderer.create_description()
        super().__init__(description=description, position=description["start"])
        self.controls = {name: ControlProxy(self, name) for name in scene.controls}

    @property
    def values(self) -> dict[str, Any]:
        """The current value of each control, by keyword."""
        return self._renderer.decode_position(self.position)

    def reset(self) -> None:
        """Set all controls to their initial values."""
        self.position = self.description["start"]

    def save(self, path: Path | str) -> None:
        """Write the figure with its current values to the .png, .pdf or .svg file `path`.

        Raises `InvalidValueError` for an unsupported extension or a missing directory.
        """
        extension = Path(path).suffix.removeprefix(".").lower() or "png"
        if extension not in static_output.FILE_FORMATS:
            raise InvalidValueError(
                f"Als „{extension}“ lässt sich nicht speichern, aber als png, pdf oder svg."
            )
        try:
            static_output.save_image(self.scene, self.values, path)
        except FileNotFoundError:
            raise InvalidValueError(f"Den Ordner „{Path(path).parent}“ gibt es nicht.") from None

    def close(self) -> None:
        if self.comm:
            self.layout.close()  # ipywidgets does not close a widget's layout
        super().close()

    def __repr__(self) -> str:
        return self.scene.summary

    @override
    def _handle_request(self, request: Message, buffers: list[memoryview]) -> Message:
        return self._renderer.handle_request(request)

    @override
    def _render_static_output(self, request: Message) -> MimeBundle:
        if not request:
            return self._render_image(self.position)
        try:
            return self._render_image(request["position"])
        except Exception:
            return {}  # the frame shows the error, and the output keeps its previous PNG

    def _render_image(self, position: list[Any]) -> MimeBundle:
        png = static_output.render_png(self.scene, self._renderer.decode_position(position))
        return {"image/png": base64.b64encode(png).decode("ascii"), "text/plain": repr(self)}

    @override
    def _repr_mimebundle_(self, **_: Any) -> tuple[MimeBundle, dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_()
        image_metadata = {"width": STATIC_IMAGE_WIDTH_PIXELS, "alt": repr(self)}
        return data, metadata | {"image/png": image_metadata}
