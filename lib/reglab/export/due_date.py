"""Formats the due date of a sheet."""

import re
from datetime import date

from reglab.errors import InvalidValueError

_WEEKDAYS = ("Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag", "Sonntag")
_MONTHS = (
    *("Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September"),
    *("Oktober", "November", "Dezember"),
)
_DATE_PATTERNS = [
    re.compile(r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)(?:T(?=\d)|\b)"),
    # After a space, the year has four digits or ends the text, unlike the hour in "15.1. 12 Uhr".
    re.compile(r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\.(?P<year> ?\d{4}\b| ?\d\d$|\d\d\b)?(?!\d)"),
]
_LEAP_YEAR = 2000


def format_due_date(text: str) -> str:
    """Return `text` with a leading numeric date in words, as in "Freitag, 15. Januar 2027, 12:00".

    Any other text, and one with a second date, is returned unchanged. Raises `InvalidValueError`
    if the date does not exist.
    """
    text = " ".join(text.split())
    match = next(filter(None, (pattern.match(text) for pattern in _DATE_PATTERNS)), None)
    if match is None or any(pattern.search(text, match.end()) for pattern in _DATE_PATTERNS):
        return text
    year = (match["year"] or str(_LEAP_YEAR)).strip()
    try:
        day = date(
            int(year if len(year) == 4 else f"20{year}"), int(match["month"]), int(match["day"])
        )
    except ValueError:
        raise InvalidValueError(f"Das Datum „{match[0]}“ gibt es nicht.") from None
    result = f"{day.day}. {_MONTHS[day.month - 1]}"
    if match["year"]:
        result = f"{_WEEKDAYS[day.weekday()]}, {result} {day.year}"
    rest = text[match.end() :].lstrip(",;:.-–/ ")
    separator = ", " if rest[:1].isdigit() or text[match.end() :].startswith(",") else " "
    return f"{result}{separator}{rest}" if rest else result
