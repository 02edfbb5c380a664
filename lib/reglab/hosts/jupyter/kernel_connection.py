"""The Jupyter server's WebSocket connection to a kernel, tuned for the frames of a figure."""

import json
from typing import Any, override

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

FRAME_REQUEST_MARKER = b'"reglab_frame_request":true'  # set by figure_widget.js


class FrameConnection(ZMQChannelsWebsocketConnection):
    """Sends replies without delay, and omits the "busy" status of each request for frames.

    On every change of the kernel's status, JupyterLab redraws its toolbar, status bar and favicon,
    which takes longer than the frame. The "idle" status is sent, since it completes the request.
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._frame_request_ids: set[str] = set()

    @override
    def connect(self) -> Any:
        # With Nagle's algorithm, a reply waits up to 40 ms until the previous one is acknowledged.
        # Tornado resets the option after the handshake, so the listening socket cannot supply it.
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    @override
    def handle_incoming_message(self, incoming_msg: str | bytes) -> None:
        # Only the binary protocol, which JupyterLab uses, is inspected.
        if self.subprotocol and isinstance(incoming_msg, bytes):
            _, parts = deserialize_msg_from_ws_v1(incoming_msg)
            header, _parent_header, _metadata, content = parts[:4]
            if FRAME_REQUEST_MARKER in content:
                self._frame_request_ids.add(json.loads(header)["msg_id"])
        super().handle_incoming_message(incoming_msg)  # type: ignore[arg-type]

    @override
    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        if self._frame_request_ids:
            parts: list[Any] = self.session.feed_identities(outgoing_msg)[1]
            _signature, _header, parent_header, _metadata, content = parts[:5]
            request_id = json.loads(parent_header).get("msg_id")
            if request_id in self._frame_request_ids:
                self._frame_request_ids.remove(request_id)
                if json.loads(content) == {"execution_state": "busy"}:
                    return
        super().handle_outgoing_message(stream, outgoing_msg)
