"""Styles travel inside the text as control characters, which no input can forge, until they are read out as spans."""

import re
import unicodedata
from collections import Counter

from index.model import Span, Style

OPEN: dict[Style, str] = {"bold": "\x01", "italic": "\x02", "code": "\x03", "link": "\x04"}
CLOSE: dict[Style, str] = {"bold": "\x05", "italic": "\x06", "code": "\x07", "link": "\x08"}
_STYLE_OF = {marker: style for table in (OPEN, CLOSE) for style, marker in table.items()}
_OPENERS = frozenset(OPEN.values())
_MARKER = re.compile("([\x01-\x08])")
_STAR, _UNDERSCORE = "\x0e", "\x0f"

# Unicode's own limit for "stream-safe" text. Normalising a longer pile of accents takes quadratic time.
_MOST_ACCENTS = 30
_LONG_TEXT = 2000


def styled(text: str, style: Style) -> str:
    return OPEN[style] + text + CLOSE[style]


def literal(text: str) -> str:
    """Hide the stars and underscores of finished text from the search for Markdown emphasis."""
    return text.replace("*", _STAR).replace("_", _UNDERSCORE)


def compose(text: str) -> str:
    """The text in NFC."""
    if text.isascii():
        return text
    if len(text) > _LONG_TEXT:
        accents = "".join(char for char in set(text) if unicodedata.category(char)[0] == "M")
        if accents:
            text = re.sub(f"([{accents}]{{{_MOST_ACCENTS}}})[{accents}]+", r"\1", text)
    return unicodedata.normalize("NFC", text)


def read_spans(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The plain text with single spaces, and its spans. A style that is never closed styles nothing."""
    pieces: list[str] = []
    spans: list[Span] = []
    starts: dict[Style, int] = {}
    depth: Counter[Style] = Counter()
    length = 0
    for piece in _MARKER.split(marked.replace(_STAR, "*").replace(_UNDERSCORE, "_")):
        style = _STYLE_OF.get(piece)
        if style is None:
            length += _append(pieces, piece)
        elif piece in _OPENERS:
            starts.setdefault(style, length)
            depth[style] += 1
        elif depth[style]:
            depth[style] -= 1
            if not depth[style]:
                spans.append(Span(starts.pop(style), length, style))
    text = compose("".join(pieces)).strip()
    trimmed = (_trim(span, text) for span in spans)
    return text, tuple(sorted(span for span in trimmed if span.start < span.end))


def _append(pieces: list[str], piece: str) -> int:
    """Add text, mending the seam that a marker left, and say how much longer the whole became."""
    while "  " in piece:
        piece = piece.replace("  ", " ")
    if "\n" in piece:
        piece = re.sub(r"\n{3,}", "\n\n", piece.replace(" \n", "\n").replace("\n ", "\n"))
    last = pieces[-1][-1] if pieces else "\n"
    if last.isspace():
        piece = piece.lstrip(" " if pieces else None)
    if not piece:
        return 0
    if not pieces or (piece[0].isascii() and piece[0] != "\n"):
        pieces.append(compose(piece))
        return len(pieces[-1])
    pieces[-1] = pieces[-1][:-1]
    pieces.append(compose(piece if last + piece[0] == " \n" else last + piece))
    return len(pieces[-1]) - 1


def _trim(span: Span, text: str) -> Span:
    inside = text[span.start : span.end]
    start = span.start + len(inside) - len(inside.lstrip())
    return Span(start, start + len(inside.strip()), span.style)
