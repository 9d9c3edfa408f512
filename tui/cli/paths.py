"""Paths given on the command line."""

import stat
from collections.abc import Iterable
from pathlib import Path

from index.errors import Problem, cause
from index.home import absolute
from index.text.safe import is_web_address


def existing(typed: Iterable[str]) -> list[Path]:
    paths = []
    for text in typed:
        try:
            mode = Path(text or "\0").expanduser().stat().st_mode
        except (OSError, ValueError, RuntimeError) as error:
            if is_web_address(text):
                raise Problem(
                    f"{text}: a web address, not a path; `paperpane fetch` downloads one"
                ) from error
            raise Problem(f"{text}: {cause(error)}" if text else "a path is empty") from error
        if stat.S_ISFIFO(mode):
            raise Problem(f"{text}: a pipe, not a regular file; save it to a file first")
        paths.append(absolute(text))
    return list(dict.fromkeys(paths))
