"""Polynomial least squares and ridge regression, on numpy alone.

`least_squares` is the fit itself; start there. `model` wraps it as `reglab.fit`. The hard cases
are steps on the same route, each in its own module: `tall_tables`, `dependent_columns`,
`raw_powers` and `refinement`.

Shapes use the course's letters: m rows, n features and p parameters. Many data sets are fitted at
once, so most arrays are stacks whose first axis has one entry for each of `sets` data sets.
"""
