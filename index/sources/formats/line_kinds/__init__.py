"""Tells what a line of a list is, and what its parts are. `tests.training.line_kinds` trains it."""
