"""`read_table`, and loading the content of its source."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.tables import limits
from reglab.tables.reader import TableReader


class MissingFileError(InvalidValueError, FileNotFoundError):
    """The path names no file."""


def read_table(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview,
    *,
    decimal: str | Mapping[str, str] | None = None,
    sep: str | None = None,
    header: int | Iterable[int] | None = None,
    last: int | None = None,
    skip: int | Iterable[int] = (),
    keep: int | Iterable[int] = (),
    sheet: str | int | None = None,
    dayfirst: bool | None = None,
    missing: str | float | Iterable[str | float] = (),
    zero: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, TXT, xlsx, xls or ods file. Lines and sheets count from 1.

    Args:
        source: The file's path or content.
        decimal: "," or "." for numbers like 1.200, or a mapping from column name to sign.
        sep: The character between cells; " " is any run of spaces and tabs.
        header: The line or lines with the column names, or False to read without names.
        last: The table's last line. Every row up to it is data, unless it is in `skip`.
        skip: Lines that are no data, such as titles, totals and notes.
        keep: Lines that are data, whatever they look like.
        sheet: The name or number of a workbook's sheet.
        dayfirst: Whether 01/02/2024 lies in February.
        missing: Further marks for a missing value.
        zero: Marks that mean 0 in a column of numbers, such as "-".

    Returns:
        The table. `table.attrs["reading"]` says in German sentences how it was read, and
        `table.attrs["arguments"]` holds the given options as Python source.

    Raises:
        ReadingQuestion: A `ValueError` if the file allows several readings. Each of its `answers`
            has a `label` and the `arguments` that select that reading.
        InvalidValueError: If an option is invalid, or the file is missing, damaged or too large.
    """
    arguments: dict[str, Any] = {
        "decimal": decimal,
        "sep": sep,
        "header": header,
        "last": last,
        "skip": skip,
        "keep": keep,
        "sheet": sheet,
        "dayfirst": dayfirst,
        "missing": missing,
        "zero": zero,
    }
    return TableReader(load_content(source), arguments).read()


def load_content(source: object) -> bytes:
    """Return the bytes of `source`, a path or a buffer, after checking their size."""
    if isinstance(source, str | os.PathLike):
        if not (path := Path(source).expanduser()).is_file():
            raise MissingFileError(f"Die Datei „{path}“ gibt es nicht. Stimmen Name und Ordner?")
        limits.check_limit(path.stat().st_size / 1e6, limits.MAX_MEGABYTES, "MB")
        return path.read_bytes()
    if not isinstance(source, bytes | bytearray | memoryview):
        raise InvalidTypeError(
            f"Erwartet wird ein Pfad oder Dateiinhalt, nicht {type(source).__name__}."
        )
    limits.check_limit(len(source) / 1e6, limits.MAX_MEGABYTES, "MB")
    return bytes(source)
