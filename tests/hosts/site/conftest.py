import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from filelock import FileLock
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from reglab.resources import NOTEBOOKS
from support.chromium import is_external_url
from support.waiting import TIMEOUT_SECONDS
from support.website import serve_site

LECTURE_CELLS = [
    "import numpy as np\nimport pandas as pd\n\nimport reglab",
    'table = pd.read_csv("geheim.csv")',
    'reglab.playground(table["Alter <b>"], table["Preis"], degree=2)',
    "reglab.figure(15, lam=0.3)",
    'reglab.figure(13, data=reglab.read_table("gross.csv"))',
    'OPTIONS = {"Drei": "Zu wenig.", "Vier": "Stimmt genau."}',
    'sums = reglab.Quiz("Was ist $2 + 2$?", OPTIONS, right=1)',
    "reglab.quiz(sums)",
    "EXPONENT = 2",
    'task = reglab.Exercise("def double(x):\\n    return 2 * x", trials=[(1,), (5,)],\n'
    '    mistakes={"Das ist das Quadrat.": lambda x: x**EXPONENT})\n\n'
    "def double(x):\n    return ...\n\nreglab.check(task, double)",
    'reglab.quiz(reglab.Quiz(f"Zeilen?", {str(len(table)): "Ja.", "9": "Nein."}, right=0))',
    'rows = reglab.Exercise("def count(rows):\\n    return len(rows)", trials=[(table,)])',
    "def count(rows):\n    return ...\n\nreglab.check(rows, count)",
    "from eigene_aufgaben import rmse, steigung",
    "reglab.practice(rmse, 3)",
    "def define_power_task(task):\n    x = task.draw_integer(3, 99)\n"
    '    task.add_text(t"Quadrieren Sie {x}.")\n    task.add_field("Potenz", x**EXPONENT)\n\n'
    'power = reglab.TaskTemplate("potenz", "Eine Potenz", define_power_task)',
    "reglab.exam(4, tasks=[steigung, power])",
    'reglab.explore(lambda ax, a: ax.plot([0, a]), "Eigene Gerade", a=[1, 2])',
]


def write_lecture(directory):
    """Write a lecturer's directory: a new notebook, a reworded one, and private files."""
    directory.mkdir()
    shutil.copy(Path(__file__).parents[3] / "examples" / "eigene_aufgaben.py", directory)
    (directory / "geheim.csv").write_text("Alter <b>,Preis\n1,9\n2,7\n3,6\n5,2\n")
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    columns = {"Gehalt": np.arange(len(x)) % 7, "Dosis": x, "Wirkung": x**3 + noise}
    pd.DataFrame(columns).to_csv(directory / "gross.csv", index=False)
    for name in ("skizze.png", "privat.png"):
        Image.new("RGB", (8, 8), "red").save(directory / name)
    text = (
        "Siehe [dort](05_regularisierung.ipynb). ![Skizze](skizze.png) $\\newcommand{\\R}{x}$ $\\R$"
    )
    cells = [new_markdown_cell(text), *map(new_code_cell, LECTURE_CELLS)]
    cells.append(new_markdown_cell("Nur für Jupyter", metadata={"tags": ["notebook-only"]}))
    nbformat.write(new_notebook(cells=cells), directory / "10 Übung #1.ipynb")
    reworded = nbformat.read(NOTEBOOKS / "09_pruefung.ipynb", 4)
    reworded.cells[0].source += "\n\nDie Klausur ist im Hörsaal 7."
    nbformat.write(reworded, directory / "09_pruefung.ipynb")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once for all workers. REGLAB_TEST_SITE names a directory that caches it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    root = Path(os.environ.get("REGLAB_TEST_SITE", shared / "website"))
    root.mkdir(exist_ok=True)
    with FileLock(root / "lock"):
        if not (root / "eigene").exists():
            write_lecture(root / "eigene")
            command = [
                sys.executable,
                "-m",
                "reglab",
                "site",
                "mein Kurs",
                "--from=eigene",
                "--zip",
            ]
            result = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
            (root / "build.log").write_text(result.stdout + result.stderr, encoding="utf-8")
    assert (root / "mein Kurs.zip").exists(), (root / "build.log").read_text(encoding="utf-8")
    return root / "mein Kurs"


@pytest.fixture
def server(site):
    with serve_site(site) as server:
        yield server
    assert [path for path in server.requested_paths if not path.startswith("/mein%20Kurs/")] == []


@pytest.fixture
def new_page(browser):
    """Opens each page in a new context. A script error or an external request fails the test."""
    contexts, errors = [], []

    def record_request(request):
        if is_external_url(request.url):
            errors.append(request.url)

    def new_page(expected_errors=(), **options):
        defaults = {"viewport": {"width": 1400, "height": 1000}, "service_workers": "block"}
        contexts.append(context := browser.new_context(**defaults | options))
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.on("request", record_request)
        context.on(
            "weberror", lambda e: e.error.message in expected_errors or errors.append(e.error.stack)
        )
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
