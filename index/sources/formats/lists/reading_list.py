"""A reading list or a list of titles: its papers, each under the edition that its headings give."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from index.sources.entry import Entry, Unusable, VenueHint, bad
from index.sources.formats.lists.choice import is_reference, is_sure, papers_among
from index.sources.formats.lists.contents import fields_of, left_over
from index.sources.formats.lists.headings import NumberedLine, heading_of
from index.sources.formats.lists.items import Item, items_of
from index.sources.formats.lists.line import Level, Line, plain
from index.sources.formats.lists.markdown import lines_of, numbered_lines
from index.sources.formats.lists.tagger import LineKind
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_LINES_JUDGED = 200
_LONGEST_SHOWN = 60

_UNTITLED = "*Untitled; "
_AFTER_ABSTRACT = re.compile(r">|\*\*(?:Mark|Tags):\*\*")
_ENDS_IN_YEAR = re.compile(r".* (?:19|20)\d\d")


def is_title_list(head: str) -> bool:
    """Whether text with no outline is titles with their authors or links, and little else."""
    items = _items(islice(numbered_lines(head), _LINES_JUDGED))
    papers = [item.title for item in items if item.title and is_sure(item)]
    unlinked = [title.marked.text for title in papers if not title.marked.links]
    return 2 * sum(map(is_reference, unlinked)) < len(papers) and bool(papers_among(items))


def entries(file: TextFile) -> Iterator[Entry]:
    refusal = "no list of papers in it: no titles with abstracts, authors or links to papers"
    return entries_in(numbered_lines(file.whole()), file.name, refusal)


def _items(numbered: Iterable[NumberedLine]) -> list[Item]:
    sections: list[list[Line]] = []
    for line in lines_of(numbered):
        if line.is_heading or not sections:
            sections.append([])
        sections[-1].append(line)
    lines = [line for section in sections for line in _with_own_export_labelled(section)]
    return list(items_of([line for line in lines if not _is_in_table_of_contents(line)]))


def _is_in_table_of_contents(line: Line) -> bool:
    is_bullet = line.level == Level.ITEM and not line.label
    return is_bullet and "](#" in line.source and not (line.has_title and line.shows_a_paper)


def entries_in(numbered: Iterable[NumberedLine], file_name: str, refusal: str) -> Iterator[Entry]:
    items = _items(numbered)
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


def _with_own_export_labelled(section: list[Line]) -> list[Line]:
    """Reads back a heading and its lines as paperpane exports them. Others stay as they are.

    Under the heading is a byline, `Authors · ICML 2026 · Oral`, which may end by saying that the
    heading is no title. After the abstract come links, marks and the reader's note, as a quotation.
    """
    if len(section) == 1 or not section[0].is_heading:
        return section
    heading, byline, *below = section
    parts = byline.source.split(" · ")
    is_untitled = parts[-1].startswith(_UNTITLED)
    parts = parts[: len(parts) - is_untitled]
    labels = _labels_of(parts, is_untitled=is_untitled)
    body = [line for line in below if not _AFTER_ABSTRACT.match(line.marker + line.source)]
    # In someone else's list the abstract may have a label, or be a quotation.
    is_foreign = any(line.label == "abstract" for line in body) or bool(below and not body)
    if not labels or byline.marker or (is_foreign and not is_untitled):
        return section
    title = "" if is_untitled else heading.source
    links = [line for line in body if line.source.startswith("<http")]
    return [
        replace(heading, source=title, label="title", allowed=(LineKind.TITLE,), edition=None),
        *(
            Line(byline.number, part, 0, label=label)
            for label, part in zip(labels, parts, strict=False)
        ),
        *links,
        Line(byline.number, "", 0, label="abstract"),
        *(line for line in body if not line.source.startswith("<http")),
    ]


def _labels_of(parts: list[str], *, is_untitled: bool) -> list[str]:
    """Empty if nothing shows that the line is a byline."""
    if len(parts) > 1 and (_is_known_edition(parts[1]) or _ENDS_IN_YEAR.fullmatch(parts[1])):
        return ["authors", "venue", "track"]
    return ["venue", "track"] if is_untitled or _is_known_edition(parts[0]) else []


def _is_known_edition(text: str) -> bool:
    edition = heading_of(text)
    return edition is not None and edition.venue in VENUES
