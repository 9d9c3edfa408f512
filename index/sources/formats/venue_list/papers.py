"""A venue list: a heading such as `ICML 2026 Papers`, then one abstract a paragraph."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from index.sources.entry import Entry, Unusable, VenueHint
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.joined_files import separated_lines
from index.sources.formats.venue_list.misreads import (
    EXPORT_INSTEAD,
    refuse_committee,
    refuse_references,
    refuse_tagged_text,
)
from index.sources.formats.venue_list.paragraphs import ListedPaper, Paragraph, papers_of
from index.sources.formats.venue_list.plausibility import could_be_abstract, is_document_name
from index.sources.formats.venue_list.titles import ends_sentence
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_RULE = re.compile(r"\s*(?:[-=_*~#]\s*){3,}")
_LONGEST_RULE = 200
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
    _check_is_list(papers, file.name, has_heading=len(parts) > 1)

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
        if _is_gap(line.text):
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


def _is_gap(line: str) -> bool:
    if not line.strip():
        return True
    return _RULE.fullmatch(line[:_LONGEST_RULE]) is not None


def _check_is_list(papers: list[ListedPaper], file_name: str, *, has_heading: bool) -> None:
    if not papers and has_heading:
        raise Unusable("a heading with no abstracts under it")
    if not papers:
        raise Unusable("no papers in it")
    refuse_references([paper.abstract or paper.title for paper in papers[:_PAPERS_JUDGED]])
    refuse_committee([paper.title or "" for paper in papers[:_PAPERS_JUDGED]])
    if not _are_papers(papers[:_PAPERS_JUDGED], file_name, has_heading=has_heading):
        raise Unusable(
            "does not look like a list of abstracts; "
            "if it is one, begin it with a line like 'ICML 2026 Papers', "
            f"and if not, {EXPORT_INSTEAD}"
        )


def _are_papers(papers: list[ListedPaper], file_name: str, *, has_heading: bool) -> bool:
    """A heading speaks for a file, and a name like README against it.

    With both or neither, the text decides.
    """
    is_document = is_document_name(file_name)
    if has_heading and not is_document:
        return True
    if is_document and not has_heading:
        return False
    texts = [paper.abstract or paper.title for paper in papers]
    plausible = sum(map(could_be_abstract, texts))
    named = edition_mentioned(file_name)
    if named.venue and named.year:
        return plausible > 0
    return plausible > len(papers) / 2
