"""Notebook files: parsing, static analysis, execution, and merging updates into copies."""
