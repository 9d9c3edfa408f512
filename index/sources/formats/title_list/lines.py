"""A list's lines, each with what it looks like."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.formats.title_list.asides import is_aside, without_where_published
from index.sources.formats.title_list.author_lines import likeness_to_authors
from index.sources.formats.title_list.page import ShownLine
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.titles import LONGEST_TITLE, ends_sentence, is_title

_NUMBERING = re.compile(r"^(?:\#?\d{1,5}[.):]|\[\d{1,5}\]|\#\d{1,5}|[-*•])\s+|^\d{1,5}\t")
_ARXIV_ENTRY = re.compile(r"arXiv:(?P<id>\d{4}\.\d{4,5})\b[^:]*")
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
    """Without the blank ones, the headings and the asides."""
    lines: list[ListLine] = []
    heading = VenueHint()
    paragraph = 0
    link_above = None
    for number, written, link in shown:
        text = " ".join(_NUMBERING.sub("", written.strip(), count=1).split())
        if not text:
            paragraph += 1
        elif (found := heading_of(text, opening=not lines)) is not None:
            heading = found if found.venue else heading._replace(track=found.track)
            paragraph += 1
        elif entry := _ARXIV_ENTRY.fullmatch(text):
            link_above = f"https://arxiv.org/abs/{entry['id']}"
            paragraph += 1
        elif not is_aside(text):
            text = without_where_published(text)
            link, link_above = link_above or link, None
            is_numbered = _NUMBERING.match(written.strip()) is not None
            as_authors = likeness_to_authors(text)
            lines.append(ListLine(number, text, link, paragraph, heading, is_numbered, as_authors))
    return lines
