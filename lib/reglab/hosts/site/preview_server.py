"""Serves a built site on the loopback interface, for `reglab site --serve`."""

import contextlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, override

from reglab.errors import InvalidValueError
from reglab.files import describe_os_error


def create_preview_server(directory: Path, port: int) -> ThreadingHTTPServer:
    """Return a server for `directory`. Raises `InvalidValueError` if it cannot bind `port`."""
    handler = partial(_StaticFileHandler, directory=directory)
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise InvalidValueError(
            f"Port {port} lässt sich nicht öffnen: {describe_os_error(error)}. Einen "
            "anderen wählt --port."
        ) from None


class _StaticFileHandler(SimpleHTTPRequestHandler):
    @override
    def log_message(self, *_: Any) -> None:
        pass

    @override
    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the browser has navigated away
            super().handle()

    @override
    def guess_type(self, path: Any) -> str:
        # The Windows registry may map .js to text/plain, which browsers refuse to run.
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)
