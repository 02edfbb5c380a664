import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from reglab.cli import main


@pytest.mark.parametrize(
    ("arguments", "expected_command"),
    [("export", "figures"), ("figure folien", "figures"), ("udpate", "update"), ("help", "--help")],
)
def test_mistyped_command_creates_no_directory(
    tmp_path, monkeypatch, capsys, arguments, expected_command
):
    monkeypatch.chdir(tmp_path)
    assert main(arguments.split()) == 2
    assert f"reglab {expected_command}“" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
    assert main(["./export", "--copy-only"]) == main(["export", "--copy-only"]) == 0


def test_single_word_needs_confirmation_on_a_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True, readline=lambda: "\n"))
    assert main(["starten"]) == 2
    assert "Anlegen?" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert re.fullmatch(r"reglab \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_copying_the_course_imports_no_other_command(tmp_path):
    code = "import sys, reglab.cli; reglab.cli.main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, str(tmp_path), "--copy-only"]
    module_names = subprocess.check_output(command, text=True).splitlines()[-1].split()
    assert "reglab.hosts.jupyter.work_directory" in module_names
    assert {"numpy", "tornado", "reglab.export", "reglab.hosts.site"}.isdisjoint(module_names)
