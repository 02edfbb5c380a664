"""German messages that say how an incorrect answer differs, without revealing the solution."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from reglab.assessment.grading.comparison import (
    GetSamples,
    convert_to_array,
    find_mismatched_keys,
    get_items,
    is_equivalent,
)

MAX_LISTED_ITEMS = 12
MAX_FORMATTED_LENGTH = 400

# Explanations of numpy's most common errors, by a substring of the error message.
_NUMPY_ERROR_ADVICE = {
    "matmul: Input operand": "Bei A @ b muss b ein Array sein, mit so vielen Zeilen, wie A "
    "Spalten hat. Prüfen Sie mit .shape, ob die Einsenspalte oder ein .T fehlt.",
    "could not be broadcast": "Zwei Arrays passen in der Form nicht zusammen. +, − und * rechnen "
    "Eintrag für Eintrag, das Matrixprodukt heißt @.",
    "bitwise_xor": "Potenzen schreibt Python mit **, nicht mit ^.",
}


def describe_type_mismatch(actual: Any, expected: Any) -> str:
    """Return how the type or shape of `actual` differs from `expected`, or "" if it does not."""
    if isinstance(expected, str):
        return "" if isinstance(actual, str) else "Gesucht ist ein Wort in Anführungszeichen."
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping) or actual.keys() != expected.keys():
            return f"Gesucht ist ein Dictionary mit den Schlüsseln {list(expected)}."
        for key in expected:
            if mismatch := describe_type_mismatch(actual[key], expected[key]):
                return f"„{key}“: {mismatch}"
        return ""
    actual_array, expected_array = convert_to_array(actual), convert_to_array(expected)
    if expected_array is None:
        return ""
    if actual_array is not None and actual_array.shape == expected_array.shape:
        return ""
    if isinstance(actual, str):
        return "Schreiben Sie Zahlen ohne Anführungszeichen."
    if expected_array.ndim == 0:
        return "Gesucht ist eine einzelne Zahl."
    requirement = f"Gesucht ist ein Ergebnis der Form {expected_array.shape}"
    if actual_array is None:
        return f"{requirement}."
    if actual_array.ndim == 0:
        return f"{requirement}, keine Einzelzahl."
    return f"{requirement}, Ihres hat die Form {actual_array.shape}."


def describe_thousands_separator(actual: Any, expected: Any, tolerance: float) -> str:
    """Return advice if a number in `actual` is correct with its point read as grouping, or ""."""
    actual_items, expected_items = get_items(actual), get_items(expected)
    if actual_items is not None and expected_items is not None:
        for key, item in expected_items.items():
            if advice := describe_thousands_separator(actual_items.get(key), item, tolerance):
                return advice
        return ""
    could_be_grouped = (
        isinstance(actual, float) and 1 <= abs(actual) < 1000 and round(actual, 3) == actual
    )
    if not could_be_grouped or not is_equivalent(1000 * actual, expected, max(tolerance, 0.5)):
        return ""
    return (
        f"Python liest {actual:.3f} als Dezimalzahl. Falls Sie {1000 * actual:.0f} meinen: "
        "Die Schreibweise in Python kennt keinen Tausenderpunkt."
    )


def describe_mismatched_items(
    actual: Any, expected: Any, tolerance: float, get_samples: GetSamples
) -> str:
    """Return a message that names the incorrect items of `actual`, if some others are correct."""
    keys = find_mismatched_keys(actual, expected, tolerance, get_samples)
    if len(keys) in (0, len(get_items(expected) or {})):
        return "Prüfen Sie Ihre Antwort noch einmal."
    labels = [f"„{key}“" if isinstance(expected, Mapping) else f"Wert {key + 1}" for key in keys]
    return f"Ein Teil stimmt schon. Prüfen Sie noch einmal: {', '.join(labels)}."


def describe_exception(error: Exception) -> str:
    """Return the message for a function that raised `error`."""
    advice = [text for substring, text in _NUMPY_ERROR_ADVICE.items() if substring in str(error)]
    return " ".join(["Ihre Funktion bricht mit einem Fehler ab.", *advice])


def format_value(value: Any) -> str:
    """Return `value` in Python notation, truncated to a few lines."""
    if callable(value):
        return "eine Funktion"
    if isinstance(value, tuple | list) and len(value) <= MAX_LISTED_ITEMS:
        return "[" + ", ".join(map(format_value, value)) + "]"
    if isinstance(value, float):
        return f"{value:.7g}"  # enough digits to show a difference of RELATIVE_TOLERANCE
    with np.printoptions(formatter={"float_kind": "{:.7g}".format}, threshold=40, legacy="1.25"):
        if isinstance(value, np.ndarray):
            text = np.array2string(value, separator=", ")
        else:
            text = repr(value)
    return " ".join(text.split())[:MAX_FORMATTED_LENGTH]
