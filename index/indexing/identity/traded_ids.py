"""Papers that share an abstract under different titles.

Only one of them can have the abstract's plain id, and which one changes as they come and go.
Their marks must stay with the title, and not pass to the id's next holder.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from index.indexing.identity.orphans import orphans
from index.indexing.identity.versions import title_key
from index.marks.store import MarkStore
from index.model import Marks, Paper, Record
from index.model.ids import id_as_number, id_from_number, paper_id, short_hash
from index.search.papers import Papers


class _Move(NamedTuple):
    marks: Marks
    source: Paper
    target: Paper


def keep_marks_with_titles(papers: Papers, store: MarkStore, before: Papers) -> None:
    marked = store.marked_ids()
    if not marked:
        return
    shared = _shared_keys(papers) | _shared_keys(before)
    suspects = (marked & shared) | orphans(papers, store, papers.present)

    moves = []
    for copy in store.snapshots(sorted(suspects)):
        owner = _new_owner(copy, papers, before)
        if owner and owner.id != copy.id:
            moves.append(_Move(store.get(copy.id), copy, owner))
    # The plain id may be given up and taken in one update, so its marks leave first.
    moves.sort(key=lambda move: move.source.id != _plain_id(move.source))

    aliases = store.aliases()
    for move in moves:
        if aliases.get(move.target.id) != move.source.id:
            _carry_out(move, store)


def _plain_id(paper: Paper) -> str:
    return paper_id(Record(paper.raw))


def _shared_keys(papers: Papers) -> set[str]:
    """The plain ids of the abstracts that have more than one title."""
    keys = papers.snapshot.column("key")
    has_other_id = keys != papers.snapshot.column("id")
    return {id_from_number(key) for key in keys[papers.present & has_other_id].tolist()}


def _by_title(papers: Papers, key: str) -> dict[str, Paper]:
    in_family = papers.snapshot.column("key") == id_as_number(key)
    docs = np.flatnonzero(in_family & papers.present).tolist()
    return {title_key(paper): paper for paper in map(papers.at, docs)}


def _new_owner(copy: Paper, papers: Papers, before: Papers) -> Paper | None:
    """Where the marks of this copy of a marked paper belong, if its id has changed."""
    if not copy.title or not copy.raw:
        return None
    key = _plain_id(copy)
    title = title_key(copy)
    now = _by_title(papers, key)
    then = _by_title(before, key)
    if title in now:
        has_kept_its_id = title in then and then[title].id == now[title].id
        return None if has_kept_its_id else now[title]
    if title in then and now.keys() & then.keys():
        # It has left, and one that stood beside it stays. Its marks wait under an id of their own.
        return replace(copy, id=short_hash(key + title))
    return None  # A new title on the same abstract is a correction.


def _carry_out(move: _Move, store: MarkStore) -> None:
    """The marks are copied before they are cleared, so that an interruption loses nothing."""
    marks, source, target = move
    there = store.get(target.id)
    notes = dict.fromkeys(note for note in (there.note, marks.note) if note)
    store.decide([target], there.decision or marks.decision)
    store.set_note(target, "\n\n".join(notes))
    store.add_tags(target, marks.tags)

    store.decide([source], None)
    store.set_note(source, "")
    store.remove_tags(source, marks.tags)
