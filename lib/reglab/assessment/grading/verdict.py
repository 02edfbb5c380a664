"""The result of grading an answer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Verdict:
    state: Literal["open", "right", "wrong"]
    message: str  # plain text
    detail: str = ""  # code or numbers, shown in a monospace font


OPEN_VERDICT = Verdict("open", "Ersetzen Sie die drei Punkte und führen Sie die Zelle erneut aus.")
