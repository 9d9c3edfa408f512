"""Finds one paper by its id."""

from collections.abc import Mapping

import numpy as np

from index.errors import Problem
from index.model import Paper
from index.search.papers import Papers


def paper_with_id(prefix: str, papers: Papers, aliases: Mapping[str, str]) -> Paper | None:
    """By any unique start of its id, or of an id that it had before its abstract was edited."""
    prefix = prefix.strip().lower()
    docs = papers.starting_with(prefix)
    if prefix and not len(docs):
        docs = np.flatnonzero(papers.mask_of(_linked_ids(prefix, aliases)))
    if len(docs) > 1:
        raise Problem(f"{prefix}: {len(docs):,} ids start so; give more of it")
    return papers.at(int(docs[0])) if len(docs) else None


def _linked_ids(prefix: str, aliases: Mapping[str, str]) -> set[str]:
    """Every id of the papers that have, or once had, an id that starts so."""
    first_ids = set()
    for alias, first_id in aliases.items():
        if alias.startswith(prefix) or first_id.startswith(prefix):
            first_ids.add(first_id)
    later_ids = {alias for alias, first_id in aliases.items() if first_id in first_ids}
    return first_ids | later_ids
