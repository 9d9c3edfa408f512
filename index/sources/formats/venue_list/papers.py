"""A venue list: a heading such as `ICML 2026 Papers`, then one abstract a paragraph."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from index.sources.entry import Entry, Unusable, VenueHint
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.joined_files import separated_lines
from index.sources.formats.venue_list.paragraphs import Paragraph, papers_of
from index.sources.formats.venue_list.refusals import refuse_other_text, refuse_tagged_text
from index.sources.formats.venue_list.wrapping import ends_sentence, is_gap
from index.sources.textfile import TextFile

_NUMBER_OR_BULLET = re.compile(r"^(?:\d{1,5}[.)]|\[\d{1,5}\]|[-*•]) +")
_ABSTRACT_LABEL = re.compile(r"^abstract\s*[:.–—]\s+", re.IGNORECASE)
_PAPERS_JUDGED = 50


class _HeadedPart(NamedTuple):
    heading: VenueHint
    paragraphs: list[Paragraph]


def entries(file: TextFile) -> Iterator[Entry]:
    text = unicodedata.normalize("NFC", file.whole())
    refuse_tagged_text(text)
    parts = _split_at_headings(text)
    papers = []
    headings = []
    for part in parts:
        for paper in papers_of(part.paragraphs):
            papers.append(paper)
            headings.append(part.heading)
    has_heading = len(parts) > 1
    if not papers:
        raise Unusable("a heading with no abstracts under it" if has_heading else "no papers in it")
    texts = [paper.abstract or paper.title for paper in papers[:_PAPERS_JUDGED]]
    refuse_other_text(texts, file.name, has_heading=has_heading)

    all_numbered = all(_NUMBER_OR_BULLET.match(paper.abstract) for paper in papers)
    for paper, heading in zip(papers, headings, strict=True):
        abstract = paper.abstract
        if all_numbered:
            abstract = _NUMBER_OR_BULLET.sub("", abstract)
        abstract = _ABSTRACT_LABEL.sub("", abstract)
        fields = {"title": paper.title, "abstract": abstract}
        yield Entry(f"line {paper.first_line}", fields, heading)


def _split_at_headings(text: str) -> list[_HeadedPart]:
    """The first part holds whatever comes before any heading."""
    part = _HeadedPart(VenueHint(), [])
    parts = [part]
    paragraph: Paragraph = []
    opening = True
    for line in separated_lines(text):
        if is_gap(line.text):
            paragraph = []
            continue
        # Wrapping can leave "ICML 2025" alone on a line, in the middle of a sentence.
        in_sentence = paragraph and not ends_sentence(paragraph[-1].text)
        heading = None if in_sentence else heading_of(line.text, opening=opening)
        opening = False
        if heading is not None:
            if not heading.venue:
                heading = part.heading._replace(track=heading.track)
            part = _HeadedPart(heading, [])
            parts.append(part)
            paragraph = []
        elif paragraph:
            paragraph.append(line)
        else:
            paragraph = [line]
            part.paragraphs.append(paragraph)
    return parts
