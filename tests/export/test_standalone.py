"""An exported question can be answered from what Moodle shows."""

import re
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

import reglab
from reglab.course.outline import OUTLINE
from reglab.export.moodle import build_question_bank
from reglab.export.sheet_config import SheetConfig
from reglab.registry import collect_by_chapter

CONFIG = SheetConfig(seed=3, variant_count=3)
QUIZZES = {
    name: quiz
    for chapter in OUTLINE.chapters
    for name, quiz in collect_by_chapter("reglab.course.exercises", "QUIZZES")[chapter].items()
}
# Quizzes whose question names everything that the options and their reasons refer to.
SELF_CONTAINED = {
    "residuen_summe_null",
    "alle_x_gleich",
    "sieger_auf_testdaten",
    "gleiche_kennzahlen",
    "zehn_merkmale_grad_fuenf",
    "ridge_riesiges_lambda",
    "ridge_zwillinge",
    "varianz_schaetzen",
    "fehler_des_perfekten_modells",
    "nutzlose_merkmale",
    "kleinste_quadrate_schlagen",
    "korrelation_null",
    "steigung_doppelt_so_genau",
    "konfidenzintervall_deuten",
    "p_wert_deuten",
    "intervalle_bei_vielen_daten",
    "dummys_fuer_jahreszeiten",
    "rauschen_trennen",
    "postleitzahl_als_merkmal",
    "referenz_wechseln",
    "lasso_letzter_rest",
    "lasso_budget_waechst",
    "lasso_oder_ridge",
    "lasso_null_deuten",
    "auswahl_vor_validierung",
    "risiko_groesserer_raum",
    "ausreisser_rueckt_weiter",
    "likelihood_doppeltes_sigma",
    "prior_wird_enger",
    "minibatch_schritte_zaehlen",
    "nachbarn_weit_draussen",
}
NOTEBOOK_REFERENCE = re.compile(
    r"Abbildung|Regler|Notebook|Zelle|Ringdaten|Auto MPG|reglab\.|Probieren Sie|obige|siehe oben"
)


@pytest.fixture(scope="module")
def questions():
    configs = [CONFIG, SheetConfig(seed=3, chapters=[10, 11, 12], variant_count=3)]
    return {
        question.findtext("name/text"): question
        for config in configs
        for question in fromstring(build_question_bank(config))
        if question.get("type") != "category"
    }


def get_question_html(questions, quiz_name):
    return questions[f"Quiz {quiz_name}"].findtext("questiontext/text")


def test_no_question_or_feedback_refers_to_the_notebook(questions):
    references = {
        name: NOTEBOOK_REFERENCE.findall("".join(question.itertext()))
        for name, question in questions.items()
    }
    assert {name: matches for name, matches in references.items() if matches} == {}


def test_each_quiz_is_reworded_or_listed_as_self_contained():
    from reglab.course.exercises.standalone import QUESTIONS

    assert QUESTIONS.keys() ^ SELF_CONTAINED == QUIZZES.keys()


@pytest.mark.parametrize(
    ("quiz_name", "dataset"),
    [
        ("beste_gerade_trifft", "ring"),
        ("zwei_aehnliche_testwerte", "ring"),
        ("ridge_meter", "ring"),
        ("ein_punkt_wandert", "stern"),
    ],
)
def test_a_quiz_on_a_dataset_shows_its_rows(questions, quiz_name, dataset):
    page = fromstring(f"<div>{get_question_html(questions, quiz_name)}</div>")
    rows = [
        [float(cell.text.replace(",", ".")) for cell in row]
        for row in page.iter("tr")
        if row.find("td") is not None
    ]
    assert rows == np.column_stack([range(1, 11), reglab.load(dataset)]).tolist()


def test_the_penguins_are_described_in_the_order_of_the_dataset(questions):
    species = reglab.load("penguins").dropna(subset="Masse (g)")["Art"]
    counts = re.findall(
        r"(\d+) (\w+pinguin)e", get_question_html(questions, "letzter_block_ungemischt")
    )
    assert [name for count, name in counts for _ in range(int(count))] == list(species)
