"""Papers that share an abstract under different titles. Only one can have the abstract's plain id, and which one
changes as they come and go: their marks must stay with the title, not pass to the id's next holder."""

from dataclasses import replace

import numpy as np

from index.indexing.identity.versions import title_key
from index.indexing.survey import orphans
from index.marks.store import MarkStore
from index.model import Marks, Paper, Record
from index.model.ids import ID_LENGTH, paper_id, short_hash
from index.search.papers import Papers


def keep_marks_with_titles(papers: Papers, marks: MarkStore, before: Papers) -> None:
    if not (marked := marks.marked_ids()):
        return
    suspects = marked & (_shared_keys(papers) | _shared_keys(before)) | orphans(
        papers, marks, papers.present
    )
    moves = []
    for copy in marks.snapshots(sorted(suspects)):
        if (
            copy.title
            and copy.raw
            and (owner := _owner(copy, papers, before))
            and owner.id != copy.id
        ):
            moves.append((copy, owner, marks.get(copy.id)))
    # The plain id may be given up and taken in one update, so its marks leave first.
    moves.sort(key=lambda move: move[0].id != paper_id(Record(move[0].raw)))
    aliases = marks.aliases()
    for copy, owner, own in moves:
        if aliases.get(owner.id) != copy.id:
            _move(marks, own, copy, owner)


def _shared_keys(papers: Papers) -> set[str]:
    keys = papers.snapshot.column("key")
    shared = keys[papers.present & (keys != papers.snapshot.column("id"))]
    return {f"{key:0{ID_LENGTH}x}" for key in shared.tolist()}


def _by_title(papers: Papers, key: str) -> dict[str, Paper]:
    docs = np.flatnonzero(papers.snapshot.column("key") == int(key, 16)).tolist()
    return {title_key(papers.at(doc)): papers.at(doc) for doc in docs if papers.present[doc]}


def _owner(copy: Paper, papers: Papers, before: Papers) -> Paper | None:
    """The paper that has come to bear the copy's abstract and title, or the copy under an id that nobody holds."""
    key, title = paper_id(Record(copy.raw)), title_key(copy)
    now, then = _by_title(papers, key), _by_title(before, key)
    if title in now:
        return None if title in then and then[title].id == now[title].id else now[title]
    # A new title on the same abstract is a correction, unless the two were there together.
    return (
        replace(copy, id=short_hash(key + title))
        if title in then and now.keys() & then.keys()
        else None
    )


def _move(marks: MarkStore, own: Marks, source: Paper, target: Paper) -> None:
    """Copied before they are cleared, so that an interruption loses nothing."""
    there = marks.get(target.id)
    marks.decide([target], there.decision or own.decision)
    marks.set_note(target, "\n\n".join(dict.fromkeys(filter(None, (there.note, own.note)))))
    marks.add_tags(target, own.tags)
    marks.decide([source], None)
    marks.set_note(source, "")
    marks.remove_tags(source, own.tags)
