"""The fields of the index. Indexes hold `SCHEMA` pickled, with its analyzers' module paths."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from whoosh.analysis import Analyzer, IDTokenizer, Token
from whoosh.fields import STORED, FieldType, Schema
from whoosh.formats import Format, Frequency, Positions

from index.text.terms import analysis, people

TEXT = "text"  # stems of the title, the abstract and the keywords
TITLE = "title"  # stems of the title
WORD = "word"  # the words of TEXT as they are spelled, for prefixes, quoted words and typos
AUTHOR = "author"  # the words of the authors' names
PERSON = "person"  # each author as one term: see `people`
FIRST_AUTHOR = "first_author"  # likewise
ADDRESS = "address"  # see `addresses`
NAME = "name"  # what the paper is called: its method's name and its whole title
ACRONYM = "acronym"  # the acronyms that a paper defines: see `query.acronyms`
EDITION = "edition"  # venue, tab, year: the one that a paper is shown under
OTHER_EDITION = "other_edition"  # likewise, any more that it belongs to
AREA = "area"
TRACK = "track"
HAS = "has"  # code, pdf, title, abstract, link
LISTED = "listed"  # a file and an edition, for each record that a venue's own list could hold
PART = "part"  # which records of which sources a paper was made from: see `index.indexing`


class WordAnalyzer(Analyzer):
    """Its terms never span white space, so the store can run `terms` once a distinct word."""

    def __init__(self, terms: Callable[[str], Sequence[str]]) -> None:
        self.terms = terms

    def __call__(
        self, value: str, positions: bool = False, mode: str = "", **_: object
    ) -> Iterator[Token]:
        position = count()
        for chunk in re.finditer(r"\S+", value):
            for term in self.terms(chunk.group()):
                yield Token(
                    positions,
                    mode=mode,
                    text=term,
                    boost=1.0,
                    stopped=False,
                    pos=next(position),
                    startchar=chunk.start(),
                    endchar=chunk.end(),
                )


def _text_field(postings: Format, terms: Callable[[str], Sequence[str]]) -> FieldType:
    return FieldType(postings, WordAnalyzer(terms), scorable=True)


def _keyword_field() -> FieldType:
    return FieldType(Frequency(), IDTokenizer())


_FIELD_TYPES = {
    TEXT: _text_field(Positions(), analysis.stems),
    TITLE: _text_field(Positions(), analysis.stems),
    WORD: _text_field(Frequency(), analysis.forms),
    AUTHOR: _text_field(Positions(), people.author_words),
    PERSON: _keyword_field(),
    FIRST_AUTHOR: _keyword_field(),
    ADDRESS: _keyword_field(),
    NAME: _keyword_field(),
    ACRONYM: _keyword_field(),
    EDITION: _keyword_field(),
    OTHER_EDITION: _keyword_field(),
    AREA: _keyword_field(),
    TRACK: _keyword_field(),
    HAS: _keyword_field(),
    LISTED: _keyword_field(),
    PART: _keyword_field(),
    "paper": STORED(),
    "parts": STORED(),
}
SCHEMA = Schema(**_FIELD_TYPES)


def part_prefix(source: int) -> str:
    """How the terms of one file's records start, in `PART`."""
    return f"{source}/"
