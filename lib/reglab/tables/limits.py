"""How large a table may be."""

from reglab.errors import InvalidValueError
from reglab.formatting import format_number

MAX_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 600  # a workbook is a zip archive
MAX_LINES = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000


def check_limit(count: float, limit: int, unit: str) -> None:
    """Raise `InvalidValueError` if `count` exceeds `limit`. `unit` is German."""
    if count > limit:
        raise InvalidValueError(
            f"Die Datei ist zu groß: Die Grenze liegt bei {format_number(limit, 0)} {unit}."
        )
