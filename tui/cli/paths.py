"""Paths given on the command line."""

from collections.abc import Iterable
from pathlib import Path

from index.errors import Problem, cause
from index.home import absolute


def existing(typed: Iterable[str]) -> list[Path]:
    paths = []
    for text in typed:
        try:
            Path(text or "\0").expanduser().stat()
        except (OSError, ValueError, RuntimeError) as error:
            raise Problem(f"{text}: {cause(error)}" if text else "a path is empty") from error
        paths.append(absolute(text))
    return list(dict.fromkeys(paths))
