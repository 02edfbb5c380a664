"""What reglab declares, and what it does once installed.

The tests marked `install` need uv and a package index. They run with `pytest -m install`.
"""

import ast
import os
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image
from playwright.sync_api import expect

from reglab.course import figures
from reglab.resources import DATA, NOTEBOOKS
from support.live_figure import use_every_control
from support.processes import start_reglab

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {
    requirement.name: requirement.specifier
    for requirement in map(Requirement, PROJECT["dependencies"])
}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_every_way_of_installing_asks_for_python_3_15():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    assert environment["dependencies"] == ["python=3.15", "pip", {"pip": ["."]}]
    assert (ROOT / ".python-version").read_text(encoding="utf-8") == "3.15\n"
    assert PROJECT["requires-python"] == ">=3.15"


def test_the_package_declares_what_it_imports():
    modules = set()
    for path in (ROOT / "lib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    third_party = {name.split(".")[0] for name in modules} - {"reglab", *sys.stdlib_module_names}
    third_party.remove("tex_converter")  # JavaScript, which the website registers with Pyodide
    providers = packages_distributions()
    imported = {canonicalize_name(providers[name][0]) for name in third_party}
    extras = PROJECT["optional-dependencies"].values()
    optional = {
        Requirement(requirement).name for requirements in extras for requirement in requirements
    }
    runtime_only = {"ipykernel", "ipywidgets", "jupyter-server", "pip", "scikit-learn"}
    assert (imported | runtime_only) - optional == set(DECLARED)


def test_a_checkout_uses_its_own_notebooks_and_data():
    assert (ROOT / "notebooks", ROOT / "data") == (NOTEBOOKS, DATA)


def run_uv(*arguments, directory=ROOT):
    """In the checkout, uv keeps to the pinned versions."""
    subprocess.run([os.environ.get("UV", "uv"), "--quiet", *arguments], cwd=directory, check=True)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The last commit, with a checkpoint file as JupyterLab writes it."""
    clone = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    (clone / "notebooks/.ipynb_checkpoints").mkdir()
    (clone / "notebooks/.ipynb_checkpoints/00_start-checkpoint.ipynb").touch()
    return clone


@pytest.fixture(scope="module")
def wheel(clone):
    run_uv("build", directory=clone)  # by way of the sdist
    (wheel,) = clone.glob("dist/*.whl")
    return wheel


@pytest.mark.install
def test_the_wheel_holds_the_library_the_notebooks_and_the_data(clone, wheel):
    listing = ["git", "ls-files", "lib", "notebooks", "data"]
    tracked = subprocess.check_output(listing, cwd=clone, text=True).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if name.startswith("reglab/")}
    assert packed == {f"reglab/{name.removeprefix('lib/reglab/')}" for name in tracked}


@pytest.fixture(scope="module", params=["wheel", "git"])
def program(request, clone, tmp_path_factory):
    """The command `reglab` in a new environment, which is not on PATH."""
    user_name = {"wheel": "Jörg Müller", "git": "Joerg Mueller"}[request.param]
    home = tmp_path_factory.mktemp(request.param) / user_name
    source = request.getfixturevalue("wheel") if request.param == "wheel" else None
    run_uv("venv", "--python", sys.executable, home)
    run_uv("pip", "install", "--python", home, source or f"git+{clone.as_uri()}")
    return home / ("Scripts/reglab.exe" if os.name == "nt" else "bin/reglab")


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "Übung 1").mkdir()
    return tmp_path / "Übung 1"


@pytest.fixture
def page(page):
    page.set_default_timeout(120_000)  # a first start also compiles every module
    return page


def get_locale_variables(program):
    """Return the C locale, with UTF-8 mode turned off where the path of `program` allows it.

    Without that mode, Python 3.15 cannot load any extension module from a non-ASCII path.
    """
    return ASCII_LOCALE if str(program).isascii() else {"LC_ALL": "C"}


def start_installed(program, directory, *arguments):
    variables = get_locale_variables(program)
    return start_reglab(directory, *arguments, "--no-browser", program=[program], **variables)


@pytest.mark.install
def test_installed_course_runs_and_saves_static_outputs(program, directory, page):
    notebook_path = directory / "kurs/00_start.ipynb"
    with start_installed(program, directory) as (process, url):
        assert "Warning" not in process.startup_output
        assert {path.name for path in notebook_path.parent.glob("*.ipynb")} == {
            path.name for path in NOTEBOOKS.glob("*.ipynb")
        }
        page.goto(url)
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        page.locator(".reglab-figure [type=range]").first.press("End")
        expect(page.locator(".reglab-card [type=radio]").first).to_be_attached()
        previous_mtime = notebook_path.stat().st_mtime_ns
        page.get_by_role("menuitem", name="File", exact=True).click()
        with page.expect_response(
            lambda response: response.request.method == "PUT" and "/api/contents/" in response.url
        ):
            page.locator('.lm-Menu [data-command="docmanager:save"]').click()
        assert notebook_path.stat().st_mtime_ns > previous_mtime
    assert b"image/png" in notebook_path.read_bytes()
    assert b"widget-view" not in notebook_path.read_bytes()


@pytest.mark.install
def test_installed_example_lecture_follows_its_sliders(program, directory, page):
    with start_installed(program, directory, "demo", "--example", "--port=0") as (process, url):
        assert "bricht ab" not in process.startup_output
        page.goto(url)
        page.get_by_label("Thema").select_option(label=figures.get_scene(14).format_caption())
        use_every_control(page.locator(".reglab-figure:visible"), figures.get_scene(14))


@pytest.mark.install
def test_installed_export_writes_fifteen_pictures(program, directory):
    command = [program, "figures", "Folien für Montag"]
    subprocess.run(
        command, cwd=directory, env=os.environ | get_locale_variables(program), check=True
    )
    for number in range(1, 16):
        with Image.open(directory / f"Folien für Montag/abbildung_{number:02}.png") as picture:
            assert picture.convert("L").getextrema()[0] < 100
