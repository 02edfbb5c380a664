"""`reglab demo`: serves the lecture view on the loopback interface, with a token, until Ctrl-C."""

import asyncio
import contextlib
import secrets
import signal
import socket
from pathlib import Path

from tornado.httpserver import HTTPServer

from reglab.errors import InvalidValueError
from reglab.files import create_file, create_write_error, describe_os_error
from reglab.hosts.lecture.pages import Page, create_course_pages
from reglab.hosts.lecture.server import create_application
from reglab.hosts.local_server import (
    LOOPBACK_HOST,
    STOP_SIGNALS,
    bind_loopback_socket,
    create_announcer,
)

EXAMPLE_LECTURE_PATH = Path(__file__).with_name("beispielvorlesung.ipynb")
DEFAULT_PORT = 8643  # fixed, so that bookmarks stay valid after a restart


def serve_lecture(
    notebook_path: Path | None, copy_example: bool, port: int | None, open_browser: bool
) -> None:
    """Serve the pages of `notebook_path`, or all figures of the course if it is None.

    With `copy_example`, the example lecture is first copied to `notebook_path` or the working
    directory. Raises `InvalidValueError` if `port` is in use or the notebook cannot be read.
    """
    with _bind_socket(port) as server_socket:
        if copy_example:
            notebook_path = notebook_path or Path(EXAMPLE_LECTURE_PATH.name)
            _copy_example(notebook_path)
        if notebook_path:
            media_directory = notebook_path.absolute().parent
            pages = _load_notebook_pages(notebook_path)
        else:
            media_directory, pages = None, create_course_pages()
        port = server_socket.getsockname()[1]
        token = secrets.token_hex(24)
        application = create_application(pages, media_directory, token, port)
        url = f"http://{LOOPBACK_HOST}:{port}/?token={token}"
        with (
            contextlib.suppress(KeyboardInterrupt),
            create_announcer("Die Hörsaal-Ansicht", url, open_browser) as announce,
            contextlib.closing(asyncio.new_event_loop()) as loop,
        ):
            _stop_on_signals(loop)
            loop.call_soon(lambda: HTTPServer(application).add_socket(server_socket))
            loop.call_soon(announce)
            loop.run_forever()
    print("\nBeendet.")


def _stop_on_signals(loop: asyncio.AbstractEventLoop) -> None:
    """Make each of `STOP_SIGNALS` end `loop`, and interrupt a drawing function that is running."""

    def handle_signal(*_: object) -> None:
        # The exception alone is not enough: Python discards it inside a finalizer.
        if not loop.is_closed():
            loop.call_soon_threadsafe(loop.stop)
        raise KeyboardInterrupt

    for signal_number in STOP_SIGNALS:
        signal.signal(signal_number, handle_signal)


def _bind_socket(port: int | None) -> socket.socket:
    """Bind `port`. For None, bind `DEFAULT_PORT`, or any free port if that is in use."""
    if port is None:
        with contextlib.suppress(InvalidValueError):
            return bind_loopback_socket(DEFAULT_PORT)
    return bind_loopback_socket(port or 0)


def _copy_example(target_path: Path) -> None:
    """Copy the example lecture to `target_path`, unless that file exists."""
    try:
        was_created = create_file(target_path, EXAMPLE_LECTURE_PATH.read_bytes())
    except OSError as error:
        raise create_write_error(target_path.parent, error) from None
    if was_created:
        print(f"Die Beispielvorlesung liegt jetzt in „{target_path}“. Sie können sie dort ändern.")
    else:
        print(f"„{target_path}“ gibt es schon. Die Datei bleibt, wie sie ist.")


def _load_notebook_pages(path: Path) -> list[Page]:
    # Imported here, so that the course's own lecture starts without IPython.
    from reglab.hosts.lecture.notebook import create_notebook_pages

    try:
        content = path.read_bytes()
    except OSError as error:
        cause = describe_os_error(error)
        raise InvalidValueError(f"„{path}“ lässt sich nicht lesen: {cause}.") from None
    return create_notebook_pages(path, content)
