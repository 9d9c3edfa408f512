"""Finds one paper by its id."""

from index.errors import Problem
from index.model import Paper
from index.search.papers import Papers


def paper_with_id(prefix: str, papers: Papers) -> Paper | None:
    """By any unique start of an id that it has or has had."""
    prefix = prefix.strip().lower()
    docs = papers.starting_with(prefix)
    if len(docs) > 1:
        raise Problem(f"{prefix}: {len(docs):,} ids start so; give more of it")
    return papers.at(int(docs[0])) if len(docs) else None
