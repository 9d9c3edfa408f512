"""One machine's file in the sync folder: a line about itself, and then all its facts, one a line.

It is whole in itself, so it does not matter which of its versions arrive, or in what order.
"""

import json
import sqlite3
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from index.disk.whole_file import writing_whole
from index.errors import Problem
from index.state.exchange.lines import from_cells
from index.state.facts import Fact, Topic

FORMAT = 1

_KIND = "sync"
_LONGEST_HEADER = 4096
_CONFLICT_MARKER = "<<<<<<< "


class Foreign(Problem):
    """No release of paperpane wrote it."""


class Newer(Problem):
    pass


class Header(NamedTuple):
    name: str  # that the file was written under
    token: str  # of the facts that it holds
    size: int  # in bytes, of the lines that follow
    checksum: str


def lines_of(connection: sqlite3.Connection) -> list[str]:
    """Sorted, so that a tool which sends differences has little to send."""
    select = (
        "SELECT json_array(?, subject, name, json(value), changed) FROM {} ORDER BY subject, name"
    )
    return [line for each in Topic for (line,) in connection.execute(select.format(each), (each,))]


def write(path: Path, token: str, lines: Sequence[str]) -> None:
    """Needs a lock against this machine's other processes."""
    body = "\n".join(lines)
    header = {"paperpane": _KIND, "format": FORMAT}
    header |= Header(path.name, token, len(body.encode()), _checksum(body))._asdict()
    with writing_whole(path, draft=path.with_name(f".{path.name}.part")) as draft:
        draft.write_text(f"{json.dumps(header)}\n{body}\n", encoding="utf-8", newline="\n")


def read_header(path: Path) -> Header:
    """Without reading the rest. A file that is cut short is still noticed."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        line = file.readline(_LONGEST_HEADER)
    header = _header(line, path)
    if path.stat().st_size < len(line) + header.size:
        raise _not_whole("", path)
    return header


def read(path: Path) -> tuple[Header, list[str]]:
    first, _, body = path.read_text(encoding="utf-8-sig", errors="replace").partition("\n")
    header, body = _header(first, path), body.strip()
    if _checksum(body) != header.checksum:
        raise _not_whole(body, path)
    return header, body.split("\n") if body else []


def facts_in(lines: Sequence[str], path: Path) -> list[Fact]:
    try:
        return [from_cells(json.loads(line)) for line in lines]
    except (ValueError, RecursionError) as error:
        raise Problem(f"{path}: holds a line that paperpane cannot have written") from error


def _header(line: str, path: Path) -> Header:
    try:
        members = json.loads(line)
        if members["paperpane"] != _KIND:
            raise KeyError
        if members["format"] > FORMAT:
            raise Newer(f"{path}: a newer paperpane wrote it; upgrade to take up its changes")
        return Header(members["name"], members["token"], int(members["size"]), members["checksum"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        opening = json.dumps({"paperpane": _KIND})[:-1]
        if line.startswith((opening, _CONFLICT_MARKER)) or opening.startswith(line.strip("\0\n")):
            raise _not_whole(line, path) from error
        raise Foreign(f"{path}: not a sync file of paperpane's, so it is left alone") from error


def _not_whole(text: str, path: Path) -> Problem:
    if f"\n{_CONFLICT_MARKER}" in f"\n{text}":
        return Problem(f"{path}: holds a merge conflict; keep either side, or delete the file")
    return Problem(f"{path}: half copied or damaged; it is taken up once it is whole")


def _checksum(body: str) -> str:
    return sha256(body.encode()).hexdigest()
