"""Gathers a list's lines into items: each a heading or a possible paper, and what is under it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from index.sources.entry import VenueHint
from index.sources.formats.line_kinds.tagger import ALL_KINDS, LineKind
from index.sources.formats.paper_list.line import BESIDE_A_PAPER, Level, Line
from index.sources.formats.paper_list.order import (
    do_authors_lead,
    next_worded,
    read_like_their_peers,
    with_doubts_settled,
)
from index.sources.formats.venue_list.wrapping import LONGEST_TITLE, ends_sentence, unwrap

_NARROWEST_WRAPPING = 35
_BULLETS = ("-", "*", "+")


@dataclass
class Item:
    opener: Line
    title: Line | None = None
    fields: dict[str, list[Line]] = field(default_factory=dict)
    """The lines under each label."""
    others: list[Line] = field(default_factory=list)
    open_label: str = ""
    """The label whose value goes on in the next line."""
    shows_a_paper: bool = False
    """Whether any of its lines does."""

    @property
    def lines(self) -> list[Line]:
        labelled = [line for lines in self.fields.values() for line in lines]
        return [line for line in (self.title, *self.others, *labelled) if line]

    def add(self, line: Line) -> None:
        self.shows_a_paper |= line.shows_a_paper
        is_worded = line.label or line.is_heading or (line.parts and not line.is_byline)
        if line.label not in ("", "title"):
            self.fields.setdefault(line.label, []).append(line)
            self.open_label = line.label if line.label == "abstract" or not line.source else ""
        elif self.open_label and not line.follows_rule:
            self.fields[self.open_label].append(line)
            self.open_label = "abstract" if self.open_label == "abstract" else ""
        elif not self.title and (line.has_title or (line is self.opener and is_worded)):
            self.title = line
        elif self.title and self.goes_on_with_title(line):
            source = unwrap([self.title.source, line.source])
            self.title = replace(self.title, source=source, allowed=ALL_KINDS)
        elif self.is_cited_by(line):
            self.others.append(replace(self.opener, allowed=(LineKind.ASIDE,)))
            self.title = line
        else:
            self.others.append(line)
        if "</details>" in line.source or (line.follows_rule and not line.label):
            self.open_label = ""

    def is_cited_by(self, line: Line) -> bool:
        """A bullet may hold only a short name and a link, with the whole reference under it."""
        opener = self.opener
        is_bare = opener is self.title and not self.others and LineKind.AUTHORS not in opener.kinds
        is_under = opener.level == Level.ITEM and line.indent > opener.indent
        is_whole = line.kinds >= {LineKind.TITLE, LineKind.AUTHORS} and not line.marked.links
        return is_bare and is_under and is_whole and opener.shows_a_paper

    def is_placed_by(self, line: Line, following: Line) -> bool:
        """A third line with a link says where the paper appeared, unless authors go with it."""
        is_third = len(self.others) == 1 and self.others[0].is_byline and line.level == Level.PLAIN
        if not is_third or line.paragraph != self.opener.paragraph or not line.has_title:
            return False
        has_authors = LineKind.AUTHORS in line.kinds or following.is_byline
        return bool(line.marked.links) and not has_authors

    def goes_on_with_prose(self, line: Line) -> bool:
        """Wrapping can bring `(2)` or `2016)` to the start of a line."""
        last = (self.fields.get("abstract") or self.others or [self.opener])[-1]
        if last is self.opener or last.paragraph != line.paragraph or not last.is_prose:
            return False
        may_open_paper = line.marker.strip() in _BULLETS or (line.has_title and line.shows_a_paper)
        return line.is_prose or not (may_open_paper or ends_sentence(last.source))

    def goes_on_with_title(self, line: Line) -> bool:
        title = self.title
        if not title or title.is_heading or self.others or self.fields or title.shows_a_paper:
            return False
        is_cut = _NARROWEST_WRAPPING < len(title.source) < LONGEST_TITLE
        is_next = line.paragraph == title.paragraph and line.level == Level.PLAIN
        return is_cut and is_next and line.has_title and title.source[-1] not in ".*)]"


def items_of(lines: list[Line]) -> Iterator[Item]:
    """The first holds what stands above any heading or paper."""
    lines = list(read_like_their_peers(lines))
    authors_lead = do_authors_lead(lines)
    lines = list(with_doubts_settled(lines, authors_lead=authors_lead))
    top = Line(0, "", 0, level=1, edition=VenueHint())
    item = Item(top, title=top)
    for place, line in enumerate(lines):
        following = next_worded(lines, place)
        if item.is_placed_by(line, following):
            line = replace(line, allowed=BESIDE_A_PAPER)
        if _opens_item(line, item, following, authors_lead=authors_lead):
            yield item
            item = Item(line)
        item.add(line)
    yield item


def _opens_item(line: Line, item: Item, following: Line, *, authors_lead: bool) -> bool:
    if line.label == "abstract":  # Where it cannot be the item's, its paper has no title.
        return "abstract" in item.fields or item.opener.edition is not None
    if line.label or line.is_heading:
        return line.level < Level.PLAIN
    if item.goes_on_with_prose(line) or item.goes_on_with_title(line) or item.is_cited_by(line):
        return False
    if authors_lead and line.is_byline:
        return bool(item.title) or line.level == Level.ITEM
    is_indented = line.is_indented_under(item.opener) and not item.opener.is_heading
    heads_a_paper = item.opener.level != Level.ITEM and (item.opener.has_title or bool(item.fields))
    if line.level == Level.ITEM and not is_indented and (item.opener.edition or not heads_a_paper):
        return True
    if not line.has_title or not item.title or (is_indented and line.level == Level.PLAIN):
        return False
    # What is left may be a paper under a heading or a topic, or a remark under a paper.
    is_shown_below = following.shows_a_paper and not following.has_title
    if line.shows_a_paper or (is_shown_below and following.may_lie_under(line)):
        return True
    if line.level == Level.ITEM:
        return not item.shows_a_paper
    stands_apart = line.paragraph != item.opener.paragraph and not item.open_label
    return line.source.startswith("**") or (stands_apart and not line.source.endswith("."))
