"""A copy of each paper that was marked, read or cited.

It outlives the paper's source, and is what the matcher goes by to find the paper again.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from index.model import Paper
from index.model.ids import default_keys, has_lost_key_of, with_key, with_key_of
from index.state.facts import COPY, IS_ABRIDGED, Fact, Relation, Topic, after, as_json, now, same
from index.state.storage import schema
from index.state.storage.change import Change

MOST_WHOLE = 2000  # Where more papers are only cited, all at once, their copies have no abstracts.


def links(paper: Paper) -> list[Fact]:
    return [same(paper.exact_id, id) for id in paper.exact_ids[1:]]


def who_is(paper: Paper) -> list[Fact]:
    """What the matcher decided when the paper was indexed."""
    apart = [Fact(Topic.IDS, paper.exact_id, id, Relation.APART) for id in paper.look_alikes]
    return links(paper) + apart


def former_ids(earlier: Paper, paper: Paper) -> list[Fact]:
    lost = [id for id in earlier.ids if id not in paper.ids]
    return [Fact(Topic.IDS, paper.exact_id, id, Relation.FORMER) for id in lost]


def claim_key(change: Change, paper: Paper, ids: Sequence[str]) -> None:
    """Its default BibTeX key, unless the paper with these `ids` has one."""
    if not schema.facts_in(change.connection, Topic.DEFAULT_KEYS, ids):
        key, time = default_keys(paper)[0], change.next_time(Topic.DEFAULT_KEYS)
        change.merge([Fact(Topic.DEFAULT_KEYS, paper.exact_id, key, True, time)])


def as_fact(paper: Paper, changed: int, *, abridged: bool = False) -> Fact:
    paper = replace(paper, look_alikes=(), copied_at=0)
    values = paper.packed()
    if abridged and paper.title and paper.raw:
        values = replace(paper, raw="", text="", spans=(), links=()).packed() | {IS_ABRIDGED: True}
    return Fact(Topic.COPIES, paper.exact_id, COPY, values, changed)


def as_paper(copy: Fact) -> Paper:
    return Paper.from_packed({**copy.value, "copied_at": copy.changed or 1})


def newest(connection: sqlite3.Connection, ids: Sequence[str]) -> Fact | None:
    """Of one paper's versions."""
    return max(schema.facts_in(connection, Topic.COPIES, ids), key=_worth, default=None)


def newest_paper(connection: sqlite3.Connection, ids: Sequence[str]) -> Paper | None:
    copy = newest(connection, ids)
    return as_paper(copy) if copy else None


def times(connection: sqlite3.Connection) -> dict[str, int]:
    """When each copy was made, by exact id."""
    return dict(connection.execute("SELECT subject, changed FROM copies ORDER BY subject"))


def origins(connection: sqlite3.Connection) -> dict[str, tuple[str, str]]:
    """Each copy's public id and file, by exact id."""
    select = (
        "SELECT subject, json_extract(value, '$.id'), json_extract(value, '$.source') FROM copies"
    )
    return {subject: (id, source) for subject, id, source in connection.execute(select)}


def keep(
    change: Change,
    paper: Paper,
    ids: Sequence[str],
    *,
    abridged: bool = False,
    succeeds: bool = True,
) -> None:
    """`ids` are all that the paper is known by. A copy from elsewhere only fills a gap."""
    earlier = newest(change.connection, ids)
    if earlier is None:
        change.merge([as_fact(paper, paper.copied_at or now(), abridged=abridged)])
        claim_key(change, paper, ids)
        return
    was = as_paper(earlier)
    paper = with_key_of(was, paper)
    if not paper.copied_at:
        abridged = abridged and IS_ABRIDGED in earlier.value
        copy = as_fact(paper, after(earlier), abridged=abridged)
        if _content(earlier) != _content(copy):
            change.merge([copy, *(former_ids(was, paper) if succeeds else ())])
    if succeeds and has_lost_key_of(was, paper):
        paper = with_key(default_keys(was)[0], paper)
    claim_key(change, paper, ids)


def arrivals(connection: sqlite3.Connection) -> set[str]:
    """The exact ids of the copies that came from another machine, and were new here."""
    return set(schema.ARRIVALS.read(connection))


def _worth(copy: Fact) -> tuple[bool, int, str]:
    return IS_ABRIDGED not in copy.value, copy.changed, copy.subject


def _content(copy: Fact) -> str:
    return as_json({**copy.value, "source": PurePath(copy.value.get("source", "")).name})
