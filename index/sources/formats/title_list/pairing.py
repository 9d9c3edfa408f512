"""Finds each title with its authors, and gives it the lines that follow them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from index.sources.formats.title_list.author_lines import CLEARLY_AUTHORS, POSSIBLY_AUTHORS
from index.sources.formats.title_list.lines import ListLine
from index.sources.formats.venue_list.titles import ends_sentence

_MOST_TITLE_LINES = 3


class Listed(NamedTuple):
    title: list[ListLine]  # none for what stands above the first paper
    authors: list[ListLine]
    rest: list[ListLine]


def listed_papers(lines: Sequence[ListLine]) -> list[Listed]:
    joined = list(_with_wrapped_authors_joined(lines))
    title_leads = _does_title_lead(joined)
    papers = [Listed([], [], [])]
    place = 0
    while place < len(joined):
        pair = joined[place : place + 2]
        if len(pair) == 2 and _is_a_pair(*(pair if title_leads else pair[::-1])):
            title, authors = pair if title_leads else pair[::-1]
            above = _taken_title_lines(papers[-1], title) if title_leads else []
            papers.append(Listed([*above, title], [authors], []))
            place += 2
        else:
            papers[-1].rest.append(joined[place])
            place += 1
    return papers


def _is_a_pair(title: ListLine, authors: ListLine) -> bool:
    looks_more_like_them = authors.as_authors > title.as_authors
    return looks_more_like_them and authors.as_authors >= POSSIBLY_AUTHORS and title.may_be_title


def _with_wrapped_authors_joined(lines: Sequence[ListLine]) -> Iterator[ListLine]:
    held: ListLine | None = None
    for line in lines:
        if held and _runs_on(held, line):
            held = held._replace(text=f"{held.text} {line.text}")
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _runs_on(line: ListLine, following: ListLine) -> bool:
    if line.paragraph != following.paragraph or line.as_authors < CLEARLY_AUTHORS:
        return False
    breaks_off = line.text.endswith((",", ";", " and"))
    return following.as_authors >= (POSSIBLY_AUTHORS / 2 if breaks_off else CLEARLY_AUTHORS)


def _does_title_lead(lines: Sequence[ListLine]) -> bool:
    """Numbers tell best where a paper begins, then blank lines, and last the list's two ends."""
    votes: Counter[str] = Counter()
    for first, second in pairwise(lines):
        vote = _is_a_pair(first, second) - _is_a_pair(second, first)
        votes["numbers"] += vote * first.is_numbered
        votes["paragraphs"] += vote * (first.paragraph == second.paragraph)
        votes["all"] += vote
    if lines:  # Where neither end has authors, one is a heading, which is shorter than a title.
        votes["ends"] = len(lines[0].text.split()) - len(lines[-1].text.split())
    return (votes["numbers"] or votes["paragraphs"] or votes["all"] or votes["ends"]) >= 0


def _taken_title_lines(previous: Listed, title: ListLine) -> list[ListLine]:
    """The start of a wrapped title was left over, at the opening of the title's paragraph."""
    own = [line for line in previous.rest[-_MOST_TITLE_LINES:] if line.paragraph == title.paragraph]
    before = [*previous.title, *previous.authors, *previous.rest[: -len(own) or None]]
    opens_paragraph = not before or before[-1].paragraph != title.paragraph
    is_wrapped = opens_paragraph or (own and own[0].is_numbered)
    if (
        not own
        or not is_wrapped
        or title.is_numbered
        or any(ends_sentence(line.text) for line in own)
    ):
        return []
    del previous.rest[-len(own) :]
    return own
