"""A card described as data, so that another interpreter can create it again."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

type CardKind = Literal["quiz", "exercise", "practice", "exam", "overview"]


@dataclass(frozen=True)
class CardSpec:
    """Identifies a card, without the student's state."""

    kind: CardKind
    name: str | None = None  # of the quiz, the exercise or the practice topic
    seed: int | None = None  # None draws a random seed each time the card is created
    # The arguments of the `Quiz` or `Exercise`, the overview's "chapters", or the "templates" of a
    # lecturer's practice card or exam.
    fields: Mapping[str, Any] | None = None


def get_explicit_fields(instance: Any) -> dict[str, Any]:
    """Return the fields of the dataclass `instance` by name, except those left at their default."""
    return {
        field.name: getattr(instance, field.name)
        for field in dataclasses.fields(instance)
        if getattr(instance, field.name) is not field.default
    }
