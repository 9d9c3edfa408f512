"""The papers of such a list, whether it was pasted as text or saved as a page."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from index.sources.entry import Entry, Unusable, bad
from index.sources.formats.title_list import page
from index.sources.formats.title_list.author_lines import CLEARLY_AUTHORS, names_in
from index.sources.formats.title_list.lines import ListLine, list_lines
from index.sources.formats.title_list.pairing import Listed, listed_papers
from index.sources.formats.venue_list.misreads import is_office
from index.sources.formats.venue_list.titles import (
    ends_sentence,
    is_title,
    is_title_case,
    starts_in_lower_case,
)
from index.sources.formats.venue_list.wrapping import unwrap
from index.sources.textfile import BYTE_ORDER_MARK, TextFile

_LINES_JUDGED = 200
_SHORTEST_ABSTRACT = 80
_FEWEST_WORDS_IN_LONE_TITLE = 4
_ABSTRACT_LABEL = re.compile(r"^abstract\s*[:.–—]\s*", re.IGNORECASE)
_WEB_ADDRESS = re.compile(r"https?://\S+")


def is_title_list(head: str) -> bool:
    return _are_papers(listed_papers(list_lines(_lines_of(head)[:_LINES_JUDGED])))


def entries(file: TextFile) -> Iterator[Entry]:
    return _entries(listed_papers(list_lines(_lines_of(file.whole()))))


def entries_of_page(file: TextFile) -> Iterator[Entry]:
    # What stands around a page's list is no lost paper.
    _, *papers = listed_papers(list_lines(page.lines_of(file.whole())))
    if papers:
        rest = papers[-1].rest
        rest[:] = [line for line in rest if line.paragraph <= papers[-1].authors[0].paragraph + 2]
    if not _are_papers([Listed([], [], []), *papers]):
        raise Unusable("a web page, not a list of papers; look on it for BibTeX or CSV to download")
    return _entries(papers)


def _lines_of(text: str) -> list[page.ShownLine]:
    lines = unicodedata.normalize("NFC", text.replace(BYTE_ORDER_MARK, "")).split("\n")
    return [page.ShownLine(number, line) for number, line in enumerate(lines, 1)]


def _are_papers(listed: list[Listed]) -> bool:
    """Many have clear authors, and little else stands around them but their abstracts."""
    papers = listed[1:]
    clear = sum(map(_is_clearly_a_paper, papers))
    own_paragraphs = {line.paragraph for paper in papers for line in paper.title + paper.authors}
    other_paragraphs = {line.paragraph for paper in listed for line in paper.rest} - own_paragraphs
    return 3 * clear > len(papers) and len(other_paragraphs) < 2 * clear + (clear > 1)


def _is_clearly_a_paper(paper: Listed) -> bool:
    """A wrapped line of prose may be all names, but then it has prose on either side."""
    [authors] = paper.authors
    texts = [line.text for line in [*paper.title[:1], *paper.rest[:1]]]
    runs_on = any(map(starts_in_lower_case, texts))
    return (
        authors.as_authors >= CLEARLY_AUTHORS
        and not runs_on
        and not is_office(paper.title[-1].text)
        and is_title(paper.title[-1].text.rstrip("."))
    )


def _entries(papers: Iterable[Listed]) -> Iterator[Entry]:
    for title, authors, rest in papers:
        addresses = [line for line in rest if _WEB_ADDRESS.fullmatch(line.text)]
        rest = [line for line in rest if line not in addresses]
        abstract = _abstract_among(rest) if title else []
        if title:
            fields = {
                "title": unwrap([line.text for line in title]),
                "authors": names_in(authors[0].text),
                "abstract": _ABSTRACT_LABEL.sub("", unwrap([line.text for line in abstract])),
                "url": title[0].link or (addresses[0].text if addresses else None),
            }
            yield Entry(f"line {title[0].number}", fields, title[0].heading)
        yield from map(_left_over, rest[len(abstract) :])


def _abstract_among(rest: list[ListLine]) -> list[ListLine]:
    """The lines up to the last that is prose, if they are long enough for one."""
    ends = [
        place
        for place, line in enumerate(rest)
        if ends_sentence(line.text) or not line.may_be_title
    ]
    lines = rest[: ends[-1] + 1] if ends else []
    return lines if sum(len(line.text) for line in lines) >= _SHORTEST_ABSTRACT else []


def _left_over(line: ListLine) -> Entry:
    where = f"line {line.number}"
    is_long = len(line.text.split()) >= _FEWEST_WORDS_IN_LONE_TITLE
    if line.is_numbered and is_long and is_title_case(line.text):
        return Entry(where, {"title": line.text, "url": line.link}, line.heading)
    return bad(where, f"neither a title with its authors nor an abstract: '{line.text[:40]}'")
