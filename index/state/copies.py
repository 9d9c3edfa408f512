"""A copy of each paper that was marked, read or cited.

It outlives the paper's source, and is what the matcher goes by to find the paper again.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePath

from index.model import Paper
from index.model.ids import default_keys, has_lost_key_of, with_key_of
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


def succession(earlier: Paper, paper: Paper) -> list[Fact]:
    """So that the paper still answers to the ids and the default key that it had."""
    facts = former_ids(earlier, paper)
    if has_lost_key_of(earlier, paper):
        facts.append(default_key_kept(paper.exact_id, earlier))
    return facts


def default_key_kept(exact_id: str, earlier: Paper) -> Fact:
    return Fact(Topic.DEFAULT_KEYS, exact_id, default_keys(earlier)[0], True, now())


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
    copies = schema.facts_in(connection, Topic.COPIES, ids)
    return max(copies, key=_worth, default=None)


def times(connection: sqlite3.Connection) -> dict[str, int]:
    """When each copy was made, by exact id."""
    rows = connection.execute("SELECT subject, changed FROM copies ORDER BY subject").fetchall()
    return dict(rows)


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
    elif not paper.copied_at:
        was = as_paper(earlier)
        abridged = abridged and IS_ABRIDGED in earlier.value
        copy = as_fact(with_key_of(was, paper), after(earlier), abridged=abridged)
        if _content(earlier) != _content(copy):
            change.merge([copy, *(succession(was, paper) if succeeds else ())])


def arrivals(connection: sqlite3.Connection) -> set[str]:
    """The exact ids of the copies that came from another machine, and were new here."""
    return set(schema.ARRIVALS.read(connection))


def note_arrivals(change: Change, ids: Iterable[str]) -> None:
    for id in ids:
        change.put(schema.ARRIVALS, id)


def _worth(copy: Fact) -> tuple[bool, int, str]:
    return IS_ABRIDGED not in copy.value, copy.changed, copy.subject


def _content(copy: Fact) -> str:
    return as_json({**copy.value, "source": PurePath(copy.value.get("source", "")).name})
