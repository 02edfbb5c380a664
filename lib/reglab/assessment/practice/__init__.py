"""The practice engine: tasks with fresh numbers, their marking, and the cards that show them."""
