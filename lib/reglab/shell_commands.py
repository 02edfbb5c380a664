"""Command lines for messages, valid in the shell and directory from which reglab was started."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from importlib.metadata import requires
from importlib.util import find_spec
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.resources import NOTEBOOKS

PROJECT_DIRECTORY = NOTEBOOKS.parent


def format_command(*arguments: str | Path, extra: str | None = None) -> str:
    """Return a command line that runs reglab with `arguments`, after installing `extra`."""
    words = [str(argument) for argument in arguments]
    if uv_run := _get_uv_run_prefix():
        return _join_words([*uv_run, *(["--extra", extra] if extra else []), "reglab", *words])
    command = _join_words([*_get_launcher(), *words])
    if extra is None:
        return command
    install = [_shorten_path(sys.executable), "-m", "pip", "install", *_get_requirements(extra)]
    return f"{_join_words(install)}; {command}"


def require_extra(extra: str, module_names: Sequence[str], arguments: Sequence[str]) -> None:
    """Raise `InvalidValueError` if one of the `module_names` that `extra` installs is missing.

    Its message has a command line that installs `extra` and then runs reglab with `arguments`.
    """
    if not all(map(find_spec, module_names)):
        raise InvalidValueError(
            f"Dafür fehlt der Zusatz „{extra}“, den Studierende nicht brauchen. Dieser Befehl "
            f"installiert ihn und macht dann weiter: {format_command(*arguments, extra=extra)}"
        )


def _get_uv_run_prefix() -> list[str]:
    """Return `uv run` if it started this process in a clone's environment, or else nothing."""
    uv = os.environ.get("UV")  # uv exports the path of its executable to child processes
    environment = PROJECT_DIRECTORY / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv")
    is_clone = (PROJECT_DIRECTORY / "pyproject.toml").is_file()
    if not (uv and is_clone and environment.resolve() == Path(sys.prefix).resolve()):
        return []
    executable = "uv" if _is_on_path("uv", Path(uv).parent) else _shorten_path(uv)
    # From a subdirectory, uv could find another project first.
    project = [] if Path.cwd() == PROJECT_DIRECTORY else ["--project", str(PROJECT_DIRECTORY)]
    return [executable, "run", *project]


def _get_launcher() -> list[str]:
    # uv prepends the environment to PATH, so PATH then says nothing about the user's shell.
    if "UV" not in os.environ and _is_on_path("reglab", Path(sysconfig.get_path("scripts"))):
        return ["reglab"]
    return [_shorten_path(sys.executable), "-m", "reglab"]


def _is_on_path(name: str, directory: Path) -> bool:
    """Whether PATH resolves `name` to the executable in `directory`."""
    executable = shutil.which(name)
    return executable is not None and Path(executable).resolve().parent == directory.resolve()


def _shorten_path(executable: str) -> str:
    """Return `executable` relative to the current directory if it is in a subdirectory of it.

    Symlinks stay unresolved, because a virtual environment's Python is one.
    """
    path = Path(executable)
    return str(path.relative_to(Path.cwd()) if Path.cwd() in path.parent.parents else path)


def _get_requirements(extra: str) -> list[str]:
    entries = (entry.partition(";") for entry in requires("reglab") or [])
    return [name.strip() for name, _, marker in entries if re.search(rf"\b{extra}\b", marker)]


def _join_words(words: Sequence[str]) -> str:
    """Quote for PowerShell on Windows, and for a POSIX shell elsewhere."""
    if sys.platform != "win32":
        return shlex.join(words)
    quoted = [_quote_for_powershell(word) for word in words]
    return ("" if quoted[0] == words[0] else "& ") + " ".join(quoted)


def _quote_for_powershell(word: str) -> str:
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    # PowerShell also ends a literal string at a typographic single quote.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
