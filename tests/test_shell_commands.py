"""Each command that a message prints runs as printed, in the user's own shell."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from reglab.cli import main
from reglab.resources import NOTEBOOKS
from support.releases import read_released_file

pytestmark = pytest.mark.usefixtures("isolated_jupyter_runtime")

PROJECT_DIRECTORY = NOTEBOOKS.parent
UV = os.environ.get("UV") or shutil.which("uv")
CHAPTER = "01_grundlagen.ipynb"
WORK_DIRECTORY = "Anna's Übung $1"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="runs /bin/sh")
needs_uv = pytest.mark.skipif(UV is None, reason="uv is not installed")


def run_shell(command, directory, environment):
    options = {"cwd": directory, "env": environment, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, shell=True, stdout=subprocess.PIPE, **options)


def make_environment(**overrides):
    """The user's shell: neither uv nor the tests' virtual environment is on PATH."""
    excluded = ("UV", "VIRTUAL_ENV")
    inherited = {name: value for name, value in os.environ.items() if name not in excluded}
    return inherited | {"PATH": "/nonexistent"} | overrides


def extract_command(result):
    return result.stdout.strip().splitlines()[-1].rpartition(": ")[2]


def assert_printed_update_works(launcher, directory, environment):
    (directory / WORK_DIRECTORY).mkdir()
    (directory / WORK_DIRECTORY / CHAPTER).write_text(
        read_released_file(f"notebooks/{CHAPTER}"), "utf-8"
    )
    start = f"{launcher} {shlex.quote(WORK_DIRECTORY)} --copy-only"
    command = extract_command(run_shell(start, directory, environment))
    result = run_shell(command, directory, environment)
    assert f"{CHAPTER}: aktualisiert" in result.stdout, command
    return command


@posix_only
@needs_uv
@pytest.mark.parametrize("is_on_path", [False, True])
def test_update_command_under_uv_run(tmp_path, is_on_path):
    environment = make_environment(UV_NO_SYNC="1", UV_PROJECT_ENVIRONMENT=sys.prefix)
    uv = "uv" if is_on_path else shlex.quote(UV)
    if is_on_path:
        environment["PATH"] = str(Path(UV).parent)
    launcher = f"{uv} run --project {shlex.quote(str(PROJECT_DIRECTORY))} reglab"
    assert " run --project " in assert_printed_update_works(launcher, tmp_path, environment)


@posix_only
def test_update_command_in_an_activated_environment(tmp_path):
    environment = make_environment(PATH=sysconfig.get_path("scripts"))
    assert assert_printed_update_works("reglab", tmp_path, environment).startswith("reglab update")


@posix_only
def test_update_command_in_an_inactive_environment_with_a_space_in_its_path(tmp_path):
    (tmp_path / "my env").symlink_to(sys.prefix)
    assert_printed_update_works("'my env/bin/python' -m reglab", tmp_path, make_environment())


@posix_only
@pytest.mark.parametrize("arguments", ["--farbe", "figures x --figure 1 --lam 1"])
def test_command_in_an_error_message(tmp_path, arguments):
    environment = make_environment()
    error = run_shell(f"{shlex.quote(sys.executable)} -m reglab {arguments}", tmp_path, environment)
    assert error.returncode == 2
    assert run_shell(extract_command(error), tmp_path, environment).returncode == 0


@pytest.mark.parametrize(("extra", "module_name"), [("sheet", "typst"), ("site", "furo")])
def test_missing_extra_names_its_requirements(monkeypatch, tmp_path, capsys, extra, module_name):
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setitem(sys.modules, module_name, None)
    assert main([extra, str(tmp_path / "output")]) == 2
    assert re.search(
        rf"-m pip install .*'{module_name}>=.*reglab {extra} ", capsys.readouterr().err
    )


def test_powershell_quoting(monkeypatch):
    from reglab import shell_commands

    monkeypatch.setenv("UV", "")
    monkeypatch.setattr(sys, "executable", r"C:\My Env\python.exe")
    monkeypatch.setattr(sys, "platform", "win32")
    command = shell_commands.format_command("update", WORK_DIRECTORY, r"C:\kurs", "0,5")
    expected = r"& 'C:\My Env\python.exe' -m reglab update 'Anna''s Übung $1' C:\kurs '0,5'"
    assert command == expected


@posix_only
@pytest.mark.install
def test_commands_after_the_readme_installation(tmp_path):
    clone = tmp_path / "my clone"
    for name in ("lib", "notebooks", "data"):
        shutil.copytree(PROJECT_DIRECTORY / name, clone / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PROJECT_DIRECTORY / name, clone)
    environment = make_environment(PATH=os.defpath, UV_PYTHON=sys._base_executable)
    for name in ("PYTHONPATH", "UV_NO_SYNC", "UV_PROJECT_ENVIRONMENT"):
        environment.pop(name, None)
    pip = f"{shlex.quote(sys.executable)} -m pip install -qq --target .uv uv"
    assert run_shell(pip, clone, environment).returncode == 0
    command = assert_printed_update_works(".uv/bin/uv run reglab", clone, environment)
    assert command.startswith(".uv/bin/uv run reglab update")

    for launcher in (".uv/bin/uv run reglab", ".venv/bin/reglab"):
        error = run_shell(f"{launcher} sheet 'Blatt 1' --kind fehler", clone, environment)
        assert error.returncode == 2
        assert run_shell(extract_command(error), clone, environment).returncode == 0
        assert (clone / "Blatt 1/aufgaben.pdf").is_file()
        shutil.rmtree(clone / "Blatt 1")
        run_shell(".uv/bin/uv pip uninstall --python .venv typst", clone, environment)

    run_shell(".uv/bin/uv run ipython -c '%pip install xlwt'", clone, environment)
    command = ".uv/bin/uv run python -c 'import sklearn, xlwt'"
    assert run_shell(command, clone, environment).returncode == 0
