"""Tells whether two texts are versions of one abstract, or of one title."""

from collections.abc import Mapping

from index.model import Paper
from index.model.ids import essence
from index.search.analysis import words

CLEAR_LEAD = 0.05  # over the best candidate that is another paper
LONG_ENOUGH = 40  # distinct words, for a likeness to prove anything without other evidence


def wording(paper: Paper) -> set[str]:
    return set(words(paper.text or paper.headline))


def overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / (len(ours | theirs) or 1)


def title_key(paper: Paper) -> str:
    return essence(paper.title or "")


def closest(paper: Paper, candidates: Mapping[int, Paper], enough: float) -> int | None:
    """The candidate most like the paper, unless another comes close that is not a version of it by title."""
    ours = wording(paper)
    ranked = sorted(
        ((overlap(ours, wording(other)), other.id, doc) for doc, other in candidates.items()),
        reverse=True,
    )
    if not ranked or ranked[0][0] < enough:
        return None
    likeness, _, best = ranked[0]
    title = title_key(candidates[best])
    rivals = (
        share for share, _, doc in ranked[1:] if not title or title_key(candidates[doc]) != title
    )
    return best if likeness - next(rivals, 0) >= CLEAR_LEAD else None
