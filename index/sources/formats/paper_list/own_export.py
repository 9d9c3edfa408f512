"""Reads back the Markdown that paperpane exports.

Under each heading is a byline, `Authors · ICML 2026 · Oral`, which may end by saying that the
heading is no title. After the abstract come links, marks and the reader's note, as a quotation.
"""

import re
from dataclasses import replace

from index.sources.formats.line_kinds.tagger import LineKind
from index.sources.formats.paper_list.line import Line
from index.sources.formats.venue_list.headings import heading_of
from index.sources.normalize.known_venues import VENUES

_UNTITLED = "*Untitled; "
_AFTER_ABSTRACT = re.compile(r">|\*\*(?:Mark|Tags):\*\*")
_ENDS_IN_YEAR = re.compile(r".* (?:19|20)\d\d")


def with_byline_labelled(section: list[Line]) -> list[Line]:
    """`section` is a heading and the lines under it. Any other is returned as it is."""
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
