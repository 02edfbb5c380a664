"""Detects calls that `Exercise.without` forbids, through any alias or wrapper."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from reglab.assessment.exercise import CALL_RULE_PATTERN


@contextmanager
def record_forbidden_calls(rules: Sequence[str]) -> Iterator[list[str]]:
    """Yield a list that receives the violated entry of `rules` for each forbidden call.

    A profile function observes the calls, so only functions written in Python are detected. Calls
    within one package do not count.
    """
    parsed_rules = [rule for rule in map(CALL_RULE_PATTERN.fullmatch, rules) if rule]
    violations: list[str] = []
    if not parsed_rules:
        yield violations
        return

    def handle_event(frame: FrameType, event: str, _: Any) -> None:
        if event != "call":
            return
        package = _get_package(frame)
        if package == _get_package(frame.f_back):
            return
        name = frame.f_code.co_name
        for rule in parsed_rules:
            # A rule for a whole package covers its public functions.
            matches_name = rule["function"] == name if rule["function"] else name[0].isalpha()
            matches_keyword = not rule["keyword"] or frame.f_locals.get(rule["keyword"])
            if rule["package"] == package and matches_name and matches_keyword:
                violations.append(rule[0] if rule["function"] else package)

    previous_profile_function = sys.getprofile()
    sys.setprofile(handle_event)
    try:
        yield violations
    finally:
        sys.setprofile(previous_profile_function)


def _get_package(frame: FrameType | None) -> str:
    """Return the top-level package of the code in `frame`, or "" for the grader's own frames.

    The grader calls the answer, which may be `reglab.r2` itself: that is no call within reglab.
    """
    module = str(frame.f_globals.get("__name__")) if frame else ""
    return "" if module.startswith("reglab.assessment.") else module.partition(".")[0]
