"""Reads as many papers of a list as there is time for. All counts are made on the whole list."""

from typing import NamedTuple

import numpy as np

from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import HAS
from index.store.arrayfile import Array

USUAL_SIZE = 1100  # papers
LARGEST_SIZE = 3000
SHARE_OF_LONG_LIST = 0.06
UNTITLED_SIZE = 500  # An abstract takes ten times as long to read for phrases as a title.


class Sampled(NamedTuple):
    title: str
    labels: str  # the title or else the headline, and the keywords
    abstract: str
    authors: list[str]


class Sample(NamedTuple):
    rows: Array  # (sampled,): each one's place in the list
    papers: list[Sampled]


def sample_of(papers: Papers, docs: Array) -> Sample:
    size = int(np.clip(SHARE_OF_LONG_LIST * len(docs), USUAL_SIZE, LARGEST_SIZE))
    rows = spread_rows(len(docs), size if mostly_have_titles(papers, docs) else UNTITLED_SIZE)
    return Sample(rows, [_read(papers, doc) for doc in docs[rows].tolist()])


def spread_rows(length: int, most: int) -> Array:
    return np.linspace(0, length, min(length, most), endpoint=False).astype(np.intp)


def mostly_have_titles(papers: Papers, docs: Array) -> bool:
    return bool(papers.snapshot.with_any(HAS, ["title"]).take(docs).mean() > 0.5)


def _read(papers: Papers, doc: int) -> Sampled:
    """A whole `Paper` takes longer to make, and would push the listed ones out of their cache."""
    values = papers.unpacked(doc)
    title = values.get("title") or ""
    heading = title.lower() if title.isupper() else title or values["headline"]
    labels = " ; ".join([heading, *values.get("keywords", ())])
    return Sampled(title, labels, values["text"], values.get("authors", []))
