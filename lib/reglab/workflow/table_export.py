"""`reglab.write_table`: a table as an Excel workbook, in which each cell keeps its type.

A CSV file has no types, so Excel would evaluate "=1+1", shorten "007" and read "1-2" as a date.
"""

import datetime
import io
import math
from decimal import Decimal
from numbers import Integral, Real

import numpy as np
import pandas as pd
from xlsxwriter import Workbook

from reglab.errors import InvalidTypeError, InvalidValueError
from reglab.formatting import format_number
from reglab.solver.inputs import is_missing_value
from reglab.workflow.cell_history import CELL_HISTORY
from reglab.workflow.result_files import PathLike, SavedFile, to_result_path, write_result_file

# Excel's limits.
MAX_ROWS = 1_048_575  # below the header
MAX_COLUMNS = 16_384
MAX_TEXT_LENGTH = 32_767
MAX_EXACT_INTEGER = 10**15 - 1
FIRST_DATE = datetime.date(1900, 3, 1)  # Excel takes 1900 for a leap year

MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH = 11, 60  # characters
WIDTH_SAMPLE_ROWS = 200


def write_table(table: pd.DataFrame, path: PathLike) -> SavedFile:
    """Write `table` to the .xlsx file `path`, with its index unless that only numbers the rows.

    Raises `InvalidTypeError` if `table` is no DataFrame. Raises `InvalidValueError` if it exceeds
    Excel's limits, or if `path` exists and is not an unedited result of reglab.
    """
    CELL_HISTORY.require_current_inputs()
    if not isinstance(table, pd.DataFrame):
        raise InvalidTypeError(
            f"table muss eine Tabelle (DataFrame) sein, nicht vom Typ {type(table).__name__}."
        )
    path = to_result_path(path, ".xlsx")
    if table.index.name is not None or not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index(allow_duplicates=True)
    if len(table) > MAX_ROWS or table.shape[1] > MAX_COLUMNS:
        raise InvalidValueError(
            f"Excel fasst {format_number(MAX_ROWS, 0)} Zeilen und {format_number(MAX_COLUMNS, 0)} "
            f"Spalten. Die Tabelle hat {format_number(len(table), 0)} Zeilen und "
            f"{format_number(table.shape[1], 0)} Spalten."
        )
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "remove_timezone": True}) as workbook:
        writer = _SheetWriter(workbook)
        for column_index, (name, column) in enumerate(table.items()):
            writer.write_column(column_index, str(name), column.tolist())
    return write_result_file(path, buffer.getvalue())


class _SheetWriter:
    """Writes each value with the method for its type, so that the library guesses nothing."""

    def __init__(self, workbook: Workbook) -> None:
        self._sheet = workbook.add_worksheet("Tabelle")
        self._sheet.freeze_panes(1, 0)
        # With the number format "@", a cell also stays text when it is edited.
        self._header_format = workbook.add_format({"num_format": "@", "bold": True})
        self._text_format = workbook.add_format({"num_format": "@"})
        self._date_format = workbook.add_format({"num_format": r"dd\.mm\.yyyy"})
        self._datetime_format = workbook.add_format({"num_format": r"dd\.mm\.yyyy hh:mm:ss"})
        self._time_format = workbook.add_format({"num_format": "[h]:mm:ss"})

    def write_column(self, column: int, name: str, values: list[object]) -> None:
        lengths = [len(str(value)) for value in [name, *values[:WIDTH_SAMPLE_ROWS]]]
        width = min(max(MIN_COLUMN_WIDTH, *lengths) + 2, MAX_COLUMN_WIDTH)
        self._sheet.set_column(column, column, width)
        for row, value in enumerate([name, *values]):
            if isinstance(value, str) and len(value) > MAX_TEXT_LENGTH:
                raise InvalidValueError(
                    f"Der Text in Zeile {row}, Spalte „{name[:60]}“ ist zu lang: Eine Zelle in "
                    f"Excel fasst {format_number(MAX_TEXT_LENGTH, 0)} Zeichen."
                )
            self._write_value(row, column, value)

    def _write_value(self, row: int, column: int, value: object) -> None:
        """Write `value` as its Excel type, or as text if that type cannot hold it."""
        match value:
            case str():
                self._write_text(row, column, value)
            case _ if pd.api.types.is_scalar(value) and is_missing_value(value):
                pass
            case bool() | np.bool_():
                self._sheet.write_boolean(row, column, bool(value))
            case Integral() if abs(int(value)) > MAX_EXACT_INTEGER:
                self._write_text(row, column, str(value))
            case Real() | Decimal() if math.isfinite(value):
                self._sheet.write_number(row, column, float(value))
            case datetime.datetime() if value.date() >= FIRST_DATE:
                has_time = value.time() != datetime.time()
                cell_format = self._datetime_format if has_time else self._date_format
                self._sheet.write_datetime(row, column, value, cell_format)
            case datetime.date() if value.toordinal() >= FIRST_DATE.toordinal():
                self._sheet.write_datetime(row, column, value, self._date_format)
            case datetime.time():
                self._sheet.write_datetime(row, column, value, self._time_format)
            case datetime.timedelta() if value.days >= 0:
                days = value / datetime.timedelta(days=1)
                self._sheet.write_number(row, column, days, self._time_format)
            case _:
                self._write_text(row, column, str(value))

    def _write_text(self, row: int, column: int, text: str) -> None:
        cell_format = self._text_format if row else self._header_format
        self._sheet.write_string(row, column, text, cell_format)
