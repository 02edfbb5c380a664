"""Runs an exercise's solution. The code that students are shown is thus the grading reference."""

import contextlib
import copy
import importlib
import re
from typing import Any

from reglab.assessment.exercise import Exercise
from reglab.assessment.grading.comparison import is_equivalent
from reglab.assessment.grading.rounding import PERTURB_NAME, Perturb, instrument_operands
from reglab.errors import InvalidValueError

_MODULES_BY_ALIAS = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "reglab": "reglab"}


def run_solution(name: str, exercise: Exercise, perturb: Perturb | None = None) -> Any:
    """Execute `exercise.code`, and return the value or function that it binds to `name`.

    With `perturb`, each operand in the code passes through that function first.
    """
    namespace: dict[str, Any] = {
        alias: importlib.import_module(module_name)
        for alias, module_name in _MODULES_BY_ALIAS.items()
        if re.search(rf"\b{alias}\.", exercise.code)  # the website has no pandas or matplotlib
    }
    namespace[PERTURB_NAME] = perturb
    source = instrument_operands(exercise.code) if perturb else exercise.code
    with contextlib.redirect_stdout(None):
        exec(compile(source, "<string>", "exec"), namespace)
    return namespace[name]


def validate_solution(exercise: Exercise) -> None:
    """Raise `InvalidValueError` if the solution raises or yields nothing that can be compared."""
    try:
        expected = run_solution(exercise.name, exercise)
        trials = exercise.trials if callable(expected) else ()
        results = [exercise.observe(expected, *copy.deepcopy(arguments)) for arguments in trials]
    except Exception as error:
        raise InvalidValueError(
            f"Exercise: solution bricht ab mit {type(error).__name__}: {error}\n"
            "Die Lösung kennt np, pd, plt und reglab, aber keine Variablen des Notebooks."
        ) from None
    if callable(expected) != bool(exercise.trials):
        raise InvalidValueError(
            f"Exercise: Als Antwort gilt {exercise.name}, der letzte Name in solution. Eine "
            "Funktion braucht Proben, etwa trials=[(3, 4), (5, 1)], und ein Wert hat keine."
        )
    if any(result is None for result in results):
        raise InvalidValueError(
            f"Exercise: Die Funktion {exercise.name} in solution gibt nichts zurück."
        )
    if not callable(expected):
        essence = exercise.essence(expected)
        if not is_equivalent(essence, essence):
            raise InvalidValueError(
                f"Exercise: {exercise.name} lässt sich nicht vergleichen. Die Antwort muss eine "
                "Zahl, ein Wort, eine Liste, eine Menge oder ein Dictionary sein."
            )
