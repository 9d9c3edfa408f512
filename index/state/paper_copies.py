"""A copy of each marked paper, so that it outlives its source."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from index.model import Paper
from index.model.ids import with_key_of
from index.state.mark_rows import read_aliases
from index.state.storage.change import Change
from index.state.storage.rows import parse_paper_id
from index.state.storage.schema import PAPERS

_FROM_FILES = """
    SELECT id FROM papers
    WHERE json_extract(papers.value, '$.source') IN (SELECT atom FROM json_each(?))
"""
_NEWEST_OF_LINKED = """
    WHERE id IN (SELECT ? UNION SELECT id FROM aliases WHERE target = ?)
    ORDER BY rowid DESC LIMIT 1
"""


def keep(change: Change, paper: Paper) -> None:
    if paper.version_keys and (copy := _own_copy(change.connection, paper.id)):
        paper = with_key_of(copy, paper)
    value = json.dumps(paper.to_dict(), separators=(",", ":"))
    stored = change.connection.execute("SELECT value FROM papers WHERE id = ?", (paper.id,))
    if stored.fetchall() != [(value,)]:
        change.put(PAPERS, paper.id, value)


def find_all(connection: sqlite3.Connection, paper_ids: list[str]) -> list[Paper]:
    """An id that was never itself marked borrows the copy of a linked one, or is passed over."""
    copies = {paper_id: _own_copy(connection, paper_id) for paper_id in paper_ids}
    without_copy = [paper_id for paper_id, copy in copies.items() if copy is None]
    if without_copy:
        _verify_ids(connection)
    aliases = read_aliases(connection)
    for paper_id in without_copy:
        copies[paper_id] = _linked_copy(connection, paper_id, aliases.get(paper_id, paper_id))
    in_order = [copies[paper_id] for paper_id in paper_ids]
    return [copy for copy in in_order if copy]


def ids_from(connection: sqlite3.Connection, paths: Sequence[str]) -> set[str]:
    return {id for (id,) in connection.execute(_FROM_FILES, (json.dumps(paths),))}


def _own_copy(connection: sqlite3.Connection, paper_id: str) -> Paper | None:
    copies = PAPERS.read(connection, "WHERE id = ?", paper_id)
    return copies[0] if copies else None


def _linked_copy(connection: sqlite3.Connection, paper_id: str, owner: str) -> Paper | None:
    copies = PAPERS.read(connection, _NEWEST_OF_LINKED, owner, owner)
    return replace(copies[0], id=paper_id) if copies else None


def _verify_ids(connection: sqlite3.Connection) -> None:
    """A copy that was not found may be there under a damaged id."""
    for (paper_id,) in connection.execute("SELECT id FROM papers").fetchall():
        parse_paper_id(paper_id)
