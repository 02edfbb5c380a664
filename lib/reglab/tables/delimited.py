"""A text file's encoding, its comments and its separator."""

import re
from typing import NamedTuple

import charset_normalizer
import numpy as np

from reglab.errors import InvalidValueError
from reglab.tables.cells import NUMBER, SPREADSHEET_ERRORS, WORD, classify_cell
from reglab.tables.grid import Grid
from reglab.tables.questions import Answer, ReadingQuestion

SEPARATORS = {"\t": "Tabulator", ";": "Semikolon", "|": "Strich", ",": "Komma", " ": "Leerzeichen"}
DECLARED = re.compile(rb'\A"?sep=([ -~\t])[^\r\n]*', re.IGNORECASE)  # a first line for Excel
_NUMBERS = re.compile(r"[-+.,\deE]+( [-+.,\deE]+)+")  # several in what should be one cell
# Every line is one quoted cell, and the first holds names with a separator between them.
_WRAPPED = re.compile(rb'(?m)(?=\n*"[^\nA-z]*+.+[,;\t]\S)(?:\n*+"(?:[^"\n]|"")*+"$)++\n*')


def convert_to_utf8(data: bytes) -> bytes:
    """Return `data` in UTF-8. Raises `InvalidValueError` if it is not text."""
    # No sample to speak of and no limit on oddness: the first encoding that decodes it wins.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, threshold=np.inf, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    head = str(match)[:2000]
    if match is None or len(re.findall(r"[\x00-\x08]", head)) > len(head) / 50:
        raise InvalidValueError(
            "Die Datei ist weder Text in UTF-8, UTF-16 oder cp1252 noch eine Mappe. "
            "Speichern Sie die Tabelle als xlsx oder als CSV in UTF-8."
        )
    return str(match).encode()


def unwrap_quoted_lines(data: bytes) -> bytes:
    """Remove the quotes that Excel puts around each line of a file opened as one column."""
    return re.sub(rb'(?m)^"|"$|"(")', rb"\1", data) if _WRAPPED.fullmatch(data) else data


def strip_comments(data: bytes) -> tuple[bytes, dict[int, str]]:
    """Return `data` without comments, and the whole-line comments by line number."""
    if b"#" not in data and not data.startswith(b"% "):
        return data, {}
    others = re.findall(rb"(?m)^[ \t]*([^#\s].*)", data[:100_000])
    numeric = 2 * sum(bool(re.match(rb"[-+.]*\d", line)) for line in others) >= len(others) > 0
    # Where rows begin with words, "#1" or "#ff0000" is one more word.
    whole = rf"(?!{SPREADSHEET_ERRORS})#.*|^% [^;\t\n]*$" if numeric else r"#(?![^ #\n]).*"
    whole = r"^[ \t]*(?!###+[;,\t]\d)" + whole  # Excel writes #### where a cell is too narrow
    behind = rf"^([-+.,;\deE \t]*\d)(?: *(?!{SPREADSHEET_ERRORS})#|\t+# )[^\n\t;]*$"
    quoted = r'(?<![^\n\t;,|])((?:"[^"]*")+)(?![^\n\t;,|])'
    end = data.find(b"\n", data.rfind(b"#") + 10_000) + 1 or len(data)  # mostly far from the end
    rest = re.sub(f"(?m){whole}|{behind}|{quoted}".encode(), rb"\1\2", data[:end]) + data[end:]
    pairs = enumerate(zip(data.split(b"\n"), rest.split(b"\n"), strict=True), 1)
    return rest, {line: old.decode().strip() for line, (old, new) in pairs if old and not new}


class _Split(NamedTuple):
    """The result of splitting the sample at one separator."""

    row_count: int = 0  # rows with the most frequent number of cells, at least two
    numeric_row_count: int = 0  # those of them without a word
    value_length: int = 0  # characters of those rows that belong to a number or a date

    def is_better_than(self, other: _Split) -> bool:
        """Return whether this split is more regular than `other`, or yields more values."""
        if self.row_count > 2 * other.row_count:  # `other` splits fewer than half of these rows
            return True
        if self.row_count >= other.row_count and (
            (self.value_length, self.row_count) > (other.value_length, other.row_count)
        ):
            return True
        is_mostly_numeric = 2 * self.numeric_row_count > other.row_count
        return is_mostly_numeric and self[1:] > other[1:]


def find_separator(data: bytes, comment: str) -> str:
    """Return the first of `SEPARATORS` than which no later one splits the sample better.

    `comment` may hold the column names. Raises `ReadingQuestion` if each line may be one number.
    """
    head = _take_sample(data)
    sample, best_sep, best_split = _mask_quoted_cells(head), ";", _Split()
    for sep in (sep for sep in SEPARATORS if sep.encode() in sample or sep == " "):
        split = _measure_split(Grid(sample, sep))
        if split.is_better_than(best_split):
            best_sep, best_split = sep, split
    texts = [line.strip() for line in head.decode(errors="ignore").split("\n") if line.strip()]
    return ";" if best_sep in ", " and _is_one_column(texts, best_sep, comment) else best_sep


def is_aligned(data: bytes) -> bool:
    """Return whether only runs of spaces separate cells, as in `Bad Honnef  12`."""
    grid = Grid(_mask_quoted_cells(_take_sample(data)), " ", wide=True)
    spaces = grid.map(lambda shape: shape.count(" "), int)[rows := grid.widths > 1]
    if len(set(grid.widths[rows])) != 1 or grid.map(_NUMBERS.fullmatch).any():
        return False
    return bool(spaces[1:].any() and np.ptp(spaces, axis=0).any())


def _take_sample(data: bytes) -> bytes:
    return b"\n".join(data.lstrip(b"\n")[:120_000].split(b"\n", 200)[:200])


def _mask_quoted_cells(head: bytes) -> bytes:
    """Replace each quoted cell by a letter: it may hold any separator, or be cut off."""
    return re.sub(rb'(?<![^\s;,|])("[^"]*")+', b"q", head).replace(b'"', b"")


def _measure_split(grid: Grid) -> _Split:
    values, words = grid.kinds >= NUMBER, grid.kinds == WORD
    rows = grid.widths > 1
    if (
        grid.sep == " "
    ):  # spaces also stand inside text, so they count only without another separator
        rows &= values.any(axis=1) & ~(grid.map(re.compile("[;|,]").search) & words).any(axis=1)
    if 4 * rows.sum() <= values.any(axis=1).sum():
        return _Split()
    rows &= grid.widths == np.bincount(grid.widths[rows]).argmax()
    digits = grid.map(lambda shape: len(shape.replace(" ", "")), int) * values
    return _Split(rows.sum(), (rows & ~words.any(axis=1)).sum(), digits[rows].sum())


def _is_one_column(lines: list[str], sep: str, comment: str) -> bool:
    """Return whether lines such as "1,5" or "1 200" hold one number each, by the line above."""
    rows = [line for line in lines if re.match(r"[-+−$€ ]*\d", line)]
    split = [row for row in rows if sep in row]
    kinds = [WORD if "\t" in row else classify_cell(row) for row in split]
    if not split or 5 * kinds.count(WORD) > len(split) or 2 * len(rows) < len(lines) - 8:
        return False
    start = lines.index(rows[0])
    above, ragged = lines[start - 1] if start else comment.strip("# "), len(split) < len(rows)
    if sep in above or "\t" in above:
        if not ragged:
            return False
    elif ragged or (start and (sep == "," or NUMBER not in kinds)):
        return True
    elif WORD in kinds or (sep == " " and not start):
        return False
    raise ReadingQuestion(
        f"Ist die Zeile „{split[0]}“ eine Zahl, oder sind es mehrere?",
        [],
        Answer("Eine Zahl", {"sep": ";"}),
        Answer("Mehrere Zahlen", {"sep": sep}),
    )
