"""The kinds of hand calculation. Each module `chapter_NN` has `KINDS`."""
