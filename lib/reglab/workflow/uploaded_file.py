"""The file that a host has received from the user, and that `open_table` reads."""

from dataclasses import dataclass

from reglab.tables.limits import MAX_MEGABYTES
from reglab.workflow.cell_history import RUN_ALL_ADVICE
from reglab.workflow.dataset import EXAMPLE_SOURCE

REUPLOAD_ADVICE = (
    "Laden Sie die Datei erneut hoch, oder nennen Sie in reglab.open_table ihren Pfad."
)


@dataclass
class UploadedFile:
    """The last complete upload, and the bytes of a transfer in progress."""

    name: str = ""
    content: bytes = b""
    partial_content: bytearray | None = None

    def format_status(self) -> str:
        """Return the message that names the file in use."""
        if self.name:
            return f"Hochgeladen ist „{self.name}“, bis der Kernel endet."
        return f"Es ist keine Datei hochgeladen. Als Beispiel dient {EXAMPLE_SOURCE}."

    def receive_chunk(self, name: str, size: int, offset: int, chunk: bytes) -> str:
        """Add `chunk` at `offset` of the file `name` of `size` bytes, and return a status message.

        An oversized file or an unexpected `offset` ends the transfer and keeps the previous file.
        """
        content = self.partial_content if offset and self.partial_content else bytearray()
        self.partial_content = None
        status = self.format_status()
        if size > MAX_MEGABYTES * 10**6:
            return f"„{name}“ ist zu groß: Die Grenze liegt bei {MAX_MEGABYTES} MB. {status}"
        if offset != len(content):
            return f"„{name}“ ist nicht vollständig angekommen. {REUPLOAD_ADVICE} {status}"
        content += chunk
        if len(content) < size:
            self.partial_content = content
            return f"„{name}“ wird übertragen: {100 * len(content) // size} % …"
        self.name = name
        self.content = bytes(content)
        return f"{self.format_status()} {RUN_ALL_ADVICE}"


# One per kernel and not per button, because Run All replaces the button.
UPLOADED_FILE = UploadedFile()
