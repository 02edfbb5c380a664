"""Grades a value or a function against an exercise's solution."""

import contextlib
import copy
import inspect
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from reglab.assessment.exercise import Exercise
from reglab.assessment.grading.advice import (
    describe_exception,
    describe_mismatched_items,
    describe_thousands_separator,
    describe_type_mismatch,
    format_value,
)
from reglab.assessment.grading.comparison import GetSamples, contains_placeholder, is_equivalent
from reglab.assessment.grading.decimal_comma import describe_decimal_comma
from reglab.assessment.grading.forbidden_calls import record_forbidden_calls
from reglab.assessment.grading.rounding import Perturb, sample_results
from reglab.assessment.grading.solution import run_solution
from reglab.assessment.grading.syntax_advice import get_symbol_advice
from reglab.assessment.grading.verdict import OPEN_VERDICT, Verdict
from reglab.assessment.grading.vocabulary import Vocabulary, iterate_words
from reglab.errors import format_error

# What `Exercise.essence` raises for a result of an unexpected type or shape.
_ESSENCE_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

type _Function = Callable[..., Any]


def grade_answer(
    name: str,
    exercise: Exercise,
    answer: Any,
    comma_literal: str = "",
    solve: _Function | None = None,
) -> Verdict:
    """Compare `answer` with what the solution of `exercise` binds to `name`.

    `comma_literal` is a number such as "0,5" in the answer's source, if that is known.
    `solve(perturb=None)` replaces the solution of an exercise without trials, where it cannot run.
    """
    if answer is ...:
        return OPEN_VERDICT
    if advice := get_symbol_advice(answer):
        return Verdict("wrong", advice)
    with warnings.catch_warnings(action="ignore"):  # incorrect answers often divide by zero
        if exercise.trials:
            return _grade_function(name, exercise, answer, comma_literal)
        solve = solve or partial(run_solution, name, exercise)
        return _grade_value(exercise, answer, solve, comma_literal)


def _grade_value(exercise: Exercise, answer: Any, solve: _Function, comma_literal: str) -> Verdict:
    expected = solve()
    get_samples = cache(partial(sample_results, solve))
    vocabulary = Vocabulary(list(iterate_words([expected, exercise.mistakes])), exercise.synonyms)
    answer = vocabulary.normalize_answer(answer, expected)
    if advice := describe_decimal_comma(answer, expected, exercise.tolerance, comma_literal):
        return Verdict("wrong", advice)
    if contains_placeholder(answer):
        return OPEN_VERDICT
    if mismatch := describe_type_mismatch(answer, expected):
        return Verdict("wrong", mismatch)
    if _is_same_outcome(exercise, answer, expected, (), get_samples):
        return Verdict("right", "Ihre Antwort stimmt.")
    message = (
        describe_thousands_separator(answer, expected, exercise.tolerance)
        or _find_value_mistake(exercise, answer)
        or vocabulary.describe_unknown_word(answer)
        or describe_mismatched_items(answer, expected, exercise.tolerance, get_samples)
    )
    return Verdict("wrong", message)


def _grade_function(name: str, exercise: Exercise, answer: Any, comma_literal: str) -> Verdict:
    solution = run_solution(name, exercise)
    if not callable(answer):
        # `rewrite_cell` passes the number with a decimal comma as a string.
        advice = describe_decimal_comma(answer, 0) if isinstance(answer, str) else ""
        return Verdict(
            "wrong", advice or "Übergeben Sie die Funktion selbst: ihren Namen, ohne Klammern."
        )
    with record_forbidden_calls(exercise.without) as forbidden_calls:
        outcomes = _run_trials(exercise, answer)
    expected_outcomes = _run_trials(exercise, solution)
    if all(map(contains_placeholder, outcomes)):
        return OPEN_VERDICT
    if all(outcome is None for outcome in outcomes):
        return Verdict("wrong", "Ihre Funktion gibt nichts zurück. Fehlt das return?")

    failed_indices = _find_failed_trials(
        exercise, outcomes, expected_outcomes, partial(run_solution, name, exercise)
    )
    mistake_message = _find_function_mistake(exercise, outcomes) if failed_indices else ""
    if forbidden_calls and not mistake_message:
        return Verdict("wrong", f"Hier sollen Sie selbst rechnen, ohne {forbidden_calls[0]}.")
    if not failed_indices:
        return Verdict("right", f"Ihre Funktion besteht alle {len(outcomes)} Proben.")

    index = failed_indices[0]
    message, result = _describe_failure(
        answer, outcomes[index], expected_outcomes[index], comma_literal
    )
    arguments = _format_arguments(solution, exercise.trials[index])
    return Verdict("wrong", mistake_message or message, f"{arguments}\n\n{result}")


def _find_value_mistake(exercise: Exercise, answer: Any) -> str:
    """Return the message of the first of `exercise.mistakes` that equals `answer`, or ""."""
    for message, mistake in exercise.mistakes.items():
        if _is_same_outcome(exercise, answer, mistake):
            return message
    return ""


def _find_function_mistake(exercise: Exercise, outcomes: list[Any]) -> str:
    """Return the message of the first of `exercise.mistakes` with the same `outcomes`, or ""."""

    def has_same_outcomes(mistake: _Function) -> bool:
        mistake_outcomes = _run_trials(exercise, mistake)
        return not _find_failed_trials(exercise, outcomes, mistake_outcomes, lambda _: mistake)

    if all(isinstance(outcome, Exception) for outcome in outcomes):
        return ""  # it would match any mistake that always raises
    for message, mistake in exercise.mistakes.items():
        if has_same_outcomes(mistake):
            return message
    return ""


def _run_trials(exercise: Exercise, function: _Function) -> list[Any]:
    """Return the outcome of each trial: the result of `function`, or the exception it raised."""
    outcomes = []
    for arguments in exercise.trials:
        try:
            outcomes.append(exercise.observe(function, *copy.deepcopy(arguments)))
        except Exception as error:
            outcomes.append(error)
    return outcomes


def _find_failed_trials(
    exercise: Exercise,
    outcomes: list[Any],
    expected_outcomes: list[Any],
    get_reference: Callable[[Perturb], _Function],
) -> list[int]:
    """Return the indices at which `outcomes` differ from `expected_outcomes`.

    `get_reference(perturb)` returns the function that gave `expected_outcomes`. It is rerun to
    estimate their rounding error.
    """
    failed_indices = []
    for index, arguments in enumerate(exercise.trials):
        actual, expected = outcomes[index], expected_outcomes[index]
        get_samples = partial(_sample_trial, exercise, get_reference, arguments)
        if not _is_same_outcome(exercise, actual, expected, arguments, get_samples):
            failed_indices.append(index)
    return failed_indices


def _sample_trial(
    exercise: Exercise, get_reference: Callable[[Perturb], _Function], arguments: tuple[Any, ...]
) -> list[Any]:
    """Return the outcomes of one trial with perturbed `arguments`."""

    def run_perturbed(perturb: Perturb) -> Any:
        with contextlib.redirect_stdout(None):
            return exercise.observe(get_reference(perturb), *map(perturb, copy.deepcopy(arguments)))

    return sample_results(run_perturbed)


def _is_same_outcome(
    exercise: Exercise,
    actual: Any,
    expected: Any,
    arguments: tuple[Any, ...] = (),
    get_samples: GetSamples = list,
) -> bool:
    """Compare two results by `exercise.essence`, and exceptions by their type."""

    @cache
    def get_essence_samples() -> list[Any]:
        try:
            return [exercise.essence(sample, *arguments) for sample in get_samples()]
        except _ESSENCE_ERRORS:
            return []

    if isinstance(actual, Exception) or isinstance(expected, Exception):
        return type(actual) is type(expected)
    try:
        actual_essence = exercise.essence(actual, *arguments)
        expected_essence = exercise.essence(expected, *arguments)
    except _ESSENCE_ERRORS:
        return False
    return is_equivalent(actual_essence, expected_essence, exercise.tolerance, get_essence_samples)


def _describe_failure(
    function: _Function, actual: Any, expected: Any, comma_literal: str
) -> tuple[str, str]:
    """Return the message and the detail text for a trial in which `function` gave `actual`."""
    if isinstance(actual, Exception):
        return describe_exception(actual), format_error(actual, function)
    comma_advice = ""
    if comma_literal and isinstance(actual, tuple):
        comma_advice = describe_decimal_comma(actual, expected, comma_literal=comma_literal)
    message = (
        comma_advice
        or describe_type_mismatch(actual, expected)
        or "Bei dieser Probe weicht Ihr Ergebnis ab."
    )
    return message, f"Ihr Ergebnis: {format_value(actual)}\nRichtig wäre: {format_value(expected)}"


def _format_arguments(function: _Function, arguments: tuple[Any, ...]) -> str:
    """Return one line "parameter = value" for each of `arguments`."""
    parameters = inspect.signature(function).parameters
    return "\n".join(
        f"{parameter} = {format_value(value)}"
        for parameter, value in zip(parameters, arguments, strict=False)
    )
