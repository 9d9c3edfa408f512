"""A venue list: a heading such as `ICML 2026 Papers`, then abstracts, perhaps under titles.

The abstracts may be wrapped, one a line or one a paragraph.
"""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from index.sources.entry import Entry, Unusable, VenueHint
from index.sources.formats.lists.choice import is_document_name, is_reference
from index.sources.formats.lists.headings import NumberedLine, heading_of, separated_lines
from index.sources.formats.lists.tagger import SURE_ODDS, LineKind, kind_of
from index.sources.formats.lists.wrapping import (
    LONGEST_TITLE,
    ends_sentence,
    is_gap,
    is_title,
    is_wrapped,
    starts_in_lower_case,
    stops_short,
    title_odds,
    unwrap,
    wrapping_width,
)
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_NUMBER_OR_BULLET = re.compile(r"^(?:\d{1,5}[.)]|\[\d{1,5}\]|[-*•]) +")
_ABSTRACT_LABEL = re.compile(r"^abstract\s*[:.–—]\s+", re.IGNORECASE)
_PAPERS_JUDGED = 50

_TITLE_MARK = re.compile(r"^(?:#+ +|title: +|\d{1,4}[.)] +)|^\*\*([^*]+)\*\*$", re.IGNORECASE)
# Lines this long are abstracts in their own right, not the paragraphs of one.
_WHOLE_ABSTRACT = 700
_LONGEST_ABSTRACT = 6000
_MOST_TITLE_LINES = 3
_MOST_SHORT_LINES_IN_ABSTRACT = 2
_OVERLONG_LINE_SHARE = 1.2

_EXPORT_INSTEAD = "export it as RIS, BibTeX or CSV instead"
_LINES_JUDGED = 400
_LONGEST_FIELD = 120
_FEWEST_TAGS = 3
_TEXT_JUDGED = 1500

_TAGGED = re.compile(r"(?P<tag>[A-Z][A-Z0-9]{1,3}|%\w|\{[\w ]{2,20}\}:|[A-Z][\w /-]{1,24}:)\s")

Paragraph = list[NumberedLine]
"""The lines between two blank ones."""


class _HeadedPart(NamedTuple):
    heading: VenueHint
    paragraphs: list[Paragraph]


class _Paper(NamedTuple):
    first_line: int
    title: str
    abstract: str


def entries(file: TextFile) -> Iterator[Entry]:
    text = unicodedata.normalize("NFC", file.whole())
    _refuse_tagged_text(text)
    parts = _split_at_headings(text)
    headed = [(paper, part.heading) for part in parts for paper in _papers_of(part.paragraphs)]
    papers = [paper for paper, _ in headed]
    has_heading = len(parts) > 1
    if not papers:
        raise Unusable("a heading with no abstracts under it" if has_heading else "no papers in it")
    texts = [paper.abstract or paper.title for paper in papers[:_PAPERS_JUDGED]]
    _refuse_other_text(texts, file.name, has_heading=has_heading)

    all_numbered = all(_NUMBER_OR_BULLET.match(paper.abstract) for paper in papers)
    for paper, heading in headed:
        abstract = _NUMBER_OR_BULLET.sub("", paper.abstract) if all_numbered else paper.abstract
        fields = {"title": paper.title, "abstract": _ABSTRACT_LABEL.sub("", abstract)}
        yield Entry(f"line {paper.first_line}", fields, heading)


def _split_at_headings(text: str) -> list[_HeadedPart]:
    """The first part holds whatever comes before any heading."""
    part = _HeadedPart(VenueHint(), [])
    parts = [part]
    paragraph: Paragraph = []
    opening = True
    for line in separated_lines(text):
        if is_gap(line.text):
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


def _papers_of(paragraphs: list[Paragraph]) -> Iterator[_Paper]:
    """`paragraphs` are all those under one heading."""
    papers = _papers_in_all(paragraphs, expects_titles=False)
    if 2 * sum(bool(paper.title) for paper in papers) > max(len(papers), 2):
        papers = _papers_in_all(paragraphs, expects_titles=True)
    return _with_lone_titles_joined(papers)


def _papers_in_all(paragraphs: list[Paragraph], *, expects_titles: bool) -> list[_Paper]:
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
            is_due = expects_titles and len(lines[0]) <= LONGEST_TITLE
            has_title = is_due or is_title(lines[0].strip(), is_expected=True)
            papers.append(_paper(paragraph, title_lines=int(has_title)))
    return papers


def _paper(paragraph: Paragraph, title_lines: int = 0) -> _Paper:
    lines = _texts(paragraph)
    return _Paper(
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


def _with_lone_titles_joined(papers: list[_Paper]) -> Iterator[_Paper]:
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
        yield _Paper(paper.first_line, _TITLE_MARK.sub(r"\1", paper.abstract), abstract)


def _refuse_tagged_text(text: str) -> None:
    """A title may open as a tag does, with `LLM agents` or `Tidenet:`, but not again and again."""
    lines = [line for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED] if line[:1].strip()]
    short_lines = [line for line in lines if len(line) < _LONGEST_FIELD]
    uses = Counter(found["tag"] for found in map(_TAGGED.match, short_lines) if found)
    repeated = [count for count in uses.values() if count > 1]
    if len(repeated) >= _FEWEST_TAGS and sum(repeated) > len(lines) / 3:
        raise Unusable(f"its lines are tagged, in a format that is not known; {_EXPORT_INSTEAD}")


def _refuse_other_text(texts: Sequence[str], file_name: str, *, has_heading: bool) -> None:
    """A heading speaks for a file, and a name like README against it. Else the texts decide."""
    if 2 * sum(map(is_reference, texts)) > len(texts):
        raise Unusable(f"a list of references, not of abstracts; {_EXPORT_INSTEAD}")
    kinds = [kind_of(text, _TEXT_JUDGED) for text in texts]
    if kinds.count(LineKind.AUTHORS) > max(1, len(texts) / 4):
        raise Unusable("names with no titles of papers to go with them, such as a committee's")
    if has_heading and not is_document_name(file_name):
        return
    titles = kinds.count(LineKind.TITLE) if edition_mentioned(file_name).venue else 0
    is_document = is_document_name(file_name) and not has_heading
    if is_document or 2 * (kinds.count(LineKind.ABSTRACT) + titles) <= len(texts):
        raise Unusable(
            "does not look like a list of abstracts; "
            "if it is one, begin it with a line like 'ICML 2026 Papers', "
            f"and if not, {_EXPORT_INSTEAD}"
        )
