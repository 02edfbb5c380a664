"""A task's plot in the card, the PDF and the Moodle question."""

import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader

import reglab
from reglab.assessment.practice.attempt import Attempt
from reglab.assessment.practice.plot import render_svg
from reglab.course.practice.catalogue import CATALOGUE
from reglab.export.moodle import build_question_bank
from reglab.export.pdf import PdfRenderer
from reglab.export.sheet_config import SheetConfig
from support.task_plot import parse_series

pytestmark = pytest.mark.parametrize("kind", ["residuenplot", "lernkurven"])


def test_the_alt_text_has_the_drawn_points_and_no_interpretation(kind):
    wordings = set()
    for seed in range(20):
        svg = render_svg(CATALOGUE.create_task(kind, seed).plot)
        alt_text = fromstring(svg).get("aria-label").replace("−", "-")
        listed = [(int(x), int(y)) for x, y in re.findall(r"\((\d+); (-?\d+)\)", alt_text)]
        assert listed == [
            point for x, y in parse_series(svg).values() for point in zip(x, y, strict=True)
        ]
        wordings.add(re.sub(r"-?\d+", "", alt_text))
    assert len(wordings) == 1


def test_the_card_and_its_static_output_show_the_plot(kind):
    card, svg = reglab.practice(kind, 5), render_svg(CATALOGUE.create_task(kind, 5).plot)
    assert svg in card.render_html()
    assert svg in card.render_static_html()


def test_tasks_that_differ_only_in_their_plot_do_not_share_answers(kind):
    first, second = (CATALOGUE.create_task(kind, seed) for seed in range(2))
    assert Attempt(first, {}).name != Attempt(replace(first, plot=second.plot), {}).name


@pytest.mark.parametrize("is_answer_key", [False, True])
def test_the_pdf_shows_the_plot(kind, is_answer_key):
    config = SheetConfig(seed=5, kinds=[kind])
    (task,) = config.create_tasks()
    pdf = PdfRenderer(config).render_sheet([task], is_answer_key=is_answer_key)
    assert task.plot.x_axis.label in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_each_moodle_variant_embeds_its_own_plot(kind):
    config = SheetConfig(seed=5, kinds=[kind], variant_count=3)
    texts = fromstring(build_question_bank(config)).findall("question[@type='cloze']/questiontext")
    for text, task in zip(texts, *config.create_variants(), strict=True):
        (file,) = text.findall("file[@encoding='base64']")
        image = fromstring(f"<div>{text.findtext('text')}</div>").find(".//img")
        assert image.get("src") == f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}"
        assert image.get("alt") == task.plot.alt_text.replace("−", "-")
        assert b64decode(file.text).decode() == render_svg(task.plot)
