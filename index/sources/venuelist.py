"""A venue list: a heading such as `ICML 2026 Papers`, then one abstract a paragraph."""

import re
import unicodedata
from collections.abc import Iterator

from index.sources.entry import Edition, Entry
from index.sources.headings import heading_of, unglued
from index.sources.paragraphs import Block, Line, ends_sentence, paragraphs_of
from index.sources.textfile import TextFile

_RULE = re.compile(r"\s*(?:[-=_*~#]\s*){3,}")
_LABEL = re.compile(r"^abstract\s*[:.–—]\s+", re.IGNORECASE)


def entries(file: TextFile) -> Iterator[Entry]:
    return entries_in(file.whole())


def entries_in(text: str) -> Iterator[Entry]:
    for header, blocks in _sections(unicodedata.normalize("NFC", text)):
        for number, title, abstract in paragraphs_of(blocks):
            yield Entry(f"line {number}", {"title": title, "abstract": _LABEL.sub("", abstract)}, header)


def _sections(text: str) -> Iterator[tuple[Edition, list[Block]]]:
    header = Edition()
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
            header, blocks, inside = heading, [], False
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
        for index, part in enumerate(re.split("[\ufeff\f](?=.{0,120}$)", line) if not line.isprintable() else [line]):
            if index:
                yield Line(number, "")
            if not following[:1].islower() and (glued := unglued(part)):
                yield from (Line(number, glued[0]), Line(number, ""), Line(number, glued[1]))
            else:
                yield Line(number, part.replace("\ufeff", ""))
