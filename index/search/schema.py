"""The fields of the index."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from whoosh.analysis import Analyzer, IDTokenizer, Token
from whoosh.fields import STORED, FieldType, Schema
from whoosh.formats import Frequency, Positions

from index.search import analysis

TEXT = "text"  # stems of the title, the abstract and the keywords
TITLE = "title"  # stems of the title
WORD = "word"  # the words of TEXT as they are spelled, for prefixes, quoted words and typos
AUTHOR = "author"
NAME = "name"  # what the paper is called: its method's name and its whole title
ACRONYM = "acronym"  # the acronyms that a paper defines: see `acronyms`
EDITION = "edition"  # venue, tab, year
TRACK = "track"
HAS = "has"  # code, title, abstract, link
PART = "part"  # which records of which sources a paper was made from: see `index.indexing`


class WordAnalyzer(Analyzer):
    """A Whoosh analyzer whose terms never span white space, so that the bulk writer can run it once a distinct word."""

    def __init__(self, terms: Callable[[str], Sequence[str]]) -> None:
        self.terms = terms

    def __call__(
        self, value: str, positions: bool = False, mode: str = "", **_: Any
    ) -> Iterator[Token]:
        found = (
            (term, chunk) for chunk in re.finditer(r"\S+", value) for term in self.terms(chunk[0])
        )
        for position, (term, chunk) in enumerate(found):
            place = {"pos": position, "startchar": chunk.start(), "endchar": chunk.end()}
            yield Token(positions, mode=mode, text=term, boost=1.0, stopped=False, **place)


def _keywords() -> FieldType:
    return FieldType(Frequency(), IDTokenizer())


SCHEMA = Schema(
    **{
        TEXT: FieldType(Positions(), WordAnalyzer(analysis.stems), scorable=True),
        TITLE: FieldType(Positions(), WordAnalyzer(analysis.stems), scorable=True),
        WORD: FieldType(Frequency(), WordAnalyzer(analysis.forms), scorable=True),
        AUTHOR: FieldType(Positions(), WordAnalyzer(analysis.words), scorable=True),
        **{name: _keywords() for name in (NAME, ACRONYM, EDITION, TRACK, HAS, PART)},
    },
    paper=STORED(),
    parts=STORED(),
)
