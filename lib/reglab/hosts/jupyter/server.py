"""Runs JupyterLab in this process: on loopback, behind a token, until Ctrl-C."""

import logging
import secrets
import signal
import warnings
from collections.abc import Callable
from pathlib import Path

import zmq
from jupyterlab.labapp import LabApp
from tornado.ioloop import IOLoop

from reglab.hosts.jupyter.work_directory import START_NOTEBOOK_NAME
from reglab.hosts.local_server import (
    LOOPBACK_HOST,
    STOP_SIGNALS,
    bind_loopback_socket,
    create_announcer,
)


def serve_course(directory: Path, port: int, open_browser: bool) -> None:
    """Serve `directory` until a stop signal arrives. For `port` 0, a free port is chosen.

    Raises `InvalidValueError` if `port` is not available.
    """
    port = _find_available_port(port)
    token = secrets.token_hex(24)
    start_page = f"lab/tree/{START_NOTEBOOK_NAME}"
    warnings.simplefilter("ignore", DeprecationWarning)  # raised by Jupyter's own code
    # Without encryption, other users of this computer could subscribe to the kernel's outputs.
    encryption = "auto" if zmq.has("curve") else "disabled"
    server = LabApp.initialize_server(
        [
            f"--port={port}",
            "--no-browser",
            f"--MappingKernelManager.transport_encryption={encryption}",
            f"--ServerApp.ip={LOOPBACK_HOST}",
            f"--ServerApp.root_dir={directory.resolve()}",
            "--ServerApp.port_retries=0",
            "--ServerApp.allow_root=True",  # containers have no other user
            "--ServerApp.log_level=ERROR",
            f"--IdentityProvider.token={token}",
            "--LabApp.log_level=ERROR",
            f"--LabApp.default_url=/{start_page}",
            # The course needs no network, so JupyterLab need not look for news or extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
    url = f"http://{LOOPBACK_HOST}:{port}{server.base_url}{start_page}?token={token}"
    logging.getLogger("tornado").setLevel(logging.ERROR)
    loop = IOLoop.current()
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda *_: _request_shutdown(loop, server.stop))
    with create_announcer("Der Kurs", url, open_browser) as announce_url:
        loop.add_callback(announce_url)
        server.start()
    print("\nBeendet. Was Sie gespeichert haben, bleibt erhalten.")


def _find_available_port(port: int) -> int:
    """Return `port` if it can be bound, or a free port for 0."""
    with bind_loopback_socket(port) as listener:
        return listener.getsockname()[1]


def _request_shutdown(loop: IOLoop, stop_server: Callable[[], None]) -> None:
    """Schedule `stop_server`, which also shuts down the kernels, from a signal handler."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C must not abort the shutdown
    loop.asyncio_loop.call_soon_threadsafe(stop_server)  # type: ignore[attr-defined]
