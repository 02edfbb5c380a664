"""Servers as subprocesses, isolated from the user's Jupyter settings."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from support.prerequisites import REPOSITORY_ROOT

LAB_SETTINGS_PATH = REPOSITORY_ROOT / "lib/reglab/hosts/jupyter/lab_settings.json"
SERVER_EXTENSION_PATH = LAB_SETTINGS_PATH.with_name("server_extension.json")
DIRECTORY_VARIABLES = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def create_isolated_environment(home_directory):
    """Return environment variables with which Jupyter keeps its settings in `home_directory`."""
    # An editable install keeps copies of both JSON files, which may be older than the checkout.
    extension_directory = Path(home_directory) / "jupyter_config_dir/jupyter_server_config.d"
    extension_directory.mkdir(parents=True, exist_ok=True)
    (extension_directory / "reglab.json").write_bytes(SERVER_EXTENSION_PATH.read_bytes())
    settings_directory = Path(home_directory) / "jupyter_config_dir/lab/user-settings"
    for plugin_id, settings in json.loads(LAB_SETTINGS_PATH.read_bytes()).items():
        path = settings_directory / f"{plugin_id.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    directories = {name: str(Path(home_directory) / name.lower()) for name in DIRECTORY_VARIABLES}
    return os.environ | directories | {"REGLAB_PROGRESS": "on"}


@contextmanager
def start_reglab(directory, *arguments, program=(sys.executable, "-m", "reglab"), **environment):
    """Start a serving `reglab` command in `directory`. Yield the process and the URL it prints.

    `process.startup_output` is the output up to that URL, and `process.remaining_output` is a
    future of the output after it.
    """
    process = subprocess.Popen(
        [*program, *arguments],
        cwd=directory,
        env=create_isolated_environment(Path(directory) / ".home") | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    try:
        lines = []
        for line in process.stdout:
            lines.append(line)
            if line.strip().startswith("http://127.0.0.1"):
                break
        process.startup_output = "".join(lines)
        assert lines and "http://" in lines[-1], process.startup_output
        # A full pipe would block the server, so a thread keeps reading it.
        with ThreadPoolExecutor(1) as pool:
            process.remaining_output = pool.submit(process.stdout.read)
            try:
                yield process, lines[-1].strip()
            finally:
                process.terminate()
    finally:
        process.terminate()
        process.wait(30)
