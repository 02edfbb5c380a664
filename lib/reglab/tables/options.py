"""The validated options of `read_table`, and their Python source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

from reglab.errors import InvalidValueError
from reglab.formatting import format_literal


@dataclass(frozen=True)
class ReadOptions:
    """The keyword arguments of `read_table` in normal form. Line numbers count from 1."""

    decimal: str | Mapping[str, str] | None
    sep: str | None
    header_lines: list[int]  # sorted; empty unless `header` names lines
    ignores_header: bool  # `header=False`
    last: int | None
    skip: list[int]
    keep: list[int]
    sheet: str | int | None
    dayfirst: bool | None
    missing: list[str]
    zero: list[str]

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Self:
        """Validate and convert `arguments`. Raises `InvalidValueError`, which names the option."""
        decimal, sep, header, last = map(arguments.get, ("decimal", "sep", "header", "last"))
        for sign in decimal.values() if isinstance(decimal, Mapping) else [decimal]:
            if sign not in (None, ",", "."):
                raise InvalidValueError(f'decimal muss "," oder "." sein, nicht {sign!r}.')
        is_single_byte = isinstance(sep, str) and len(sep.encode()) == 1 and sep not in '"\r\n\0'
        if sep is not None and not is_single_byte:
            raise InvalidValueError(f'sep muss ein einzelnes Zeichen wie ";" sein, nicht {sep!r}.')
        options = cls(
            decimal=decimal,
            sep=sep,
            header_lines=_parse_lines("header", None if header is False else header),
            ignores_header=header is False,
            last=None if last is None else _parse_lines("last", [last])[0],
            skip=_parse_lines("skip", arguments.get("skip")),
            keep=_parse_lines("keep", arguments.get("keep")),
            sheet=arguments.get("sheet"),
            dayfirst=arguments.get("dayfirst"),
            missing=_parse_marks(arguments.get("missing")),
            zero=_parse_marks(arguments.get("zero")),
        )
        options._check_consistency()
        return options

    def _check_consistency(self) -> None:
        if both := set(self.skip) & {*self.keep, *self.header_lines}:
            raise InvalidValueError(
                f"Zeile {min(both)} steht in skip= und zugleich in keep= oder header=."
            )
        for line in self.keep:
            if line <= max(self.header_lines, default=0) or line > (self.last or line):
                raise InvalidValueError(
                    f"Zeile {line} soll Daten enthalten, liegt aber nicht zwischen der Kopfzeile "
                    "(header=) und dem Ende (last=)."
                )
        if both_marks := set(self.missing) & set(self.zero):
            raise InvalidValueError(f"„{min(both_marks)}“ steht in missing= und zugleich in zero=.")


def format_arguments(arguments: Mapping[str, Any]) -> str:
    """Return `arguments` as the source of keyword arguments, such as `header=2, sep=";"`."""
    return ", ".join(f"{name}={format_literal(value)}" for name, value in arguments.items())


def _convert_to_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def _parse_lines(name: str, value: object) -> list[int]:
    lines = _convert_to_list(value)
    for line in lines:
        if not (isinstance(line, Integral) and int(line) >= 1):
            raise InvalidValueError(f"{name} ist eine Zeilennummer, gezählt ab 1, nicht {line!r}.")
    return sorted(set(map(int, lines)))


def _parse_marks(value: object) -> list[str]:
    return [text for mark in _convert_to_list(value) if (text := str(mark).strip())]
