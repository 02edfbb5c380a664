"""The base class of reglab's Jupyter widgets."""

import uuid
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from reglab.hosts.jupyter.server_extension import OUTPUT_METADATA_KEY, WIDGET_VIEW_MIME_TYPE

type Message = dict[str, Any]
type MimeBundle = dict[str, Any]


def read_assets(*paths: Path) -> str:
    """Return the concatenated text of `paths`, for `_esm` or `_css`."""
    return "".join(path.read_text(encoding="utf-8") for path in paths)


class BaseWidget(anywidget.AnyWidget):
    """A widget that replies to requests from its script, and has a static output for saving.

    Replies are messages and not widget state, so no notebook stores them.
    """

    comm_id = traitlets.Unicode().tag(sync=True)  # late_start.js looks up its model by this

    def __init__(self, **traits: Any) -> None:
        comm_id = uuid.uuid4().hex
        super().__init__(model_id=comm_id, comm_id=comm_id, **traits)
        self.on_msg(self._send_reply)

    def _handle_request(self, request: Message, buffers: list[memoryview]) -> Message:
        """Return the reply to `request`, which widgets.js has sent with the binary `buffers`."""
        raise NotImplementedError

    def _render_static_output(self, request: Message) -> MimeBundle:
        """Return what a saved notebook shows. `request` is empty at the first display."""
        raise NotImplementedError

    def _send_reply(self, _widget: Any, request: Message, buffers: list[memoryview]) -> None:
        if request.get("static_output"):  # sent by static_outputs.js
            reply = {"model_id": self.model_id, "data": self._render_static_output(request)}
        else:
            reply = self._handle_request(request, buffers)
        self.send(reply | {"id": request["id"]})

    def _repr_mimebundle_(self, **_: Any) -> tuple[MimeBundle, dict[str, Any]]:
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 1}
        data = {WIDGET_VIEW_MIME_TYPE: view} | self._render_static_output({})
        return data, {OUTPUT_METADATA_KEY: {}}
