"""Replaces a syntax error caused by school or print notation with advice.

`0,05`, `{"a": 0,5}`, `[0.5; 1.5]` and `−3` do not compile, so the check would never run.
`rewrite_cell` therefore transforms such a cell before Python parses it.
"""

import ast
import re
import warnings
from typing import Any

from reglab.assessment.grading.decimal_comma import LENIENT_COMMA_NUMBER, STRICT_COMMA_NUMBER
from reglab.notebook_io.check_calls import find_check_calls

_NUMBER_BEFORE_SPACE = re.compile(r"[-+]?[\d.]+(?:e[-+]?\d+)?(?= +[-+−]?\.?\d)")
_CLOSING_QUOTE = re.compile("[“”‘’]")
_MAX_REPLACEMENTS = 100
_SYMBOL_PREFIX = "SyntaxError: "
# Symbols at which Python's parser stops: their replacement, and the advice.
_SYMBOLS = {
    symbol: (replacement, message)
    for symbols, replacement, message in [
        (";", ",", "Python trennt Werte mit einem Komma, nicht mit einem Semikolon: [1.5, 2]."),
        (" ", ",", "Python trennt Werte mit einem Komma, ein Leerzeichen genügt nicht: [1.5, 2]."),
        ("−–", "-", "Python kennt das gedruckte Minus nicht. Tippen Sie den Bindestrich: -3."),
        ("·⋅×", "*", "Python schreibt das Malzeichen als Stern: 2 * 3."),
        ("²³", "**2", "Python schreibt Potenzen mit zwei Sternen: x**2."),
        ("„“”‚‘’", '"', 'Python kennt nur gerade Anführungszeichen: "Wort".'),
    ]
    for symbol in symbols
}


def rewrite_cell(cell: str) -> str:
    """Return a check call that reports the notation error in `cell`, or else `cell` unchanged.

    The call's answer is a string that the grader recognizes: the number with a decimal comma, or
    the offending symbol after `_SYMBOL_PREFIX`.
    """
    if not _find_syntax_error(cell):
        return cell
    # A nested call could depend on variables of the cell, which does not run. A bare `check` could
    # be the student's own function from another cell.
    calls = (call for call in find_check_calls(cell) if call.callee == "reglab.check")
    check = next((call for call in calls if call.column == 0), None)
    if check is None:
        return cell
    answer = find_notation_error(cell)
    if answer is None:
        return cell
    return f"{check.callee}({ast.unparse(check.task)}, {answer!r})\n"


def find_notation_error(cell: str) -> str | None:
    """Return the string that stands in for the answer, as `rewrite_cell` describes it.

    Return None if `cell` is valid, or has other syntax errors too.
    """
    if not _find_syntax_error(cell):
        return None
    repaired_cell, symbols = _replace_symbols(cell)
    if error := _find_syntax_error(repaired_cell):
        without_commas, _ = _replace_symbols(LENIENT_COMMA_NUMBER.sub("0.5", cell))
        if _find_syntax_error(without_commas):
            return None
        return _find_nearest_comma_number(cell, _get_error_index(repaired_cell, error))
    if ";" in symbols and (number := re.search(rf"{STRICT_COMMA_NUMBER.pattern}(?= ?;)", cell)):
        return number[0]  # as in [0,5; 1,5]
    return _SYMBOL_PREFIX + symbols[0]


def _find_nearest_comma_number(cell: str, index: int) -> str:
    numbers = list(STRICT_COMMA_NUMBER.finditer(cell)) or list(LENIENT_COMMA_NUMBER.finditer(cell))
    return min(numbers, key=lambda number: abs(number.end() - 1 - index))[0]


def get_symbol_advice(answer: Any) -> str:
    """Return the advice if `rewrite_cell` has replaced `answer` with a symbol, or else ""."""
    if not isinstance(answer, str) or not answer.startswith(_SYMBOL_PREFIX):
        return ""
    return _SYMBOLS.get(answer.removeprefix(_SYMBOL_PREFIX), ("", ""))[1]


def _replace_symbols(code: str) -> tuple[str, list[str]]:
    """Return `code` without the `_SYMBOLS` at which the parser stops, and those symbols.

    The parser supplies the positions, so strings, comments and valid semicolons stay unchanged.
    """
    symbols: list[str] = []
    while len(symbols) < _MAX_REPLACEMENTS and (error := _find_syntax_error(code)):
        index = _get_error_index(code, error)
        if number := _NUMBER_BEFORE_SPACE.match(code, index):
            index = number.end()
        symbol = code[index : index + 1]
        if symbol not in _SYMBOLS or (symbol == " " and not number):
            break
        symbols.append(symbol)
        replacement, rest = _SYMBOLS[symbol][0], code[index + 1 :]
        if replacement == '"':  # the parser would take the closing quote for part of the string
            rest = _CLOSING_QUOTE.sub('"', rest, count=1)
        code = code[:index] + replacement + rest
    return code, symbols


def _get_error_index(code: str, error: SyntaxError) -> int:
    lines_before = code.split("\n")[: (error.lineno or 1) - 1]
    return sum(len(line) + 1 for line in lines_before) + max((error.offset or 1) - 1, 0)


def _find_syntax_error(code: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # the kernel reports them when it runs
            ast.parse(code)
    except SyntaxError as error:
        return error
    return None


def install_input_transformer(shell: Any) -> None:
    """Make the IPython `shell` pass each cell through `rewrite_cell`. Idempotent."""
    if _rewrite_lines not in shell.input_transformers_post:
        shell.input_transformers_post.append(_rewrite_lines)


def _rewrite_lines(lines: list[str]) -> list[str]:
    cell = "".join(lines)
    rewritten_cell = rewrite_cell(cell)
    return lines if rewritten_cell == cell else [rewritten_cell]
