"""Control characters that carry styles while a text is rewritten, and the spans that they enclose.

No input can forge these markers, because `repair` has removed every control character before.
"""

import re
import unicodedata
from collections import Counter

from index.model import Span, Style

OPEN: dict[Style, str] = {"bold": "\x01", "italic": "\x02", "code": "\x03", "link": "\x04"}
CLOSE: dict[Style, str] = {"bold": "\x05", "italic": "\x06", "code": "\x07", "link": "\x08"}
HIDDEN_STAR = "\x0e"
_HIDDEN_UNDERSCORE = "\x0f"

_OPENED_BY = {marker: style for style, marker in OPEN.items()}
_CLOSED_BY = {marker: style for style, marker in CLOSE.items()}
_MARKER = re.compile("([\x01-\x08])")
_BLANK_LINES = re.compile(r"\n{3,}")

# Normalising a pile of accents takes quadratic time, so a long text's piles are cut to Unicode's
# own limit for "stream-safe" text.
_MOST_ACCENTS = 30
_LONG_TEXT = 2000


def styled(text: str, style: Style) -> str:
    return OPEN[style] + text + CLOSE[style]


def protect(text: str) -> str:
    """Hide the stars and underscores of finished text from the search for Markdown emphasis."""
    return text.replace("*", HIDDEN_STAR).replace("_", _HIDDEN_UNDERSCORE)


def read_spans(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The plain text and its spans. A style that is never closed styles nothing."""
    settled = []
    tail = ""  # the last two characters, which the next piece may change
    length = 0
    spans = []
    starts: dict[Style, int] = {}
    depth: Counter[Style] = Counter()
    marked = marked.replace(HIDDEN_STAR, "*").replace(_HIDDEN_UNDERSCORE, "_")
    for piece in _MARKER.split(marked):
        if piece in _OPENED_BY:
            style = _OPENED_BY[piece]
            starts.setdefault(style, length)
            depth[style] += 1
        elif piece in _CLOSED_BY:
            style = _CLOSED_BY[piece]
            if depth[style] == 1:
                spans.append(Span(starts.pop(style), length, style))
            depth[style] = max(depth[style] - 1, 0)
        else:
            # Spaces run together across a marker, and an accent combines with the letter before it.
            joined = to_nfc(_without_extra_space(tail + piece if tail else piece.lstrip()))
            length += len(joined) - len(tail)
            settled.append(joined[:-2])
            tail = joined[-2:]
    text = to_nfc("".join(settled) + tail).strip()
    return text, _trimmed(spans, text)


def to_nfc(text: str) -> str:
    if text.isascii():
        return text
    if len(text) > _LONG_TEXT:
        accents = "".join(char for char in set(text) if unicodedata.category(char)[0] == "M")
        if accents:
            text = re.sub(f"([{accents}]{{{_MOST_ACCENTS}}})[{accents}]+", r"\1", text)
    return unicodedata.normalize("NFC", text)


def _without_extra_space(piece: str) -> str:
    while "  " in piece:
        piece = piece.replace("  ", " ")
    if "\n" not in piece:
        return piece
    piece = piece.replace(" \n", "\n").replace("\n ", "\n")
    return _BLANK_LINES.sub("\n\n", piece)


def _trimmed(spans: list[Span], text: str) -> tuple[Span, ...]:
    """The spans in order, without the space at their edges and without the empty ones."""
    trimmed = []
    for span in spans:
        inside = text[span.start : span.end]
        if words := inside.strip():
            start = span.start + inside.index(words)
            trimmed.append(Span(start, start + len(words), span.style))
    return tuple(sorted(trimmed))
