"""Numbers and counts in German notation, and values as Python source."""

import json
import math
from collections.abc import Iterable, Mapping

_GERMAN_SYMBOLS = str.maketrans({".": ",", ",": "\u202f", "-": "−"})
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def format_superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def format_subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def format_number(value: float, decimals: int | None = None, *, digits: int = 6) -> str:
    """Return `value` with `decimals` places, or else with up to `digits` significant ones."""
    if math.isnan(value):
        return "nicht definiert"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if decimals is not None and abs(value) < 1e9:
        return _format_fixed(value, decimals)
    mantissa, exponent = f"{value:.{(digits if decimals is None else 3) - 1}e}".split("e")
    if -5 < int(exponent) < 9:
        return _strip_trailing_zeros(_format_fixed(value, max(digits - 1 - int(exponent), 0)))
    factor = _strip_trailing_zeros(mantissa.translate(_GERMAN_SYMBOLS))
    return f"{factor}·10{format_superscript(int(exponent))}".removeprefix("1·")


def format_count(count: float, singular: str, plural: str) -> str:
    """Return for example "1 Zeile", "3 Zeilen" or "0,5 Punkte"."""
    return f"{format_number(count, digits=9)} {singular if count == 1 else plural}"


def _format_fixed(value: float, decimals: int) -> str:
    grouping = "," if abs(value) >= 10_000 else ""  # years stay in one piece
    return f"{value:z{grouping}.{decimals}f}".translate(_GERMAN_SYMBOLS)


def _strip_trailing_zeros(text: str) -> str:
    return text.rstrip("0").removesuffix(",") if "," in text else text


def format_literal(value: object) -> str:
    """Return the Python source of `value`, with strings in double quotes."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        items = (f"{format_literal(key)}: {format_literal(item)}" for key, item in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, Iterable):
        return f"[{', '.join(map(format_literal, value))}]"
    return str(value)
