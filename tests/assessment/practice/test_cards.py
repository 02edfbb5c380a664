"""Practice and exam without a browser: actions in, HTML and state out."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.course.practice.catalogue import CATALOGUE
from reglab.errors import InvalidTypeError, InvalidValueError
from support.practice_cards import click_button, find_input_names, format_entry, get_text

ALL_CHAPTERS = {f"chapter{n}": "on" for n in CATALOGUE.core_chapters}


def fill_inputs(card, *answers):
    return dict(zip(find_input_names(card), answers, strict=False))


def restore_into(card, new_card):
    new_card.restore_state(json.loads(json.dumps(card.state)))
    return new_card


@pytest.fixture
def exam():
    card = reglab.exam(1)
    click_button(card, "Klausur beginnen", ALL_CHAPTERS)
    return card


def test_each_field_gets_its_verdict_and_the_solution_stays_hidden():
    card = reglab.practice("normalengleichungen", 1)  # x = −1, 1, 2 and y = 3, 4, 8
    click_button(card, "Prüfen")
    assert "Tragen Sie zuerst" in get_text(card)
    click_button(card, "Prüfen", fill_inputs(card, "2", "4", "viel", "", "4", "3/2"))
    for part in ("Richtig: 3 von 6. Noch leer: 1.", "Das ist (Σx)²", "nicht als Zahl lesen"):
        assert part in get_text(card)
    assert "Determinante" not in get_text(card)
    click_button(card, "Lösungsweg zeigen")
    assert "Determinante" in get_text(card)
    assert "01_grundlagen.ipynb#1.5-" in card.render_html()


@pytest.mark.parametrize(("reveal_first", "solved"), [(False, {"ridge": 1}), (True, {})])
def test_a_task_counts_once_and_only_without_the_solution(reveal_first, solved):
    card = reglab.practice("ridge", 3)
    if reveal_first:
        click_button(card, "Lösungsweg zeigen")
    for _ in range(2):
        click_button(
            card,
            "Prüfen",
            fill_inputs(card, *map(format_entry, CATALOGUE.create_task("ridge", 3).fields)),
        )
    assert "Alles richtig" in get_text(card)
    assert card.state["solved"] == solved


def test_a_new_task_is_one_click_and_takes_no_old_answer():
    card = reglab.practice("ridge", 3)
    stale_entries = fill_inputs(card, "123")
    for action in ("after 3", "after 3", "input"):  # a double click, and a late keystroke
        card.handle_action(action, stale_entries)
    assert card.render_html() == reglab.practice("ridge", 4).render_html()
    assert (
        restore_into(card, reglab.practice("ridge", 3)).render_html()
        == reglab.practice("ridge", 3).render_html()
    )


def test_practice_restores_its_state_but_shows_no_verdict_on_an_edited_answer():
    card = reglab.practice()
    card.handle_action("topic", {"topic": "fehler"})
    click_button(card, "Prüfen", fill_inputs(card, "77"))
    assert restore_into(card, reglab.practice()).render_html() == card.render_html()
    card.handle_action("input", fill_inputs(card, "78"))
    restored = restore_into(card, reglab.practice())
    assert 'value="78"' in restored.render_html() and "Noch nicht" not in get_text(restored)


def test_without_a_seed_the_numbers_are_fresh_and_the_static_output_is_not():
    cards = [reglab.practice("fehler") for _ in range(5)]
    assert len({card.render_html() for card in cards}) > 1
    assert len({(card.render_static_html(), repr(card)) for card in cards}) == 1


@pytest.mark.parametrize("kind", ["fehler", "erklaeren"])
def test_what_is_typed_stays_text(kind):
    card = reglab.practice(kind, 1)
    card.handle_action("reveal", fill_inputs(card, '"></textarea><img src=x>'))
    assert (
        "<img" not in card.render_html() + card.render_static_html()
        and "&lt;img" in card.render_html()
    )


def test_invalid_arguments_raise():
    with pytest.raises(InvalidValueError, match="Meinten Sie 'ridge'"):
        reglab.practice("Ridge")
    with pytest.raises(InvalidValueError, match="Es gibt: 'gemischt'"):
        reglab.practice(5)
    with pytest.raises(InvalidTypeError, match="ganze Zahl"):
        reglab.exam("7")
    with pytest.raises(InvalidValueError, match="ganze Zahl"):
        reglab.exam(-1)
    assert (
        reglab.practice("r2", np.int32(4)).render_html() == reglab.practice("r2", 4).render_html()
    )


def test_verdicts_wait_for_submission_and_a_perfect_exam_has_sixty_points(exam):
    tasks = CATALOGUE.compose_exam(1)
    for page, task in enumerate(tasks):
        exam.handle_action(f"page {page}", {})
        exam.handle_action(
            "input", fill_inputs(exam, *map(format_entry, task.fields), "Meine Antwort")
        )
        assert not re.search("Richtig|Noch nicht|Lösungsweg|Musterantwort", get_text(exam))
    click_button(exam, "Weiter zur Abgabe")
    assert "Alle Felder sind ausgefüllt" in get_text(exam)
    click_button(exam, "Klausur abgeben")
    assert "Auswertung: 46 von 60" in get_text(exam)
    for page in [page for page, task in enumerate(tasks) if task.rubric]:
        click_button(exam, f"Aufgabe {page + 1} bewerten")
        checkbox_names = re.findall(r'checkbox" name="([^"]+)', exam.render_html())
        exam.handle_action("tick", fill_inputs(exam, "") | dict.fromkeys(checkbox_names, "on"))
        assert "Meine Antwort" in get_text(exam)
        click_button(exam, "Auswertung")
    assert "Auswertung: 60 von 60" in get_text(exam) and "Nachlesen" not in get_text(exam)


def test_after_submission_nothing_changes_and_the_result_links_to_what_was_missed(exam):
    page, first_task = next(
        (page, task) for page, task in enumerate(CATALOGUE.compose_exam(1)) if task.fields
    )
    exam.handle_action(f"page {page}", {})
    correct_entries = fill_inputs(exam, *map(format_entry, first_task.fields))
    exam.handle_action("input", correct_entries | fill_inputs(exam, "zwölf"))
    click_button(exam, "Abgabe")
    assert "steht keine Zahl" in get_text(exam) and "Felder sind leer" in get_text(exam)
    click_button(exam, "Klausur abgeben")
    exam.handle_action("input", correct_entries)
    assert f"Auswertung: {first_task.points - first_task.fields[0].points} von 60" in get_text(exam)
    linked = re.findall(r"ipynb#(\d\.\d+)-", exam.render_html())
    # The answers in words are not marked yet, so nothing says that they were missed.
    assert set(linked) == {
        s for task in CATALOGUE.compose_exam(1) if task.fields for s in task.sections
    }
    assert linked[0] != first_task.sections[0]  # what cost most points comes first


def test_a_mistake_costs_points_once_in_the_exam_and_is_identified_in_practice():
    exam = reglab.exam(1)
    click_button(exam, "Klausur beginnen", {"chapter1": "on"})
    titles = [task.title for task in CATALOGUE.compose_exam(1, [1])]
    page = f"page {titles.index('Normalengleichungen')}"
    entries = "2", "6", "14", "17", "3,57", "1,64"  # Σy is 15, and θ solves the wrong equations
    exam.handle_action(page, {})
    exam.handle_action("hand-in", fill_inputs(exam, *entries))
    exam.handle_action(page, {})
    assert "7 von 8 Punkten" in get_text(exam) and "Noch nicht" not in get_text(exam)
    assert get_text(exam).count("Folgefehler") == 2
    card = reglab.practice("normalengleichungen", 1)
    click_button(card, "Prüfen", fill_inputs(card, *entries))
    assert get_text(card).count("Folgefehler") == 2 and "Richtig: 3 von 6" in get_text(card)
    assert card.state["solved"] == {}


def test_an_exam_in_progress_is_kept_and_cannot_be_replaced_by_a_stray_click(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1e9)
    card = reglab.exam()
    click_button(card, "Klausur beginnen")
    assert "mindestens ein Kapitel" in get_text(card)
    click_button(card, "Klausur beginnen", ALL_CHAPTERS)
    click_button(card, "Nächste Aufgabe", fill_inputs(card, "4711"))
    before = card.state
    card.handle_action("begin", ALL_CHAPTERS)
    assert card.state == before
    monkeypatch.setattr("time.time", lambda: 1e9 + 25 * 60)
    restored = restore_into(card, reglab.exam())
    assert "noch 35 Minuten" in get_text(restored) and "Aufgabe 2:" in get_text(restored)
    restored.handle_action("page 0", {})
    assert "4711" in restored.render_html()
    monkeypatch.setattr("time.time", lambda: 1e9 + 61 * 60)
    assert "Die Zeit ist um" in get_text(restored)


def test_optional_chapters_are_offered_unchecked_and_restored():
    card = reglab.exam(1)
    checkboxes = re.findall(r'name="chapter(\d+)"( checked)?', card.render_html())
    assert [number for number, checked in checkboxes if not checked] == ["10", "11", "12"]
    click_button(card, "Klausur beginnen", {"chapter10": "on", "chapter12": "on"})
    restored = restore_into(card, reglab.exam(1))
    assert {attempt.task.chapter for attempt in restored.attempts} == {10, 12}


def test_the_next_exam_remembers_the_last_result(exam):
    exam.handle_action("hand-in", {})
    click_button(exam, "Noch einmal beginnen", {"chapter3": "on"})
    exam.handle_action("hand-in", {})
    assert "Nr. 1: 0 von 60 Punkten" in get_text(exam) and "Auswertung: 0 von 20" in get_text(exam)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 2**40) | st.sampled_from(["", "ridge", "<"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("ridge"), inner),
    max_leaves=4,
)
STATE_KEYS = [
    "topic",
    "seed",
    "judged",
    "answers",
    "solved",
    "page",
    "began",
    "handed_in",
    "chapters",
    "earlier",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.sampled_from(STATE_KEYS), JSON_VALUES),
    st.sampled_from(["check", "page 99", "tick"]),
)
def test_a_corrupt_state_gives_a_working_card(state, action):
    for card in (reglab.practice("fehler"), reglab.exam()):
        card.restore_state({"topic": "fehler", "seed": 1, "chapters": [4]} | state)
        card.handle_action(action, {})
        assert "<button" in card.render_html() and json.dumps(card.state)


@pytest.mark.parametrize("exit_label", ["Auswertung", "Zur Auswertung", "Nächste Aufgabe"])
def test_a_written_answer_without_a_tick_scores_zero_and_is_recommended(exam, exit_label):
    tasks = CATALOGUE.compose_exam(1)
    for page, task in enumerate(tasks):
        exam.handle_action(f"page {page}", {})
        exam.handle_action(
            "input", fill_inputs(exam, *map(format_entry, task.fields), "Weiß nicht")
        )
    exam.handle_action("hand-in", {})
    page, essay = next((page, task) for page, task in enumerate(tasks) if task.rubric)
    click_button(exam, f"Aufgabe {page + 1} bewerten")
    click_button(exam, exit_label, fill_inputs(exam, "Weiß nicht"))
    click_button(exam, "Auswertung")
    for card in (exam, restore_into(exam, reglab.exam(1))):
        assert f"{essay.title}0\xa0/\xa0{essay.points}" in get_text(card)
        assert f"Aufgabe {page + 1} bewerten" not in get_text(card)
        assert re.findall(r"ipynb#(\d\.\d+)-", card.render_html()) == list(essay.sections)
        assert get_text(card).count("?\xa0/") == 2  # the other written answers were not opened


def test_an_exam_stored_by_the_first_release_keeps_its_answers_and_markings():
    answers = {"tb16c3fa9": "Text", "tda70140": "Text", "t3518ce3d": "Text"}
    answers |= {f"t460e7cd9-{i}": text for i, text in enumerate(["12", "12", "164", "140", "165"])}
    answers |= {f"tb16c3fa9-box{i}": text for i, text in enumerate(["on", "", "", ""])}
    state = {"seed": 1, "page": 4, "began": 1799385185, "handed_in": 1799385185}
    state |= {"chapters": [3], "earlier": [], "answers": answers}
    card = reglab.exam(1)
    card.restore_state(state)
    assert card.state == state
    assert re.findall(r"<td>(.)&nbsp;/", card.render_html()) == ["1", "?", "?", "6"]
    for page in (0, 4):
        card.handle_action(f"page {page}", {})
    assert card.state == state
