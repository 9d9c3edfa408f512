"""Different works that share an abstract, or a title and no abstract.

Which of them has the plain id changes as they come and go. Their marks must stay with the work,
and not pass to the id's next holder. So they are moved: a link would be for good.
"""

from dataclasses import replace
from typing import NamedTuple

from index.identity.evidence import evidence_of
from index.identity.likeness import title_key
from index.identity.matcher import contradict, have_same_authors
from index.model import Paper, Record
from index.model.ids import id_from_number, paper_id, short_hash
from index.search.papers import Papers
from index.state.store import MarkStore
from index.store.hashes import repeated


class _Move(NamedTuple):
    source: Paper
    target: Paper


def may_trade_ids(one: Paper, other: Paper) -> bool:
    return _plain_id(one) == _plain_id(other)


def follow_traded_ids(
    papers: Papers, store: MarkStore, lost: set[str], before: Papers | None
) -> None:
    """`before` is the library as it stood before this update, where that is known."""
    marked = store.marked_ids()
    if not marked:
        return
    suspects = set(lost)
    if before:
        suspects |= marked & (_shared_keys(papers) | _shared_keys(before))

    moves = []
    for copy in store.snapshots(sorted(suspects)):
        owner = _new_owner(copy, papers, before)
        if owner and copy.id not in owner.ids:
            moves.append(_Move(copy, owner))
    # The plain id may be given up and taken in one update, so its marks leave first.
    moves.sort(key=lambda move: move.source.id != _plain_id(move.source))

    aliases = store.aliases()
    for move in moves:
        if aliases.get(move.target.id) != move.source.id:
            store.hand_over(move.source, move.target)


def _plain_id(paper: Paper) -> str:
    return paper_id(Record(paper.raw, paper.raw_title))


def _shared_keys(papers: Papers) -> set[str]:
    """The plain ids that several papers could have."""
    keys, docs = papers.snapshot.listed("keys")
    return set(map(id_from_number, repeated(keys[papers.present[docs]]).tolist()))


def _sharing(papers: Papers, key: str) -> list[Paper]:
    return [papers.at(doc) for doc in papers.with_key(key).tolist()]


def _new_owner(copy: Paper, papers: Papers, before: Papers | None) -> Paper | None:
    """Where the marks of this copy of a marked paper belong, if its id has changed."""
    if not copy.title:
        return None
    if not copy.raw:
        return _among_one_title(copy, papers)
    return _among_one_abstract(copy, papers, before) if before else None


def _among_one_title(copy: Paper, papers: Papers) -> Paper | None:
    ours = evidence_of(copy)
    rivals = [(paper, evidence_of(paper)) for paper in _sharing(papers, _plain_id(copy))]
    for paper, theirs in rivals:
        if not contradict(ours, theirs):
            return paper
    if copy.id != _plain_id(copy):
        return None
    # An earlier release showed them all as one paper, with the fields of several.
    return next((paper for paper, its in rivals if have_same_authors(ours, its) is not False), None)


def _among_one_abstract(copy: Paper, papers: Papers, before: Papers) -> Paper | None:
    key = _plain_id(copy)
    title = title_key(copy)
    now = {title_key(paper): paper for paper in _sharing(papers, key)}
    then = {title_key(paper): paper for paper in _sharing(before, key)}
    if title in now:
        has_kept_its_id = title in then and then[title].id == now[title].id
        return None if has_kept_its_id else now[title]
    if title in then and now.keys() & then.keys():
        # It has left, and one that stood beside it stays. Its marks wait under an id of their own.
        return replace(copy, id=short_hash(key + title))
    return None  # A new title on the same abstract is a correction.
