"""One line of a list: its links and emphasis, and the parts that the tagger finds in it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.formats.lists.tagger import (
    ALL_KINDS,
    LINK_END,
    LINK_START,
    SENTENCES,
    Kinds,
    LineKind,
    Part,
    parts_of,
)
from index.sources.normalize.fields import fields_named
from index.text.safe import single_spaced

_LONGEST_FIELD = 6000

_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|<sup>[^<>]{0,20}</sup>")
_LINK = re.compile(
    r"""
      \[ (?P<text> (?: [^\[\]] | \[ [^\[\]]* \] )*+ ) \]            # May hold brackets, one deep.
      \( [ ]? <? (?P<address> (?: [^()\s<>] | \( [^()\s]* \) )*+ ) >?     # Likewise.
      (?: [ ] " [^"]* " )? [ ]? \)                                  # A tooltip.
    | <a [^<>]*? href=["'] (?P<href> [^"'<>]* ) [^<>]* > (?P<shown> .{0,500}? ) </a>
    | <? (?P<bare> https?:// [^\s<>"')\]|*]* [^\s<>"')\]|*.,;] ) >?
    """,
    re.VERBOSE,
)
_TAG = re.compile(
    r"</?(details|summary|p|div|span|a|b|strong|i|em|font|sub|small|img|center|h\d|br|ul|li)\b[^<>]*>",
    re.IGNORECASE,
)
_MARK_FOR_TAG = {"b": "**", "strong": "**", "i": "*", "em": "*", "br": " | "}
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2})(?=\S)((?:(?!\1).)+)\1")
_STARRED_LETTER = re.compile(r"(?<![\w*])[A-Z]\*")
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), *((mark, mark) for mark in ('"', "`", "**", "*")))
_PAPER_ADDRESS = re.compile(
    r"""
      arxiv\.org/(?:abs|pdf) | openreview\.net/(?:forum|pdf) | doi\.org/ | rxiv\.org/content
    | aclanthology\.org/. | aclweb\.org/anth | thecvf\.com/co | \.cc/+virtual/\d+/\w+/
    | //proceedings\. | //papers\. | dl\.acm\.org/ | ieeexplore | ojs\.aaai
    | /papers?/. | \.pdf$
    """,
    re.VERBOSE,
)

BESIDE_A_PAPER = (LineKind.VENUE, LineKind.DATE, LineKind.ASIDE)


class Link(NamedTuple):
    text: str
    address: str

    @property
    def is_to_paper(self) -> bool:
        return _PAPER_ADDRESS.search(self.address) is not None


class Marked(NamedTuple):
    text: str
    """As the tagger reads it: without images and addresses, and with Markdown for HTML."""
    links: list[Link]


def marked(source: str) -> Marked:
    links = []

    def without_address(found: re.Match[str]) -> str:
        text = found["text"] or found["shown"] or ""
        links.append(Link(plain(text), found["address"] or found["href"] or found["bare"] or ""))
        return f"{LINK_START}{'' if text.startswith('http') else text}{LINK_END}"

    text = _LINK.sub(without_address, _IMAGE.sub("", source[:_LONGEST_FIELD]))
    text = _TAG.sub(lambda tag: _MARK_FOR_TAG.get(tag[1].lower(), " "), text)
    return Marked(text.removesuffix("\\").strip(" |"), links)


def plain(text: str) -> str:
    """Marked text without its links' marks, and without the emphasis around all of it."""
    text = single_spaced(text.replace(LINK_START, "").replace(LINK_END, ""))
    while emphasis := _EMPHASIS.fullmatch(text):
        text = emphasis[2].strip()
    return text


def _whole_part(text: str, start: int, end: int) -> str:
    """A part runs from word to word. This adds the brackets, quotes and `?` that belong to it."""
    for _ in range(2):
        while text[end : end + 1] in ("?", "!"):
            end += 1
        for opening, closing in _PAIRS:
            part = _STARRED_LETTER.sub("", text[start:end])
            surplus = part.count(opening) - part.count(closing) * (opening != closing)
            if surplus % 2 and text.startswith(closing, end):
                end += len(closing)
            elif surplus % 2 and text.endswith(opening, 0, start):
                start -= len(opening)
    return plain(text[start:end])


class Level(IntEnum):
    """What opens a line. Headings have the numbers before these."""

    ITEM = 7
    """A bullet, a number, a table's row or a `Title:` label."""
    PLAIN = 8


@dataclass(eq=False)
class Line:
    number: int
    source: str
    """Without its bullet or label."""
    paragraph: int
    level: int = Level.PLAIN
    marker: str = ""
    """The indent, bullet, number or label that `source` lacks."""
    label: str = ""
    """The plain name of the field that it holds, where a label or a column says so."""
    allowed: Kinds = ALL_KINDS
    """The kinds that its parts may be, as far as its place among the lines tells."""
    expected: Kinds = ()
    edition: VenueHint | None = None
    """What it says, if it is a heading such as `ICML 2026` or `Orals`."""
    follows_rule: bool = False
    fault: str = ""

    @cached_property
    def marked(self) -> Marked:
        return marked(self.source)

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.marked.text, self.allowed, self.expected)

    @cached_property
    def kinds(self) -> set[LineKind]:
        """Less asides. A line with a label is not asked, unless that makes it a title."""
        if self.label not in ("", "title"):
            return {LineKind.AUTHORS} if "authors" in fields_named(self.label) else set()
        kinds = [part.kind for part in self.parts if part.kind != LineKind.ASIDE]
        # An abstract may open with a question, or cite a paper; a remark follows a marked title.
        is_unmarked = self.level == Level.PLAIN and self.source[:1].isalnum()
        return set(SENTENCES.intersection(kinds if is_unmarked else kinds[:1]) or kinds)

    def texts(self, kind: LineKind) -> list[str]:
        parts = (part for part in self.parts if part.kind == kind)
        return [_whole_part(self.marked.text, part.start, part.end) for part in parts]

    @property
    def indent(self) -> int:
        return len(self.marker) - len(self.marker.lstrip())

    def is_indented_under(self, other: "Line") -> bool:
        return self.indent > other.indent + 1

    def may_lie_under(self, other: "Line") -> bool:
        return self.level == Level.PLAIN or self.is_indented_under(other)

    @property
    def is_heading(self) -> bool:
        return self.level < Level.ITEM

    @property
    def has_title(self) -> bool:
        return LineKind.TITLE in self.kinds

    @property
    def is_byline(self) -> bool:
        return LineKind.AUTHORS in self.kinds and not self.has_title

    @property
    def is_prose(self) -> bool:
        return bool(self.kinds) and self.kinds <= SENTENCES

    @property
    def shows_a_paper(self) -> bool:
        """It has what only a paper has beside its title. Prose may cite one, and shows none."""
        if self.label == "abstract" or self.kinds & {LineKind.AUTHORS, LineKind.VENUE}:
            return True
        return not self.is_prose and any(link.is_to_paper for link in self.marked.links)
