"""The formulas that each host is tested on."""

import re

from reglab.course import exercises
from reglab.course.practice.catalogue import CATALOGUE, KINDS, POOLS
from reglab.registry import collect_by_chapter, merge_chapters

# Three text cells, as a lecturer writes them for Jupyter. The first shows nothing.
MACRO_CELLS = [
    r"$\newcommand{\R}{\mathbb{R}} \newcommand{\norm}[1]{\lVert #1 \rVert}$",
    r"## Makros" "\n\n" r"$\DeclareMathOperator*{\argmax}{arg\,max}$ Es sei $\theta \in \R^n$.",
    r"""## Herleitung

Es gilt
$$
\begin{aligned} J(\theta) &= \norm{X\theta - y}^2 \\ \nabla J &= 2 X^\top X \theta
- 2 X^\top y \end{aligned}
$$
und $$\boxed{\hat\theta = \arg\min_\theta J = \operatorname*{arg\,min}_{w} J = \argmax_v (-J)}$$

| Betrag | Mittel |
|---|---|
| $|x|$ | $\overline{xy}$ |""",
]
# What the last cell must look like, as [rows, left edges of "=", box, limits, table cells].
MEASURE_DERIVATION = """(root) => {
    const all = (selector) => [...root.querySelectorAll(selector)];
    const signs = all("mtable mo").filter((mo) => mo.textContent === "=");
    const boxes = signs.map((mo) => mo.getBoundingClientRect());
    return {
        rows: new Set(boxes.map(({ top }) => Math.round(top))).size,
        columns: new Set(boxes.map(({ left }) => Math.round(left))).size,
        framed: all("math *").some((node) => getComputedStyle(node).borderLeftWidth !== "0px"),
        limits: all("munder").map((node) => node.textContent.replace(/[^\\p{L}]/gu, "")),
        cells: all("td math").map((node) => node.textContent),
        leftovers: root.textContent.match(/[\\\\$&]/g),
    };
}"""
EXPECTED_DERIVATION = {
    "rows": 2,
    "columns": 1,
    "framed": True,
    "limits": ["minθ", "argminw", "argmaxv"],
    "cells": ["|x|", "xy"],
    "leftovers": None,
}


def list_card_texts():
    """Return the Markdown of all quizzes, hints, solutions, practice tasks and derivations."""
    texts = []
    for quiz in merge_chapters(collect_by_chapter(exercises.__name__, "QUIZZES")).values():
        texts += [quiz.question, *quiz.options, *quiz.options.values()]
    for exercise in merge_chapters(collect_by_chapter(exercises.__name__, "EXERCISES")).values():
        texts += [exercise.explanation, *exercise.hints]
    tasks = [CATALOGUE.create_task(kind, 0) for kind in KINDS]
    for task in [*tasks, *(task for pool in POOLS.values() for task in pool.questions)]:
        texts += [task.text, *task.steps, *task.rubric]
    return [text for text in texts if "$" in text]


def find_unconverted_tex(html):
    """Return each conversion error, and each piece of TeX that `html` shows outside code."""
    prose = re.sub(r"(?s)<(pre|code)\b.*?</\1>|<.*?>", "", html)
    return re.findall(r".{0,30}(?:\$|\\[a-z]{2}|nicht setzen:).{0,30}", prose)
