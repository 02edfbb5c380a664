"""`reglab.upload`. The file is sent in messages, because a notebook can store widget state."""

from typing import override

import traitlets

from reglab.hosts.jupyter.base_widget import BaseWidget, Message, MimeBundle, read_assets
from reglab.resources import BUNDLE_DIRECTORY, FRONTEND
from reglab.workflow.uploaded_file import UPLOADED_FILE


class UploadWidget(BaseWidget):
    """A file input that sends the selected file to `UPLOADED_FILE` in chunks."""

    _esm = read_assets(BUNDLE_DIRECTORY / "upload_widget.js")
    _css = read_assets(FRONTEND / "card" / "card.css")
    status = traitlets.Unicode().tag(sync=True)

    @override
    def _handle_request(self, request: Message, buffers: list[memoryview]) -> Message:
        self.status = UPLOADED_FILE.receive_chunk(
            request["name"], request["size"], request["start"], b"".join(buffers)
        )
        return {"status": self.status, "more": UPLOADED_FILE.partial_content is not None}

    @override
    def _render_static_output(self, request: Message) -> MimeBundle:
        return {"text/plain": "Führen Sie die Zelle in Jupyter aus, um eine Datei hochzuladen."}


def upload() -> UploadWidget:
    """Return a button that uploads a file for `open_table`. The kernel keeps it until it exits."""
    return UploadWidget(status=UPLOADED_FILE.format_status())
