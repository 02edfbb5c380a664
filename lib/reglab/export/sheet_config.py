"""The options of `reglab sheet`, and the tasks and quizzes that they select."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reglab.assessment.practice.catalogue import Catalogue, select_in_rotation
from reglab.assessment.practice.task import Task
from reglab.assessment.practice.task_template import TaskTemplate
from reglab.assessment.quiz import Quiz
from reglab.course.outline import OUTLINE
from reglab.course.practice.catalogue import CATALOGUE, POOLS
from reglab.errors import InvalidValueError
from reglab.export.due_date import format_due_date
from reglab.registry import collect_by_chapter, get_by_name

MAX_TASK_COUNT = 100
MAX_HEADER_LENGTH = 100  # of the title, the course name and the due date, each


@dataclass(frozen=True)
class SheetConfig:
    """Raises `InvalidValueError` for unknown kinds or chapters, conflicts and exceeded limits."""

    seed: int
    kinds: Sequence[str] = ()  # names of kinds or pools, one for each task; empty means all
    chapters: Sequence[int] = ()  # empty means the core, and allows any of `kinds`
    is_exam: bool = False
    group_count: int = 1
    variant_count: int = 10  # of each calculation in the Moodle question bank
    custom_title: str | None = None
    course_name: str = ""
    due_date: str = ""  # as typed; see `format_due_date`
    # A lecturer's. Without `kinds` and `chapters`, a sheet has only these.
    templates: Sequence[TaskTemplate] = ()

    def __post_init__(self) -> None:
        if self.is_exam and self.kinds:
            raise InvalidValueError(
                "Eine Klausur wählt ihre Aufgaben selbst. Nehmen Sie --chapter statt --kind."
            )
        if len(self.kinds or self.templates) > MAX_TASK_COUNT:
            raise InvalidValueError(f"Auf ein Blatt passen höchstens {MAX_TASK_COUNT} Aufgaben.")
        header = {
            "Die Überschrift": self.title,
            "Der Name des Kurses": self.course_name,
            "Der Termin": self.due_date,
        }
        for noun, text in header.items():
            if len(text) > MAX_HEADER_LENGTH:
                raise InvalidValueError(f"{noun} darf höchstens {MAX_HEADER_LENGTH} Zeichen haben.")
        format_due_date(self.due_date)
        for chapter in self.chapters:
            if chapter not in CATALOGUE.chapters:
                raise InvalidValueError(
                    f"Zu Kapitel {chapter} gibt es keine Aufgaben. "
                    f"Möglich sind: {', '.join(map(str, CATALOGUE.chapters))}."
                )
        kinds = self.catalogue.all_kinds
        omitted_chapters = set(CATALOGUE.chapters) - set(self.chapters or CATALOGUE.chapters)
        for name in self.kinds:
            get_by_name(name, {**kinds, **POOLS}, "Aufgabenart")
            if name in kinds and kinds[name].chapter in omitted_chapters:
                raise InvalidValueError(
                    f"„{name}“ gehört zu Kapitel {kinds[name].chapter}, das --chapter ausschließt."
                )

    @cached_property
    def catalogue(self) -> Catalogue:
        return CATALOGUE.add_templates(self.templates)

    @property
    def title(self) -> str:
        document_type = "Klausur" if self.is_exam else "Übungsblatt"
        return self.custom_title or f"{document_type}: Lineare Regression"

    def create_tasks(self, group: int = 0) -> list[Task]:
        """Return the printed tasks. Group 0 matches `reglab.exam` and `reglab.practice`."""
        if self.is_exam:
            return self.catalogue.compose_exam(self.seed, self.chapters, group)
        tasks = []
        repetitions: Counter[str] = Counter()
        for topic in self._selected_topics:
            seed = self.seed + repetitions[topic]
            repetitions[topic] += 1
            if topic in POOLS:
                questions = POOLS[topic].filter_questions(self._selected_chapters)
                tasks.append(select_in_rotation(questions, seed))
            else:
                tasks.append(self.catalogue.create_task(topic, seed, group))
        return tasks

    def create_variants(self) -> list[list[Task]]:
        """Return `variant_count` Moodle variants of each printed kind.

        They are drawn independently of the printed tasks, whose answers are in the answer key.
        """
        printed_titles = {task.title for task in self.create_tasks() if task.fields}
        variants = [f"moodle {index}" for index in range(self.variant_count)]
        return [
            [self.catalogue.create_task(name, self.seed, variant) for variant in variants]
            for name, kind in self.catalogue.all_kinds.items()
            if kind.title in printed_titles
        ]

    def select_essay_questions(self) -> list[Task]:
        """Return for Moodle an exam's essay questions, or all that a sheet could have had."""
        if self.is_exam:
            return [task for task in self.create_tasks() if task.rubric]
        return [
            question
            for name, pool in POOLS.items()
            if name in self._selected_topics
            for question in pool.filter_questions(self._selected_chapters)
        ]

    def select_quizzes(self) -> dict[int, dict[str, Quiz]]:
        """Return for Moodle the quizzes of the chapters that the course's tasks cover, by name."""
        if self.kinds or self.chapters or (self.templates and not self.is_exam):
            course_tasks = [task for task in self.create_tasks() if not task.identifier]
            chapters = {*self.chapters, *(task.chapter for task in course_tasks)}
        else:
            # Excludes the start notebook's quiz on Jupyter, which is in no chapter.
            chapters = {n for n, chapter in OUTLINE.chapters.items() if not chapter.is_optional}
        quizzes = collect_by_chapter("reglab.course.exercises", "QUIZZES")
        return {chapter: quizzes[chapter] for chapter in quizzes if chapter in chapters}

    @property
    def _selected_chapters(self) -> Sequence[int]:
        return self.chapters or CATALOGUE.core_chapters

    @property
    def _selected_topics(self) -> Sequence[str]:
        if self.kinds:
            return self.kinds
        template_names = self.catalogue.list_templates(self.chapters or CATALOGUE.chapters)
        if self.templates and not self.chapters:
            return template_names
        return [*CATALOGUE.list_kinds(self._selected_chapters), *template_names, *POOLS]
