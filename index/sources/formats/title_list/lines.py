"""A list's lines, each with what it looks like."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.formats.title_list.author_lines import likeness_to_authors
from index.sources.formats.title_list.page import ShownLine
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.titles import LONGEST_TITLE, ends_sentence, is_title

_NUMBERING = re.compile(r"^(?:\#?\d{1,5}[.):]|\[\d{1,5}\]|\#\d{1,5}|[-*•])\s+|^\d{1,5}\t")
# Rules, numbers that stand alone, and the buttons under a paper.
_DECORATION = re.compile(
    r"(?:\W|\d|\b(?:pdf|code|paper|abs|abstract|bib|bibtex|supp|arxiv|video|slides|poster"
    r"|openreview|download|project|page|doi)\b)*+",
    re.IGNORECASE,
)
_MOST_WORDS_IN_STOPPED_TITLE = 22
_OPENS_A_SENTENCE = re.compile(r"(?:We|This|In this|Our|Here) ")


class ListLine(NamedTuple):
    number: int
    text: str
    link: str | None
    paragraph: int
    heading: VenueHint
    is_numbered: bool
    as_authors: float  # how much it looks like a line of authors, from 0 to 1

    @property
    def may_be_title(self) -> bool:
        text = self.text
        if len(text) > LONGEST_TITLE or (_OPENS_A_SENTENCE.match(text) and ends_sentence(text)):
            return False
        is_short = len(text.split()) <= _MOST_WORDS_IN_STOPPED_TITLE
        return is_title(text) or (is_short and not text.split()[0].islower())


def list_lines(shown: Iterable[ShownLine]) -> list[ListLine]:
    """Without the blank ones, the headings and what is only decoration."""
    lines: list[ListLine] = []
    heading = VenueHint()
    paragraph = 0
    for number, written, link in shown:
        text = " ".join(_NUMBERING.sub("", written.strip(), count=1).split())
        if not text:
            paragraph += 1
        elif (found := heading_of(text, opening=not lines)) is not None:
            heading = found if found.venue else heading._replace(track=found.track)
            paragraph += 1
        elif not _DECORATION.fullmatch(text):
            is_numbered = _NUMBERING.match(written.strip()) is not None
            as_authors = likeness_to_authors(text)
            lines.append(ListLine(number, text, link, paragraph, heading, is_numbered, as_authors))
    return lines
