"""Keeps the index true to the source files: which files there are, what changed, and how records become papers."""
