"""Parses a column of dates, with one order of day, month and year for all its cells."""

import re

import pandas as pd

from reglab.tables.cells import MONTHS, match_date
from reglab.tables.messages import quote_texts
from reglab.tables.questions import Answer, ReadingQuestion

_MONTHS = {name: str(i) for i, names in enumerate(MONTHS.split(), 1) for name in names.split("|")}


def parse_dates(texts: pd.Series, name: str, dayfirst: bool | None) -> pd.Series:
    """Return `texts`, which are indexed by line, as dates, with NaT for other cells.

    Raises `ReadingQuestion` if `dayfirst` is None and two orders fit every cell.
    """
    codes, distinct = pd.factorize(texts)
    parts = [match.groupdict("") if (match := match_date(text)) else {} for text in distinct]
    # "Mrz 24" may be a day as well. It is a month where the number mostly stays from row to row.
    years = [found["year"] for found in parts if found.get("day") == "" and not found["year"][2:]]
    if 2 * sum(map(str.__eq__, years, years[1:], strict=False)) < len(years):
        parts = [{}] * len(parts)
    if len(parts) > 1 and all(map(_is_season, distinct)):
        parts = [{}] * len(parts)
    if dayfirst is None and any(found.get("order") in ("/", "-") for found in parts):
        orders = ["dmy", "mdy", "ymd"]
    else:
        orders = ["mdy", "ymd"] if dayfirst is False else ["dmy"]
    readings = []
    for order in orders:
        iso_texts = [_format_iso(found, order) if found else "" for found in parts]
        dates = pd.to_datetime(iso_texts, format="ISO8601", errors="coerce", utc=True)
        readings.append(pd.Series(dates.tz_localize(None).as_unit("us")[codes], texts.index))
    best = max(readings, key=pd.Series.count)
    alternatives = [
        reading for reading in readings if not (reading.hasnans or reading.equals(best))
    ]
    if alternatives and dayfirst is None:
        line = best.index[best != alternatives[0]][0]
        raise ReadingQuestion(
            f"Spalte {quote_texts(name)}, Zeile {line}: "
            f"Steht in {quote_texts(texts[line])} der Tag vorn?",
            [line],
            Answer("Ja, der Tag", {"dayfirst": True}),
            Answer("Nein, Monat oder Jahr", {"dayfirst": False}),
        )
    return best


def _is_season(text: str) -> bool:
    """Return whether `text` names two consecutive years, as "2008-09" does."""
    match = re.fullmatch(r"(\d{4})-(\d\d)", text)
    return match is not None and (int(match[1]) + 1) % 100 == int(match[2])


def _format_iso(parts: dict[str, str], order: str) -> str:
    year, month, day = parts["year"], parts["month"], parts.get("day") or "1"
    if "order" in parts:
        day, month, year = ((day, month, year)[order.index(letter)] for letter in "dmy")
    if len(year) == 2:
        year = ("20" if year < "30" else "19") + year  # as Excel reads it
    if not (parts.get("day") or 1700 <= int(year) < 2200):
        return ""  # an article number such as 4711-01
    hour, half = int(parts["hour"] or 0), parts["half"].upper()
    if half in ("AM", "PM"):
        hour = hour % 12 + 12 * (half == "PM")
    month, time = _MONTHS.get(month[:3].lower(), month), parts["time"].replace(",", ".") or ":00"
    zone = "" if {*time} & {*"+-Z"} else "Z"  # or pandas 2 takes the zone of the row above
    return f"{year}-{month:0>2}-{day:0>2}T{hour:02}{time}{zone}"
