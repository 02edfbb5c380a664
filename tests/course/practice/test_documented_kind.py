"""The example under "Adding a kind of hand calculation" runs as it stands in the docs."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from reglab.assessment.practice.practice_card import PracticeCard
from reglab.course.practice.catalogue import CATALOGUE
from reglab.export.cloze import format_subquestion
from reglab.export.pdf import PdfRenderer
from reglab.export.sheet_config import SheetConfig
from support.practice_cards import click_button, find_input_names, get_text
from support.task_text import parse_tables

PAGE = Path(__file__).parents[3] / "docs" / "contributing.md"


@pytest.fixture(scope="module")
def catalogue():
    _, section = PAGE.read_text(encoding="utf-8").split("## Adding a kind of hand calculation")
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], namespace)
    return replace(CATALOGUE, kinds=namespace["KINDS"])


@pytest.mark.parametrize("seed", range(5))
def test_the_card_grades_the_example(catalogue, seed):
    y = parse_tables(catalogue.create_task("mittelwert", seed).text)[0]["y"]
    card = PracticeCard(catalogue, "mittelwert", seed)
    (input_name,) = find_input_names(card)
    for entry, expected in [(y.sum(), "Das ist erst die Summe."), (y.mean(), "Alles richtig.")]:
        click_button(card, "Prüfen", {input_name: str(entry)})
        assert expected in get_text(card)
    click_button(card, "Lösungsweg zeigen")
    assert "Zum Nachlesen: 2.1 Das Bestimmtheitsmaß" in get_text(card)


def test_the_example_can_be_exported(catalogue):
    task = catalogue.create_task("mittelwert", 0)
    pdf = PdfRenderer(SheetConfig(seed=0)).render_sheet([task], is_answer_key=True)
    assert "Die Zielwerte mitteln" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
    mean = parse_tables(task.text)[0]["y"].mean()
    assert format_subquestion(task.fields[0]).startswith(f"{{2:NUMERICAL:={mean:g}:")
