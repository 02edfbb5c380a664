"""Grading of an answer to an `Exercise`. The entry point is `grader.grade_answer`."""
