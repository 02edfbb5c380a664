"""The way from a table of one's own to a scored model, as chapter 8 takes it."""
