"""The TeX converter, and every formula of the course."""

from xml.etree.ElementTree import fromstring

import nbformat
import pytest

import reglab
from reglab.hosts.lecture.command import EXAMPLE_LECTURE_PATH
from reglab.markup.markdown import render_markdown, render_notebook_markdown
from reglab.markup.tex import TexConverter, find_tex_errors
from support.course_files import NOTEBOOK_PATHS
from support.formulas import find_unconverted_tex, list_card_texts


@pytest.mark.parametrize(
    ("definitions", "usage", "expanded"),
    [
        ([r"\newcommand{\R}{x}"], r"\R", "x"),
        ([r"\newcommand\a{x}", r"\def\b#1{#1^2}"], r"\b{\a}", "x^2"),
        ([r"\newcommand{\a}{x}", r"\renewcommand{\a}{y}", r"\providecommand{\a}{z}"], r"\a", "y"),
        ([r"\newcommand{\E}[2][X]{E_{#1} #2}"], r"\E{y} + \E[Z]{y}", "E_{X} y + E_{Z} y"),
        ([r"\DeclareMathOperator{\Spur}{Spur}"], r"\Spur A", r"\operatorname{Spur} A"),
        ([r"\DeclareMathOperator*{\opt}{opt}"], r"\opt_x", r"\operatorname*{opt}_x"),
        ([r"\let\eps\varepsilon"], r"\eps", r"\varepsilon"),
        ([r"\def\a{x} \a \tag{1}", r"\frac{"], r"\a", "x"),
        ([r"\require{cancel}"], r"\mbox{a b}", r"\text{a b}"),
    ],
)
def test_macros_apply_to_later_formulas(definitions, usage, expanded):
    converter = TexConverter()
    for definition in definitions:
        converter.convert(definition, display=True)
    expected = TexConverter().convert(expanded, display=True)
    assert expected.startswith("<math")
    assert converter.convert(usage, display=True) == expected


def test_macros_are_local_to_their_converter():
    TexConverter().convert(r"\newcommand{\mine}{x}")
    assert find_tex_errors(TexConverter().convert(r"\mine"))


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split", "cases", "eqnarray"])
def test_an_environment_keeps_its_rows(name):
    html = render_markdown(rf"$$\begin{{{name}}} a &= b \\ c &= d \end{{{name}}}$$")
    assert ["".join(row.itertext()) for row in fromstring(html).iter("mtr")] == ["a=b", "c=d"]


@pytest.mark.parametrize("tex", [r"\unbekannt x", r"\frac{<b>", r"\def\a{\a}\a", r"\eqref{a}"])
def test_an_invalid_formula_is_shown_as_an_error(tex):
    html = render_markdown(f"${tex}$")
    (message,) = find_tex_errors(html)
    assert tex in message and "<math" not in html and "<b>" not in html


def test_invalid_formulas_in_hints_and_explanations_are_reported_to_stderr(capsys):
    reglab.quiz(reglab.Quiz("Frage?", {"Ja": r"$\grund$", "Nein": "$x$"}, 0))
    reglab.check(reglab.Exercise("a = 1", hints=[r"$\hinweis$"]), 1)
    explanation, hint = capsys.readouterr().err.splitlines()
    assert r"\grund lässt sich nicht setzen" in explanation and r"\hinweis" in hint


@pytest.mark.parametrize(
    "path", [*NOTEBOOK_PATHS, EXAMPLE_LECTURE_PATH], ids=lambda path: path.stem
)
def test_every_formula_of_a_notebook_is_converted(path):
    converter = TexConverter()
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            assert find_unconverted_tex(render_notebook_markdown(cell.source, converter)) == []


def test_every_formula_of_a_card_is_converted():
    texts = list_card_texts()
    assert len(texts) > 100
    assert find_unconverted_tex("".join(map(render_markdown, texts))) == []
