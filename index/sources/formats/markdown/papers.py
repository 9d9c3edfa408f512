"""A Markdown list of papers: decides which of its headings, list items and rows are papers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from index.sources.entry import Entry, Unusable, bad
from index.sources.formats.markdown.contents import abstract_under, fields_of, short_lines
from index.sources.formats.markdown.inline import is_long_enough_for_title, paper_address_in
from index.sources.formats.markdown.item import OutlineItem, OutlineLevel
from index.sources.formats.markdown.outline import items_in
from index.sources.formats.markdown.own_export import with_byline_read
from index.sources.formats.venue_list.plausibility import (
    could_be_abstract,
    is_document_name,
    sounds_like_research,
)
from index.sources.formats.venue_list.titles import is_title
from index.sources.normalize.fields import fields_named
from index.sources.normalize.venues import edition_mentioned
from index.sources.textfile import TextFile

_STOCK_HEADING = re.compile(
    r"""
    \W*
    (?: (?:table[ ]of[ ])?contents? | about | introduction | overview | install\w* | usage
      | licen[cs]e | contribut\w+ | citations? | acknowledge?ments? | references | contact | news
      | updates? | notes? | requirements | getting[ ]started | features | faq | star[ ]history
      | how[ ]to[ ](?:use|cite|contribute)
    )
    \W*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ENOUGH_FOR_A_LIST = 3
_LONGEST_TITLE_SHOWN = 60


def entries(file: TextFile) -> Iterator[Entry]:
    """An item is a paper if it is surely one, or if it is plausible and at the level of papers."""
    text = unicodedata.normalize("NFC", file.whole())
    all_items = map(with_byline_read, items_in(text))
    items = list(filter(_has_own_content, all_items))
    sure = _sure_papers(items, file.name)
    if sure:
        level = _commonest_level(sure.values())
    else:
        level = _level_of_plausible_papers(items, file.name)

    for index, item in enumerate(items):
        where = f"line {item.line_number}"
        next_paper = sure.get(index + 1)
        heads_papers = next_paper and next_paper.level > item.level
        stands_among_papers = item.level == level and not heads_papers
        if item.fault:
            yield bad(where, item.fault)
        elif index in sure or (stands_among_papers and _is_plausible(item)):
            yield Entry(where, fields_of(item), item.edition)
        elif stands_among_papers and not _is_in_table_of_contents(item):
            title = item.title[:_LONGEST_TITLE_SHOWN]
            yield bad(where, f"'{title}' does not look like a paper")


def _has_own_content(item: OutlineItem) -> bool:
    if _STOCK_HEADING.fullmatch(item.title):
        return False
    return bool(item.title or item.fault or item.abstract_lines)


def _sure_papers(items: list[OutlineItem], file_name: str) -> dict[int, OutlineItem]:
    """By their positions among the items."""
    sure = {}
    for index, item in enumerate(items):
        if _is_sure(item):
            sure[index] = item
    if _only_cites_papers(items, len(sure), file_name):
        return {}
    return sure


def _is_sure(item: OutlineItem) -> bool:
    """It has something that only a paper has."""
    if item.has_abstract_label or _has_field(item, "authors"):
        return True
    is_row = item.level == OutlineLevel.TABLE_ROW
    if is_row and (item.edition.venue or _has_field(item, "venue")):
        return True
    if len(item.title.split()) < 2:
        return False
    nearby = [item.title_source]
    # Links under the top heading are the whole document's.
    if item.level > OutlineLevel.HEADING_1:
        nearby += item.fields.values()
        nearby += short_lines(item)
    return paper_address_in(" ".join(nearby)) is not None


def _has_field(item: OutlineItem, name: str) -> bool:
    return any(name in fields_named(label) for label in item.fields)


def _only_cites_papers(items: list[OutlineItem], sure_count: int, file_name: str) -> bool:
    """A project's README may link a paper or name its author without being a list of papers."""
    if sure_count >= _ENOUGH_FOR_A_LIST:
        return False
    abstracts = sum(map(_has_own_abstract, items))
    items_below_top = len(items) - 1
    if not is_document_name(file_name):
        return abstracts == 0 and sure_count < items_below_top / 2
    if abstracts >= 2:
        return False
    return sure_count < 2 or sure_count < items_below_top


def _has_own_abstract(item: OutlineItem) -> bool:
    """Not one that merely follows another abstract, or that is in a row without a title."""
    if not item.has_abstract_label:
        return False
    return bool(item.title) or item.level < OutlineLevel.BULLET


def _level_of_plausible_papers(items: list[OutlineItem], file_name: str) -> OutlineLevel:
    """For a file with no sure paper. Refuses one that is not a list of papers."""
    plausible = list(filter(_is_plausible, items))
    if plausible:
        with_abstracts = list(filter(abstract_under, plausible))
        level = _commonest_level(with_abstracts or plausible[-1:])
        peers = [item for item in items if item.level == level]
        if _are_papers(peers, file_name):
            return level
    raise Unusable("no list of papers in it: no titles with abstracts, authors or links to papers")


def _commonest_level(items: Iterable[OutlineItem]) -> OutlineLevel:
    counts = Counter(item.level for item in items)
    [(level, _)] = counts.most_common(1)
    return level


def _are_papers(peers: list[OutlineItem], file_name: str) -> bool:
    about_research = sum(sounds_like_research(abstract_under(item)) for item in peers)
    mostly_research = about_research > len(peers) / 2
    if is_document_name(file_name):
        return mostly_research and len(peers) >= _ENOUGH_FOR_A_LIST
    plausible = sum(map(_is_plausible, peers))
    if plausible < len(peers) * 2 / 3:
        return False
    return mostly_research or _is_named_as_papers(peers[0], file_name)


def _is_named_as_papers(first: OutlineItem, file_name: str) -> bool:
    if first.edition.venue or edition_mentioned(file_name).venue:
        return True
    return "paper" in file_name.lower()


def _is_plausible(item: OutlineItem) -> bool:
    if _is_in_table_of_contents(item):
        return False
    if abstract := abstract_under(item):
        return could_be_abstract(abstract)
    # A heading over text that is no abstract heads something else.
    if item.level < OutlineLevel.BULLET and item.has_unlabelled_text:
        return False
    return is_long_enough_for_title(item.title) and is_title(item.title.rstrip("."))


def _is_in_table_of_contents(item: OutlineItem) -> bool:
    return "](#" in item.title_source
