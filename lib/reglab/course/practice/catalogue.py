"""The course's practice tasks, and the composition of its exam."""

from reglab.assessment.practice.catalogue import Catalogue, QuestionPool
from reglab.course.outline import OUTLINE
from reglab.course.practice.derivations import DERIVATIONS
from reglab.course.practice.explanations import EXPLANATIONS
from reglab.course.practice.optional_derivations import OPTIONAL_DERIVATIONS
from reglab.course.practice.optional_explanations import OPTIONAL_EXPLANATIONS
from reglab.registry import collect_by_chapter, merge_chapters

KINDS = merge_chapters(collect_by_chapter("reglab.course.practice.kinds", "KINDS"))
POOLS = {
    "herleiten": QuestionPool(
        "Leiten Sie her", DERIVATIONS + OPTIONAL_DERIVATIONS, count_per_exam=1
    ),
    "erklaeren": QuestionPool(
        "Erklären Sie", EXPLANATIONS + OPTIONAL_EXPLANATIONS, count_per_exam=2
    ),
}
CATALOGUE = Catalogue(
    OUTLINE,
    KINDS,
    POOLS,
    exam_points=60,
    exam_description="Rechenaufgaben, eine Herleitung und zwei Erklärungen.",
)
