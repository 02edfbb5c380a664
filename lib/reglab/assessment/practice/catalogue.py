"""Maps a topic and a seed to a task, and a seed to the tasks of an exam.

Printed sheets and stored answers depend on these mappings, and so on the order of all draws here.
The core's kinds and questions are therefore a closed set. Everything else is the second part: the
optional chapters, and the kinds with `is_extra`. A lecturer's templates are kept apart from both.
"""

import math
import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, product
from numbers import Integral

from reglab.assessment.outline import Outline
from reglab.assessment.practice.balancing import is_balanced, select_balanced_tasks
from reglab.assessment.practice.sampling import SeededRandom
from reglab.assessment.practice.task import Task, TaskKind, sum_points
from reglab.assessment.practice.task_template import TaskTemplate, validate_templates
from reglab.errors import InvalidTypeError, InvalidValueError

MIXED_TOPIC = "gemischt"
SECOND_PART_SUFFIX = "_teil2"
SEEDS = range(10**9)
_EXAM_CANDIDATE_COUNT = 100


@dataclass(frozen=True)
class QuestionPool:
    """Essay questions of one type. Every chapter needs at least `count_per_exam` of them."""

    title: str
    questions: Sequence[Task]
    count_per_exam: int

    def filter_questions(self, chapters: Collection[int]) -> list[Task]:
        return [question for question in self.questions if question.chapter in chapters]


@dataclass(frozen=True)
class Catalogue:
    """All practice tasks of a course.

    A topic is a key of `all_kinds` or `pools`, or `MIXED_TOPIC`. The last two draw from the core,
    and from the second part if `SECOND_PART_SUFFIX` is appended. Without `kinds`, `MIXED_TOPIC`
    draws from `templates`.
    """

    outline: Outline
    kinds: Mapping[str, TaskKind]
    pools: Mapping[str, QuestionPool]
    exam_points: int  # the maximum, and the duration in minutes
    exam_description: str  # the first sentence of the exam's start page
    templates: Sequence[TaskTemplate] = ()  # a lecturer's; see `add_templates`

    def add_templates(self, templates: object) -> Catalogue:
        """Return a copy with `templates`, one `TaskTemplate` or a list, which every exam includes.

        Raises the errors of `validate_templates`, and `InvalidValueError` for an unknown chapter
        or a name or title that is taken.
        """
        validated = validate_templates(templates)
        titles = [kind.title for kind in self.kinds.values()]  # each names a Moodle category
        for template in validated:
            if template.title in titles:
                raise InvalidValueError(
                    f"Vorlage „{template.name}“: Die Überschrift „{template.title}“ hat schon "
                    "eine andere Aufgabenart."
                )
            titles.append(template.title)
            if template.name in self.topics or template.name.endswith(SECOND_PART_SUFFIX):
                raise InvalidValueError(
                    f"Der Name „{template.name}“ ist für eine Aufgabenart des Kurses vergeben. "
                    "Geben Sie Ihrer Vorlage einen anderen."
                )
            if template.chapter is not None and template.chapter not in self.outline.chapters:
                raise InvalidValueError(
                    f"Vorlage „{template.name}“: Ein Kapitel {template.chapter} gibt es nicht. "
                    f"Der Kurs endet mit Kapitel {max(self.outline.chapters)}; "
                    "Sie können chapter auch weglassen."
                )
        points = sum_points(
            template.create_kind().create_task(SeededRandom("trial", 0)) for template in validated
        )
        return replace(self, templates=validated, exam_points=max(self.exam_points, points))

    @cached_property
    def all_kinds(self) -> Mapping[str, TaskKind]:
        """`kinds`, and those of `templates`, by name."""
        return {**self.kinds, **{item.name: item.create_kind() for item in self.templates}}

    @property
    def chapters(self) -> list[int]:
        """The numbers of the chapters that have calculations."""
        return sorted({kind.chapter for kind in self.kinds.values()})

    @property
    def core_chapters(self) -> list[int]:
        """The `chapters` that are not optional."""
        return [n for n in self.chapters if not self.outline.chapters[n].is_optional]

    @property
    def default_chapters(self) -> list[int]:
        """The `core_chapters`, and any other of `chapters` that has a template."""
        selected = {*self.core_chapters, *(template.chapter for template in self.templates)}
        return [number for number in self.chapters if number in selected]

    @property
    def topics(self) -> dict[str, str]:
        """The title of each topic, in menu order."""
        mixed = {MIXED_TOPIC: "Rechenaufgaben gemischt"}
        titles = {name: kind.title for name, kind in self.all_kinds.items()}
        if not self.kinds:
            return mixed | titles if len(titles) > 1 else titles
        pools = {name: pool.title for name, pool in self.pools.items()}
        return {
            **mixed,
            **titles,
            **pools,
            **{
                name + SECOND_PART_SUFFIX: f"Zweiter Teil: {title}"
                for name, title in (mixed | pools).items()
            },
        }

    def resolve_topic(self, topic: str, seed: int) -> str:
        """Return the name of the kind or pool that `topic` stands for at `seed`."""
        name = topic.removesuffix(SECOND_PART_SUFFIX)
        if name != MIXED_TOPIC:
            return name
        names = self.list_kinds(self.core_chapters) or sorted(self.all_kinds)
        if topic.endswith(SECOND_PART_SUFFIX):
            names = [name for name in self.kinds if name not in names]
        return select_in_rotation(names, seed)

    def create_task(self, topic: str, seed: int, variant: int | str = 0) -> Task:
        """Return the task for `topic` and `seed`. `variant` changes a calculation's numbers."""
        name = self.resolve_topic(topic, seed)
        if name in self.pools:
            chapters = set(self.core_chapters)
            if topic.endswith(SECOND_PART_SUFFIX):
                chapters = set(self.chapters) - chapters
            return select_in_rotation(self.pools[name].filter_questions(chapters), seed)
        return self.all_kinds[name].create_task(SeededRandom(name, seed, variant))

    def list_kinds(self, chapters: Collection[int]) -> list[str]:
        """Return the names of the kinds of `chapters`, with the extra ones if one is optional."""
        include_extra = any(self.outline.chapters[number].is_optional for number in chapters)
        return [
            name
            for name, kind in self.kinds.items()
            if kind.chapter in chapters and (include_extra or not kind.is_extra)
        ]

    def list_templates(self, chapters: Collection[int]) -> list[str]:
        """Return the names of the templates, except those of a chapter that `chapters` omits.

        A chapter without calculations cannot be selected, and so is never omitted.
        """
        omitted = set(self.chapters) - set(chapters)
        return [template.name for template in self.templates if template.chapter not in omitted]

    def compose_exam(
        self, seed: int, chapters: Collection[int] = (), group: int = 0, *, balance: bool = True
    ) -> list[Task]:
        """Return essay questions and calculations worth up to `exam_points`, in section order.

        Empty `chapters` means `default_chapters`. Every `group` gets the same questions and kinds,
        so that the exams are equally hard, and different numbers. With `balance`, an exam that has
        more than a third of its points in one chapter is replaced if a balanced one exists. Exams
        on the whole core are not, because their seeds are released; see `generate_exam_seed`. Nor
        are those with templates, which all appear, if necessary instead of the essay questions.
        """
        chapters = chapters or self.default_chapters
        rng = SeededRandom("exam", seed)
        calculations = [self.create_task(name, seed, group) for name in self.list_kinds(chapters)]
        questions = self._select_questions(rng, chapters)
        template_names = sorted(self.list_templates(chapters))
        required = [self.create_task(name, seed, group) for name in template_names]
        if sum_points(questions + required) <= self.exam_points or not required:
            required = questions + required
        candidates = [
            self._add_calculations(required, rng.shuffle_items(calculations))
            for _ in range(_EXAM_CANDIDATE_COUNT)
        ]
        best = max(candidates, key=lambda tasks: (len(_get_chapters(tasks)), sum_points(tasks)))
        is_core = set(chapters) == set(self.core_chapters)
        if balance and not (is_core or template_names or is_balanced(best)):
            best = self._balance_exam(rng, best, calculations)
        return sorted(best, key=_get_section_order)

    def generate_exam_seed(self) -> int:
        """Return a random seed whose exam on the whole core is balanced, as nine in ten are."""
        if self.templates:  # they may rule out any balance
            return generate_seed()
        while not is_balanced(self.compose_exam(seed := generate_seed())):
            pass
        return seed

    def _balance_exam(
        self, rng: SeededRandom, exam: list[Task], calculations: Sequence[Task]
    ) -> list[Task]:
        """Return a balanced exam with the chapters and points of `exam`, or else `exam`.

        Its essay questions are redrawn only if no selection of `calculations` balances them.
        """
        chapters, total_points = _get_chapters(exam), sum_points(exam)
        drawn_questions = [task for task in exam if task.rubric]
        for questions in [drawn_questions, *self._list_question_sets(rng, chapters)]:
            if tasks := select_balanced_tasks(rng, questions, calculations, chapters, total_points):
                return tasks
        return exam

    def _list_question_sets(self, rng: SeededRandom, chapters: Collection[int]) -> list[list[Task]]:
        """Return an exam's essay questions for each way to distribute them over `chapters`.

        The sets that cover the most chapters come first, and are otherwise in random order.
        """
        options_by_pool = []
        for pool in self.pools.values():
            subsets = combinations(pool.filter_questions(chapters), pool.count_per_exam)
            subset_by_chapters = {
                tuple(sorted(task.chapter for task in subset)): subset
                for subset in rng.shuffle_items(subsets)
            }
            options_by_pool.append(subset_by_chapters.values())
        question_sets = [list(chain(*option)) for option in product(*options_by_pool)]
        return sorted(rng.shuffle_items(question_sets), key=lambda item: -len(_get_chapters(item)))

    def _select_questions(self, rng: SeededRandom, chapters: Collection[int]) -> list[Task]:
        selected: list[Task] = []
        for pool in self.pools.values():
            questions = pool.filter_questions(chapters)
            if pool.count_per_exam == 1:
                selected.append(rng.draw_item(questions))
            else:
                remaining = rng.shuffle_items(questions)
                for _ in range(pool.count_per_exam):
                    selected.append(_pop_next_task(remaining, selected))
        return selected

    def _add_calculations(self, questions: Sequence[Task], remaining: list[Task]) -> list[Task]:
        """Return `questions` and as many of `remaining` as fit into `exam_points`."""
        selected = list(questions)
        while True:
            free_points = self.exam_points - sum_points(selected)
            remaining = [task for task in remaining if task.points <= free_points]
            if not remaining:
                return selected
            selected.append(_pop_next_task(remaining, selected))


def _get_chapters(tasks: Sequence[Task]) -> set[int]:
    return {task.chapter for task in tasks}


def _get_section_order(task: Task) -> list[float]:
    """Return a sort key. A task without a section follows its chapter's, or else all others."""
    parts = task.sections[0].split(".") if task.sections else []
    return [*map(int, parts), math.inf]


def _pop_next_task(remaining: list[Task], selected: Sequence[Task]) -> Task:
    """Remove and return the first task from a chapter that `selected` lacks, or else the first."""
    covered = _get_chapters(selected)
    indices = (index for index, task in enumerate(remaining) if task.chapter not in covered)
    return remaining.pop(next(indices, 0))


def select_in_rotation[T](items: Sequence[T], seed: int) -> T:
    """Return the item for `seed`. Consecutive seeds cover all `items` before one repeats."""
    return SeededRandom("order").shuffle_items(items)[seed % len(items)]


def generate_seed() -> int:
    """Return a random seed of four to six digits, regardless of any call to `random.seed`."""
    return random.SystemRandom().randrange(1000, 1_000_000)


def is_seed(value: object) -> bool:
    return type(value) is int and value in SEEDS


def validate_seed(seed: object) -> int | None:
    """Return `seed` as an int in `SEEDS`, or None for None.

    Raises `InvalidTypeError` for a non-integer and `InvalidValueError` for one out of range.
    """
    if seed is None:
        return None
    message = f"seed muss eine ganze Zahl von 0 bis {SEEDS[-1]} sein, nicht {seed!r}."
    if not isinstance(seed, Integral):
        raise InvalidTypeError(message)
    if int(seed) not in SEEDS:
        raise InvalidValueError(message)
    return int(seed)
