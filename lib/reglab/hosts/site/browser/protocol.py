"""The data that the build embeds in a page, and that the page sends with each request."""

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from reglab.assessment.card_spec import CardKind

# "run": the student's code is run and checked, as in a notebook.
# "value": the solution needs more than numpy, so the answer is compared with a precomputed value.
# "notebook": the exercise cannot be solved in the browser.
type ExerciseMode = Literal["run", "value", "notebook"]
EDITOR_MODES = ("run", "value")


class FigureSpec(NamedTuple):
    """Identifies a live figure."""

    source: Any  # `Scene.source`: a figure's number or name, or a dictionary with its data
    start_values: dict[str, Any]  # by control name, where they differ from the scene's defaults


class SerializedCardSpec(TypedDict):
    """A `CardSpec` as JSON."""

    kind: CardKind
    name: str | None
    seed: int | None
    fields: str | None  # for `deserialize_value`; None if the course defines the card
    # The notebook's statements that define the functions, classes and globals used in `fields`.
    definitions: str


class EmbeddedCard(TypedDict):
    """The content of a card's `data-card` attribute. Only exercises have the optional keys."""

    id: NotRequired[str]  # unique on the page; set when the card is embedded
    key: str | None  # `Card.key`
    spec: SerializedCardSpec
    mode: NotRequired[ExerciseMode]
    name: NotRequired[str]  # the variable that holds the answer
    code: NotRequired[str]  # the editor's initial text
    above: NotRequired[str]  # the notebook's definitions between the previous editor and this one
    value: NotRequired[str]  # the expected answer in mode "value", for `deserialize_value`


class EarlierCell(TypedDict):
    """Code that precedes an exercise on its page."""

    source: str
    name: NotRequired[str]  # for a student's code, the variable that holds its answer
