"""Cuts a Markdown file into items: one for each heading, list item, title line and table row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from index.sources.entry import VenueHint
from index.sources.formats.markdown import tables
from index.sources.formats.markdown.inline import is_long_enough_for_title, title_in
from index.sources.formats.markdown.item import OutlineItem, OutlineLevel
from index.sources.formats.markdown.lines import (
    LabelledLine,
    follows_gap,
    is_rule,
    labelled_line,
    visible_lines,
)
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.titles import is_title
from index.sources.normalize.fields import TITLE_NAMES
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.tracks import track_in
from index.sources.normalize.venues import edition_mentioned

_HEADING = re.compile(r" {0,3}(?P<hashes>#{1,6})\s+(?P<text>.*)")
_BULLET = re.compile(
    r"""
    [ ]? (?: [-*+] | \d+[.)] ) \s+
    (?: \[ [ xX] \] [ ]+ )?           # A check box.
    (?P<text> .* )
    """,
    re.VERBOSE,
)
_BOLD_LINE = re.compile(
    r"""
    (?: \d+ \\? [.)] [ ]+ )?                        # A number.
    (?: \*\* (?:(?!\*\*).)+ \*\* | __ [^_]+ __ )
    (?: \s* \[ .* )?                                # Links.
    \s* (?: <br/?> | \\ )?                          # A line break.
    """,
    re.VERBOSE,
)
_FOLDED_TITLE = re.compile(
    r"""
    \s* (?: <details[^<>]*> \s* )?
    <summary[^<>]*> (?P<title> .{25,400}? ) </summary>
    (?P<rest> .* )
    """,
    re.VERBOSE,
)
_SESSION = re.compile(r"(?:oral|spotlight|poster)s? (?:session|pres|\d)", re.IGNORECASE)
_MOST_WORDS_IN_SESSION = 8
_LONGEST_TITLE_LINE = 600
_LABELS_UNDER_TITLE = ("abstract", "authors", "author")


class _ItemStart(NamedTuple):
    level: OutlineLevel
    title_source: str


def items_in(text: str) -> Iterator[OutlineItem]:
    lines = visible_lines(text)
    item = OutlineItem(edition=VenueHint())
    columns: list[str] = []
    for index, line in enumerate(lines):
        number = index + 1
        if columns and "|" in line:
            if not tables.is_table_rule(line):
                yield tables.row_item(number, line, columns, item.edition)
            continue
        columns = tables.paper_columns(lines, index)
        if columns:
            yield item
            item = OutlineItem(edition=item.edition)
            continue

        labelled = labelled_line(line)
        if start := _item_start(lines, index, labelled, item):
            yield item
            item = _new_item(number, line, start, previous=item)
            continue
        # A second abstract is that of another paper, which has no title.
        if labelled and labelled.label == "abstract" and item.has_abstract_text:
            yield item
            item = OutlineItem(
                line_number=number, level=OutlineLevel.TITLE_LINE, edition=item.edition
            )
        item.add_line(line, labelled)
    yield item


def _item_start(
    lines: list[str], index: int, labelled: LabelledLine | None, current: OutlineItem
) -> _ItemStart | None:
    line = lines[index]
    if labelled:
        return _start_at_label(labelled)
    if heading := _HEADING.match(line):
        level = OutlineLevel(len(heading["hashes"]))
        return _ItemStart(level, heading["text"])
    if folded := _FOLDED_TITLE.match(line):
        return _ItemStart(OutlineLevel.TITLE_LINE, folded["title"])
    bullet = _BULLET.match(line)
    if bullet and not is_rule(line):
        if _bullet_belongs_to(current, bullet["text"]):
            return None
        return _ItemStart(OutlineLevel.BULLET, bullet["text"])
    return _start_at_plain_line(lines, index, current)


def _start_at_label(labelled: LabelledLine) -> _ItemStart | None:
    label, value = labelled
    # `Paper:` is followed by a link.
    if label in TITLE_NAMES and label != "paper" and value:
        return _ItemStart(OutlineLevel.TITLE_LINE, value)
    return None


def _bullet_belongs_to(item: OutlineItem, text: str) -> bool:
    """Under a heading, bullets may be more of its fields, or buttons such as `- [code](...)`."""
    if not item.level.is_heading:
        return False
    return item.has_labels or not is_long_enough_for_title(title_in(text))


def _start_at_plain_line(lines: list[str], index: int, current: OutlineItem) -> _ItemStart | None:
    line = lines[index]
    if not _could_be_title_line(line) or not follows_gap(lines, index):
        return None
    as_title = _ItemStart(OutlineLevel.TITLE_LINE, line)
    if _is_bold_phrase(line):
        return None if _could_be_authors_of(current, line) else as_title
    # A plain line is a title when fields follow it that cannot be those of the item above.
    if _fields_follow(lines, index) and not _awaits_fields(current):
        return as_title if is_title(line.strip()) else None
    if index == 0 and heading_of(line, opening=True):
        return _ItemStart(OutlineLevel.HEADING_1, line)
    return None


def _could_be_title_line(line: str) -> bool:
    if not line.strip() or len(line) > _LONGEST_TITLE_LINE:
        return False
    # Indented lines, HTML and quotations belong to the item above.
    return not line.startswith((" ", "\t", "<", ">"))


def _is_bold_phrase(line: str) -> bool:
    if not _BOLD_LINE.fullmatch(line.rstrip()):
        return False
    return len(line.split()) > 1


def _could_be_authors_of(item: OutlineItem, bold_line: str) -> bool:
    if not item.title or item.level <= OutlineLevel.HEADING_2:
        return False
    if item.has_unlabelled_text or item.has_labels:
        return False
    return "," in bold_line


def _fields_follow(lines: list[str], index: int) -> bool:
    """One blank line may come between."""
    for line in lines[index + 1 : index + 3]:
        if line.strip():
            labelled = labelled_line(line)
            return labelled is not None and labelled.label in _LABELS_UNDER_TITLE
    return False


def _awaits_fields(item: OutlineItem) -> bool:
    if not item.title or item.has_abstract_text:
        return False
    is_introduction = item.level == OutlineLevel.HEADING_1 and item.has_unlabelled_text
    return not is_introduction


def _new_item(line_number: int, line: str, start: _ItemStart, previous: OutlineItem) -> OutlineItem:
    is_bullet = start.level == OutlineLevel.BULLET
    item = OutlineItem(
        line_number=line_number,
        level=start.level,
        edition=previous.edition,
        title=title_in(start.title_source, among_other_text=is_bullet),
        title_source=start.title_source,
    )
    is_first = not previous.line_number and not previous.unlabelled_lines
    edition = _edition_set_by(item, is_first=is_first)
    if edition is not None:
        item.edition = edition
        if heading_of(item.title, opening=True) is not None:
            item.level = OutlineLevel.NO_TITLE
            item.title = ""
    if folded := _FOLDED_TITLE.match(line):
        item.unlabelled_lines.append(folded["rest"])
    return item


def _edition_set_by(item: OutlineItem, *, is_first: bool) -> VenueHint | None:
    """What holds from this item on, if its title names a venue or a track."""
    if heading := heading_of(item.title, opening=is_first):
        if heading.year or heading.venue in VENUES:
            return heading
        # "Daily Papers" and "Awesome Graph Papers" name a list, not a venue.
        return item.edition._replace(track=heading.track)
    if is_first and item.level.is_heading:
        mentioned = edition_mentioned(item.title)
        if mentioned.venue:
            return mentioned
    if _heads_session(item):
        return item.edition._replace(track=track_in(item.title))
    return None


def _heads_session(item: OutlineItem) -> bool:
    if item.level > OutlineLevel.HEADING_3:
        return False
    if len(item.title.split()) > _MOST_WORDS_IN_SESSION:
        return False
    return _SESSION.match(item.title) is not None
