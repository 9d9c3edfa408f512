"""Cuts a Markdown file into items: each heading, list item or table row, with the fields and text under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from index.sources.entry import VenueHint
from index.sources.formats.markdown import lines as mdlines
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.paragraphs import is_title
from index.sources.normalize.fields import ROLES, layout_of, plain_name
from index.sources.normalize.tracks import track_in
from index.sources.normalize.venues import VENUES, edition_mentioned

# Besides the heading levels 1 to 6.
BULLET, LINE, ROW = 7, 8, 9

_BOLD_LINE = re.compile(
    r"(?:\d+\\?[.)] +)?(?:\*\*(?:(?!\*\*).)+\*\*|__[^_]+__)(?:\s*\[.*)?\s*(?:<br/?>|\\)?"
)
_FOLDED = re.compile(r"\s*(?:<details[^<>]*>\s*)?<summary[^<>]*>(.{25,400}?)</summary>(.*)")


@dataclass(slots=True)
class Item:
    line: int
    level: int
    title: str
    header: VenueHint
    fields: dict[str, str] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    """The lines that have no label."""
    abstract: list[str] | None = None
    """The lines under an Abstract label."""
    source: str = ""
    """The line that holds the title, links and all."""
    fault: str = ""


def items_in(text: str) -> Iterator[Item]:
    lines = _visible(text)
    header = VenueHint()
    item = Item(0, 0, "", header)
    pending = ""  # The label whose value may go on in the next line.
    columns: list[str] = []
    for index, line in enumerate(lines):
        if columns and "|" in line:
            if not mdlines.TABLE_RULE.match(line):
                yield _row(index + 1, line, columns, header)
            continue
        columns = []
        if (
            "|" in line
            and index + 1 < len(lines)
            and mdlines.TABLE_RULE.match(lines[index + 1][:2000])
        ):
            columns = [mdlines.bare(cell) for cell in mdlines.cells_of(line)]
            if layout_of(tuple(columns)).is_paper or "paper" in map(plain_name, columns):
                yield item
                item, pending = Item(0, 0, "", header), ""
                continue
            columns = []
        label = mdlines.label_of(line)
        if label and label[0] == "abstract" and item.abstract is not None and any(item.abstract):
            yield item
            item = Item(index + 1, LINE, "", header)
        if opened := _opening(lines, index, label, item, pending):
            yield item
            level, source = opened
            title = mdlines.title_in(source, listed=level == BULLET)
            pending = ""
            if (
                said := _header_in(title, level, header, first=not item.line and not item.text)
            ) is not None:
                header = said
            is_header = said is not None and heading_of(title, opening=True) is not None
            item = Item(
                index + 1,
                0 if is_header else level,
                "" if is_header else title,
                header,
                source=source,
            )
            if folded := _FOLDED.match(line):
                item.text.append(folded[2])
        else:
            pending = _add(item, line, label, pending)
    yield item


def _visible(text: str) -> list[str]:
    """The lines, with comments, front matter and code blanked, and underlined headings given their `#`."""
    hidden = r"(?s)<!--.*?(?:-->|\Z)|(?m:^) *```[^`\n]*\n.*?(?:\n *```|\Z)|\A---\n\w+:.{0,2000}?\n---(?=\n)"
    lines = re.sub(
        hidden, lambda found: "\n" * found[0].count("\n"), text.replace("\ufeff", "")
    ).split("\n")
    for index in range(1, len(lines)):
        alone = index == 1 or not lines[index - 2].strip()
        if (
            alone
            and re.fullmatch(r"(?:===+|---+)\s*", lines[index])
            and is_title(lines[index - 1].strip())
        ):
            lines[index - 1], lines[index] = (
                f"{'#' if '=' in lines[index] else '##'} {lines[index - 1]}",
                "",
            )
    return lines


def _opening(
    lines: list[str], index: int, label: tuple[str, str] | None, item: Item, pending: str
) -> tuple[int, str] | None:
    """The level and text of the item that this line opens, if it opens one."""
    line = lines[index]
    if label:
        return (
            (LINE, label[1])
            if ROLES.get(label[0]) == "title" and label[1] and label[0] != "paper"
            else None
        )
    if heading := mdlines.HEADING.match(line):
        return len(heading[1]), heading[2]
    if folded := _FOLDED.match(line):
        return LINE, folded[1]
    under_heading = 0 < item.level < BULLET and bool(item.fields or item.abstract is not None)
    if (bullet := mdlines.BULLET.match(line)) and not mdlines.RULE.fullmatch(line[:200]):
        is_button = (
            len(mdlines.title_in(bullet[1]).split()) < 3 and item.level < BULLET and item.level != 0
        )
        return None if under_heading or is_button else (BULLET, bullet[1])
    if not line.strip() or line[0] in " \t<>" or len(line) > 600:
        return None
    after_gap = index == 0 or not lines[index - 1].strip()
    following = next(
        (mdlines.label_of(text) for text in lines[index + 1 : index + 3] if text.strip()), None
    )
    fresh = (
        item.level
        and item.title
        and not any(item.text)
        and not item.fields
        and item.abstract is None
    )
    if _BOLD_LINE.fullmatch(line.rstrip()) and after_gap and len(line.split()) > 1:
        return None if fresh and item.level > 2 and line.count(",") > 0 else (LINE, line)
    # A plain line is a title when fields follow it, and they cannot be those of the item above.
    is_free = not item.title or any(item.abstract or ()) or (item.level == 1 and any(item.text))
    if following and following[0] in ("abstract", "authors", "author") and after_gap and is_free:
        return (LINE, line) if is_title(line.strip()) else None
    if index == 0 and heading_of(line, opening=True):
        return 1, line
    return None


def _header_in(title: str, level: int, header: VenueHint, first: bool) -> VenueHint | None:
    if said := heading_of(title, opening=first):
        # "Daily Papers" and "Awesome Graph Papers" name a list, not a venue.
        return said if said.year or said.venue in VENUES else header._replace(track=said.track)
    if first and level < BULLET and (mentioned := edition_mentioned(title)).venue:
        return mentioned
    if (
        level < 4
        and len(title.split()) < 9
        and re.match(r"(?i)(?:oral|spotlight|poster)s? (?:session|pres|\d)", title)
    ):
        return header._replace(track=track_in(title))
    return None


def _add(item: Item, line: str, label: tuple[str, str] | None, pending: str) -> str:
    """Files one line under the item, and returns the label that the next line may go on with."""
    if label and label[0] == "abstract":
        item.abstract = [label[1]]
        pending = "abstract"
    elif label and not (
        pending == "abstract" and item.abstract and item.abstract[-1] and line[0].islower()
    ):
        item.fields.setdefault(label[0], label[1])
        return label[0] if not label[1] or label[1].endswith(",") else ""
    elif mdlines.RULE.fullmatch(line[:200]):
        return ""
    elif pending == "abstract" and item.abstract is not None:
        item.abstract.append(line)
    elif pending and line.strip():
        item.fields[pending] = f"{item.fields[pending]} {line.strip()}"[:5000]
        return pending if line.rstrip().endswith(",") else ""
    else:
        item.text.append(line)
    return "" if "</details>" in line else pending


def _row(number: int, line: str, columns: list[str], header: VenueHint) -> Item:
    cells = mdlines.cells_of(line, len(columns))
    item = Item(number, ROW, "", header, source=line)
    if len(cells) > len(columns) and any(cells[len(columns) :]):
        item.fault = (
            f"{len(cells)} cells under {len(columns)} headings: write a bar inside a cell as \\|"
        )
    for column, cell in zip(columns, cells, strict=False):
        name = plain_name(column)
        if ROLES.get(name) == "title" and not item.title:
            item.title, item.source = mdlines.title_in(cell, listed="](" in cell), f"{cell} {line}"
        elif name == "abstract":
            item.abstract = [cell]
        else:
            item.fields.setdefault(name, cell)
    return item
