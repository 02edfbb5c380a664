"""Maps the words in an answer to an exercise's spelling of them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

# Groups of equivalent terms in the course. An exercise adds others in `synonyms`.
COURSE_SYNONYMS = (
    ("Bias", "Verzerrung", "Bias²", "Verzerrungsfehler", "Biasfehler"),
    ("Varianz", "variance", "Varianzfehler"),
    ("über", "Überanpassung", "überangepasst", "overfitting", "overfit", "overfitted"),
    ("unter", "Unteranpassung", "unterangepasst", "underfitting", "underfit", "underfitted"),
    ("passend", "passt", "gut angepasst"),
    ("Rauschen", "noise"),
    ("Extrapolation", "extrapolieren", "extrapoliert"),
)
MAX_QUOTED_LENGTH = 60
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_UNIT_SUFFIX = re.compile(r" \([^()]*\)$")
# Whitespace, a hyphen or underscore within a word, and a final period.
_IGNORED_CHARACTERS = re.compile(r"\s|(?<=[a-z])[-_](?=[a-z]{2})|\.$")
_ITEM_SEPARATOR = re.compile(r"[,;]|\bund\b")


def iterate_words(value: Any) -> Iterator[str]:
    """Yield the strings in `value`, recursively. The keys of a mapping are skipped."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple | set):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from iterate_words(item)


class Vocabulary:
    """The `words` in an exercise's solution and mistakes, with their accepted spellings."""

    def __init__(self, words: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> None:
        self._words = list(dict.fromkeys([*words, *synonyms]))
        groups = [*COURSE_SYNONYMS, *((word, *others) for word, others in synonyms.items())]
        # A word's own spelling takes precedence over a synonym of another word.
        self._words_by_spelling: dict[str, str] = {}
        for word in self._words:
            self._words_by_spelling.setdefault(_fold_spelling(word), word)
        for word in self._words:
            for variant in (_UNIT_SUFFIX.sub("", word), *_find_synonyms(word, groups)):
                self._words_by_spelling.setdefault(_fold_spelling(variant), word)

    def normalize_answer(self, answer: Any, expected: Any) -> Any:
        """Return `answer` with the exercise's spelling of each word and dictionary key.

        If `expected` is a set, a string such as "A, C und E" is split into its items.
        """
        if isinstance(expected, set) and isinstance(answer, str):
            answer = _split_items(answer, expected)
        if isinstance(answer, str):
            return self._normalize_word(answer)
        if isinstance(answer, Mapping) and isinstance(expected, Mapping):
            items = ((_normalize_key(key, expected), item) for key, item in answer.items())
            return {key: self.normalize_answer(item, expected.get(key)) for key, item in items}
        if type(answer) in (list, tuple, set):
            return type(answer)(self.normalize_answer(item, None) for item in answer)
        return answer

    def _normalize_word(self, word: str) -> str:
        """Return the known word that `word` spells, or else `word`."""
        if (spelling := _fold_spelling(word)) in self._words_by_spelling:
            return self._words_by_spelling[spelling]
        without_unit = _UNIT_SUFFIX.sub("", word.strip())
        known_word = self._words_by_spelling.get(_fold_spelling(without_unit), word)
        has_other_unit = _UNIT_SUFFIX.search(known_word)  # "Masse (kg)" is not "Masse (g)"
        return word if has_other_unit else known_word

    def describe_unknown_word(self, answer: Any) -> str:
        """Return advice on the first unknown word in `answer`, which may be misspelled, or ""."""
        for word in iterate_words(answer):
            if word in self._words or len(word) == 1 or _find_synonyms(word, COURSE_SYNONYMS):
                continue
            return (
                f"„{word[:MAX_QUOTED_LENGTH]}“ ist hier nicht gesucht. Vielleicht liegt es nur an "
                "der Schreibweise: Nehmen Sie die Wörter so, wie sie in der Aufgabe stehen."
            )
        return ""


def _fold_spelling(word: str) -> str:
    """Return a comparison key that ignores case, umlaut spelling and `_IGNORED_CHARACTERS`."""
    folded = unicodedata.normalize("NFKC", word).casefold().translate(_UMLAUTS)
    return _IGNORED_CHARACTERS.sub("", folded.strip())


def _find_synonyms(word: str, groups: Sequence[Sequence[str]]) -> list[str]:
    """Return the members of all `groups` that contain `word`."""
    spelling = _fold_spelling(word)
    matching_groups = (group for group in groups if spelling in map(_fold_spelling, group))
    return [synonym for group in matching_groups for synonym in group]


def _split_items(text: str, expected: set[Any]) -> list[str]:
    """Split `text` at separators or, if `expected` holds single characters, into characters."""
    items = [item.strip() for item in _ITEM_SEPARATOR.split(text) if item.strip()]
    if all(isinstance(item, str) and len(item) == 1 for item in expected):
        return [character for character in "".join(items) if character.isalnum()]
    return items


def _normalize_key(key: Any, expected: Mapping[Any, Any]) -> Any:
    """Return the key of `expected` that `key` spells, or else `key`."""
    if key in expected:
        return key
    keys_by_spelling = {_fold_spelling(name): name for name in expected if isinstance(name, str)}
    return keys_by_spelling.get(_fold_spelling(str(key)), key)
