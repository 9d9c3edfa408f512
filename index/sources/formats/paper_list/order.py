"""What the order of a list's lines tells: which of title and authors leads, and which is which."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from index.sources.formats.line_kinds.tagger import CLEAR_ODDS, SURE_ODDS, LineKind, odds
from index.sources.formats.paper_list.line import Level, Line

# Half of the plain lines are titles where the other half are their authors.
_USUAL_SHARE: dict[int, float] = {Level.ITEM: 0.6, Level.PLAIN: 0.8}
_LINES_AHEAD = 3
_NO_LINE = Line(0, "", 0)
_TAKING_TURNS = (LineKind.TITLE, LineKind.AUTHORS)


def read_like_their_peers(lines: list[Line]) -> Iterator[Line]:
    """What most lines of a level and indent have is expected of the rest."""
    worded = [line for line in lines if line.kinds and not line.label and not line.is_heading]
    peers = Counter((line.level, line.indent) for line in worded)
    having = Counter((line.level, line.indent, kind) for line in worded for kind in line.kinds)
    for line in lines:
        least = _USUAL_SHARE.get(line.level, 1) * peers[line.level, line.indent]
        usual = [kind for kind in _TAKING_TURNS if having[line.level, line.indent, kind] > least]
        missing = tuple(kind for kind in usual if kind not in line.kinds)
        yield replace(line, expected=missing) if missing and line.kinds and not line.label else line


def with_doubts_settled(lines: list[Line], *, authors_lead: bool) -> Iterator[Line]:
    """Titles and authors take turns, so a line that might be several things is what is due."""
    has_bylines = 4 * sum(line.is_byline for line in lines) > sum(line.has_title for line in lines)
    first, second = _TAKING_TURNS[::-1] if authors_lead else _TAKING_TURNS
    awaited: Line | None = None  # a paper's first line, while its second has not come
    for place, line in enumerate(lines):
        is_before_second = next_worded(lines, place).kinds & {first, second} == {second}
        if is_before_second and (not awaited or (awaited.is_heading and line.kinds)):
            is_stopped = line.source.endswith(".")
            line = _read_as(first, line, CLEAR_ODDS if is_stopped else SURE_ODDS)
        elif awaited and not is_before_second and line.may_lie_under(awaited):
            is_due = has_bylines or LineKind.NOISE in line.kinds
            line = _read_as(second, line, CLEAR_ODDS if is_due else 0)
        if line.kinds & {first, second} or line.is_heading:
            awaited = line if line.kinds & {first, second} == {first} else None
        yield line


def next_worded(lines: list[Line], place: int) -> Line:
    """The first after that place that is no mere aside, or else an empty one."""
    ahead = lines[place + 1 : place + 1 + _LINES_AHEAD]
    return next((line for line in ahead if line.kinds or line.shows_a_paper), _NO_LINE)


def _read_as(kind: LineKind, line: Line, most_odds: int) -> Line:
    """Unless the odds against that are higher."""
    if line.label or len(line.parts) != 1 or kind in line.kinds or line.source.isdigit():
        return line
    is_close = odds(line.marked.text, line.parts[0].kind, kind) < most_odds
    return replace(line, allowed=(kind,)) if is_close else line


def do_authors_lead(lines: list[Line]) -> bool:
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
