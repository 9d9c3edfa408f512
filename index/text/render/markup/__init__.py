"""Replaces the LaTeX, Markdown and HTML in prose. `dispatch` is the way in."""
