"""Turns a raw abstract into readable text with styled spans and links, in three steps.

1. `repair` undoes damage from encodings, PDF extraction and wrapping.
2. `markup` replaces LaTeX, Markdown and HTML, and leaves markers where a style starts and ends.
3. `spans` takes the markers out and notes where they were.
"""

import re
from typing import NamedTuple

from index.model import Span
from index.text.render.markup.dispatch import has_markup, replace_markup
from index.text.render.repair.characters import repair_characters
from index.text.render.repair.publisher_xml import without_publisher_xml
from index.text.render.repair.wrapping import unwrap
from index.text.render.spans import read_spans, to_nfc
from index.text.safe import single_spaced

_PLAIN_CHARACTERS = re.compile(r"[A-Za-z0-9 .,:?'-]*")
_ABSTRACT_LABEL = re.compile(
    r"""
    (?:Abstract|ABSTRACT)
    (?: [:.—]\s*
      | \s+ (?=(?:We|This|In[ ]this|The|A|An)[ ])   # but not "Abstract reasoning is"
    )
    (?=\w)
    """,
    re.VERBOSE,
)


class Rendered(NamedTuple):
    text: str
    spans: tuple[Span, ...] = ()
    links: tuple[str, ...] = ()


def render(raw: str) -> Rendered:
    """Never raises. The text is NFC and holds no control character but the line break."""
    text = unwrap(repair_characters(without_publisher_xml(raw)))
    text = text.replace("http: //", "http://").replace("https: //", "https://")
    if label := _ABSTRACT_LABEL.match(text):
        text = text[label.end() :]
    if not has_markup(text):
        return Rendered(to_nfc(text))
    marked, links = replace_markup(text)
    text, spans = read_spans(marked)
    distinct_links = dict.fromkeys(map(to_nfc, links))
    return Rendered(text, spans, tuple(distinct_links))


def render_line(raw: str) -> str:
    """A title or a person's name, plain and on one line."""
    # Most titles and names need nothing but this, and an import has several for each paper.
    if _PLAIN_CHARACTERS.fullmatch(raw) and "--" not in raw and "''" not in raw:
        return single_spaced(raw)
    line = single_spaced(repair_characters(without_publisher_xml(raw)))
    if not has_markup(line):
        return to_nfc(line)
    marked, _ = replace_markup(line, braces_protect_capitals=True)
    line, _ = read_spans(marked)
    return single_spaced(line)
