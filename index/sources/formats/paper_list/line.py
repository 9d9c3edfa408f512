"""One line of a list, and what the tagger finds in it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from index.sources.entry import VenueHint
from index.sources.formats.line_kinds.tagger import (
    ALL_KINDS,
    SENTENCES,
    Kinds,
    LineKind,
    Part,
    parts_of,
)
from index.sources.formats.paper_list.inline import Marked, marked, whole_part
from index.sources.normalize.fields import fields_named

BESIDE_A_PAPER = (LineKind.VENUE, LineKind.DATE, LineKind.ASIDE)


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
        return [whole_part(self.marked.text, part.start, part.end) for part in parts]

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
