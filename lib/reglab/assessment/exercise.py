"""The definition of an exercise, and the validation of its fields."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from textwrap import dedent
from typing import Any

from reglab.errors import InvalidTypeError, InvalidValueError

# An entry of `Exercise.without`: "reglab", "numpy.linalg.lstsq" or "reglab.fit(standardize=True)".
CALL_RULE_PATTERN = re.compile(
    r"(?P<package>\w+)(?:\.(?P<function>\w+))*(?:\((?P<keyword>\w+)=True\))?"
)

_FIELD_REQUIREMENTS = {
    "solution": 'Python-Code in Anführungszeichen sein, etwa "area = 3 * 4"',
    "explanation": "ein Text sein",
    "hints": 'eine Liste von Texten sein, etwa ["Länge mal Breite."]',
    "mistakes": 'jeder Meldung ihre falsche Antwort zuordnen, etwa {"Das ist der Umfang.": 14}',
    "trials": "eine Liste mit einem Tupel von Argumenten je Probe sein, etwa [(3, 4), (5, 1)], "
    "bei nur einem Argument [(3,), (5,)]",
    "tolerance": "eine Zahl ab 0 sein",
    "essence": "eine Funktion sein",
    "observe": "eine Funktion sein",
    "synonyms": 'jedem Wort eine Liste zuordnen, etwa {"Gerade": ["Linie"]}',
    "without": 'eine Liste von Paketen oder Funktionen sein, etwa ["reglab", "numpy.polyfit"]',
}


@dataclass(frozen=True)
class Exercise:
    """A task for `reglab.check`. Only `solution` is required.

    Raises `InvalidTypeError` or `InvalidValueError` if a field is invalid.

    Attributes:
        solution: The code shown to students. The last name that it defines is the answer.
        explanation: Markdown shown below the solution.
        hints: Markdown texts, revealed one at a time.
        mistakes: Maps a message to the incorrect value or function that triggers it.
        trials: The argument tuples with which a function is tested.
        tolerance: The absolute tolerance, for numbers computed by hand.
        essence: `(result, *arguments)` -> the value to compare, if several results are correct.
        observe: `(function, *arguments)` -> the result, if that is not the return value.
        synonyms: Maps a word to the words accepted instead.
        without: Packages or functions that an answer must not call, such as "reglab.r2".
    """

    solution: str
    explanation: str = ""
    hints: Sequence[str] = ()
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    trials: Sequence[tuple[Any, ...]] = ()
    tolerance: float = 0.0
    essence: Callable[..., Any] = field(default=lambda result, *_: result)
    observe: Callable[..., Any] = field(default=lambda function, *arguments: function(*arguments))
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    without: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._validate_field_types()
        if not _find_defined_names(self.code):
            raise InvalidValueError(
                "Exercise: solution muss die Antwort einem Namen zuweisen oder eine Funktion "
                'definieren, etwa "area = 3 * 4".'
            )
        if self.trials and not all(map(callable, self.mistakes.values())):
            raise InvalidTypeError(
                "Exercise: Mit trials muss jeder Fehler in mistakes eine Funktion sein."
            )

    def _validate_field_types(self) -> None:
        is_valid = {
            "solution": isinstance(self.solution, str),
            "explanation": isinstance(self.explanation, str),
            "hints": _is_sequence_of(str, self.hints),
            "mistakes": _has_string_keys(self.mistakes),
            "trials": _is_sequence_of(tuple, self.trials),
            "tolerance": isinstance(self.tolerance, Real) and self.tolerance >= 0,
            "essence": callable(self.essence),
            "observe": callable(self.observe),
            "synonyms": _has_string_keys(self.synonyms)
            and all(_is_sequence_of(str, words) for words in self.synonyms.values()),
            "without": _is_sequence_of(str, self.without)
            and all(map(CALL_RULE_PATTERN.fullmatch, self.without)),
        }
        for field_name, requirement in _FIELD_REQUIREMENTS.items():
            if not is_valid[field_name]:
                raise InvalidTypeError(f"Exercise: {field_name} muss {requirement}.")

    @property
    def code(self) -> str:
        """`solution` without its common indentation."""
        return dedent(self.solution).strip()

    @property
    def name(self) -> str:
        """The name of the variable or function that holds the answer."""
        return _find_defined_names(self.code)[-1]


def _is_sequence_of(item_type: type, value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, item_type) for item in value)


def _has_string_keys(value: Any) -> bool:
    return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)


def _find_defined_names(code: str) -> list[str]:
    """Return the names that the top-level statements of `code` assign or define, in order."""
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise InvalidValueError(
            f"Exercise: Zeile {error.lineno} von solution ist kein gültiges Python: {error.msg}"
        ) from None
    names = []
    for statement in statements:
        match statement:
            case (
                ast.FunctionDef(name)
                | ast.Assign([ast.Name(name), *_])
                | ast.AnnAssign(ast.Name(name))
            ):
                names.append(name)
    return names
