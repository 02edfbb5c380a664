"""Converts a sheet of a workbook to tab-separated text, which is then read like a CSV file."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from reglab.errors import InvalidValueError
from reglab.tables import limits
from reglab.tables.cells import NUMBER, WORD, WORKBOOK_NEWLINE, WORKBOOK_POINT
from reglab.tables.grid import Grid
from reglab.tables.messages import quote_texts

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how xlsx and ods begin, and how xls does
READ_ERRORS = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
FILLED_CELL = re.compile(rb""" r=["']([A-Z]+)([0-9]+)["'][^>/]*>""")
CELLS = "Zellen. Es zählt auch eine einzelne Zelle weit abseits"


def convert_sheet_to_text(data: bytes, sheet: str | int | None) -> tuple[bytes, str, list[str]]:
    """Return the text of `sheet` with one line per row, its name, and the names of all sheets."""
    try:
        if data.startswith(ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        name = _select_sheet(book, sheet)
        text = _format_sheet(book.get_sheet_by_name(name, load_merged_cells=False))
        return text, name, book.sheet_names
    except READ_ERRORS as error:
        raise InvalidValueError(
            "Die Datei ist beschädigt, hat ein Kennwort, ist zu groß oder ist keine Mappe. "
            "Speichern Sie die Tabelle ohne Kennwort als xlsx, ods oder CSV."
        ) from error


def _check_size(archive: zipfile.ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    limits.check_limit(unpacked / 1e6, limits.MAX_UNPACKED_MEGABYTES, "MB nach dem Entpacken")
    # A sheet is loaded as a full rectangle, so one far-off cell in an xlsx file can fill memory.
    for part in (name for name in archive.namelist() if "sheets/" in name):
        rows, widest = 0, b""
        with archive.open(part) as stream:
            while chunk := stream.read(1 << 20):
                references = FILLED_CELL.findall(chunk)
                rows = max([rows, *(int(row) for _, row in references)])
                widest = max([widest, *(letters.rjust(3, b"@") for letters, _ in references)])
                columns = sum((letter - ord("@")) * 26**k for k, letter in enumerate(widest[::-1]))
                limits.check_limit(rows * columns, limits.MAX_CELLS, CELLS)


def _select_sheet(book: CalamineWorkbook, sheet: str | int | None) -> str:
    """Return the name of `sheet`; for None, of the first visible sheet that holds a table."""
    names = book.sheet_names
    if str(sheet) in names:
        return str(sheet)
    if isinstance(sheet, int) and 1 <= sheet <= len(names):
        return names[sheet - 1]
    if sheet is not None or not names:
        raise InvalidValueError(
            f"Das Blatt sheet={sheet!r} gibt es nicht. Die Mappe hat: {quote_texts(*names)}."
        )
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sizes = dict.fromkeys(shown or names, (0, 0))
    for name in sizes if len(sizes) > 1 else []:
        kinds = Grid(
            _format_sheet(book.get_sheet_by_name(name, load_merged_cells=False), 200), "\t"
        ).kinds
        # A table has several values in a row, or a name above a run of them; a cover has neither.
        values = kinds >= NUMBER
        named = (kinds[:-3] == WORD) & values[1:-2] & values[2:-1] & values[3:]
        if named.any() or sum(values.sum(axis=1) > 1) > 1:
            return name
        sizes[name] = int(values.sum()), int((kinds == WORD).sum())
    return max(sizes, key=sizes.__getitem__)


def _format_sheet(sheet: CalamineSheet, rows: int | None = None) -> bytes:
    limits.check_limit(sheet.height * sheet.width, limits.MAX_CELLS, CELLS)
    lines = ("\t".join(map(_format_cell, cells)) for cells in sheet.to_python(nrows=rows))
    return ("\n" * (sheet.start or (0, 0))[0] + "\n".join(lines)).encode()


def _format_cell(cell: object) -> str:
    if isinstance(cell, int | float):  # TRUE is 1
        return repr(cell + 0).removesuffix(".0").replace(".", WORKBOOK_POINT)
    text = WORKBOOK_NEWLINE.join(str(cell).strip().splitlines()).replace(
        '"', '""'
    )  # dates become ISO text
    return f'"{text}"' if {*'"\t#%'} & {*text} else text  # no separator, and no comment
