"""Tells a file's format from its opening."""

from index.sources.textfile import TextFile


def format_of(file: TextFile) -> str:
    return "jsonl" if file.head.lstrip().startswith("{") else "venue-list"
