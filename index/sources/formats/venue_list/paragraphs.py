"""Cuts a venue list's lines into titles and abstracts.

The abstracts may be wrapped, one a line or one a paragraph.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from index.sources.entry import Unusable
from index.sources.formats.line_kinds.tagger import SURE_ODDS
from index.sources.formats.venue_list.wrapping import (
    LONGEST_TITLE,
    ends_sentence,
    is_title,
    is_wrapped,
    starts_in_lower_case,
    stops_short,
    title_odds,
    unwrap,
    wrapping_width,
)

_TITLE_MARK = re.compile(r"^(?:#+ +|title: +|\d{1,4}[.)] +)|^\*\*([^*]+)\*\*$", re.IGNORECASE)
# Lines this long are abstracts in their own right, not the paragraphs of one.
_WHOLE_ABSTRACT = 700
_LONGEST_ABSTRACT = 6000
_MOST_TITLE_LINES = 3
_MOST_SHORT_LINES_IN_ABSTRACT = 2
_OVERLONG_LINE_SHARE = 1.2


class NumberedLine(NamedTuple):
    number: int
    text: str


Paragraph = list[NumberedLine]
"""The lines between two blank ones."""


class ListedPaper(NamedTuple):
    first_line: int
    title: str
    abstract: str


def papers_of(paragraphs: list[Paragraph]) -> Iterator[ListedPaper]:
    """`paragraphs` are all those under one heading."""
    papers = _papers_in_all(paragraphs, expects_titles=False)
    if 2 * sum(bool(paper.title) for paper in papers) > max(len(papers), 2):
        papers = _papers_in_all(paragraphs, expects_titles=True)
    return _with_lone_titles_joined(papers)


def _papers_in_all(paragraphs: list[Paragraph], *, expects_titles: bool) -> list[ListedPaper]:
    papers = []
    is_only_paragraph = len(paragraphs) == 1
    for paragraph in paragraphs:
        lines = _texts(paragraph)
        if len(paragraph) == 1:
            papers.append(_paper(paragraph))
        elif is_wrapped(lines):
            width = wrapping_width(lines)
            for part in _split_wrapped_list(paragraph, width) if is_only_paragraph else [paragraph]:
                papers.append(_paper(part, _title_lines(_texts(part), width, expects_titles)))
        elif is_only_paragraph or _are_whole_abstracts(lines):
            papers += [_paper([line]) for line in paragraph]
        else:
            is_short = len(lines[0]) <= LONGEST_TITLE
            has_title = is_title(lines[0].strip(), is_expected=True) or (
                expects_titles and is_short
            )
            papers.append(_paper(paragraph, title_lines=int(has_title)))
    return papers


def _paper(paragraph: Paragraph, title_lines: int = 0) -> ListedPaper:
    lines = _texts(paragraph)
    return ListedPaper(
        first_line=paragraph[0].number,
        title=_TITLE_MARK.sub(r"\1", unwrap(lines[:title_lines])),
        abstract=unwrap(lines[title_lines:]),
    )


def _texts(paragraph: Paragraph) -> list[str]:
    return [line.text for line in paragraph]


def _are_whole_abstracts(lines: list[str]) -> bool:
    """The first line may be short, as a title is."""
    lengths = [len(line) for line in lines]
    if len(lines) == 2 and lengths[0] <= LONGEST_TITLE:
        return False
    if sum(lengths) > _LONGEST_ABSTRACT:
        return True
    return min(lengths[1:]) >= _WHOLE_ABSTRACT


def _split_wrapped_list(paragraph: Paragraph, width: int) -> list[Paragraph]:
    """With wrapping and no blank lines, only an indent shows for sure where an abstract begins."""
    if parts := _split_at_indents(paragraph):
        return parts
    if _may_be_several_abstracts(_texts(paragraph), width):
        raise Unusable(
            f"ambiguous: the wrapped lines from line {paragraph[0].number} "
            "need a blank line between abstracts"
        )
    return [paragraph]


def _split_at_indents(paragraph: Paragraph) -> list[Paragraph] | None:
    """None where there is no indent, or where one comes in mid-sentence and so marks nothing."""
    parts = [paragraph[:1]]
    for previous, line in pairwise(paragraph):
        is_indented = line.text[0].isspace()
        if not is_indented:
            parts[-1].append(line)
        elif ends_sentence(previous.text):
            parts.append([line])
        else:
            return None
    return parts if len(parts) > 1 else None


def _may_be_several_abstracts(lines: list[str], width: int) -> bool:
    short_lines = 0
    for line, following in pairwise(lines):
        if ends_sentence(line) and stops_short(line, following, width):
            short_lines += 1
    if short_lines > _MOST_SHORT_LINES_IN_ABSTRACT:
        return True
    is_long = sum(map(len, lines)) > _LONGEST_ABSTRACT / 2
    return short_lines > 0 and is_long


def _title_lines(lines: list[str], width: int, expects_title: bool) -> int:
    """A title ends away from the margin. Where most papers have one, its words are enough."""
    odds_by_count = {}
    for count in range(1, min(_MOST_TITLE_LINES, len(lines) - 1) + 1):
        title, last_line, following = unwrap(lines[:count]), lines[count - 1], lines[count].strip()
        if starts_in_lower_case(following):
            continue
        is_overlong = len(last_line) > width * _OVERLONG_LINE_SHARE
        is_set_off = is_overlong or stops_short(last_line, following, width)
        if (is_set_off or expects_title) and is_title(title, is_expected=expects_title):
            change = title_odds(last_line) - title_odds(following)
            odds_by_count[count] = change + SURE_ODDS * is_set_off
    return max(odds_by_count, key=odds_by_count.__getitem__, default=0)


def _with_lone_titles_joined(papers: list[ListedPaper]) -> Iterator[ListedPaper]:
    """A title that stands apart was read as an abstract. It belongs to the abstract below it."""
    remaining = deque(papers)
    while remaining:
        paper = remaining.popleft()
        below = remaining[0] if remaining else None
        is_above_abstract = bool(below and not below.title and not is_title(below.abstract))
        if paper.title or not is_title(paper.abstract, is_expected=is_above_abstract):
            yield paper
            continue
        abstract = remaining.popleft().abstract if is_above_abstract else ""
        yield ListedPaper(paper.first_line, _TITLE_MARK.sub(r"\1", paper.abstract), abstract)
