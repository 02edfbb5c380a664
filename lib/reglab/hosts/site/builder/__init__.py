"""Builds the website on the author's machine. `pipeline.py` has the steps in order."""
