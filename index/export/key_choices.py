"""The keys that a manuscript might cite a paper by, best first."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from index.model import Paper
from index.model.ids import SAFE_KEY
from index.text.person_name import split_names

MOST_TITLE_WORDS = 3
LONGEST_PIECE = 24

_SKIPPED_WORDS = frozenset(
    """
    a an the on of in to for from with by at and or is are do does can how what when why toward
    towards
    """.split()
)
# The letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def key_choices(paper: Paper) -> Iterator[str]:
    """The source's own, then `li2025xecomla`, then that with more of the title. It never ends."""
    if paper.source_key and SAFE_KEY.fullmatch(paper.source_key):
        yield paper.source_key
    key = f"{_first_surname(paper) or _plain(paper.venue) or 'paper'}{paper.year or ''}"
    for word in _title_words(paper)[:MOST_TITLE_WORDS]:
        key += word
        yield key
    yield f"{key}-{paper.id[:4]}"
    for number in count(2):
        yield f"{key}-{paper.id[:4]}-{number}"


def _first_surname(paper: Paper) -> str:
    names = split_names(paper.authors, paper.kept_whole)
    return _plain(names[0].family) if names else ""


def _title_words(paper: Paper) -> list[str]:
    words = map(_plain, re.split(r"[\s:/—]", paper.headline))
    return [word for word in words if word and word not in _SKIPPED_WORDS]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return re.sub("[^a-z0-9]", "", letters)[:LONGEST_PIECE]
