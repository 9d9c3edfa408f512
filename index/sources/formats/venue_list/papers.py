"""A venue list: a heading such as `ICML 2026 Papers`, then one abstract a paragraph."""

import re
import unicodedata
from collections.abc import Iterator

from index.sources.entry import Entry, Unusable, VenueHint
from index.sources.formats.venue_list.headings import heading_of, unglued
from index.sources.formats.venue_list.paragraphs import (
    Block,
    Line,
    Paragraph,
    ends_sentence,
    paragraphs_of,
)
from index.sources.formats.venue_list.prose import could_be_abstract, is_document_name
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_RULE = re.compile(r"\s*(?:[-=_*~#]\s*){3,}")
_MARKER = re.compile(r"^(?:\d{1,5}[.)]|\[\d{1,5}\]|[-*•]) +")
_LABEL = re.compile(r"^abstract\s*[:.–—]\s+", re.IGNORECASE)


def entries(file: TextFile) -> Iterator[Entry]:
    sections = list(_sections(unicodedata.normalize("NFC", file.whole())))
    headed = len(sections) > 1
    papers = [
        (header, paragraph) for header, blocks in sections for paragraph in paragraphs_of(blocks)
    ]
    if not papers:
        raise Unusable("a heading with no abstracts under it" if headed else "no papers in it")
    if not _are_papers([paragraph for _, paragraph in papers[:50]], file.name, headed):
        raise Unusable(
            "does not look like a list of abstracts; if it is one, begin it with a line like 'ICML 2026 Papers'"
        )
    numbered = all(_MARKER.match(paragraph.abstract) for _, paragraph in papers)
    for header, (number, title, abstract) in papers:
        abstract = _LABEL.sub("", _MARKER.sub("", abstract) if numbered else abstract)
        yield Entry(f"line {number}", {"title": title, "abstract": abstract}, header)


def _are_papers(paragraphs: list[Paragraph], file_name: str, headed: bool) -> bool:
    """A heading vouches for a file, and a name like README against it. With both or neither, the text decides."""
    if headed != is_document_name(file_name):
        return headed
    fitting = sum(
        could_be_abstract(paragraph.abstract or paragraph.title) for paragraph in paragraphs
    )
    named = edition_mentioned(file_name)
    return fitting * 2 > len(paragraphs) or bool(named.venue and named.year and fitting)


def _sections(text: str) -> Iterator[tuple[VenueHint, list[Block]]]:
    header = VenueHint()
    blocks: list[Block] = []
    inside = False
    opening = True
    for line in _lines(text):
        if not line.text.strip() or _RULE.fullmatch(line.text[:200]):
            inside = False
            continue
        # Wrapping can leave "ICML 2025" alone on a line, in the middle of a sentence.
        free = not inside or ends_sentence(blocks[-1][-1].text)
        if free and (heading := heading_of(line.text, opening=opening)) is not None:
            yield header, blocks
            header, blocks, inside = (
                heading if heading.venue else header._replace(track=heading.track),
                [],
                False,
            )
        elif inside:
            blocks[-1].append(line)
        else:
            blocks.append([line])
            inside = True
        opening = False
    yield header, blocks


def _lines(text: str) -> Iterator[Line]:
    """Where files were joined, at a byte order mark or a glued heading, a blank line is put back."""
    lines = text.rstrip("\x1a").split("\n")
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        for index, part in enumerate(
            re.split("[\ufeff\f](?=.{0,120}$)", line) if not line.isprintable() else [line]
        ):
            if index:
                yield Line(number, "")
            if not following[:1].islower() and (glued := unglued(part)):
                yield from (Line(number, glued[0]), Line(number, ""), Line(number, glued[1]))
            else:
                yield Line(number, part.replace("\ufeff", ""))
