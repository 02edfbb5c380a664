"""Grading of answers, the cards that show it, and the student's progress."""
