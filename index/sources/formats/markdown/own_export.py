"""Reads back the Markdown that paperpane exports.

Under each heading is a byline, `Authors · ICML 2026 · Oral`, which may end by saying that the
heading is no title. After the abstract come links, marks and the reader's note, as a quotation.
"""

import re
from dataclasses import replace
from itertools import dropwhile

from index.sources.formats.markdown.item import OutlineItem
from index.sources.formats.venue_list.headings import heading_of
from index.sources.normalize.known_venues import VENUES

_UNTITLED = "*Untitled; "
_AFTER_ABSTRACT = re.compile(r">|<https?://|\*\*(?:Mark|Tags):\*\*")
_LONGEST_BYLINE = 3000


def with_byline_read(item: OutlineItem) -> OutlineItem:
    """Any other item is returned as it is."""
    if not item.level.is_heading or item.has_abstract_label:
        return item
    lines = list(dropwhile(_is_blank, item.unlabelled_lines))
    if not lines:
        return item
    byline, *below = lines
    stands_alone = not below or _is_blank(below[0])
    if not stands_alone or len(byline) > _LONGEST_BYLINE:
        return item

    parts = byline.strip().split(" · ")
    is_untitled = parts[-1].startswith(_UNTITLED)
    if is_untitled:
        parts.pop()
    names = _names_of_parts(parts, is_untitled=is_untitled)
    if not names:
        return item

    abstract_lines = [line for line in below if not _AFTER_ABSTRACT.match(line)]
    has_quotation = any(line.startswith(">") for line in lines)
    if has_quotation and not is_untitled and all(map(_is_blank, abstract_lines)):
        return item  # The quotation may be the abstract, in someone else's list.
    byline_fields = dict(zip(names, parts, strict=False))
    return replace(
        item,
        title="" if is_untitled else item.title,
        fields=byline_fields | item.fields,
        abstract_lines=abstract_lines,
    )


def _names_of_parts(parts: list[str], *, is_untitled: bool) -> list[str]:
    """Empty if nothing shows that the line is a byline."""
    if parts and _is_known_edition(parts[0]):
        return ["venue", "track"]
    if len(parts) > 1 and _is_known_edition(parts[1]):
        return ["authors", "venue", "track"]
    if is_untitled:
        return ["venue", "track"]
    return []


def _is_known_edition(text: str) -> bool:
    edition = heading_of(text)
    return edition is not None and edition.venue in VENUES


def _is_blank(line: str) -> bool:
    return not line.strip()
