"""Gathers a list's lines into items: each a heading or a possible paper, and what is under it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from index.sources.entry import VenueHint
from index.sources.formats.lists.line import BESIDE_A_PAPER, Level, Line
from index.sources.formats.lists.tagger import ALL_KINDS, CLEAR_ODDS, SURE_ODDS, LineKind, odds
from index.sources.formats.lists.wrapping import LONGEST_TITLE, ends_sentence, unwrap

_NARROWEST_WRAPPING = 35
_BULLETS = ("-", "*", "+")

# Half of the plain lines are titles where the other half are their authors.
_USUAL_SHARE: dict[int, float] = {Level.ITEM: 0.6, Level.PLAIN: 0.8}
_LINES_AHEAD = 3
_NO_LINE = Line(0, "", 0)
_TAKING_TURNS = (LineKind.TITLE, LineKind.AUTHORS)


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
    lines = list(_read_like_their_peers(lines))
    authors_lead = _do_authors_lead(lines)
    lines = list(_with_doubts_settled(lines, authors_lead=authors_lead))
    top = Line(0, "", 0, level=1, edition=VenueHint())
    item = Item(top, title=top)
    for place, line in enumerate(lines):
        following = _next_worded(lines, place)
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


def _read_like_their_peers(lines: list[Line]) -> Iterator[Line]:
    """What most lines of a level and indent have is expected of the rest."""
    worded = [line for line in lines if line.kinds and not line.label and not line.is_heading]
    peers = Counter((line.level, line.indent) for line in worded)
    having = Counter((line.level, line.indent, kind) for line in worded for kind in line.kinds)
    for line in lines:
        least = _USUAL_SHARE.get(line.level, 1) * peers[line.level, line.indent]
        usual = [kind for kind in _TAKING_TURNS if having[line.level, line.indent, kind] > least]
        missing = tuple(kind for kind in usual if kind not in line.kinds)
        yield replace(line, expected=missing) if missing and line.kinds and not line.label else line


def _with_doubts_settled(lines: list[Line], *, authors_lead: bool) -> Iterator[Line]:
    """Titles and authors take turns, so a line that might be several things is what is due."""
    has_bylines = 4 * sum(line.is_byline for line in lines) > sum(line.has_title for line in lines)
    first, second = _TAKING_TURNS[::-1] if authors_lead else _TAKING_TURNS
    awaited: Line | None = None  # a paper's first line, while its second has not come
    for place, line in enumerate(lines):
        is_before_second = _next_worded(lines, place).kinds & {first, second} == {second}
        if is_before_second and (not awaited or (awaited.is_heading and line.kinds)):
            is_stopped = line.source.endswith(".")
            line = _read_as(first, line, CLEAR_ODDS if is_stopped else SURE_ODDS)
        elif awaited and not is_before_second and line.may_lie_under(awaited):
            is_due = has_bylines or LineKind.NOISE in line.kinds
            line = _read_as(second, line, CLEAR_ODDS if is_due else 0)
        if line.kinds & {first, second} or line.is_heading:
            awaited = line if line.kinds & {first, second} == {first} else None
        yield line


def _next_worded(lines: list[Line], place: int) -> Line:
    """The first after that place that is no mere aside, or else an empty one."""
    ahead = lines[place + 1 : place + 1 + _LINES_AHEAD]
    return next((line for line in ahead if line.kinds or line.shows_a_paper), _NO_LINE)


def _read_as(kind: LineKind, line: Line, most_odds: int) -> Line:
    """Unless the odds against that are higher."""
    if line.label or len(line.parts) != 1 or kind in line.kinds or line.source.isdigit():
        return line
    is_close = odds(line.marked.text, line.parts[0].kind, kind) < most_odds
    return replace(line, allowed=(kind,)) if is_close else line


def _do_authors_lead(lines: list[Line]) -> bool:
    """Numbers tell best where a paper begins, then blank lines, and last the list's two ends."""
    votes: Counter[str] = Counter()
    worded = [line for line in lines if line.kinds and not line.is_heading] or [_NO_LINE]
    openers = {line for last, line in pairwise(worded) if line.paragraph != last.paragraph}
    for first, second in pairwise(worded):
        vote = (first.is_byline and second.has_title) - (first.has_title and second.is_byline)
        if second.may_lie_under(first):
            votes["numbers"] += vote * (first.level == Level.ITEM)
            is_in_one = first.paragraph == second.paragraph
            votes["paragraphs"] += vote * is_in_one * (1 + (first in openers))
            votes["all"] += vote
    if len(worded) > 2 and worded[0].has_title and worded[1].is_byline and worded[-1].has_title:
        # Where neither end has authors, one is a heading, which is shorter than a title.
        votes["ends"] = len(worded[-1].source) - len(worded[0].source)
    return (votes["numbers"] or votes["paragraphs"] or votes["all"] or votes["ends"]) > 0
