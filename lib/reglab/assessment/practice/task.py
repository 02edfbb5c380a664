"""The data model of a task, from which cards, sheets, answer keys and Moodle questions are made."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations

from reglab.assessment.outline import parse_chapter_number
from reglab.assessment.practice.plot import Plot
from reglab.assessment.practice.sampling import (
    SeededRandom,
    require_conditions,
    sample_until_accepted,
)

type Rational = int | Fraction
# Computes a field's value from the entries in the other fields of its task, by field index.
type FieldFormula = Callable[[Mapping[int, Fraction]], Rational]

ROUNDING_INSTRUCTION = "Runden Sie, wo nötig, auf zwei Nachkommastellen."
DEFAULT_DECIMALS = 2
HUNDREDTH = Fraction(1, 100)
NO_CHAPTER = -1
_EXACT_TOLERANCE = Fraction(1, 10**6)


def are_multiples(step: Rational, *values: Rational) -> bool:
    """Return whether all `values` are integer multiples of `step`."""
    return all(value % step == 0 for value in values)


@dataclass(frozen=True)
class NumberField:
    label: str  # plain text, as are the messages of `mistakes`
    answer: Rational
    # The result of each typical mistake, by message. None if it cannot occur with these numbers.
    mistakes: Mapping[str, Rational | float | None] = field(default_factory=dict)
    points: int = 1
    # The largest change of the result if intermediate values are rounded to two decimals.
    rounding_error: Rational = 0
    # Used to detect an error that is carried forward. No formula may depend on its own field,
    # directly or through others.
    formulas: Sequence[FieldFormula] = field(default=(), compare=False)
    decimals: int = DEFAULT_DECIMALS  # to which students round

    @property
    def unit(self) -> Fraction:
        """The value of the last of the `decimals`."""
        return Fraction(1, 10**self.decimals)

    @property
    def tolerance(self) -> Fraction:
        return self.compute_tolerance(self.answer)

    def compute_tolerance(self, value: Rational) -> Fraction:
        """Return the largest difference at which an entry counts as `value`.

        A value that needs rounding may also be truncated. Any other must be entered exactly.
        """
        if self.rounding_error or not are_multiples(self.unit, value):
            return self.unit + self.rounding_error
        return _EXACT_TOLERANCE

    @property
    def possible_mistakes(self) -> list[tuple[str, Fraction]]:
        """(message, value) of each entry of `mistakes` that has a value."""
        return [
            (message, Fraction(value))
            for message, value in self.mistakes.items()
            if value is not None
        ]

    @property
    def has_distinct_mistakes(self) -> bool:
        """Whether no entry can match more than one of the answer and the mistakes."""
        return self.find_ambiguous_pair() is None

    def find_ambiguous_pair(self) -> tuple[str | None, str] | None:
        """Return the messages of two values that one entry could match; None is the answer's."""
        min_distance = 2 * (self.unit + self.rounding_error)
        for message, value in self.possible_mistakes:
            if abs(value - self.answer) <= min_distance:
                return None, message
        for (first, a), (second, b) in combinations(self.possible_mistakes, 2):
            if abs(a - b) <= min_distance:
                return first, second
        return None


@dataclass(frozen=True)
class ChoiceField:
    label: str
    answer: str
    options: Sequence[str]
    advice: str  # the message for every wrong option
    points: int = 1


type AnswerField = NumberField | ChoiceField


@dataclass(frozen=True)
class Task:
    """A calculation, which has `fields`, or an essay question, which has a `rubric`."""

    text: str  # Markdown with formulas, as are `steps` and the criteria of `rubric`
    steps: Sequence[str]  # the worked solution
    fields: Sequence[AnswerField] = ()
    rubric: Mapping[str, int] = field(default_factory=dict)  # points by criterion
    title: str = ""
    # The numbers of the sections that teach it, such as "1.5", or "1" for a whole chapter.
    sections: Sequence[str] = ()
    plot: Plot | None = None  # shown below `text`
    identifier: str = ""  # set for a lecturer's tasks, which may have the same `text`

    @property
    def full_text(self) -> str:
        """`text`, the alt text of `plot` and `identifier`, which together identify the task."""
        return self.text + (self.plot.alt_text if self.plot else "") + self.identifier

    @property
    def points(self) -> int:
        return sum(answer_field.points for answer_field in self.fields) + sum(self.rubric.values())

    @property
    def chapter(self) -> int:
        return _get_chapter(self.sections)


def _get_chapter(sections: Sequence[str]) -> int:
    return parse_chapter_number(sections[0]) if sections else NO_CHAPTER


def sum_points(tasks: Iterable[Task]) -> int:
    return sum(task.points for task in tasks)


@dataclass(frozen=True)
class TaskKind:
    """A family of calculations that differ in their numbers."""

    title: str
    sections: Sequence[str]
    template: Callable[..., Task]  # takes a `SeededRandom`, and one of `forms` if there are any
    # The form is drawn before rejection sampling, which would favor forms with few rejections.
    forms: Sequence[object] = ()
    # Assigns a kind of a core chapter to the second part, so that it changes no seed's core tasks.
    is_extra: bool = False

    @property
    def chapter(self) -> int:
        return _get_chapter(self.sections)

    def create_task(self, rng: SeededRandom) -> Task:
        """Return the first task of `template` that is accepted and has distinct mistakes."""
        arguments = [rng.draw_item(self.forms)] if self.forms else []

        def create_sample() -> Task:
            task = self.template(rng, *arguments)
            for answer_field in task.fields:
                if isinstance(answer_field, NumberField):
                    require_conditions(answer_field.has_distinct_mistakes)
            return task

        task = sample_until_accepted(create_sample)
        return replace(task, title=self.title, sections=self.sections)
