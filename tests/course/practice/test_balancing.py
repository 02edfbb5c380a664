"""No chapter has more than a third of an exam's points, where the selected chapters allow it."""

from collections import Counter
from itertools import combinations

import pytest

import reglab
from reglab.assessment.practice import catalogue
from reglab.assessment.practice.balancing import select_balanced_tasks
from reglab.assessment.practice.sampling import SeededRandom
from reglab.course.practice.catalogue import CATALOGUE
from support.practice_cards import click_button

FIRST_CHAPTERS, SEED = [1, 2, 3, 4, 5], 0  # over the limit unless it is balanced
UNBALANCED_SEED = 3
# The exam of that seed at commit e5b8d58, with 22 of its 60 points in chapter 6.
RELEASED_TITLES = [
    "Quadratischer Fehler",
    "Die beste Gerade durch den Ursprung",
    "Kreuzvalidierung",
    "Gekrümmt und doch linear",
    "Den Grad wählen",
    "Ridge und die Einheiten",
    "Erwartungswert und Varianz",
    "Bias eines Schätzers",
    "Bias und Varianz",
    "Was Parameter kosten",
    "Hessesche Normalform",
]


def count_points(tasks):
    return sum((Counter({task.chapter: task.points}) for task in tasks), Counter())


def meets_limit(tasks):
    points = count_points(tasks)
    return 3 * max(points.values()) <= points.total()


@pytest.mark.parametrize(
    "chapters", [(1, 2, 3, 4, 5), (1, 2, 6, 7), (1, 2, 4, 5), (1, 2, 6), (1, 6, 10, 11, 12)]
)
def test_only_exams_over_the_limit_change_and_they_keep_points_and_chapters(chapters):
    changed_count = 0
    for seed in range(15):
        original = CATALOGUE.compose_exam(seed, chapters, balance=False)
        tasks = CATALOGUE.compose_exam(seed, chapters)
        assert meets_limit(tasks)
        assert (tasks == original) == meets_limit(original)
        assert count_points(tasks).total() == count_points(original).total()
        assert count_points(tasks).keys() == count_points(original).keys()
        assert len({task.full_text for task in tasks}) == len(tasks)
        assert sorted(task.points for task in tasks if task.rubric) == [4, 4, 6]
        changed_count += tasks != original
    assert changed_count


@pytest.mark.parametrize("chapters", [(1,), (1, 6), (1, 2, 3)])
def test_an_exam_that_cannot_be_balanced_stays(chapters):
    assert CATALOGUE.compose_exam(4, chapters) == CATALOGUE.compose_exam(4, chapters, balance=False)


def test_the_selection_finds_every_total_that_a_full_search_finds():
    chapters = {1, 2, 6}
    calculations = [CATALOGUE.create_task(name, 0) for name in CATALOGUE.list_kinds(chapters)]
    expected = {
        count_points(subset).total()
        for size in range(3, len(calculations) + 1)
        for subset in combinations(calculations, size)
        if meets_limit(subset)
    }
    found = {
        total
        for total in range(61)
        if select_balanced_tasks(SeededRandom(total), [], calculations, chapters, total)
    }
    assert found == expected != set()


def test_groups_of_a_balanced_exam_have_the_same_kinds():
    first, second = (CATALOGUE.compose_exam(SEED, FIRST_CHAPTERS, group) for group in range(2))
    assert [task.title for task in first] == [task.title for task in second]


def test_a_released_seed_keeps_its_exam_under_default_options():
    assert [task.title for task in CATALOGUE.compose_exam(UNBALANCED_SEED)] == RELEASED_TITLES


def test_a_fresh_exam_skips_unbalanced_seeds(monkeypatch):
    seeds = iter([UNBALANCED_SEED, *range(4, 20)])
    card = reglab.exam()
    monkeypatch.setattr(catalogue, "generate_seed", lambda: next(seeds))
    click_button(card, "Klausur beginnen", {f"chapter{n}": "on" for n in range(1, 8)})
    assert card.seed != UNBALANCED_SEED
    assert meets_limit([attempt.task for attempt in card.attempts])


def test_a_stored_exam_keeps_its_composition_and_the_next_one_is_balanced():
    def reopen_exam(state):
        card = reglab.exam(SEED)
        card.restore_state(state)
        return card

    expected = CATALOGUE.compose_exam(SEED, FIRST_CHAPTERS, balance=False)
    assert not meets_limit(expected)
    card = reopen_exam({"seed": SEED, "chapters": FIRST_CHAPTERS, "began": 1})
    for item in (card, reopen_exam(card.state)):
        assert [attempt.task for attempt in item.attempts] == expected
    card.handle_action("hand-in", {})
    click_button(card, "Noch einmal beginnen", {f"chapter{n}": "on" for n in FIRST_CHAPTERS})
    for item in (card, reopen_exam(card.state)):
        assert meets_limit([attempt.task for attempt in item.attempts])
