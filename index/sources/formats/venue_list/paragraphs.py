"""Cuts a venue list's lines into titles and abstracts.

The abstracts may be wrapped, one a line or one a paragraph.
"""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from index.sources.entry import Unusable
from index.sources.formats.venue_list.titles import (
    LONGEST_TITLE,
    ends_sentence,
    is_title,
    is_title_case,
    starts_in_lower_case,
    unmarked_title,
)
from index.sources.formats.venue_list.wrapping import (
    is_wrapped,
    stops_short,
    unwrap,
    wrapping_width,
)

# Lines this long are abstracts in their own right, not the paragraphs of one.
_WHOLE_ABSTRACT = 700
_LONGEST_ABSTRACT = 6000
_FEWEST_FOR_A_PATTERN = 3
_MOST_TITLE_LINES = 3
_MOST_DOUBTFUL_TITLE_LINES = 2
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
    papers: list[ListedPaper] = []
    for paragraph in paragraphs:
        papers += _papers_in(paragraph, is_only_paragraph=len(paragraphs) == 1)
    if _most_have_titles(papers):
        papers = _with_doubtful_titles(papers, paragraphs)
    return _with_lone_titles_joined(papers)


def _papers_in(paragraph: Paragraph, *, is_only_paragraph: bool) -> list[ListedPaper]:
    if len(paragraph) == 1:
        return [_paper(paragraph)]
    lines = _texts(paragraph)
    if is_wrapped(lines):
        width = wrapping_width(lines)
        parts = [paragraph]
        if is_only_paragraph:
            parts = _split_wrapped_list(paragraph, width)
        return [_paper(part, _wrapped_title_lines(part, width)) for part in parts]
    if is_only_paragraph or _are_whole_abstracts(lines):
        return [_paper([line]) for line in paragraph]
    if is_title(lines[0].strip()):
        return [_paper(paragraph, title_lines=1)]
    return [_paper(paragraph)]


def _paper(paragraph: Paragraph, title_lines: int = 0) -> ListedPaper:
    lines = _texts(paragraph)
    return ListedPaper(
        first_line=paragraph[0].number,
        title=unmarked_title(unwrap(lines[:title_lines])),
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


def _wrapped_title_lines(paragraph: Paragraph, width: int) -> int:
    """How many lines are the title. It ends away from the margin, or where its title case ends."""
    lines = _texts(paragraph)
    most = min(_MOST_TITLE_LINES, len(lines) - 1)
    for count in range(1, most + 1):
        title = unwrap(lines[:count])
        following = lines[count].strip()
        if not is_title(title) or starts_in_lower_case(following):
            continue
        last_line = lines[count - 1]
        is_overlong = len(last_line) > width * _OVERLONG_LINE_SHARE
        if is_overlong or stops_short(last_line, following, width):
            return count
        capitals_go_on = is_title_case(following) or following.istitle()
        if is_title_case(title) and not capitals_go_on:
            return count
    return 0


def _most_have_titles(papers: list[ListedPaper]) -> bool:
    if len(papers) < _FEWEST_FOR_A_PATTERN:
        return False
    titled = [paper for paper in papers if paper.title]
    return len(titled) > len(papers) / 2


def _with_doubtful_titles(
    papers: list[ListedPaper], paragraphs: list[Paragraph]
) -> list[ListedPaper]:
    """Where most papers have a title, a doubtful first line is one too."""
    paragraph_at = {paragraph[0].number: paragraph for paragraph in paragraphs}
    revised = []
    for paper in papers:
        paragraph = paragraph_at.get(paper.first_line)
        if paragraph and not paper.title:
            revised.append(_with_doubtful_title(paper, paragraph))
        else:
            revised.append(paper)
    return revised


def _with_doubtful_title(paper: ListedPaper, paragraph: Paragraph) -> ListedPaper:
    lines = [line.text.strip() for line in paragraph]
    is_first_line_alone = paper.abstract == unwrap(lines[:1])
    if is_first_line_alone:
        return paper
    most = min(_MOST_DOUBTFUL_TITLE_LINES, len(lines) - 1)
    for count in range(1, most + 1):
        if _could_be_title_above(unwrap(lines[:count]), lines[count]):
            return _paper(paragraph, title_lines=count)
    return paper


def _could_be_title_above(text: str, following: str) -> bool:
    is_much_shorter = len(text) < len(following) / 2
    if is_much_shorter and len(text) <= LONGEST_TITLE:
        return True
    return is_title(text) and not starts_in_lower_case(following)


def _with_lone_titles_joined(papers: list[ListedPaper]) -> Iterator[ListedPaper]:
    """A title that stands apart was read as an abstract. It belongs to the abstract below it."""
    remaining = deque(papers)
    while remaining:
        paper = remaining.popleft()
        if not _is_lone_title(paper):
            yield paper
            continue
        title = unmarked_title(paper.abstract)
        if remaining and _is_lone_abstract(remaining[0]):
            yield ListedPaper(paper.first_line, title, remaining.popleft().abstract)
        elif is_title_case(paper.abstract):
            yield ListedPaper(paper.first_line, title, "")
        else:
            yield paper


def _is_lone_title(paper: ListedPaper) -> bool:
    return not paper.title and is_title(paper.abstract)


def _is_lone_abstract(paper: ListedPaper) -> bool:
    return not paper.title and not is_title(paper.abstract)
