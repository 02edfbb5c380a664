"""The content: figures, exercises, practice tasks and the outline of the chapters."""
