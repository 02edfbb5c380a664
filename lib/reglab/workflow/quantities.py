"""Units from column names, and the notation of a value with its standard error."""

import math
import re

from reglab.formatting import format_number, format_superscript

# "Weg (m)", "Weg [m]", "Weg / m" and "Weg in m". After "in", a longer word is rather a place.
_UNIT = re.compile(r".+?(?:\((\S{1,12})\)|\[(\S{1,12})\]| / (\S{1,12})| in (\S{1,3}|\S+/\S+))")
_RELATIVE_ROUNDING_ERROR = 1e-12


def parse_unit(column_name: str) -> str:
    """Return the unit at the end of `column_name`, or "" if it names none."""
    match = _UNIT.fullmatch(column_name.strip())
    return match[match.lastindex or 0] if match else ""


def format_coefficient_unit(y_unit: str, x_unit: str, power: int) -> str:
    """Return the unit of the coefficient of x to the `power`, or "" if a unit is unknown."""
    if power == 0 or not y_unit:
        return y_unit
    if not x_unit:
        return ""
    numerator = f"({y_unit})" if "/" in y_unit else y_unit
    is_compound = re.search(r"[/·*]", x_unit) or (power > 1 and re.search(r"[\d²³]", x_unit))
    denominator = f"({x_unit})" if is_compound else x_unit
    return f"{numerator}/{denominator}{format_superscript(power) if power > 1 else ''}"


def format_measurement(value: float, standard_error: float, unit: str = "") -> str:
    """Return for example "(1,982 ± 0,019) V/A", rounded at the error's second significant digit."""
    power_of_ten = ""
    if standard_error <= _RELATIVE_ROUNDING_ERROR * abs(value):
        text = f"{format_number(value, digits=12)} ± 0"
    else:
        last_digit_exponent = int(f"{standard_error:.1e}".split("e")[1]) - 1
        exponent = math.floor(math.log10(max(abs(value), standard_error)))
        if -4 < exponent < 6:
            exponent = 0
        else:
            power_of_ten = f"·10{format_superscript(exponent)}"
        decimals = exponent - last_digit_exponent
        text = " ± ".join(
            format_number(round(number / 10.0**exponent, decimals), max(decimals, 0))
            for number in (value, standard_error)
        )
    return f"({text}){power_of_ten} {unit}".rstrip() if unit or power_of_ten else text
