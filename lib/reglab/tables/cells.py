"""Classifies one cell as empty, a missing-value mark, a word, a number or a date."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

EMPTY, USER_MISSING, MISSING, WORD, NUMBER, AMOUNT, DATE = range(
    7
)  # USER_MISSING by `missing`; AMOUNT has a unit
# A workbook is read as text with two placeholders: its numbers have a decimal point that cannot be
# mistaken for a thousands point, and a line break in a cell does not count as a line.
WORKBOOK_POINT, WORKBOOK_NEWLINE = "\x01", "\x02"

SPREADSHEET_ERRORS = (
    r"#(?:NV|N/A|DIV/0!|WERT!|VALUE!|ZAHL!|NUM!|BEZUG!|REF!|NAME\?|NULL!|ÜBERLAUF!|SPILL!)"
)
_MISSING_MARKS = r"[-–—.…?*·]+|###+|[/x:]|(n[./]? ?[av]|n\. ?b|k\.? ?a)\.?"
_MISSING = re.compile(
    rf"(?i){_MISSING_MARKS}|-?nan|<na>|null|none|\\N|Err:\d+|{SPREADSHEET_ERRORS}"
)
CURRENCY = "[€$£¥]|EUR|CHF|USD"
_PER = r"(?:[/ ]?|/\d{3} ?)(?:[€%]|[^\W\d_]{1,3}\^?[23]?)"
_UNIT = rf"(?:[€$£¥%‰°]|[^\W\d_]{{1,9}}\^?[23]?\.?)(?:{_PER})?"
# As in "-€ 5", "1.234,5 kg", "500,-", "1." and "12,50-".
_AMOUNT = re.compile(
    rf"(?P<sign>[-+−–±]?)\s*(?P<before>{CURRENCY}|)\s*(?P<inner>[-−]?)"
    rf"(?P<digits>[.,]?\d([\d.,'’\s{WORKBOOK_POINT}]*\d)?"
    rf"(\.?[eEdD][-+−]?[0-9]+)?|(?i:inf(inity)?)$)?"
    rf"(?P<end>[.,][-–]{{1,2}}|\.$|(?<=[\d.,]\d)-|)\s*(?P<after>{_UNIT}|)"
)
_NUMBER_START = re.compile(r"(?=.{,63}$)[\WA-Z]*([-–−\d]|(?i:inf))")  # how any number begins
_ACCOUNTING_NEGATIVE = re.compile(
    rf"^\((.*(?:{CURRENCY}).*|[\d,]+\.\d\d?)\)$"
)  # (12,5) may mean "uncertain"
_INTEGER_PART = r"[0-9]*|[1-9][0-9]{0,2}(?:[%s'’\s][0-9]{3})+(?![eEdD])"
_DIGITS = {
    point: re.compile(
        rf"({_INTEGER_PART % group})([{point}{WORKBOOK_POINT}][0-9]*)?([eEdD].+)?|[iI].*"
    )
    for point, group in (",.", ".,")
}
MONTHS = "jan|jän feb mär|mar|mrz apr mai|may jun jul aug sep okt|oct nov dez|dec"
_MONTH = rf"(?P<month>(?:{MONTHS.replace(' ', '|')})(?:[a-z]*(?:ar|ry|er)|z|ch|il|[eiyt]|ust)?)\.?"
_CLOCK = r"(?P<hour>\d\d?)(?P<time>:\d\d[:.,\d]*(?: ?[-+]\d[:\d]+|Z)?)"
_TIME = rf"(?:(?:,? +| - |T){_CLOCK} ?(?P<half>[AP]M|Uhr|UTC)?)?"
_DAYS = (
    r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    r"(?P<year>\d{4})-(?P<month>\d\d)",
    r"(?P<month>\d\d?)/(?P<year>\d{4})",
    r"(?P<day>\d\d?)(?P<order>[-/.]) ?(?P<month>\d\d?)(?P=order) ?(?P<year>\d{4}|\d\d)",
    rf"(?P<day>\d\d?)[-. ]? ?{_MONTH}[- ]?(?P<year>\d{{4}}|\d\d)",
    rf"{_MONTH}[- ](?:(?P<day>\d\d?),?[- ])?(?P<year>\d{{4}}|\d\d)",
)
_DATE_HINT = re.compile(r"[-/. ]\d|^\d\d\w{7}$")  # every date holds this
_DATES = [re.compile(rf"(?i)(?:[a-z]{{2,10}}\.?, )?{day}{_TIME}") for day in _DAYS]  # "Mo., …"


class NumberFormat(NamedTuple):
    """How a number is written."""

    digits: str  # with the marks between them; empty for the accountant's zero, "- €"
    sign: int
    unit: str
    points: frozenset[str]  # the decimal signs under which it is a number: both for 12 and 1.200


def clean_cell(cell: str) -> str:
    """Return `cell` without surrounding spaces and quotes, in Unicode form NFC."""
    text = cell.strip()
    text = text[1:-1].replace('""', '"').strip() if text[:1] == '"' == text[1:][-1:] else text
    return unicodedata.normalize("NFC", text.replace(WORKBOOK_NEWLINE, "\n"))


@lru_cache(4096)  # the columns of a table share most of their shapes
def parse_number(cell: str) -> NumberFormat | None:
    """Return the format of the number in `cell`, or None if it holds none."""
    if not (
        _NUMBER_START.match(cell)
        and (match := _AMOUNT.fullmatch(_ACCOUNTING_NEGATIVE.sub(r"-\1", cell)))
    ):
        return None
    digits, sign, end = match["digits"] or "", match["sign"] + match["inner"], match["end"]
    unit = match["before"] + match["after"]
    if len(sign) > 1 or not (digits or (sign and re.fullmatch(CURRENCY, unit))):
        return None
    # 500,- shows its decimal sign, and 24.12. is no number; the rank "1." shows nothing.
    whole = digits + end[0] if end[1:] or end == "." in digits else digits
    points = frozenset(point for point, pattern in _DIGITS.items() if pattern.fullmatch(whole))
    negative = sign not in "+±" or end == "-"
    return NumberFormat(digits, -1 if negative else 1, unit, points) if points else None


def build_digit_template(padded: str, number: NumberFormat | None) -> str:
    """Return the shape `padded` with its digits in Python syntax, and other bytes as spaces."""
    if not number:
        return " " * len(padded.encode())
    plain = {"d": "e", "D": "e", "−": "  -"} | dict.fromkeys([WORKBOOK_POINT, *number.points], ".")
    letters = (plain.get(c) or re.sub(r"[^-\w]", " " * len(c.encode()), c) for c in number.digits)
    before = padded[: padded.index(number.digits)].encode()
    return (" " * len(before) + ("".join(letters) or "0")).ljust(len(padded.encode()))


def match_date(cell: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(cell) for pattern in _DATES)), None)


def classify_cell(cell: str) -> int:
    """Return EMPTY, MISSING, WORD, NUMBER, AMOUNT or DATE for a cleaned `cell` or shape."""
    if not cell or _MISSING.fullmatch(cell):
        return MISSING if cell else EMPTY
    if number := parse_number(cell):
        return AMOUNT if number.unit else NUMBER
    return DATE if _DATE_HINT.search(cell) and match_date(cell) else WORD
