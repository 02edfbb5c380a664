"""Converters for argparse's `type`. Each raises `ArgumentTypeError` with a German message."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

MAX_PORT = 65535


def parse_path(text: str) -> Path:
    return Path(text).expanduser()


def parse_port(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"„{text}“ ist keine ganze Zahl ab 0")
    if int(text) > MAX_PORT:
        raise ArgumentTypeError(f"Ports reichen bis {MAX_PORT}, nicht bis {text}")
    return int(text)


def parse_image_format(text: str) -> str:
    if text.lower() not in ("png", "pdf", "svg"):
        raise ArgumentTypeError(f"Möglich sind png, pdf und svg, nicht „{text}“")
    return text.lower()


def parse_figure_id(text: str) -> int | str:
    """Return a figure's number, or else its name."""
    return int(text) if text.isdecimal() else text


def create_integer_type(minimum: int, maximum: int) -> Callable[[str], int]:
    """Return a converter for the non-negative integers from `minimum` to `maximum`, inclusive."""

    def parse_integer(text: str) -> int:
        if not (text.isdecimal() and minimum <= int(text) <= maximum):
            raise ArgumentTypeError(f"„{text}“ ist keine ganze Zahl von {minimum} bis {maximum}")
        return int(text)

    return parse_integer
