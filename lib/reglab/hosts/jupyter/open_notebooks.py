"""Finds the notebooks that have a kernel on one of the user's Jupyter servers."""

import json
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.serverapp import list_running_servers

REQUEST_TIMEOUT_SECONDS = 5


def find_open_notebooks(directory: Path) -> Iterator[Path]:
    """Yield the resolved path of each open notebook on the servers that overlap `directory`.

    Each server is queried at the URL in its runtime file.
    """
    directory = directory.resolve()
    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        if not (directory.is_relative_to(root) or root.is_relative_to(directory)):
            continue
        try:
            paths = _request_session_paths(server)
        except OSError, ValueError, HTTPException:
            # The server requires a password, has a self-signed certificate or uses a Unix socket.
            paths = list(_read_kernel_paths(server))
        yield from ((root / path).resolve() for path in paths)


def _request_session_paths(server: dict[str, Any]) -> list[str]:
    headers = {"Authorization": f"token {server['token']}"}
    request = Request(f"{server['url']}api/sessions", headers=headers)
    with build_opener(ProxyHandler({})).open(request, timeout=REQUEST_TIMEOUT_SECONDS) as response:
        return [session["path"] for session in json.load(response)]


def _read_kernel_paths(server: dict[str, Any]) -> Iterator[str]:
    """Yield the notebook that each kernel was started for; unlike the API, this misses renames.

    A server deletes a kernel's connection file at shutdown. One that is older than the server's
    own runtime file is left over from a crash.
    """
    runtime_directory = Path(jupyter_runtime_dir())
    server_file = runtime_directory / f"jpserver-{server['pid']}.json"
    for connection_file in runtime_directory.glob("kernel-*.json"):
        with suppress(OSError, ValueError, KeyError):  # deleted meanwhile, or not a notebook's
            if connection_file.stat().st_mtime_ns >= server_file.stat().st_mtime_ns:
                yield json.loads(connection_file.read_bytes())["jupyter_session"]
