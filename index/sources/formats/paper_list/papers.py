"""The papers of a list, each under the venue, year and track that its headings give."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from index.sources.entry import Entry, Unusable, VenueHint, bad
from index.sources.formats.paper_list import page
from index.sources.formats.paper_list.choice import is_sure, papers_among
from index.sources.formats.paper_list.contents import fields_of, left_over
from index.sources.formats.paper_list.inline import plain
from index.sources.formats.paper_list.items import Item, items_of
from index.sources.formats.paper_list.line import Level, Line
from index.sources.formats.paper_list.lines import lines_of, numbered_lines
from index.sources.formats.paper_list.own_export import with_byline_labelled
from index.sources.formats.venue_list.refusals import is_reference
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_LINES_JUDGED = 200
_LONGEST_SHOWN = 60


def is_title_list(head: str) -> bool:
    """Whether text with no outline is titles with their authors or links, and little else."""
    items = _items(islice(numbered_lines(head), _LINES_JUDGED))
    papers = [item.title for item in items if item.title and is_sure(item)]
    unlinked = [title.marked.text for title in papers if not title.marked.links]
    return 2 * sum(map(is_reference, unlinked)) < len(papers) and bool(papers_among(items))


def entries(file: TextFile) -> Iterator[Entry]:
    items = _items(numbered_lines(file.whole()))
    refusal = "no list of papers in it: no titles with abstracts, authors or links to papers"
    return _entries(items, file.name, refusal)


def entries_of_page(file: TextFile) -> Iterator[Entry]:
    items = _items(page.shown_lines(file.whole()))
    refusal = "a web page, not a list of papers; look on it for BibTeX or CSV to download"
    return _entries(items, "", refusal)


def _items(numbered: Iterable[tuple[int, str]]) -> list[Item]:
    sections: list[list[Line]] = []
    for line in lines_of((number, unicodedata.normalize("NFC", text)) for number, text in numbered):
        if line.is_heading or not sections:
            sections.append([])
        sections[-1].append(line)
    lines = [line for section in sections for line in with_byline_labelled(section)]
    return list(items_of([line for line in lines if not _is_in_table_of_contents(line)]))


def _is_in_table_of_contents(line: Line) -> bool:
    is_bullet = line.level == Level.ITEM and not line.label
    return is_bullet and "](#" in line.source and not (line.has_title and line.shows_a_paper)


def _entries(items: list[Item], file_name: str, refusal: str) -> Iterator[Entry]:
    headings = [item.opener.source for item in items[1:2] if item.opener.is_heading]
    papers = papers_among(items, [file_name, *headings])
    if not papers:
        raise Unusable(refusal)
    editions = {0: VenueHint()}  # what holds under the last heading of each level
    for place, item in enumerate(items):
        opener = item.opener
        if opener.fault:
            yield bad(f"line {opener.number}", opener.fault)
        elif place in papers:
            edition = editions[max(editions)]
            yield Entry(f"line {opener.number}", fields_of(item, edition), edition)
            yield from map(_left_out, left_over(item))
        else:
            neighbours = [items[other].opener for other in papers & {place - 1, place + 1}]
            yield from map(_left_out, _lost_lines(item, neighbours))
            if opener.is_heading and place:
                editions = _editions_under(opener, editions)


def _lost_lines(item: Item, papers_beside: list[Line]) -> list[Line]:
    """Those of an item that is no paper, where they might have been one."""
    opener = item.opener
    if not opener.is_heading:
        return [opener] if papers_beside and opener.kinds else []
    is_among_papers = any(paper.level == opener.level for paper in papers_beside)
    heading = [opener] if is_among_papers and opener.has_title and not opener.edition else []
    return heading + [line for line in item.others if line.is_byline and papers_beside]


def _left_out(line: Line) -> Entry:
    shown = plain(line.marked.text)[:_LONGEST_SHOWN]
    return bad(f"line {line.number}", f"'{shown}' does not look like a paper")


def _editions_under(heading: Line, above: dict[int, VenueHint]) -> dict[int, VenueHint]:
    """By level. The first heading's holds to the file's end, and any other's to its section's."""
    last = above[max(above)]
    if len(above) == 1:
        first = heading.edition or edition_mentioned(plain(heading.marked.text))
        above = {0: first if first.venue else last}
    kept = {level: edition for level, edition in above.items() if level < heading.level}
    own = heading.edition or kept[max(kept)]
    if heading.edition and not own.venue:
        outer = kept[max(kept)] if own.year else last  # A track may stand beside its venue.
        own = VenueHint(outer.venue, own.year or outer.year, own.track)
    return kept | {heading.level: own}
