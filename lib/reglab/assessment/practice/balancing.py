"""Balanced exams, in which no chapter has more than a third of the points."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from reglab.assessment.practice.sampling import SeededRandom
from reglab.assessment.practice.task import Task, sum_points

_MIN_CHAPTER_COUNT = 3  # the inverse of a chapter's maximum share


def is_balanced(tasks: Sequence[Task]) -> bool:
    points_by_chapter: Counter[int] = Counter()
    for task in tasks:
        points_by_chapter[task.chapter] += task.points
    return max(points_by_chapter.values()) <= points_by_chapter.total() // _MIN_CHAPTER_COUNT


def select_balanced_tasks(
    rng: SeededRandom,
    questions: Sequence[Task],
    calculations: Sequence[Task],
    chapters: Collection[int],
    total_points: int,
) -> list[Task] | None:
    """Return `questions` and a random subset of `calculations` that form a balanced exam.

    The exam covers all `chapters` and has exactly `total_points`. Returns None if there is none.
    """
    if len(chapters) < _MIN_CHAPTER_COUNT:
        return None
    max_points = total_points // _MIN_CHAPTER_COUNT
    # Subset sum by dynamic programming: one selection for each total of the chapters so far.
    selections: dict[int, list[Task]] = {0: []}
    for chapter in sorted(chapters):
        required = [task for task in questions if task.chapter == chapter]
        available = [task for task in calculations if task.chapter == chapter]
        subsets = [
            [*required, *subset]
            for size in range(len(available) + 1)
            for subset in combinations(available, size)
        ]
        options = {sum_points(subset): subset for subset in rng.shuffle_items(subsets)}
        extended = [
            (total + points, selection + subset)
            for points, subset in options.items()
            if 0 < points <= max_points
            for total, selection in selections.items()
        ]
        selections = dict(rng.shuffle_items(extended))
    return selections.get(total_points)
