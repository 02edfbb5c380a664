"""What the local servers share: a loopback socket, stop signals, and opening the browser."""

import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tornado.netutil import bind_sockets

from reglab.errors import InvalidValueError
from reglab.files import describe_os_error
from reglab.markup.templates import render_html

LOOPBACK_HOST = "127.0.0.1"
# Closing the terminal sends SIGHUP, which does not exist on Windows.
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def bind_loopback_socket(port: int) -> socket.socket:
    """Return a socket that listens on `port`, or on any free port for 0.

    Raises `InvalidValueError` if `port` is in use or not permitted.
    """
    try:
        (listener,) = bind_sockets(port, LOOPBACK_HOST)
    except OSError as error:
        raise InvalidValueError(
            f"Port {port} lässt sich nicht nutzen: {describe_os_error(error)}. "
            "Ohne --port sucht reglab selbst einen freien."
        ) from None
    return listener


@contextmanager
def create_announcer(
    server_name: str, url: str, open_browser: bool
) -> Iterator[Callable[[], None]]:
    """Yield a callback that prints `url` and, with `open_browser`, opens it.

    Call it once the server accepts connections. `server_name` is the subject of a German sentence.
    """
    with tempfile.TemporaryDirectory() as private_directory:

        def announce_url() -> None:
            print(f"\n{server_name} läuft. Falls sich kein Browser öffnet, ist dies die Adresse:\n")
            print(f"    {url}\n\nLassen Sie dieses Fenster offen. Beenden: Strg+C.")
            if open_browser:
                _open_through_redirect(url, Path(private_directory, "reglab.html"))

        yield announce_url


def _open_through_redirect(url: str, redirect_path: Path) -> None:
    """Keep the token in `url` off the browser's command line, which other users can read."""
    page = render_html(t'<meta http-equiv="refresh" content="0;url={url}">')
    redirect_path.write_text(page, encoding="utf-8")
    threading.Thread(target=webbrowser.open, args=[redirect_path.as_uri()], daemon=True).start()
