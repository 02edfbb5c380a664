import socket
import subprocess
import sys
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import psutil
import pytest

from reglab.cli import main
from support.processes import create_isolated_environment, is_listening, start_reglab
from support.waiting import wait_until

for_each_server = pytest.mark.parametrize("command", ["kurs", "demo"])


@for_each_server
def test_port_in_use_is_reported(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert main([command, "--port", str(port)]) == 2
    assert f"Port {port} lässt sich nicht nutzen: er ist schon belegt" in capsys.readouterr().err


@for_each_server
@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER is read differently there")
def test_opens_a_browser_on_loopback_behind_a_token(tmp_path, command):
    browser, opened_page = tmp_path / "browser.py", tmp_path / "opened.html"
    browser.write_text(
        "import sys, urllib.request\nurllib.request.urlretrieve(sys.argv[1], 'opened.html')"
    )
    environment = {"BROWSER": f'"{sys.executable}" browser.py %s', "PYTHONIOENCODING": "ascii"}
    with start_reglab(tmp_path, command, "--port=0", **environment) as (process, url):
        wait_until(lambda: opened_page.exists() and url in opened_page.read_text())
        wait_until(lambda: is_listening(urlsplit(url).port))
        sockets = psutil.Process(process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        try:
            with urllib.request.urlopen(url.split("?")[0]) as response:
                assert "/login" in response.url
        except urllib.error.HTTPError as error:
            assert error.code == 403


def test_jupyter_startup_error_is_shown(tmp_path):
    """Another program binds the port between reglab's check and Jupyter's start."""
    code = "import reglab.cli, reglab.hosts.jupyter.server as s; s._find_available_port = int"
    code += "; reglab.cli.main()"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [
            sys.executable,
            "-c",
            code,
            "--no-browser",
            f"--port={listener.getsockname()[1]}",
        ]
        environment = create_isolated_environment(tmp_path)
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
    assert result.returncode != 0
    assert "could not be started" in result.stderr
    assert "läuft" not in result.stdout
