"""The papers that some words name: by their title, a well-known name, or their BibTeX key."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from index.indexing.contents.known_names import KnownName, rows_for
from index.search.query.lexicon import Lexicon
from index.search.query.reading import Reading
from index.text.terms.analysis import closed_up, key_term, title_term, words

MOST_PIECES = 60
PIECES_A_TITLE = 3
SURE_TITLE = 4  # words; a shorter piece of a text may equal a title by chance

_AROUND_A_TITLE = re.compile(r'[.?!]\s|["“”]|(?<=\b\d{4})\s')  # a stop, a quote or a year


class Called(NamedTuple):
    docs: list[int]
    notes: list[str]


def papers_called(text: str, lexicon: Lexicon) -> Called | None:
    docs = [] if " " in text else lexicon.papers.called([key_term(text)])
    rows = [row for row in rows_for(text) if not _is_just_a_word(text, row, lexicon)]
    notes = []
    for row in rows:
        own = lexicon.papers.called(map(title_term, row.titles))
        docs += own
        if not own:
            notes.append(f'your library lacks "{row.titles[0]}" ({row.name})')
        elif closed_up(text) not in closed_up(row.titles[0]):
            notes.append(f'{row.name}: "{row.titles[0]}"')
    return Called(docs, notes) if docs or notes else None


def _is_just_a_word(text: str, row: KnownName, lexicon: Lexicon) -> bool:
    """`zero` seldom means ZeRO."""
    word = text.rstrip("-")
    has_own_capitals = any(map(str.isupper, row.name[1:]))
    return has_own_capitals and word.islower() and lexicon.is_mostly_ordinary(word)


def titles_in(text: str, lexicon: Lexicon) -> Reading:
    """Those that stand whole between two stops or in quotes, as in a citation."""
    pieces = [piece for piece in _AROUND_A_TITLE.split(text, MOST_PIECES) if words(piece)]
    reading = Reading(lexicon)
    for title in sorted(runs_of(pieces, PIECES_A_TITLE), key=len):
        docs = lexicon.papers.called([title_term(title)])
        reading.named += docs
        if docs and len(title.split()) >= SURE_TITLE:
            reading.titled.append(docs)
    return reading


def runs_of(pieces: list[str], longest: int) -> Iterator[str]:
    """A title may hold the punctuation that the text was cut at."""
    for size in range(1, longest + 1):
        for start in range(len(pieces) - size + 1):
            yield " ".join(pieces[start : start + size])
