"""The papers that a command's words name: by their ids, from standard input, or by a search."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache

from index.library import Library
from index.model import Paper
from tui.cli.output import NotFound, tell

REASONS_INDENT = " " * 12

START_OF_ID = re.compile(r"[0-9a-f]{12}|(?=.*\d)[0-9a-f]{6,13}", re.IGNORECASE)
_MAY_START_AN_ID = re.compile(r"[0-9a-f]+", re.IGNORECASE)


def paper_with_id(library: Library, id: str) -> Paper:
    paper = library.find(id)
    if paper is None:
        raise NotFound(f"{id}: no paper has this id")
    return paper


def papers_with_ids(library: Library, words: Iterable[str]) -> list[Paper]:
    """`-` stands for those of standard input."""
    ids = [id for word in words for id in (_ids_from(sys.stdin) if word == "-" else [word])]
    return list(dict.fromkeys(paper_with_id(library, id) for id in ids))


def papers_meant(library: Library, words: Sequence[str]) -> list[Paper]:
    """Those with these ids, or else the first hit of the words as a search."""
    if all(word == "-" or START_OF_ID.fullmatch(word.strip()) for word in words):
        return papers_with_ids(library, words)
    query = " ".join(words)
    if _MAY_START_AN_ID.fullmatch(query):
        is_a_word = len(query) > 1 and len(library.search(f'"{query}"')) > 0  # `face`, `3d`
        if not is_a_word:
            return [paper_with_id(library, query)]
    if not query.strip():
        raise NotFound(f"{query}: nothing found")
    found = library.search(query)
    if not found:
        raise NotFound("; ".join([f"{query}: nothing found", *found.notes]))
    if library.clearly_meant(query, found) != [found[0]]:
        tell("; ".join([f"The first hit of {len(found):,}", *found.notes]))
    return [found[0]]


@cache  # A command is run again after a repair of the index.
def _ids_from(lines: Iterable[str]) -> list[str]:
    """The first word of each line, but for the reasons that `suggest` sets under a paper."""
    words = [(line, line.lstrip("\ufeff").split()) for line in lines]
    return [own[0] for line, own in words if own and not line.startswith(REASONS_INDENT)]
