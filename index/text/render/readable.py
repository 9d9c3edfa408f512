"""Raw abstract -> readable text with styled spans and links.

repair (encodings, PDF debris, wrapping) -> markup (LaTeX, Markdown, HTML -> style markers) -> styles (markers -> spans)
"""

import re
from dataclasses import dataclass

from index.model import Span
from index.text.render.markup import has_markup, read_markup
from index.text.render.repair import repair, repair_characters
from index.text.render.styles import compose, read_spans

_PLAIN_LINE = re.compile(r"[A-Za-z0-9 .,:?'-]*")


@dataclass(frozen=True, slots=True)
class Rendered:
    text: str
    spans: tuple[Span, ...] = ()
    links: tuple[str, ...] = ()


def render(raw: str) -> Rendered:
    """Never raises. The text is NFC and holds no control character but the line break."""
    text = repair(raw)
    if not has_markup(text):
        return Rendered(compose(text))
    marked, links = read_markup(text)
    return Rendered(*read_spans(marked), tuple(dict.fromkeys(map(compose, links))))


def render_line(raw: str) -> str:
    """A title or a person's name, plain and on one line."""
    if _PLAIN_LINE.fullmatch(raw) and "--" not in raw and "''" not in raw:
        return raw.strip() if "  " not in raw else " ".join(raw.split())
    line = " ".join(repair_characters(raw).split())
    if not has_markup(line):
        return compose(line)
    return " ".join(read_spans(read_markup(line, bibtex=True)[0])[0].split())
