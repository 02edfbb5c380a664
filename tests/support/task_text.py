"""Parses the Markdown of a practice task, so that tests can solve it from its text alone."""

import re
from math import comb

import numpy as np


def evaluate_tex(tex, **variables):
    """Return the number or matrix for `tex`. Raises `NameError` if it has unknown symbols."""
    code = tex.replace("{,}", ".").replace("−", "-").replace("{}", "").replace(r"\cdot", "*")
    code = re.sub(r"\\dbinom\{(\d+)\}\{(\d+)\}", r"comb(\1,\2)", code)
    code = re.sub(r"\\dfrac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", code)
    code = re.sub(r"\\sqrt\{([^{}]*)\}", r"(\1)**0.5", code).replace("^", "**")
    code = re.sub(r"([\d)])\\begin", r"\1*\\begin", code).replace(r"}\begin", r"}@\begin")
    code = code.replace(r"\begin{pmatrix}", "array([[").replace(r"\end{pmatrix}", "]])")
    code = code.replace(r"\\", "],[").replace("&", ",").replace(r";\ ", ",")
    code = re.sub(r"(\d) ?([xX])", r"\1*\2", code)
    if "\\" in code or "|" in code or "{" in code:
        raise NameError(tex)
    return eval(code.strip(), {"array": np.array, "comb": comb, "__builtins__": {}}, variables)


def evaluate_symbol(text, symbol, **variables):
    """Evaluate the right side of the formula "`symbol` = …" in `text`."""
    joined_text = text.replace("$\N{ZERO WIDTH SPACE}${}", " ")
    right_sides = re.findall(rf"\${re.escape(symbol)} = ([^$]+)\$", joined_text)
    return evaluate_tex(right_sides[-1], **variables)  # "h(x) = 0" precedes the definition of h


def parse_tables(text):
    """Return each table of `text` as {label: row}, including the header."""
    tables = []
    for block in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        rows = [line.strip("| ").split(" | ") for line in block.splitlines() if ":--" not in line]
        tables.append(
            {label.strip("$"): np.array(list(map(_parse_cell, cells))) for label, *cells in rows}
        )
    return tables


def _parse_cell(text):
    return float(text.replace(",", ".").replace("−", "-"))


def find_integer(text, pattern):
    """Return the integer in `text` at the position of "#" in the regular expression `pattern`."""
    return int(re.search(pattern.replace("#", r"(\d+)"), text)[1])
