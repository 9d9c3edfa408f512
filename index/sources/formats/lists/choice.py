"""Decides which of a list's items are papers, and whether the file is a list of papers at all."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from index.sources.formats.lists.contents import abstract_of
from index.sources.formats.lists.items import Item
from index.sources.formats.lists.line import Level, Line
from index.sources.formats.lists.tagger import CLEAR_ODDS, LineKind, kind_of, odds, parts_of
from index.sources.normalize.venues import edition_mentioned

_ENOUGH_FOR_A_LIST = 3
_MOST_PARAGRAPHS = 5
_OFFICE = re.compile(r"\b(?:chairs?|committee|organi[sz]ers|reviewers|board)\W*$", re.IGNORECASE)
_DOCUMENT_NAME = re.compile(
    r"(?:read_?me|licen[cs]e|copying|change(?:log|s)|contributing|authors|notice|todo)(?![a-z])",
    re.IGNORECASE,
)


def papers_among(items: list[Item], names: Sequence[str] = ()) -> set[int]:
    """Their places. An item that is not sure counts if it has a title and stands among papers.

    `names` are the file's and its first heading, which speak for or against its being a list.
    """
    levels = [min(item.opener.level, Level.ITEM) for item in items]
    sure = {place for place, item in enumerate(items) if is_sure(item)}
    # Links and names under a heading of papers are the section's.
    above_papers = {place - 1 for place in sure if levels[place - 1] < levels[place]}
    sure -= {place for place in above_papers if "abstract" not in items[place].fields}
    unsure = set(range(1, len(items))) - sure - above_papers
    titled = {place for place in unsure if _may_be_paper(items[place])}
    counts = Counter(levels[place] for place in sure or titled)
    level = max(counts, key=lambda level: (counts[level], level), default=0)
    peers = sure | {place for place in unsure if levels[place] == level}
    papers = sure | (titled & peers)
    if sure and level == Level.ITEM:
        sections = list(accumulate(item.opener.is_heading for item in items))
        cited = {place for place in sure if _is_cited(items[place])}
        of_papers = {sections[place] for place in (cited if 2 * len(cited) > len(sure) else sure)}
        of_papers |= {sections[place] for place in sure - cited if _is_clear(items[place])}
        papers = {place for place in papers if sections[place] in of_papers}
    papers = {place for place in papers if levels[place] == level or _is_cited(items[place])}
    return papers if _is_list(items, papers, len(peers), names) else set()


def is_sure(item: Item) -> bool:
    """It has an abstract that is labelled, or a title with something that only a paper has."""
    if "abstract" in item.fields:
        return True
    title = item.title
    if not title or not title.source or title.edition or _OFFICE.search(title.source):
        return False
    has_byline = any(line.is_byline for line in item.lines)
    return item.shows_a_paper and (title.has_title or has_byline or bool(item.fields))


def _may_be_paper(item: Item) -> bool:
    if not item.title or item.opener.level == Level.PLAIN or item.title.edition:
        return False
    if item.opener.is_heading:
        abstract = abstract_of(item)
        if abstract and " " in item.title.source:
            return odds(abstract, LineKind.PROSE, LineKind.ABSTRACT) < CLEAR_ODDS
        return item.title.has_title
    return item.title.has_title or any(link.is_to_paper for link in item.title.marked.links)


def _is_list(items: list[Item], papers: set[int], peers: int, names: Sequence[str]) -> bool:
    """A manual may link a paper, name its author, and have headings that read like titles."""
    cited = {place for place in papers if _is_cited(items[place])}
    if len(cited) >= max(_ENOUGH_FOR_A_LIST, peers / 4):
        return True
    is_document = any(map(is_document_name, names))
    is_named_so = any("paper" in name.lower() or edition_mentioned(name).venue for name in names)
    if is_named_so and not is_document and 3 * len(papers) >= 2 * peers:
        return True
    clear = {place for place in papers if place in cited or _is_clear(items[place])}
    other_paragraphs = {
        line.paragraph
        for place, item in enumerate(items)
        for line in item.lines
        if line.kinds and not line.is_heading
        if place not in papers or ("abstract" not in item.fields and _is_foreign_to(item, line))
    }
    is_most = 2 * len(clear) >= len(papers) and len(clear) > is_document
    return is_most and len(other_paragraphs) < 2 * len(clear) + (len(clear) > 1)


def _is_foreign_to(item: Item, line: Line) -> bool:
    is_far = line.paragraph > item.opener.paragraph + _MOST_PARAGRAPHS
    return line.kinds == {LineKind.PROSE} or (line.is_prose and is_far)


def _is_cited(item: Item) -> bool:
    """It has a labelled abstract, a link to a paper, or a known venue with its year."""
    lines = [line for line in item.lines if not line.is_prose]
    links = (link for line in lines for link in line.marked.links)
    if "abstract" in item.fields or any(link.is_to_paper for link in links):
        return True
    venues = (text for line in lines for text in line.texts(LineKind.VENUE))
    is_dated = any(character.isdigit() for line in lines for character in line.marked.text)
    return is_dated and any(edition_mentioned(text).venue for text in venues)


def _is_clear(item: Item) -> bool:
    """Its title has several words, and its authors or its abstract could be nothing else."""
    titles = item.title.texts(LineKind.TITLE) if item.title else []
    if not any(" " in text for text in titles):
        return False
    names = [text for line in item.lines for text in line.texts(LineKind.AUTHORS) if " " in text]
    has_names = any(odds(text, LineKind.AUTHORS, LineKind.TITLE) > CLEAR_ODDS for text in names)
    return has_names or kind_of(abstract_of(item)) == LineKind.ABSTRACT


def is_document_name(file_name: str) -> bool:
    return _DOCUMENT_NAME.match(file_name) is not None


def is_reference(text: str) -> bool:
    """Authors first, and then where or when it appeared."""
    kinds = [part.kind for part in parts_of(text) if part.kind != LineKind.ASIDE]
    return kinds[:1] == [LineKind.AUTHORS] and not {LineKind.VENUE, LineKind.DATE}.isdisjoint(kinds)
