"""The errors that reglab raises for bad input, and the short form of a user's own exception."""

import traceback
from collections.abc import Callable
from inspect import unwrap
from typing import Any


class UserFacingError(Exception):
    """Has a complete German message, so notebooks and commands show it without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class InvalidValueError(UserFacingError, ValueError):
    """A value is out of range, or a file or command cannot be used."""


class InvalidTypeError(UserFacingError, TypeError):
    """A value has the wrong type."""


def format_error(error: BaseException, function: Callable[..., Any]) -> str:
    """Return `error` as text, after the last traceback line in the file or cell of `function`."""
    code = getattr(unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in frames if code and frame.filename == code.co_filename]
    location = f"Zeile {own_frames[-1].lineno}: {own_frames[-1].line}\n" if own_frames else ""
    return f"{location}{type(error).__name__}: {error}"
