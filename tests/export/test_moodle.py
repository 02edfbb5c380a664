"""The XML, read by the rules of Moodle's importer and marked by those of its question types."""

import re
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest

from reglab.assessment.practice.task import ChoiceField, NumberField
from reglab.course.practice.catalogue import CATALOGUE, KINDS, POOLS
from reglab.export.cloze import format_subquestion
from reglab.export.moodle import build_question_bank
from reglab.export.sheet_config import SheetConfig
from support.practice_cards import format_entry

SEPARATORS = {"Deutsch": (",", "."), "Englisch": (".", ",")}  # decsep and thousandssep
CONFIG = SheetConfig(seed=3, chapters=CATALOGUE.chapters, variant_count=4)
VARIANTS = CONFIG.create_variants()


@pytest.fixture(scope="module")
def bank():
    return fromstring(build_question_bank(CONFIG))


def parse_subquestions(text):
    """(points, type, [(fraction, answer, feedback)]). A subquestion ends at the first bare "}"."""
    subquestions = []
    for points, kind, body in re.findall(r"\{(\d+):(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}", text):
        answers = []
        for part in re.split(r"(?<!\\)~", body):
            fraction, answer, *feedback = re.split(r"(?:^(=|%0%))|(?<![\\&])#", part, maxsplit=2)[
                1:
            ]
            answers.append((fraction == "=", unescape(answer), unescape("".join(feedback[1:]))))
        subquestions.append((int(points), kind, answers))
    return subquestions


def parse_response(response, language):
    """The value that Moodle's `apply_units` reads, or None if the response is not complete."""
    decimal_separator, thousands_separator = SEPARATORS[language]
    number = response.replace(" ", "").replace(decimal_separator, ".")
    is_complete = thousands_separator not in response and re.fullmatch(r"[+-]?\d+(\.\d*)?", number)
    return float(number) if is_complete else None


def grade_response(answers, response):
    """The first answer within whose tolerance the number lies decides."""
    for is_correct, answer, feedback in answers:
        assert re.fullmatch(r"-?\d+(\.\d+)?:\d+(\.\d+)?", answer)
        centre, tolerance = map(float, answer.split(":"))
        if abs(float(response.replace(",", ".")) - centre) <= tolerance + 1e-14:
            return is_correct, feedback
    return False, ""


def test_moodle_marks_every_variant_as_the_card_does(bank):
    tasks = [task for variants in VARIANTS for task in variants]
    assert len(tasks) == 4 * len(KINDS)
    for question, task in zip(bank.findall("question[@type='cloze']"), tasks, strict=True):
        subquestions = parse_subquestions(question.findtext("questiontext/text"))
        for (points, kind, answers), field in zip(subquestions, task.fields, strict=True):
            assert points == field.points
            if isinstance(field, ChoiceField):
                assert kind == "MULTICHOICE"
                assert [answer for _, answer, _ in answers] == list(field.options)
                assert [answer for is_correct, answer, _ in answers if is_correct] == [field.answer]
            else:
                assert grade_response(answers, format_entry(field)) == (True, "")
                assert not grade_response(answers, str(float(field.answer) + 0.1))[0]
                for message, mistake_value in field.possible_mistakes:
                    assert grade_response(answers, f"{float(mistake_value):.2f}") == (
                        False,
                        message,
                    )
        assert "Zum Nachlesen" in question.findtext("generalfeedback/text")


@pytest.mark.parametrize("language", SEPARATORS)
def test_following_the_instruction_earns_full_marks(bank, language):
    tasks = [task for variants in VARIANTS for task in variants]
    for question, task in zip(bank.findall("question[@type='cloze']"), tasks, strict=True):
        text = question.findtext("questiontext/text")
        ((word, example),) = re.findall(rf"auf {language} mit (Komma|Punkt) \((.*?)\)", text)
        assert parse_response(example, language) == -1.25
        for (_, kind, answers), field in zip(parse_subquestions(text), task.fields, strict=True):
            if kind == "NUMERICAL":
                response = format_entry(field).replace(",", {"Komma": ",", "Punkt": "."}[word])
                assert grade_response(answers, str(parse_response(response, language))) == (
                    True,
                    "",
                )


def test_negative_numbers_are_printed_with_the_minus_that_moodle_reads():
    bank = fromstring(build_question_bank(replace(CONFIG, variant_count=20)))
    texts = [
        question.findtext("questiontext/text").partition("<p>Runden Sie")[0]
        for question in bank.findall("question[@type='cloze']")
    ]
    for text in texts:
        assert "−" not in text
        # MathJax prints a bare hyphen as U+2212. Subtractions have a space on each side.
        assert not re.findall(r"-\d", "".join(re.findall(r"\\\(.*?\\\)", text)))
    assert any(">-1<" in text for text in texts) and any(r"\text{-}1" in text for text in texts)


def test_special_characters_of_the_cloze_syntax_stay_text():
    special_text = "a~b}c#d\\"
    ((_, _, answers),) = parse_subquestions(
        format_subquestion(NumberField("x", 1, {special_text: 20}))
    )
    assert answers[1] == (False, "20:0.000001", special_text)
    ((_, _, answers),) = parse_subquestions(
        format_subquestion(ChoiceField("x", special_text, [special_text, "=b"], special_text))
    )
    assert answers == [(True, special_text, ""), (False, "=b", special_text)]


def test_every_kind_has_a_category_of_its_own_variants(bank):
    categories = {}
    for question in bank:
        if question.get("type") == "category":
            path = re.split(r"(?<!/)/(?!/)", question.findtext("category/text"))
            assert path[:2] == ["top", "reglab 3"] and len(path) == 4
            question_names = categories.setdefault(tuple(path), [])
        else:
            question_names.append(question.findtext("name/text"))
    for kind in KINDS.values():
        assert [f"{kind.title}, Variante 0{n}" for n in range(1, 5)] in categories.values()
    printed_texts = {task.full_text for task in CONFIG.create_tasks()}
    assert not printed_texts & {task.full_text for variants in VARIANTS for task in variants}


def test_essays_and_quizzes(bank):
    essays = bank.findall("question[@type='essay']")
    assert len(essays) == sum(len(pool.questions) for pool in POOLS.values())
    for essay in essays:
        listed = re.findall(r"\((\d) Punkte?\)</li>", essay.findtext("graderinfo/text"))
        assert sum(map(int, listed)) == int(essay.findtext("defaultgrade"))
    quizzes = [
        quiz
        for chapter_quizzes in CONFIG.select_quizzes().values()
        for quiz in chapter_quizzes.values()
    ]
    assert len(quizzes) > 10
    for question, quiz in zip(bank.findall("question[@type='multichoice']"), quizzes, strict=True):
        fractions = [answer.get("fraction") for answer in question.findall("answer")]
        assert (
            fractions.index("100") == quiz.right and fractions.count("0") == len(quiz.options) - 1
        )
        assert all(answer.findtext("feedback/text") for answer in question.findall("answer"))


def test_all_text_is_well_formed_html_with_formulas_for_mathjax(bank):
    texts = [part.findtext("text") for part in bank.iterfind(".//*[@format='html']")]
    for html in texts:
        fromstring(f"<div>{html}</div>")
        assert "$" not in html and html.count(r"\(") == html.count(r"\)")
    assert any(r"\(X_D^\top" in html for html in texts)


def test_an_essay_question_adds_no_variants_of_the_kind_with_its_title():
    config = SheetConfig(seed=0, kinds=["erklaeren"] * 20)
    assert KINDS["kreuzvalidierung"].title in {task.title for task in config.create_tasks()}
    assert config.create_variants() == []
