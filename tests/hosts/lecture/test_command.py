"""`reglab demo` without a browser: its error messages and HTTP responses."""

import json
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from reglab.cli import main
from reglab.hosts.lecture import command
from support.course_files import write_notebook
from support.processes import create_isolated_environment, find_free_port, start_reglab


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (None, "es gibt nichts unter diesem Namen"),
        (b"", "kein lesbares Notebook"),
        (b"%PDF-1.7\xff", "kein lesbares Notebook"),
        (b'{"cells": 3}', "kein lesbares Notebook"),
    ],
)
def test_unreadable_notebook_prints_one_error_line(tmp_path, capsys, content, expected_message):
    file = tmp_path / "Woche 3.ipynb"
    if content is not None:
        file.write_bytes(content)
    assert main(["demo", str(file), "--port=0"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "Woche 3.ipynb" in line and expected_message in line


def test_notebook_without_pages_is_rejected(tmp_path):
    write_notebook(tmp_path / "leer.ipynb", "x = 1")
    command = [sys.executable, "-m", "reglab", "demo", "leer.ipynb", "--port=0"]
    environment = create_isolated_environment(tmp_path)
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (result.returncode, "zeigt nichts" in result.stderr) == (2, True)


def test_default_port_is_used_unless_it_is_occupied(monkeypatch):
    monkeypatch.setattr(command, "DEFAULT_PORT", find_free_port())
    with command._bind_socket(None) as first, command._bind_socket(None) as second:
        assert first.getsockname()[1] == command.DEFAULT_PORT != second.getsockname()[1]


def fetch_status(opener, url, body=None):
    try:
        with opener.open(url, body and json.dumps(body).encode()) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code


def test_only_media_files_are_served_and_only_with_the_token(tmp_path):
    (tmp_path / "vorlesung").mkdir()
    for name in ("vorlesung/bild.png", "vorlesung/noten.csv", "daneben.png"):
        (tmp_path / name).write_text("x")
    # An earlier copy of the example is served unchanged.
    write_notebook(notebook_path := tmp_path / "vorlesung/meine.ipynb", "print('meine')")
    original_content = notebook_path.read_bytes()
    options = "vorlesung/meine.ipynb", "--example", "--port=0", "--no-browser"
    with start_reglab(tmp_path, "demo", *options) as (process, start_url):
        root = start_url.split("?")[0]
        client = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        protected_paths = ["", "pages", "bild.png", "thumbnails/abbildung-1"]
        assert {fetch_status(client, root + path) for path in [*protected_paths, "?token=1"]} == {
            403
        }
        assert fetch_status(client, start_url) == 200
        assert {fetch_status(client, root + path) for path in protected_paths} == {200}
        assert fetch_status(client, root + "noten.csv") == 404
        assert fetch_status(client, root + "%2e%2e/daneben.png") == 403
        assert (
            fetch_status(client, root + "pages", {"name": "meine", "tab": "", "run": "alt"}) == 409
        )
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
        assert "Beendet." in process.remaining_output.result()
        assert "Traceback" not in process.remaining_output.result()
    assert notebook_path.read_bytes() == original_content


# A cell that defines `draw` so that it shows 1, and a later cell that would change that.
LATER_CHANGES = [
    ("k = 1\ndraw = lambda ax, a: show(ax, k)", "k = 2"),
    ("gone = 1\ndraw = lambda ax, a: show(ax, gone)", "del gone"),
    ("y = np.ones(3, int)\ndraw = lambda ax, a: show(ax, y[0])", "y += 1"),
    ("t = pd.DataFrame({'v': [1]})\ndraw = lambda ax, a: show(ax, t.v[0])", "t['v'] = 2"),
    ("m = 1\nf = lambda: m\ndraw = lambda ax, a: show(ax, f())", "m = 2\nf = lambda: 3"),
    ("d = [1]\ndraw = lambda ax, a, d=d: show(ax, d[0])", "d[0] = 2"),
    ("c = [1]\ndraw = (lambda v: lambda ax, a: show(ax, v[0]))(c)", "c[0] = 2"),
    ("p = [1]\ndraw = partial(lambda v, ax, a: show(ax, v[0]), p)", "p[0] = 2"),
    ("class K:\n  n = 1\n  def draw(self, ax, a): show(ax, self.n)\ndraw = K().draw", "K.n = 2"),
    ("g = (i for i in [])\ndraw = lambda ax, a: show(ax, int(bool(g)))", "g = None"),
    ("draw = lambda ax, a: show(ax, abs(-1))", "abs = lambda _: 2"),
]


def test_practice_and_exam_pages_are_named_by_their_topic(tmp_path):
    write_notebook(
        tmp_path / "v.ipynb", "import reglab; reglab.practice('fehler')", "reglab.exam()"
    )
    with start_reglab(tmp_path, "demo", "v.ipynb", "--port=0", "--no-browser") as (_, start_url):
        client = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        client.open(start_url).close()
        outline = json.load(client.open(start_url.split("?")[0] + "pages"))
    assert outline["order"] == ["üben-quadratischer-fehler", "probeklausur"]


def test_explore_draws_with_the_variables_of_its_own_cell(tmp_path):
    cells = [
        "import numpy as np, pandas as pd, reglab\nfrom functools import partial\n"
        "def show(ax, value): ax.set_xlabel(f'Wert {value}')"
    ]
    for definition, change in LATER_CHANGES:
        cells += [f"{definition}\nreglab.explore(draw, a=[1, 2])", change]
    cells.append("reglab.explore(lambda ax, a: show(ax, k + y[0]), a=[1, 2])")
    write_notebook(tmp_path / "v.ipynb", *cells)
    options = "v.ipynb", "--port=0", "--no-browser"
    with start_reglab(tmp_path, "demo", *options) as (_, start_url):
        client = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        client.open(start_url).close()
        url = start_url.split("?")[0] + "pages"
        outline = json.load(client.open(url))
        values = []
        for name in outline["order"]:
            body = {"run": outline["run"], "name": name, "tab": "", "request": {"positions": [[1]]}}
            with client.open(url, json.dumps(body).encode()) as response:
                values += set(re.findall(r"Wert (\d+)", response.read().decode()))
    assert values == ["1"] * len(LATER_CHANGES) + ["4"]


SIGNAL_IN_FINALIZER = """
import asyncio, signal
from reglab.hosts.lecture import command

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

loop = asyncio.new_event_loop()
command._stop_on_signals(loop)
loop.call_soon(Finalized)
loop.run_forever()
print("stopped")
"""


def test_ctrl_c_during_a_finalizer_stops_the_server():
    result = subprocess.run(
        [sys.executable, "-c", SIGNAL_IN_FINALIZER], capture_output=True, text=True, timeout=60
    )
    assert "KeyboardInterrupt" in result.stderr  # reported as ignored, so it did not end the loop
    assert (result.returncode, result.stdout) == (0, "stopped\n")
