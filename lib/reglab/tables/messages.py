"""Formats cells and line numbers for German messages."""

from collections.abc import Iterable

MAX_QUOTED_LENGTH = 60
MAX_LISTED_LINES = 5


def quote_texts(*texts: str) -> str:
    """Return `texts` in German quotes, each truncated to `MAX_QUOTED_LENGTH`."""
    return ", ".join(
        f"„{text[:MAX_QUOTED_LENGTH]}{'…' * (len(text) > MAX_QUOTED_LENGTH)}“" for text in texts
    )


def format_lines(lines: Iterable[int]) -> str:
    """Return for example "Zeile 3" or "Zeilen 3, 4". `lines` must not be empty."""
    numbers = list(map(str, lines))
    omitted_count = len(numbers) - MAX_LISTED_LINES
    listing = ", ".join(numbers[:MAX_LISTED_LINES])
    if omitted_count > 0:
        listing += f" und {omitted_count} weitere"
    return f"Zeilen {listing}" if numbers[1:] else f"Zeile {listing}"
